/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/display.h"

#include "core/error.h"
#include "gui/context.h"

#include <glib/gi18n.h>

/* Each of these saves round trips or time-outs. None overrides the user's own choice. */
void
sd_display_prepare (void)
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

gboolean
sd_display_open (GError **error)
{
  gtk_disable_setlocale ();
  if (!gtk_init_check (NULL, NULL))
    return sd_fail (error, SD_ERROR_FAILED,
                    _ ("There is no display to open a window on. Log in with “ssh -Y”, or print a "
                       "page with “sdeck --export jobs”."));
  prepare_gtk ();
  return TRUE;
}
