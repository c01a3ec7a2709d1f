/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which cluster this is, how it is configured, and who the caller is to it. */
#include "agent/clusters.h"
#include "agent/database.h"
#include "agent/names.h"
#include "core/site.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Of AccountingStorageEnforce; Slurm's public headers do not name it. */
#define ENFORCE_LIMITS (1 << 1)

static gboolean
has_accounting (const slurm_conf_t *config)
{
  return config->accounting_storage_type && strstr (config->accounting_storage_type, "slurmdbd");
}

/* The lists that a session's draft points to. */
typedef struct
{
  GString *coordinates, *accounts, *qos, *default_account, *default_qos;
} Lists;

static void
add_once (GString *list, const char *name)
{
  if (name && *name && !sd_list_has (list->str, name))
    sd_append_item (list, ",", "%s", name);
}

static void
read_user (const slurmdb_user_rec_t *user, SdSession *session, Lists *lists)
{
  g_autoptr (GPtrArray) accounts = sd_slurm_list_items (user->coord_accts);

  session->role
      = MAX (session->role, user->admin_level >= SLURMDB_ADMIN_SUPER_USER ? SD_ROLE_ADMIN
                            : user->admin_level == SLURMDB_ADMIN_OPERATOR ? SD_ROLE_OPERATOR
                                                                          : SD_ROLE_USER);
  add_once (lists->default_account, user->default_acct);
  for (guint i = 0; i < accounts->len; i++)
    add_once (lists->coordinates, ((slurmdb_coord_rec_t *) accounts->pdata[i])->name);
}

static const char *
name_of_qos (GPtrArray *all_qos, guint id)
{
  for (guint i = 0; i < all_qos->len; i++)
    if (((slurmdb_qos_rec_t *) all_qos->pdata[i])->id == id)
      return ((slurmdb_qos_rec_t *) all_qos->pdata[i])->name;
  return NULL;
}

/* As the controller chooses for a job that names none. */
static const char *
default_qos (const slurmdb_assoc_rec_t *association, GPtrArray *ids, GPtrArray *all_qos)
{
  const char *name = name_of_qos (all_qos, association->def_qos_id);

  if (!name && ids->len == 1)
    name = name_of_qos (all_qos, strtoul (ids->pdata[0], NULL, 10));
  return name ? name : "normal";
}

static void
read_association (const slurmdb_assoc_rec_t *association, GPtrArray *all_qos, Lists *lists)
{
  g_autoptr (GPtrArray) ids = sd_slurm_list_items (association->qos_list);
  /* Where the controller tells an account's ancestors, their partitions are open to it too. */
  g_auto (GStrv) lineage = g_strsplit (sd_compat_lineage (association), "/", -1);

  add_once (lists->accounts, association->acct);
  for (guint i = 0; lineage[i]; i++)
    add_once (lists->accounts, g_str_has_prefix (lineage[i], "0-") ? NULL : lineage[i]);
  for (guint i = 0; i < ids->len; i++)
    add_once (lists->qos, name_of_qos (all_qos, strtoul (ids->pdata[i], NULL, 10)));
  if (g_strcmp0 (association->acct, lists->default_account->str) == 0
      && (!association->partition || !lists->default_qos->len))
    g_string_assign (lists->default_qos, default_qos (association, ids, all_qos));
}

/* All this is a hint for menus and suggestions; without an answer the caller is an ordinary user.
 */
static void
load_standing (SdSession *session, Lists *lists)
{
  g_autoptr (SdSlurmList) names = slurm_list_create (NULL);
  assoc_mgr_info_request_msg_t request
      = { .flags = ASSOC_MGR_INFO_FLAG_USERS | ASSOC_MGR_INFO_FLAG_ASSOC | ASSOC_MGR_INFO_FLAG_QOS,
          .user_list = names };
  g_autoptr (assoc_mgr_info_msg_t) reply = NULL;
  g_autoptr (GPtrArray) users = NULL;
  g_autoptr (GPtrArray) associations = NULL;
  g_autoptr (GPtrArray) qos = NULL;

  slurm_list_append (names, (char *) session->user);
  if (slurm_load_assoc_mgr_info (&request, &reply) || !reply)
    return;
  users = sd_slurm_list_items (reply->user_list);
  associations = sd_slurm_list_items (reply->assoc_list);
  qos = sd_slurm_list_items (reply->qos_list);
  for (guint i = 0; i < users->len; i++)
    if (((slurmdb_user_rec_t *) users->pdata[i])->uid == getuid ())
      read_user (users->pdata[i], session, lists);
  for (guint i = 0; i < associations->len; i++)
    if (g_strcmp0 (((slurmdb_assoc_rec_t *) associations->pdata[i])->user, session->user) == 0)
      read_association (associations->pdata[i], qos, lists);
}

static void
list_groups (GString *names)
{
  int count = getgroups (0, NULL);
  g_autofree gid_t *groups = g_new (gid_t, MAX (count, 0) + 1);

  add_once (names, sd_group_name (getgid ()));
  for (int i = getgroups (count, groups); i-- > 0;)
    add_once (names, sd_group_name (groups[i]));
}

