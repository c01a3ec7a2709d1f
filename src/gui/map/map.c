/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The map's state: its chart, its grid, and what has to be repainted. */
#include "core/hostlist.h"
#include "gui/map/map-private.h"
#include "gui/widgets.h"

#include <math.h>
#include <string.h>

#define ZOOM_STEP 1.5
#define MOST_ZOOM 26
/* Beyond this many changed cells, one rectangle is cheaper than a region. */
#define MOST_PATCHES 300

G_DEFINE_TYPE (SdMap, sd_map, GTK_TYPE_DRAWING_AREA)

static guint
count_cells (SdMap *self)
{
  return self->chart ? self->chart->cells->len : 0;
}

static guint8
percent (gint64 part, gint64 whole)
{
  return whole > 0 ? MIN (ceil (100.0 * part / whole), 100) : SD_NO_BAR;
}

static SdLook
look_of (SdMap *self, const SdNode *node)
{
  gboolean any_selected = g_hash_table_size (self->selected),
           any_lit = g_hash_table_size (self->lit);
  SdLook look = {
    .shade = self->chart->shades[node - self->chart->snapshot->nodes],
    .mark = sd_node_mark (node),
    .selected = any_selected && g_hash_table_contains (self->selected, node->name),
    .lit = any_lit && g_hash_table_contains (self->lit, node->name),
  };

  look.dimmed = (any_selected || any_lit) && !look.selected && !look.lit;
  if (self->grid.tiles)
    {
      look.bars[0] = percent (node->usage.used.cpus, node->usage.total.cpus);
      look.bars[1] = percent (node->usage.used.memory, node->usage.total.memory);
      look.bars[2] = percent (node->usage.used.gpus, node->usage.total.gpus);
    }
  return look;
}

GdkRectangle
sd_map_cell_area (SdMap *self, guint cell)
{
  SdBox box = sd_grid_cell (&self->grid, cell);

  return (GdkRectangle){ box.x + SD_MAP_MARGIN,
                         box.y - (int) gtk_adjustment_get_value (self->adjustment), box.width,
                         box.height };
}

GdkRectangle
sd_map_drag_area (SdMap *self)
{
  return (GdkRectangle){ MIN (self->drag_from.x, self->drag_to.x),
                         MIN (self->drag_from.y, self->drag_to.y)
                             - (int) gtk_adjustment_get_value (self->adjustment),
                         ABS (self->drag_from.x - self->drag_to.x) + 1,
                         ABS (self->drag_from.y - self->drag_to.y) + 1 };
}

void
sd_map_repaint_cell (SdMap *self, int cell)
{
  GdkRectangle area;

  if (cell < 0 || cell >= (int) count_cells (self))
    return;
  area = sd_map_cell_area (self, cell);
  gtk_widget_queue_draw_area (GTK_WIDGET (self), area.x - 2, area.y - 2, area.width + 4,
                              area.height + 4);
}

