/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asks accounting for one job, or for those of a window of time. */
#include "agent/database.h"
#include "agent/names.h"
#include "agent/runs.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <pwd.h>
#include <unistd.h>

/* From 200 ids on, the database reads its whole table instead of an index. */
#define MOST_IDS 190

/* Names, as the numbers that the database wants. Without names, the caller. */
static GStrv
list_users (const char *names, GError **error)
{
  g_auto (GStrv) users = names ? g_strsplit (names, ",", -1) : g_strsplit ("-", ",", -1);

  for (guint i = 0; users[i]; i++)
    {
      const struct passwd *user = names ? getpwnam (users[i]) : NULL;

      if (names && !user && !g_ascii_string_to_unsigned (users[i], 10, 0, G_MAXUINT32, NULL, NULL))
        {
          sd_fail (error, SD_ERROR_INVALID, _ ("There is no user “%s”"), users[i]);
          return NULL;
        }
      if (user || !names)
        {
          g_free (users[i]);
          users[i] = g_strdup_printf ("%u", user ? user->pw_uid : getuid ());
        }
    }
  return g_steal_pointer (&users);
}

/* With these states a job matches by its end, so that a long job comes in one window only. */
static GStrv
list_states (gboolean running)
{
  g_autoptr (GString) states = g_string_new (NULL);

  g_string_printf (states, "%d,%d,%d", (int) JOB_REQUEUE, (int) JOB_RESIZING, (int) JOB_REVOKED);
  for (int state = JOB_RUNNING; state < JOB_END; state++)
    if (state >= JOB_COMPLETE || (running && state == JOB_RUNNING))
      sd_append_item (states, ",", "%d", state);
  return g_strsplit (states->str, ",", -1);
}

static time_t
get_time (GVariant *values, const char *name)
{
  const char *text = sd_values_get (values, name);

  return text ? g_ascii_strtoll (text, NULL, 10) : 0;
}

static SdSlurmList *
get_window (GVariant *values, const char *cluster, GError **error)
{
  const char *accounts = sd_values_get (values, "accounts");
  g_auto (GStrv) account_names = g_strsplit (sd_or_empty (accounts), ",", -1);
  g_auto (GStrv) state_numbers = list_states (sd_values_get (values, "running") != NULL);
  g_auto (GStrv) uids = list_users (sd_values_get (values, "users"), error);
  g_autoptr (SdSlurmList) clusters = sd_slurm_list_of ((char *[]){ (char *) cluster, NULL });
  g_autoptr (SdSlurmList) account_list = sd_slurm_list_of (account_names);
  g_autoptr (SdSlurmList) state_list = sd_slurm_list_of (state_numbers);
  g_autoptr (SdSlurmList) user_list = sd_slurm_list_of (uids);
  slurmdb_job_cond_t condition = {
    .acct_list = account_list,
    .cluster_list = clusters,
    .state_list = state_list,
    .userid_list = user_list,
    .db_flags = SLURMDB_JOB_FLAG_NOTSET,
    .flags = JOBCOND_FLAG_NO_TRUNC | JOBCOND_FLAG_DUP | JOBCOND_FLAG_NO_DEFAULT_USAGE,
    .usage_start = get_time (values, "since"),
    .usage_end = get_time (values, "until"),
  };

  return uids ? SD_DATABASE_GET (slurmdb_jobs_get, &condition, error) : NULL;
}

static void
take_steps (slurmdb_job_rec_t *const *jobs, guint count, SdSlurmList *list)
{
  g_autoptr (GPtrArray) found = sd_slurm_list_items (list);

  for (guint i = 0; i < found->len; i++)
    for (guint j = 0; j < count; j++)
      {
        slurmdb_job_rec_t *whole = found->pdata[i], *job = jobs[j];
        SdSlurmList *partial = job->steps;

        if (whole->jobid != job->jobid || whole->submit != job->submit)
          continue;
        job->steps = whole->steps;
        whole->steps = partial;
      }
}

/* slurmdbd leaves out the steps that lie outside the window, and with them what they used. */
static gboolean
complete_steps (GPtrArray *jobs, time_t since, time_t until, GError **error)
{
  g_autoptr (GPtrArray) cut = g_ptr_array_new ();

  for (guint i = 0; i < jobs->len; i++)
    {
      slurmdb_job_rec_t *job = jobs->pdata[i];

      if (sd_from_time (job->start) > 0 && (job->start < since || !job->end || job->end > until))
        g_ptr_array_add (cut, job);
    }
  for (guint first = 0; first < cut->len; first += MOST_IDS)
    {
      slurmdb_job_rec_t *const *some = (slurmdb_job_rec_t **) cut->pdata + first;
      guint count = MIN (cut->len - first, MOST_IDS);
      g_autoptr (SdSlurmList) list = sd_database_get_again (some, count, error);

      if (!list)
        return FALSE;
      take_steps (some, count, list);
    }
  return TRUE;
}

gboolean
sd_load_history (SdFetch *fetch, GError **error)
{
  g_autoptr (GVariant) values
      = g_variant_parse (G_VARIANT_TYPE ("a{ss}"), fetch->object, NULL, NULL, NULL);
  const char *cluster = sd_database_cluster (error), *job = sd_values_get (values, "job");
  g_autoptr (SdSlurmList) list = !cluster || !sd_runs_load_names (error) ? NULL
                                 : job ? sd_database_get_job (job, 0, error)
                                       : get_window (values, cluster, error);
  g_autoptr (GPtrArray) jobs = sd_slurm_list_items (list);

  if (!list
      || (!job
          && !complete_steps (jobs, get_time (values, "since"), get_time (values, "until"), error)))
    return FALSE;
  /* These records are not fetched again, so their names cannot arrive later. */
  sd_names_begin (TRUE);
  sd_runs_add (fetch, jobs);
  sd_fetch_free_later (fetch, g_steal_pointer (&list), (GDestroyNotify) slurm_list_destroy);
  return TRUE;
}
