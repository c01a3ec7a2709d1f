/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws one SdCell: its label, its mark, its bar, and a group's disclosure triangle. It is a text
 * renderer so that screen readers get the label. */
#pragma once

#include "core/view.h"

#include <gtk/gtk.h>

#define SD_CELL_PADDING 6
/* Room for the triangle, before the first column of a page that folds. */
#define SD_GUTTER 13
#define SD_NESTING 8
#define SD_MARK_WIDTH 16

#define SD_TYPE_RENDERER (sd_renderer_get_type ())
G_DECLARE_FINAL_TYPE (SdRenderer, sd_renderer, SD, RENDERER, GtkCellRendererText)

GtkCellRenderer *sd_renderer_new (const SdColumn *column, gboolean gutter);
void sd_renderer_set (SdRenderer *self, const SdRow *row, const SdCell *cell);
