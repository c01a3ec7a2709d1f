/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/compat.h"

#include "agent/command.h"
#include "agent/failure.h"
#include "core/gres.h"
#include "core/records.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

GPtrArray *
sd_slurm_list_items (SdSlurmList *list)
{
  g_autoptr (SdSlurmIterator) iterator = list ? slurm_list_iterator_create (list) : NULL;
  GPtrArray *items = g_ptr_array_new ();

  for (void *item; iterator && (item = slurm_list_next (iterator));)
    g_ptr_array_add (items, item);
  return items;
}

#if SD_SLURM_FROM(25, 11, 0)
#define SELECTS(unit) SELECT_##unit
#else
#define SELECTS(unit) CR_##unit
#endif

int
sd_compat_select_flags (const slurm_conf_t *config)
{
  int units = config->select_type_param;

  return (units & SELECTS (MEMORY) ? SD_SITE_COUNTS_MEMORY : 0)
         | (units & SELECTS (CORE) ? SD_SITE_WHOLE_CORES : 0)
         | (units & SELECTS (SOCKET) ? SD_SITE_WHOLE_SOCKETS : 0)
         | (config->select_type && strstr (config->select_type, "linear") ? SD_SITE_WHOLE_NODES
                                                                          : 0);
}

const char *
sd_compat_lineage (const slurmdb_assoc_rec_t *association)
{
  SD_SINCE_23_11 (if (association->lineage) return association->lineage;)
  return "";
}

int
sd_compat_load_priorities (uint32_t job_id, priority_factors_response_msg_t **reply)
{
#if SD_SLURM_FROM(23, 2, 0)
  return slurm_load_job_prio (reply, SHOW_LOCAL);
#else
  g_autoptr (SdSlurmList) ids = slurm_list_create (NULL);

  slurm_list_append (ids, &job_id);
  return slurm_load_job_prio (reply, ids, NULL, NULL, SHOW_LOCAL);
#endif
}

void
sd_compat_node_allocation (node_info_t *node, gint64 *cpus, gint64 *memory)
{
#if SD_SLURM_FROM(25, 5, 0)
  *cpus = node->alloc_cpus;
  *memory = node->alloc_memory;
#else
  uint16_t allocated_cpus = 0;
  uint64_t allocated_memory = 0; /* 64 bits are written, whatever the header says */

  slurm_get_select_nodeinfo (node->select_nodeinfo, SELECT_NODEDATA_SUBCNT, NODE_STATE_ALLOCATED,
                             &allocated_cpus);
  slurm_get_select_nodeinfo (node->select_nodeinfo, SELECT_NODEDATA_MEM_ALLOC, NODE_STATE_ALLOCATED,
                             &allocated_memory);
  *cpus = allocated_cpus;
  *memory = allocated_memory;
#endif
}

int
sd_compat_load_steps (uint32_t job_id, job_step_info_response_msg_t **steps)
{
#if SD_SLURM_FROM(25, 11, 0)
  slurm_step_id_t id = { .job_id = job_id, .step_id = NO_VAL, .step_het_comp = NO_VAL };

  return slurm_get_job_steps (&id, steps, SHOW_ALL);
#else
  return slurm_get_job_steps (0, job_id, NO_VAL, steps, SHOW_ALL);
#endif
}

int
sd_compat_kill_step (uint32_t job_id, uint32_t step_id, uint16_t signal)
{
#if SD_SLURM_FROM(25, 11, 0)
  slurm_step_id_t id = { .job_id = job_id, .step_id = step_id, .step_het_comp = NO_VAL };

  return slurm_kill_job_step (&id, signal, 0);
#elif SD_SLURM_FROM(23, 11, 0)
  return slurm_kill_job_step (job_id, step_id, signal, 0);
#else
  return slurm_kill_job_step (job_id, step_id, signal);
#endif
}

#if SD_SLURM_FROM(24, 5, 0)
extern void slurm_free_kill_jobs_response_msg (kill_jobs_resp_msg_t *message);

