/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The pointer and the keys: selection by key, opening groups, menus and tooltips. */
#include "gui/table/renderer.h"
#include "gui/table/table-private.h"

static const char *
key_of (SdTable *self, int row)
{
  return sd_row_key (sd_view_row (self->view, row)->item);
}

static void
set_key (char **slot, const char *key)
{
  g_free (*slot);
  *slot = g_strdup (key);
}

static void
selection_changed (SdTable *self)
{
  set_key (&self->lost, NULL);
  sd_table_mirror_selection (self);
  g_signal_emit_by_name (self, "selection-changed");
}

void
sd_table_select_row (SdTable *self, int row, GdkModifierType modifiers)
{
  int anchor = modifiers & GDK_SHIFT_MASK ? sd_view_find (self->view, self->anchor, row) : -1;

  if (!(modifiers & GDK_CONTROL_MASK))
    sd_selection_set_all (self->selection, FALSE);
  if (anchor >= 0)
    sd_selection_set (self->selection, MIN (anchor, row), MAX (anchor, row) + 1, TRUE);
  else
    sd_selection_set (self->selection, row, row + 1, !self->selection->marks[row]);
  if (anchor < 0)
    set_key (&self->anchor, key_of (self, row));
  set_key (&self->cursor, key_of (self, row));
  sd_table_reveal_row (self, row);
  selection_changed (self);
}

void
sd_table_select_all (SdTable *self, gboolean selected)
{
  sd_selection_set_all (self->selection, selected);
  selection_changed (self);
}

gboolean
sd_table_take_selection (SdTable *self, SdSelection *selection)
{
  g_autoptr (SdSelection) old = self->selection;

  self->selection = selection;
  if (old->count == 1 && !selection->count)
    set_key (&self->lost, sd_row_key (sd_view_row (old->view, sd_selection_first (old))->item));
  else if (sd_view_find (selection->view, self->lost, 0) >= 0)
    set_key (&self->lost, NULL);
  return selection->count < old->count;
}

/* From a member, closing goes to its group. */
static void
set_open (SdTable *self, int row, gboolean open)
{
  int depth = sd_view_row (self->view, row)->nested;

  while (!open && depth && !sd_view_row (self->view, row)->open)
    while (sd_view_row (self->view, --row)->nested >= depth)
      continue;
  if (!sd_view_row (self->view, row)->opens)
    return;
  if (open)
    g_hash_table_add (self->query.expanded, g_strdup (key_of (self, row)));
  else
    g_hash_table_remove (self->query.expanded, key_of (self, row));
  sd_table_select_row (self, row, 0);
  sd_table_rebuild (self);
}

static gboolean
on_button_pressed (SdTable *self, GdkEventButton *event)
{
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeViewColumn *header = NULL;
  gboolean menu = gdk_event_triggers_context_menu ((GdkEvent *) event), on_triangle;
  int row, x = 0;

  if (event->window != gtk_tree_view_get_bin_window (self->tree))
    return GDK_EVENT_PROPAGATE;
  gtk_tree_view_get_path_at_pos (self->tree, event->x, event->y, &path, &header, &x, NULL);
  row = sd_table_row_of_path (self, path);
  self->menu_column = row < 0 ? NULL : sd_table_column_of (header);
  on_triangle
      = row >= 0 && !menu && sd_view_row (self->view, row)->opens
        && self->menu_column == self->query.page->columns
        && x < SD_CELL_PADDING + SD_GUTTER + sd_view_row (self->view, row)->nested * SD_NESTING;
  if (row < 0)
    sd_table_select_all (self, FALSE);
  else if (event->type == (on_triangle ? GDK_BUTTON_PRESS : GDK_2BUTTON_PRESS)
           && sd_view_row (self->view, row)->opens)
    set_open (self, row, !sd_view_row (self->view, row)->open);
  else if (menu && self->selection->marks[row])
    set_key (&self->cursor, key_of (self, row));
  else if (event->type == GDK_BUTTON_PRESS)
    sd_table_select_row (self, row, menu ? 0 : event->state);
  /* After the cursor is set, or GTK would put it on the first slot and scroll there. */
  if (row >= 0)
    sd_table_focus (self);
  if (menu)
    g_signal_emit_by_name (self, "menu", NULL);
  return GDK_EVENT_STOP;
}

/* The row that a key leads to from @row, or -1 for any other key. */
static int
follow_key (SdTable *self, guint key, int row)
{
  int last = self->view->rows->len - 1, step;

  switch (key)
    {
    case GDK_KEY_Home:
    case GDK_KEY_KP_Home:
      return 0;
    case GDK_KEY_End:
    case GDK_KEY_KP_End:
      return last;
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
      step = -1;
      break;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
      step = 1;
      break;
    case GDK_KEY_Page_Up:
    case GDK_KEY_KP_Page_Up:
      step = -sd_table_rows_in_sight (self);
      break;
    case GDK_KEY_Page_Down:
    case GDK_KEY_KP_Page_Down:
      step = sd_table_rows_in_sight (self);
      break;
    default:
      return -1;
    }
  return row < 0 ? MIN ((int) ceil (self->top), last) : CLAMP (row + step, 0, last);
}

