/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/error.h"

GQuark
sd_error_quark (void)
{
  return g_quark_from_static_string ("sd-error");
}

gboolean
sd_fail (GError **error, SdError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (SD_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}
