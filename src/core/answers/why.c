/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/why.h"

#include "core/answers/allowance.h"
#include "core/job.h"
#include "core/reasons.h"
#include "core/text.h"

#include <glib/gi18n.h>

guint
sd_why_sources (const SdJob *job)
{
  return SD_WHY_SOURCES | (*job->licenses ? SD_SOURCE_BIT (SD_SOURCE_LICENSES) : 0)
         | (*job->qos || sd_reason_is_limit (job->reason) ? SD_SOURCE_BIT (SD_SOURCE_LIMITS) : 0);
}

/* The one that is nearest to starting comes first. */
static int
compare_verdicts (gconstpointer first, gconstpointer second)
{
  const SdVerdict *a = *(SdVerdict *const *) first, *b = *(SdVerdict *const *) second;

  return a->never != b->never ? a->never - b->never : (int) a->cause - (int) b->cause;
}

/* Empty unless all of the job's partitions and their nodes can be seen. */
static GPtrArray *
judge (const SdSnapshot *snapshot, const SdJob *job)
{
  GPtrArray *verdicts = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_verdict_free);
  SdShape shape = sd_shape_of_job (job);
  const char *name = job->partition;

  for (gsize length = 0; snapshot->session && !(job->flags & SD_JOB_SIBLING)
                         && sd_snapshot_has (snapshot, SD_SOURCE_NODES)
                         && sd_list_next (&name, &length);)
    {
      g_autofree char *own = g_strndup (name, length);
      const SdPartition *partition = sd_snapshot_partition (snapshot, own);

      if (!partition)
        {
          g_ptr_array_set_size (verdicts, 0);
          break;
        }
      g_ptr_array_add (verdicts,
                       sd_verdict_new (snapshot, partition, &shape, sd_snapshot_now (snapshot)));
    }
  g_ptr_array_sort (verdicts, compare_verdicts);
  return verdicts;
}

static gboolean
is_reason (const SdJob *job, const char *list)
{
  return sd_list_has (list, job->reason);
}

/* A job with such a reason may be let off by its QOS, so the partition's limits prove nothing. */
static gboolean
slurm_disagrees (const SdJob *job, const SdVerdict *verdict)
{
  return verdict->never && verdict->cause == SD_CAUSE_PARTITION && is_reason (job, "Resources");
}

char *
sd_why_brief (const SdSnapshot *snapshot, const SdJob *job)
{
  g_autoptr (GPtrArray) verdicts = judge (snapshot, job);
  const SdVerdict *best = verdicts->len ? verdicts->pdata[0] : NULL;

  if (!best || !best->brief->len || slurm_disagrees (job, best)
      || (best->cause == SD_CAUSE_PRIORITY
          && (best->match->uncertain || !is_reason (job, "Priority"))))
    return NULL;
  return g_strdup (best->brief->str);
}

static void
cannot_tell (SdWhy *self, const SdJob *job, const char *because)
{
  self->cause = is_reason (job, "Priority")                   ? SD_CAUSE_PRIORITY
                : is_reason (job, "Licenses")                 ? SD_CAUSE_LICENSE
                : is_reason (job, "Reservation")              ? SD_CAUSE_RESERVATION
                : g_str_has_prefix (job->reason, "Partition") ? SD_CAUSE_PARTITION
                                                              : SD_CAUSE_UNKNOWN;
  self->never = FALSE;
  sd_reason_explain (g_string_truncate (self->sentence, 0), job->reason);
  sd_append_item (self->sentence, " ", "%s", because);
}

static void
explain_fitting (SdWhy *self, const SdJob *job, const SdVerdict *best, gint64 ahead)
{
  if (best->match->uncertain)
    cannot_tell (self, job,
                 _ ("Enough is free, but it asks for more than sdeck can check, such as sockets, "
                    "switches or parts of a reservation."));
  else if (ahead > 0 && is_reason (job, "Priority,None"))
    g_string_printf (
        self->sentence,
        ngettext (
            "It fits in partition %s now, but %'d job is ahead of it, and it may not delay that "
            "one.",
            "It fits in partition %s now, but %'d jobs are ahead of it, and it may not delay them.",
            ahead),
        best->partition->name, (int) ahead);
  else if (is_reason (job, "Priority"))
    g_string_printf (
        self->sentence,
        _ ("It fits in partition %s now, but jobs with a higher priority wait for the same nodes."),
        best->partition->name);
  else
    cannot_tell (
        self, job,
        _ ("By the latest figures it fits now, so it may start at the scheduler’s next pass."));
}

