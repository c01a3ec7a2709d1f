/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/page-view.h"

#include "core/error.h"
#include "core/facets.h"
#include "core/text.h"
#include "gui/pages/extras.h"
#include "gui/table/column-chooser.h"
#include "gui/table/table-briefs.h"
#include "gui/table/table-menu.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_FACET_ITEMS 60

struct _SdPageView
{
  GtkBox parent;
  GtkWidget *scope, *siblings, *facets, *columns, *controls;
  GtkEntry *filter;
  GtkLabel *mistake;
  SdTable *table;

  SdContext *context;
  const SdPage *page;
  GPtrArray *records;
  GVariant *values;
  gboolean deriving;
  const char *excuse;
};

G_DEFINE_TYPE (SdPageView, sd_page_view, GTK_TYPE_BOX)

const SdPage *
sd_page_view_page (SdPageView *self)
{
  return self->page;
}

SdTable *
sd_page_view_table (SdPageView *self)
{
  return self->table;
}

GtkEntry *
sd_page_view_filter (SdPageView *self)
{
  return self->filter;
}

static void
explain_emptiness (SdPageView *self)
{
  const SdView *view = sd_table_view (self->table);
  gboolean everyone = sd_poller_everyone (self->context->poller);
  const SdFetched *fetched = view && self->page->source < SD_N_POLLED
                                 ? sd_page_fetched (self->page, view->snapshot, everyone)
                                 : NULL;
  gboolean mine = self->page == &sd_jobs_page && !everyone,
           loaded = fetched ? fetched->records != NULL : view && view->records;

  if (self->excuse && !(view && view->total))
    sd_table_set_placeholder (self->table, self->excuse, "");
  else if (fetched && g_error_matches (fetched->error, SD_ERROR, SD_ERROR_DENIED))
    sd_table_set_placeholder (
        self->table, _ ("Restricted"),
        _ ("The site’s PrivateData setting keeps this from you. The other pages still work."));
  else if (fetched && !loaded && fetched->error)
    sd_table_set_placeholder (self->table, _ ("Nothing could be loaded"),
                              _ ("The bar above says why. sdeck keeps trying."));
  else if (!loaded)
    sd_table_set_placeholder (self->table, _ ("Loading…"), "");
  else if (view->total)
    sd_table_set_placeholder (self->table, _ ("Nothing matches the filter"),
                              mine ? _ ("Change or clear it, or choose Everyone.")
                                   : _ ("Change it, or clear it with Esc."));
  else if (self->page == &sd_limits_page && view->snapshot->session
           && !view->snapshot->session->accounting)
    sd_table_set_placeholder (self->table, _ ("This cluster keeps no accounting"),
                              _ ("Limits and fair shares need slurmdbd."));
  else if (mine)
    sd_table_set_placeholder (self->table, _ ("You have no jobs"),
                              _ ("Choose Everyone to see the whole queue."));
  else
    sd_table_set_placeholder (self->table, _ (self->page->empty), "");
}

static void
on_updated (SdPageView *self)
{
  const char *mistake = sd_table_filter_mistake (self->table);

  sd_label_set (self->mistake, sd_or_empty (mistake));
  gtk_widget_set_visible (GTK_WIDGET (self->mistake), mistake != NULL);
  sd_widget_set_class (self->filter, GTK_STYLE_CLASS_ERROR, mistake != NULL);
  explain_emptiness (self);
}

typedef struct
{
  const SdPage *page;
  SdSnapshot *snapshot;
  GVariant *values;
  GPtrArray *records;
} Derivation;

static void
derivation_free (gpointer data)
{
  Derivation *derivation = data;

  g_clear_pointer (&derivation->records, g_ptr_array_unref);
  g_clear_pointer (&derivation->values, g_variant_unref);
  sd_snapshot_unref (derivation->snapshot);
  g_free (derivation);
}

static void
derive (gpointer data)
{
  Derivation *derivation = data;

  derivation->records = derivation->page->derive (derivation->snapshot, derivation->values);
}

static void
on_derived (gpointer owner, gpointer data)
{
  SdPageView *self = owner;
  Derivation *derivation = data;

  self->deriving = FALSE;
  sd_table_set_data (self->table, derivation->snapshot, TRUE, derivation->records);
  if (derivation->snapshot != sd_context_snapshot (self->context)
      || derivation->values != self->values)
    sd_page_view_update (self);
}

