/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/desktop.h"

#include "client/agent.h"
#include "config.h"
#include "core/text.h"

static void
on_bus (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GDBusConnection) bus = g_bus_get_finish (result, NULL);
  g_autoptr (GVariant) notification = data;

  if (!bus)
    return;
  /* A bus that goes away, as at the end of an ssh session, must not take the window with it. */
  g_dbus_connection_set_exit_on_close (bus, FALSE);
  g_dbus_connection_call (bus, "org.freedesktop.Notifications", "/org/freedesktop/Notifications",
                          "org.freedesktop.Notifications", "Notify", notification, NULL,
                          G_DBUS_CALL_FLAGS_NONE, -1, NULL, NULL, NULL);
}

void
sd_desktop_notify (const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  g_bus_get (G_BUS_TYPE_SESSION, NULL, on_bus,
             g_variant_ref_sink (g_variant_new ("(susssasa{sv}i)", "sdeck", 0, SD_APP_ID, title,
                                                markup, NULL, NULL, -1)));
}

gboolean
sd_desktop_open_terminal (const char *const *argv, GError **error)
{
  g_auto (GStrv) users = sd_environment ();
  g_auto (GStrv) ours = g_listenv ();
  g_autoptr (GAppLaunchContext) launch = g_app_launch_context_new ();
  const char *terminal = g_environ_getenv (users, "TERMINAL");
  g_autoptr (GString) command = g_string_new (NULL);
  g_autoptr (GAppInfo) program = NULL;
  g_auto (GStrv) pieces = NULL;
  g_autofree char *line = NULL;

  for (guint i = 0; ours[i]; i++)
    if (!g_environ_getenv (users, ours[i]))
      g_app_launch_context_unsetenv (launch, ours[i]);
  if (terminal && *terminal)
    g_string_printf (command, "%s -e", terminal);
  for (; *argv; argv++)
    sd_append_shell_word (command, *argv);
  /* To GIO a percent sign starts a field code. */
  pieces = g_strsplit (command->str, "%", -1);
  program = g_app_info_create_from_commandline (
      line = g_strjoinv ("%%", pieces), NULL,
      terminal && *terminal ? G_APP_INFO_CREATE_NONE : G_APP_INFO_CREATE_NEEDS_TERMINAL, error);
  return program && g_app_info_launch (program, NULL, launch, error);
}
