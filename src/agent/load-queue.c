/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables of jobs: the cluster's own, and in a federation those of its siblings. */
#include "agent/clusters.h"
#include "agent/load-jobs.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <unistd.h>

typedef struct
{
  SdFetch *fetch;
  gboolean everyone;
  GHashTable *answers; /* sibling → its reply */
} Query;

static int
load (const Query *query, time_t since, job_info_msg_t **reply)
{
  return query->everyone ? slurm_load_jobs (since, reply, SHOW_ALL | SHOW_LOCAL)
                         : slurm_load_job_user (reply, getuid (), SHOW_ALL | SHOW_LOCAL);
}

typedef struct
{
  const char *cluster;
  GPtrArray *names;
} Naming;

static void
add_qualified (const char *name, gpointer data)
{
  Naming *naming = data;

  g_ptr_array_add (naming->names, g_strconcat (naming->cluster, ":", name, NULL));
}

/* A sibling's nodes may have the same names as ours, and must not be taken for them. */
static char *
qualify (const char *cluster, const char *hostlist)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  sd_hostlist_foreach (sd_or_empty (hostlist), add_qualified, &(Naming){ cluster, names }, NULL);
  return sd_hostlist_compress ((const char *const *) names->pdata, names->len);
}

static void
add_from_sibling (SdFetch *fetch, SdJob *job)
{
  g_autofree char *nodes = qualify (job->cluster, job->nodelist);
  g_autofree char *planned = qualify (job->cluster, job->planned_nodes);

  job->flags |= SD_JOB_SIBLING;
  job->nodelist = nodes;
  job->planned_nodes = planned;
  sd_fetch_add (fetch, job);
}

static void
add_unknown (SdFetch *fetch, SdJob *job, const char *cluster)
{
  job->cluster = cluster ? cluster : "?";
  job->state = "UNKNOWN";
  job->reason = _ ("The cluster that has it does not answer");
  job->ran = job->end = SD_UNKNOWN;
  job->clock_start = 0;
  add_from_sibling (fetch, job);
}

typedef enum
{
  OWN,
  REVOKED, /* our own stand-ins for jobs that a sibling has taken */
  SIBLINGS,
  SILENT /* from the last answer of a sibling that now gives none */
} Pass;

/* Of several records for one job, the first to be added counts. */
static void
add_jobs (SdFetch *fetch, const job_info_msg_t *reply, Pass pass)
{
  g_autoptr (GString) gpu_types = g_string_new (NULL);
  SdJobTexts texts = { .gpu_types = gpu_types };
  SdJob job;

  for (guint i = 0; i < reply->record_count; i++)
    {
      const job_info_t *info = &reply->job_array[i];

      if (((info->job_state & JOB_REVOKED) != 0) != (pass == REVOKED)
          || (pass >= SIBLINGS && info->job_id < SD_FIRST_FEDERATED_JOB))
        continue;
      sd_job_convert (info, &texts, &job);
      if (pass == OWN)
        sd_fetch_add (fetch, &job);
      else if (pass == SIBLINGS)
        add_from_sibling (fetch, &job);
      else if (job.phase != SD_PHASE_FINISHED)
        add_unknown (fetch, &job, pass == SILENT ? info->cluster : info->fed_siblings_active_str);
    }
}

static gboolean
load_sibling (gpointer data, GError **error)
{
  Query *query = data;
  job_info_msg_t *reply = NULL;

  if (!sd_slurm_check (load (query, 0, &reply), error))
    return FALSE;
  add_jobs (query->fetch, reply, SIBLINGS);
  g_hash_table_insert (query->answers, g_strdup (working_cluster_rec->name), reply);
  return TRUE;
}

static void
load_siblings (Query *query)
{
  static GHashTable *latest[2];
  g_autoptr (GHashTable) earlier = latest[query->everyone];
  GHashTableIter iter;
  gpointer cluster, reply;

  latest[query->everyone] = query->answers = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) slurm_free_job_info_msg);
  sd_cluster_visit_siblings (load_sibling, query, NULL);
  for (earlier ? g_hash_table_iter_init (&iter, earlier) : (void) 0;
       earlier && g_hash_table_iter_next (&iter, &cluster, &reply);)
    if (!g_hash_table_contains (query->answers, cluster) && sd_cluster_is_sibling (cluster))
      {
        add_jobs (query->fetch, reply, SILENT);
        g_hash_table_iter_steal (&iter);
        g_hash_table_insert (query->answers, cluster, reply);
      }
}

/* libslurm's own merging would leave out a silent sibling's jobs, as if they had ended. */
static gboolean
load_queue (Query *query, GError **error)
{
  SdFetch *fetch = query->fetch;
  gboolean federated = sd_cluster_is_federated ();
  job_info_msg_t *reply = NULL;

  if (!sd_fetch_check (fetch, load (query, federated ? 0 : fetch->last_update, &reply), error))
    return FALSE;
  if (!reply)
    return TRUE;
  fetch->last_update = federated ? 0 : reply->last_update;
  add_jobs (fetch, reply, OWN);
  if (federated)
    {
      load_siblings (query);
      add_jobs (fetch, reply, REVOKED);
    }
  sd_fetch_free_later (fetch, reply, (GDestroyNotify) slurm_free_job_info_msg);
  return TRUE;
}

gboolean
sd_load_jobs (SdFetch *fetch, GError **error)
{
  return load_queue (&(Query){ fetch, TRUE }, error);
}

gboolean
sd_load_my_jobs (SdFetch *fetch, GError **error)
{
  return load_queue (&(Query){ fetch, FALSE }, error);
}