static void
add_funnels (SdWhy *self, GPtrArray *verdicts)
{
  for (guint i = 0; i < verdicts->len; i++)
    {
      const SdVerdict *verdict = verdicts->pdata[i];
      g_autoptr (GString) funnel = g_string_new (NULL);
      g_autofree char *nodes = sd_verdict_append_funnel (verdict, funnel);
      GString *line = sd_summary_line (self->evidence, _ ("Partition"));

      sd_markup_append_link (line, "", verdict->partition->name, &sd_partitions_page, "name",
                             verdict->partition->name);
      g_string_append_printf (line, ": %s", funnel->str);
      if (i > 0 && verdict->cause != SD_CAUSE_PRIORITY)
        sd_markup_append (line, ". ", "%s", verdict->sentence->str);
      if (i == 0)
        self->nodes = g_steal_pointer (&nodes);
    }
}

static void
explain_room (SdWhy *self, const SdSnapshot *snapshot, const SdJob *job, SdVerdict *best,
              gint64 ahead)
{
  if (!best)
    {
      cannot_tell (
          self, job,
          _ ("sdeck cannot tell more, because it does not see the job’s partition or its nodes."));
      return;
    }
  self->cause = best->cause;
  self->never = best->never;
  g_string_assign (self->sentence, best->sentence->str);
  if (slurm_disagrees (job, best))
    cannot_tell (
        self, job,
        _ ("sdeck cannot tell more, because the job is let off a limit of its partition."));
  else if (best->cause == SD_CAUSE_PRIORITY)
    explain_fitting (self, job, best, ahead);
  else
    sd_why_add_remedies (self, snapshot, job, best);
}

static void
add_reason (SdWhy *self, const SdJob *job)
{
  g_autoptr (GString) meaning = g_string_new (NULL);
  GString *line = sd_summary_line (self->evidence, _ ("Slurm says"));

  sd_markup_append (line, "", "%s", job->reason);
  if (sd_reason_explain (meaning, job->reason))
    sd_markup_append (line, " · ", "%s", meaning->str);
}

static void
remedy_free (gpointer data)
{
  SdRemedy *remedy = data;

  g_free (remedy->change);
  g_free (remedy->options);
  g_clear_pointer (&remedy->values, g_variant_unref);
  g_free (remedy);
}

SdWhy *
sd_why_new (const SdSnapshot *snapshot, const SdJob *job, GPtrArray *factors)
{
  g_autoptr (GPtrArray) verdicts = judge (snapshot, job);
  SdVerdict *best = verdicts->len ? verdicts->pdata[0] : NULL;
  SdOwner owner = sd_owner_of_job (job);
  SdWhy *self = g_new0 (SdWhy, 1);

  self->sentence = g_string_new (NULL);
  self->evidence = sd_summary_new_empty (snapshot, sd_snapshot_now (snapshot));
  self->remedies = g_ptr_array_new_with_free_func (remedy_free);
  self->fits = !best || best->cause == SD_CAUSE_UNKNOWN
                       || (best->cause == SD_CAUSE_PRIORITY && best->match->uncertain)
                   ? SD_UNKNOWN
                   : best->cause == SD_CAUSE_PRIORITY;
  if (best && !sd_reason_is_limit (job->reason))
    sd_allowance_judge (best, snapshot, &owner);
  if (job->flags & SD_JOB_SIBLING && job->phase == SD_PHASE_PENDING)
    {
      g_autofree char *where = g_strdup_printf (
          _ ("Switch to cluster %s, where it waits, to see more."), job->cluster);

      cannot_tell (self, job, where);
    }
  else if (!sd_why_blocked (self, snapshot, job))
    {
      if (best)
        add_funnels (self, verdicts);
      explain_room (self, snapshot, job, best,
                    best && best->never ? 0 : sd_why_add_queue (self, snapshot, job, factors));
    }
  else if (best && self->fits != SD_UNKNOWN)
    sd_markup_append (sd_summary_line (self->evidence, _ ("Apart from that")), "", "%s",
                      best->sentence->str);
  if (self->never)
    g_string_prepend (self->sentence, _ ("It will never start as submitted. "));
  add_reason (self, job);
  return self;
}

void
sd_why_free (SdWhy *self)
{
  g_string_free (self->sentence, TRUE);
  sd_summary_free (self->evidence);
  g_ptr_array_unref (self->remedies);
  g_free (self->nodes);
  g_free (self);
}
