/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Puts the pages, the map and the details together, and keeps them in step. */
#include "core/answers/room.h"
#include "core/status.h"
#include "core/text.h"
#include "gui/dialogs/actions.h"
#include "gui/table/table-menu.h"
#include "gui/widgets.h"
#include "gui/window-private.h"

#include <glib/gi18n.h>

G_DEFINE_TYPE (SdWindow, sd_window, GTK_TYPE_WINDOW)

SdTable *
sd_window_table (SdWindow *self)
{
  return sd_page_view_table (self->view);
}

const SdPage *
sd_window_page (SdWindow *self)
{
  return sd_page_view_page (self->view);
}

static SdMap *
get_map (SdWindow *self)
{
  return sd_map_panel_map (self->map_panel);
}

SdPick *
sd_window_pick_map (SdWindow *self)
{
  g_autofree char *hostlist = sd_map_selected (get_map (self));
  SdPick *pick = sd_pick_new (SD_TARGET_NODE, sd_context_snapshot (self->context), NULL, NULL);

  sd_snapshot_add_nodes (pick->snapshot, hostlist, pick->items);
  return pick;
}

static char *
explain_delay (SdContext *context)
{
  SdLink *link = context->place->link;
  const char *host = link ? sd_login_name (sd_link_login (link)) : NULL;

  if (!sd_poller_is_late (context->poller))
    return NULL;
  if (!link)
    return g_strdup (_ ("The controller is slow to answer"));
  return g_strdup_printf (sd_link_is_up (link) ? _ ("The controller, or the link to %s, is slow")
                                               : _ ("Logging in to %s"),
                          host);
}

static void
show_status (SdWindow *self)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);
  const SdView *view = sd_table_view (sd_window_table (self));
  gboolean everyone = sd_poller_everyone (self->context->poller);
  g_autofree char *line = NULL;
  g_autofree char *delay = explain_delay (self->context);
  g_autofree char *trouble = sd_status_trouble (sd_window_page (self), snapshot, everyone, delay);
  guint intervals[SD_N_POLLED];

  sd_poller_intervals (self->context->poller, intervals);
  /* The rows on screen can be a moment behind the poller, and the line is about them. */
  line = sd_status_line (sd_window_page (self), view ? view->snapshot : snapshot, view, everyone,
                         sd_table_count_selected (sd_window_table (self)), intervals);
  sd_label_set (self->status, line);
  sd_label_set (self->trouble, sd_or_empty (trouble));
  gtk_widget_set_visible (self->banner, trouble != NULL);
}

static void
show_details (SdWindow *self)
{
  SdTable *table = sd_window_table (self);
  gconstpointer item = sd_table_current (table);
  g_autoptr (SdPick) nodes = item ? NULL : sd_window_pick_map (self);

  if (!gtk_widget_get_visible (GTK_WIDGET (self->details)))
    return;
  if (item)
    sd_details_show (self->details,
                     &(SdSubject){ sd_window_page (self), item, sd_table_view (table)->snapshot,
                                   sd_table_view (table)->now, sd_table_view (table)->records });
  else if (nodes->items->len == 1)
    sd_details_show (self->details,
                     &(SdSubject){ &sd_nodes_page, nodes->items->pdata[0], nodes->snapshot,
                                   sd_snapshot_now (nodes->snapshot) });
  else
    sd_details_clear (self->details, sd_window_page (self),
                      sd_window_page (self)->hosts ? sd_table_lost (table) : NULL);
}

static void
light_nodes (SdWindow *self)
{
  g_autoptr (SdPick) pick = sd_table_pick (sd_window_table (self), FALSE);
  g_autofree char *hostlist = sd_pick_hostlist (pick);
  const SdRoom *room
      = sd_window_page (self) == &sd_room_page ? sd_table_current (sd_window_table (self)) : NULL;

  sd_map_set_lit (get_map (self), room ? room->nodelist
                                  : !*hostlist && sd_details_lit (self->details)
                                      ? sd_details_lit (self->details)
                                      : hostlist);
}

static void
on_table_changed (SdWindow *self, SdTable *table)
{
  if (table != sd_window_table (self))
    return;
  show_details (self);
  light_nodes (self);
  show_status (self);
}

/* The map's selection is the filter's node: term, whichever of the two was changed. */
static void
on_filter_changed (SdWindow *self)
{
  g_autofree char *hostlist = sd_filter_text_get (
      sd_window_page (self), gtk_entry_get_text (sd_page_view_filter (self->view)), "node");

  sd_map_set_selected (get_map (self), sd_or_empty (hostlist));
}

