/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/actions/preview.h"

#include "core/actions/deed.h"
#include "core/job.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

/* Killing more of other people's jobs than this needs the count typed. */
#define BULK 10
#define MOST_NAMES 8
#define LONGEST_TITLE_LIST 40

const SdPage *
sd_target_page (SdTarget target)
{
  static const SdPage *const pages[SD_N_TARGETS] = {
    [SD_TARGET_JOB] = &sd_jobs_page,
    [SD_TARGET_STEP] = &sd_steps_page,
    [SD_TARGET_NODE] = &sd_nodes_page,
    [SD_TARGET_PARTITION] = &sd_partitions_page,
    [SD_TARGET_RESERVATION] = &sd_reservations_page,
    [SD_TARGET_JOURNAL] = &sd_journal_page,
  };

  return pages[target];
}

/* "job 12", "3 nodes (c[1-3])", "40 jobs" */
static char *
name_targets (const SdReach *reach)
{
  static const char *const single[SD_N_TARGETS] = {
    /* Translators: this and its like are the %s of questions such as "Cancel %s?". */
    [SD_TARGET_JOB] = N_ ("job %s"),
    [SD_TARGET_STEP] = N_ ("step %s"),
    [SD_TARGET_NODE] = N_ ("node %s"),
    [SD_TARGET_PARTITION] = N_ ("partition %s"),
    [SD_TARGET_RESERVATION] = N_ ("reservation %s"),
    [SD_TARGET_CLUSTER] = N_ ("cluster %s"),
  };
  const SdOrder *order = reach->order;
  SdTarget target = order->action->target;
  g_autofree char *hosts = target == SD_TARGET_NODE ? sd_nodes_hostlist (reach->items) : NULL;
  const char *names = hosts ? hosts : order->targets->len == 1 ? order->targets->pdata[0] : "";
  g_autofree char *count = NULL;

  if (reach->count == 0)
    return g_strdup (target == SD_TARGET_NODE ? _ ("nodes") : _ ("jobs"));
  if (reach->count == 1)
    return g_strdup_printf (_ (single[target]), names);
  count = sd_page_count (sd_target_page (target), reach->count);
  return *names && strlen (names) <= LONGEST_TITLE_LIST ? g_strdup_printf ("%s (%s)", count, names)
                                                        : g_steal_pointer (&count);
}

/* "alice, bob and 3 more" */
static char *
name_owners (GPtrArray *jobs)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gpointer *names = NULL;
  GString *text = g_string_new (NULL);
  guint count;

  for (guint i = 0; i < jobs->len; i++)
    g_hash_table_add (owners, (char *) ((const SdJob *) jobs->pdata[i])->user);
  names = g_hash_table_get_keys_as_array (owners, &count);
  qsort (names, count, sizeof *names, sd_natural_compare_indirect);
  for (guint i = 0; i < MIN (count, MOST_NAMES); i++)
    sd_append_item (text, ", ", "%s", (char *) names[i]);
  if (count > MOST_NAMES)
    sd_append_item (text, " ", ngettext ("and %'u more", "and %'u more", count - MOST_NAMES),
                    count - MOST_NAMES);
  return g_string_free (text, FALSE);
}

static void
preview_jobs (SdPreview *self, const SdReach *reach)
{
  const SdAction *action = reach->order->action;
  g_autofree char *owners = name_owners (reach->items);
  guint running = 0, leaders = 0;

  for (guint i = 0; i < reach->items->len; i++)
    {
      const SdJob *job = reach->items->pdata[i];

      running += job->phase == SD_PHASE_RUNNING || job->phase == SD_PHASE_SUSPENDED;
      leaders += job->flags & SD_JOB_HETEROGENEOUS && job->job_id == job->family;
    }
  if (reach->others)
    sd_append_item (self->text, "\n",
                    reach->count == 1 ? _ ("This job belongs to %s.")
                                      : _ ("This affects the jobs of %s."),
                    owners);
  if (running && reach->count > 1 && action->danger == SD_KILLS)
    sd_append_item (self->text, "\n",
                    ngettext ("%'u of them is running.", "%'u of them are running.", running),
                    running);
  if (leaders && action->flags & SD_ACTION_FAMILY)
    sd_append_item (self->text, "\n", "%s",
                    _ ("What is done to the first component of a heterogeneous job is done to all "
                       "its components."));
  if (action->danger == SD_KILLS && reach->others > BULK)
    self->must_type = reach->count;
}

static GPtrArray *
jobs_on (GPtrArray *nodes)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *jobs = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      const SdNode *node = nodes->pdata[i];

      for (guint j = 0; j < node->n_jobs; j++)
        if (g_hash_table_add (seen, (gpointer) node->jobs[j]))
          g_ptr_array_add (jobs, (gpointer) node->jobs[j]);
    }
  return jobs;
}

static void
describe_emptying (GString *text, GPtrArray *nodes, const SdSnapshot *snapshot)
{
  g_autofree char *duration = NULL;
  g_autofree char *time = NULL;
  gint64 longest = 0, now = sd_snapshot_now (snapshot);

  for (guint i = 0; i < nodes->len && longest >= 0; i++)
    {
      gint64 left = sd_node_empty_in (nodes->pdata[i], snapshot);

      longest = left < 0 ? left : MAX (longest, left);
    }
  if (longest == SD_UNLIMITED)
    sd_append_item (text, " ", "%s", _ ("One has no time limit."));
  else if (longest >= 0)
    sd_append_item (text, " ", _ ("By their time limits, all will have ended in %s, at %s."),
                    duration = sd_format_duration (longest),
                    time = sd_format_time (now + longest, now));
}

