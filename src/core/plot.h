/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A small chart, as data. */
#pragma once

#include "core/column.h"
#include "core/map/chart.h"

typedef enum
{
  SD_PLOT_LINES,
  SD_PLOT_BARS,
  SD_PLOT_POINTS
} SdPlotStyle;

typedef struct
{
  double x, y;
} SdPoint;

typedef struct
{
  const char *name; /* translated */
  SdShade shade;
  GArray *points; /* a line is broken where y is NAN */
} SdSeries;

typedef struct
{
  const char *title; /* translated */
  SdPlotStyle style;
  SdKind x_kind, y_kind; /* with SD_KIND_TEXT for x, each series is one bar across */
  double bar_width;      /* in units of x */
  double guide;          /* a level to compare with, such as what was asked for; or 0 */
  gboolean diagonal;     /* draw where x equals y, on logarithmic axes */
  GPtrArray *series;
} SdPlot;

SdPlot *sd_plot_new (const char *title, SdPlotStyle style, SdKind x_kind, SdKind y_kind);
void sd_plot_free (SdPlot *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdPlot, sd_plot_free)

SdSeries *sd_plot_add_series (SdPlot *self, const char *name, SdShade shade);
void sd_series_add (SdSeries *self, double x, double y);
/* The corners of all points. FALSE if there are none. */
gboolean sd_plot_extent (const SdPlot *self, SdPoint *low, SdPoint *high);
/* In words, for screen readers. */
char *sd_plot_describe (const SdPlot *self);
