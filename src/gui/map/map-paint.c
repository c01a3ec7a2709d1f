/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Paints the map from solid, whole-pixel rectangles, which are cheap on a forwarded display. */
#include "gui/map/map-private.h"
#include "gui/palette.h"
#include "gui/widgets.h"

#include <math.h>

#define DIMMED 0.3
/* Below this size a mark does not fit into a cell, and becomes a frame around it. */
#define SMALLEST_MARK 6

typedef struct
{
  SdMap *map;
  cairo_t *cr;
  PangoLayout *layout;
  GdkRectangle clip;
  GdkRGBA text, base, accent;
  gboolean dark;
} Painter;

static GdkRGBA
colour_of (const Painter *p, const SdLook *look)
{
  return sd_colour_mix (sd_colour_from_rgb (sd_shade_rgb (look->shade, p->dark)), p->base,
                        look->dimmed ? DIMMED : 1);
}

static void
fill (const Painter *p, GdkRGBA colour, int x, int y, int width, int height)
{
  gdk_cairo_set_source_rgba (p->cr, &colour);
  cairo_rectangle (p->cr, x, y, width, height);
  cairo_fill (p->cr);
}

static void
frame (const Painter *p, GdkRGBA colour, GdkRectangle area, int outside, int thickness)
{
  gdk_cairo_set_source_rgba (p->cr, &colour);
  cairo_set_line_width (p->cr, thickness);
  cairo_rectangle (p->cr, area.x - outside + thickness / 2.0, area.y - outside + thickness / 2.0,
                   area.width + 2 * outside - thickness, area.height + 2 * outside - thickness);
  cairo_stroke (p->cr);
}

static void
draw_text (const Painter *p, GdkRGBA colour, const char *text, int x, int y, int width)
{
  gdk_cairo_set_source_rgba (p->cr, &colour);
  pango_layout_set_width (p->layout, MAX (width, 1) * PANGO_SCALE);
  pango_layout_set_text (p->layout, text, -1);
  cairo_move_to (p->cr, x, y);
  pango_cairo_show_layout (p->cr, p->layout);
}

static void
draw_mark (const Painter *p, GdkRGBA ink, SdMark mark, int x, int y, int size)
{
  if (mark == SD_MARK_RESERVED)
    {
      fill (p, ink, x + size / 3, y + size / 3, size - size / 3 * 2, size - size / 3 * 2);
      return;
    }
  gdk_cairo_set_source_rgba (p->cr, &ink);
  cairo_set_line_width (p->cr, 1.4);
  cairo_move_to (p->cr, x, y + size);
  cairo_line_to (p->cr, x + size, y);
  if (mark == SD_MARK_DOWN)
    {
      cairo_move_to (p->cr, x, y);
      cairo_line_to (p->cr, x + size, y + size);
    }
  cairo_stroke (p->cr);
}

static void
draw_tile (const Painter *p, guint cell, GdkRectangle area, GdkRGBA ink)
{
  const SdLook *look = &p->map->looks[cell];
  GdkRGBA track = sd_colour_mix (ink, colour_of (p, look), 0.2);
  int pitch = area.height >= 56 ? 8 : area.height >= 38 ? 5 : 4, width = area.width - 8;

  draw_text (p, ink, sd_row_key (p->map->chart->cells->pdata[cell]), area.x + 4, area.y + 1,
             width - (look->mark ? 9 : 0));
  if (look->mark)
    draw_mark (p, ink, look->mark, area.x + area.width - 11, area.y + 4, 7);
  for (int bar = 0; bar < 3 && look->bars[bar] != SD_NO_BAR; bar++)
    {
      int y = area.y + area.height - (3 - bar) * pitch - 1,
          filled = ceil (width * look->bars[bar] / 100.0);

      fill (p, ink, area.x + 4, y, filled, pitch - 2);
      fill (p, track, area.x + 4 + filled, y, width - filled, pitch - 2);
    }
}

static void
decorate (const Painter *p, guint cell)
{
  const SdLook *look = &p->map->looks[cell];
  GdkRectangle area = sd_map_cell_area (p->map, cell);
  GdkRGBA colour = colour_of (p, look),
          ink = sd_colour_mix (sd_colour_contrast (colour), colour, look->dimmed ? 0.45 : 0.9);
  int inset = area.width / 5;

  if (area.x > p->clip.x + p->clip.width + 2 || area.x + area.width < p->clip.x - 2)
    return;
  if (p->map->grid.tiles)
    draw_tile (p, cell, area, ink);
  else if (look->mark && area.width >= SMALLEST_MARK)
    draw_mark (p, ink, look->mark, area.x + inset, area.y + inset, area.width - 2 * inset);
  else if (look->mark > SD_MARK_RESERVED && !look->dimmed)
    frame (p, look->mark == SD_MARK_DOWN ? p->text : sd_tone_colour (SD_TONE_WARNING, p->dark),
           area, 1, 1);
  if ((look->selected || look->lit) && area.width >= SMALLEST_MARK)
    frame (p, look->selected ? p->text : p->accent, area, 1, area.width >= 12 ? 2 : 1);
}

