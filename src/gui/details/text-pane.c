/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/text-pane.h"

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
  guint serial; /* counts the times that the text was replaced */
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
  self->serial++;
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

typedef struct
{
  SdContext *context;
  SdAgent *agent;
  SdRequest request;
  GtkWidget *sensitive;
  guint serial;
  SdFetched fetched;
} Fetch;

static void
fetch_free (gpointer data)
{
  Fetch *fetch = data;

  sd_fetched_clear (&fetch->fetched);
  g_free ((char *) fetch->request.object);
  g_free (fetch);
}

static void
run_fetch (gpointer data)
{
  Fetch *fetch = data;

  sd_agent_fetch (fetch->agent, &fetch->request, &fetch->fetched, fetch->context->cancellable);
}

static void
on_fetched (gpointer owner, gpointer data)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SdTextPane *self = owner;
  Fetch *fetch = data;

  if (fetch->serial != self->serial)
    return;
  for (guint i = 0; fetch->fetched.records && i < fetch->fetched.records->len; i++)
    sd_append_item (text, "\n", "%s", ((const SdPair *) fetch->fetched.records->pdata[i])->value);
  replace (self, text->str, fetch->fetched.error ? fetch->fetched.error->message : "");
  if (fetch->sensitive)
    gtk_widget_set_sensitive (fetch->sensitive, text->len > 0);
}

void
sd_text_pane_fetch (SdTextPane *self, SdContext *context, SdAgent *agent, SdSource source,
                    const char *object, GtkWidget *sensitive)
{
  Fetch *fetch = g_new0 (Fetch, 1);

  sd_text_pane_say (self, _ ("Loading…"));
  if (sensitive)
    gtk_widget_set_sensitive (sensitive, FALSE);
  *fetch
      = (Fetch){ context, agent, { source, .object = g_strdup (object) }, sensitive, self->serial };
  sd_work (self, run_fetch, on_fetched, fetch, fetch_free);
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
sd_text_pane_class_init (SdTextPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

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
