/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/text-pane.h"

#include "core/error.h"
#include "core/text.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>

struct _SdTextPane
{
  GtkBox parent;
  GtkWidget *controls;
  GtkEntry *search;
  GtkTextView *view;
  GtkLabel *message;
  gboolean in_outage;
  char *awaited; /* the object whose text is being fetched */
  GtkWidget *sensitive;
};

G_DEFINE_TYPE (SdTextPane, sd_text_pane, GTK_TYPE_BOX)

GtkWidget *
sd_text_pane_add_control (SdTextPane *self, GtkWidget *control)
{
  gtk_container_add (GTK_CONTAINER (self->controls), control);
  gtk_widget_show (control);
  return control;
}

GtkTextView *
sd_text_pane_view (SdTextPane *self)
{
  return self->view;
}

static void
replace (SdTextPane *self, const char *text, const char *message)
{
  self->in_outage = FALSE;
  g_clear_pointer (&self->awaited, g_free);
  if (*text || gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (self->view)))
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (self->view), text, -1);
  sd_label_set (self->message, message);
  gtk_widget_set_visible (GTK_WIDGET (self->message), *message != '\0');
}

void
sd_text_pane_show (SdTextPane *self, const char *text)
{
  replace (self, text, "");
}

void
sd_text_pane_say (SdTextPane *self, const char *message)
{
  replace (self, "", message);
}

static void
on_fetched (gpointer owner, const SdRequest *request, const SdFetched *fetched)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SdTextPane *self = owner;

  if (g_strcmp0 (request->object, self->awaited) != 0)
    return;
  for (guint i = 0; fetched->records && i < fetched->records->len; i++)
    sd_append_item (text, "\n", "%s", ((const SdPair *) fetched->records->pdata[i])->value);
  replace (self, text->str, fetched->error ? fetched->error->message : "");
  self->in_outage = fetched->error && fetched->error->code >= SD_ERROR_NO_CONFIG;
  if (self->sensitive)
    gtk_widget_set_sensitive (self->sensitive, text->len > 0);
}

gboolean
sd_text_pane_is_in_outage (SdTextPane *self)
{
  return self->in_outage;
}

void
sd_text_pane_fetch (SdTextPane *self, SdContext *context, SdAgent *agent, SdSource source,
                    const char *object, GtkWidget *sensitive)
{
  sd_text_pane_say (self, _ ("Loading…"));
  if (sensitive)
    gtk_widget_set_sensitive (sensitive, FALSE);
  self->awaited = g_strdup (object);
  self->sensitive = sensitive;
  sd_work_fetch (self, agent, &(SdRequest){ source, .object = object }, context->cancellable,
                 on_fetched);
}

/* Logs are read from their end, so the search goes upwards, and round again. */
static void
search (SdTextPane *self, gboolean onwards)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  const char *wanted = gtk_entry_get_text (self->search);
  GtkTextIter from, other, start, end;
  gboolean found = FALSE;

  if (!gtk_text_buffer_get_selection_bounds (buffer, &from, &other) || !onwards)
    gtk_text_buffer_get_end_iter (buffer, &from);
  for (int round = 0; *wanted && !found && round < 2;
       round++, gtk_text_buffer_get_end_iter (buffer, &from))
    found = gtk_text_iter_backward_search (&from, wanted, GTK_TEXT_SEARCH_CASE_INSENSITIVE, &start,
                                           &end, NULL);
  sd_widget_set_class (self->search, GTK_STYLE_CLASS_ERROR, *wanted && !found);
  if (!found)
    return;
  gtk_text_buffer_select_range (buffer, &start, &end);
  gtk_text_view_scroll_to_mark (self->view, gtk_text_buffer_get_insert (buffer), 0.1, FALSE, 0, 0);
}

static void
on_search_typed (SdTextPane *self)
{
  search (self, FALSE);
}

static void
on_search_again (SdTextPane *self)
{
  search (self, TRUE);
}

static void
sd_text_pane_finalize (GObject *object)
{
  g_free (SD_TEXT_PANE (object)->awaited);
  G_OBJECT_CLASS (sd_text_pane_parent_class)->finalize (object);
}

static void
sd_text_pane_class_init (SdTextPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_text_pane_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "text-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SdTextPane, controls);
  gtk_widget_class_bind_template_child (widget_class, SdTextPane, search);
  gtk_widget_class_bind_template_child (widget_class, SdTextPane, view);
  gtk_widget_class_bind_template_child (widget_class, SdTextPane, message);
}

static void
sd_text_pane_init (SdTextPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->search, "changed", G_CALLBACK (on_search_typed), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (on_search_again), self);
}

SdTextPane *
sd_text_pane_new (const char *name)
{
  SdTextPane *self = g_object_new (SD_TYPE_TEXT_PANE, NULL);

  sd_widget_set_accessible_name (self->view, name);
  return self;
}
