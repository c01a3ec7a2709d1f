/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/clusters.h"

#include "agent/database.h"
#include "core/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#define SIBLINGS_KEPT (5 * G_TIME_SPAN_MINUTE)
#define SIBLING_SHUNNED G_TIME_SPAN_MINUTE

/* Exported by every release, though no installed header declares it. */
extern slurm_conf_t slurm_conf;

static slurmdb_cluster_rec_t *chosen; /* NULL for the cluster of slurm.conf */
static gboolean users_variable;

static struct
{
  SdSlurmList *list;
  GPtrArray *records;
  gint64 *shunned_until;
  gint64 good_until;
  GString *names; /* of all, even those that are down */
} siblings;

static SdSlurmList *
get_clusters (void *connection, void *unused)
{
  slurmdb_cluster_cond_t condition;

  slurmdb_init_cluster_cond (&condition, FALSE);
  return slurmdb_clusters_get (connection, &condition);
}

static gboolean
has_database (void)
{
  return slurm_conf.accounting_storage_type
         && strstr (slurm_conf.accounting_storage_type, "slurmdbd");
}

/* Appends the names of all that slurmdbd knows. */
static gboolean
list_clusters (GString *names, GError **error)
{
  g_autoptr (SdSlurmList) list
      = has_database () ? sd_database_get (get_clusters, NULL, error) : NULL;
  g_autoptr (GPtrArray) clusters = sd_slurm_list_items (list);

  for (guint i = 0; i < clusters->len; i++)
    sd_append_item (names, ",", "%s", ((slurmdb_cluster_rec_t *) clusters->pdata[i])->name);
  return list || !has_database ();
}

gboolean
sd_load_clusters (SdFetch *fetch, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gboolean listed = list_clusters (names, error);
  const char *name = names->str;

  for (gsize length = 0; sd_list_next (&name, &length);)
    sd_fetch_add_pair (fetch, "", "", "%.*s", (int) length, name);
  return listed;
}

static gboolean
explain_missing (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (!has_database ())
    return sd_fail (error, SD_ERROR_NO_CONFIG,
                    _ ("This is cluster “%s”, which has no accounting database to find “%s” in"),
                    slurm_conf.cluster_name, name);
  if (!list_clusters (names, error))
    return FALSE;
  if (sd_list_has (names->str, name))
    return sd_fail (error, SD_ERROR_UNREACHABLE,
                    _ ("The controller of cluster “%s” is not running"), name);
  return sd_fail (error, SD_ERROR_NO_CONFIG, _ ("There is no cluster “%s”. The clusters are: %s"),
                  name, names->str);
}

/* The variable can name several. The own one is preferred, and then the first. */
static char *
wanted_name (void)
{
  const char *variable = g_getenv (g_getenv ("SDECK_CLUSTER") ? "SDECK_CLUSTER" : "SLURM_CLUSTERS");
  g_autofree char *names = g_ascii_strdown (sd_or_empty (variable), -1);
  g_auto (GStrv) list = g_strsplit (names, ",", -1);

  for (guint i = 0; list[i]; i++)
    if (strcmp (g_strstrip (list[i]), "all") == 0
        || g_strcmp0 (list[i], slurm_conf.cluster_name) == 0)
      return NULL;
  return list[0] && *list[0] ? g_strdup (list[0]) : NULL;
}

gboolean
sd_cluster_choose (GError **error)
{
  static SdSlurmList *found;
  static gboolean settled;
  g_autofree char *name = NULL;
  g_autoptr (GPtrArray) records = NULL;

  if (settled)
    return TRUE;
  if ((name = wanted_name ()) && !(has_database () && (found = slurmdb_get_info_cluster (name))))
    return explain_missing (name, error);
  users_variable = g_getenv ("SLURM_CLUSTERS") != NULL;
  records = sd_slurm_list_items (found);
  working_cluster_rec = chosen = name ? records->pdata[0] : NULL;
  if (name)
    g_setenv ("SLURM_CLUSTERS", name, TRUE);
  else
    g_unsetenv ("SLURM_CLUSTERS");
  return settled = TRUE;
}

