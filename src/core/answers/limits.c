/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/limits.h"

#include "core/filter.h"
#include "core/gres.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define DEEPEST_ACCOUNT 32

static gboolean
counts_minutes (const SdLimit *limit)
{
  return limit->kind >= SD_LIMIT_JOB_MINUTES && strcmp (limit->resource, "time") != 0;
}

SdKind
sd_limit_unit (const SdLimit *limit)
{
  return strcmp (limit->resource, "time") == 0                             ? SD_KIND_DURATION
         : strcmp (limit->resource, "mem") == 0 && !counts_minutes (limit) ? SD_KIND_SIZE
                                                                           : SD_KIND_COUNT;
}

char *
sd_limit_subject (const SdLimit *limit)
{
  static const struct
  {
    const char *resource, *name;
  } names[] = {
    { "cpu", N_ ("CPUs") },          { "mem", N_ ("memory") },
    { "node", N_ ("nodes") },        { "gres/gpu", N_ ("GPUs") },
    { "jobs", N_ ("running jobs") }, { "submitted", N_ ("submitted jobs") },
    { "time", N_ ("run time") },
  };
  static const char *const forms[] = {
    [SD_LIMIT_SHARE] = "%s",
    [SD_LIMIT_TOTAL] = "%s",
    [SD_LIMIT_PER_JOB] = N_ ("%s per job"),
    [SD_LIMIT_PER_NODE] = N_ ("%s per node"),
    [SD_LIMIT_LEAST] = N_ ("least %s per job"),
    [SD_LIMIT_JOB_MINUTES] = N_ ("%s × minutes per job"),
    [SD_LIMIT_RUNNING_MINUTES] = N_ ("%s × minutes left to run"),
    [SD_LIMIT_BUDGET] = N_ ("%s × minutes used"),
  };
  const char *name = limit->resource;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    name = strcmp (names[i].resource, limit->resource) == 0 ? _ (names[i].name) : name;
  if ((guint) limit->kind >= G_N_ELEMENTS (forms)
      || (limit->kind == SD_LIMIT_BUDGET && !counts_minutes (limit)))
    return g_strdup (name);
  return g_strdup_printf (_ (forms[limit->kind]), name);
}

char *
sd_limit_holder (const SdLimit *limit)
{
  if (!*limit->qos)
    return *limit->user ? g_strdup_printf (_ ("user %s in account %s"), limit->user, limit->account)
                        : g_strdup_printf (_ ("account %s"), limit->account);
  if (*limit->user || *limit->account)
    return g_strdup_printf (*limit->user ? _ ("user %2$s in QOS %1$s")
                                         : _ ("account %2$s in QOS %1$s"),
                            limit->qos, *limit->user ? limit->user : limit->account);
  return g_strdup_printf (strstr (limit->rule, "PerUser")      ? _ ("each user in QOS %s")
                          : strstr (limit->rule, "PerAccount") ? _ ("each account in QOS %s")
                                                               : _ ("QOS %s"),
                          limit->qos);
}

void
sd_limit_append_use (const SdLimit *limit, GString *out)
{
  g_autofree char *subject = sd_limit_subject (limit);

  g_string_append_printf (out, "%s ", subject);
  if (limit->used >= 0)
    {
      sd_append_number (out, sd_limit_unit (limit), limit->used, 0);
      g_string_append (out, " / ");
    }
  sd_append_number (out, sd_limit_unit (limit), limit->value, 0);
}

static gint64
amount_asked (const char *resource, const SdJob *job)
{
  if (sd_list_has ("jobs,submitted", resource))
    return 1;
  if (strcmp (resource, "time") == 0)
    return job->limit == SD_UNLIMITED ? G_MAXINT32 : job->limit;
  if (g_str_has_prefix (resource, "gres/gpu:"))
    return sd_list_has (job->gpu_types, resource + strlen ("gres/gpu:")) ? job->gpus : 0;
  if (g_str_has_prefix (resource, "license/"))
    return sd_gres_count (job->licenses, resource + strlen ("license/"), NULL);
  return strcmp (resource, "cpu") == 0        ? job->cpus
         : strcmp (resource, "mem") == 0      ? job->memory
         : strcmp (resource, "node") == 0     ? job->nodes
         : strcmp (resource, "gres/gpu") == 0 ? job->gpus
                                              : SD_UNKNOWN;
}

