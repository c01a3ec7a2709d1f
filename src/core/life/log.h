/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include <glib.h>

/* Turns a stream of bytes into lines as a terminal would leave them. */
typedef struct
{
  GString *unfinished; /* the bytes after the last line end */
  gboolean overlong;   /* its start has been cut off */
} SdLog;

#define SD_LONGEST_LOG_LINE 4000

void sd_log_init (SdLog *self);
void sd_log_clear (SdLog *self);
/* Appends to @lines the text of the lines that @bytes finish. */
void sd_log_feed (SdLog *self, const char *bytes, gsize length, GString *lines);
/* Appends the text of the unfinished line. */
void sd_log_append_unfinished (const SdLog *self, GString *out);
