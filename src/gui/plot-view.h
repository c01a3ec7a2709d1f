/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Draws an SdPlot. */
#pragma once

#include "core/plot.h"

#include <gtk/gtk.h>

/* Makes the children of @box show @plots, an array that owns its SdPlots and is emptied. */
void sd_plot_box_set (GtkWidget *box, GPtrArray *plots);
