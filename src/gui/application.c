/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the windows: one per cluster that is open. */
#include "gui/application.h"

#include "gui/display.h"
#include "gui/window.h"
#include "gui/work.h"

#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>

#define SWEEP_MS 500

static GList *windows;
static GList *closed; /* their contexts, which work that is under way may still use */
static guint sweep_id;

static gboolean
sweep (gpointer unused)
{
  if (!sd_work_is_over ())
    return G_SOURCE_CONTINUE;
  g_list_free_full (g_steal_pointer (&closed), g_object_unref);
  sweep_id = 0;
  return G_SOURCE_REMOVE;
}

static void
on_closed (SdWindow *window, SdContext *context)
{
  sd_context_stop (context);
  windows = g_list_remove (windows, window);
  closed = g_list_prepend (closed, context);
  if (!windows)
    gtk_main_quit ();
  else if (!sweep_id)
    sweep_id = g_timeout_add (SWEEP_MS, sweep, NULL);
}

static void on_open_place (SdWindow *window, SdPlace *place, gboolean beside, SdContext *context);

/* Takes @context. */
static SdWindow *
add_window (SdContext *context, const SdPage *page, const char *filter)
{
  SdWindow *window = sd_window_new (context, page, filter);

  windows = g_list_prepend (windows, window);
  g_signal_connect_after (window, "destroy", G_CALLBACK (on_closed), context);
  g_signal_connect_object (context, "open-place", G_CALLBACK (on_open_place), window,
                           G_CONNECT_SWAPPED);
  return window;
}

static gboolean
has_dialog (SdWindow *window)
{
  g_autoptr (GList) all = gtk_window_list_toplevels ();

  for (GList *other = all; other; other = other->next)
    if (GTK_IS_DIALOG (other->data) && gtk_widget_get_visible (other->data)
        && gtk_window_get_transient_for (other->data) == GTK_WINDOW (window))
      return TRUE;
  return FALSE;
}

/* A window keeps its cluster for life, so whatever was picked in it can go nowhere else. */
static void
on_open_place (SdWindow *window, SdPlace *place, gboolean beside, SdContext *context)
{
  const SdPage *page = sd_window_page (window);
  gboolean stays = beside || has_dialog (window) || sd_watch_sources (context->watch);
  GtkWindow *next;
  int x, y, width, height;

  next = GTK_WINDOW (add_window (sd_context_new (sd_settings_share (context->settings), place, page,
                                                 FALSE, context->refresh, context->read_only),
                                 page, ""));
  gtk_window_get_position (GTK_WINDOW (window), &x, &y);
  gtk_window_get_size (GTK_WINDOW (window), &width, &height);
  gtk_window_resize (next, width, height);
  if (!stays)
    gtk_window_move (next, x, y);
  gtk_widget_show (GTK_WIDGET (next));
  if (!stays)
    gtk_window_close (GTK_WINDOW (window));
}

static gboolean
on_signal (gpointer unused)
{
  while (windows)
    gtk_widget_destroy (windows->data);
  return G_SOURCE_CONTINUE;
}

gboolean
sd_application_run (const SdOptions *options, GError **error)
{
  g_autoptr (SdContext) context = NULL;
  guint terminated, interrupted;

  /* Or each worker thread would keep the memory of the largest table that it has sorted. */
  mallopt (M_MMAP_THRESHOLD, 128 << 10);
  mallopt (M_ARENA_MAX, 1);
  sd_display_prepare ();
  /* The first fetch runs while GTK starts. */
  context = sd_context_new (sd_settings_new (), options->place, options->page, options->all,
                            options->refresh, options->read_only);
  if (!sd_display_open (error))
    return FALSE;
  gtk_widget_show (
      GTK_WIDGET (add_window (g_steal_pointer (&context), options->page, options->filter)));
  terminated = g_unix_signal_add (SIGTERM, on_signal, NULL);
  interrupted = g_unix_signal_add (SIGINT, on_signal, NULL);
  gtk_main ();
  g_source_remove (terminated);
  g_source_remove (interrupted);
  g_clear_handle_id (&sweep_id, g_source_remove);
  sd_work_finish ();
  sweep (NULL);
  return TRUE;
}
