/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/plot-view.h"

#include "gui/palette.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

#define MARGIN 8
#define SHORTEST_SPAN 60

#define SD_TYPE_PLOT_VIEW (sd_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (SdPlotView, sd_plot_view, SD, PLOT_VIEW, GtkDrawingArea)

struct _SdPlotView
{
  GtkDrawingArea parent;
  SdPlot *plot;
};

G_DEFINE_TYPE (SdPlotView, sd_plot_view, GTK_TYPE_DRAWING_AREA)

typedef struct
{
  const SdPlot *plot;
  cairo_t *cr;
  PangoLayout *layout;
  GdkRGBA text;
  gboolean dark;
  GdkRectangle area; /* inside the axes */
  SdPoint low, high;
  int line;
} Painter;

static void
use_text_colour (const Painter *p, double alpha)
{
  cairo_set_source_rgba (p->cr, p->text.red, p->text.green, p->text.blue, alpha);
}

static void
use_shade (const Painter *p, SdShade shade)
{
  GdkRGBA colour = sd_colour_from_rgb (sd_shade_rgb (shade, p->dark));

  gdk_cairo_set_source_rgba (p->cr, &colour);
}

/* Returns its width. With a negative @y it only measures. */
static int
put_text (const Painter *p, const char *text, int x, int y, double align)
{
  int width;

  pango_layout_set_text (p->layout, text, -1);
  pango_layout_get_pixel_size (p->layout, &width, NULL);
  cairo_move_to (p->cr, x - (int) (width * align), y);
  if (y >= 0)
    pango_cairo_show_layout (p->cr, p->layout);
  cairo_new_path (p->cr);
  return width;
}

static int
put_number (const Painter *p, SdKind kind, double number, int x, int y, double align)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (kind == SD_KIND_TIME && p->plot->style == SD_PLOT_BARS)
    {
      g_autoptr (GDateTime) day = g_date_time_new_from_unix_local (number);
      /* Translators: a strftime format, such as "Jan 31". */
      g_autofree char *date = g_date_time_format (day, _ ("%b %-d"));

      return put_text (p, date, x, y, align);
    }
  sd_append_number (
      text,
      kind == SD_KIND_COUNT && number < 10 && number != floor (number) ? SD_KIND_DECIMAL : kind,
      number, g_get_real_time () / G_USEC_PER_SEC);
  return put_text (p, text->str, x, y, align);
}

static double
fraction (const Painter *p, double value, double low, double high)
{
  return p->plot->diagonal ? log (MAX (value, low) / low) / log (high / low)
                           : (value - low) / (high - low);
}

static int
to_x (const Painter *p, double x)
{
  return p->area.x + lround (fraction (p, x, p->low.x, p->high.x) * p->area.width);
}

static int
to_y (const Painter *p, double y)
{
  return p->area.y + p->area.height
         - lround (fraction (p, y, p->low.y, p->high.y) * p->area.height);
}

/* The next of 1, 2, 4, 6, 8, 10, 20, ... whose half is also a round number. */
static double
round_up (double value)
{
  double unit = pow (10, floor (log10 (MAX (value, 1e-2))));

  return value <= unit ? unit : ceil (value / unit / 2) * 2 * unit;
}

static void
choose_axes (Painter *p)
{
  const SdPlot *plot = p->plot;

  if (plot->diagonal)
    {
      p->low.x = p->low.y = MAX (MIN (p->low.x, p->low.y) / 1.5, 1);
      p->high.x = p->high.y = MAX (MAX (p->high.x, p->high.y) * 1.5, 4);
      return;
    }
  p->low.y = 0;
  p->high.y = p->high.y <= plot->guide ? plot->guide
              : plot->y_kind == SD_KIND_COUNT || plot->y_kind == SD_KIND_PERCENT
                  ? round_up (p->high.y)
                  : p->high.y;
  p->high.y = p->high.y > 0 ? p->high.y : 2;
  p->high.x += plot->bar_width;
  if (p->high.x - p->low.x < (plot->style == SD_PLOT_LINES ? SHORTEST_SPAN : 1e-9))
    p->low.x = p->high.x - (plot->style == SD_PLOT_LINES ? SHORTEST_SPAN : 1);
}

