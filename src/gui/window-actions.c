/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The window's own verbs: those of the File, Edit, View and Help menus. */
#include "config.h"
#include "gui/dialogs/switcher.h"
#include "gui/submit/submit.h"
#include "gui/table/transfer.h"
#include "gui/widgets.h"
#include "gui/window-private.h"

#include <glib/gi18n.h>

void
sd_window_set_state (SdWindow *self, const char *action, const char *state)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)),
      g_variant_new_string (state));
}

/* The table that has the focus, which can be one of the details; else the page's. */
static SdTable *
focused_table (SdWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  GtkWidget *table = focus ? gtk_widget_get_ancestor (focus, SD_TYPE_TABLE) : NULL;

  return table ? SD_TABLE (table) : sd_window_table (self);
}

static void
on_export (GSimpleAction *action, GVariant *format, gpointer self)
{
  sd_table_export (focused_table (self), SD_WINDOW (self)->context,
                   g_str_equal (g_variant_get_string (format, NULL), "csv") ? SD_FORMAT_CSV
                                                                            : SD_FORMAT_JSON);
}

static void
on_quit (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_window_close (self);
}

static void
on_clusters (GSimpleAction *action, GVariant *unused, gpointer self)
{
  sd_switcher_open (self, SD_WINDOW (self)->context);
}

static void
on_copy (GSimpleAction *action, GVariant *unused, gpointer self)
{
  sd_table_copy (focused_table (self), SD_WINDOW (self)->context, NULL);
}

static void
on_select_all (GSimpleAction *action, GVariant *unused, gpointer self)
{
  sd_table_select_all (focused_table (self), TRUE);
}

static void
on_find (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (sd_page_view_filter (SD_WINDOW (self)->view)));
}

static void
on_next_pane (GSimpleAction *action, GVariant *unused, gpointer self)
{
  sd_window_focus_next_pane (self);
}

static void
on_columns (GSimpleAction *action, GVariant *unused, gpointer self)
{
  sd_page_view_choose_columns (SD_WINDOW (self)->view);
}

static void
on_reload (GSimpleAction *action, GVariant *unused, gpointer self)
{
  SdContext *context = SD_WINDOW (self)->context;

  if (context->place->link)
    sd_link_retry (context->place->link);
  sd_poller_reload (context->poller, ~0u);
}

static void
on_zoom (GSimpleAction *action, GVariant *steps, gpointer self)
{
  sd_map_zoom (sd_map_panel_map (SD_WINDOW (self)->map_panel), g_variant_get_int32 (steps));
}

static void
on_page (GSimpleAction *action, GVariant *id, gpointer self)
{
  sd_window_open (self, sd_page_find (g_variant_get_string (id, NULL), NULL));
}

static void
on_scope (GSimpleAction *action, GVariant *scope, gpointer self)
{
  sd_poller_set_everyone (SD_WINDOW (self)->context->poller,
                          g_str_equal (g_variant_get_string (scope, NULL), "everyone"));
}

static void
on_interval (GSimpleAction *action, GVariant *seconds, gpointer data)
{
  SdContext *context = SD_WINDOW (data)->context;

  g_simple_action_set_state (action, seconds);
  sd_settings_set_int (context->settings, SD_GENERAL, "refresh", g_variant_get_int32 (seconds));
  sd_poller_set_refresh (context->poller, sd_settings_refresh (context->settings, 0));
}

static gboolean
is_on (SdWindow *self, const char *action)
{
  g_autoptr (GVariant) state
      = g_action_group_get_action_state (G_ACTION_GROUP (self->actions), action);

  return g_variant_get_boolean (state);
}

void
sd_window_show_panes (SdWindow *self)
{
  /* The Cluster tab's rows have no more to them than their table shows. */
  gboolean has_details
      = !self->view || sd_page_tab (sd_page_view_page (self->view)) != &sd_cluster_page;

  gtk_widget_set_visible (GTK_WIDGET (self->map_panel), is_on (self, "map"));
  gtk_widget_set_visible (GTK_WIDGET (self->details), is_on (self, "details") && has_details);
}

static void
on_submit (GSimpleAction *action, GVariant *script, gpointer data)
{
  SdWindow *self = data;
  const char *text, *folder;

  g_variant_get (script, "(&s&s)", &text, &folder);
  if (!self->context->read_only)
    g_signal_connect_swapped (sd_submit_open (GTK_WINDOW (self), self->context, text, folder),
                              "submitted", G_CALLBACK (sd_window_show_job), self);
}

static void
apply_switch (SdWindow *self, GSimpleAction *action, gboolean on)
{
  const char *name = g_action_get_name (G_ACTION (action));

  g_simple_action_set_state (action, g_variant_new_boolean (on));
  if (g_str_equal (name, "dark"))
    g_object_set (gtk_settings_get_default (), "gtk-application-prefer-dark-theme", on, NULL);
  else
    sd_window_show_panes (self);
}

/* Each has a setting of its own name. */
static void
on_switch (GSimpleAction *action, GVariant *on, gpointer self)
{
  apply_switch (self, action, g_variant_get_boolean (on));
  sd_settings_set_flag (SD_WINDOW (self)->context->settings, SD_GENERAL,
                        g_action_get_name (G_ACTION (action)), g_variant_get_boolean (on));
}

static void
on_help (GSimpleAction *action, GVariant *unused, gpointer self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (SD_RESOURCES "help.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "help"));

  gtk_window_set_transient_for (dialog, self);
  g_signal_connect (dialog, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show (GTK_WIDGET (dialog));
}

static void
on_about (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_show_about_dialog (self, "program-name", "sdeck", "version", SD_VERSION, "comments",
                         _ ("Watch and manage a Slurm cluster."), "license-type",
                         GTK_LICENSE_GPL_2_0, "logo-icon-name",
                         sd_has_icon (SD_APP_ID) ? SD_APP_ID : NULL, NULL);
}

void
sd_window_init_actions (SdWindow *self)
{
  static const GActionEntry entries[] = {
    { "export", on_export, "s" },
    { "quit", on_quit },
    { "clusters", on_clusters },
    { "submit", on_submit, "(ss)" },
    { "copy", on_copy },
    { "select-all", on_select_all },
    { "find", on_find },
    { "next-pane", on_next_pane },
    { "columns", on_columns },
    { "reload", on_reload },
    { "zoom", on_zoom, "i" },
    { "help", on_help },
    { "about", on_about },
    { "page", NULL, "s", "''", on_page },
    { "scope", NULL, "s", "'mine'", on_scope },
    { "interval", NULL, "i", "0", on_interval },
    { "dark", NULL, NULL, "false", on_switch },
    { "map", NULL, NULL, "true", on_switch },
    { "details", NULL, NULL, "true", on_switch },
  };
  GActionMap *map = G_ACTION_MAP (self->actions = g_simple_action_group_new ());

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), self);
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, "interval")),
                             g_variant_new_int32 (sd_poller_refresh (self->context->poller)));
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      gboolean usual = g_strcmp0 (entries[i].state, "true") == 0;

      if (entries[i].change_state == on_switch
          && sd_settings_get_flag (self->context->settings, SD_GENERAL, entries[i].name, usual)
                 != usual)
        apply_switch (self, G_SIMPLE_ACTION (g_action_map_lookup_action (map, entries[i].name)),
                      !usual);
    }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", G_ACTION_GROUP (map));
}
