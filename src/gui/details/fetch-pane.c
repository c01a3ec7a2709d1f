/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/fetch-pane.h"

#include "gui/table/table-menu.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>

struct _SdFetchPane
{
  GtkBox parent;
  GtkEntry *filter;
  SdTable *table;

  SdContext *context;
  const SdPage *page;
  SdSource source;
  char *object;
  gint64 asked; /* when it was last asked for; 0 for not yet */
  gboolean fetching;
};

G_DEFINE_TYPE (SdFetchPane, sd_fetch_pane, GTK_TYPE_BOX)

static void fetch_if_due (SdFetchPane *self);

static void
on_fetched (gpointer owner, const SdRequest *request, const SdFetched *fetched)
{
  SdFetchPane *self = owner;
  const GError *error = fetched->error;

  self->fetching = FALSE;
  if (request->source == self->source && g_strcmp0 (request->object, self->object) == 0)
    {
      sd_table_set_placeholder (self->table,
                                error                   ? _ ("Not available")
                                : fetched->records->len ? _ ("Nothing matches the filter")
                                                        : _ (self->page->empty),
                                error ? error->message : "");
      sd_table_set_data (self->table, sd_context_snapshot (self->context), TRUE, fetched->records);
    }
  fetch_if_due (self);
}

static void
fetch_if_due (SdFetchPane *self)
{
  gint64 now = g_get_monotonic_time ();

  if (self->fetching || !self->object || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || (self->asked
          && now - self->asked < sd_poller_refresh (self->context->poller) * G_TIME_SPAN_SECOND))
    return;
  self->fetching = TRUE;
  self->asked = now;
  sd_work_fetch (
      self, self->source == SD_SOURCE_EVENTS ? self->context->accounting : self->context->requests,
      &(SdRequest){ self->source, .hidden = TRUE, .object = self->object },
      self->context->cancellable, on_fetched);
}

void
sd_fetch_pane_show (SdFetchPane *self, SdSource source, const char *object)
{
  if (source != self->source || g_strcmp0 (object, self->object) != 0)
    {
      g_free (self->object);
      self->object = g_strdup (object);
      self->source = source;
      self->asked = 0;
      sd_table_set_placeholder (self->table, _ ("Loading…"), "");
      sd_table_set_data (self->table, sd_context_snapshot (self->context), TRUE, NULL);
    }
  fetch_if_due (self);
}

static void
on_notice (SdFetchPane *self, const char *text, GPtrArray *deeds)
{
  if (deeds)
    self->asked = 0;
}

static void
on_filter_changed (SdFetchPane *self)
{
  sd_table_set_filter (self->table, gtk_entry_get_text (self->filter));
}

static void
on_menu (SdFetchPane *self, const GdkRectangle *area)
{
  GtkWidget *menu = gtk_menu_new ();

  sd_table_fill_menu (self->table, menu, self->context, NULL);
  sd_menu_pop_up (menu, GTK_WIDGET (self->table), area);
}

static void
sd_fetch_pane_finalize (GObject *object)
{
  g_free (SD_FETCH_PANE (object)->object);
  G_OBJECT_CLASS (sd_fetch_pane_parent_class)->finalize (object);
}

static void
sd_fetch_pane_class_init (SdFetchPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_fetch_pane_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "fetch-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SdFetchPane, filter);
  gtk_widget_class_bind_template_child (widget_class, SdFetchPane, table);
}

static void
sd_fetch_pane_init (SdFetchPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (fetch_if_due), NULL);
  g_signal_connect_swapped (self->filter, "changed", G_CALLBACK (on_filter_changed), self);
  g_signal_connect_swapped (self->table, "menu", G_CALLBACK (on_menu), self);
}

SdFetchPane *
sd_fetch_pane_new (SdContext *context, const SdPage *page)
{
  SdFetchPane *self = g_object_new (SD_TYPE_FETCH_PANE, NULL);

  self->context = context;
  self->page = page;
  sd_table_set_page (self->table, page, NULL, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->filter), page == &sd_fields_page);
  g_signal_connect_object (context, "notice", G_CALLBACK (on_notice), self, G_CONNECT_SWAPPED);
  return self;
}