static void
draw_axes (Painter *p)
{
  double levels[]
      = { p->low.y, p->plot->diagonal ? sqrt (p->low.y * p->high.y) : p->high.y / 2, p->high.y };
  int labels = 0, bottom = p->area.y + p->area.height;

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    labels = MAX (labels, put_number (p, p->plot->y_kind, levels[i], 0, -1, 0) + 5);
  p->area.x += labels;
  p->area.width -= labels;
  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    {
      use_text_colour (p, 0.15);
      cairo_rectangle (p->cr, p->area.x, to_y (p, levels[i]), p->area.width, 1);
      cairo_fill (p->cr);
      use_text_colour (p, 0.7);
      put_number (p, p->plot->y_kind, levels[i], p->area.x - 5, to_y (p, levels[i]) - p->line / 2,
                  1);
    }
  put_number (p, p->plot->x_kind, p->low.x, p->area.x, bottom + 2, 0);
  put_number (p, p->plot->x_kind,
              p->high.x - (p->plot->x_kind == SD_KIND_TIME ? p->plot->bar_width / 2 : 0),
              p->area.x + p->area.width, bottom + 2, 1);
  if (!p->plot->diagonal && !(p->plot->guide > 0 && p->plot->guide < p->high.y))
    return;
  cairo_set_line_width (p->cr, 1);
  cairo_move_to (p->cr, p->area.x, (p->plot->diagonal ? bottom : to_y (p, p->plot->guide)) + 0.5);
  cairo_line_to (p->cr, p->area.x + p->area.width,
                 (p->plot->diagonal ? p->area.y : to_y (p, p->plot->guide)) + 0.5);
  cairo_stroke (p->cr);
}

/* The bars of several series stand side by side. */
static void
draw_series (const Painter *p, guint index)
{
  const SdSeries *series = p->plot->series->pdata[index];
  double slot = p->plot->bar_width / p->plot->series->len;

  use_shade (p, series->shade);
  for (guint i = 0; i < series->points->len; i++)
    {
      SdPoint point = g_array_index (series->points, SdPoint, i);
      int x = to_x (p, point.x + index * slot), y = isnan (point.y) ? 0 : to_y (p, point.y),
          width = to_x (p, point.x + (index + 1) * slot) - x;

      if (isnan (point.y))
        cairo_new_sub_path (p->cr);
      else if (p->plot->style == SD_PLOT_BARS)
        cairo_rectangle (p->cr, x, y, MAX (width - (width > 2), 1), p->area.y + p->area.height - y);
      else if (p->plot->style == SD_PLOT_POINTS)
        cairo_rectangle (p->cr, x - 1, y - 1, 3, 3);
      else
        {
          /* A first point by itself would be no line. */
          cairo_line_to (p->cr, x - 2 * !cairo_has_current_point (p->cr), y);
          cairo_line_to (p->cr, x, y);
        }
    }
  cairo_set_line_width (p->cr, 2);
  cairo_set_line_join (p->cr, CAIRO_LINE_JOIN_BEVEL);
  /* So that colour is not all that tells two lines apart. */
  cairo_set_dash (p->cr, (const double[]){ 6, 2 }, p->plot->style == SD_PLOT_LINES && index ? 2 : 0,
                  0);
  (p->plot->style == SD_PLOT_LINES ? cairo_stroke : cairo_fill) (p->cr);
}

static void
draw_across (Painter *p)
{
  guint count = MIN (p->plot->series->len, (guint) MAX ((p->area.height + p->line) / p->line, 0));
  int names = 0, numbers = put_number (p, SD_KIND_COUNT, p->high.y, 0, -1, 0) + 4;

  for (guint i = 0; i < count; i++)
    names = MAX (names,
                 put_text (p, ((const SdSeries *) p->plot->series->pdata[i])->name, 0, -1, 0) + 6);
  for (guint i = 0; i < count; i++)
    {
      const SdSeries *series = p->plot->series->pdata[i];
      double value = g_array_index (series->points, SdPoint, 0).y;
      int y = p->area.y + i * p->line - 4,
          width = ceil (MAX (p->area.width - names - numbers, 0) * value / MAX (p->high.y, 1));

      use_shade (p, series->shade);
      cairo_rectangle (p->cr, p->area.x + names, y + 2, width, p->line - 4);
      cairo_fill (p->cr);
      use_text_colour (p, 0.85);
      put_text (p, series->name, p->area.x + names - 6, y, 1);
      put_number (p, SD_KIND_COUNT, value, p->area.x + names + width + 4, y, 0);
    }
}