gint64
sd_limit_demand (const SdLimit *limit, const SdJob *job)
{
  gint64 amount = amount_asked (limit->resource, job);

  if (amount < 0 || (counts_minutes (limit) && job->limit < 0))
    return SD_UNKNOWN;
  return counts_minutes (limit) ? MIN (amount, G_MAXINT64 >> 27) * (job->limit / SD_MINUTE)
         : limit->kind == SD_LIMIT_PER_NODE ? amount / MAX (job->nodes, 1)
                                            : amount;
}

char *
sd_limit_format (const SdLimit *limit, gint64 amount)
{
  GString *text = g_string_new (NULL);

  sd_append_number (text, sd_limit_unit (limit), sd_number (amount), 0);
  return g_string_free (text, FALSE);
}

gboolean
sd_limit_explain (const SdLimit *limit, const SdJob *job, GString *sentence)
{
  gint64 demand = sd_limit_demand (limit, job);
  gboolean never = demand >= 0 && (limit->kind == SD_LIMIT_LEAST || demand > limit->value);
  g_autofree char *subject = sd_limit_subject (limit);
  g_autofree char *holder = sd_limit_holder (limit);
  g_autofree char *value = sd_limit_format (limit, limit->value);
  g_autofree char *used = sd_limit_format (limit, limit->used);
  g_autofree char *asked = sd_limit_format (limit, demand);

  g_string_printf (sentence, _ ("The limit on %s for %s is %s"), subject, holder, value);
  if (limit->used > 0 && !never)
    g_string_append_printf (sentence, _ (", of which %s is in use"), used);
  if (demand >= 0)
    g_string_append_printf (sentence, _ (", and this job needs %s"), asked);
  g_string_append_c (sentence, '.');
  return never;
}

/* Account → its parent. */
static GHashTable *
map_parents (GPtrArray *limits)
{
  GHashTable *parents = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < limits->len; i++)
    {
      const SdLimit *limit = limits->pdata[i];

      if (limit->kind == SD_LIMIT_SHARE && !*limit->user && *limit->parent)
        g_hash_table_insert (parents, (char *) limit->account, (char *) limit->parent);
    }
  return parents;
}

static gboolean
is_within (GHashTable *parents, const char *account, const char *ancestor)
{
  for (int depth = 0; account && depth < DEEPEST_ACCOUNT;
       depth++, account = g_hash_table_lookup (parents, account))
    if (strcmp (account, ancestor) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_partitions_qos (const SdSnapshot *snapshot, const char *partitions, const char *qos)
{
  for (guint i = 0; i < snapshot->n_partitions; i++)
    if (strcmp (snapshot->partitions[i].qos, qos) == 0
        && sd_list_has (partitions, snapshot->partitions[i].name))
      return TRUE;
  return FALSE;
}

/* Whether @limit counts the jobs of the user and the account of @job. */
static gboolean
counts_owner (const SdLimit *limit, const SdJob *job, GHashTable *parents)
{
  if (limit->kind == SD_LIMIT_SHARE || (*limit->user && strcmp (limit->user, job->user) != 0))
    return FALSE;
  if (*limit->qos)
    return !*limit->account || strcmp (limit->account, job->account) == 0;
  return *limit->user ? strcmp (limit->account, job->account) == 0
                      : is_within (parents, job->account, limit->account);
}

GPtrArray *
sd_limits_of_qos (GPtrArray *limits, const SdJob *job, const char *qos)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; *qos && i < limits->len; i++)
    if (strcmp (((const SdLimit *) limits->pdata[i])->qos, qos) == 0
        && counts_owner (limits->pdata[i], job, NULL))
      g_ptr_array_add (found, limits->pdata[i]);
  return found;
}

GPtrArray *
sd_limits_of_association (GPtrArray *limits, const SdJob *job, const char *partition)
{
  g_autoptr (GHashTable) parents = map_parents (limits);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < limits->len; i++)
    {
      const SdLimit *limit = limits->pdata[i];

      if (!*limit->qos && (!*limit->user || strcmp (limit->partition, partition) == 0)
          && counts_owner (limit, job, parents))
        g_ptr_array_add (found, (gpointer) limit);
    }
  return found;
}

