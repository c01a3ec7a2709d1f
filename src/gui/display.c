/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/display.h"

#include "core/error.h"
#include "gui/context.h"
#include "gui/forwarded/forwarded.h"

#include <glib/gi18n.h>

/* Each of these saves round trips or time-outs. None overrides the user's own choice. */
void
sd_display_prepare (void)
{
  const char *runtime = g_getenv ("XDG_RUNTIME_DIR");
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
  if (sd_display_is_forwarded ())
    {
      g_setenv ("NO_AT_BRIDGE", "1", FALSE);
      g_setenv ("GDK_CORE_DEVICE_EVENTS", "1", FALSE);
    }
}

static void
add_style (GtkCssProvider *style)
{
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

/* A curve or a dash travels as many small polygons: a dashed focus ring around a row is 90 kB. */
static void
straighten_lines (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (
      style,
      "* { outline-style: solid; -gtk-outline-radius: 0; }"
      "button, entry, menu, menuitem, tab, check, slider, trough, tooltip { border-radius: 0; }",
      -1, NULL);
  add_style (style);
}

static void
prepare_gtk (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, "gtk-dialogs-use-header", FALSE, "gtk-label-select-on-focus", FALSE, NULL);
  gtk_css_provider_load_from_resource (style, SD_RESOURCES "style.css");
  add_style (style);
  if (sd_display_is_forwarded ())
    straighten_lines ();
}

gboolean
sd_display_open (GError **error)
{
  gtk_disable_setlocale ();
  if (!gtk_init_check (NULL, NULL))
    return sd_fail (error, SD_ERROR_FAILED,
                    _ ("There is no display to open a window on. Log in with “ssh -Y”, or print a "
                       "page with “sdeck --export jobs”."));
  sd_forwarded_start ();
  prepare_gtk ();
  return TRUE;
}