static void
draw_heading (const Painter *p)
{
  int x = MARGIN;

  use_text_colour (p, 1);
  x += put_text (p, p->plot->title, x, 4, 0) + 12;
  for (guint i = 0;
       p->plot->x_kind != SD_KIND_TEXT && p->plot->series->len > 1 && i < p->plot->series->len; i++)
    {
      const SdSeries *series = p->plot->series->pdata[i];

      use_shade (p, series->shade);
      cairo_rectangle (p->cr, x, 4 + (p->line - 8) / 2.0, 8, 8);
      cairo_fill (p->cr);
      use_text_colour (p, 0.7);
      x += put_text (p, series->name, x + 11, 4, 0) + 20;
    }
}

static gboolean
sd_plot_view_draw (GtkWidget *widget, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = sd_widget_new_small_layout (widget);
  Painter p = { SD_PLOT_VIEW (widget)->plot, cr, layout, sd_widget_text_colour (widget),
                sd_widget_is_dark (widget) };

  if (!p.plot)
    return GDK_EVENT_STOP;
  pango_layout_get_pixel_size (layout, NULL, &p.line);
  p.area
      = (GdkRectangle){ MARGIN, p.line + 14, gtk_widget_get_allocated_width (widget) - 2 * MARGIN,
                        gtk_widget_get_allocated_height (widget) - 2 * p.line - 18 };
  draw_heading (&p);
  if (!sd_plot_extent (p.plot, &p.low, &p.high))
    {
      use_text_colour (&p, 0.55);
      put_text (&p, _ ("Nothing measured yet"), p.area.x + p.area.width / 2,
                p.area.y + p.area.height / 3, 0.5);
    }
  else if (p.plot->x_kind == SD_KIND_TEXT)
    draw_across (&p);
  else
    {
      choose_axes (&p);
      draw_axes (&p);
      for (guint i = 0; i < p.plot->series->len; i++)
        draw_series (&p, i);
    }
  return GDK_EVENT_STOP;
}

/* Takes @plot. */
static void
set_plot (SdPlotView *self, SdPlot *plot)
{
  g_autofree char *description = sd_plot_describe (plot);

  g_clear_pointer (&self->plot, sd_plot_free);
  self->plot = plot;
  sd_widget_set_accessible_name (self, plot->title);
  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (self)), description);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
sd_plot_box_set (GtkWidget *box, GPtrArray *plots)
{
  g_autoptr (GList) views = gtk_container_get_children (GTK_CONTAINER (box));
  GList *view = views;

  for (guint i = 0; i < plots->len; i++, view = g_list_next (view))
    set_plot (view ? view->data
                   : g_object_new (SD_TYPE_PLOT_VIEW, "parent", box, "visible", TRUE, "hexpand",
                                   TRUE, NULL),
              g_steal_pointer (&plots->pdata[i]));
  for (; view; view = view->next)
    gtk_widget_destroy (view->data);
  g_ptr_array_set_free_func (plots, NULL);
  g_ptr_array_set_size (plots, 0);
}

static void
sd_plot_view_finalize (GObject *object)
{
  g_clear_pointer (&SD_PLOT_VIEW (object)->plot, sd_plot_free);
  G_OBJECT_CLASS (sd_plot_view_parent_class)->finalize (object);
}

static void
sd_plot_view_class_init (SdPlotViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_plot_view_finalize;
  GTK_WIDGET_CLASS (klass)->draw = sd_plot_view_draw;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), ATK_ROLE_CHART);
}

static void
sd_plot_view_init (SdPlotView *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), 120, 110);
}
