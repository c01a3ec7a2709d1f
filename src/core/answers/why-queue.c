/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's place in the queue, its priority, and the scheduler's estimate. */
#include "core/answers/why.h"
#include "core/job.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_LINKS 5

static gboolean
goes_before (const SdJob *a, const SdJob *b)
{
  return a->priority != b->priority ? a->priority > b->priority : a->job_id < b->job_id;
}

static gboolean
share_partition (const SdJob *a, const SdJob *b)
{
  const char *name = a->partition;

  if (!strchr (a->partition, ','))
    return sd_list_has (b->partition, name);
  for (gsize length = 0; sd_list_next (&name, &length);)
    {
      g_autofree char *own = g_strndup (name, length);

      if (sd_list_has (b->partition, own))
        return TRUE;
    }
  return FALSE;
}

/* Counts the tasks ahead of @job, and keeps the foremost records in @first. */
static gint64
count_ahead (GPtrArray *jobs, const SdJob *job, const SdJob *first[MOST_LINKS + 1])
{
  gint64 ahead = 0;

  for (guint i = 0; i < jobs->len; i++)
    {
      const SdJob *other = jobs->pdata[i];
      int place = MOST_LINKS;

      if (other->phase != SD_PHASE_PENDING || !goes_before (other, job)
          || other->job_id == job->job_id || !sd_job_is_queued (other)
          || !share_partition (job, other))
        continue;
      ahead += other->tasks;
      for (; place > 0 && (!first[place - 1] || goes_before (other, first[place - 1])); place--)
        first[place] = first[place - 1];
      first[place] = other;
    }
  return ahead;
}

static gint64
add_position (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job)
{
  GString *line = sd_summary_line (why->evidence, _ ("In the queue"));
  g_autoptr (GString) id = g_string_new (NULL);
  g_autofree char *filter = NULL;
  const SdJob *first[MOST_LINKS + 1] = { 0 };
  gint64 ahead;

  if (strcmp (job->reason, "Licenses") == 0)
    {
      sd_markup_append (line, "", "%s", _ ("Other jobs pass it until its licences are free."));
      return 0;
    }
  if (!sd_snapshot_has_all_jobs (snapshot))
    {
      sd_markup_append (
          line, "", "%s",
          snapshot->session && snapshot->session->private_jobs
              ? _ ("Its place is not known, because other people’s jobs are restricted.")
              : _ ("Its place is not known yet."));
      return SD_UNKNOWN;
    }
  ahead = count_ahead (snapshot->fetched[SD_SOURCE_JOBS].records, job, first);
  sd_markup_append (line, "",
                    ahead ? _ ("Number %'d in its partition, behind")
                          : _ ("Number %'d in its partition"),
                    (int) MIN (ahead + 1, G_MAXINT));
  for (int i = 0; i < MOST_LINKS && first[i]; i++)
    {
      sd_markup_append_link (line, i ? ", " : " ", first[i]->key, &sd_jobs_page, "id",
                             sd_job_id (first[i], id));
      sd_markup_append (line, " ", "(%s)", first[i]->user);
    }
  filter = g_strdup_printf ("state:waiting reason:Priority,Resources,ReqNodeNotAvail,None "
                            "partition:%s priority>=%" G_GINT64_FORMAT,
                            job->partition, job->priority);
  if (first[MOST_LINKS])
    sd_markup_append_filter_link (line, " ", _ ("and more"), &sd_jobs_page, filter);
  return ahead;
}

static void
add_priority (SdWhy *why, const SdJob *job, GPtrArray *factors)
{
  GString *line = sd_summary_line (why->evidence, _ ("Priority"));

  sd_markup_append (line, "", "%'" G_GINT64_FORMAT, job->priority);
  for (guint i = 0; factors && i < factors->len; i++)
    {
      const SdPair *factor = factors->pdata[i];
      gboolean first
          = !i || strcmp (factor->section, ((const SdPair *) factors->pdata[i - 1])->section) != 0;

      if (first && strchr (job->partition, ','))
        sd_markup_append (line, " · ", "%s:", factor->section);
      sd_markup_append (line,
                        !first                         ? ", "
                        : strchr (job->partition, ',') ? " "
                                                       : " · ",
                        "%s %s", factor->name, factor->value);
    }
}

gint64
sd_why_add_queue (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job, GPtrArray *factors)
{
  gint64 ahead = add_position (why, snapshot, job);
  g_autofree char *start
      = job->start > 0 ? sd_format_time (job->start, sd_snapshot_now (snapshot)) : NULL;
  GString *line;

  add_priority (why, job, factors);
  line = sd_summary_line (why->evidence, _ ("Estimated start"));
  if (start)
    sd_markup_append (line, "", _ ("%s · the scheduler’s estimate, which can move either way"),
                      start);
  else
    sd_markup_append (line, "", "%s", _ ("The scheduler has made no estimate."));
  return ahead;
}
