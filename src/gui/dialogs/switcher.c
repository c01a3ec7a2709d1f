/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/dialogs/switcher.h"

#include "core/text.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>

enum
{
  TITLE,
  WAY,
  CLUSTER,
  HOST,
  CONF
};

enum
{
  FORGET,
  BESIDE
};

#define SD_TYPE_SWITCHER (sd_switcher_get_type ())
G_DECLARE_FINAL_TYPE (SdSwitcher, sd_switcher, SD, SWITCHER, GtkDialog)

struct _SdSwitcher
{
  GtkDialog parent;
  GtkListStore *store;
  GtkTreeView *view;
  GtkEntry *host, *agent, *conf, *cluster;
  GtkLabel *problem;
  SdContext *context;
};

G_DEFINE_TYPE (SdSwitcher, sd_switcher, GTK_TYPE_DIALOG)

static void
add_row (SdSwitcher *self, int position, const char *title, const char *cluster, const char *host,
         const char *conf)
{
  g_autofree char *way = sd_place_saved_form (host, conf);

  gtk_list_store_insert_with_values (
      self->store, NULL, position, TITLE, title, WAY, *way ? way : _ ("This machine"), CLUSTER,
      sd_or_empty (cluster), HOST, sd_or_empty (host), CONF, sd_or_empty (conf), -1);
}

static void
add_saved (SdSwitcher *self)
{
  SdPlace *place = self->context->place;
  g_auto (GStrv) saved
      = sd_settings_get_list (self->context->settings, FALSE, SD_GENERAL, "clusters");
  g_autofree char *current = sd_place_saved_form (place->host, place->conf);

  if (*current)
    add_row (self, -1, _ ("Its own"), NULL, NULL, NULL);
  for (guint i = 0; saved[i]; i++)
    {
      g_autofree char *host = NULL;
      g_autofree char *conf = NULL;

      sd_place_split_saved (saved[i], &host, &conf);
      if (*saved[i] && !g_str_equal (saved[i], current))
        add_row (self, -1, _ ("Its own"), NULL, host, conf);
    }
}

static void
report (SdSwitcher *self, const GError *error)
{
  sd_label_set (self->problem, error->message);
  gtk_widget_show (GTK_WIDGET (self->problem));
}

static void
on_listed (gpointer owner, const SdRequest *request, const SdFetched *fetched)
{
  SdSwitcher *self = owner;
  const SdSession *session = sd_context_snapshot (self->context)->session;
  SdPlace *place = self->context->place;

  if (fetched->error && session)
    report (self, fetched->error);
  for (guint i = 0, position = 1; fetched->records && i < fetched->records->len; i++)
    {
      const char *name = ((const SdPair *) fetched->records->pdata[i])->value;

      if (!session || !g_str_equal (name, session->cluster))
        add_row (self, position++, name, name, place->host, place->conf);
    }
}

static void
on_host_changed (SdSwitcher *self)
{
  const char *host = gtk_entry_get_text (self->host);
  g_autofree char *agent = sd_place_saved_agent (self->context->settings, host);

  gtk_widget_set_sensitive (GTK_WIDGET (self->agent), *host != '\0');
  if (agent || !*host)
    gtk_entry_set_text (self->agent, sd_or_empty (agent));
}

static void
on_selected (SdSwitcher *self, GtkTreeSelection *selection)
{
  GtkEntry *const entries[] = { [CLUSTER] = self->cluster, self->host, self->conf };
  GtkTreeModel *model;
  GtkTreeIter row;

  if (!gtk_tree_selection_get_selected (selection, &model, &row))
    return;
  for (int column = CLUSTER; column <= CONF; column++)
    {
      g_autofree char *text = NULL;

      gtk_tree_model_get (model, &row, column, &text, -1);
      gtk_entry_set_text (entries[column], text);
    }
  gtk_entry_set_text (self->agent, "");
  on_host_changed (self);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), FORGET,
                                     gtk_entry_get_text_length (self->host)
                                         || gtk_entry_get_text_length (self->conf));
}

static void
forget (SdSwitcher *self)
{
  GtkTreeIter row;

  sd_place_forget (gtk_entry_get_text (self->host), gtk_entry_get_text (self->conf),
                   self->context->settings);
  if (gtk_tree_selection_get_selected (gtk_tree_view_get_selection (self->view), NULL, &row))
    gtk_list_store_remove (self->store, &row);
}

static void
open_place (SdSwitcher *self, gboolean beside)
{
  SdContext *context = self->context;
  g_autoptr (GError) error = NULL;
  g_autoptr (SdPlace) place = sd_place_new (
      &(SdAddress){ gtk_entry_get_text (self->host), gtk_entry_get_text (self->agent),
                    gtk_entry_get_text (self->conf), gtk_entry_get_text (self->cluster) },
      TRUE, context->place, &error);

  if (!place)
    {
      report (self, error);
      return;
    }
  gtk_widget_destroy (GTK_WIDGET (self));
  g_signal_emit_by_name (context, "open-place", place, beside);
}

static void
sd_switcher_response (GtkDialog *dialog, int response)
{
  if (response == FORGET)
    forget (SD_SWITCHER (dialog));
  else if (response == BESIDE || response == GTK_RESPONSE_ACCEPT)
    open_place (SD_SWITCHER (dialog), response == BESIDE);
  else
    gtk_widget_destroy (GTK_WIDGET (dialog));
}

static void
sd_switcher_class_init (SdSwitcherClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GTK_DIALOG_CLASS (klass)->response = sd_switcher_response;
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "switcher.ui");
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, store);
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, view);
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, host);
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, agent);
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, conf);
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, cluster);
  gtk_widget_class_bind_template_child (widget_class, SdSwitcher, problem);
}

static void
sd_switcher_init (SdSwitcher *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_dialog_add_buttons (GTK_DIALOG (self), _ ("_Forget"), FORGET, _ ("_Cancel"),
                          GTK_RESPONSE_CANCEL, _ ("_New Window"), BESIDE, _ ("S_witch"),
                          GTK_RESPONSE_ACCEPT, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT);
  g_signal_connect_swapped (self->host, "changed", G_CALLBACK (on_host_changed), self);
  g_signal_connect_swapped (gtk_tree_view_get_selection (self->view), "changed",
                            G_CALLBACK (on_selected), self);
  g_signal_connect_swapped (self->view, "row-activated", G_CALLBACK (gtk_window_activate_default),
                            self);
}

void
sd_switcher_open (GtkWindow *parent, SdContext *context)
{
  SdSwitcher *self = g_object_new (SD_TYPE_SWITCHER, "transient-for", parent, NULL);
  const SdSession *session = sd_context_snapshot (context)->session;
  SdPlace *place = context->place;
  g_autofree char *title = session ? g_strdup_printf (_ ("%s (this window)"), session->cluster)
                                   : g_strdup (_ ("Not reached (this window)"));
  g_autoptr (GtkTreePath) first = gtk_tree_path_new_first ();
  /* The accounting lane may be busy with a long history. */
  g_autoptr (SdAgent) agent = sd_agent_new (place);

  self->context = context;
  add_row (self, -1, title, place->cluster, place->host, place->conf);
  add_saved (self);
  gtk_tree_view_set_cursor (self->view, first, NULL, FALSE);
  gtk_entry_set_text (self->agent, sd_or_empty (place->agent));
  sd_work_fetch (self, agent, &(SdRequest){ SD_SOURCE_CLUSTERS }, context->cancellable, on_listed);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_show (GTK_WIDGET (self));
}
