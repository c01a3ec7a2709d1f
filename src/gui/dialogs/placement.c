/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/dialogs/placement.h"

/* In pixels. */
#define FRAME_HEIGHT 48
#define BELOW_PARENT 52
#define LEAST_SCROLLER_HEIGHT 100

/* From what GDK knows already: on a forwarded display, each question would be a round trip. */
static GdkRectangle
parent_area (GtkWindow *dialog)
{
  GdkWindow *parent = gtk_widget_get_window (GTK_WIDGET (gtk_window_get_transient_for (dialog)));
  GdkRectangle area = { 0, 0, gdk_window_get_width (parent), gdk_window_get_height (parent) };

  gdk_window_get_position (parent, &area.x, &area.y);
  return area;
}

static GdkRectangle
work_area (GtkWindow *dialog)
{
  GdkRectangle parent = parent_area (dialog), area;

  gdk_monitor_get_workarea (
      gdk_display_get_monitor_at_point (gtk_widget_get_display (GTK_WIDGET (dialog)),
                                        parent.x + parent.width / 2, parent.y + parent.height / 2),
      &area);
  return area;
}

/* The lowest top edge that leaves the buttons in sight. */
static int
lowest_top (GtkWindow *dialog, int height)
{
  GdkRectangle area = work_area (dialog);

  return area.y + MAX (area.height - FRAME_HEIGHT - height, 0);
}

static void
on_realized (GtkWindow *dialog)
{
  GdkRectangle area = work_area (dialog), parent = parent_area (dialog);
  int width = gtk_widget_get_allocated_width (GTK_WIDGET (dialog)),
      height = gtk_widget_get_allocated_height (GTK_WIDGET (dialog));

  gtk_window_move (
      dialog,
      MAX (area.x, MIN (parent.x + (parent.width - width) / 2, area.x + area.width - width)),
      MIN (parent.y + BELOW_PARENT, lowest_top (dialog, height)));
}

/* Not every window manager sees to this. */
static void
on_allocated (GtkWindow *dialog, GtkAllocation *allocation)
{
  int earlier = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (dialog), "sd-height"));
  int x, y;

  g_object_set_data (G_OBJECT (dialog), "sd-height", GINT_TO_POINTER (allocation->height));
  if (allocation->height <= earlier || !gtk_widget_get_mapped (GTK_WIDGET (dialog)))
    return;
  gtk_window_get_position (dialog, &x, &y);
  if (y > lowest_top (dialog, allocation->height))
    gtk_window_move (dialog, x, lowest_top (dialog, allocation->height));
}

void
sd_dialog_keep_on_screen (GtkDialog *dialog)
{
  gtk_window_set_position (GTK_WINDOW (dialog), GTK_WIN_POS_NONE);
  g_signal_connect (dialog, "realize", G_CALLBACK (on_realized), NULL);
  g_signal_connect (dialog, "size-allocate", G_CALLBACK (on_allocated), NULL);
}

void
sd_dialog_fit_scroller (GtkDialog *dialog, GtkWidget *scroller)
{
  GtkWidget *content = gtk_dialog_get_content_area (dialog);
  int room = work_area (GTK_WINDOW (dialog)).height - FRAME_HEIGHT;
  int width, all, own;

  gtk_widget_get_preferred_width (content, NULL, &width);
  gtk_widget_get_preferred_height_for_width (content, width, NULL, &all);
  gtk_widget_get_preferred_height (scroller, NULL, &own);
  gtk_scrolled_window_set_max_content_height (GTK_SCROLLED_WINDOW (scroller),
                                              MAX (room - (all - own), LEAST_SCROLLER_HEIGHT));
}
