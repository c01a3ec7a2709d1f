/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Actions on jobs. Ids are sent as text, because a number can mean a whole array. */
#include "agent/act.h"
#include "core/actions/field.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* These calls can succeed as a whole and still list tasks that failed. */
static gboolean
check_tasks (int result, job_array_resp_msg_t **reply, GError **error)
{
  int code = sd_slurm_code (result);
  g_autoptr (job_array_resp_msg_t) tasks = *reply;
  guint succeeded = 0;

  for (guint i = 0; tasks && i < tasks->job_array_count; i++)
    succeeded += tasks->error_code[i] == SLURM_SUCCESS;
  for (guint i = 0; !code && tasks && i < tasks->job_array_count; i++)
    {
      gboolean ended = tasks->error_code[i] == ESLURM_ALREADY_DONE
                       || tasks->error_code[i] == ESLURM_JOB_FINISHED;

      if (!(ended && succeeded) && !sd_slurm_check_code (tasks->error_code[i], error))
        {
          if (tasks->job_array_count > 1)
            g_prefix_error (error, "%s: ", tasks->job_array_id[i]);
          return FALSE;
        }
    }
  return sd_slurm_check_code (code, error);
}

static gboolean
is_plain (const char *id)
{
  return !id[strspn (id, G_CSET_DIGITS)];
}

/* A heterogeneous job answers "already done" if any one component has ended, although the others
 * got the signal. Its leader shows whether they did. */
static gboolean
check_signalled (const char *id, int code, GError **error)
{
  g_autoptr (job_info_msg_t) family = NULL;

  if (code == ESLURM_ALREADY_DONE && is_plain (id)
      && slurm_load_job (&family, strtoul (id, NULL, 10), SHOW_ALL | SHOW_LOCAL) == SLURM_SUCCESS
      && family->record_count > 1 && family->job_array->het_job_id)
    {
      uint32_t state = family->job_array->job_state & JOB_STATE_BASE;

      if (state == JOB_RUNNING || state == JOB_CANCELLED)
        return TRUE;
    }
  return sd_slurm_check_code (code, error);
}

static gboolean
signal_job (const char *id, int number, uint16_t flags, GError **error)
{
  return check_signalled (id, sd_slurm_code (slurm_kill_job2 (id, number, flags, NULL)), error);
}

static gboolean
cancel (SdAct *act, SdActTarget *target, GError **error)
{
  return signal_job (target->name, SIGKILL, 0, error);
}

/* Returns FALSE where Slurm has no bulk request. */
static gboolean
cancel_in_bulk (GPtrArray *targets)
{
  g_autofree const char **ids = g_new (const char *, targets->len);
  g_autofree int *codes = g_new0 (int, targets->len);

  for (guint i = 0; i < targets->len; i++)
    ids[i] = ((SdActTarget *) targets->pdata[i])->name;
  if (!sd_compat_cancel_jobs (ids, targets->len, codes))
    return FALSE;
  for (guint i = 0; i < targets->len; i++)
    {
      g_autoptr (GError) error = NULL;

      check_signalled (ids[i], codes[i], &error);
      sd_act_settle (targets->pdata[i], error);
    }
  return TRUE;
}

static void
cancel_all (SdAct *act, GPtrArray *targets)
{
  guint plain = 0;

  for (guint i = 0; i < targets->len; i++)
    plain += is_plain (((SdActTarget *) targets->pdata[i])->name);
  /* The answer to a bulk request can be matched to plain ids only. */
  if (plain < MAX (targets->len, 2) || !cancel_in_bulk (targets))
    sd_act_send_together (act, targets);
}

static gboolean
send_signal (SdAct *act, SdActTarget *target, GError **error)
{
  const char *name = sd_values_get (act->values, "Signal");
  uint16_t flags = sd_act_flag (act, "Full")    ? KILL_FULL_JOB
                   : sd_act_flag (act, "Batch") ? KILL_JOB_BATCH
                                                : 0;
  int number = name ? sd_signal_number (name) : 0;

  if (!number)
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not a signal."), sd_or_empty (name));
  return signal_job (target->name, number, flags, error);
}

static gboolean
update (SdAct *act, SdActTarget *target, GError **error)
{
  job_array_resp_msg_t *reply = NULL;
  job_desc_msg_t request;

  slurm_init_job_desc_msg (&request);
  request.job_id_str = (char *) target->name;
  request.priority = act->handler->argument;
  /* As with "scontrol hold", the owner cannot lift an operator's hold. */
  if (request.priority == 0)
    request.alloc_sid = 0;
  return sd_properties_write (sd_job_properties, act->values, &request, act->keep, error)
         && check_tasks (slurm_update_job2 (&request, &reply), &reply, error);
}

static const char *
skip_hold (const SdAct *act, GVariant *before)
{
  const char *state = sd_values_get (before, "State"), *held = sd_values_get (before, "Held");

  if (state && strcmp (state, "PENDING") != 0)
    return _ ("It is no longer waiting");
  return held && *held ? _ ("It was already held") : NULL;
}

static const char *
skip_release (const SdAct *act, GVariant *before)
{
  return g_strcmp0 (sd_values_get (before, "Held"), "") == 0 ? _ ("It was not held") : NULL;
}

static gboolean
requeue (SdAct *act, SdActTarget *target, GError **error)
{
  job_array_resp_msg_t *reply = NULL;

  return check_tasks (slurm_requeue2 ((char *) target->name, 0, &reply), &reply, error);
}

static gboolean
suspend (SdAct *act, SdActTarget *target, GError **error)
{
  job_array_resp_msg_t *reply = NULL;

  return check_tasks (
      (act->handler->argument ? slurm_suspend2 : slurm_resume2) ((char *) target->name, &reply),
      &reply, error);
}

static gboolean
cancel_step (SdAct *act, SdActTarget *target, GError **error)
{
  const char *job_id = sd_values_get (target->before, "JobId"), *dot = strchr (target->name, '.');
  guint64 step;

  /* The number of a heterogeneous job's first component also brings the others. */
  if (!job_id && dot && !strchr (target->name, '_'))
    job_id = target->name;
  if (!job_id || !dot || !g_ascii_string_to_unsigned (dot + 1, 10, 0, G_MAXINT32, &step, NULL))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("Only a numbered step can be cancelled by itself."));
  return sd_slurm_check (sd_compat_kill_step (strtoul (job_id, NULL, 10), step, SIGKILL), error);
}

const SdHandler sd_job_handlers[] = {
  { "job-read", sd_read_jobs },
  { "job-cancel", NULL, cancel, cancel_all },
  { "job-signal", NULL, send_signal },
  { "job-hold", sd_read_jobs, update, .argument = 0, .skip = skip_hold },
  { "job-release", sd_read_jobs, update, .argument = INFINITE, .skip = skip_release },
  { "job-edit", sd_read_jobs, update, .argument = NO_VAL, .edits = TRUE },
  { "job-requeue", NULL, requeue },
  { "job-suspend", NULL, suspend, .argument = TRUE },
  { "job-resume", NULL, suspend, .argument = FALSE },
  { "step-cancel", sd_read_jobs, cancel_step },
  { 0 },
};