static void
on_map_selected (SdWindow *self)
{
  g_autofree char *hostlist = sd_map_selected (get_map (self));
  g_autofree char *text = NULL;

  if (!sd_window_page (self)->hosts)
    {
      if (!*hostlist)
        return;
      sd_window_open (self, &sd_nodes_page);
    }
  text = sd_filter_text_set (sd_window_page (self),
                             gtk_entry_get_text (sd_page_view_filter (self->view)), "node",
                             *hostlist ? hostlist : NULL);
  gtk_entry_set_text (sd_page_view_filter (self->view), text);
  sd_table_select_all (sd_window_table (self), FALSE);
}

static void
on_map_menu (SdWindow *self, const GdkRectangle *area)
{
  g_autoptr (SdPick) pick = sd_window_pick_map (self);
  GtkWidget *menu = gtk_menu_new ();

  sd_menu_add_pick (menu, GTK_WIDGET (self), self->context, pick);
  sd_menu_add_separator (menu);
  sd_menu_add_copy (menu, _ ("Cop_y Names"), sd_pick_hostlist (pick));
  sd_menu_pop_up (menu, GTK_WIDGET (get_map (self)), area);
}

static GtkStack *
stack_of (SdWindow *self, const SdPage *page)
{
  int index = 0;

  for (const SdPage *const *tab = sd_pages; *tab != sd_page_tab (page); tab++)
    index += !(*tab)->tab;
  return GTK_STACK (gtk_notebook_get_nth_page (self->tabs, index));
}

static SdPageView *
add_view (SdWindow *self, const SdPage *page)
{
  SdPageView *view = sd_page_view_new (self->context, page);

  g_hash_table_insert (self->views, (gpointer) page, view);
  gtk_container_add (GTK_CONTAINER (stack_of (self, page)), GTK_WIDGET (view));
  g_signal_connect_swapped (view, "filter-changed", G_CALLBACK (on_filter_changed), self);
  g_signal_connect_swapped (sd_page_view_table (view), "updated", G_CALLBACK (on_table_changed),
                            self);
  g_signal_connect_swapped (sd_page_view_table (view), "selection-changed",
                            G_CALLBACK (on_table_changed), self);
  return view;
}

void
sd_window_open (SdWindow *self, const SdPage *page)
{
  SdPageView *view = g_hash_table_lookup (self->views, page);
  GtkStack *stack = stack_of (self, page);

  if (view && view == self->view)
    return;
  self->view = view ? view : add_view (self, page);
  gtk_stack_set_visible_child (stack, GTK_WIDGET (self->view));
  gtk_notebook_set_current_page (self->tabs,
                                 gtk_notebook_page_num (self->tabs, GTK_WIDGET (stack)));
  sd_window_set_state (self, "page", page->id);
  sd_window_show_panes (self);
  sd_poller_set_page (self->context->poller, page);
  sd_page_view_update (self->view);
  on_filter_changed (self);
  on_table_changed (self, sd_window_table (self));
}

static void
on_tab_switched (SdWindow *self, GtkWidget *stack)
{
  GtkWidget *view = gtk_stack_get_visible_child (GTK_STACK (stack));

  if (!gtk_widget_in_destruction (GTK_WIDGET (self)))
    sd_window_open (self, view ? sd_page_view_page (SD_PAGE_VIEW (view))
                               : g_object_get_data (G_OBJECT (stack), "page"));
}

static void
on_polled (SdWindow *self)
{
  const SdSession *session = sd_context_snapshot (self->context)->session;
  const SdPlace *place = self->context->place;
  const char *name = session ? session->cluster : place->cluster;
  g_autofree char *title
      = name && place->host   ? g_strdup_printf (_ ("%s via %s — sdeck"), name, place->host)
        : name || place->host ? g_strdup_printf ("%s — sdeck", name ? name : place->host)
                              : g_strdup ("sdeck");

  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
  sd_window_set_state (self, "scope",
                       sd_poller_everyone (self->context->poller) ? "everyone" : "mine");
  sd_page_view_update (self->view);
  show_status (self);
}

static void
on_notice (SdWindow *self, const char *text, GPtrArray *deeds)
{
  sd_label_set (self->notice, text);
  if (deeds)
    {
      g_ptr_array_unref (self->deeds);
      self->deeds = g_ptr_array_ref (deeds);
    }
  gtk_widget_set_visible (self->undo, deeds && !sd_undo_refusal (self->context, deeds));
}

