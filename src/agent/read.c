/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a piece of a job's output. */
#include "agent/files.h"
#include "core/error.h"
#include "protocol/message.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_PIECE (4 << 20)

char *
sd_expand_home (const char *path)
{
  return *path == '~' && (path[1] == '/' || !path[1])
             ? g_strconcat (g_get_home_dir (), path + 1, NULL)
             : g_strdup (path);
}

/* A pattern with several matches could lead to another job's file. */
static char *
find (const char *path, const char *pattern)
{
  glob_t matches = { 0 };
  char *found;

  if (!*pattern || access (path, F_OK) == 0 || errno != ENOENT)
    return sd_expand_home (path);
  found = g_strdup (glob (pattern, GLOB_NOSORT, NULL, &matches) == 0 && matches.gl_pathc == 1
                        ? matches.gl_pathv[0]
                        : path);
  globfree (&matches);
  return found;
}

static gboolean
fail (const char *path, int code, GError **error)
{
  return sd_fail (error,
                  code == ENOENT   ? SD_ERROR_GONE
                  : code == EACCES ? SD_ERROR_DENIED
                                   : SD_ERROR_FAILED,
                  _ ("Cannot read %s: %s"), path, g_strerror (code));
}

static gboolean
send_piece (int fd, int file, const char *name, gint64 offset, guint32 size, GError **error)
{
  g_autofree char *bytes = g_malloc (size);
  struct stat status;
  gssize length;

  if (fstat (file, &status) != 0)
    return fail (name, errno, error);
  offset = offset < 0 ? MAX (status.st_size - size, 0) : offset;
  if ((length = pread (file, bytes, size, offset)) < 0)
    return fail (name, errno, error);
  return sd_message_write (
      fd, SD_MESSAGE_BYTES,
      g_variant_new ("(stxx@ay)", name, (guint64) status.st_ino, (gint64) status.st_size, offset,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes, length, 1)),
      error);
}

gboolean
sd_read_serve (int fd, GVariant *request, GError **error)
{
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;
  const char *wanted, *pattern;
  struct stat status;
  gboolean sent;
  gint64 offset;
  guint32 size;
  int file;

  g_variant_get (request, "(&s&sxu)", &wanted, &pattern, &offset, &size);
  path = find (wanted, pattern);
  name = g_utf8_make_valid (path, -1);
  /* Opening a FIFO or a device could take another reader's data, or block. */
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    return sd_fail (error, SD_ERROR_INVALID, _ ("%s is not a regular file"), name);
  if ((file = open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)) < 0)
    return fail (name, errno, error);
  sent = send_piece (fd, file, name, offset, MIN (size, LARGEST_PIECE), error);
  close (file);
  return sent;
}
