/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which controller the calls go to: that of slurm.conf, another that slurmdbd knows, or for a
 * moment a sibling in a federation. */
#pragma once

#include "agent/compat.h"

/* Follows SDECK_CLUSTER, which is the window's choice, or else SLURM_CLUSTERS. Leaves in the latter
 * what Slurm's commands need to do the same. */
gboolean sd_cluster_choose (GError **error);
/* Whether calls now go to another cluster than that of slurm.conf. */
gboolean sd_cluster_is_other (void);
/* Whether the user's environment had SLURM_CLUSTERS. */
gboolean sd_cluster_variable_was_set (void);

/* Job ids from here on are unique in a federation. */
#define SD_FIRST_FEDERATED_JOB (1u << 26)

gboolean sd_cluster_is_federated (void);
gboolean sd_cluster_is_sibling (const char *name);
typedef gboolean (*SdSiblingFunc) (gpointer data, GError **error);
/* Calls @func with calls going to each sibling in turn, until it sets *@done, which may be NULL.
 * A sibling for which it fails is left out for a while, as each try takes seconds. */
void sd_cluster_visit_siblings (SdSiblingFunc func, gpointer data, const gboolean *done);
/* slurm_load_job(), from the cluster that has the job now. Calls then go there, until the next
 * sd_cluster_return(). */
int sd_cluster_go_to_job (uint32_t job_id, job_info_msg_t **reply);
void sd_cluster_return (void);
