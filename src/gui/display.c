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
      /* Only GTK's file chooser uses dconf, which does not suit a shared or read-only home. */
      g_setenv ("GSETTINGS_BACKEND", "memory", FALSE);
    }
}

static void
add_style (GtkCssProvider *style)
{
  gtk_style_context_add_provider_for_screen (gdk_screen_get_default (), GTK_STYLE_PROVIDER (style),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

void
sd_display_add_style (const char *css)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (style, css, -1, NULL);
  add_style (style);
}

/* GTK's file chooser works without an icon theme or a home to write in, but complains of both. */
static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize count, gpointer unused)
{
  static const char *const harmless[] = {
    "Could not find the icon ",
    "Unable to create user data directory ",
    "Attempting to store changes into ",
    "Attempting to set the permissions of ",
  };

  for (gsize i = 0; i < count; i++)
    for (guint j = 0; g_str_equal (fields[i].key, "MESSAGE") && j < G_N_ELEMENTS (harmless); j++)
      if (fields[i].length < 0 && g_str_has_prefix (fields[i].value, harmless[j]))
        return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, count, NULL);
}

static void
prepare_gtk (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, "gtk-dialogs-use-header", FALSE, "gtk-label-select-on-focus", FALSE, NULL);
  gtk_css_provider_load_from_resource (style, SD_RESOURCES "style.css");
  add_style (style);
  /* A curve or a dash travels as many small polygons: a dashed focus ring around a row is 90 kB. */
  if (sd_display_is_forwarded ())
    sd_display_add_style (
        "* { outline-style: solid; -gtk-outline-radius: 0; }"
        "button, entry, menu, menuitem, tab, check, slider, trough, tooltip { border-radius: 0; }");
}

gboolean
sd_display_open (GError **error)
{
  g_log_set_writer_func (write_log, NULL, NULL);
  gtk_disable_setlocale ();
  if (!gtk_init_check (NULL, NULL))
    return sd_fail (error, SD_ERROR_FAILED,
                    _ ("There is no display to open a window on. Log in with “ssh -Y”, or print a "
                       "page with “sdeck --export jobs”."));
  sd_forwarded_start ();
  prepare_gtk ();
  return TRUE;
}
