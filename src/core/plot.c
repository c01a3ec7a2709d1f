/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/plot.h"

#include "core/text.h"

#include <glib/gi18n.h>

static void
series_free (gpointer series)
{
  g_array_unref (((SdSeries *) series)->points);
  g_free (series);
}

SdPlot *
sd_plot_new (const char *title, SdPlotStyle style, SdKind x_kind, SdKind y_kind)
{
  SdPlot *self = g_new (SdPlot, 1);

  *self = (SdPlot){ title, style, x_kind, y_kind,
                    .series = g_ptr_array_new_with_free_func (series_free) };
  return self;
}

void
sd_plot_free (SdPlot *self)
{
  g_ptr_array_unref (self->series);
  g_free (self);
}

SdSeries *
sd_plot_add_series (SdPlot *self, const char *name, SdShade shade)
{
  SdSeries *series = g_new (SdSeries, 1);

  *series = (SdSeries){ name, shade, g_array_new (FALSE, FALSE, sizeof (SdPoint)) };
  g_ptr_array_add (self->series, series);
  return series;
}

void
sd_series_add (SdSeries *self, double x, double y)
{
  g_array_append_vals (self->points, &(SdPoint){ x, y }, 1);
}

gboolean
sd_plot_extent (const SdPlot *self, SdPoint *low, SdPoint *high)
{
  *low = (SdPoint){ INFINITY, INFINITY };
  *high = (SdPoint){ -INFINITY, -INFINITY };
  for (guint s = 0; s < self->series->len; s++)
    {
      GArray *points = ((const SdSeries *) self->series->pdata[s])->points;

      for (guint i = 0; i < points->len; i++)
        {
          SdPoint point = g_array_index (points, SdPoint, i);

          if (isnan (point.y))
            continue;
          *low = (SdPoint){ MIN (low->x, point.x), MIN (low->y, point.y) };
          *high = (SdPoint){ MAX (high->x, point.x), MAX (high->y, point.y) };
        }
    }
  return low->x <= high->x;
}

static void
describe_number (GString *text, const SdPlot *self, const char *label, double value)
{
  sd_append_item (text, ", ", "%s ", label);
  sd_append_number (text, self->y_kind, value, 0);
}

static void
describe_series (GString *text, const SdPlot *self, const SdSeries *series)
{
  double latest = NAN, highest = NAN, sum = 0;
  guint under_half = 0;

  for (guint i = 0; i < series->points->len; i++)
    {
      SdPoint point = g_array_index (series->points, SdPoint, i);

      latest = point.y;
      highest = fmax (highest, point.y);
      sum += isnan (point.y) ? 0 : point.y;
      under_half += point.y < point.x / 2;
    }
  sd_append_item (text, "; ", "%s", series->name);
  if (self->style == SD_PLOT_POINTS)
    sd_append_item (text, ", ", ngettext ("%'u point", "%'u points", series->points->len),
                    series->points->len);
  else if (self->style == SD_PLOT_LINES)
    describe_number (text, self, _ ("latest"), latest);
  else
    describe_number (text, self, _ ("in all"), sum);
  if (series->points->len > 1)
    describe_number (text, self, _ ("highest"), highest);
  if (self->diagonal)
    sd_append_item (text, ", ",
                    ngettext ("%'u used under half of its request",
                              "%'u used under half of their request", under_half),
                    under_half);
}

char *
sd_plot_describe (const SdPlot *self)
{
  SdPoint low, high;
  GString *text;

  if (!sd_plot_extent (self, &low, &high))
    return g_strdup (_ ("Nothing measured yet"));
  text = g_string_new (NULL);
  for (guint s = 0; s < self->series->len; s++)
    if (((const SdSeries *) self->series->pdata[s])->points->len)
      describe_series (text, self, self->series->pdata[s]);
  if (self->guide > 0)
    describe_number (text, self, _ ("out of"), self->guide);
  return g_string_free (text, FALSE);
}