void
sd_page_view_update (SdPageView *self)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);

  g_signal_emit_by_name (self, "update");
  if (!self->page->derive)
    sd_table_set_data (self->table, snapshot, sd_poller_everyone (self->context->poller),
                       self->records);
  else if (!self->deriving)
    {
      Derivation *derivation = g_new (Derivation, 1);

      *derivation = (Derivation){ self->page, sd_snapshot_ref (snapshot),
                                  self->values ? g_variant_ref (self->values) : NULL };
      self->deriving = TRUE;
      sd_work (self, derive, on_derived, derivation, derivation_free);
    }
}

void
sd_page_view_add_controls (SdPageView *self, GtkWidget *controls)
{
  gtk_container_add (GTK_CONTAINER (self->controls), controls);
}

void
sd_page_view_set_records (SdPageView *self, GPtrArray *records)
{
  g_autoptr (GPtrArray) old = self->records;

  self->records = records ? g_ptr_array_ref (records) : NULL;
  sd_page_view_update (self);
}

void
sd_page_view_set_excuse (SdPageView *self, const char *excuse)
{
  self->excuse = excuse;
  explain_emptiness (self);
}

void
sd_page_view_set_values (SdPageView *self, GVariant *values)
{
  g_autoptr (GVariant) old = self->values;

  self->values = g_variant_ref (values);
  sd_page_view_update (self);
}

static void
on_filter_changed (SdPageView *self)
{
  sd_table_set_filter (self->table, gtk_entry_get_text (self->filter));
  g_signal_emit_by_name (self, "filter-changed");
}

static gboolean
on_filter_key (SdPageView *self, GdkEventKey *event)
{
  if (event->keyval == GDK_KEY_Escape)
    gtk_entry_set_text (self->filter, "");
  else if (event->keyval == GDK_KEY_Down || event->keyval == GDK_KEY_Return)
    sd_table_focus (self->table);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_menu (SdPageView *self, const GdkRectangle *area)
{
  GtkWidget *menu = gtk_menu_new ();

  sd_table_fill_menu (self->table, menu, self->context, self->filter);
  sd_menu_pop_up (menu, GTK_WIDGET (self->table), area);
}

static void
on_facet (GtkWidget *button, SdPageView *self)
{
  const SdColumn *column = g_object_get_data (G_OBJECT (button), "column");
  const char *text = gtk_entry_get_text (self->filter);
  const SdView *view = sd_table_view (self->table);
  SdQuery query = { self->page, sd_poller_everyone (self->context->poller),
                    .records = view ? view->records : NULL };
  g_autoptr (GPtrArray) facets
      = view ? sd_facets_count (&query, view->snapshot, column) : g_ptr_array_new ();
  GtkWidget *menu = gtk_menu_new ();

  sd_menu_add_filter (menu, _ ("All"), self->filter,
                      sd_filter_text_set (self->page, text, column->id, NULL));
  for (guint i = 0; i < MIN (facets->len, MOST_FACET_ITEMS); i++)
    {
      const SdFacet *facet = facets->pdata[i];
      g_autofree char *label = g_strdup_printf ("%s (%'u)", facet->label, facet->count);

      sd_menu_add_filter (menu, label, self->filter,
                          sd_filter_text_set (self->page, text, column->id, facet->term));
    }
  if (facets->len > MOST_FACET_ITEMS)
    sd_menu_add (menu, _ ("There are more: type a name in the filter"), NULL, NULL, NULL);
  sd_menu_pop_up (menu, button,
                  &(GdkRectangle){ 0, 0, 1, gtk_widget_get_allocated_height (button) });
}

void
sd_page_view_choose_columns (SdPageView *self)
{
  sd_column_chooser_show (self->columns, self->table, self->page);
}

static void
add_facets (SdPageView *self)
{
  for (const SdColumn *column = self->page->columns; column->id; column++)
    if (column->flags & SD_COLUMN_FACET)
      {
        g_autofree char *label = g_strconcat (_ (column->title), " ▾", NULL);
        GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "visible", TRUE,
                                          "focus-on-click", FALSE, NULL);

        g_object_set_data (G_OBJECT (button), "column", (gpointer) column);
        g_signal_connect (button, "clicked", G_CALLBACK (on_facet), self);
        gtk_container_add (GTK_CONTAINER (self->facets), button);
        gtk_widget_show (self->facets);
      }
}