void
sd_map_refresh (SdMap *self)
{
  guint patches = 0;

  for (guint cell = 0; cell < count_cells (self); cell++)
    {
      SdLook look = look_of (self, self->chart->cells->pdata[cell]);

      if (memcmp (&look, &self->looks[cell], sizeof look) != 0 && ++patches <= MOST_PATCHES)
        sd_map_repaint_cell (self, cell);
      self->looks[cell] = look;
    }
  if (patches > MOST_PATCHES)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
lay_out (SdMap *self)
{
  g_autoptr (PangoLayout) layout = sd_widget_new_small_layout (GTK_WIDGET (self));
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self)), line;
  SdGridRoom room
      = { MAX (gtk_widget_get_allocated_width (GTK_WIDGET (self)) - 2 * SD_MAP_MARGIN, 1),
          height - 2, .zoom = self->zoom };
  const char *longest = "";

  if (!self->chart)
    return;
  for (guint i = 0; i < self->chart->snapshot->n_nodes; i++)
    if (strlen (self->chart->snapshot->nodes[i].name) > strlen (longest))
      longest = self->chart->snapshot->nodes[i].name;
  pango_layout_set_text (layout, longest, -1);
  pango_layout_get_pixel_size (layout, &room.tile_width, &line);
  room.tile_width = MIN (room.tile_width, 120) + 22;
  room.tile_height = line + 17;
  room.heading = line + 5;
  self->grid = sd_grid_fit ((SdBand *) (gpointer) self->chart->bands->data, self->chart->bands->len,
                            &room);
  gtk_adjustment_configure (self->adjustment, gtk_adjustment_get_value (self->adjustment), 0,
                            MAX (self->grid.height + 2, height), self->grid.step_y, height * 0.9,
                            height);
  sd_map_refresh (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
same_places (const SdChart *a, const SdChart *b)
{
  if (a->cells->len != b->cells->len || a->bands->len != b->bands->len)
    return FALSE;
  for (guint i = 0; i < a->bands->len; i++)
    if (g_array_index (a->bands, SdBand, i).count != g_array_index (b->bands, SdBand, i).count
        || strcmp (g_array_index (a->bands, SdBand, i).name,
                   g_array_index (b->bands, SdBand, i).name)
               != 0)
      return FALSE;
  for (guint i = 0; i < a->cells->len; i++)
    if (sd_row_key (a->cells->pdata[i]) != sd_row_key (b->cells->pdata[i])
        && strcmp (sd_row_key (a->cells->pdata[i]), sd_row_key (b->cells->pdata[i])) != 0)
      return FALSE;
  return TRUE;
}

void
sd_map_set_chart (SdMap *self, SdChart *chart)
{
  g_autoptr (SdChart) old = self->chart;

  self->chart = chart;
  if (old && same_places (old, chart))
    {
      self->grid.bands = (SdBand *) (gpointer) chart->bands->data;
      for (guint i = 0; i < chart->bands->len; i++)
        self->grid.bands[i].top = g_array_index (old->bands, SdBand, i).top;
      sd_map_refresh (self);
      return;
    }
  g_free (self->looks);
  self->looks = g_new0 (SdLook, chart->cells->len + 1);
  self->pointed = self->cursor = self->anchor = -1;
  lay_out (self);
}

static void
set_names (SdMap *self, GHashTable *names, const char *hostlist)
{
  if (!g_hash_table_size (names) && !*hostlist)
    return;
  g_hash_table_remove_all (names);
  sd_hostlist_add_to (hostlist, names, NULL);
  sd_map_refresh (self);
}

void
sd_map_set_selected (SdMap *self, const char *hostlist)
{
  if (!self->pressed)
    set_names (self, self->selected, hostlist);
}

void
sd_map_set_lit (SdMap *self, const char *hostlist)
{
  set_names (self, self->lit, hostlist);
}

void
sd_map_zoom (SdMap *self, int steps)
{
  int cell = self->pointed >= 0 ? self->pointed : self->cursor;
  int before = cell >= 0 ? sd_map_cell_area (self, cell).y : 0;

  self->zoom = steps ? CLAMP (self->zoom * pow (ZOOM_STEP, steps), 1, MOST_ZOOM) : 1;
  lay_out (self);
  if (cell >= 0)
    gtk_adjustment_set_value (self->adjustment, sd_grid_cell (&self->grid, cell).y - before);
}

/* Only nodes that exist, whatever was typed. */
char *
sd_map_selected (SdMap *self)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0;
       self->chart && g_hash_table_size (self->selected) && i < self->chart->snapshot->n_nodes; i++)
    if (g_hash_table_contains (self->selected, self->chart->snapshot->nodes[i].name))
      g_ptr_array_add (nodes, &self->chart->snapshot->nodes[i]);
  return sd_nodes_hostlist (nodes);
}

const SdNode *
sd_map_pointed (SdMap *self)
{
  return self->pointed < 0 ? NULL : self->chart->cells->pdata[self->pointed];
}

GtkAdjustment *
sd_map_adjustment (SdMap *self)
{
  return self->adjustment;
}

static void
sd_map_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  gboolean resized = allocation->width != gtk_widget_get_allocated_width (widget)
                     || allocation->height != gtk_widget_get_allocated_height (widget);

  GTK_WIDGET_CLASS (sd_map_parent_class)->size_allocate (widget, allocation);
  if (resized)
    lay_out (SD_MAP (widget));
}

static void
sd_map_finalize (GObject *object)
{
  SdMap *self = SD_MAP (object);

  g_clear_pointer (&self->chart, sd_chart_free);
  g_clear_pointer (&self->before_drag, g_hash_table_unref);
  g_hash_table_unref (self->selected);
  g_hash_table_unref (self->lit);
  g_object_unref (self->adjustment);
  g_free (self->looks);
  G_OBJECT_CLASS (sd_map_parent_class)->finalize (object);
}

static void
sd_map_class_init (SdMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_map_finalize;
  widget_class->size_allocate = sd_map_size_allocate;
  widget_class->draw = sd_map_draw;
  sd_map_class_init_input (widget_class);
  g_signal_new ("selection-changed", SD_TYPE_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("pointed", SD_TYPE_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("menu", SD_TYPE_MAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
sd_map_init (SdMap *self)
{
  self->zoom = 1;
  self->pointed = self->cursor = self->anchor = -1;
  self->selected = sd_name_set_new ();
  self->lit = sd_name_set_new ();
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
  gtk_widget_set_can_focus (GTK_WIDGET (self), TRUE);
  gtk_widget_add_events (GTK_WIDGET (self), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK
                                                | GDK_POINTER_MOTION_MASK | GDK_ENTER_NOTIFY_MASK
                                                | GDK_LEAVE_NOTIFY_MASK | GDK_SCROLL_MASK);
}