static gboolean
covers (const SdLimit *limit, const SdJob *job, const SdSnapshot *snapshot, GHashTable *parents)
{
  if ((*limit->qos == '\0') != g_str_has_prefix (job->reason, "Assoc")
      || !counts_owner (limit, job, parents))
    return FALSE;
  if (*limit->qos)
    return strcmp (limit->qos, job->qos) == 0
           || is_partitions_qos (snapshot, job->partition, limit->qos);
  return !*limit->partition || sd_list_has (job->partition, limit->partition);
}

/* Slurm's reason spells out the resource and the kind of rule. */
static gboolean
is_named_by (const SdLimit *limit, const char *reason)
{
  static const struct
  {
    const char *resource, *word;
  } words[] = {
    { "cpu", "cpu" },          { "mem", "mem" },          { "node", "node" },
    { "gres/", "gres" },       { "license/", "license" }, { "billing", "billing" },
    { "energy", "energy" },    { "bb/", "bb" },           { "jobs", "jobs" },
    { "submitted", "submit" }, { "time", "wall" },
  };
  g_autofree char *lower = g_ascii_strdown (reason, -1);
  char *per_node = strstr (lower, "pernode");
  guint i = 0;
  gboolean minutes = strstr (lower, "minutes") || strstr (lower, "runmins"),
           running = strstr (lower, "runmin") != NULL;

  if ((per_node != NULL) != (limit->kind == SD_LIMIT_PER_NODE)
      || (strstr (lower, "grp") != NULL) != g_str_has_prefix (limit->rule, "Grp")
      || minutes != counts_minutes (limit) || running != (limit->kind == SD_LIMIT_RUNNING_MINUTES)
      || (strstr (lower, "peruser") && !strstr (limit->rule, "PerUser"))
      || (strstr (lower, "peraccount") && !strstr (limit->rule, "PerAccount")))
    return FALSE;
  if (per_node)
    *per_node = '\0';
  while (i < G_N_ELEMENTS (words) && !g_str_has_prefix (limit->resource, words[i].resource))
    i++;
  return strstr (lower, i < G_N_ELEMENTS (words) ? words[i].word : "unknown") != NULL;
}

const SdLimit *
sd_limit_find (const SdSnapshot *snapshot, const SdJob *job)
{
  GPtrArray *limits = snapshot->fetched[SD_SOURCE_LIMITS].records;
  g_autoptr (GHashTable) parents = limits ? map_parents (limits) : NULL;
  const SdLimit *found = NULL;

  for (guint i = 0; limits && i < limits->len; i++)
    {
      const SdLimit *limit = limits->pdata[i];
      gint64 demand;

      if (!covers (limit, job, snapshot, parents) || !is_named_by (limit, job->reason))
        continue;
      demand = sd_limit_demand (limit, job);
      if (demand >= 0
          && (limit->kind == SD_LIMIT_LEAST ? demand >= limit->value
                                            : MAX (limit->used, 0) + demand <= limit->value))
        continue;
      /* A rule with this user's use says more than the rule as such. */
      if (!found || limit->used > found->used)
        found = limit;
    }
  return found;
}

char *
sd_limit_filter (const SdLimit *limit, const SdSnapshot *snapshot, const SdJob *job)
{
  g_autoptr (GHashTable) parents = map_parents (snapshot->fetched[SD_SOURCE_LIMITS].records);
  GString *filter = g_string_new (
      strcmp (limit->resource, "submitted") == 0 ? "state:running,waiting" : "state:running");
  g_autoptr (GList) accounts = g_hash_table_get_keys (parents);
  gboolean by_partition = *limit->qos && strcmp (limit->qos, job->qos) != 0;
  g_autofree char *so_far = NULL;

  if (*limit->account && strcmp (limit->account, "root") != 0)
    g_string_append_printf (filter, " account:\"%s\"", limit->account);
  for (GList *account = accounts;
       account && !*limit->qos && !*limit->user && strcmp (limit->account, "root") != 0;
       account = account->next)
    if (strcmp (account->data, limit->account) != 0
        && is_within (parents, account->data, limit->account))
      g_string_append_printf (filter, ",\"%s\"", (char *) account->data);
  if (*limit->qos)
    g_string_append_printf (filter, by_partition ? " partition:%s" : " qos:\"%s\"",
                            by_partition ? job->partition : limit->qos);
  so_far = g_string_free (filter, FALSE);
  return sd_filter_text_set (&sd_jobs_page, so_far, "user", *limit->user ? limit->user : NULL);
}
