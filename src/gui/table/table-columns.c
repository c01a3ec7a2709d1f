/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tree view's columns: which, how wide, in what order, and which one sorts. */
#include "core/text.h"
#include "gui/table/renderer.h"
#include "gui/table/table-private.h"

#include <glib/gi18n.h>

#define HEADER_PADDING 14
#define SORT_ARROW 20
#define SAMPLE 60
#define WIDEST 4000

static GQuark
column_quark (void)
{
  return g_quark_from_static_string ("sd-column");
}

const SdColumn *
sd_table_column_of (GtkTreeViewColumn *header)
{
  return g_object_get_qdata (G_OBJECT (header), column_quark ());
}

static void
fill_cell (GtkTreeViewColumn *header, GtkCellRenderer *renderer, GtkTreeModel *model,
           GtkTreeIter *iter, gpointer data)
{
  SdTable *self = data;
  const SdRow *row;
  guint slot;

  gtk_tree_model_get (model, iter, 0, &slot, -1);
  if (!self->view || self->offset + slot >= self->view->rows->len)
    return;
  row = sd_view_row (self->view, self->offset + slot);
  sd_cell_show (&self->cell, sd_table_column_of (header), row->item);
  sd_renderer_set (SD_RENDERER (renderer), row, &self->cell);
}

GPtrArray *
sd_table_columns (SdTable *self)
{
  GPtrArray *columns = g_ptr_array_new ();
  GtkTreeViewColumn *header;

  for (int i = 0; (header = gtk_tree_view_get_column (self->tree, i)); i++)
    g_ptr_array_add (columns, (gpointer) sd_table_column_of (header));
  return columns;
}

static void
show_sorting (SdTable *self)
{
  GtkTreeViewColumn *header;

  for (int i = 0; (header = gtk_tree_view_get_column (self->tree, i)); i++)
    {
      gtk_tree_view_column_set_sort_indicator (header,
                                               sd_table_column_of (header) == self->query.sort);
      gtk_tree_view_column_set_sort_order (header, self->query.descending ? GTK_SORT_DESCENDING
                                                                          : GTK_SORT_ASCENDING);
    }
}

static void
on_header_clicked (GtkTreeViewColumn *header, SdTable *self)
{
  const SdColumn *column = sd_table_column_of (header);
  g_autofree char *sort = g_strconcat (
      column == self->query.sort && !self->query.descending ? "-" : "", column->id, NULL);

  sd_query_set_sort (&self->query, sort);
  if (self->settings)
    sd_settings_set (self->settings, self->group, "sort", sort);
  self->to_top = TRUE;
  show_sorting (self);
  sd_table_rebuild (self);
}

static gboolean
on_header_pressed (SdTable *self, GdkEvent *event)
{
  if (!gdk_event_triggers_context_menu (event))
    return GDK_EVENT_PROPAGATE;
  g_signal_emit_by_name (self, "choose-columns");
  return GDK_EVENT_STOP;
}

static char *
width_key (const SdColumn *column)
{
  return g_strconcat ("width.", column->id, NULL);
}

static void
on_resized (GtkTreeViewColumn *header, GParamSpec *property, SdTable *self)
{
  g_autofree char *key = width_key (sd_table_column_of (header));

  if (self->syncing || gtk_tree_view_column_get_fixed_width (header) <= 0)
    return;
  g_object_set_data (G_OBJECT (header), "chosen", header);
  if (self->settings)
    sd_settings_set_int (self->settings, self->group, key,
                         gtk_tree_view_column_get_fixed_width (header));
}

static int
text_width (SdTable *self, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self->tree), text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static gboolean
has_gutter (SdTable *self, const SdColumn *column)
{
  return self->query.page->fold && column == self->query.page->columns;
}

static int
natural_width (SdTable *self, const SdColumn *column, gboolean gutter)
{
  int cells = column->width * text_width (self, "0000000000") / 10 + 2 * SD_CELL_PADDING
              + gutter * SD_GUTTER;

  return MAX (cells, text_width (self, _ (column->title)) + HEADER_PADDING
                         + (column == self->query.sort) * SORT_ARROW);
}

/* What the longest label among the first slots needs. */
static int
needed_width (SdTable *self, const SdColumn *column)
{
  g_autoptr (GString) longest = g_string_new (NULL);

  for (guint slot = 0; slot < MIN (self->n_slots, SAMPLE); slot++)
    {
      sd_cell_show (&self->cell, column, sd_view_row (self->view, self->offset + slot)->item);
      if (self->cell.label->len > longest->len)
        g_string_assign (longest, self->cell.label->str);
    }
  return text_width (self, longest->str) + 2 * SD_CELL_PADDING + 2
         + (self->cell.marked ? SD_MARK_WIDTH : 0);
}

static void
widen (SdTable *self, GtkTreeViewColumn *header, int width)
{
  if (width == gtk_tree_view_column_get_fixed_width (header))
    return;
  gtk_tree_view_column_set_fixed_width (header, width);
  /* Or the expanding columns would keep their spare room, and push the last one out of sight. */
  gtk_tree_view_columns_autosize (self->tree);
}

