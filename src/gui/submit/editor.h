/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A script's text, with its templates and its file. No edit is dropped and no file replaced
 * without asking.
 *
 * "report" (const char *text, gboolean mistake); "opened" (const char *folder). */
#pragma once

#include "gui/context.h"

#define SD_TYPE_EDITOR (sd_editor_get_type ())
G_DECLARE_FINAL_TYPE (SdEditor, sd_editor, SD, EDITOR, GtkBox)

/* An empty @text is the first template. */
void sd_editor_start (SdEditor *self, SdContext *context, const char *text);
GtkTextBuffer *sd_editor_buffer (SdEditor *self);
/* As sbatch wants it. */
char *sd_editor_text (SdEditor *self);
/* The file that it came from or went to, or an empty text. */
const char *sd_editor_path (SdEditor *self);
/* Calls @func now if there are no unsaved edits, and else once the user has given them up. */
void sd_editor_leave (SdEditor *self, void (*func) (gpointer data), gpointer data);
