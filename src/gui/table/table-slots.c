/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the list store's slots over the right rows, and repaints only what has changed. */
#include "gui/table/table-private.h"

/* The slots move before the visible rows come this close to their end. */
#define MARGIN 40
/* GTK keeps pixels this many rows beyond the visible ones. */
#define CACHED_ROWS 4

static guint
count_rows (SdTable *self)
{
  return self->view ? self->view->rows->len : 0;
}

static GdkRectangle
slot_area (SdTable *self, guint slot, GtkTreeViewColumn *header)
{
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (slot, -1);
  GdkRectangle area = { 0 };

  if (slot < self->n_slots)
    gtk_tree_view_get_background_area (self->tree, path, header, &area);
  return area;
}

static GtkAdjustment *
inner (SdTable *self)
{
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->tree));
}

static double
row_height (SdTable *self)
{
  return MAX (slot_area (self, 0, NULL).height, 1);
}

static double
rows_in_sight (SdTable *self)
{
  return MIN (gtk_adjustment_get_page_size (inner (self)) / row_height (self),
              SD_MOST_SLOTS - 2 * MARGIN);
}

int
sd_table_rows_in_sight (SdTable *self)
{
  return MAX ((int) rows_in_sight (self), 1);
}

int
sd_table_row_of_path (SdTable *self, GtkTreePath *path)
{
  guint row = path ? self->offset + gtk_tree_path_get_indices (path)[0] : G_MAXUINT;

  return row < count_rows (self) ? (int) row : -1;
}

/* Screen readers learn of new text only through "row-changed", which repaints the whole row. */
static gboolean
may_have_screen_reader (void)
{
  return g_strcmp0 (g_getenv ("NO_AT_BRIDGE"), "1") != 0;
}

static void
announce_slot (SdTable *self, guint slot)
{
  g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices (slot, -1);
  GtkTreeIter iter;

  if (gtk_tree_model_get_iter (GTK_TREE_MODEL (self->store), &iter, path))
    gtk_tree_model_row_changed (GTK_TREE_MODEL (self->store), path, &iter);
}

void
sd_table_mirror_selection (SdTable *self)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (self->tree);
  gboolean was_syncing = self->syncing;
  GtkTreeIter iter;

  if (!self->selection->count && !gtk_tree_selection_count_selected_rows (selection))
    return;
  self->syncing = TRUE;
  for (guint slot = 0;
       gtk_tree_model_iter_nth_child (GTK_TREE_MODEL (self->store), &iter, NULL, slot); slot++)
    {
      gboolean wanted = self->selection->marks[self->offset + slot];

      if (wanted != gtk_tree_selection_iter_is_selected (selection, &iter))
        (wanted ? gtk_tree_selection_select_iter : gtk_tree_selection_unselect_iter) (selection,
                                                                                      &iter);
    }
  self->syncing = was_syncing;
}

static guint
choose_offset (SdTable *self, int wanted)
{
  int last = count_rows (self) - self->n_slots, top = self->top, sight = rows_in_sight (self) + 1;

  wanted = CLAMP (wanted, 0, last);
  if ((wanted > 0 && top < wanted + MARGIN)
      || (wanted < last && top + sight > wanted + (int) self->n_slots - MARGIN))
    wanted = top - ((int) self->n_slots - sight) / 2;
  return CLAMP (wanted, 0, last);
}

static void
apply_position (SdTable *self)
{
  double sight = rows_in_sight (self);
  gboolean was_syncing = self->syncing;

  self->syncing = TRUE;
  gtk_adjustment_set_value (inner (self), round ((self->top - self->offset) * row_height (self)));
  /* Configuring it has the scroll bar repainted, even where nothing changes. */
  if (gtk_adjustment_get_upper (self->position) == MAX (count_rows (self), sight)
      && gtk_adjustment_get_page_size (self->position) == sight)
    gtk_adjustment_set_value (self->position, self->top);
  else
    gtk_adjustment_configure (self->position, self->top, 0, MAX (count_rows (self), sight), 1,
                              sight * 0.9, sight);
  /* It keeps its room, so that columns do not jump as rows come and go. */
  gtk_widget_set_child_visible (self->scrollbar, count_rows (self) > sight);
  self->syncing = was_syncing;
}

