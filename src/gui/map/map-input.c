/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pointer and the keys on the map. */
#include "core/hostlist.h"
#include "gui/map/map-private.h"

static const char *
name_of (SdMap *self, int cell)
{
  return sd_row_key (self->chart->cells->pdata[cell]);
}

static GdkPoint
grid_point (SdMap *self, double x, double y)
{
  return (GdkPoint){ x, y + gtk_adjustment_get_value (self->adjustment) };
}

static int
cell_at (SdMap *self, GdkPoint point)
{
  return self->chart ? sd_grid_at (&self->grid, point.x - SD_MAP_MARGIN, point.y) : -1;
}

static void
point_at (SdMap *self, int cell)
{
  if (cell == self->pointed)
    return;
  self->pointed = cell;
  g_signal_emit_by_name (self, "pointed");
}

static void
set_cursor (SdMap *self, int cell)
{
  sd_map_repaint_cell (self, self->cursor);
  sd_map_repaint_cell (self, self->cursor = cell);
}

/* A @cell of -1 is the background. */
static void
select_cell (SdMap *self, int cell, GdkModifierType modifiers)
{
  int from = modifiers & GDK_SHIFT_MASK && self->anchor >= 0 ? self->anchor : cell;

  if (!(modifiers & GDK_CONTROL_MASK))
    g_hash_table_remove_all (self->selected);
  if (cell >= 0 && (from != cell || !g_hash_table_remove (self->selected, name_of (self, cell))))
    for (int member = MIN (from, cell); member <= MAX (from, cell); member++)
      g_hash_table_add (self->selected, g_strdup (name_of (self, member)));
  self->anchor = from;
  set_cursor (self, cell);
  sd_map_refresh (self);
}

static void
announce (SdMap *self)
{
  g_signal_emit_by_name (self, "selection-changed");
}

static void
copy_name (gpointer name, gpointer unused, gpointer set)
{
  g_hash_table_add (set, g_strdup (name));
}

