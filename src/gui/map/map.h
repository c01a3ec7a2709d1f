/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The node map: one drawing area for any number of nodes.
 *
 * "selection-changed": by the user. "pointed": the pointer or the cursor is on another node.
 * "menu" (const GdkRectangle *area): show the context menu; the area is NULL for the pointer. */
#pragma once

#include "core/map/chart.h"

#include <gtk/gtk.h>

#define SD_TYPE_MAP (sd_map_get_type ())
G_DECLARE_FINAL_TYPE (SdMap, sd_map, SD, MAP, GtkDrawingArea)

/* Takes @chart. */
void sd_map_set_chart (SdMap *self, SdChart *chart);
/* Both take host lists. Lit nodes are those of the table's selection. */
void sd_map_set_selected (SdMap *self, const char *hostlist);
void sd_map_set_lit (SdMap *self, const char *hostlist);
/* Positive steps zoom in; 0 fits the whole cluster again. */
void sd_map_zoom (SdMap *self, int steps);

char *sd_map_selected (SdMap *self);
const SdNode *sd_map_pointed (SdMap *self);
GtkAdjustment *sd_map_adjustment (SdMap *self);
