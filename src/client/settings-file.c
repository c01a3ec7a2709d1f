/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/settings-file.h"

#include "core/bounds.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT_VERSION 1

char *
sd_settings_user_path (void)
{
  return g_build_filename (g_get_user_config_dir (), "sdeck", "settings.ini", NULL);
}

typedef void (*KeyFunc) (const char *group, const char *key, const char *value, GKeyFile *target);

static void
foreach_key (GKeyFile *file, KeyFunc func, GKeyFile *target)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);

  for (guint g = 0; groups[g]; g++)
    {
      g_auto (GStrv) keys = g_key_file_get_keys (file, groups[g], NULL, NULL);

      for (guint k = 0; keys[k]; k++)
        {
          g_autofree char *value = g_key_file_get_value (file, groups[g], keys[k], NULL);

          func (groups[g], keys[k], g_strstrip (value), target);
        }
    }
}

static void
copy (const char *group, const char *key, const char *value, GKeyFile *target)
{
  g_key_file_set_value (target, group, key, value);
}

void
sd_settings_changes_add (GKeyFile *changes, GKeyFile *later)
{
  foreach_key (later, copy, changes);
}

static void
copy_folded (const char *group, const char *key, const char *value, GKeyFile *target)
{
  g_autofree char *lower_group = g_strstrip (g_ascii_strdown (group, -1));
  g_autofree char *lower_key = g_ascii_strdown (key, -1);

  if (*lower_group && *value)
    g_key_file_set_value (target, lower_group, lower_key, value);
}

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* GKeyFile knows neither a byte order mark nor a carriage return that ends a line by itself. */
static gboolean
parse (GKeyFile *file, char *text, gsize length, GError **error)
{
  gsize start = g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;

  for (char *at = text; (at = strchr (at, '\r')); at++)
    *at = at[1] == '\n' ? '\r' : '\n';
  return g_key_file_load_from_data (file, text + start, length - start,
                                    G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, error);
}

static gboolean
load (GKeyFile *file, const char *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *text = NULL;
  GStatBuf status = { .st_mode = S_IFREG };
  gsize length;

  if (g_stat (path, &status) == 0 && status.st_size > SD_LARGEST_SETTINGS)
    failure = g_error_new (G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_PARSE,
                           _ ("The file is larger than %d MiB"), SD_LARGEST_SETTINGS >> 20);
  else if (!S_ISREG (status.st_mode))
    failure = g_error_new (G_FILE_ERROR, G_FILE_ERROR_INVAL, _ ("Not a regular file"));
  else if ((g_file_get_contents (path, &text, &length, &failure)
            && parse (file, text, length, &failure))
           || g_error_matches (failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return TRUE;
  g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", path);
  return FALSE;
}

gboolean
sd_settings_file_read (const char *path, GKeyFile *values, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  if (!load (file, path, error))
    return FALSE;
  foreach_key (file, copy_folded, values);
  return TRUE;
}

void
sd_settings_text_read (const char *text, GKeyFile *values)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree char *own = g_strdup (text);

  if (parse (file, own, strlen (own), NULL))
    foreach_key (file, copy_folded, values);
}

/* The way that @names spells @name. */
static const char *
spelling (GStrv names, const char *name)
{
  for (guint i = 0; names && names[i]; i++)
    if (g_ascii_strcasecmp (names[i], name) == 0)
      return names[i];
  return name;
}

static void
apply_change (const char *group, const char *key, const char *value, GKeyFile *file)
{
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  g_auto (GStrv) keys = g_key_file_get_keys (file, group = spelling (groups, group), NULL, NULL);

  if (*value)
    g_key_file_set_value (file, group, spelling (keys, key), value);
  else
    g_key_file_remove_key (file, group, spelling (keys, key), NULL);
}

static gboolean
merge (const char *path, GKeyFile *changes, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GKeyFile) folded = g_key_file_new ();
  g_autoptr (GError) damage = NULL;

  if (!load (file, path, &damage))
    {
      g_autofree char *aside = g_strdup_printf ("%s.damaged-%" G_GINT64_FORMAT, path,
                                                g_get_real_time () / G_USEC_PER_SEC);

      if (damage->domain != G_KEY_FILE_ERROR || g_rename (path, aside) != 0)
        {
          g_propagate_error (error, g_steal_pointer (&damage));
          return FALSE;
        }
    }
  foreach_key (file, copy_folded, folded);
  if (!g_key_file_has_key (folded, "sdeck", "version", NULL))
    apply_change ("sdeck", "version", G_STRINGIFY (FORMAT_VERSION), file);
  foreach_key (changes, apply_change, file);
  return g_key_file_save_to_file (file, path, error);
}

gboolean
sd_settings_file_write (const char *path, GKeyFile *changes, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int lock = g_mkdir_with_parents (folder, 0700) == 0 ? open (folder, O_RDONLY | O_CLOEXEC) : -1;
  /* Saving replaces the file, which must not cut a symbolic link to it. */
  char *target = realpath (path, NULL);
  gboolean merged;

  /* Keeps out the other windows on this host; without the lock the write is still atomic. */
  if (lock >= 0)
    flock (lock, LOCK_EX);
  merged = merge (target ? target : path, changes, error);
  free (target);
  if (lock >= 0)
    close (lock);
  return merged;
}
