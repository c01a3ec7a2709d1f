/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs and their steps, as the tables need them. */
#include "agent/load-jobs.h"

#include "agent/clusters.h"
#include "agent/names.h"
#include "core/gres.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static SdPhase
job_phase (uint32_t state)
{
  if (state & JOB_COMPLETING)
    return SD_PHASE_ENDING;
  switch (state & JOB_STATE_BASE)
    {
    case JOB_PENDING:
      return SD_PHASE_PENDING;
    case JOB_RUNNING:
      return SD_PHASE_RUNNING;
    case JOB_SUSPENDED:
      return SD_PHASE_SUSPENDED;
    default:
      return SD_PHASE_FINISHED;
    }
}

static void
convert_identity (const job_info_t *info, char *key, gsize size, SdJob *job)
{
  job->key = key;
  job->job_id = info->job_id;
  job->tasks = 1;
  if (info->array_task_str)
    {
      job->family = info->array_job_id;
      job->task_list = info->array_task_str;
      job->tasks = MAX (sd_task_list_count (info->array_task_str), 1);
      /* Tasks that were cancelled together get a record of their own, beside the waiting ones. */
      g_snprintf (key, size, info->job_id == info->array_job_id ? "%u_[]" : "%u_[]%u",
                  info->array_job_id, info->job_id);
    }
  else if (info->array_task_id != NO_VAL)
    g_snprintf (key, size, "%u_%u", job->family = info->array_job_id, info->array_task_id);
  else if (info->het_job_id && info->het_job_id != NO_VAL)
    {
      job->flags |= SD_JOB_HETEROGENEOUS;
      g_snprintf (key, size, "%u+%u", job->family = info->het_job_id, info->het_job_offset);
    }
  else
    g_snprintf (key, size, "%u", info->job_id);
}

static void
convert_times (const job_info_t *info, SdJob *job)
{
  uint32_t base = info->job_state & JOB_STATE_BASE;
  time_t origin = info->suspend_time ? info->suspend_time - info->pre_sus_time : info->start_time;
  gboolean never_ran = job->phase == SD_PHASE_FINISHED && !*sd_or_empty (info->nodes);

  job->limit = sd_from_minutes (info->time_limit);
  job->submit = sd_from_time (info->submit_time);
  job->start = never_ran ? SD_UNKNOWN : sd_from_time (info->start_time);
  /* A job without a limit is given an end a year away. */
  job->end = base == JOB_PENDING || (base <= JOB_SUSPENDED && job->limit < 0)
                 ? SD_UNKNOWN
                 : sd_from_time (info->end_time);
  if (base == JOB_RUNNING)
    job->clock_start = origin;
  else if (base == JOB_SUSPENDED)
    job->ran = info->pre_sus_time;
  else if (base != JOB_PENDING && info->start_time)
    job->ran = MAX (info->end_time - origin, info->pre_sus_time);
}

static gint64
requested_gpus (const job_info_t *info)
{
  gint64 nodes = MAX (SD_NUMBER (info->num_nodes), 1),
         per_job = sd_gres_count (sd_or_empty (info->tres_per_job), "gpu", NULL);
  gint64 per_node = sd_gres_count (sd_or_empty (info->tres_per_node), "gpu", NULL);

  if (per_job || per_node)
    return per_job ? per_job : per_node * nodes;
  return sd_gres_count (sd_or_empty (info->tres_per_task), "gpu", NULL)
             * MAX (SD_NUMBER (info->num_tasks), 1)
         + sd_gres_count (sd_or_empty (info->tres_per_socket), "gpu", NULL)
               * MAX (SD_NUMBER (info->sockets_per_node), 1) * nodes;
}

