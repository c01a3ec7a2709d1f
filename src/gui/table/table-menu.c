/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The context menu of rows and of map cells. */
#include "gui/table/table-menu.h"

#include "core/text.h"
#include "gui/dialogs/actions.h"
#include "gui/table/transfer.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

#define MOST_WATCHED 5000

/* One of: opening a page, setting a filter, copying. */
typedef struct
{
  SdContext *context;
  const SdPage *page;
  GtkEntry *entry;
  char *filter;
  SdTable *table;
  const SdColumn *column;
} Errand;

static void
errand_free (gpointer errand)
{
  g_free (((Errand *) errand)->filter);
  g_free (errand);
}

static void
run_errand (gpointer data)
{
  Errand *errand = data;

  if (errand->page)
    sd_context_navigate (errand->context, errand->page, errand->filter);
  else if (errand->entry)
    gtk_entry_set_text (errand->entry, errand->filter);
  else
    sd_table_copy (errand->table, errand->context, errand->column);
}

static GtkWidget *
add_errand (GtkWidget *menu, const char *label, Errand errand)
{
  Errand *kept = g_new (Errand, 1);

  *kept = errand;
  return sd_menu_add (menu, label, run_errand, kept, errand_free);
}

void
sd_menu_add_filter (GtkWidget *menu, const char *label, GtkEntry *filter, char *text)
{
  GtkMenuItem *item
      = GTK_MENU_ITEM (add_errand (menu, "", (Errand){ .entry = filter, .filter = text }));

  /* The label holds users' text, where an underscore is no mnemonic. */
  gtk_menu_item_set_use_underline (item, FALSE);
  gtk_menu_item_set_label (item, label);
}

static void
add_related (GtkWidget *menu, SdContext *context, const SdPick *pick, const char *hostlist)
{
  static const SdPage *const pages[]
      = { &sd_jobs_page, &sd_nodes_page, &sd_partitions_page, &sd_reservations_page };
  GtkWidget *submenu = sd_menu_add_submenu (
      menu, pick->target == SD_TARGET_NODE ? _ ("_Show on These Nodes") : _ ("Sho_w on Its Nodes"));

  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    add_errand (submenu, _ (pages[i]->title),
                (Errand){ context, pages[i],
                          .filter = sd_filter_text_set (pages[i], "", "node", hostlist) });
}

static void
on_watch_toggled (GtkCheckMenuItem *item, SdContext *context)
{
  const SdPick *pick = g_object_get_data (G_OBJECT (item), "pick");

  for (guint i = 0; i < pick->items->len; i++)
    {
      const SdJob *job = pick->items->pdata[i];

      if (!gtk_check_menu_item_get_active (item))
        sd_context_unwatch (context, sd_watch_id (job));
      else if (job->phase != SD_PHASE_FINISHED
               && (job->phase != SD_PHASE_PENDING
                   || !sd_watch_has (context->watch, sd_watch_id (job))))
        sd_context_watch (context, sd_watch_id (job), job->uid == pick->snapshot->session->uid,
                          job->phase != SD_PHASE_PENDING);
    }
}

void
sd_menu_add_watch (GtkWidget *menu, SdContext *context, SdPick *pick)
{
  const SdJob *live = NULL;
  GtkWidget *item;

  for (guint i = 0; pick->target == SD_TARGET_JOB && pick->items->len <= MOST_WATCHED && !live
                    && i < pick->items->len;
       i++)
    live = ((const SdJob *) pick->items->pdata[i])->phase != SD_PHASE_FINISHED
               ? pick->items->pdata[i]
               : NULL;
  if (!live || !pick->snapshot->session)
    return;
  item = g_object_new (GTK_TYPE_CHECK_MENU_ITEM, "label", _ ("_Tell Me When It Starts or Ends"),
                       "use-underline", TRUE, "active",
                       sd_watch_has (context->watch, sd_watch_id (live)), "visible", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (item), "pick", sd_pick_ref (pick),
                          (GDestroyNotify) sd_pick_unref);
  g_signal_connect (item, "toggled", G_CALLBACK (on_watch_toggled), context);
  sd_menu_add_separator (menu);
  gtk_menu_shell_append (GTK_MENU_SHELL (menu), item);
}

void
sd_menu_add_pick (GtkWidget *menu, GtkWidget *parent, SdContext *context, SdPick *pick)
{
  g_autofree char *hostlist = sd_pick_hostlist (pick);

  sd_menu_add_actions (menu, parent, context, pick);
  sd_menu_add_watch (menu, context, pick);
  if (!*hostlist)
    return;
  sd_menu_add_separator (menu);
  if ((pick->target == SD_TARGET_PARTITION || pick->target == SD_TARGET_RESERVATION)
      && !context->read_only)
    {
      g_autoptr (SdPick) nodes = sd_pick_hosts (pick->snapshot, hostlist, NULL);

      sd_menu_add_actions (sd_menu_add_submenu (menu, _ ("_Its Nodes")), parent, context, nodes);
    }
  add_related (menu, context, pick, hostlist);
}

static void
add_show_only (GtkWidget *menu, SdTable *table, const SdColumn *column, GtkEntry *filter)
{
  const SdView *view = sd_table_view (table);
  gconstpointer item = sd_table_current (table);
  g_auto (SdCell) cell = { 0 };
  g_autofree char *value = NULL;
  g_autofree char *shown = NULL;
  g_autofree char *label = NULL;

  if (!item)
    return;
  sd_cell_init (&cell, view->snapshot, view->now);
  sd_cell_show (&cell, column, item);
  sd_cell_get (&cell, column, item);
  if (!(value = sd_cell_term (&cell, column)))
    return;
  shown = g_utf8_substring (cell.label->str, 0, MIN (g_utf8_strlen (cell.label->str, -1), 30));
  label = g_strdup_printf (_ ("Show Only This (%s: %s)"), _ (column->title),
                           SD_KIND_IS_NUMBER (column->kind) ? value : shown);
  sd_menu_add_filter (
      menu, label, filter,
      sd_filter_text_set (view->page, gtk_entry_get_text (filter), column->id, value));
}

/* The keyboard points at a row, but at no cell. */
static void
add_column_menus (GtkWidget *menu, SdTable *table, SdContext *context, GtkEntry *filter)
{
  g_autoptr (GPtrArray) columns = sd_table_columns (table);
  GtkWidget *only = filter ? sd_menu_add_submenu (menu, _ ("Show Only")) : NULL;
  GtkWidget *copy = sd_menu_add_submenu (menu, _ ("Copy _Value"));

  for (guint i = 0; i < columns->len; i++)
    {
      const SdColumn *column = columns->pdata[i];

      if (only)
        add_show_only (only, table, column, filter);
      add_errand (copy, _ (column->title), (Errand){ context, .table = table, .column = column });
    }
}

void
sd_table_fill_menu (SdTable *table, GtkWidget *menu, SdContext *context, GtkEntry *filter)
{
  g_autoptr (SdPick) pick = sd_table_pick (table, FALSE);
  const SdColumn *column = sd_table_menu_column (table);

  sd_menu_add_pick (menu, GTK_WIDGET (table), context, pick);
  sd_menu_add_separator (menu);
  if (filter && column)
    add_show_only (menu, table, column, filter);
  if (column)
    add_errand (menu, _ ("Copy _Value"), (Errand){ context, .table = table, .column = column });
  else if (pick->items->len)
    add_column_menus (menu, table, context, filter);
  add_errand (menu, pick->items->len ? _ ("Cop_y Rows") : _ ("Cop_y All Rows"),
              (Errand){ context, .table = table });
}