static gboolean
on_key_pressed (SdTable *self, GdkEventKey *event)
{
  gboolean control = event->state & GDK_CONTROL_MASK;
  int row, next;

  if (!self->view || !self->view->rows->len || !gtk_widget_has_focus (GTK_WIDGET (self->tree))
      || event->state & GDK_MOD1_MASK)
    return GDK_EVENT_PROPAGATE;
  row = sd_view_find (self->view, self->cursor, self->top);
  next = follow_key (self, event->keyval, row);
  if (next >= 0 && control && !(event->state & GDK_SHIFT_MASK))
    {
      set_key (&self->cursor, key_of (self, next));
      sd_table_reveal_row (self, next);
    }
  else if (next >= 0)
    sd_table_select_row (self, next, event->state);
  else if (control && gdk_keyval_to_lower (event->keyval) == GDK_KEY_a)
    sd_table_select_all (self, TRUE);
  else if (event->keyval == GDK_KEY_Escape && self->selection->count)
    sd_table_select_all (self, FALSE);
  else if (event->keyval == GDK_KEY_space)
    sd_table_select_row (self, row < 0 ? follow_key (self, GDK_KEY_Down, row) : row, event->state);
  else if (row >= 0 && (event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter))
    set_open (self, row,
              !sd_view_row (self->view, row)->open && sd_view_row (self->view, row)->opens);
  else if (row >= 0 && (event->keyval == GDK_KEY_Left || event->keyval == GDK_KEY_Right)
           && (sd_view_row (self->view, row)->opens || sd_view_row (self->view, row)->nested))
    set_open (self, row, event->keyval == GDK_KEY_Right);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
on_menu_key (SdTable *self)
{
  int row = self->view ? sd_view_find (self->view, self->cursor, self->top) : -1;
  GdkRectangle area = { 0 };

  if (row >= 0)
    {
      g_autoptr (GtkTreePath) path = NULL;

      sd_table_reveal_row (self, row);
      path = gtk_tree_path_new_from_indices (row - self->offset, -1);
      gtk_tree_view_get_cell_area (self->tree, path, gtk_tree_view_get_column (self->tree, 0),
                                   &area);
    }
  gtk_tree_view_convert_bin_window_to_widget_coords (self->tree, area.x, area.y, &area.x, &area.y);
  self->menu_column = NULL;
  g_signal_emit_by_name (self, "menu", &area);
  return GDK_EVENT_STOP;
}

static gboolean
is_cut (SdTable *self, GtkTreeViewColumn *header)
{
  g_autoptr (PangoLayout) layout
      = gtk_widget_create_pango_layout (GTK_WIDGET (self->tree), self->cell.label->str);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width + 2 * SD_CELL_PADDING
             + (self->cell.marked || header == gtk_tree_view_get_column (self->tree, 0)
                    ? 2 * SD_GUTTER
                    : 0)
         > gtk_tree_view_column_get_width (header);
}

static gboolean
on_query_tooltip (SdTable *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GtkTreePath) path = NULL;
  GtkTreeViewColumn *header;
  const SdColumn *column;
  gconstpointer item;

  gtk_tree_view_convert_widget_to_bin_window_coords (self->tree, x, y, &x, &y);
  if (by_keyboard || !gtk_tree_view_get_path_at_pos (self->tree, x, y, &path, &header, NULL, NULL)
      || sd_table_row_of_path (self, path) < 0)
    return FALSE;
  column = sd_table_column_of (header);
  item = sd_view_row (self->view, sd_table_row_of_path (self, path))->item;
  sd_cell_show (&self->cell, column, item);
  if (column->explain)
    column->explain (item, &self->cell, text);
  if (is_cut (self, header))
    g_string_prepend (g_string_prepend (text, text->len ? "\n" : ""), self->cell.label->str);
  gtk_tooltip_set_text (tooltip, text->str);
  gtk_tree_view_set_tooltip_cell (self->tree, tooltip, path, header, NULL);
  return text->len > 0;
}

void
sd_table_init_input (SdTable *self)
{
  g_signal_connect_swapped (self->tree, "button-press-event", G_CALLBACK (on_button_pressed), self);
  g_signal_connect_swapped (self->tree, "key-press-event", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (self->tree, "popup-menu", G_CALLBACK (on_menu_key), self);
  g_signal_connect_swapped (self->tree, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
}