static void
convert_resources (const job_info_t *info, GString *types, SdJob *job)
{
  gboolean allocated = job->phase != SD_PHASE_PENDING && *sd_or_empty (info->tres_alloc_str);
  const char *tres = sd_or_empty (allocated ? info->tres_alloc_str : info->tres_req_str);
  const char *held = allocated ? sd_or_empty (info->gres_total) : "";
  const char *const sources[] = { held, info->tres_per_job, info->tres_per_node,
                                  info->tres_per_task, info->tres_per_socket };
  gint64 per_gpu = sd_gres_count (sd_or_empty (info->mem_per_tres), "gpu", NULL),
         gpus = sd_tres_gpus (tres);

  /* A site need not track GPUs as a TRES. */
  if (gpus < 0 && !(gpus = sd_gres_count (held, "gpu", NULL)))
    gpus = requested_gpus (info);
  job->gpus = MIN (gpus, G_MAXINT32);
  job->cpus = SD_NUMBER (info->num_cpus);
  job->nodes = SD_NUMBER (info->num_nodes);
  job->memory = !allocated && per_gpu && gpus ? per_gpu * gpus : sd_tres_count (tres, "mem");
  /* --mem=0 asks for whatever the nodes have, which is not known before they are chosen. */
  if (job->memory == 0 || (!allocated && !per_gpu && info->pn_min_memory == 0))
    job->memory = SD_UNKNOWN;
  g_string_truncate (types, 0);
  for (guint i = 0; gpus && i < G_N_ELEMENTS (sources); i++)
    sd_gpu_types_add (types, sd_or_empty (sources[i]));
  job->gpu_types = types->str;
}

static gint32
if_set (gint64 number)
{
  return CLAMP (number, 0, G_MAXINT32);
}

static gboolean
is_intricate (const job_info_t *info)
{
  return info->contiguous || info->req_switch || SD_NUMBER (info->core_spec) > 0
         || SD_NUMBER (info->sockets_per_node) > 0 || SD_NUMBER (info->cores_per_socket) > 0
         || SD_NUMBER (info->ntasks_per_socket) > 0 || SD_NUMBER (info->ntasks_per_core) > 0
         || SD_NUMBER (info->ntasks_per_tres) > 0 || info->tres_per_socket || info->burst_buffer
         || info->time_min || info->shared == JOB_SHARED_USER || info->shared == JOB_SHARED_MCS
         || info->bitflags & (GRES_ENFORCE_BIND | SPREAD_JOB);
}

/* What a waiting job asks for. */
static void
convert_request (const job_info_t *info, SdJob *job)
{
  gint64 memory_per_gpu = sd_gres_count (sd_or_empty (info->mem_per_tres), "gpu", NULL),
         cpus_per_gpu = sd_gres_count (sd_or_empty (info->cpus_per_tres), "gpu", NULL);
  gboolean per_task = !info->tres_per_job && strstr (sd_or_empty (info->tres_per_task), "gres");

  job->eligible = sd_from_time (info->eligible_time);
  job->node_gres = info->tres_per_node;
  job->job_gres = per_task ? info->tres_per_task : info->tres_per_job;
  /* The job's own count of nodes is the controller's guess, and not what was asked for. */
  job->min_nodes = MAX (if_set (sd_tres_count (sd_or_empty (info->tres_req_str), "node")), 1);
  job->max_nodes = if_set (SD_NUMBER (info->max_nodes));
  job->processes = if_set (SD_NUMBER (info->num_tasks));
  job->processes_per_node = if_set (SD_NUMBER (info->ntasks_per_node));
  job->cpus_per_process = if_set (SD_NUMBER (info->cpus_per_task));
  job->min_node_cpus = if_set (
      MAX (SD_NUMBER (info->pn_min_cpus),
           cpus_per_gpu
               * (job->max_nodes == 1
                      ? job->gpus
                      : MAX (sd_gres_count (sd_or_empty (info->tres_per_node), "gpu", NULL), 1))));
  job->threads_per_core = if_set (SD_NUMBER (info->threads_per_core));
  job->tmp_disk = if_set (SD_NUMBER (info->pn_min_tmp_disk));
  job->memory_request = memory_per_gpu ? if_set (memory_per_gpu)
                        : info->pn_min_memory >= NO_VAL64
                            ? SD_UNKNOWN
                            : if_set (info->pn_min_memory & ~MEM_PER_CPU);
  job->flags |= (memory_per_gpu ? SD_JOB_MEMORY_PER_GPU
                 : info->pn_min_memory < NO_VAL64 && info->pn_min_memory & MEM_PER_CPU
                     ? SD_JOB_MEMORY_PER_CPU
                     : 0)
                | (per_task ? SD_JOB_GRES_PER_TASK : 0)
                | (info->shared == JOB_SHARED_NONE ? SD_JOB_EXCLUSIVE : 0)
                | (is_intricate (info) || job->flags & SD_JOB_HETEROGENEOUS
                           || (cpus_per_gpu && job->job_gres && job->max_nodes != 1)
                       ? SD_JOB_INTRICATE
                       : 0);
}

