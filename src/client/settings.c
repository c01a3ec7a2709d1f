/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/settings.h"

#include "client/settings-file.h"
#include "core/site.h"
#include "core/text.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <string.h>

#define SAVE_DELAY_MS 400
#define DEFAULT_REFRESH 5
#define MOST_RECENT 10

struct _SdSettings
{
  GObject parent;
  SdSettings *origin; /* kept, since ending it would wait for the disk */
  GKeyFile *site, *user;
  GKeyFile *local_site; /* what @site is unless another host's was adopted */
  GKeyFile *changes;    /* not yet handed to the writer */
  GKeyFile *unsaved;    /* the writer's own: what it has failed to save, and will try again */
  GThreadPool *writer;
  guint save_id;
  GAsyncQueue *problems;
};

G_DEFINE_TYPE (SdSettings, sd_settings, G_TYPE_OBJECT)

static guint problem_signal;

static gboolean
announce (gpointer self)
{
  g_signal_emit (self, problem_signal, 0);
  return G_SOURCE_REMOVE;
}

/* On any thread. Takes @message. */
static void
report (SdSettings *self, char *message)
{
  g_async_queue_push (self->problems, message);
  g_idle_add (announce, self);
}

char *
sd_settings_take_problem (SdSettings *self)
{
  return g_async_queue_try_pop (self->problems);
}

static void
write_changes (gpointer data, gpointer owner)
{
  SdSettings *self = owner;
  g_autoptr (GKeyFile) changes = data;
  g_autofree char *path = sd_settings_user_path ();
  g_autoptr (GError) error = NULL;

  if (self->unsaved)
    sd_settings_changes_add (self->unsaved, changes);
  else
    self->unsaved = g_steal_pointer (&changes);
  if (sd_settings_file_write (path, self->unsaved, &error))
    g_clear_pointer (&self->unsaved, g_key_file_unref);
  else
    report (self, g_strdup_printf (_ ("Your settings could not be saved. %s"), error->message));
}

static gboolean
save (gpointer data)
{
  SdSettings *self = data;

  self->save_id = 0;
  if (!self->writer)
    self->writer = g_thread_pool_new (write_changes, self, 1, FALSE, NULL);
  g_thread_pool_push (self->writer, g_steal_pointer (&self->changes), NULL);
  return G_SOURCE_REMOVE;
}

void
sd_settings_flush (SdSettings *self)
{
  g_clear_handle_id (&self->save_id, g_source_remove);
  if (self->writer)
    g_thread_pool_free (g_steal_pointer (&self->writer), FALSE, TRUE);
  if (self->changes || self->unsaved)
    write_changes (self->changes ? g_steal_pointer (&self->changes) : g_key_file_new (), self);
}

static GKeyFile *
holder (SdSettings *self, const char *group, const char *key)
{
  return g_key_file_has_key (self->user, group, key, NULL) ? self->user : self->site;
}

void
sd_settings_complain (SdSettings *self, const char *key, const char *reason)
{
  report (self, g_strdup_printf (_ ("The setting “%s” has a mistake: %s"), key, reason));
}

/* Such as a value that is not UTF-8. It is reported once. */
static void
drop_if_unreadable (SdSettings *self, GKeyFile *file, const char *group, const char *key,
                    const GError *error)
{
  if (error && g_key_file_remove_key (file, group, key, NULL))
    sd_settings_complain (self, key, error->message);
}

char *
sd_settings_get (SdSettings *self, const char *group, const char *key)
{
  GKeyFile *file = holder (self, group, key);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_key_file_get_string (file, group, key, &error);

  drop_if_unreadable (self, file, group, key, error);
  return error ? NULL : g_steal_pointer (&text);
}

static int
read_int (SdSettings *self, GKeyFile *file, const char *group, const char *key, int fallback,
          int least, int most)
{
  g_autofree char *text = g_key_file_get_string (file, group, key, NULL);
  gint64 number = fallback;

  if (text && !g_ascii_string_to_signed (text, 10, least, most, &number, NULL))
    {
      report (self,
              g_strdup_printf (
                  _ ("The setting “%s” is ignored: “%s” is not a whole number from %d to %d."), key,
                  text, least, most));
      g_key_file_remove_key (file, group, key, NULL);
    }
  return number;
}

int
sd_settings_get_int (SdSettings *self, const char *group, const char *key, int fallback, int least,
                     int most)
{
  return read_int (self, holder (self, group, key), group, key, fallback, least, most);
}

gboolean
sd_settings_get_flag (SdSettings *self, const char *group, const char *key, gboolean fallback)
{
  g_autofree char *text = sd_settings_get (self, group, key);
  g_autoptr (GError) error = NULL;
  gboolean flag = fallback;

  if (text && !sd_parse_flag (text, &flag, &error))
    sd_settings_complain (self, key, error->message);
  return flag;
}

GStrv
sd_settings_get_list (SdSettings *self, gboolean site, const char *group, const char *key)
{
  GKeyFile *file = site ? self->site : holder (self, group, key);
  g_autoptr (GError) error = NULL;
  GStrv list = g_key_file_get_string_list (file, group, key, NULL, &error);

  drop_if_unreadable (self, file, group, key, error);
  for (guint i = 0; list && list[i]; i++)
    g_strstrip (list[i]);
  return list ? list : g_new0 (char *, 1);
}

