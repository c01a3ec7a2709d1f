/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A look into one job: its script, what it uses now, and its processes. */
#include "agent/clusters.h"
#include "agent/database.h"
#include "core/gres.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

static const job_info_t *
find_live (const job_info_msg_t *reply, uint32_t job_id)
{
  for (guint i = 0; reply && i < reply->record_count; i++)
    if (reply->job_array[i].job_id == job_id)
      return &reply->job_array[i];
  return NULL;
}

/* A requeue renews the submit time. Of the attempts with the id of @live, only as many as it has
 * had restarts are its own; any before those belong to an older job. */
static gboolean
is_earlier_attempt (const job_info_t *live, time_t submit, GPtrArray *attempts)
{
  gboolean same_owner = FALSE;
  guint since = 0;

  for (guint i = 0; i < attempts->len; i++)
    {
      const slurmdb_job_rec_t *attempt = attempts->pdata[i];

      if (attempt->jobid != live->job_id)
        continue;
      since += attempt->submit >= submit && attempt->submit < live->submit_time;
      same_owner |= attempt->submit == submit && attempt->uid == live->user_id;
    }
  return same_owner && since <= live->restart_cnt;
}

static gboolean
add_live_script (SdFetch *fetch, uint32_t job_id, GError **error)
{
  char *text = NULL;
  size_t size;
  FILE *stream = open_memstream (&text, &size);
  int code = sd_slurm_code (slurm_job_batch_script (stream, job_id));

  fclose (stream);
  if (!code)
    sd_fetch_add_pair (fetch, "", "", "%s", text);
  free (text);
  if (code == ESLURM_JOB_SCRIPT_MISSING)
    return sd_fail (error, SD_ERROR_GONE, _ ("This job has no batch script"));
  return sd_slurm_check_code (code, error);
}

gboolean
sd_load_script (SdFetch *fetch, GError **error)
{
  char *rest;
  uint32_t job_id = strtoul (fetch->object, &rest, 10);
  time_t submit = g_ascii_strtoll (rest, NULL, 10);
  g_autoptr (SdSlurmList) list = NULL;
  g_autoptr (GPtrArray) attempts = NULL;
  g_autoptr (job_info_msg_t) reply = NULL;
  int code = sd_slurm_code (sd_cluster_go_to_job (job_id, &reply));
  const job_info_t *live = find_live (reply, job_id);

  if (code != ESLURM_INVALID_JOB_ID && !sd_slurm_check_code (code, error))
    return FALSE;
  if (live && live->submit_time == submit)
    return add_live_script (fetch, job_id, error);
  if (!(list
        = sd_database_get_job (fetch->object, JOBCOND_FLAG_SCRIPT | JOBCOND_FLAG_NO_STEP, error)))
    return FALSE;
  attempts = sd_slurm_list_items (list);
  if (live && is_earlier_attempt (live, submit, attempts))
    return add_live_script (fetch, job_id, error);
  for (guint i = 0; i < attempts->len && !fetch->n_pairs; i++)
    {
      const slurmdb_job_rec_t *attempt = attempts->pdata[i];

      if (attempt->submit == submit && attempt->script && *attempt->script)
        sd_fetch_add_pair (fetch, "", "", "%s", attempt->script);
    }
  return fetch->n_pairs
         || sd_fail (
             error, SD_ERROR_GONE,
             _ ("The controller has forgotten this job, and accounting keeps no scripts here"));
}

/* One line of sstat: the use of one step, such as cpu=00:01:02,mem=1024. */
static void
add_step_use (const char *line, double use[3])
{
  const char *cpu = strstr (line, "cpu=");
  g_autofree char *clock = cpu ? g_strndup (cpu + 4, strcspn (cpu + 4, ",.")) : NULL;
  const char *memory = strstr (line, ",mem=");
  gint64 seconds, gpu = sd_tres_count (line, "gres/gpuutil");
  char *unit;

  if (clock && sd_parse_duration (clock, &seconds, NULL) && seconds < 20 * 365 * SD_DAY)
    use[0] = MAX (use[0], 0) + seconds;
  if (memory)
    use[1] = MAX (use[1], 0)
             + (g_ascii_strtod (memory + 5, &unit) > 0 && g_ascii_isalpha (*unit)
                    ? (double) sd_tres_count (line, "mem")
                    : g_ascii_strtod (memory + 5, NULL) / (1 << 20));
  if (gpu >= 0)
    use[2] = MAX (use[2], 0) + gpu;
}