void
sd_job_convert (const job_info_t *info, SdJobTexts *texts, SdJob *job)
{
  *job = (SdJob){
    .name = info->name,
    .user = sd_user_name (info->user_id),
    .group = sd_group_name (info->group_id),
    .account = info->account,
    .partition = info->partition,
    .qos = info->qos,
    .cluster = info->cluster,
    .state = slurm_job_state_string (info->job_state),
    .reason
    = info->state_desc ? info->state_desc : slurm_job_state_reason_string (info->state_reason),
    .features = info->features,
    .dependency = info->dependency,
    .reservation = info->resv_name,
    .licenses = info->licenses,
    .required_nodes = info->req_nodes,
    .excluded_nodes = info->exc_nodes,
    .planned_nodes = info->sched_nodes,
    .wckey = info->wckey,
    .comment = info->comment,
    .work_dir = info->work_dir,
    .command = info->command,
    .std_out = info->std_out,
    .std_err = info->std_err,
    .priority = info->priority,
    .uid = info->user_id,
    .phase = job_phase (info->job_state),
    .flags = info->batch_flag ? SD_JOB_BATCH : 0,
    .nice = info->nice == NO_VAL ? 0 : (gint64) info->nice - NICE_OFFSET,
    .restarts = info->restart_cnt,
    .exit_status = MAX (SD_NUMBER (info->exit_code), SD_UNKNOWN),
  };
  job->nodelist = job->phase == SD_PHASE_PENDING ? NULL : info->nodes;
  convert_identity (info, texts->key, sizeof texts->key, job);
  convert_times (info, job);
  convert_resources (info, texts->gpu_types, job);
  if (job->phase == SD_PHASE_PENDING)
    convert_request (info, job);
}

void
sd_append_step_name (GString *out, uint32_t id)
{
  const char *name = id == SLURM_BATCH_SCRIPT       ? "batch"
                     : id == SLURM_EXTERN_CONT      ? "extern"
                     : id == SLURM_INTERACTIVE_STEP ? "interactive"
                     : id == SLURM_PENDING_STEP     ? "TBD"
                                                    : NULL;

  if (name)
    g_string_append (out, name);
  else
    g_string_append_printf (out, "%u", id);
}

static char *
step_key (const job_step_info_t *step)
{
  GString *key = g_string_new (NULL);

  if (step->array_job_id && step->array_task_id != NO_VAL)
    g_string_printf (key, "%u_%u.", step->array_job_id, step->array_task_id);
  else
    g_string_printf (key, "%u.", step->step_id.job_id);
  sd_append_step_name (key, step->step_id.step_id);
  return g_string_free (key, FALSE);
}

gboolean
sd_load_steps (SdFetch *fetch, GError **error)
{
  g_autoptr (job_step_info_response_msg_t) reply = NULL;
  uint32_t job_id = strtoul (fetch->object, NULL, 10);

  sd_cluster_go_to_job (job_id, NULL);
  if (!sd_slurm_check (sd_compat_load_steps (job_id, &reply), error))
    return FALSE;
  for (guint i = 0; reply && i < reply->job_step_count; i++)
    {
      const job_step_info_t *step = &reply->job_steps[i];
      g_autofree char *key = step_key (step);
      /* The controller says 0 for the batch step, whose CPUs it does not count. */
      int cpus = step->num_cpus ? SD_NUMBER (step->num_cpus) : SD_UNKNOWN;

      /* The id of an array brings the steps of all its tasks. */
      if (step->step_id.job_id == job_id)
        sd_fetch_add (fetch, &(SdStep){ key, step->name, sd_user_name (step->user_id),
                                        slurm_job_state_string (step->state), step->nodes,
                                        sd_from_time (step->start_time), step->run_time,
                                        SD_NUMBER (step->num_tasks), cpus, step->user_id });
    }
  return TRUE;
}
