/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A few figures over time, in bounded memory: when it is full, neighbours are averaged. */
#pragma once

#include "core/plot.h"

#define SD_TREND_SAMPLES 240
#define SD_TREND_FIGURES 4

typedef struct
{
  guint count;
  guint weight; /* how many readings make one sample */
  guint filled; /* how many the last has so far */
  double times[SD_TREND_SAMPLES];
  double figures[SD_TREND_SAMPLES][SD_TREND_FIGURES];
} SdTrend;

/* Starts from a zeroed struct. A reading that is not later than the last only fills its gaps. */
void sd_trend_add (SdTrend *self, gint64 time, const double figures[SD_TREND_FIGURES]);
void sd_trend_plot (const SdTrend *self, int figure, SdSeries *series);

/* The cluster's trend: allocation in percent, and jobs. */
void sd_trend_add_cluster (SdTrend *self, const SdSnapshot *snapshot);
SdPlot *sd_trend_plot_cluster (const SdTrend *self, gboolean queue);
