/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The causes that have nothing to do with room: holds, dependencies, times and limits. */
#include "core/answers/limits.h"
#include "core/answers/why.h"
#include "core/filter.h"
#include "core/job.h"
#include "core/reasons.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_DEPENDENCIES 12

static void
link_job (GString *line, const SdSnapshot *snapshot, const char *id, const char *remark)
{
  GPtrArray *jobs
      = sd_snapshot_jobs (snapshot, sd_snapshot_has (snapshot, SD_SOURCE_JOBS))->records;
  int index = jobs ? sd_records_find (jobs, id) : -1;
  const SdJob *other = index < 0 ? NULL : jobs->pdata[index];
  const SdState *state = other ? sd_job_state (other->state) : NULL;

  sd_markup_append_link (line, "", id, &sd_jobs_page, "id", id);
  if (state)
    sd_markup_append (line, " ", "(%s, %s)", other->name, _ (state->label));
  sd_markup_append (line, " ", "%s", remark);
}

/* One term, such as afterok:12(unfulfilled) or singleton. Adds the job's id to @ids. */
static void
add_dependency (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job, const char *term,
                GString *ids)
{
  static const struct
  {
    const char *kind, *remark;
  } kinds[] = {
    /* Translators: this and the other "to …" follow a job, as in "Waits for 12 to succeed". */
    { "afterok:", N_ ("to succeed") },
    { "afternotok:", N_ ("to fail") },
    { "afterany:", N_ ("to end") },
    { "after:", N_ ("to start") },
    { "aftercorr:", N_ ("to succeed, task by task") },
    { "afterburstbuffer:", N_ ("to end and stage out") },
  };
  GString *line = sd_summary_line (
      why->evidence, strstr (term, "(failed)") ? _ ("Waited in vain for") : _ ("Waits for"));
  g_autofree char *filter = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_prefix (term, kinds[i].kind))
      {
        const char *start = term + strlen (kinds[i].kind);
        g_autofree char *id = g_strndup (start, strspn (start, G_CSET_DIGITS "_"));

        link_job (line, snapshot,
                  g_strchomp (g_str_has_suffix (id, "_") ? g_strdelimit (id, "_", ' ') : id),
                  _ (kinds[i].remark));
        sd_append_item (ids, ", ", "%s", id);
        return;
      }
  filter = sd_filter_text_set (&sd_jobs_page, "state:running,waiting", "name", job->name);
  if (g_str_has_prefix (term, "singleton"))
    sd_markup_append_filter_link (line, "", _ ("its owner’s earlier jobs of the same name"),
                                  &sd_jobs_page, filter);
  else
    sd_markup_append (line, "", "%s", term);
}

static void
explain_dependency (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job)
{
  g_auto (GStrv) terms = g_strsplit_set (job->dependency, ",?", MOST_DEPENDENCIES + 1);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; terms[i] && i < MOST_DEPENDENCIES; i++)
    add_dependency (why, snapshot, job, terms[i], ids);
  why->cause = SD_CAUSE_DEPENDENCY;
  why->never = strcmp (job->reason, "DependencyNeverSatisfied") == 0;
  if (!ids->len)
    g_string_assign (why->sentence, _ ("It waits for other jobs to end."));
  else
    g_string_printf (why->sentence,
                     why->never ? _ ("It depends on job %s, which did not end as required.")
                     : strchr (job->dependency, '?') ? _ ("It waits for one of the jobs %s.")
                                                     : _ ("It waits for job %s."),
                     ids->str);
}

static void
explain_throttle (SdWhy *why, const SdJob *job)
{
  const char *throttle = strchr (job->task_list, '%');
  g_autofree char *filter = g_strdup_printf ("id:%d state:running", job->family);

  why->cause = SD_CAUSE_LIMIT;
  if (throttle)
    g_string_printf (why->sentence,
                     _ ("The array lets only %s of its tasks run at once, and that many do."),
                     throttle + 1);
  else
    sd_reason_explain (why->sentence, job->reason);
  sd_markup_append_filter_link (sd_summary_line (why->evidence, _ ("Waits for")), "",
                                _ ("the array’s running tasks"), &sd_jobs_page, filter);
}