static void
set_top (SdTable *self, double top)
{
  self->top = CLAMP (top, 0, MAX (count_rows (self) - rows_in_sight (self), 0));
}

static void
scroll_to (SdTable *self, double top)
{
  guint offset = self->offset;

  set_top (self, top);
  self->offset = choose_offset (self, offset);
  apply_position (self);
  if (self->offset == offset)
    return;
  sd_table_mirror_selection (self);
  for (guint slot = 0; may_have_screen_reader () && slot < self->n_slots; slot++)
    announce_slot (self, slot);
  gtk_widget_queue_draw (GTK_WIDGET (self->tree));
}

void
sd_table_reveal_row (SdTable *self, int row)
{
  g_autoptr (GtkTreePath) path = NULL;

  scroll_to (self, MIN (MAX (self->top, row + 1 - rows_in_sight (self)), row));
  /* GTK's cursor draws the focus and tells screen readers; it selects nothing here. */
  path = gtk_tree_path_new_from_indices (row - self->offset, -1);
  gtk_tree_view_set_cursor (self->tree, path, NULL, FALSE);
}

static void
on_tree_scrolled (SdTable *self)
{
  if (!self->syncing && self->n_slots)
    scroll_to (self, self->offset + gtk_adjustment_get_value (inner (self)) / row_height (self));
}

static void
on_bar_scrolled (SdTable *self)
{
  if (!self->syncing)
    scroll_to (self, gtk_adjustment_get_value (self->position));
}

static void
on_tree_allocated (SdTable *self)
{
  scroll_to (self, self->top);
}

static gboolean
cells_differ (const SdCell *a, const SdCell *b, int width)
{
  if (isnan (a->fraction) || isnan (b->fraction)
          ? !isnan (a->fraction) != !isnan (b->fraction)
          : ceil (a->fraction * width) != ceil (b->fraction * width))
    return TRUE;
  return a->tone != b->tone || !g_string_equal (a->label, b->label);
}

/* Invalidating the tree view itself would throw all its cached pixels away. */
static void
repaint_slot (SdTable *self, guint slot, const SdRow *before, SdCell *old_cell)
{
  const SdRow *after = sd_view_row (self->view, self->offset + slot);
  gboolean refolded = before->open != after->open || before->nested != after->nested
                      || before->opens != after->opens;
  GtkTreeViewColumn *header;

  for (int i = 0; (header = gtk_tree_view_get_column (self->tree, i)); i++)
    {
      GdkRectangle area;

      sd_cell_show (old_cell, sd_table_column_of (header), before->item);
      sd_cell_show (&self->cell, sd_table_column_of (header), after->item);
      if (!refolded
          && !cells_differ (old_cell, &self->cell, gtk_tree_view_column_get_width (header)))
        continue;
      if (may_have_screen_reader ())
        {
          announce_slot (self, slot);
          return;
        }
      area = slot_area (self, slot, header);
      if (gtk_widget_get_realized (GTK_WIDGET (self->tree)))
        gdk_window_invalidate_rect (gtk_tree_view_get_bin_window (self->tree), &area, FALSE);
    }
}

