/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/trend.h"

#include <glib/gi18n.h>

enum
{
  CPUS,
  GPUS,
  RUNNING,
  WAITING
};

/* Gives @more its share, @part, in a mean; unknown values are left out. */
static double
blend (double mean, double more, double part)
{
  return isnan (mean) ? more : isnan (more) ? mean : mean + (more - mean) * part;
}

static void
halve (SdTrend *self)
{
  for (guint i = 0; i < self->count / 2; i++)
    {
      self->times[i] = self->times[2 * i + 1];
      for (int figure = 0; figure < SD_TREND_FIGURES; figure++)
        self->figures[i][figure]
            = blend (self->figures[2 * i][figure], self->figures[2 * i + 1][figure], 0.5);
    }
  self->count /= 2;
  self->filled = self->weight *= 2;
}

void
sd_trend_add (SdTrend *self, gint64 time, const double figures[SD_TREND_FIGURES])
{
  if (self->count && time <= self->times[self->count - 1])
    {
      for (int figure = 0; figure < SD_TREND_FIGURES; figure++)
        self->figures[self->count - 1][figure]
            = blend (self->figures[self->count - 1][figure], figures[figure], 0);
      return;
    }
  if (!self->count)
    self->filled = self->weight = 1;
  if (self->filled == self->weight && self->count == SD_TREND_SAMPLES)
    halve (self);
  if (self->filled == self->weight)
    {
      self->count++;
      self->filled = 0;
    }
  self->filled++;
  self->times[self->count - 1] = time;
  for (int figure = 0; figure < SD_TREND_FIGURES; figure++)
    self->figures[self->count - 1][figure]
        = blend (self->filled > 1 ? self->figures[self->count - 1][figure] : NAN, figures[figure],
                 1.0 / self->filled);
}

void
sd_trend_plot (const SdTrend *self, int figure, SdSeries *series)
{
  for (guint i = 0; i < self->count; i++)
    sd_series_add (series, self->times[i], self->figures[i][figure]);
}

static double
percent (gint64 part, gint64 whole)
{
  return whole > 0 ? 100.0 * part / whole : NAN;
}

void
sd_trend_add_cluster (SdTrend *self, const SdSnapshot *snapshot)
{
  const SdTotals *totals = &snapshot->totals;
  gboolean jobs = sd_snapshot_has_all_jobs (snapshot);

  if (sd_snapshot_has (snapshot, SD_SOURCE_NODES) || jobs)
    sd_trend_add (
        self,
        MAX (snapshot->fetched[SD_SOURCE_NODES].taken, snapshot->fetched[SD_SOURCE_JOBS].taken),
        (const double[]){ percent (totals->usage.used.cpus, totals->usage.total.cpus),
                          percent (totals->usage.used.gpus, totals->usage.total.gpus),
                          jobs ? totals->jobs[SD_PHASE_RUNNING] : NAN,
                          jobs ? totals->jobs[SD_PHASE_PENDING] : NAN });
}

SdPlot *
sd_trend_plot_cluster (const SdTrend *self, gboolean queue)
{
  SdPlot *plot = sd_plot_new (queue ? _ ("Jobs") : _ ("Allocated"), SD_PLOT_LINES, SD_KIND_TIME,
                              queue ? SD_KIND_COUNT : SD_KIND_PERCENT);

  sd_trend_plot (self, queue ? RUNNING : CPUS,
                 sd_plot_add_series (plot, queue ? _ ("running") : _ ("CPUs"), SD_SHADE_CATEGORY));
  if (queue || (self->count && !isnan (self->figures[self->count - 1][GPUS])))
    sd_trend_plot (
        self, queue ? WAITING : GPUS,
        sd_plot_add_series (plot, queue ? _ ("waiting") : _ ("GPUs"), SD_SHADE_CATEGORY + 1));
  plot->guide = queue ? 0 : 100;
  return plot;
}
