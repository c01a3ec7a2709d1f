/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The sizes of the window and its panes, kept in the settings. */
#include "gui/window-private.h"

#define GROUP "window"
#define LARGEST 20000

/* The second pane keeps its size when the window's changes, so that size is what is stored. */
static int
pane_extent (GtkPaned *paned)
{
  return (gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)) == GTK_ORIENTATION_HORIZONTAL
              ? gtk_widget_get_allocated_width
              : gtk_widget_get_allocated_height) (GTK_WIDGET (paned));
}

static const char *
pane_key (SdWindow *self, GtkPaned *paned)
{
  return paned == self->across ? "map_width" : "details_height";
}

static gboolean
on_pane_dragged (GtkPaned *paned, GdkEvent *event, SdWindow *self)
{
  if (!event || event->any.window == gtk_paned_get_handle_window (paned))
    sd_settings_set_int (self->context->settings, GROUP, pane_key (self, paned),
                         MAX (pane_extent (paned) - gtk_paned_get_position (paned), 1));
  return GDK_EVENT_PROPAGATE;
}

static gboolean
on_pane_accepted (GtkPaned *paned, SdWindow *self)
{
  return on_pane_dragged (paned, NULL, self);
}

static gboolean
on_close (SdWindow *self)
{
  SdSettings *settings = self->context->settings;
  int width, height, first_width, first_height;

  gtk_window_get_size (GTK_WINDOW (self), &width, &height);
  gtk_window_get_default_size (GTK_WINDOW (self), &first_width, &first_height);
  if (gtk_window_is_maximized (GTK_WINDOW (self))
      != sd_settings_get_flag (settings, GROUP, "maximized", FALSE))
    sd_settings_set_flag (settings, GROUP, "maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  if (!gtk_window_is_maximized (GTK_WINDOW (self))
      && (width != first_width || height != first_height))
    {
      sd_settings_set_int (settings, GROUP, "width", width);
      sd_settings_set_int (settings, GROUP, "height", height);
    }
  return GDK_EVENT_PROPAGATE;
}

/* A pane starts at its stored size by asking for it, and can then be made smaller again. */
static gboolean
on_first_draw (GtkWidget *pane, cairo_t *cr, gpointer unused)
{
  GtkPaned *paned = GTK_PANED (gtk_widget_get_parent (pane));

  g_signal_handlers_disconnect_by_func (pane, on_first_draw, NULL);
  gtk_paned_set_position (paned, gtk_paned_get_position (paned));
  gtk_widget_set_size_request (pane, -1, -1);
  return GDK_EVENT_PROPAGATE;
}

void
sd_window_init_size (SdWindow *self)
{
  SdSettings *settings = self->context->settings;
  GdkMonitor *monitor = gdk_display_get_monitor (gtk_widget_get_display (GTK_WIDGET (self)), 0);
  GdkRectangle screen = { 0, 0, LARGEST, LARGEST };
  GtkPaned *const panes[] = { self->across, self->down };
  int width, height;

  if (monitor)
    gdk_monitor_get_geometry (monitor, &screen);
  /* The window manager needs room for its title bar. */
  width = MIN (sd_settings_get_int (settings, GROUP, "width", 1400, 1, LARGEST), screen.width - 4);
  height
      = MIN (sd_settings_get_int (settings, GROUP, "height", 860, 1, LARGEST), screen.height - 30);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (sd_settings_get_flag (settings, GROUP, "maximized", FALSE))
    gtk_window_maximize (GTK_WINDOW (self));
  gtk_widget_set_size_request (
      GTK_WIDGET (self->map_panel),
      MIN (sd_settings_get_int (settings, GROUP, "map_width", width / 5, 1, LARGEST), width / 2),
      -1);
  gtk_widget_set_size_request (
      GTK_WIDGET (self->details), -1,
      MIN (sd_settings_get_int (settings, GROUP, "details_height", height * 2 / 7, 1, LARGEST),
           height * 2 / 3));
  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    {
      g_signal_connect (gtk_paned_get_child2 (panes[i]), "draw", G_CALLBACK (on_first_draw), NULL);
      g_signal_connect (panes[i], "button-release-event", G_CALLBACK (on_pane_dragged), self);
      g_signal_connect (panes[i], "accept-position", G_CALLBACK (on_pane_accepted), self);
    }
  g_signal_connect (self, "delete-event", G_CALLBACK (on_close), NULL);
}
