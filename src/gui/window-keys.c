/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which widget gets a key, and how the focus moves between the window's parts. */
#include "gui/window-private.h"

/* The focused widget comes before the menu's accelerators, so that Ctrl+C works in a text. */
static gboolean
on_key_pressed (GtkWidget *widget, GdkEventKey *event)
{
  SdWindow *self = SD_WINDOW (widget);
  int digit = (int) event->keyval - GDK_KEY_1;

  sd_poller_note_input (self->context->poller);
  if (event->state & GDK_MOD1_MASK && digit >= 0 && digit < gtk_notebook_get_n_pages (self->tabs))
    {
      gtk_notebook_set_current_page (self->tabs, digit);
      sd_table_focus (sd_window_table (self));
      return GDK_EVENT_STOP;
    }
  return gtk_window_propagate_key_event (GTK_WINDOW (self), event)
         || gtk_window_activate_key (GTK_WINDOW (self), event)
         || gtk_bindings_activate_event (G_OBJECT (self), event);
}

static void
unbind (GType type, guint key, GdkModifierType modifiers)
{
  gtk_binding_entry_remove (gtk_binding_set_by_class (g_type_class_ref (type)), key, modifiers);
}

void
sd_window_class_init_keys (GtkWidgetClass *klass)
{
  klass->key_press_event = on_key_pressed;
  /* GTK's own meanings for these would hide the menu's. */
  unbind (GTK_TYPE_TREE_VIEW, GDK_KEY_n, GDK_CONTROL_MASK);
  unbind (GTK_TYPE_TREE_VIEW, GDK_KEY_f, GDK_CONTROL_MASK);
  unbind (GTK_TYPE_PANED, GDK_KEY_F6, 0);
}

/* Left to itself, GtkPaned puts its smaller child first. */
static void
order_focus (GtkPaned *paned)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (paned));

  gtk_container_set_focus_chain (GTK_CONTAINER (paned), children);
}

void
sd_window_init_keys (SdWindow *self)
{
  order_focus (self->across);
  order_focus (self->down);
}

void
sd_window_focus_next_pane (SdWindow *self)
{
  GtkWidget *details = GTK_WIDGET (self->details);
  GtkWidget *map = GTK_WIDGET (sd_map_panel_map (self->map_panel));
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gboolean in_page = focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->tabs)),
           in_details = focus && gtk_widget_is_ancestor (focus, details);

  if (in_page && gtk_widget_child_focus (details, GTK_DIR_TAB_FORWARD))
    return;
  if ((in_page || in_details) && gtk_widget_is_visible (map))
    gtk_widget_grab_focus (map);
  else
    sd_table_focus (sd_window_table (self));
}
