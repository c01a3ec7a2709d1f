/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The key files behind the settings. These calls block. */
#pragma once

#include <glib.h>

char *sd_settings_user_path (void);

/* Adds the file's keys to @values, with lower-case names. A missing file is no error. */
gboolean sd_settings_file_read (const char *path, GKeyFile *values, GError **error);
/* The same for the text of one. */
void sd_settings_text_read (const char *text, GKeyFile *values);
/* Merges @changes into the file as it is now, since other windows and hosts share it. An empty
 * value removes its key. A file that cannot be parsed is first set aside. */
gboolean sd_settings_file_write (const char *path, GKeyFile *changes, GError **error);
void sd_settings_changes_add (GKeyFile *changes, GKeyFile *later);
