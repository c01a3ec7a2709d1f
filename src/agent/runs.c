/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/runs.h"

#include "agent/database.h"
#include "agent/load-jobs.h"
#include "agent/names.h"
#include "core/gres.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <string.h>

/* The database calls resources and QOS by number. */
static GHashTable *qos_names;
static GPtrArray *gpu_ids; /* the untyped one first, or NULL there */

gboolean
sd_runs_load_names (GError **error)
{
  g_autoptr (SdSlurmList) tres_list
      = qos_names ? NULL
                  : SD_DATABASE_GET (slurmdb_tres_get, &(slurmdb_tres_cond_t){ .with_deleted = 1 },
                                     error);
  g_autoptr (SdSlurmList) qos_list
      = tres_list ? SD_DATABASE_GET (slurmdb_qos_get, NULL, error) : NULL;
  g_autoptr (GPtrArray) tres = sd_slurm_list_items (tres_list);
  g_autoptr (GPtrArray) qos = sd_slurm_list_items (qos_list);

  if (!qos_list)
    return qos_names != NULL;
  qos_names = g_hash_table_new (NULL, NULL);
  gpu_ids = g_ptr_array_new ();
  g_ptr_array_add (gpu_ids, NULL);
  for (guint i = 0; i < qos->len; i++)
    g_hash_table_insert (qos_names, GUINT_TO_POINTER (((slurmdb_qos_rec_t *) qos->pdata[i])->id),
                         g_strdup (((slurmdb_qos_rec_t *) qos->pdata[i])->name));
  for (guint i = 0; i < tres->len; i++)
    {
      const slurmdb_tres_rec_t *resource = tres->pdata[i];

      if (g_strcmp0 (resource->type, "gres") == 0 && g_strcmp0 (resource->name, "gpu") == 0)
        gpu_ids->pdata[0] = g_strdup_printf ("%u", resource->id);
      else if (g_strcmp0 (resource->type, "gres") == 0 && resource->name
               && g_str_has_prefix (resource->name, "gpu:"))
        g_ptr_array_add (gpu_ids, g_strdup_printf ("%u", resource->id));
    }
  return TRUE;
}

#define CPU "1"
#define MEMORY "2"
#define ENERGY "3"
#define NODE "4"
#define DISK "6"

static gint64
amount (const char *tres, const char *id)
{
  gint64 count = tres && id ? sd_tres_count (tres, id) : SD_UNKNOWN;

  /* Slurm's own "unset" is far beyond this. */
  return count < G_GINT64_CONSTANT (1) << 56 ? count : SD_UNKNOWN;
}

static gint64
count_gpus (const char *tres)
{
  gint64 untyped = amount (tres, gpu_ids->pdata[0]), typed = 0;

  for (guint i = 1; i < gpu_ids->len; i++)
    typed += MAX (amount (tres, gpu_ids->pdata[i]), 0);
  return untyped >= 0 ? untyped : gpu_ids->pdata[0] || gpu_ids->len > 1 ? typed : SD_UNKNOWN;
}

static void
convert_resources (const char *tres, SdRun *run)
{
  run->cpus = amount (tres, CPU);
  run->nodes = amount (tres, NODE);
  run->memory = amount (tres, MEMORY) > 0 ? amount (tres, MEMORY) : SD_UNKNOWN;
  run->gpus = count_gpus (tres);
  run->joules = amount (tres, ENERGY) > 0 ? amount (tres, ENERGY) : SD_UNKNOWN;
}

static gint64
to_kib (gint64 bytes)
{
  return bytes > 0 ? (bytes + 1023) / 1024 : SD_UNKNOWN;
}

static gint64
add_known (gint64 sum, gint64 part)
{
  return part < 0 ? sum : MAX (sum, 0) + part;
}

static void
add_step (SdFetch *fetch, const slurmdb_step_rec_t *info, SdRun *job, GString *text)
{
  gint64 microseconds = info->tot_cpu_sec * G_USEC_PER_SEC + info->tot_cpu_usec;
  gboolean measured
      = info->end > 0 && (microseconds > 0 || amount (info->stats.tres_usage_in_tot, CPU) >= 0);
  SdRun step = {
    .name = info->stepname,
    .state = slurm_job_state_string (info->state),
    .nodelist = info->nodes,
    .submit = job->submit,
    .start = sd_from_time (info->start),
    .end = sd_from_time (info->end),
    .cpu_ms = measured ? microseconds / 1000 : SD_UNKNOWN,
    .peak_kib = to_kib (amount (info->stats.tres_usage_in_tot, MEMORY)),
    .task_kib = to_kib (amount (info->stats.tres_usage_in_max, MEMORY)),
    .read_bytes = amount (info->stats.tres_usage_in_tot, DISK),
    .written_bytes = amount (info->stats.tres_usage_out_tot, DISK),
    .job_id = job->job_id,
    .family = job->family,
    .task = job->task,
    .tasks = 1,
    .uid = job->uid,
    .elapsed = info->elapsed,
    .limit = SD_UNKNOWN,
    .processes = SD_NUMBER (info->ntasks),
    .exit_status = info->end > 0 ? MAX (info->exitcode, SD_UNKNOWN) : SD_UNKNOWN,
    .flags = SD_JOB_STEP,
  };
  gsize id;

  /* One text holds the key and, after it, the id. */
  sd_append_step_name (g_string_append_c (g_string_assign (text, job->key), '/'),
                       info->step_id.step_id);
  id = g_string_append_c (text, '\0')->len;
  sd_append_step_name (g_string_append_c (g_string_append (text, job->id), '.'),
                       info->step_id.step_id);
  step.key = text->str;
  step.id = text->str + id;
  convert_resources (info->tres_alloc_str, &step);
  sd_fetch_add (fetch, &step);

  job->steps++;
  job->processes = MAX (job->processes, step.processes);
  job->cpu_ms = add_known (job->cpu_ms, step.cpu_ms);
  job->read_bytes = add_known (job->read_bytes, step.read_bytes);
  job->written_bytes = add_known (job->written_bytes, step.written_bytes);
  job->peak_kib = MAX (job->peak_kib, step.peak_kib);
  job->task_kib = MAX (job->task_kib, step.task_kib);
}

