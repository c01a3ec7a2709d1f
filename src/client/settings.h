/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's settings over the site's. Groups and keys are lower case here, and any case in the
 * files. Changes are saved a moment later, on another thread. Emits "problem" when there is one to
 * take. */
#pragma once

#include <gio/gio.h>

#define SD_TYPE_SETTINGS (sd_settings_get_type ())
G_DECLARE_FINAL_TYPE (SdSettings, sd_settings, SD, SETTINGS, GObject)

#define SD_GENERAL "sdeck"
#define SD_LONGEST_REFRESH 86400

SdSettings *sd_settings_new (void);
/* For another window, whose site may differ. Reads no file. */
SdSettings *sd_settings_share (SdSettings *origin);

/* NULL where it is not set. */
char *sd_settings_get (SdSettings *self, const char *group, const char *key);
int sd_settings_get_int (SdSettings *self, const char *group, const char *key, int fallback,
                         int least, int most);
gboolean sd_settings_get_flag (SdSettings *self, const char *group, const char *key,
                               gboolean fallback);
/* Never NULL. With @site, only what the site's file says. */
GStrv sd_settings_get_list (SdSettings *self, gboolean site, const char *group, const char *key);
/* @seconds, or the setting for 0; but no less than the site's minimum. */
guint sd_settings_refresh (SdSettings *self, guint seconds);

/* Takes from another host's site file what concerns its cluster, and nothing about other hosts. */
void sd_settings_adopt_site (SdSettings *self, const char *text);

/* NULL removes the key. */
/* For a value that its reader cannot use. */
void sd_settings_complain (SdSettings *self, const char *key, const char *reason);

void sd_settings_set (SdSettings *self, const char *group, const char *key, const char *value);
void sd_settings_set_int (SdSettings *self, const char *group, const char *key, int value);
void sd_settings_set_flag (SdSettings *self, const char *group, const char *key, gboolean value);
/* Puts @value first in a list of recent ones. */
void sd_settings_remember (SdSettings *self, const char *group, const char *key, const char *value);

/* What has gone wrong with the files since the last call, or NULL. */
char *sd_settings_take_problem (SdSettings *self);
/* Blocks until all is written. */
void sd_settings_flush (SdSettings *self);
