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

char *
sd_plot_describe (const SdPlot *self)
{
  GString *text = g_string_new (NULL);

  for (guint s = 0; s < self->series->len; s++)
    {
      const SdSeries *series = self->series->pdata[s];
      double value = series->points->len && self->style == SD_PLOT_LINES
                         ? g_array_index (series->points, SdPoint, series->points->len - 1).y
                     : self->style == SD_PLOT_LINES ? NAN
                                                    : 0;

      for (guint i = 0; self->style == SD_PLOT_BARS && i < series->points->len; i++)
        value += g_array_index (series->points, SdPoint, i).y;
      if (self->style == SD_PLOT_POINTS)
        sd_append_item (text, ", ",
                        ngettext ("%s: %'u point", "%s: %'u points", series->points->len),
                        series->name, series->points->len);
      else
        {
          sd_append_item (text, ", ",
                          self->style == SD_PLOT_LINES ? _ ("%s, latest: ") : _ ("%s, in all: "),
                          series->name);
          sd_append_number (text, self->y_kind, value, 0);
        }
    }
  return g_string_free (text, FALSE);
}
