/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/language.h"

#include "config.h"

#include <glib/gi18n.h>

void
sd_language_init (void)
{
  const char *folder = g_getenv ("SDECK_LOCALE_DIR");

  /* With C's character set, GLib and libc would print question marks for all beyond ASCII. */
  if (g_strcmp0 (setlocale (LC_CTYPE, NULL), "C") == 0)
    setlocale (LC_CTYPE, "C.UTF-8");
  bindtextdomain (GETTEXT_PACKAGE, folder ? folder : SD_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
sd_language_drop (void)
{
  g_setenv ("LANGUAGE", "C", TRUE);
  setlocale (LC_MESSAGES, "C");
  setlocale (LC_NUMERIC, "C");
  setlocale (LC_TIME, "C");
}

locale_t
sd_language_suspend (void)
{
  static locale_t plain;

  if (g_once_init_enter (&plain))
    g_once_init_leave (&plain, newlocale (LC_ALL_MASK, "C", NULL));
  return uselocale (plain);
}
