/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/job.h"

#include "core/states.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

const char *
sd_job_id (const SdJob *job, GString *scratch)
{
  if (!*job->task_list)
    return job->key;
  g_string_printf (scratch, "%d_[%s]", job->family, job->task_list);
  return scratch->str;
}

gint64
sd_job_elapsed (const SdJob *job, gint64 now)
{
  return job->clock_start > 0 ? MAX (now - job->clock_start, 0) : job->ran;
}

gint64
sd_job_left (const SdJob *job, gint64 now)
{
  if (job->phase != SD_PHASE_RUNNING && job->phase != SD_PHASE_SUSPENDED)
    return SD_UNKNOWN;
  return job->limit < 0 ? job->limit : MAX (job->limit - sd_job_elapsed (job, now), 0);
}

gint64
sd_job_expected_start (const SdJob *job)
{
  return job->phase == SD_PHASE_PENDING ? job->start : SD_UNKNOWN;
}

gboolean
sd_job_is_held (const SdJob *job)
{
  return job->phase == SD_PHASE_PENDING && job->priority == 0;
}

gboolean
sd_job_is_queued (const SdJob *job)
{
  const char *reason = job->reason;

  if (job->phase != SD_PHASE_PENDING || job->flags & SD_JOB_SIBLING || !job->priority
      || !strchr ("PRNS", *reason))
    return FALSE;
  return strcmp (reason, "Priority") == 0 || strcmp (reason, "Resources") == 0
         || g_str_has_prefix (reason, "ReqNodeNotAvail")
         || g_str_has_prefix (reason, "Nodes required")
         || ((strcmp (reason, "None") == 0 || strcmp (reason, "SchedDefer") == 0)
             && !*job->dependency);
}

gboolean
sd_job_is_array (const SdJob *job)
{
  return job->family && !(job->flags & SD_JOB_HETEROGENEOUS);
}

gboolean
sd_job_holds_nodes (const SdJob *job)
{
  return job->phase <= SD_PHASE_ENDING && *job->nodelist;
}

void
sd_append_exit (GString *out, int status, const char *state)
{
  /* Slurm marks an out-of-memory kill with a signal number that does not exist. */
  if (status >= 0 && WIFSIGNALED (status) && WTERMSIG (status) < NSIG)
    g_string_append_printf (out, _ ("signal %d (%s)"), WTERMSIG (status),
                            g_strsignal (WTERMSIG (status)));
  else if (status >= 0 && WIFEXITED (status) && (status || strcmp (state, "COMPLETED") == 0))
    g_string_append_printf (out, _ ("exit code %d"), WEXITSTATUS (status));
}

void
sd_job_append_exit (GString *out, const SdJob *job)
{
  if (job->phase == SD_PHASE_FINISHED)
    sd_append_exit (out, job->exit_status, job->state);
}

void
sd_state_counts_add (SdStateCounts *self, const char *name, int count)
{
  const SdState *state = sd_job_state (name);

  *(state && (gsize) (state - sd_job_states ()) < G_N_ELEMENTS (self->known)
        ? &self->known[state - sd_job_states ()]
        : &self->others)
      += count;
}

void
sd_state_counts_append (const SdStateCounts *self, GString *out)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->known); i++)
    if (self->known[i])
      sd_state_append_count (&sd_job_states ()[i], self->known[i], out);
  if (self->others)
    sd_append_item (out, ", ", _ ("%'d in other states"), (int) self->others);
}
