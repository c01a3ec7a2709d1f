/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which cluster this is, how it is configured, and who the caller is to it. */
#include "agent/fetch.h"
#include "agent/names.h"
#include "core/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

static gboolean
has_accounting (const slurm_conf_t *config)
{
  return config->accounting_storage_type && strstr (config->accounting_storage_type, "slurmdbd");
}

static void
read_user (const slurmdb_user_rec_t *user, SdSession *session, GString *coordinates)
{
  g_autoptr (GPtrArray) accounts = sd_slurm_list_items (user->coord_accts);

  session->role = user->admin_level >= SLURMDB_ADMIN_SUPER_USER ? SD_ROLE_ADMIN
                  : user->admin_level == SLURMDB_ADMIN_OPERATOR ? SD_ROLE_OPERATOR
                                                                : SD_ROLE_USER;
  for (guint i = 0; i < accounts->len; i++)
    sd_append_item (coordinates, ",", "%s", ((slurmdb_coord_rec_t *) accounts->pdata[i])->name);
}

/* The role is a hint for the menus; without an answer the caller counts as an ordinary user. */
static void
load_role (SdSession *session, GString *coordinates)
{
  g_autoptr (SdSlurmList) names = slurm_list_create (NULL);
  assoc_mgr_info_request_msg_t request = { .flags = ASSOC_MGR_INFO_FLAG_USERS, .user_list = names };
  g_autoptr (assoc_mgr_info_msg_t) reply = NULL;
  g_autoptr (GPtrArray) users = NULL;

  slurm_list_append (names, (char *) session->user);
  if (slurm_load_assoc_mgr_info (&request, &reply) || !reply)
    return;
  users = sd_slurm_list_items (reply->user_list);
  for (guint i = 0; i < users->len; i++)
    if (((slurmdb_user_rec_t *) users->pdata[i])->uid == getuid ())
      read_user (users->pdata[i], session, coordinates);
}

gboolean
sd_load_session (SdFetch *fetch, GError **error)
{
  g_autoptr (slurm_conf_t) config = NULL;
  g_autoptr (GString) coordinates = g_string_new (NULL);
  SdSession session = { .uid = getuid () };

  if (!sd_slurm_check (slurm_load_ctl_conf (0, &config), error))
    return FALSE;
  /* The caller's own name is needed to ask for their role. */
  sd_names_begin (TRUE);
  session.user = sd_user_name (getuid ());
  session.cluster = config->cluster_name;
  session.version = config->version;
  session.gres_prefix = SD_GRES_PREFIX;
  session.accounting = has_accounting (config);
  session.power_saving = config->suspend_program && config->resume_program;
  if (getuid () == 0 || getuid () == config->slurm_user_id)
    session.role = SD_ROLE_ADMIN;
  else if (session.accounting)
    load_role (&session, coordinates);
  session.coordinates = coordinates->str;
  session.private_jobs = config->private_data & PRIVATE_DATA_JOBS && session.role == SD_ROLE_USER;
  sd_fetch_add (fetch, &session);
  return TRUE;
}

static void
add_settings (SdFetch *fetch, const char *section, SdSlurmList *list)
{
  g_autoptr (SdSlurmList) owned = list;
  g_autoptr (GPtrArray) settings = sd_slurm_list_items (owned);

  for (guint i = 0; i < settings->len; i++)
    {
      const SdSlurmSetting *setting = settings->pdata[i];

      sd_fetch_add_pair (fetch, section, setting->name, "%s", setting->value ? setting->value : "");
    }
}

static void
add_database_settings (SdFetch *fetch)
{
  SdSlurmList *settings = NULL;
  void *connection;
  int code;

  errno = 0;
  connection = slurmdb_connection_get (NULL);
  /* With slurmdbd down there still is a connection; only errno tells. */
  if (!(code = errno))
    settings = sd_compat_database_config (connection);
  if (settings)
    add_settings (fetch, "database", settings);
  else
    sd_fetch_add_pair (fetch, "database", _ ("Not available"), "%s",
                       slurm_strerror (code ? code : sd_slurm_code (SLURM_ERROR)));
  slurmdb_connection_close (&connection);
}

gboolean
sd_load_config (SdFetch *fetch, GError **error)
{
  g_autoptr (slurm_conf_t) config = NULL;

  if (!sd_slurm_check (slurm_load_ctl_conf (0, &config), error))
    return FALSE;
  add_settings (fetch, "controller", slurm_ctl_conf_2_key_pairs (config));
  if (has_accounting (config))
    add_database_settings (fetch);
  return TRUE;
}