static gboolean
on_button_pressed (GtkWidget *widget, GdkEventButton *event)
{
  SdMap *self = SD_MAP (widget);
  int cell
      = cell_at (self, self->drag_from = self->drag_to = grid_point (self, event->x, event->y));

  if (event->type != GDK_BUTTON_PRESS || !self->chart)
    return GDK_EVENT_STOP;
  gtk_widget_grab_focus (widget);
  if (gdk_event_triggers_context_menu ((GdkEvent *) event))
    {
      if (cell >= 0 && !g_hash_table_contains (self->selected, name_of (self, cell)))
        {
          select_cell (self, cell, 0);
          announce (self);
        }
      g_signal_emit_by_name (self, "menu", NULL);
    }
  else if (event->button == GDK_BUTTON_PRIMARY)
    {
      g_clear_pointer (&self->before_drag, g_hash_table_unref);
      self->before_drag = sd_name_set_new ();
      if (event->state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
        g_hash_table_foreach (self->selected, copy_name, self->before_drag);
      self->pressed = TRUE;
      select_cell (self, cell, event->state);
    }
  return GDK_EVENT_STOP;
}

static void
repaint_drag (SdMap *self)
{
  GdkRectangle area = sd_map_drag_area (self);

  gtk_widget_queue_draw_area (GTK_WIDGET (self), area.x, area.y, area.width, area.height);
}

static void
drag_to (SdMap *self, GdkPoint point)
{
  GdkRectangle swept;

  repaint_drag (self);
  self->dragging = TRUE;
  self->drag_to = point;
  repaint_drag (self);
  swept = sd_map_drag_area (self);
  g_hash_table_remove_all (self->selected);
  g_hash_table_foreach (self->before_drag, copy_name, self->selected);
  for (guint cell = 0; cell < self->chart->cells->len; cell++)
    {
      GdkRectangle area = sd_map_cell_area (self, cell);

      if (gdk_rectangle_intersect (&area, &swept, NULL))
        g_hash_table_add (self->selected, g_strdup (name_of (self, cell)));
    }
  sd_map_refresh (self);
}

static gboolean
on_motion (GtkWidget *widget, GdkEventMotion *event)
{
  SdMap *self = SD_MAP (widget);
  GdkPoint point = grid_point (self, event->x, event->y);

  if (self->pressed
      && (self->dragging
          || gtk_drag_check_threshold (widget, self->drag_from.x, self->drag_from.y, point.x,
                                       point.y)))
    drag_to (self, point);
  point_at (self, cell_at (self, point));
  return GDK_EVENT_STOP;
}

static gboolean
on_button_released (GtkWidget *widget, GdkEventButton *event)
{
  SdMap *self = SD_MAP (widget);

  if (!self->pressed || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  repaint_drag (self);
  self->pressed = self->dragging = FALSE;
  announce (self);
  return GDK_EVENT_STOP;
}

/* The move that enters the map comes with no motion event. */
static gboolean
on_crossing (GtkWidget *widget, GdkEventCrossing *event)
{
  SdMap *self = SD_MAP (widget);

  point_at (self, event->type == GDK_ENTER_NOTIFY
                      ? cell_at (self, grid_point (self, event->x, event->y))
                      : -1);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  SdMap *self = SD_MAP (widget);
  int down = (event->direction == GDK_SCROLL_DOWN) - (event->direction == GDK_SCROLL_UP);

  if (down && event->state & GDK_CONTROL_MASK)
    sd_map_zoom (self, -down);
  else
    gtk_adjustment_set_value (self->adjustment,
                              gtk_adjustment_get_value (self->adjustment)
                                  + down * gtk_adjustment_get_page_size (self->adjustment) / 8);
  return GDK_EVENT_STOP;
}

/* The cell that a key leads to, or -1 for any other key. */
static int
follow_key (SdMap *self, guint key)
{
  int columns = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
      rows = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (key == GDK_KEY_Home || key == GDK_KEY_End)
    return key == GDK_KEY_Home ? 0 : (int) self->chart->cells->len - 1;
  return !columns && !rows  ? -1
         : self->cursor < 0 ? 0
                            : (int) sd_grid_move (&self->grid, self->cursor, columns, rows);
}

static void
move_to (SdMap *self, int cell, GdkModifierType modifiers)
{
  SdBox box = sd_grid_cell (&self->grid, cell);

  gtk_adjustment_clamp_page (self->adjustment, box.y - self->grid.heading, box.y + box.height + 2);
  point_at (self, cell);
  if ((modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) == GDK_CONTROL_MASK)
    set_cursor (self, cell);
  else
    {
      select_cell (self, cell, modifiers);
      announce (self);
    }
}

static gboolean
on_key_pressed (GtkWidget *widget, GdkEventKey *event)
{
  SdMap *self = SD_MAP (widget);
  gboolean any = self->chart && self->chart->cells->len;
  int next = any ? follow_key (self, event->keyval) : -1;

  if (next >= 0)
    {
      move_to (self, next, event->state);
      return GDK_EVENT_STOP;
    }
  if (any && (event->keyval == GDK_KEY_space || event->keyval == GDK_KEY_Escape))
    select_cell (self, event->keyval == GDK_KEY_space ? MAX (self->cursor, 0) : -1, event->state);
  else if (any && event->state & GDK_CONTROL_MASK
           && gdk_keyval_to_lower (event->keyval) == GDK_KEY_a)
    {
      self->anchor = 0;
      select_cell (self, self->chart->cells->len - 1, GDK_SHIFT_MASK);
    }
  else
    return gtk_bindings_activate_event (G_OBJECT (widget), event);
  announce (self);
  return GDK_EVENT_STOP;
}

static gboolean
on_menu_key (GtkWidget *widget)
{
  SdMap *self = SD_MAP (widget);
  GdkRectangle area
      = self->cursor >= 0 ? sd_map_cell_area (self, self->cursor) : (GdkRectangle){ 0 };

  g_signal_emit_by_name (self, "menu", &area);
  return GDK_EVENT_STOP;
}

static gboolean
on_focus_changed (GtkWidget *widget, GdkEventFocus *event)
{
  SdMap *self = SD_MAP (widget);

  set_cursor (self, self->cursor < 0 && self->chart && self->chart->cells->len ? 0 : self->cursor);
  return GDK_EVENT_PROPAGATE;
}

void
sd_map_class_init_input (GtkWidgetClass *klass)
{
  klass->button_press_event = on_button_pressed;
  klass->button_release_event = on_button_released;
  klass->motion_notify_event = on_motion;
  klass->enter_notify_event = klass->leave_notify_event = on_crossing;
  klass->scroll_event = on_scroll;
  klass->key_press_event = on_key_pressed;
  klass->popup_menu = on_menu_key;
  klass->focus_in_event = klass->focus_out_event = on_focus_changed;
}