/* sstat has no option for the cluster, and would measure the job of that id on its own. */
static gboolean
check_own_cluster (GError **error)
{
  return !sd_cluster_is_other ()
         || sd_fail (error, SD_ERROR_FAILED,
                     _ ("Slurm measures running jobs only on the cluster of its slurm.conf. Reach "
                        "this cluster through its own slurm.conf or over ssh"));
}

/* What nodes report about a step is opaque to libslurm's callers. */
gboolean
sd_load_usage (SdFetch *fetch, GError **error)
{
  static const char *const names[] = { "cpu", "mem", "gres/gpuutil" };
  g_autofree char *jobs = g_strconcat ("--jobs=", fetch->object, NULL);
  g_autofree char *text
      = !check_own_cluster (error)
            ? NULL
            : sd_slurm_command ((const char *[]){ "sstat", "--allsteps", "--noheader",
                                                  "--parsable2", "--noconvert",
                                                  "--format=TRESUsageInTot", jobs, NULL },
                                error);
  g_auto (GStrv) lines = text ? g_strsplit (text, "\n", -1) : NULL;
  double use[] = { -1, -1, -1 };

  for (guint i = 0; lines && lines[i]; i++)
    add_step_use (lines[i], use);
  for (guint i = 0; i < G_N_ELEMENTS (use); i++)
    if (use[i] >= 0)
      sd_fetch_add_pair (fetch, "", names[i], "%f", use[i]);
  return text != NULL;
}

/* Runs up to five words on one of the job's nodes, beside its own steps. */
static char *
run_on_node (GStrv where, const char *const *command, GError **error)
{
  g_autofree char *job = g_strconcat ("--jobid=", where[0], NULL);
  g_autofree char *node = g_strconcat ("--nodelist=", where[1], NULL);
  const char *argv[17] = { "srun",
                           "--overlap",
                           "--immediate=10",
                           "--quiet",
                           "--input=none",
                           "--job-name=sdeck",
                           "--nodes=1",
                           "--ntasks=1",
                           "--chdir=/",
                           job,
                           node };

  for (guint i = 0; command[i]; i++)
    argv[11 + i] = command[i];
  return sd_slurm_command (argv, error);
}

static char *
list_pids (const char *listing)
{
  g_auto (GStrv) lines = g_strsplit (listing, "\n", -1);
  GString *pids = g_string_new (NULL);

  for (guint i = 0; lines[i]; i++)
    if (g_ascii_isdigit (*g_strchug (lines[i])))
      sd_append_item (pids, ",", "%lu", strtoul (lines[i], NULL, 10));
  return g_string_free (pids, FALSE);
}

gboolean
sd_load_processes (SdFetch *fetch, GError **error)
{
  g_auto (GStrv) where = g_strsplit (fetch->object, " ", 3);
  g_autofree char *listing
      = g_strv_length (where) == 3 ? run_on_node (
            where, (const char *[]){ "scontrol", "listpids", where[0], where[1], NULL }, error)
                                   : NULL;
  g_autofree char *pids = listing ? list_pids (listing) : NULL;
  g_autofree char *processes
      = pids ? run_on_node (
            where, (const char *[]){ "ps", "-o", "pid,pcpu,rss,etime,stat,args", "-p", pids, NULL },
            error)
             : NULL;
  g_autoptr (GError) failure = NULL;
  g_autofree char *gpus
      = processes && strcmp (where[2], "0") != 0
            ? run_on_node (where, (const char *[]){ "nvidia-smi", NULL }, &failure)
            : NULL;

  if (!processes)
    return *error ? FALSE
                  : sd_fail (error, SD_ERROR_AGENT, _ ("The agent does not know this request."));
  sd_fetch_add_pair (fetch, "", "ps", "%s", processes);
  if (gpus || failure)
    sd_fetch_add_pair (fetch, "", "nvidia-smi", "%s", gpus ? gpus : failure->message);
  return TRUE;
}
