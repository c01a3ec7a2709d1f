/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Saves a job's script. */
#include "agent/files.h"
#include "core/error.h"
#include "protocol/message.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean
check_unchanged (const char *path, const struct stat *status, const char *expected, GError **error)
{
  g_autofree char *present = NULL;

  if (!S_ISREG (status->st_mode))
    return sd_fail (error, SD_ERROR_INVALID, _ ("%s is not a regular file"), path);
  if (!expected
      || ((gsize) status->st_size == strlen (expected)
          && g_file_get_contents (path, &present, NULL, NULL) && strcmp (present, expected) == 0))
    return TRUE;
  return sd_fail (
      error, SD_ERROR_FAILED, "%s",
      *expected ? _ ("Something else has changed the file, so it was not replaced. Use Save As.")
                : _ ("There is a file of that name already, so it was not replaced."));
}

/* If the group cannot be kept, the user's own must not get its rights. */
static void
restore_access (const char *path, const struct stat *old)
{
  gboolean same_group = chown (path, -1, old->st_gid) == 0;

  chmod (path, old->st_mode & (same_group ? ACCESSPERMS : S_IRWXU | S_IRWXO));
}

/* The file is replaced whole, which must neither cut a link to it nor change who may read it. */
static gboolean
replace (const char *path, const char *text, const struct stat *old, GError **error)
{
  g_autofree char *target = old ? realpath (path, NULL) : NULL;
  g_autoptr (GError) failure = NULL;
  mode_t usual = umask (0077);
  gboolean saved;

  if (!old)
    umask (usual);
  saved = g_file_set_contents (target ? target : path, text, -1, &failure);
  umask (usual);
  if (saved && old)
    restore_access (path, old);
  return saved || sd_fail (error, SD_ERROR_FAILED, "%s", failure->message);
}

gboolean
sd_write_serve (int fd, GVariant *request, GError **error)
{
  const char *typed, *text, *expected;
  g_autofree char *path = NULL;
  struct stat status;
  gboolean exists;

  g_variant_get (request, "(&s&sm&s)", &typed, &text, &expected);
  path = sd_expand_home (typed);
  exists = stat (path, &status) == 0;
  if (exists && !check_unchanged (path, &status, expected, error))
    return FALSE;
  if (exists && access (path, W_OK) != 0)
    return sd_fail (error, SD_ERROR_DENIED, _ ("You may not write to %s"), path);
  return replace (path, text, exists ? &status : NULL, error)
         && sd_message_write (fd, SD_MESSAGE_WRITTEN,
                              g_variant_new_take_string (g_utf8_make_valid (path, -1)), error);
}