static void
describe_capacity (GString *text, GPtrArray *nodes, const SdSnapshot *snapshot)
{
  g_autofree guint8 *picked = g_malloc0 (snapshot->n_nodes + 1);
  guint listed = 0;

  for (guint i = 0; i < nodes->len; i++)
    picked[(const SdNode *) nodes->pdata[i] - snapshot->nodes] = TRUE;
  for (guint p = 0; p < snapshot->n_partitions; p++)
    {
      const SdPartition *partition = &snapshot->partitions[p];
      SdTotals lost = { 0 }, serving = { 0 };

      for (guint i = 0; i < partition->members->len; i++)
        {
          const SdNode *node = partition->members->pdata[i];

          if (sd_node_state_is_out (node->state))
            continue;
          sd_totals_add_node (&serving, node);
          if (picked[node - snapshot->nodes])
            sd_totals_add_node (&lost, node);
        }
      if (!lost.usage.total.cpus || listed++ >= MOST_NAMES)
        continue;
      sd_append_item (text, "\n",
                      ngettext ("Partition %s loses %'d of its %'d CPU in service",
                                "Partition %s loses %'d of its %'d CPUs in service",
                                serving.usage.total.cpus),
                      partition->name, (int) lost.usage.total.cpus, (int) serving.usage.total.cpus);
      if (lost.usage.total.gpus)
        g_string_append_printf (
            text,
            ngettext (", and %'d of %'d GPU", ", and %'d of %'d GPUs", serving.usage.total.gpus),
            (int) lost.usage.total.gpus, (int) serving.usage.total.gpus);
      g_string_append_c (text, '.');
    }
  if (listed > MOST_NAMES)
    sd_append_item (
        text, "\n",
        ngettext ("So does %'u more partition.", "So do %'u more partitions.", listed - MOST_NAMES),
        listed - MOST_NAMES);
}

static void
preview_nodes (SdPreview *self, SdReach *reach, const SdSnapshot *snapshot)
{
  SdOrder *order = reach->order;
  gboolean kills = order->action->danger == SD_KILLS, busy = FALSE;
  g_autoptr (GPtrArray) jobs = jobs_on (reach->items);
  g_autofree char *owners = name_owners (jobs);
  g_autoptr (GVariant) empty = g_variant_ref_sink (g_variant_new_parsed ("{'Busy': '0'}"));

  for (guint i = 0; i < reach->items->len; i++)
    busy |= ((const SdNode *) reach->items->pdata[i])->cpus_used > 0;
  if (jobs->len && kills)
    sd_append_item (
        self->text, "\n",
        ngettext ("%'u job of %s will be killed.", "%'u jobs of %s will be killed.", jobs->len),
        jobs->len, owners);
  else if (jobs->len)
    {
      sd_append_item (
          self->text, "\n",
          ngettext ("%'u job of %s runs there.", "%'u jobs of %s run there.", jobs->len), jobs->len,
          owners);
      describe_emptying (self->text, reach->items, snapshot);
    }
  else
    sd_append_item (self->text, "\n", "%s",
                    busy ? _ ("Jobs run there, but which is not known yet.")
                         : _ ("No job runs there."));
  describe_capacity (self->text, reach->items, snapshot);
  if (kills && (busy || jobs->len))
    self->must_type = reach->count;
  for (guint i = 0; kills && !self->must_type && i < order->targets->len; i++)
    g_hash_table_replace (order->expected, order->targets->pdata[i], g_variant_ref (empty));
}

SdPreview *
sd_preview_new (SdReach *reach, const SdSnapshot *snapshot)
{
  const SdAction *action = reach->order->action;
  SdPreview *self = g_new0 (SdPreview, 1);
  g_autofree char *targets = name_targets (reach);

  self->title = g_strdup_printf (_ (action->title), targets);
  self->verb = _ (reach->count == 1 && action->verb_for_one ? action->verb_for_one : action->verb);
  self->text = g_string_new (action->effect ? _ (action->effect) : "");
  if (action->target == SD_TARGET_JOB)
    preview_jobs (self, reach);
  else if (action->target == SD_TARGET_NODE && action->danger != SD_HARMLESS && reach->count)
    preview_nodes (self, reach, snapshot);
  if (reach->left_out)
    sd_append_item (self->text, "\n",
                    ngettext ("%'u of the selection is left alone (%s).",
                              "%'u of the selection are left alone (%s).", reach->left_out),
                    reach->left_out,
                    action->needs ? _ (action->needs) : _ ("already out of service"));
  return self;
}

SdPreview *
sd_preview_undo (GPtrArray *deeds, const SdSession *session)
{
  SdPreview *self = g_new0 (SdPreview, 1);
  const char *refusal = NULL;
  guint possible = 0;

  for (guint i = 0; i < deeds->len; i++)
    {
      const char *why_not = sd_deed_undo_refusal (deeds->pdata[i], session);

      possible += !why_not;
      refusal = why_not ? why_not : refusal;
    }
  self->title
      = g_strdup_printf (ngettext ("Undo %'u change?", "Undo %'u changes?", possible), possible);
  self->verb = _ ("Undo");
  self->text = g_string_new (
      _ ("The earlier state comes back. Whatever someone has changed since is left alone."));
  if (refusal)
    sd_append_item (self->text, "\n",
                    ngettext ("%'u of the selection is left alone (%s).",
                              "%'u of the selection are left alone (%s).", deeds->len - possible),
                    deeds->len - possible, refusal);
  return self;
}

void
sd_preview_free (SdPreview *self)
{
  g_string_free (self->text, TRUE);
  g_free (self->title);
  g_free (self);
}