static void
on_undo (SdWindow *self)
{
  sd_undo_start (GTK_WIDGET (self), self->context, self->deeds);
}

static void
on_settings_problem (SdWindow *self)
{
  for (char *problem; (problem = sd_settings_take_problem (self->context->settings));
       g_free (problem))
    on_notice (self, problem, NULL);
}

static gboolean
on_any_event (SdWindow *self, GdkEvent *event)
{
  if (event->type == GDK_WINDOW_STATE)
    sd_poller_set_minimised (self->context->poller,
                             (event->window_state.new_window_state & GDK_WINDOW_STATE_ICONIFIED)
                                 != 0);
  else if (event->type == GDK_ENTER_NOTIFY || event->type == GDK_FOCUS_CHANGE)
    sd_poller_note_input (self->context->poller);
  return GDK_EVENT_PROPAGATE;
}

/* Closed any later, a popover would hand the focus to a widget that is about to be freed. */
static void
sd_window_dispose (GObject *object)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (object));
  GtkWidget *popover = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  if (popover)
    gtk_widget_destroy (popover);
  G_OBJECT_CLASS (sd_window_parent_class)->dispose (object);
}

static void
sd_window_finalize (GObject *object)
{
  SdWindow *self = SD_WINDOW (object);

  g_hash_table_unref (self->views);
  g_ptr_array_unref (self->deeds);
  g_object_unref (self->actions);
  G_OBJECT_CLASS (sd_window_parent_class)->finalize (object);
}

static void
sd_window_class_init (SdWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = sd_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = sd_window_finalize;
  sd_window_class_init_keys (widget_class);
  g_type_ensure (SD_TYPE_STRIP);
  g_type_ensure (SD_TYPE_DETAILS);
  g_type_ensure (SD_TYPE_MAP_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "window.ui");
  gtk_widget_class_bind_template_child (widget_class, SdWindow, jobs_menu);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, nodes_menu);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, cluster_menu);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, refresh_menu);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, submit_item);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, strip);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, banner);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, undo);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, trouble);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, status);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, notice);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, across);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, down);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, details);
  gtk_widget_class_bind_template_child (widget_class, SdWindow, map_panel);
}

static void
sd_window_init (SdWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self->tabs, "destroy", G_CALLBACK (sd_notebook_silence_tabs), NULL);
  self->views = g_hash_table_new (NULL, NULL);
  self->deeds = g_ptr_array_new ();
  for (const SdPage *const *page = sd_pages; *page; page++)
    if (!(*page)->tab)
      {
        GtkWidget *stack
            = g_object_new (GTK_TYPE_STACK, "visible", TRUE, "homogeneous", FALSE, NULL);

        g_object_set_data (G_OBJECT (stack), "page", (gpointer) *page);
        gtk_notebook_append_page (self->tabs, stack, gtk_label_new (_ ((*page)->title)));
      }
}

SdWindow *
sd_window_new (SdContext *context, const SdPage *page, const char *filter)
{
  SdWindow *self = g_object_new (SD_TYPE_WINDOW, NULL);

  self->context = context;
  sd_window_init_actions (self);
  sd_window_init_menus (self);
  sd_window_init_size (self);
  sd_window_init_keys (self);
  sd_strip_start (self->strip, context);
  sd_details_start (self->details, context);
  sd_map_panel_start (self->map_panel, context);
  sd_window_open (self, page);
  gtk_entry_set_text (sd_page_view_filter (self->view), filter);
  sd_table_focus (sd_window_table (self));
  on_polled (self);

  g_signal_connect (self, "event", G_CALLBACK (on_any_event), NULL);
  g_signal_connect_object (self->tabs, "switch-page", G_CALLBACK (on_tab_switched), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (self->undo, "clicked", G_CALLBACK (on_undo), self);
  g_signal_connect_swapped (self->details, "show", G_CALLBACK (show_details), self);
  g_signal_connect_swapped (self->details, "lit", G_CALLBACK (light_nodes), self);
  g_signal_connect_swapped (get_map (self), "selection-changed", G_CALLBACK (on_map_selected),
                            self);
  g_signal_connect_swapped (get_map (self), "menu", G_CALLBACK (on_map_menu), self);
  g_signal_connect_object (context->poller, "changed", G_CALLBACK (on_polled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->settings, "problem", G_CALLBACK (on_settings_problem), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "navigate", G_CALLBACK (sd_window_navigate), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context, "notice", G_CALLBACK (on_notice), self, G_CONNECT_SWAPPED);
  return self;
}
