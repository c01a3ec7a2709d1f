/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/widgets.h"

#include <string.h>

void
sd_label_set (GtkLabel *label, const char *text)
{
  if (strcmp (gtk_label_get_label (label), text) != 0 || gtk_label_get_use_markup (label))
    gtk_label_set_text (label, text);
}

void
sd_label_set_markup (GtkLabel *label, const char *markup)
{
  if (strcmp (gtk_label_get_label (label), markup) != 0)
    gtk_label_set_markup (label, markup);
}

void
sd_notebook_silence_tabs (GtkNotebook *notebook)
{
  for (int i = 0; i < gtk_notebook_get_n_pages (notebook); i++)
    {
      AtkObject *tab
          = atk_object_ref_accessible_child (gtk_widget_get_accessible (GTK_WIDGET (notebook)), i);

      g_object_freeze_notify (G_OBJECT (tab));
      g_object_unref (tab);
    }
}

void
sd_widget_set_class (gpointer widget, const char *name, gboolean on)
{
  (on ? gtk_style_context_add_class
      : gtk_style_context_remove_class) (gtk_widget_get_style_context (widget), name);
}

void
sd_widget_set_accessible_name (gpointer widget, const char *name)
{
  atk_object_set_name (gtk_widget_get_accessible (widget), name);
}

static void
destroy_child (GtkWidget *child, gpointer unused)
{
  gtk_widget_destroy (child);
}

void
sd_container_clear (gpointer container)
{
  gtk_container_foreach (container, destroy_child, NULL);
}

/* Not sooner, or it would lay itself out before it has been given any room. */
static gboolean
on_first_draw (GtkWidget *container, cairo_t *cr, gpointer unused)
{
  g_signal_handlers_disconnect_by_func (container, on_first_draw, NULL);
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_container_set_resize_mode (GTK_CONTAINER (container), GTK_RESIZE_QUEUE);
  G_GNUC_END_IGNORE_DEPRECATIONS
  return GDK_EVENT_PROPAGATE;
}

void
sd_container_confine_resizes (gpointer container)
{
  g_signal_connect_after (container, "draw", G_CALLBACK (on_first_draw), NULL);
}

GdkRGBA
sd_widget_text_colour (GtkWidget *widget)
{
  GtkStyleContext *style = gtk_widget_get_style_context (widget);
  GdkRGBA colour;

  gtk_style_context_get_color (style, gtk_style_context_get_state (style), &colour);
  return colour;
}

gboolean
sd_widget_is_dark (GtkWidget *widget)
{
  GdkRGBA base;

  if (gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "theme_base_color",
                                      &base))
    return base.green < 0.5;
  return sd_widget_text_colour (widget).green > 0.5;
}

GtkWidget *
sd_menu_add (GtkWidget *menu, const char *label, SdMenuFunc func, gpointer data,
             GDestroyNotify free_data)
{
  GtkWidget *item = gtk_menu_item_new_with_mnemonic (label);

  if (func)
    g_signal_connect_swapped (item, "activate", G_CALLBACK (func), data);
  g_object_set_data_full (G_OBJECT (item), "sd-data", data, free_data);
  gtk_widget_set_sensitive (item, func != NULL);
  gtk_menu_shell_append (GTK_MENU_SHELL (menu), item);
  gtk_widget_show (item);
  return item;
}

gboolean
sd_has_icon (const char *name)
{
  return gtk_icon_theme_has_icon (gtk_icon_theme_get_default (), name);
}

void
sd_copy_text (const char *text)
{
  gtk_clipboard_set_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), text, -1);
}

void
sd_menu_add_copy (GtkWidget *menu, const char *label, char *text)
{
  sd_menu_add (menu, label, *text ? (SdMenuFunc) sd_copy_text : NULL, text, g_free);
}

void
sd_menu_add_separator (GtkWidget *menu)
{
  g_autoptr (GList) items = gtk_container_get_children (GTK_CONTAINER (menu));

  if (items && !GTK_IS_SEPARATOR_MENU_ITEM (g_list_last (items)->data))
    gtk_menu_shell_append (GTK_MENU_SHELL (menu),
                           g_object_new (GTK_TYPE_SEPARATOR_MENU_ITEM, "visible", TRUE, NULL));
}

GtkWidget *
sd_menu_add_submenu (GtkWidget *menu, const char *label)
{
  GtkWidget *item = sd_menu_add (menu, label, NULL, NULL, NULL), *submenu = gtk_menu_new ();

  gtk_menu_item_set_submenu (GTK_MENU_ITEM (item), submenu);
  gtk_widget_set_sensitive (item, TRUE);
  return submenu;
}

void
sd_menu_pop_up (GtkWidget *menu, GtkWidget *widget, const GdkRectangle *area)
{
  GtkWidget *top = gtk_widget_get_toplevel (widget);
  GdkRectangle place = area ? *area : (GdkRectangle){ 0 };

  /* GTK hides a menu that belongs to a button from screen readers. */
  gtk_menu_attach_to_widget (GTK_MENU (menu), GTK_IS_BUTTON (widget) ? top : widget, NULL);
  g_signal_connect (menu, "selection-done", G_CALLBACK (gtk_widget_destroy), NULL);
  if (!area)
    {
      gtk_menu_popup_at_pointer (GTK_MENU (menu), NULL);
      return;
    }
  gtk_widget_translate_coordinates (widget, top, area->x, area->y, &place.x, &place.y);
  gtk_menu_popup_at_rect (GTK_MENU (menu), gtk_widget_get_window (top), &place,
                          GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST, NULL);
  gtk_menu_shell_select_first (GTK_MENU_SHELL (menu), TRUE);
}

PangoLayout *
sd_widget_new_small_layout (GtkWidget *widget)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, NULL);
  PangoAttrList *attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_attr_list_unref (attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  return layout;
}
