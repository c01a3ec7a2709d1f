/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/place.h"

#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-"
#define HOST_CHARACTERS NAME_CHARACTERS "@:+"

G_DEFINE_TYPE (SdPlace, sd_place, G_TYPE_OBJECT)

static char *
tidy (const char *text)
{
  g_autofree char *copy = g_strstrip (g_strdup (sd_or_empty (text)));

  return *copy ? g_steal_pointer (&copy) : NULL;
}

static gboolean
is_made_of (const char *text, const char *characters)
{
  return !text || (*text != '-' && !text[strspn (text, characters)]);
}

/* ssh puts a host's name into the shell commands of its configuration, so it must be plain. */
static gboolean
check (SdPlace *self, GError **error)
{
  if (!is_made_of (self->host, HOST_CHARACTERS) || (self->host && strstr (self->host, "@-")))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("“%s” is not a host, such as login or me@login.example.org. Ports and jump "
                       "hosts belong in ~/.ssh/config."),
                    self->host);
  if (self->cluster && (strchr (self->cluster, ',') || strcmp (self->cluster, "all") == 0))
    return sd_fail (error, SD_ERROR_INVALID, _ ("sdeck shows one cluster at a time, not “%s”."),
                    self->cluster);
  if (!is_made_of (self->cluster, NAME_CHARACTERS))
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not the name of a cluster."),
                    self->cluster);
  if (self->conf && !g_path_is_absolute (self->conf))
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not a whole path, which starts with /."),
                    self->conf);
  if (self->agent && strpbrk (self->agent, "\n\r!"))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("The agent’s path cannot hold a line break or “!”."));
  return TRUE;
}

static SdLink *
find_link (SdPlace *self, gboolean graphical, SdPlace *near)
{
  if (!self->host && !g_file_test ("/.flatpak-info", G_FILE_TEST_EXISTS))
    return NULL;
  if (near && g_strcmp0 (near->host, self->host) == 0 && g_strcmp0 (near->agent, self->agent) == 0
      && sd_link_is_up (near->link))
    return g_object_ref (near->link);
  return sd_link_new (&(SdLogin){ self->host, self->agent, graphical });
}

SdPlace *
sd_place_new (const SdAddress *address, gboolean graphical, SdPlace *near, GError **error)
{
  g_autoptr (SdPlace) self = g_object_new (SD_TYPE_PLACE, NULL);
  g_autofree char *cluster = tidy (address->cluster);

  self->host = tidy (address->host);
  self->agent = self->host ? tidy (address->agent) : NULL;
  self->conf = tidy (address->conf);
  /* Slurm keeps these names in lower case. */
  self->cluster = cluster ? g_ascii_strdown (cluster, -1) : NULL;
  if (!check (self, error))
    return NULL;
  self->link = find_link (self, graphical, near);
  return g_steal_pointer (&self);
}

GStrv
sd_place_variables (SdPlace *self)
{
  GStrv variables = NULL;

  if (self->conf)
    variables = g_environ_setenv (variables, "SLURM_CONF", self->conf, TRUE);
  if (self->conf || self->cluster)
    variables = g_environ_setenv (variables, "SDECK_CLUSTER", sd_or_empty (self->cluster), TRUE);
  /* Not LANGUAGE, which jobs would inherit. */
  return g_environ_setenv (variables, "SDECK_LANGUAGE", g_get_language_names ()[0], TRUE);
}

char *
sd_place_command_prefix (SdPlace *self, const SdSession *session)
{
  gboolean is_other = session && session->is_other;
  /* The user's own variable may name another cluster or several, and scancel would act on each. */
  gboolean misled = !is_other && session && session->clusters_variable;
  GString *prefix = g_string_new (misled                   ? "env -u SLURM_CLUSTERS"
                                  : self->conf || is_other ? "env"
                                                           : "");
  g_autofree char *conf = g_strconcat ("SLURM_CONF=", self->conf, NULL);
  g_autofree char *clusters
      = g_strconcat ("SLURM_CLUSTERS=", is_other ? session->cluster : NULL, NULL);

  if (self->conf)
    sd_append_shell_word (prefix, conf);
  if (is_other)
    sd_append_shell_word (prefix, clusters);
  return g_string_free (prefix, FALSE);
}

char *
sd_place_saved_form (const char *host, const char *conf)
{
  return g_strconcat (sd_or_empty (host), host && *host && conf && *conf ? ":" : "", conf, NULL);
}

void
sd_place_split_saved (const char *saved, char **host, char **conf)
{
  gsize length = strcspn (saved, "/");

  *conf = g_strdup (saved + length);
  *host = g_strndup (saved, length - (length && saved[length] && saved[length - 1] == ':'));
}

static char *
group_of (const char *host)
{
  g_autofree char *group = g_strconcat ("ssh ", host, NULL);

  return g_ascii_strdown (group, -1);
}

char *
sd_place_saved_agent (SdSettings *settings, const char *host)
{
  g_autofree char *plain = tidy (host);
  g_autofree char *group = group_of (plain);

  return plain && is_made_of (plain, HOST_CHARACTERS) ? sd_settings_get (settings, group, "agent")
                                                      : NULL;
}

static void
set_saved (SdSettings *settings, const char *host, const char *conf, gboolean wanted)
{
  g_autofree char *saved = sd_place_saved_form (host, conf);
  g_auto (GStrv) all = sd_settings_get_list (settings, FALSE, SD_GENERAL, "clusters");
  g_autoptr (GString) list = g_string_new (NULL);

  if (!*saved || strchr (saved, ';')
      || g_strv_contains ((const char *const *) all, saved) == wanted)
    return;
  for (guint i = 0; all[i]; i++)
    if (strcmp (all[i], saved) != 0)
      g_string_append_printf (list, "%s;", all[i]);
  sd_settings_set (settings, SD_GENERAL, "clusters",
                   g_string_append (list, wanted ? saved : "")->str);
}

void
sd_place_save (SdPlace *self, SdSettings *settings)
{
  g_autofree char *group = group_of (self->host);

  set_saved (settings, self->host, self->conf, TRUE);
  if (self->host)
    sd_settings_set (settings, group, "agent", self->agent);
}

void
sd_place_forget (const char *host, const char *conf, SdSettings *settings)
{
  set_saved (settings, host, conf, FALSE);
}

static void
sd_place_finalize (GObject *object)
{
  SdPlace *self = SD_PLACE (object);

  g_clear_object (&self->link);
  g_free (self->host);
  g_free (self->agent);
  g_free (self->conf);
  g_free (self->cluster);
  G_OBJECT_CLASS (sd_place_parent_class)->finalize (object);
}

static void
sd_place_class_init (SdPlaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_place_finalize;
}

static void
sd_place_init (SdPlace *self)
{
}