gboolean
sd_compat_cancel_jobs (const char *const *ids, guint count, int *codes)
{
  kill_jobs_msg_t request = { .flags = KILL_JOBS_VERBOSE,
                              .jobs_array = (char **) ids,
                              .jobs_cnt = count,
                              .signal = SIGKILL,
                              .state = JOB_END,
                              .user_id = NO_VAL };
  kill_jobs_resp_msg_t *reply = NULL;
  g_autoptr (GHashTable) failures = g_hash_table_new (NULL, NULL);
  int code = slurm_kill_jobs (&request, &reply);

  /* 1 stands for a transport error; the controller's own codes are returned, not put in errno. */
  code = code > 1 ? code : sd_slurm_code (code);
  for (guint i = 0; reply && i < reply->jobs_cnt; i++)
    g_hash_table_insert (failures, GUINT_TO_POINTER (reply->job_responses[i].id->step_id.job_id),
                         GUINT_TO_POINTER (reply->job_responses[i].error_code));
  for (guint i = 0; i < count; i++)
    codes[i] = code ? code
                    : GPOINTER_TO_INT (g_hash_table_lookup (
                        failures, GUINT_TO_POINTER (strtoul (ids[i], NULL, 10))));
  if (reply)
    slurm_free_kill_jobs_response_msg (reply);
  return TRUE;
}
#else
gboolean
sd_compat_cancel_jobs (const char *const *ids, guint count, int *codes)
{
  return FALSE;
}
#endif

#if SD_SLURM_FROM(23, 11, 0)
/* Here a plugin prints it, and can need more than libslurm exports: 24.11's crashes the caller. */
char *
sd_compat_topology (GError **error)
{
  return sd_slurm_command ((const char *[]){ "scontrol", "show", "topology", NULL }, error);
}
#else
char *
sd_compat_topology (GError **error)
{
  topo_info_response_msg_t *topology = NULL;
  char *text = NULL;
  size_t size;
  FILE *stream;

  if (!sd_slurm_check (slurm_load_topo (&topology), error))
    return NULL;
  stream = open_memstream (&text, &size);
  slurm_print_topo_info_msg (stream, topology, TRUE);
  fclose (stream);
  slurm_free_topo_info_msg (topology);
  return text;
}
#endif

#if SD_SLURM_FROM(26, 5, 0)
/* Slurm's accounting plugin calls this, with NULL, but libslurm does not export it. */
void
slurmdbd_free_conf (slurmdbd_conf_t *config)
{
}
#endif

SdSlurmList *
sd_compat_database_config (void *connection)
{
#if SD_SLURM_FROM(26, 5, 0)
  /* libslurm exports nothing that frees this, so it is loaded once. */
  static slurmdbd_conf_t *config;

  if (!config && slurmdb_config_get (connection, &config))
    return NULL;
  return config ? slurmdb_config_get_keypairs (config) : NULL;
#else
  return slurmdb_config_get (connection);
#endif
}

void
sd_compat_free_reservation_name (char *name)
{
#if SD_SLURM_FROM(26, 5, 0)
  slurm_xfree_ptr (name);
#else
  free (name);
#endif
}

#if SD_SLURM_FROM(23, 11, 0)
void
sd_compat_reserve_nodes (resv_desc_msg_t *request, uint32_t count)
{
  request->node_cnt = count;
}

void
sd_compat_reserve_cores (resv_desc_msg_t *request, uint32_t count)
{
  request->core_cnt = count;
}

gboolean
sd_compat_reserve_tres (resv_desc_msg_t *request, char *tres)
{
  request->tres_str = tres;
  return TRUE;
}
#else
/* Here the counts are lists that end in zero. The agent builds one request at a time. */
void
sd_compat_reserve_nodes (resv_desc_msg_t *request, uint32_t count)
{
  static uint32_t counts[2];

  counts[0] = count;
  request->node_cnt = counts;
}

void
sd_compat_reserve_cores (resv_desc_msg_t *request, uint32_t count)
{
  static uint32_t counts[2];

  counts[0] = count;
  request->core_cnt = counts;
}

/* These controllers leave it to the client to turn TRES into counts. */
gboolean
sd_compat_reserve_tres (resv_desc_msg_t *request, char *tres)
{
  gint64 nodes = sd_tres_count (tres, "node"), cpus = sd_tres_count (tres, "cpu");

  if (nodes > 0)
    sd_compat_reserve_nodes (request, nodes);
  if (cpus > 0)
    sd_compat_reserve_cores (request, cpus);
  return !strchr (tres, '/') && (nodes > 0 || cpus > 0);
}
#endif
