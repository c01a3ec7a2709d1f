/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Read-only text with a search box, under a row for its owner's controls. */
#pragma once

#include "gui/context.h"

#define SD_TYPE_TEXT_PANE (sd_text_pane_get_type ())
G_DECLARE_FINAL_TYPE (SdTextPane, sd_text_pane, SD, TEXT_PANE, GtkBox)

/* @name is for screen readers. */
SdTextPane *sd_text_pane_new (const char *name);
/* Returns @control. */
GtkWidget *sd_text_pane_add_control (SdTextPane *self, GtkWidget *control);
GtkTextView *sd_text_pane_view (SdTextPane *self);
/* Replaces the text. */
void sd_text_pane_show (SdTextPane *self, const char *text);
/* Shows a message in place of any text. */
void sd_text_pane_say (SdTextPane *self, const char *message);

/* Fetches SdPairs and shows their values as text, unless another call has come in between.
 * @sensitive, optional, is a control that is sensitive only while there is such a text. */
void sd_text_pane_fetch (SdTextPane *self, SdContext *context, SdAgent *agent, SdSource source,
                         const char *object, GtkWidget *sensitive);
/* Whether it shows a failure to fetch that may pass. */
gboolean sd_text_pane_is_in_outage (SdTextPane *self);
