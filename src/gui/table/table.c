/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the table is asked to show, and the making of its rows. */
#include "core/hostlist.h"
#include "gui/context.h"
#include "gui/table/table-private.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

G_DEFINE_TYPE (SdTable, sd_table, GTK_TYPE_BOX)

typedef struct
{
  SdQuery query; /* owns its texts and tables */
  SdSnapshot *snapshot;
  char *filter, *fallback;
  GError *mistake;
  SdSelection *before, *after; /* the latter has the new view */
} Build;

static void
build_free (gpointer data)
{
  Build *build = data;

  g_hash_table_unref (build->query.expanded);
  g_clear_pointer (&build->query.records, g_ptr_array_unref);
  g_free ((char *) build->query.reveal);
  sd_snapshot_unref (build->snapshot);
  sd_selection_free (build->before);
  g_clear_pointer (&build->after, sd_selection_free);
  g_clear_error (&build->mistake);
  g_free (build->filter);
  g_free (build->fallback);
  g_free (build);
}

/* While the filter has a mistake, as it has halfway through typing, the last good one stays. */
static void
build_view (gpointer data)
{
  Build *build = data;
  gint64 now = g_get_real_time () / G_USEC_PER_SEC;
  g_autoptr (SdFilter) filter
      = sd_filter_new (build->query.page, build->filter, now, &build->mistake);
  g_autoptr (SdView) view = NULL;

  if (!filter)
    filter = sd_filter_new (build->query.page, build->fallback, now, NULL);
  build->query.filter = filter;
  view = sd_view_new (build->snapshot, &build->query);
  build->after = sd_selection_carry (build->before, view);
}

/* Returns whether the selection has lost rows. The user may have changed it during the build. */
static gboolean
show_build (SdTable *self, Build *build)
{
  SdView *view = sd_view_ref (build->after->view);
  gboolean pruned
      = sd_table_take_selection (self, sd_selection_equal (self->selection, build->before)
                                           ? g_steal_pointer (&build->after)
                                           : sd_selection_carry (self->selection, view));

  sd_table_show_view (self, view);
  sd_table_fit_columns (self);
  sd_table_mirror_selection (self);
  gtk_widget_set_visible (self->placeholder, view->rows->len == 0);
  return pruned;
}

static void
on_built (gpointer owner, gpointer data)
{
  SdTable *self = owner;
  Build *build = data;
  gboolean pruned;

  self->building = FALSE;
  if (build->query.page != self->query.page)
    {
      sd_table_rebuild (self);
      return;
    }
  g_free (self->mistake);
  self->mistake = build->mistake ? g_strdup (build->mistake->message) : NULL;
  if (!build->mistake && strcmp (self->applied_filter, build->filter) != 0)
    {
      g_free (self->applied_filter);
      self->applied_filter = g_steal_pointer (&build->filter);
      self->to_top = TRUE;
    }
  pruned = show_build (self, build);
  if (self->stale)
    sd_table_rebuild (self);
  g_signal_emit_by_name (self, "updated");
  if (self->select_single && !self->building && self->view->rows->len)
    {
      self->select_single = FALSE;
      if (self->view->rows->len == 1)
        sd_table_select_row (self, 0, 0);
    }
  if (pruned)
    g_signal_emit_by_name (self, "selection-changed");
}

void
sd_table_rebuild (SdTable *self)
{
  GHashTableIter iter;
  gpointer key;
  Build *build;

  self->stale = self->building || !self->snapshot;
  if (self->stale)
    return;
  self->building = TRUE;
  build = g_new0 (Build, 1);
  *build = (Build){ self->query, sd_snapshot_ref (self->snapshot), g_strdup (self->filter),
                    g_strdup (self->applied_filter) };
  if (build->query.records)
    g_ptr_array_ref (build->query.records);
  /* A selected job stays in sight when its first sibling appears and the two fold. */
  build->query.reveal = self->selection->count ? g_strdup (self->cursor) : NULL;
  build->before = sd_selection_copy (self->selection);
  build->query.expanded = sd_name_set_new ();
  for (g_hash_table_iter_init (&iter, self->query.expanded);
       g_hash_table_iter_next (&iter, &key, NULL);)
    g_hash_table_add (build->query.expanded, g_strdup (key));
  sd_work (self, build_view, on_built, build, build_free);
}

void
sd_table_set_page (SdTable *self, const SdPage *page, SdSettings *settings, const char *columns)
{
  self->query.page = page;
  self->settings = settings;
  g_free (self->group);
  self->group = g_strconcat ("page ", page->id, NULL);
  g_clear_pointer (&self->snapshot, sd_snapshot_unref);
  sd_selection_free (self->selection);
  self->selection = sd_selection_new (NULL);
  sd_table_show_view (self, NULL);
  sd_table_init_columns (self, columns);
  sd_widget_set_accessible_name (self->tree, _ (page->title));
}