static void
read_scheduling (const slurm_conf_t *config, SdSession *session)
{
  gboolean preempts = config->preempt_type && !strstr (config->preempt_type, "none");

  session->flags
      = sd_compat_select_flags (config)
        | (config->accounting_storage_enforce & ENFORCE_LIMITS ? SD_SITE_ENFORCES_LIMITS : 0);
  session->default_memory = sd_from_memory_rule (config->def_mem_per_cpu, &session->flags,
                                                 SD_PARTITION_DEFAULT_MEMORY_PER_CPU);
  session->max_memory = sd_from_memory_rule (config->max_mem_per_cpu, &session->flags,
                                             SD_PARTITION_MAX_MEMORY_PER_CPU);
  session->preempt_type = preempts ? config->preempt_type : NULL;
  session->preempt_mode = slurm_preempt_mode_string (config->preempt_mode);
  session->power_saving = config->suspend_program && config->resume_program;
}

/* A terminal gets no login shell, so no modules; and its variables may name another cluster. */
static char *
describe_srun (void)
{
  static const char *const needed[] = { "SLURM_CONF", "SLURM_CLUSTERS", "LD_LIBRARY_PATH" };
  g_autofree char *name = sd_slurm_program ("srun");
  g_autofree char *path = g_find_program_in_path (name);
  GString *command = g_string_new ("env -u SLURM_CLUSTERS");

  for (guint i = 0; i < G_N_ELEMENTS (needed); i++)
    {
      g_autofree char *word = g_strconcat (needed[i], "=", g_getenv (needed[i]), NULL);

      if (g_getenv (needed[i]))
        sd_append_shell_word (command, word);
    }
  sd_append_shell_word (command, path ? path : name);
  return g_string_free (command, FALSE);
}

static char *
read_site_file (void)
{
  g_autofree char *path = sd_site_file_path ();
  char *text = NULL;

  return path && g_file_get_contents (path, &text, NULL, NULL) ? text : NULL;
}

gboolean
sd_load_templates (SdFetch *fetch, GError **error)
{
  g_autoptr (GPtrArray) paths = sd_site_templates ();

  for (guint i = 0; i < paths->len; i++)
    sd_fetch_add_pair (fetch, "", "", "%s", (char *) paths->pdata[i]);
  return TRUE;
}

gboolean
sd_load_session (SdFetch *fetch, GError **error)
{
  g_autoptr (slurm_conf_t) config = NULL;
  g_autoptr (GString) coordinates = g_string_new (NULL);
  g_autoptr (GString) groups = g_string_new (NULL);
  g_autoptr (GString) accounts = g_string_new (NULL);
  g_autoptr (GString) qos = g_string_new (NULL);
  g_autoptr (GString) usual_account = g_string_new (NULL);
  g_autoptr (GString) usual_qos = g_string_new (NULL);
  g_autofree char *folder = g_get_current_dir ();
  g_autofree char *srun = describe_srun ();
  g_autofree char *site_file = read_site_file ();
  SdSession session = { .uid = getuid (),
                        .folder = folder,
                        .srun = srun,
                        .site_file = site_file,
                        .clusters_variable = sd_cluster_variable_was_set (),
                        .is_other = sd_cluster_is_other () };

  if (!sd_slurm_check (slurm_load_ctl_conf (0, &config), error))
    return FALSE;
  /* The caller's own name is needed to ask for their role. */
  sd_names_begin (TRUE);
  session.user = sd_user_name (getuid ());
  sd_names_begin (FALSE);
  list_groups (groups);
  session.cluster = config->cluster_name;
  session.version = config->version;
  session.gres_prefix = SD_GRES_PREFIX;
  session.accounting = has_accounting (config);
  session.role
      = getuid () == 0 || getuid () == config->slurm_user_id ? SD_ROLE_ADMIN : SD_ROLE_USER;
  read_scheduling (config, &session);
  if (session.accounting)
    load_standing (&session, &(Lists){ coordinates, accounts, qos, usual_account, usual_qos });
  session.coordinates = coordinates->str;
  session.groups = sd_names_were_late () ? NULL : groups->str;
  session.accounts = accounts->str;
  session.qos = qos->str;
  session.default_account = usual_account->str;
  session.default_qos = usual_qos->str;
  session.private_jobs = config->private_data & PRIVATE_DATA_JOBS && session.role == SD_ROLE_USER;
  sd_fetch_add (fetch, &session);
  return TRUE;
}

static void
add_settings (SdFetch *fetch, const char *section, SdSlurmList *list)
{
  g_autoptr (GPtrArray) settings = sd_slurm_list_items (list);

  for (guint i = 0; i < settings->len; i++)
    {
      const SdSlurmSetting *setting = settings->pdata[i];

      sd_fetch_add_pair (fetch, section, setting->name, "%s", sd_or_empty (setting->value));
    }
}

static SdSlurmList *
get_database_settings (void *connection, void *unused)
{
  return sd_compat_database_config (connection);
}

static void
add_database_settings (SdFetch *fetch)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SdSlurmList) settings = sd_database_get (get_database_settings, NULL, &error);

  add_settings (fetch, "database", settings);
  if (error)
    sd_fetch_add_pair (fetch, "database", _ ("Not available"), "%s", error->message);
}

gboolean
sd_load_config (SdFetch *fetch, GError **error)
{
  g_autoptr (slurm_conf_t) config = NULL;
  g_autoptr (SdSlurmList) settings = NULL;

  if (!sd_slurm_check (slurm_load_ctl_conf (0, &config), error))
    return FALSE;
  add_settings (fetch, "controller", settings = slurm_ctl_conf_2_key_pairs (config));
  add_settings (fetch, "acct_gather", config->acct_gather_conf);
  add_settings (fetch, "cgroup", config->cgroup_conf);
  add_settings (fetch, "mpi", config->mpi_conf);
  if (has_accounting (config))
    add_database_settings (fetch);
  return TRUE;
}