/* A click on the button that is down changes no state, so nothing else would put it down again. */
static void
on_choice_clicked (GtkWidget *button)
{
  GtkActionable *choice = GTK_ACTIONABLE (button);
  GActionGroup *actions = gtk_widget_get_action_group (button, "win");
  g_autoptr (GVariant) state
      = actions ? g_action_group_get_action_state (actions, gtk_actionable_get_action_name (choice)
                                                                + strlen ("win."))
                : NULL;

  if (state && g_variant_equal (state, gtk_actionable_get_action_target_value (choice)))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button), TRUE);
}

static void
keep_chosen_down (GtkWidget *button, gpointer unused)
{
  g_signal_connect_after (button, "clicked", G_CALLBACK (on_choice_clicked), NULL);
}

static void
add_siblings (SdPageView *self)
{
  for (const SdPage *const *page = sd_pages; *page; page++)
    if (sd_page_tab (*page) == sd_page_tab (self->page))
      {
        GtkWidget *button = g_object_new (
            GTK_TYPE_TOGGLE_BUTTON, "label",
            _ ((*page)->subtitle ? (*page)->subtitle : (*page)->title), "visible", TRUE, NULL);

        gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", (*page)->id);
        gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.page");
        gtk_container_add (GTK_CONTAINER (self->siblings), button);
        if (*page != self->page)
          gtk_widget_show (self->siblings);
      }
}

static void
sd_page_view_finalize (GObject *object)
{
  g_clear_pointer (&SD_PAGE_VIEW (object)->records, g_ptr_array_unref);
  g_clear_pointer (&SD_PAGE_VIEW (object)->values, g_variant_unref);
  G_OBJECT_CLASS (sd_page_view_parent_class)->finalize (object);
}

static void
sd_page_view_class_init (SdPageViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_page_view_finalize;
  g_type_ensure (SD_TYPE_TABLE);
  g_signal_new ("filter-changed", SD_TYPE_PAGE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("update", SD_TYPE_PAGE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "page-view.ui");
  gtk_widget_class_bind_template_child (widget_class, SdPageView, scope);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, siblings);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, facets);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, controls);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, columns);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, filter);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, mistake);
  gtk_widget_class_bind_template_child (widget_class, SdPageView, table);
}

static void
sd_page_view_init (SdPageView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sd_container_confine_resizes (self->table);
  g_signal_connect_swapped (self->filter, "changed", G_CALLBACK (on_filter_changed), self);
  g_signal_connect_swapped (self->filter, "key-press-event", G_CALLBACK (on_filter_key), self);
  g_signal_connect_swapped (self->columns, "clicked", G_CALLBACK (sd_page_view_choose_columns),
                            self);
  g_signal_connect_swapped (self->table, "choose-columns", G_CALLBACK (sd_page_view_choose_columns),
                            self);
  g_signal_connect_swapped (self->table, "updated", G_CALLBACK (on_updated), self);
  g_signal_connect_swapped (self->table, "menu", G_CALLBACK (on_menu), self);
}

SdPageView *
sd_page_view_new (SdContext *context, const SdPage *page)
{
  static const struct
  {
    const SdPage *page;
    void (*attach) (SdPageView *view, SdContext *context);
  } extras[] = {
    { &sd_history_page, sd_history_attach },
    { &sd_journal_page, sd_journal_attach },
    { &sd_room_page, sd_room_attach },
    { &sd_cluster_page, sd_trend_attach },
  };
  SdPageView *self = g_object_new (SD_TYPE_PAGE_VIEW, NULL);

  self->context = context;
  self->page = page;
  sd_table_set_page (self->table, page, context->settings, NULL);
  gtk_widget_set_visible (self->scope, page == &sd_jobs_page);
  if (page == &sd_jobs_page)
    gtk_entry_set_placeholder_text (self->filter,
                                    _ ("Filter, such as: train state:running gpus>0"));
  add_facets (self);
  add_siblings (self);
  gtk_container_foreach (GTK_CONTAINER (self->scope), keep_chosen_down, NULL);
  gtk_container_foreach (GTK_CONTAINER (self->siblings), keep_chosen_down, NULL);
  explain_emptiness (self);
  if (page == &sd_jobs_page)
    sd_table_show_briefs (self->table, context);
  for (guint i = 0; i < G_N_ELEMENTS (extras); i++)
    if (extras[i].page == page)
      extras[i].attach (self, context);
  return self;
}
