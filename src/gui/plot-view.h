/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws an SdPlot. */
#pragma once

#include "core/plot.h"

#include <gtk/gtk.h>

#define SD_TYPE_PLOT_VIEW (sd_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (SdPlotView, sd_plot_view, SD, PLOT_VIEW, GtkDrawingArea)

/* Takes @plot. */
void sd_plot_view_set (SdPlotView *self, SdPlot *plot);
/* Makes the children of @box show @plots, an array that owns its SdPlots and is emptied. */
void sd_plot_box_set (GtkWidget *box, GPtrArray *plots);
