/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/table/renderer.h"

#include "gui/palette.h"
#include "gui/widgets.h"

#define BAR_INSET 3
#define ROW_PADDING 2

struct _SdRenderer
{
  GtkCellRendererText parent;
  gboolean numeric, gutter;
  PangoLayout *layout; /* making one per cell is most of what GTK's own renderer costs */

  SdRow row;
  GString *label;
  double fraction;
  SdTone tone;
  gboolean marked;
};

G_DEFINE_TYPE (SdRenderer, sd_renderer, GTK_TYPE_CELL_RENDERER_TEXT)

static void
draw_text (SdRenderer *self, cairo_t *cr, const char *text, const GdkRectangle *area, double align)
{
  int width, height;

  if (!*text || area->width <= 0)
    return;
  pango_layout_set_width (self->layout, area->width * PANGO_SCALE);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_get_pixel_size (self->layout, &width, &height);
  cairo_move_to (cr, area->x + (int) (MAX (area->width - width, 0) * align),
                 floor (area->y + (area->height - height) / 2.0));
  pango_cairo_show_layout (cr, self->layout);
}

static void
draw_bar (SdRenderer *self, cairo_t *cr, const GdkRectangle *area, const GdkRGBA *colour)
{
  int width = area->width + 2 * BAR_INSET, filled = ceil (width * CLAMP (self->fraction, 0, 1));

  cairo_set_source_rgba (cr, colour->red, colour->green, colour->blue, 0.09);
  cairo_rectangle (cr, area->x - BAR_INSET + filled, area->y + 1, width - filled, area->height - 2);
  cairo_fill (cr);
  cairo_set_source_rgba (cr, colour->red, colour->green, colour->blue, 0.36);
  cairo_rectangle (cr, area->x - BAR_INSET, area->y + 1, filled, area->height - 2);
  cairo_fill (cr);
}

/* Draws @sign at the start of @area, and takes @width from it. */
static void
draw_sign (SdRenderer *self, cairo_t *cr, const char *sign, GdkRectangle *area, int width)
{
  draw_text (self, cr, sign, area, 0);
  area->x += width;
  area->width -= width;
}

static void
render (GtkCellRenderer *renderer, cairo_t *cr, GtkWidget *widget, const GdkRectangle *background,
        const GdkRectangle *cell, GtkCellRendererState state)
{
  SdRenderer *self = SD_RENDERER (renderer);
  GdkRectangle area = { background->x + SD_CELL_PADDING, cell->y,
                        background->width - 2 * SD_CELL_PADDING, cell->height };
  GdkRGBA text = sd_widget_text_colour (widget);
  GdkRGBA tone = state & GTK_CELL_RENDERER_SELECTED
                     ? text
                     : sd_tone_colour (self->tone, sd_widget_is_dark (widget));

  if (!self->layout)
    {
      self->layout = gtk_widget_create_pango_layout (widget, NULL);
      pango_layout_set_ellipsize (self->layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_auto_dir (self->layout, FALSE);
    }
  if (!isnan (self->fraction))
    draw_bar (self, cr, &area, &tone);
  gdk_cairo_set_source_rgba (cr, &text);
  area.x += self->gutter * self->row.nested * SD_NESTING;
  area.width -= self->gutter * self->row.nested * SD_NESTING;
  if (self->gutter)
    draw_sign (self, cr, !self->row.opens ? "" : self->row.open ? "▾" : "▸", &area, SD_GUTTER);
  if (self->marked)
    {
      gdk_cairo_set_source_rgba (cr, &tone);
      draw_sign (self, cr, sd_tone_mark (self->tone), &area, SD_MARK_WIDTH);
    }
  gdk_cairo_set_source_rgba (cr, self->tone == SD_TONE_MUTED && !self->marked ? &tone : &text);
  draw_text (self, cr, self->label->str, &area, self->numeric && !self->gutter);
}

/* Columns have fixed widths, so the text need not be measured. */
static void
get_preferred_width (GtkCellRenderer *renderer, GtkWidget *widget, int *minimum, int *natural)
{
  if (minimum)
    *minimum = 1;
  if (natural)
    *natural = 1;
}

static void
get_preferred_height (GtkCellRenderer *renderer, GtkWidget *widget, int *minimum, int *natural)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  if (minimum)
    *minimum = height + 2 * ROW_PADDING;
  if (natural)
    *natural = height + 2 * ROW_PADDING;
}

static void
get_preferred_height_for_width (GtkCellRenderer *renderer, GtkWidget *widget, int width,
                                int *minimum, int *natural)
{
  get_preferred_height (renderer, widget, minimum, natural);
}

static void
get_aligned_area (GtkCellRenderer *renderer, GtkWidget *widget, GtkCellRendererState state,
                  const GdkRectangle *cell, GdkRectangle *aligned)
{
  *aligned = *cell;
}

void
sd_renderer_set (SdRenderer *self, const SdRow *row, const SdCell *cell)
{
  self->row = *row;
  self->fraction = cell->fraction;
  self->tone = cell->tone;
  self->marked = cell->marked;
  g_string_assign (self->label, cell->label->str);
  g_object_set (self, "text", self->label->str, NULL);
}

static void
sd_renderer_finalize (GObject *object)
{
  g_clear_object (&SD_RENDERER (object)->layout);
  g_string_free (SD_RENDERER (object)->label, TRUE);
  G_OBJECT_CLASS (sd_renderer_parent_class)->finalize (object);
}

static void
sd_renderer_class_init (SdRendererClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_renderer_finalize;
  GTK_CELL_RENDERER_CLASS (klass)->render = render;
  GTK_CELL_RENDERER_CLASS (klass)->get_preferred_width = get_preferred_width;
  GTK_CELL_RENDERER_CLASS (klass)->get_preferred_height = get_preferred_height;
  GTK_CELL_RENDERER_CLASS (klass)->get_preferred_height_for_width = get_preferred_height_for_width;
  GTK_CELL_RENDERER_CLASS (klass)->get_aligned_area = get_aligned_area;
}

static void
sd_renderer_init (SdRenderer *self)
{
  self->label = g_string_new (NULL);
  self->fraction = NAN;
}

GtkCellRenderer *
sd_renderer_new (const SdColumn *column, gboolean gutter)
{
  SdRenderer *self = g_object_new (SD_TYPE_RENDERER, NULL);

  self->numeric = SD_KIND_IS_NUMBER (column->kind) && column->kind != SD_KIND_FLAG;
  self->gutter = gutter;
  return GTK_CELL_RENDERER (self);
}
