/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small helpers over GTK. */
#pragma once

#include "config.h"

#include <gtk/gtk.h>

/* The Pango of RHEL 8 lacks it. */
#if !SD_PANGO_HAS_AUTOPTR
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PangoLayout, g_object_unref)
#endif

/* These leave a label that already says so alone, so that nothing is laid out or drawn again. */
void sd_label_set (GtkLabel *label, const char *text);
void sd_label_set_markup (GtkLabel *label, const char *markup);

/* For "destroy". Told of a removed tab, the accessibility bridge asks for its state, and GTK then
 * logs a critical warning. */
void sd_notebook_silence_tabs (GtkNotebook *notebook);
void sd_widget_set_class (gpointer widget, const char *name, gboolean on);
void sd_widget_set_accessible_name (gpointer widget, const char *name);
void sd_container_clear (gpointer container);
/* For one whose size does not depend on what it holds. Even a moving scroll bar is a resize to GTK,
 * and a notebook that learns of one repaints all of itself. */
void sd_container_confine_resizes (gpointer container);
/* Whether the widget's text is light, as on a dark theme. */
gboolean sd_widget_is_dark (GtkWidget *widget);
GdkRGBA sd_widget_text_colour (GtkWidget *widget);

/* For small print on a drawing area. */
PangoLayout *sd_widget_new_small_layout (GtkWidget *widget);

/* A login node may have no icon theme, and GTK would then draw a broken image. */
gboolean sd_has_icon (const char *name);

void sd_copy_text (const char *text);

typedef void (*SdMenuFunc) (gpointer data);

/* @label has a mnemonic. The item owns @data if @free_data is given. Without @func it is disabled.
 */
GtkWidget *sd_menu_add (GtkWidget *menu, const char *label, SdMenuFunc func, gpointer data,
                        GDestroyNotify free_data);
/* Adds an item that copies @text, which it takes. */
void sd_menu_add_copy (GtkWidget *menu, const char *label, char *text);
/* None at the top, and never two in a row. */
void sd_menu_add_separator (GtkWidget *menu);
GtkWidget *sd_menu_add_submenu (GtkWidget *menu, const char *label);
/* Shows a menu that is destroyed when it closes: at the pointer, or at @area of @widget if given.
 */
void sd_menu_pop_up (GtkWidget *menu, GtkWidget *widget, const GdkRectangle *area);
