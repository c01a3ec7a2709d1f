/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/database.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

static void *connection;

static gboolean
fail (int code, GError **error)
{
  if (code == ESLURM_DB_QUERY_TOO_WIDE)
    return sd_fail (error, SD_ERROR_TOO_WIDE, "%s", slurm_strerror (code));
  if (code == ESLURM_ACCESS_DENIED)
    return sd_slurm_check_code (code, error);
  slurmdb_connection_close (&connection);
  connection = NULL;
  return sd_fail (error, SD_ERROR_DATABASE, _ ("The accounting database cannot be reached (%s)"),
                  slurm_strerror (code ? code : SLURM_ERROR));
}

static gboolean
open_connection (GError **error)
{
  errno = 0;
  connection = slurmdb_connection_get (NULL);
  /* With slurmdbd down there still is a connection; only errno tells. */
  return (connection && !errno) || fail (errno, error);
}

SdSlurmList *
sd_database_get (SdDatabaseQuery query, void *condition, GError **error)
{
  SdSlurmList *list;

  if (!connection && !open_connection (error))
    return NULL;
  errno = 0;
  if (!(list = query (connection, condition)))
    fail (errno, error);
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

SdSlurmList *
sd_database_get_job (const char *id, guint32 flags, GError **error)
{
  const char *cluster = sd_database_cluster (error);
  g_autoptr (SdSlurmList) clusters = sd_slurm_list_of ((char *[]){ (char *) cluster, NULL });
  g_autoptr (SdSlurmList) steps = slurm_list_create (NULL);
  slurmdb_job_cond_t condition = { .cluster_list = clusters,
                                   .step_list = steps,
                                   .db_flags = SLURMDB_JOB_FLAG_NOTSET,
                                   .flags = flags | JOBCOND_FLAG_NO_TRUNC | JOBCOND_FLAG_DUP };
  char *rest;
  slurm_selected_step_t step
      = { .step_id
          = { .job_id = strtoul (id, &rest, 10), .step_id = NO_VAL, .step_het_comp = NO_VAL },
          .array_task_id = NO_VAL,
          .het_job_offset = NO_VAL };

  if (*rest == '_' && g_ascii_isdigit (rest[1]))
    step.array_task_id = strtoul (rest + 1, NULL, 10);
  slurm_list_append (steps, &step);
  return cluster ? SD_DATABASE_GET (slurmdb_jobs_get, &condition, error) : NULL;
}