/* Neighbours of one colour become one rectangle; the gaps are drawn over them afterwards. */
static void
add_runs (const Painter *p, guint first, guint end, GArray **runs)
{
  const SdLook *looks = p->map->looks;

  for (guint start = first, next; start < end; start = next)
    {
      GdkRectangle area = sd_map_cell_area (p->map, start);
      GArray **same = &runs[2 * looks[start].shade + looks[start].dimmed];

      for (next = start + 1; next < end && looks[next].shade == looks[start].shade
                             && looks[next].dimmed == looks[start].dimmed;)
        next++;
      area.width += (next - start - 1) * p->map->grid.step_x;
      if (!*same)
        *same = g_array_new (FALSE, FALSE, sizeof area);
      if (gdk_rectangle_intersect (&area, &p->clip, &area))
        g_array_append_val (*same, area);
    }
}

static void
fill_rows (const Painter *p, guint first, guint end)
{
  const SdGrid *grid = &p->map->grid;
  GArray *runs[2 * SD_N_SHADES] = { 0 };
  GdkRectangle top = sd_map_cell_area (p->map, first), bottom = sd_map_cell_area (p->map, end - 1);

  for (guint row = first; row < end; row += grid->columns)
    add_runs (p, row, MIN (row + grid->columns, end), runs);
  for (guint i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (GArray) same = runs[i];
      GdkRGBA colour = colour_of (p, &(SdLook){ .shade = i / 2, .dimmed = i % 2 });

      for (guint run = 0; same && run < same->len; run++)
        gdk_cairo_rectangle (p->cr, &g_array_index (same, GdkRectangle, run));
      gdk_cairo_set_source_rgba (p->cr, &colour);
      cairo_fill (p->cr);
    }
  for (int column = 1; grid->gap && column < grid->columns; column++)
    cairo_rectangle (p->cr, top.x + column * grid->step_x - grid->gap, top.y, grid->gap,
                     bottom.y + bottom.height - top.y);
  gdk_cairo_set_source_rgba (p->cr, &p->base);
  cairo_fill (p->cr);
}

static void
draw_band (const Painter *p, const SdBand *band)
{
  const SdGrid *grid = &p->map->grid;
  int scroll = gtk_adjustment_get_value (p->map->adjustment),
      heading = band->top - grid->heading - scroll, first_row, end_row;
  guint first, end;

  if (heading < p->clip.y + p->clip.height && heading + grid->heading > p->clip.y)
    {
      g_autofree char *title
          = g_strdup_printf ("%s%s%'u", band->name, *band->name ? " · " : "", band->count);

      draw_text (p, sd_colour_mix (p->text, p->base, 0.7), title, SD_MAP_MARGIN, heading + 3,
                 grid->columns * grid->step_x);
    }
  sd_grid_rows (grid, band, p->clip.y + scroll - 2, p->clip.y + p->clip.height + scroll + 2,
                &first_row, &end_row);
  first = band->first + first_row * grid->columns;
  end = band->first + MIN ((guint) (end_row * grid->columns), band->count);
  if (first >= end)
    return;
  fill_rows (p, first, end);
  for (guint cell = first; cell < end; cell++)
    if (grid->tiles || p->map->looks[cell].mark || p->map->looks[cell].selected
        || p->map->looks[cell].lit)
      decorate (p, cell);
}

gboolean
sd_map_draw (GtkWidget *widget, cairo_t *cr)
{
  SdMap *self = SD_MAP (widget);
  g_autoptr (PangoLayout) layout = sd_widget_new_small_layout (widget);
  Painter p = { self, cr, layout, .dark = sd_widget_is_dark (widget) };

  p.base = sd_colour_from_rgb (p.dark ? 0x2d2d2d : 0xffffff);
  gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "theme_base_color",
                                  &p.base);
  p.text = sd_colour_contrast (p.base);
  p.accent = sd_tone_colour (SD_TONE_WARNING, p.dark);
  gdk_cairo_get_clip_rectangle (cr, &p.clip);
  fill (&p, p.base, p.clip.x, p.clip.y, p.clip.width, p.clip.height);
  for (guint i = 0; self->chart && i < self->grid.n_bands; i++)
    draw_band (&p, &self->grid.bands[i]);
  if (self->cursor >= 0 && gtk_widget_has_visible_focus (widget))
    frame (&p, sd_tone_colour (SD_TONE_BAD, p.dark), sd_map_cell_area (self, self->cursor), 2, 2);
  if (self->dragging)
    frame (&p, p.text, sd_map_drag_area (self), 0, 1);
  return GDK_EVENT_STOP;
}
