/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Users page: who runs and waits for how much. */
#include "core/answers/limits.h"
#include "core/filter.h"
#include "core/summary.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct
{
  gint64 jobs, cpus, gpus;
} Load;

typedef struct Holder
{
  char *key;
  const char *account, *user; /* a subtotal has no user, and the total has neither */
  const struct Holder *subtotal;
  Load running, pending;
  gint64 share; /* in millionths */
  GPtrArray *limits;
} Holder;

static void
holder_free (gpointer data)
{
  Holder *holder = data;

  g_ptr_array_unref (holder->limits);
  g_free (holder->key);
  g_free (holder);
}

typedef struct
{
  GPtrArray *rows;
  GHashTable *by_key;
  GString *key;
} Tally;

static Holder *
find_holder (Tally *tally, const char *account, const char *user, gboolean create)
{
  Holder *holder;

  g_string_assign (tally->key, sd_or_empty (account));
  /* A job without a user must not be taken for its account's subtotal. */
  g_string_append (tally->key, !account ? "*" : user ? "/" : "+");
  g_string_append (tally->key, sd_or_empty (user));
  if ((holder = g_hash_table_lookup (tally->by_key, tally->key->str)) || !create)
    return holder;
  holder = g_new0 (Holder, 1);
  *holder = (Holder){ g_strdup (tally->key->str), account, user, .share = SD_UNKNOWN,
                      .limits = g_ptr_array_new () };
  g_hash_table_insert (tally->by_key, holder->key, holder);
  g_ptr_array_add (tally->rows, holder);
  holder->subtotal = user      ? find_holder (tally, account, NULL, TRUE)
                     : account ? find_holder (tally, NULL, NULL, TRUE)
                               : NULL;
  return holder;
}

static void
add_job (Tally *tally, const SdJob *job)
{
  for (Holder *holder = find_holder (tally, job->account, job->user, TRUE); holder;
       holder = (Holder *) holder->subtotal)
    {
      Load *load = job->phase == SD_PHASE_RUNNING ? &holder->running : &holder->pending;

      load->jobs += job->tasks;
      load->cpus += (gint64) MAX (job->cpus, 0) * job->tasks;
      load->gpus += (gint64) MAX (job->gpus, 0) * job->tasks;
    }
}

static void
add_limit (Tally *tally, const SdLimit *limit, const SdSession *session)
{
  /* The caller is listed even without jobs, for their fair share and their limits. */
  gboolean own = session && !*limit->qos && strcmp (limit->user, session->user) == 0;
  Holder *holder = *limit->account
                       ? find_holder (tally, limit->account, *limit->user ? limit->user : NULL, own)
                       : NULL;

  if (holder && limit->kind == SD_LIMIT_SHARE)
    holder->share = MAX (holder->share, limit->value);
  else if (holder)
    g_ptr_array_add (holder->limits, (gpointer) limit);
  for (guint i = 0; !*limit->account && *limit->user && i < tally->rows->len; i++)
    if (g_strcmp0 (((Holder *) tally->rows->pdata[i])->user, limit->user) == 0)
      g_ptr_array_add (((Holder *) tally->rows->pdata[i])->limits, (gpointer) limit);
}

static int
compare_loads (const Holder *a, const Holder *b)
{
  if (a->running.cpus != b->running.cpus)
    return a->running.cpus > b->running.cpus ? -1 : 1;
  return a->pending.jobs != b->pending.jobs ? (a->pending.jobs > b->pending.jobs ? -1 : 1)
                                            : sd_natural_compare (a->key, b->key);
}

/* The total, and then each account with its users, the busiest first. */
static int
compare_holders (gconstpointer first, gconstpointer second)
{
  const Holder *a = *(Holder *const *) first, *b = *(Holder *const *) second;
  const Holder *a_account = a->user ? a->subtotal : a, *b_account = b->user ? b->subtotal : b;

  if (!a->account || !b->account)
    return !!a->account - !!b->account;
  if (a_account != b_account)
    return compare_loads (a_account, b_account);
  return !a->user || !b->user ? !!a->user - !!b->user : compare_loads (a, b);
}

static GPtrArray *
derive (const SdSnapshot *snapshot, GVariant *unused)
{
  GPtrArray *jobs = snapshot->fetched[SD_SOURCE_JOBS].records,
            *limits = snapshot->fetched[SD_SOURCE_LIMITS].records;
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) key = g_string_new (NULL);
  Tally tally = { g_ptr_array_new_with_free_func (holder_free), by_key, key };

  for (guint i = 0; jobs && i < jobs->len; i++)
    {
      const SdJob *job = jobs->pdata[i];

      if ((job->phase == SD_PHASE_RUNNING || job->phase == SD_PHASE_PENDING)
          && !(job->flags & SD_JOB_SIBLING))
        add_job (&tally, job);
    }
  for (int shares = TRUE; jobs && limits && shares >= FALSE; shares--)
    for (guint i = 0; i < limits->len; i++)
      if ((((const SdLimit *) limits->pdata[i])->kind == SD_LIMIT_SHARE) == shares)
        add_limit (&tally, limits->pdata[i], snapshot->session);
  /* Sums over the few jobs that the caller may see are no account's and no cluster's. */
  for (guint i = tally.rows->len; !sd_snapshot_has_all_jobs (snapshot) && i-- > 0;)
    if (!((Holder *) tally.rows->pdata[i])->user)
      ((Holder *) tally.rows->pdata[i])->running = ((Holder *) tally.rows->pdata[i])->pending
          = (Load){ SD_UNKNOWN, SD_UNKNOWN, SD_UNKNOWN };
  g_ptr_array_sort (tally.rows, compare_holders);
  return tally.rows;
}

