/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shared by the files of the node map. */
#pragma once

#include "gui/map/map.h"

#define SD_MAP_MARGIN 6

/* All that decides how a cell is painted. */
typedef struct
{
  guint8 shade, mark;
  guint8 selected, lit, dimmed;
  guint8 bars[3]; /* percent of CPUs, memory and GPUs; SD_NO_BAR where there are none */
} SdLook;

#define SD_NO_BAR 255

struct _SdMap
{
  GtkDrawingArea parent;
  GtkAdjustment *adjustment;
  SdChart *chart;
  SdGrid grid;
  double zoom;
  SdLook *looks;
  GHashTable *selected, *lit; /* names */

  int pointed, cursor, anchor; /* cells, or -1 */
  gboolean pressed, dragging;
  GdkPoint drag_from, drag_to;
  GHashTable *before_drag;
};

/* map.c: brings the looks up to date, and repaints the cells that have changed. */
void sd_map_refresh (SdMap *self);
/* In the widget's own coordinates. */
GdkRectangle sd_map_cell_area (SdMap *self, guint cell);
GdkRectangle sd_map_drag_area (SdMap *self);
void sd_map_repaint_cell (SdMap *self, int cell);

/* map-paint.c */
gboolean sd_map_draw (GtkWidget *widget, cairo_t *cr);

/* map-input.c */
void sd_map_class_init_input (GtkWidgetClass *klass);
