/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/journal.h"

#include "core/bounds.h"
#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each line starts with this, so that releases can share one file. */
#define VERSION_MARK "1 "

static char *
journal_path (void)
{
  const char *state = g_getenv ("XDG_STATE_HOME");

  if (state && g_path_is_absolute (state))
    return g_build_filename (state, "sdeck", "journal", NULL);
  return g_build_filename (g_get_home_dir (), ".local", "state", "sdeck", "journal", NULL);
}

gboolean
sd_journal_append (GVariant *entry, GError **error)
{
  g_autofree char *path = journal_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  /* The first line end keeps this entry clear of one that a full disk has cut short. */
  g_autoptr (GString) line = g_string_append_c (
      g_variant_print_string (entry, g_string_new ("\n" VERSION_MARK), FALSE), '\n');
  int fd = g_mkdir_with_parents (folder, 0700) == 0
               ? open (path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600)
               : -1;
  int code = fd < 0 ? errno : 0;
  gssize written = fd < 0 ? 0 : write (fd, line->str, line->len);

  if (!code && written != (gssize) line->len)
    code = written < 0 ? errno : ENOSPC;
  if (fd >= 0 && close (fd) != 0 && !code)
    code = errno;
  return !code
         || sd_fail (error, SD_ERROR_FAILED, _ ("Could not write the journal %s: %s"), path,
                     g_strerror (code));
}

/* Reads the line from @start to @end, unless a later one has replaced it. */
static gboolean
read_line (const char *start, const char *end, GHashTable *seen, GPtrArray *deeds)
{
  g_autoptr (GVariant) entry = NULL;
  g_autofree char *head = NULL;
  const char *comma = memchr (start, ',', end - start);

  if (!comma || !g_str_has_prefix (start, VERSION_MARK)
      || !g_utf8_validate (start, end - start, NULL))
    return FALSE;
  /* The id comes first, which saves parsing what is replaced. */
  head = g_strndup (start, comma - start);
  if (g_hash_table_contains (seen, head))
    return TRUE;
  if (!(entry = g_variant_parse (G_VARIANT_TYPE (SD_ENTRY_TYPE), start + strlen (VERSION_MARK), end,
                                 NULL, NULL)))
    return FALSE;
  g_hash_table_add (seen, g_steal_pointer (&head));
  sd_deeds_add_entry (deeds, entry);
  return TRUE;
}

guint
sd_journal_parse (const char *text, gsize length, GPtrArray *deeds)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint damaged = 0;

  for (const char *end = text + length, *start; end > text; end = start - (start > text))
    {
      start = memrchr (text, '\n', end - text);
      start = start ? start + 1 : text;
      if (start + strspn (start, " \t\r") < end)
        damaged += !read_line (start, end, seen, deeds);
    }
  return damaged;
}

/* The file, or the end of one that is too large. Sets errno where it returns NULL. */
static char *
read_end (const char *path, gsize *length, gboolean *cut)
{
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  g_autofree char *text = NULL;
  struct stat status;
  gssize got = -1;

  if (fd < 0)
    return NULL;
  if (fstat (fd, &status) == 0)
    {
      gsize size = MIN (status.st_size, SD_LARGEST_JOURNAL);

      *cut = status.st_size > SD_LARGEST_JOURNAL;
      got = pread (fd, text = g_malloc0 (size + 1), size, status.st_size - size);
    }
  close (fd);
  *length = MAX (got, 0);
  return got < 0 ? NULL : g_steal_pointer (&text);
}

GPtrArray *
sd_journal_read (GError **error)
{
  g_autofree char *path = journal_path ();
  GPtrArray *deeds = sd_deeds_new ();
  gboolean cut = FALSE;
  gsize length = 0;
  g_autofree char *text = read_end (path, &length, &cut);
  int code = text ? 0 : errno;
  guint damaged = text ? sd_journal_parse (text, length, deeds) : 0;

  if (code && code != ENOENT)
    sd_fail (error, SD_ERROR_FAILED, _ ("Could not read the journal %s: %s"), path,
             g_strerror (code));
  else if (cut)
    sd_fail (error, SD_ERROR_FAILED,
             _ ("Only the latest %d MiB of %s are shown. The older entries stay in the file."),
             SD_LARGEST_JOURNAL >> 20, path);
  else if (damaged)
    sd_fail (error, SD_ERROR_FAILED,
             ngettext ("%'u line of %s is damaged or from a later release, and is not shown",
                       "%'u lines of %s are damaged or from a later release, and are not shown",
                       damaged),
             damaged, path);
  return deeds;
}
