/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/application.h"

#include "gui/display.h"
#include "gui/window.h"
#include "gui/work.h"

#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>

static gboolean
on_signal (gpointer window)
{
  gtk_widget_destroy (window);
  return G_SOURCE_CONTINUE;
}

static void
run_window (SdContext *context, const SdOptions *options)
{
  g_autoptr (SdWindow) window
      = g_object_ref (sd_window_new (context, options->page, options->filter));
  guint terminated = g_unix_signal_add (SIGTERM, on_signal, window),
        interrupted = g_unix_signal_add (SIGINT, on_signal, window);

  g_signal_connect (window, "destroy", G_CALLBACK (gtk_main_quit), NULL);
  gtk_widget_show (GTK_WIDGET (window));
  gtk_main ();
  g_source_remove (terminated);
  g_source_remove (interrupted);
}

gboolean
sd_application_run (const SdOptions *options, GError **error)
{
  g_autoptr (SdContext) context = NULL;
  SdSettings *settings;

  /* Or each worker thread would keep the memory of the largest table that it has sorted. */
  mallopt (M_MMAP_THRESHOLD, 128 << 10);
  mallopt (M_ARENA_MAX, 1);
  sd_display_prepare ();
  settings = sd_settings_new ();
  /* The first fetch runs while GTK starts. */
  context = sd_context_new (
      settings,
      sd_poller_new (options->page, options->all, sd_settings_refresh (settings, options->refresh)),
      options->read_only);
  if (!sd_display_open (error))
    return FALSE;
  run_window (context, options);
  g_cancellable_cancel (context->cancellable);
  sd_work_finish ();
  return TRUE;
}