void
sd_table_set_data (SdTable *self, const SdSnapshot *snapshot, gboolean everyone, GPtrArray *records)
{
  g_autoptr (SdSnapshot) old_snapshot = self->snapshot;
  g_autoptr (GPtrArray) old_records = self->query.records;
  gboolean same
      = snapshot == old_snapshot && records == old_records && everyone == self->query.everyone;

  self->snapshot = sd_snapshot_ref (snapshot);
  self->query.records = records ? g_ptr_array_ref (records) : NULL;
  self->query.everyone = everyone;
  if (!same)
    sd_table_rebuild (self);
}

void
sd_table_set_filter (SdTable *self, const char *text)
{
  g_free (self->filter);
  self->filter = g_strdup (text);
  self->select_single = FALSE;
  sd_table_rebuild (self);
}

void
sd_table_set_placeholder (SdTable *self, const char *title, const char *advice)
{
  sd_label_set (self->placeholder_title, title);
  sd_label_set (self->placeholder_advice, advice);
}

SdView *
sd_table_view (SdTable *self)
{
  return self->view;
}

const char *
sd_table_filter_mistake (SdTable *self)
{
  return self->mistake;
}

gboolean
sd_table_is_filtered (SdTable *self)
{
  return self->view && self->view->filtered && strcmp (self->filter, self->applied_filter) == 0;
}

guint
sd_table_count_selected (SdTable *self)
{
  return self->selection->count;
}

gconstpointer
sd_table_current (SdTable *self)
{
  int row = self->selection->count ? sd_view_find (self->view, self->cursor, self->top) : -1;

  if (row < 0 || !self->selection->marks[row])
    row = sd_selection_first (self->selection);
  return row < 0 ? NULL : sd_view_row (self->view, row)->item;
}

const char *
sd_table_lost (SdTable *self)
{
  return self->lost;
}

SdPick *
sd_table_pick (SdTable *self, gboolean all)
{
  g_autoptr (SdSnapshot) nothing = self->view || self->snapshot ? NULL : sd_snapshot_new (NULL);

  if (!self->view)
    return sd_pick_new (self->query.page->target, nothing ? nothing : self->snapshot, NULL, NULL);
  return sd_pick_new (self->query.page->target, self->view->snapshot, self->view->records,
                      sd_view_items (self->view, all ? NULL : self->selection->marks));
}

void
sd_table_select_single (SdTable *self)
{
  self->select_single = TRUE;
}

const SdColumn *
sd_table_menu_column (SdTable *self)
{
  return self->menu_column;
}

void
sd_table_focus (SdTable *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->tree));
}

static void
sd_table_destroy (GtkWidget *widget)
{
  /* The tree view drops its columns one by one, which is no choice of the user's. */
  SD_TABLE (widget)->syncing = TRUE;
  GTK_WIDGET_CLASS (sd_table_parent_class)->destroy (widget);
}

static void
sd_table_finalize (GObject *object)
{
  SdTable *self = SD_TABLE (object);
  char *const texts[]
      = { self->group,  self->filter, self->applied_filter, self->mistake, self->cursor,
          self->anchor, self->lost };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  sd_cell_clear (&self->cell);
  g_clear_pointer (&self->view, sd_view_unref);
  g_clear_pointer (&self->snapshot, sd_snapshot_unref);
  g_clear_pointer (&self->query.records, g_ptr_array_unref);
  g_hash_table_unref (self->query.expanded);
  sd_selection_free (self->selection);
  G_OBJECT_CLASS (sd_table_parent_class)->finalize (object);
}

static void
sd_table_class_init (SdTableClass *klass)
{
  static const char *const plain_signals[] = { "updated", "selection-changed", "choose-columns" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_table_finalize;
  widget_class->destroy = sd_table_destroy;
  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    g_signal_new (plain_signals[i], SD_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
  g_signal_new ("menu", SD_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "table.ui");
  gtk_widget_class_bind_template_child (widget_class, SdTable, tree);
  gtk_widget_class_bind_template_child (widget_class, SdTable, store);
  gtk_widget_class_bind_template_child (widget_class, SdTable, position);
  gtk_widget_class_bind_template_child (widget_class, SdTable, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, SdTable, placeholder);
  gtk_widget_class_bind_template_child (widget_class, SdTable, placeholder_title);
  gtk_widget_class_bind_template_child (widget_class, SdTable, placeholder_advice);
}

static void
sd_table_init (SdTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->filter = g_strdup ("");
  self->applied_filter = g_strdup ("");
  self->selection = sd_selection_new (NULL);
  self->query.expanded = sd_name_set_new ();
  sd_cell_init (&self->cell, NULL, 0);
  self->cell.brief = TRUE;
  sd_table_init_slots (self);
  sd_table_init_input (self);
}