static void
show_account (gconstpointer row, SdCell *cell)
{
  const Holder *holder = row;

  if (!holder->account || !*holder->account)
    g_string_assign (cell->label, holder->account ? _ ("(no account)") : _ ("Total"));
  cell->tone = holder->user ? SD_TONE_MUTED : SD_TONE_PLAIN;
}

static void
show_user (gconstpointer row, SdCell *cell)
{
  if (!cell->text)
    g_string_assign (cell->label, _ ("(all)"));
}

static void
show_share_of (SdCell *cell, gint64 whole)
{
  if (whole > 0 && !isnan (cell->number))
    cell->fraction = cell->number / whole;
}

static void
show_cpus (gconstpointer row, SdCell *cell)
{
  show_share_of (cell, cell->snapshot->totals.usage.total.cpus);
}
static void
show_gpus (gconstpointer row, SdCell *cell)
{
  show_share_of (cell, cell->snapshot->totals.usage.total.gpus);
}

static void
get_share (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const Holder *) row)->share) / 1e6;
}

static void
show_share (gconstpointer row, SdCell *cell)
{
  cell->fraction = cell->number;
  cell->tone = SD_TONE_GOOD;
  if (!((const Holder *) row)->user)
    g_string_truncate (cell->label, 0);
}

static void
explain_share (gconstpointer row, const SdCell *cell, GString *out)
{
  g_string_append (
      out, _ ("From 0 to 1. It falls with use, and waiting jobs of those with more go first."));
}

static void
get_limits (gconstpointer row, SdCell *cell)
{
  GPtrArray *limits = ((const Holder *) row)->limits;

  for (guint i = 0; i < limits->len; i++)
    sd_limit_append_use (limits->pdata[i], g_string_append (cell->scratch, i ? ", " : ""));
  if (sd_snapshot_has (cell->snapshot, SD_SOURCE_LIMITS))
    cell->text = cell->scratch->str;
}

static void
summarize (gconstpointer row, SdSummary *summary)
{
  static const char *const plain[]
      = { "running",      "pending",      "running_cpus", "pending_cpus",
          "running_gpus", "pending_gpus", "fair_share" };
  const Holder *holder = row;
  g_autofree char *of_account = sd_filter_text_set (&sd_jobs_page, "", "account", holder->account);
  g_autofree char *filter = sd_filter_text_set (&sd_jobs_page, of_account, "user", holder->user);

  sd_append_line (summary->title, holder->user      ? holder->user
                                  : holder->account ? holder->account
                                                    : _ ("Total"));
  sd_markup_append_filter_link (sd_summary_line (summary, _ ("Jobs")), "", _ ("show them"),
                                &sd_jobs_page, filter);
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    sd_summary_column (summary, plain[i]);
  for (guint i = 0; i < holder->limits->len; i++)
    {
      g_autoptr (GString) use = g_string_new (NULL);
      g_autofree char *whose = sd_limit_holder (holder->limits->pdata[i]);

      sd_limit_append_use (holder->limits->pdata[i], use);
      sd_markup_append (sd_summary_line (summary, _ ("Limit")), "", "%s · %s", use->str, whose);
    }
}

#define SHOWN SD_COLUMN_SHOWN
#define MAIN (SD_COLUMN_SHOWN | SD_COLUMN_SEARCHED)

/* clang-format off */
static const SdColumn columns[] = {
  { "account", N_("Account"), SD_KIND_TEXT, 10, MAIN, SD_MEMBER (Holder, account), .show = show_account },
  { "user", N_("User"), SD_KIND_TEXT, 8, MAIN, SD_MEMBER (Holder, user), .show = show_user },
  { "running", N_("Running"), SD_KIND_COUNT, 6, SHOWN, SD_MEMBER (Holder, running.jobs) },
  { "running_cpus", N_("CPUs in use"), SD_KIND_COUNT, 8, SHOWN, SD_MEMBER (Holder, running.cpus), .show = show_cpus },
  { "running_gpus", N_("GPUs in use"), SD_KIND_COUNT, 6, SHOWN, SD_MEMBER (Holder, running.gpus), .show = show_gpus },
  { "pending", N_("Waiting"), SD_KIND_COUNT, 6, SHOWN, SD_MEMBER (Holder, pending.jobs) },
  { "pending_cpus", N_("CPUs wanted"), SD_KIND_COUNT, 8, SHOWN, SD_MEMBER (Holder, pending.cpus) },
  { "pending_gpus", N_("GPUs wanted"), SD_KIND_COUNT, 6, SHOWN, SD_MEMBER (Holder, pending.gpus) },
  { "fair_share", N_("Fair share"), SD_KIND_DECIMAL, 6, SHOWN, .get = get_share, .show = show_share, .explain = explain_share },
  { "limits", N_("Limits"), SD_KIND_TEXT, 16, SHOWN | SD_COLUMN_EXPANDS, .get = get_limits },
  { 0 },
};
/* clang-format on */

const SdPage sd_users_page = {
  "users",
  N_ ("Users"),
  SD_PLURAL ("%'u row", "%'u rows"),
  N_ ("Nobody has jobs"),
  .subtitle = N_ ("Use"),
  .source = SD_SOURCE_JOBS,
  .also_needs = SD_SOURCE_BIT (SD_SOURCE_LIMITS) | SD_SOURCE_BIT (SD_SOURCE_NODES),
  .fields = SD_SOURCE_NONE,
  .columns = columns,
  .derive = derive,
  .summarize = summarize,
};