static void
repaint (SdTable *self, SdView *old, guint old_offset, guint old_slots, double old_top)
{
  /* What was on screen before, and what is now; they differ where the slots could not move. */
  double first = MIN (old_top - old_offset, self->top - self->offset) - CACHED_ROWS;
  double last
      = MAX (old_top - old_offset, self->top - self->offset) + rows_in_sight (self) + CACHED_ROWS;
  g_auto (SdCell) old_cell = { 0 };

  sd_cell_init (&old_cell, old->snapshot, old->now);
  old_cell.brief = TRUE;
  old_cell.briefs = self->cell.briefs;
  for (guint slot = 0; slot < MIN (old_slots, self->n_slots); slot++)
    if (slot + 1 >= first && slot <= last)
      repaint_slot (self, slot, sd_view_row (old, old_offset + slot), &old_cell);
    else if (may_have_screen_reader ())
      announce_slot (self, slot);
}

void
sd_table_repaint_column (SdTable *self, const SdColumn *column)
{
  GtkTreeViewColumn *header;

  for (int i = 0; gtk_widget_get_realized (GTK_WIDGET (self->tree))
                  && (header = gtk_tree_view_get_column (self->tree, i));
       i++)
    if (sd_table_column_of (header) == column)
      {
        GdkRectangle area = slot_area (self, 0, header);

        area.height *= self->n_slots;
        gdk_window_invalidate_rect (gtk_tree_view_get_bin_window (self->tree), &area, FALSE);
        for (guint slot = 0; may_have_screen_reader () && slot < self->n_slots; slot++)
          announce_slot (self, slot);
      }
}

static void
set_slots (SdTable *self, guint count)
{
  GtkTreeIter iter;

  self->syncing = TRUE;
  for (; self->n_slots > count
         && gtk_tree_model_iter_nth_child (GTK_TREE_MODEL (self->store), &iter, NULL,
                                           self->n_slots - 1);
       self->n_slots--)
    gtk_list_store_remove (self->store, &iter);
  for (; self->n_slots < count; self->n_slots++)
    gtk_list_store_insert_with_values (self->store, NULL, -1, 0, self->n_slots, -1);
  self->syncing = FALSE;
}

/* How far the rows at the top of the screen have moved in the new view. One that has changed its
 * place in the order must not take the screen with it, so three have to agree. */
static int
measure_drift (SdTable *self, SdView *old)
{
  int top = self->top, end = MIN (top + 8, (int) old->rows->len), drift = 0, agreeing = 0;

  for (int row = top; row < end && agreeing < 3; row++)
    {
      int found = sd_view_find (self->view, sd_row_key (sd_view_row (old, row)->item), row);

      if (found < 0)
        continue;
      agreeing = found - row == drift ? agreeing + 1 : 1;
      drift = found - row;
    }
  return agreeing >= 3 ? drift : 0;
}

void
sd_table_show_view (SdTable *self, SdView *view)
{
  g_autoptr (SdView) old = self->view;
  guint old_offset = self->offset, old_slots = self->n_slots;
  double old_top = self->top;
  int drift;

  self->view = view;
  self->cell.snapshot = view ? view->snapshot : NULL;
  self->cell.now = view ? view->now : 0;
  drift = old && view && !self->to_top && self->top > 0 ? measure_drift (self, old) : 0;
  self->offset = 0;
  set_slots (self, MIN (count_rows (self), SD_MOST_SLOTS));
  set_top (self, self->to_top ? 0 : old_top + drift);
  self->to_top = FALSE;
  self->offset = choose_offset (self, (int) old_offset + drift);
  apply_position (self);
  if (old && view)
    repaint (self, old, old_offset, old_slots, old_top);
}

static gboolean
may_select (GtkTreeSelection *selection, GtkTreeModel *model, GtkTreePath *path, gboolean selected,
            gpointer self)
{
  return SD_TABLE (self)->syncing;
}

void
sd_table_init_slots (SdTable *self)
{
  gtk_tree_selection_set_select_function (gtk_tree_view_get_selection (self->tree), may_select,
                                          self, NULL);
  g_signal_connect_object (inner (self), "value-changed", G_CALLBACK (on_tree_scrolled), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->position, "value-changed", G_CALLBACK (on_bar_scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->tree, "size-allocate", G_CALLBACK (on_tree_allocated), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
