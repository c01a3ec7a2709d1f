/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Queries of slurmdbd. */
#pragma once

#include "agent/fetch.h"

typedef SdSlurmList *(*SdDatabaseQuery) (void *connection, void *condition);

/* Runs one of libslurm's slurmdb_*_get() functions. */
SdSlurmList *sd_database_get (SdDatabaseQuery query, void *condition, GError **error);
#define SD_DATABASE_GET(query, condition, error) \
  sd_database_get ((SdDatabaseQuery) (void (*) (void)) (query), condition, error)

/* A list for a condition. It borrows @names, which may be NULL. */
SdSlurmList *sd_slurm_list_of (GStrv names);
/* This cluster's name, from slurm.conf's controller; NULL if that fails. */
const char *sd_database_cluster (GError **error);
/* The attempts of the job @id, such as 12 or 12_3, with these further JOBCOND flags. */
SdSlurmList *sd_database_get_job (const char *id, guint32 flags, GError **error);
/* These @jobs with all their steps, among other records that have their ids. */
SdSlurmList *sd_database_get_again (slurmdb_job_rec_t *const *jobs, guint count, GError **error);