void
sd_table_fit_columns (SdTable *self)
{
  GtkTreeViewColumn *header;

  self->syncing = TRUE;
  for (int i = 0; self->n_slots && (header = gtk_tree_view_get_column (self->tree, i)); i++)
    {
      const SdColumn *column = sd_table_column_of (header);
      gboolean gutter = has_gutter (self, column);
      int needed;

      if (g_object_get_data (G_OBJECT (header), "chosen")
          || (column->flags & SD_COLUMN_EXPANDS && column != self->query.page->columns))
        continue;
      needed
          = needed_width (self, column) + gutter * (SD_GUTTER + self->view->any_open * SD_NESTING);
      if (needed > gtk_tree_view_column_get_fixed_width (header))
        widen (self, header, MIN (needed, 2 * natural_width (self, column, gutter)));
    }
  self->syncing = FALSE;
}

static void
add_column (SdTable *self, const SdColumn *column, int position)
{
  gboolean gutter = has_gutter (self, column);
  gboolean to_the_right
      = SD_KIND_IS_NUMBER (column->kind) && column->kind != SD_KIND_FLAG && !gutter;
  GtkCellRenderer *renderer = sd_renderer_new (column, gutter);
  g_autofree char *key = width_key (column);
  int chosen
      = self->settings ? sd_settings_get_int (self->settings, self->group, key, 0, 1, WIDEST) : 0;
  GtkTreeViewColumn *header = g_object_new (
      GTK_TYPE_TREE_VIEW_COLUMN, "title", _ (column->title), "sizing", GTK_TREE_VIEW_COLUMN_FIXED,
      "fixed-width", chosen ? chosen : natural_width (self, column, gutter), "min-width", 24,
      "max-width", WIDEST, "expand", !chosen && column->flags & SD_COLUMN_EXPANDS, "alignment",
      to_the_right ? 1.0 : 0.0, "resizable", TRUE, "reorderable", TRUE, "clickable", TRUE, NULL);

  g_object_set_qdata (G_OBJECT (header), column_quark (), (gpointer) column);
  g_object_set_data (G_OBJECT (header), "chosen", chosen ? header : NULL);
  gtk_tree_view_column_pack_start (header, renderer, TRUE);
  gtk_tree_view_column_set_cell_data_func (header, renderer, fill_cell, self, NULL);
  gtk_tree_view_insert_column (self->tree, header, position);
  g_signal_connect (header, "clicked", G_CALLBACK (on_header_clicked), self);
  g_signal_connect (header, "notify::fixed-width", G_CALLBACK (on_resized), self);
  g_signal_connect_swapped (gtk_tree_view_column_get_button (header), "button-press-event",
                            G_CALLBACK (on_header_pressed), self);
}

static void
on_columns_changed (SdTable *self)
{
  g_autoptr (GString) ids = g_string_new (NULL);
  GtkTreeViewColumn *header;

  if (self->syncing || !self->settings)
    return;
  for (int i = 0; (header = gtk_tree_view_get_column (self->tree, i)); i++)
    sd_append_item (ids, ",", "%s", sd_table_column_of (header)->id);
  sd_settings_set (self->settings, self->group, "columns", ids->str);
}

/* The known columns of a list are used all the same. */
static char *
get_saved_columns (SdTable *self, const char *key)
{
  char *ids = self->settings ? sd_settings_get (self->settings, self->group, key) : NULL;
  g_autoptr (GError) error = NULL;
  GPtrArray *columns = ids ? sd_page_columns (self->query.page, ids + (*ids == '-'), &error) : NULL;

  if (error)
    sd_settings_complain (self->settings, key, error->message);
  g_clear_pointer (&columns, g_ptr_array_unref);
  return ids;
}

void
sd_table_init_columns (SdTable *self, const char *ids)
{
  g_autofree char *saved = get_saved_columns (self, "columns");
  g_autofree char *sort = get_saved_columns (self, "sort");
  g_autoptr (GPtrArray) columns = sd_page_columns (self->query.page, saved ? saved : ids, NULL);
  GtkTreeViewColumn *header;

  g_signal_handlers_disconnect_by_func (self->tree, on_columns_changed, self);
  while ((header = gtk_tree_view_get_column (self->tree, 0)))
    gtk_tree_view_remove_column (self->tree, header);
  sd_query_set_sort (&self->query, sort);
  for (guint i = 0; i < columns->len; i++)
    add_column (self, columns->pdata[i], -1);
  show_sorting (self);
  g_signal_connect_swapped (self->tree, "columns-changed", G_CALLBACK (on_columns_changed), self);
}

/* A column that is switched on goes after the nearest one that precedes it in the page's table. */
void
sd_table_show_column (SdTable *self, const SdColumn *column, gboolean shown)
{
  g_autoptr (GPtrArray) columns = sd_table_columns (self);
  guint position = G_MAXUINT;

  if (g_ptr_array_find (columns, column, &position))
    {
      if (!shown && columns->len > 1)
        gtk_tree_view_remove_column (self->tree, gtk_tree_view_get_column (self->tree, position));
      return;
    }
  for (const SdColumn *before = column;
       before > self->query.page->columns && !g_ptr_array_find (columns, --before, &position);)
    continue;
  if (shown)
    add_column (self, column, position + 1);
  show_sorting (self);
}

void
sd_table_reset_columns (SdTable *self)
{
  for (const SdColumn *column = self->query.page->columns; column->id; column++)
    {
      g_autofree char *key = width_key (column);

      sd_settings_set (self->settings, self->group, key, NULL);
    }
  sd_settings_set (self->settings, self->group, "columns", NULL);
  sd_settings_set (self->settings, self->group, "sort", NULL);
  sd_table_init_columns (self, NULL);
  sd_table_rebuild (self);
}
