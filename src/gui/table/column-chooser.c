/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/table/column-chooser.h"

#include "gui/widgets.h"

#include <glib/gi18n.h>

#define MOST_ROWS 14

static void
on_toggled (GtkToggleButton *button, SdTable *table)
{
  const SdColumn *column = g_object_get_data (G_OBJECT (button), "column");
  g_autoptr (GPtrArray) shown = NULL;

  sd_table_show_column (table, column, gtk_toggle_button_get_active (button));
  /* The last column cannot go. */
  shown = sd_table_columns (table);
  gtk_toggle_button_set_active (button, g_ptr_array_find (shown, column, NULL));
}

static void
on_reset (GtkWidget *button, SdTable *table)
{
  sd_table_reset_columns (table);
  gtk_widget_hide (gtk_widget_get_ancestor (button, GTK_TYPE_POPOVER));
}

static gboolean
destroy_later (gpointer popover)
{
  gtk_widget_destroy (popover);
  return G_SOURCE_REMOVE;
}

static void
on_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, destroy_later, g_object_ref (popover), g_object_unref);
}

void
sd_column_chooser_show (GtkWidget *anchor, SdTable *table, const SdPage *page)
{
  g_autoptr (GPtrArray) shown = sd_table_columns (table);
  GtkWidget *popover = gtk_popover_new (anchor),
            *reset = gtk_button_new_with_mnemonic (_ ("_Reset"));
  GtkGrid *grid
      = g_object_new (GTK_TYPE_GRID, "margin", 10, "column-spacing", 14, "row-spacing", 2, NULL);
  int count = 0;

  for (const SdColumn *column = page->columns; column->id; column++, count++)
    {
      g_autofree char *hint = g_strdup_printf (_ ("In the filter: %s"), column->id);
      GtkWidget *button
          = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (column->title), "active",
                          g_ptr_array_find (shown, column, NULL), "tooltip-text", hint, NULL);

      g_object_set_data (G_OBJECT (button), "column", (gpointer) column);
      g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), table);
      gtk_grid_attach (grid, button, count / MOST_ROWS, count % MOST_ROWS, 1, 1);
    }
  g_object_set (reset, "halign", GTK_ALIGN_START, "margin-top", 6, NULL);
  g_signal_connect (reset, "clicked", G_CALLBACK (on_reset), table);
  gtk_grid_attach (grid, reset, 0, MOST_ROWS, 1, 1);
  gtk_container_add (GTK_CONTAINER (popover), GTK_WIDGET (grid));
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_BOTTOM);
  sd_widget_set_accessible_name (popover, _ ("Columns"));
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  gtk_widget_show_all (popover);
  gtk_widget_grab_focus (gtk_grid_get_child_at (grid, 0, 0));
}
