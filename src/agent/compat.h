/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libslurm, made to look the same from 22.05 to 26.05. Every test of its version is here or in
 * compat.c. */
#pragma once

#define SLURM_BACKWARD_COMPAT
#include <glib.h>
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
#include <slurm/slurmdb.h>

#define SD_SLURM_FROM(major, minor, micro) \
  (SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM (major, minor, micro))

/* Exported by every release, but declared in no installed header. */
extern char *slurm_job_state_string (uint32_t state);
extern char *slurm_job_share_string (uint16_t shared);
extern char *slurm_node_state_string_complete (uint32_t state);
extern char *slurm_reservation_flags_string (reserve_info_t *reservation);
extern char *slurm_preempt_mode_string (uint16_t mode);
extern void slurm_free_stats_response_msg (stats_info_response_msg_t *message);
extern void slurm_free_will_run_response_msg (will_run_response_msg_t *message);
extern void slurm_xfree_ptr (void *memory);

#if SD_SLURM_FROM(24, 5, 0)
extern const char *slurm_job_state_reason_string (enum job_state_reason reason);
#else
extern char *slurm_job_reason_string (enum job_state_reason reason);
#define slurm_job_state_reason_string slurm_job_reason_string
#endif

#if SD_SLURM_FROM(26, 5, 0)
#define slurm_free_ctl_conf slurm_free_conf
#endif

/* Each takes an expression that names members which older releases lack. */
#if SD_SLURM_FROM(23, 2, 0)
#define SD_SINCE_23_02(...) __VA_ARGS__
#else
#define SD_SINCE_23_02(...)
#endif
#if SD_SLURM_FROM(23, 11, 0)
#define SD_SINCE_23_11(...) __VA_ARGS__
#define SD_GRES_PREFIX "gres/"
#else
#define SD_SINCE_23_11(...)
#define SD_GRES_PREFIX "gres:"
#endif
#if SD_SLURM_FROM(24, 5, 0)
#define SD_SINCE_24_05(...) __VA_ARGS__
#else
#define SD_SINCE_24_05(...)
#endif

/* An item of the lists of settings. Only newer headers declare it, as config_key_pair_t. */
typedef struct
{
  char *name, *value;
} SdSlurmSetting;

#if SD_SLURM_FROM(26, 5, 0)
#define SD_PRIORITY_JOB_ID(record) (record)->step_id.job_id
#else
#define SD_PRIORITY_JOB_ID(record) (record)->job_id
#endif
#if SD_SLURM_FROM(23, 2, 0)
#define SD_PRIORITY_FACTORS(record) (record)->prio_factors
#else
#define SD_PRIORITY_FACTORS(record) (record)
#endif
#if SD_SLURM_FROM(24, 5, 0)
#define SD_USED_RUN_SECONDS(used) (used)->tres_run_secs
#else
#define SD_USED_RUN_SECONDS(used) (used)->tres_run_mins
#endif

/* A text from Slurm's allocator. */
typedef char SdSlurmText;
typedef struct xlist SdSlurmList;
typedef struct listIterator SdSlurmIterator;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdSlurmText, slurm_xfree_ptr)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdSlurmList, slurm_list_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdSlurmIterator, slurm_list_iterator_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (slurm_conf_t, slurm_free_ctl_conf)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (job_info_msg_t, slurm_free_job_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (job_step_info_response_msg_t, slurm_free_job_step_info_response_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (job_array_resp_msg_t, slurm_free_job_array_resp)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (node_info_msg_t, slurm_free_node_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (partition_info_msg_t, slurm_free_partition_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (reserve_info_msg_t, slurm_free_reservation_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (license_info_msg_t, slurm_free_license_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (burst_buffer_info_msg_t, slurm_free_burst_buffer_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (assoc_mgr_info_msg_t, slurm_free_assoc_mgr_info_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (priority_factors_response_msg_t,
                               slurm_free_priority_factors_response_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (will_run_response_msg_t, slurm_free_will_run_response_msg)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (stats_info_response_msg_t, slurm_free_stats_response_msg)

/* The items of a list, which may be NULL and still owns them. */
GPtrArray *sd_slurm_list_items (SdSlurmList *list);

/* The SD_SITE_... flags. */
int sd_compat_select_flags (const slurm_conf_t *config);
/* "/account/child/0-user/", or empty where the release does not tell. */
const char *sd_compat_lineage (const slurmdb_assoc_rec_t *association);
/* The priority factors of at least this job. */
int sd_compat_load_priorities (uint32_t job_id, priority_factors_response_msg_t **reply);
void sd_compat_node_allocation (node_info_t *node, gint64 *cpus, gint64 *memory);
int sd_compat_load_steps (uint32_t job_id, job_step_info_response_msg_t **steps);
int sd_compat_kill_step (uint32_t job_id, uint32_t step_id, uint16_t signal);
/* Cancels jobs by plain id in one request, and fills in @codes. FALSE where Slurm cannot. */
gboolean sd_compat_cancel_jobs (const char *const *ids, guint count, int *codes);
/* As "scontrol show topology" prints it. */
char *sd_compat_topology (GError **error);
/* A list of SdSlurmSetting, or NULL. */
SdSlurmList *sd_compat_database_config (void *connection);
/* For what slurm_create_reservation() returns. */
void sd_compat_free_reservation_name (char *name);
void sd_compat_reserve_nodes (resv_desc_msg_t *request, uint32_t count);
void sd_compat_reserve_cores (resv_desc_msg_t *request, uint32_t count);
gboolean sd_compat_reserve_tres (resv_desc_msg_t *request, char *tres);