/* Tasks that never started share a record, which names them by a mask in hexadecimal. */
static char *
list_tasks (const char *mask)
{
  GString *all = g_string_new (NULL);
  g_autofree char *listed = NULL;
  gsize digits = strlen (mask);

  if (!g_str_has_prefix (mask, "0x"))
    g_string_append (all, mask);
  for (gsize bit = 0; g_str_has_prefix (mask, "0x") && bit < 4 * (digits - 2); bit++)
    if (g_ascii_xdigit_value (mask[digits - 1 - bit / 4]) >> bit % 4 & 1)
      sd_append_item (all, ",", "%" G_GSIZE_FORMAT, bit);
  listed = g_string_free (all, FALSE);
  return sd_task_lists_intersect (listed, listed);
}

static void
convert_identity (const slurmdb_job_rec_t *info, GString *id, SdRun *run)
{
  g_autofree char *tasks
      = info->array_task_str && *info->array_task_str ? list_tasks (info->array_task_str) : NULL;

  if (tasks)
    {
      g_string_printf (id, "%u_[%s]", run->family = info->array_job_id, tasks);
      run->tasks = MAX (sd_task_list_count (tasks), 1);
    }
  else if (info->array_job_id && info->array_task_id != NO_VAL)
    g_string_printf (id, "%u_%u", run->family = info->array_job_id,
                     run->task = info->array_task_id);
  else if (info->het_job_id && info->het_job_id != NO_VAL)
    {
      g_string_printf (id, "%u+%u", run->family = info->het_job_id, info->het_job_offset);
      run->flags |= SD_JOB_HETEROGENEOUS;
    }
  else
    g_string_printf (id, "%u", info->jobid);
}

static void
add_job (SdFetch *fetch, const slurmdb_job_rec_t *info, GString *id, GString *key, GString *scratch)
{
  g_autoptr (GPtrArray) steps = sd_slurm_list_items (info->steps);
  gboolean allocated = info->tres_alloc_str && *info->tres_alloc_str;
  SdRun run = {
    .name = info->jobname,
    .user = sd_user_name (info->uid),
    .account = info->account,
    .partition = info->partition,
    .qos = g_hash_table_lookup (qos_names, GUINT_TO_POINTER (info->qosid)),
    .state = slurm_job_state_string (info->state),
    .nodelist = allocated ? info->nodes : NULL,
    .ended_by = (info->state & JOB_STATE_BASE) == JOB_CANCELLED && SD_NUMBER (info->requid) >= 0
                    ? sd_user_name (info->requid)
                    : NULL,
    .wckey = info->wckey,
    .reservation = info->resv_name,
    .features = info->constraints,
    .work_dir = info->work_dir,
    .submit_line = info->submit_line,
    SD_SINCE_24_05 (.std_out = info->std_out, .std_err = info->std_err, ).submit = info->submit,
    .start = allocated ? sd_from_time (info->start) : SD_UNKNOWN,
    .end = sd_from_time (info->end),
    .cpu_ms = SD_UNKNOWN,
    .peak_kib = SD_UNKNOWN,
    .task_kib = SD_UNKNOWN,
    .read_bytes = SD_UNKNOWN,
    .written_bytes = SD_UNKNOWN,
    .job_id = info->jobid,
    .task = SD_UNKNOWN,
    .tasks = 1,
    .uid = info->uid,
    .elapsed = info->elapsed,
    .limit = info->timelimit ? sd_from_minutes (info->timelimit) : SD_UNKNOWN,
    .processes = SD_UNKNOWN,
    .exit_status = info->end > 0 ? MAX (SD_NUMBER (info->exitcode), SD_UNKNOWN) : SD_UNKNOWN,
  };

  convert_identity (info, id, &run);
  g_string_printf (key, "%s/%" G_GINT64_FORMAT, id->str, run.submit);
  run.id = id->str;
  run.key = key->str;
  convert_resources (allocated ? info->tres_alloc_str : info->tres_req_str, &run);
  for (guint i = 0; i < steps->len; i++)
    add_step (fetch, steps->pdata[i], &run, scratch);
  /* What the ended steps of a running job used is not what the job has used. */
  if (run.end < 0)
    run.cpu_ms = run.peak_kib = run.task_kib = run.read_bytes = run.written_bytes = SD_UNKNOWN;
  sd_fetch_add (fetch, &run);
}

void
sd_runs_add (SdFetch *fetch, GPtrArray *jobs)
{
  g_autoptr (GString) id = g_string_new (NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; i < jobs->len; i++)
    add_job (fetch, jobs->pdata[i], id, key, scratch);
}