gboolean
sd_cluster_is_other (void)
{
  return working_cluster_rec != NULL;
}

gboolean
sd_cluster_variable_was_set (void)
{
  return users_variable;
}

void
sd_cluster_return (void)
{
  working_cluster_rec = chosen;
}

static void
adopt_siblings (const slurmdb_federation_rec_t *federation)
{
  g_autoptr (GPtrArray) members
      = sd_slurm_list_items (federation ? federation->cluster_list : NULL);
  GString *names = siblings.names
      = siblings.names ? g_string_truncate (siblings.names, 0) : g_string_new (NULL);
  const char *own = chosen ? chosen->name : slurm_conf.cluster_name;

  for (guint i = 0; i < members->len; i++)
    if (g_strcmp0 (((slurmdb_cluster_rec_t *) members->pdata[i])->name, own) != 0)
      sd_append_item (names, ",", "%s", ((slurmdb_cluster_rec_t *) members->pdata[i])->name);
  g_clear_pointer (&siblings.records, g_ptr_array_unref);
  g_clear_pointer (&siblings.list, slurm_list_destroy);
  g_free (siblings.shunned_until);
  siblings.list = names->len ? slurmdb_get_info_cluster (names->str) : NULL;
  siblings.records = sd_slurm_list_items (siblings.list);
  siblings.shunned_until = g_new0 (gint64, siblings.records->len);
  /* A sibling whose controller is down is not in the list. */
  siblings.good_until
      = g_get_monotonic_time ()
        + (siblings.records->len + 1 < members->len ? SIBLING_SHUNNED : SIBLINGS_KEPT);
}

gboolean
sd_cluster_is_federated (void)
{
  void *federation = NULL;

  if (has_database () && g_get_monotonic_time () >= siblings.good_until
      && slurm_load_federation (&federation) == SLURM_SUCCESS)
    adopt_siblings (federation);
  if (federation)
    slurm_destroy_federation_rec (federation);
  return siblings.names && siblings.names->len;
}

gboolean
sd_cluster_is_sibling (const char *name)
{
  return siblings.names && sd_list_has (siblings.names->str, name);
}

void
sd_cluster_visit_siblings (SdSiblingFunc func, gpointer data, const gboolean *done)
{
  for (guint i = 0; siblings.records && i < siblings.records->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (g_get_monotonic_time () < siblings.shunned_until[i])
        continue;
      working_cluster_rec = siblings.records->pdata[i];
      if (!func (data, &error) && error->code >= SD_ERROR_NO_CONFIG)
        siblings.shunned_until[i] = g_get_monotonic_time () + SIBLING_SHUNNED;
      if (done && *done)
        return;
    }
  sd_cluster_return ();
}

typedef struct
{
  uint32_t job_id;
  job_info_msg_t *reply;
  gboolean found;
} Search;

/* Where a job came from, a revoked record stands for it while a sibling has it. */
static gboolean
look_for_job (gpointer data, GError **error)
{
  Search *search = data;
  g_autoptr (job_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_job (&reply, search->job_id, SHOW_ALL | SHOW_LOCAL), error))
    return FALSE;
  if ((search->found = reply->record_count && !(reply->job_array[0].job_state & JOB_REVOKED)))
    search->reply = g_steal_pointer (&reply);
  return TRUE;
}

int
sd_cluster_go_to_job (uint32_t job_id, job_info_msg_t **reply)
{
  Search search = { job_id };

  if (job_id >= SD_FIRST_FEDERATED_JOB && sd_cluster_is_federated ())
    look_for_job (&search, NULL);
  if (job_id >= SD_FIRST_FEDERATED_JOB && !search.found)
    sd_cluster_visit_siblings (look_for_job, &search, &search.found);
  if (!search.found)
    return reply ? slurm_load_job (reply, job_id, SHOW_ALL | SHOW_LOCAL) : SLURM_SUCCESS;
  if (reply)
    *reply = search.reply;
  else
    slurm_free_job_info_msg (search.reply);
  return SLURM_SUCCESS;
}