guint
sd_settings_refresh (SdSettings *self, guint seconds)
{
  guint least = read_int (self, self->site, SD_GENERAL, "min_refresh", 1, 1, SD_LONGEST_REFRESH);

  if (!seconds)
    seconds
        = sd_settings_get_int (self, SD_GENERAL, "refresh", DEFAULT_REFRESH, 1, SD_LONGEST_REFRESH);
  return MAX (seconds, least);
}

void
sd_settings_adopt_site (SdSettings *self, const char *text)
{
  static const char *const keys[] = { "min_refresh", "refresh", "reasons", "help", "links" };
  g_autoptr (GKeyFile) values = g_key_file_new ();
  g_autofree char *local = g_key_file_to_data (self->local_site, NULL, NULL);

  g_key_file_unref (self->site);
  sd_settings_text_read (local, self->site = g_key_file_new ());
  sd_settings_text_read (text, values);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *value = g_key_file_get_value (values, SD_GENERAL, keys[i], NULL);

      if (value)
        g_key_file_set_value (self->site, SD_GENERAL, keys[i], value);
      else
        g_key_file_remove_key (self->site, SD_GENERAL, keys[i], NULL);
    }
}

/* Queues the user's present value of the key for saving, unless it is still @old, which it takes.
 */
static void
note_change (SdSettings *self, const char *group, const char *key, char *old)
{
  g_autofree char *before = old;
  g_autofree char *value = g_key_file_get_value (self->user, group, key, NULL);

  if (g_strcmp0 (before, value) == 0)
    return;
  if (!self->changes)
    self->changes = g_key_file_new ();
  g_key_file_set_value (self->changes, group, key, sd_or_empty (value));
  g_clear_handle_id (&self->save_id, g_source_remove);
  self->save_id = g_timeout_add (SAVE_DELAY_MS, save, self);
}

void
sd_settings_set (SdSettings *self, const char *group, const char *key, const char *value)
{
  char *old = g_key_file_get_value (self->user, group, key, NULL);

  if (value)
    g_key_file_set_string (self->user, group, key, value);
  else
    g_key_file_remove_key (self->user, group, key, NULL);
  note_change (self, group, key, old);
}

void
sd_settings_set_int (SdSettings *self, const char *group, const char *key, int value)
{
  g_autofree char *text = g_strdup_printf ("%d", value);

  sd_settings_set (self, group, key, text);
}

void
sd_settings_set_flag (SdSettings *self, const char *group, const char *key, gboolean value)
{
  sd_settings_set (self, group, key, value ? "true" : "false");
}

void
sd_settings_remember (SdSettings *self, const char *group, const char *key, const char *value)
{
  g_auto (GStrv) earlier = sd_settings_get_list (self, FALSE, group, key);
  char *old = g_key_file_get_value (self->user, group, key, NULL);
  const char *list[MOST_RECENT] = { value };
  guint count = 1;

  for (guint i = 0; earlier[i] && count < MOST_RECENT; i++)
    if (strcmp (earlier[i], value) != 0)
      list[count++] = earlier[i];
  g_key_file_set_string_list (self->user, group, key, list, count);
  note_change (self, group, key, old);
}

static void
sd_settings_finalize (GObject *object)
{
  SdSettings *self = SD_SETTINGS (object);

  sd_settings_flush (self);
  while (g_idle_remove_by_data (self))
    continue;
  g_clear_pointer (&self->unsaved, g_key_file_unref);
  g_clear_object (&self->origin);
  g_key_file_unref (self->local_site);
  g_key_file_unref (self->site);
  g_key_file_unref (self->user);
  g_async_queue_unref (self->problems);
  G_OBJECT_CLASS (sd_settings_parent_class)->finalize (object);
}

static void
sd_settings_class_init (SdSettingsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_settings_finalize;
  problem_signal = g_signal_new ("problem", SD_TYPE_SETTINGS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

/* Takes @path, which may be NULL. */
static GKeyFile *
read_file (SdSettings *self, char *path)
{
  g_autofree char *owned = path;
  g_autoptr (GError) error = NULL;
  GKeyFile *values = g_key_file_new ();

  if (owned && !sd_settings_file_read (owned, values, &error))
    report (self, g_strdup_printf (_ ("Settings are ignored. %s"), error->message));
  return values;
}

static void
sd_settings_init (SdSettings *self)
{
  self->problems = g_async_queue_new_full (g_free);
}

SdSettings *
sd_settings_new (void)
{
  SdSettings *self = g_object_new (SD_TYPE_SETTINGS, NULL);

  self->local_site = read_file (self, sd_site_file_path ());
  self->site = g_key_file_ref (self->local_site);
  self->user = read_file (self, sd_settings_user_path ());
  return self;
}

SdSettings *
sd_settings_share (SdSettings *origin)
{
  SdSettings *self = g_object_new (SD_TYPE_SETTINGS, NULL);

  self->origin = g_object_ref (origin);
  self->local_site = g_key_file_ref (origin->local_site);
  self->site = g_key_file_ref (origin->local_site);
  self->user = g_key_file_ref (origin->user);
  return self;
}
