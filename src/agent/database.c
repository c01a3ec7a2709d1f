/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/database.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

static gboolean
fail (int code, GError **error)
{
  if (code == ESLURM_DB_QUERY_TOO_WIDE)
    return sd_fail (error, SD_ERROR_TOO_WIDE, "%s", slurm_strerror (code));
  if (code == ESLURM_ACCESS_DENIED)
    return sd_slurm_check_code (code, error);
  return sd_fail (error, SD_ERROR_DATABASE, _ ("The accounting database cannot be reached (%s)"),
                  slurm_strerror (code ? code : SLURM_ERROR));
}

/* A connection is one transaction, which goes on seeing the database as it was at its first query.
 * It also takes up one of slurmdbd's limited threads. So none is kept. */
SdSlurmList *
sd_database_get (SdDatabaseQuery query, void *condition, GError **error)
{
  SdSlurmList *list = NULL;
  void *connection;

  errno = 0;
  connection = slurmdb_connection_get (NULL);
  /* With slurmdbd down there still is a connection; only errno tells. */
  if (!connection || errno || !(list = query (connection, condition)))
    fail (errno, error);
  if (connection)
    slurmdb_connection_close (&connection);
  return list;
}

SdSlurmList *
sd_slurm_list_of (GStrv names)
{
  SdSlurmList *list = slurm_list_create (NULL);

  for (guint i = 0; names && names[i]; i++)
    if (*names[i])
      slurm_list_append (list, names[i]);
  return list;
}

const char *
sd_database_cluster (GError **error)
{
  g_autoptr (slurm_conf_t) config = NULL;
  static char *name;

  if (name || !sd_slurm_check (slurm_load_ctl_conf (0, &config), error))
    return name;
  if (config->accounting_storage_type && strstr (config->accounting_storage_type, "slurmdbd"))
    return name = g_strdup (config->cluster_name);
  sd_fail (error, SD_ERROR_FAILED, _ ("This cluster keeps no accounting, so there is no history"));
  return NULL;
}

static slurm_selected_step_t
select_job (guint32 id, guint32 task)
{
  return (slurm_selected_step_t){
    .step_id = { .job_id = id, .step_id = NO_VAL, .step_het_comp = NO_VAL },
    .array_task_id = task,
    .het_job_offset = NO_VAL,
  };
}

static SdSlurmList *
get_selected (slurm_selected_step_t *selected, guint count, guint32 flags, GError **error)
{
  const char *cluster = sd_database_cluster (error);
  g_autoptr (SdSlurmList) clusters = sd_slurm_list_of ((char *[]){ (char *) cluster, NULL });
  g_autoptr (SdSlurmList) steps = slurm_list_create (NULL);
  slurmdb_job_cond_t condition = { .cluster_list = clusters,
                                   .step_list = steps,
                                   .db_flags = SLURMDB_JOB_FLAG_NOTSET,
                                   .flags = flags | JOBCOND_FLAG_NO_TRUNC | JOBCOND_FLAG_DUP };

  for (guint i = 0; i < count; i++)
    slurm_list_append (steps, &selected[i]);
  return cluster ? SD_DATABASE_GET (slurmdb_jobs_get, &condition, error) : NULL;
}

SdSlurmList *
sd_database_get_job (const char *id, guint32 flags, GError **error)
{
  char *rest;
  slurm_selected_step_t job = select_job (strtoul (id, &rest, 10), NO_VAL);

  if (*rest == '_' && g_ascii_isdigit (rest[1]))
    job.array_task_id = strtoul (rest + 1, NULL, 10);
  return get_selected (&job, 1, flags, error);
}

SdSlurmList *
sd_database_get_again (slurmdb_job_rec_t *const *jobs, guint count, GError **error)
{
  g_autofree slurm_selected_step_t *selected = g_new (slurm_selected_step_t, count);

  /* One task has the id of its array, which by itself would bring all the others too. */
  for (guint i = 0; i < count; i++)
    selected[i] = select_job (
        jobs[i]->jobid, jobs[i]->jobid == jobs[i]->array_job_id ? jobs[i]->array_task_id : NO_VAL);
  return get_selected (selected, count, JOBCOND_FLAG_NO_WHOLE_HETJOB, error);
}
