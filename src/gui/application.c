/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts GTK so that it suits a display that is far away, and runs the window. */
#include "gui/application.h"

#include "config.h"
#include "core/error.h"
#include "gui/window.h"
#include "gui/work.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <malloc.h>
#include <signal.h>

/* Each of these saves round trips or time-outs. None overrides the user's own choice. */
static void
prepare_environment (void)
{
  const char *display = g_getenv ("DISPLAY"), *runtime = g_getenv ("XDG_RUNTIME_DIR");
  g_autofree char *bus = runtime ? g_build_filename (runtime, "bus", NULL) : NULL;

  sd_environment_keep ();
  g_setenv ("GDK_GL", "disable", FALSE);
  g_setenv ("GIO_USE_VFS", "local", FALSE);
  /* Or GIO would launch a bus of its own. */
  if (!g_getenv ("DBUS_SESSION_BUS_ADDRESS") && !(bus && g_file_test (bus, G_FILE_TEST_EXISTS)))
    {
      g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", FALSE);
      g_setenv ("GSETTINGS_BACKEND", "memory", FALSE);
      g_setenv ("NO_AT_BRIDGE", "1", FALSE);
    }
  /* A forwarded display names an accessibility bus that is on the user's own machine. */
  if (display && *display && *display != ':' && *display != '/')
    {
      g_setenv ("NO_AT_BRIDGE", "1", FALSE);
      g_setenv ("GDK_CORE_DEVICE_EVENTS", "1", FALSE);
    }
}

static void
prepare_gtk (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, "gtk-dialogs-use-header", FALSE, "gtk-label-select-on-focus", FALSE, NULL);
  gtk_css_provider_load_from_resource (style, SD_RESOURCES "style.css");
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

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
  prepare_environment ();
  settings = sd_settings_new ();
  /* The first fetch runs while GTK starts. */
  context = sd_context_new (
      settings,
      sd_poller_new (options->page, options->all, sd_settings_refresh (settings, options->refresh)),
      options->read_only);
  gtk_disable_setlocale ();
  if (!gtk_init_check (NULL, NULL))
    return sd_fail (error, SD_ERROR_FAILED,
                    _ ("There is no display to open a window on. Log in with “ssh -Y”, or print a "
                       "page with “sdeck --export jobs”."));
  prepare_gtk ();
  run_window (context, options);
  g_cancellable_cancel (context->cancellable);
  sd_work_finish ();
  return TRUE;
}
