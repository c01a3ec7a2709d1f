/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows a job's standard output or error while it is on screen. */
#pragma once

#include "core/life/output.h"
#include "gui/context.h"

#define SD_TYPE_OUTPUT_PANE (sd_output_pane_get_type ())
G_DECLARE_FINAL_TYPE (SdOutputPane, sd_output_pane, SD, OUTPUT_PANE, GtkBox)

SdOutputPane *sd_output_pane_new (SdContext *context);
/* @names is NULL for no job. @excuse, a static text, is why there can be no file; or NULL. */
void sd_output_pane_show (SdOutputPane *self, const SdOutputNames *names, const char *excuse);
/* Shows the last lines of the job's errors in @label, or hides that. */
void sd_output_tail_show (GtkLabel *label, SdContext *context, const SdOutputNames *names);
