/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/script-file.h"

#include "core/bounds.h"
#include "core/error.h"

#include <glib/gi18n.h>

static gboolean
check_path (const char *path, GError **error)
{
  if (!g_utf8_validate (path, -1, NULL))
    return sd_fail (error, SD_ERROR_INVALID, _ ("The file’s name is not UTF-8 text. Rename it."));
  return *path == '/' || g_str_has_prefix (path, "~/")
         || sd_fail (error, SD_ERROR_INVALID,
                     _ ("The file needs a whole path, which starts with / or ~/."));
}

char *
sd_script_file_read (SdAgent *agent, char **path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) answer = NULL;
  g_autoptr (GVariant) bytes = NULL;
  const char *text;
  gint64 size;
  gsize length;

  if (!check_path (*path, error)
      || !(answer
           = sd_agent_call (agent, SD_MESSAGE_READ,
                            g_variant_new ("(ssxu)", *path, "", (gint64) 0, SD_LARGEST_SCRIPT),
                            cancellable, error)))
    return NULL;
  g_free (*path);
  g_variant_get (answer, "(stxx@ay)", path, NULL, &size, NULL, &bytes);
  text = g_variant_get_fixed_array (bytes, &length, 1);
  if (size > SD_LARGEST_SCRIPT)
    sd_fail (error, SD_ERROR_INVALID, _ ("%s is not a script: it is larger than %d MiB."), *path,
             SD_LARGEST_SCRIPT >> 20);
  else if (length && !g_utf8_validate (text, length, NULL))
    sd_fail (error, SD_ERROR_INVALID,
             _ ("%s is not UTF-8 text. Save it as UTF-8, or convert it with iconv."), *path);
  else
    return g_strndup (length ? text : "", length);
  return NULL;
}

gboolean
sd_script_file_write (SdAgent *agent, char **path, const char *text, const char *expected,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) answer = NULL;

  if (!check_path (*path, error)
      || !(answer
           = sd_agent_call (agent, SD_MESSAGE_WRITE,
                            g_variant_new ("(ssms)", *path, text, expected), cancellable, error)))
    return FALSE;
  g_free (*path);
  *path = g_variant_dup_string (answer, NULL);
  return TRUE;
}