static void
describe_limit (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job, const SdLimit *limit)
{
  g_autofree char *holder = sd_limit_holder (limit);
  g_autofree char *value = sd_limit_format (limit, limit->value);
  g_autofree char *filter = sd_limit_filter (limit, snapshot, job);

  why->never = sd_limit_explain (limit, job, why->sentence);
  sd_markup_append (sd_summary_line (why->evidence, _ ("Limit")), "", "%s · %s=%s · %s",
                    limit->rule, limit->resource, value, holder);
  if (limit->used > 0 && limit->kind != SD_LIMIT_BUDGET)
    sd_markup_append_filter_link (sd_summary_line (why->evidence, _ ("In use by")), "",
                                  _ ("these jobs"), &sd_jobs_page, filter);
}

static void
explain_limit (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job)
{
  const SdLimit *limit = sd_limit_find (snapshot, job);

  why->cause = SD_CAUSE_LIMIT;
  if (limit)
    {
      describe_limit (why, snapshot, job, limit);
      return;
    }
  sd_reason_explain (why->sentence, job->reason);
  sd_markup_append (sd_summary_line (why->evidence, _ ("Limit")), "", "%s",
                    sd_snapshot_has (snapshot, SD_SOURCE_LIMITS)
                        ? _ ("sdeck cannot tell which: none that it sees is reached just now.")
                        : _ ("Its figures are not loaded."));
}

static void
explain_begin (SdWhy *why, const SdJob *job, gint64 now)
{
  g_autofree char *time = sd_format_time (MAX (job->eligible, job->start), now);

  why->cause = SD_CAUSE_BEGIN;
  if (MAX (job->eligible, job->start) > now)
    g_string_printf (why->sentence, _ ("It may not start before %s."), time);
  else
    g_string_assign (
        why->sentence,
        _ ("Its earliest start has just passed, and the scheduler has not looked at it since."));
}

static void
explain_plainly (SdWhy *why, const SdJob *job, SdCause cause)
{
  why->cause = cause;
  if (!sd_reason_explain (why->sentence, job->reason))
    g_string_printf (why->sentence,
                     cause == SD_CAUSE_HELD ? _ ("The job is held: %s.")
                                            : _ ("sdeck does not know Slurm’s reason, %s."),
                     job->reason);
}

gboolean
sd_why_blocked (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job)
{
  const char *reason = job->reason;
  gint64 now = sd_snapshot_now (snapshot);

  /* The controller also holds a job that it finds impossible; the nodes can say what is wrong. */
  if (sd_job_is_held (job) && !sd_list_has ("BadConstraints,DependencyNeverSatisfied", reason))
    explain_plainly (why, job, SD_CAUSE_HELD);
  else if (g_str_has_prefix (reason, "Dependency")
           || (*job->dependency && sd_list_has ("None,BeginTime", reason) && job->eligible <= now))
    explain_dependency (why, snapshot, job);
  else if (strcmp (reason, "BeginTime") == 0 || (job->eligible > now && !*job->reservation))
    explain_begin (why, job, now);
  else if (strcmp (reason, "JobArrayTaskLimit") == 0)
    explain_throttle (why, job);
  else if (sd_reason_is_limit (reason))
    explain_limit (why, snapshot, job);
  else if (sd_list_has ("AccountNotAllowed,QOSNotAllowed,MaxMemPerLimit", reason)
           || strstr (reason, "not permitted") || strstr (reason, "not allowed"))
    explain_plainly (why, job, SD_CAUSE_PARTITION);
  else if (sd_list_has ("InvalidAccount,InvalidQOS,AccountingPolicy,QOSUsageThreshold", reason))
    explain_plainly (why, job, SD_CAUSE_LIMIT);
  else if (sd_job_is_queued (job) || g_str_has_prefix (reason, "Partition")
           || sd_list_has ("Licenses,Reservation,BadConstraints,Constraints,NodeDown", reason))
    return FALSE;
  else
    explain_plainly (why, job, SD_CAUSE_UNKNOWN);
  return TRUE;
}
