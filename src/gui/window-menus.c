/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The menus that are made as they open, which is when their targets are picked. */
#include "gui/dialogs/actions.h"
#include "gui/table/table-menu.h"
#include "gui/widgets.h"
#include "gui/window-private.h"

#include <glib/gi18n.h>

/* The page's selection if it is of this kind, else nothing. */
static SdPick *
pick_selection (SdWindow *self, SdTarget target)
{
  if (sd_page_view_page (self->view)->target == target)
    return sd_table_pick (sd_window_table (self), FALSE);
  return sd_pick_new (target, sd_context_snapshot (self->context), NULL, NULL);
}

static void
add_cancel_mine (SdWindow *self, GtkWidget *menu, GPtrArray *mine, const char *label,
                 const char *filter_text)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);
  g_autoptr (SdFilter) filter = sd_filter_new (&sd_jobs_page, filter_text, 0, NULL);
  g_autoptr (SdView) view = sd_view_new (
      snapshot, &(SdQuery){ &sd_jobs_page, FALSE, filter, .flat = TRUE, .records = mine });
  g_autoptr (SdPick) pick
      = sd_pick_new (SD_TARGET_JOB, snapshot, NULL, g_ptr_array_ref (view->matches));
  const SdAction *cancel = sd_action_find ("job-cancel");

  sd_menu_add_action (
      menu, GTK_WIDGET (self), self->context, pick, cancel, label,
      sd_action_refusal (cancel, snapshot->session, pick->items) ? _ ("you have none") : NULL);
}

static void
fill_jobs (SdWindow *self, GtkWidget *menu)
{
  gboolean filtered = sd_page_view_page (self->view) == &sd_jobs_page
                      && sd_table_is_filtered (sd_window_table (self));
  g_autoptr (SdPick) selection = pick_selection (self, SD_TARGET_JOB);
  g_autoptr (SdPick) matching
      = filtered ? sd_table_pick (sd_window_table (self), TRUE) : sd_pick_ref (selection);
  g_autoptr (GPtrArray) mine
      = sd_query_collect (&(SdQuery){ &sd_jobs_page }, sd_context_snapshot (self->context));

  sd_container_clear (menu);
  sd_menu_add_actions (menu, GTK_WIDGET (self), self->context, selection);
  sd_menu_add_watch (menu, self->context, selection);
  sd_menu_add_separator (menu);
  add_cancel_mine (self, menu, mine, _ ("Cancel _All My Jobs…"), "");
  add_cancel_mine (self, menu, mine, _ ("Cancel All My _Waiting Jobs…"), "state:waiting");
  add_cancel_mine (self, menu, mine, _ ("Cancel All My Ru_nning Jobs…"), "state:running");
  sd_menu_add_action (menu, GTK_WIDGET (self), self->context, matching,
                      sd_action_find ("job-cancel"), _ ("Cancel All That _Match the Filter…"),
                      !filtered               ? _ ("needs a filter")
                      : !matching->items->len ? _ ("nothing matches")
                                              : NULL);
}

static void
fill_nodes (SdWindow *self, GtkWidget *menu)
{
  g_autoptr (SdPick) rows = pick_selection (self, SD_TARGET_NODE);
  g_autoptr (SdPick) cells = sd_window_pick_map (self);

  sd_container_clear (menu);
  sd_menu_add_actions (menu, GTK_WIDGET (self), self->context, rows->items->len ? rows : cells);
}

static void
fill_cluster (SdWindow *self, GtkWidget *menu)
{
  g_autoptr (SdPick) partitions = pick_selection (self, SD_TARGET_PARTITION);
  g_autoptr (SdPick) reservations = pick_selection (self, SD_TARGET_RESERVATION);
  g_autoptr (SdPick) cluster = pick_selection (self, SD_TARGET_CLUSTER);
  g_autoptr (SdPick) deeds = pick_selection (self, SD_TARGET_JOURNAL);
  g_autoptr (SdPick) latest
      = sd_pick_new (SD_TARGET_JOURNAL, cluster->snapshot, NULL, g_ptr_array_ref (self->deeds));

  sd_container_clear (menu);
  sd_menu_add_action (menu, GTK_WIDGET (self), self->context, deeds->items->len ? deeds : latest,
                      NULL, deeds->items->len ? _ ("_Undo…") : _ ("_Undo Last Action…"), NULL);
  sd_menu_add_separator (menu);
  sd_menu_add_actions (sd_menu_add_submenu (menu, _ ("_Partition")), GTK_WIDGET (self),
                       self->context, partitions);
  sd_menu_add_actions (sd_menu_add_submenu (menu, _ ("_Reservation")), GTK_WIDGET (self),
                       self->context, reservations);
  sd_menu_add_separator (menu);
  sd_menu_add_actions (menu, GTK_WIDGET (self), self->context, cluster);
}

static void
fill_refresh (SdWindow *self, GtkWidget *menu)
{
  static const guint intervals[] = { 1, 2, 5, 10, 30, 60, 300 };

  sd_container_clear (menu);
  for (guint i = 0; i < G_N_ELEMENTS (intervals); i++)
    {
      g_autofree char *duration = sd_format_duration (intervals[i]);
      g_autofree char *refused = g_strdup_printf (_ ("%s  (below the site’s minimum)"), duration);
      gboolean allowed
          = sd_settings_refresh (self->context->settings, intervals[i]) == intervals[i];
      GtkWidget *item
          = g_object_new (GTK_TYPE_CHECK_MENU_ITEM, "label", allowed ? duration : refused,
                          "draw-as-radio", TRUE, "sensitive", allowed, "visible", TRUE, NULL);

      gtk_menu_shell_append (GTK_MENU_SHELL (menu), item);
      if (allowed)
        g_object_set (item, "action-target", g_variant_new_int32 (intervals[i]), "action-name",
                      "win.interval", NULL);
    }
}

void
sd_window_init_menus (SdWindow *self)
{
  GtkWidget *const changing[] = { self->jobs_menu, self->nodes_menu, self->cluster_menu };

  g_signal_connect_swapped (self->jobs_menu, "show", G_CALLBACK (fill_jobs), self);
  g_signal_connect_swapped (self->nodes_menu, "show", G_CALLBACK (fill_nodes), self);
  g_signal_connect_swapped (self->cluster_menu, "show", G_CALLBACK (fill_cluster), self);
  g_signal_connect_swapped (self->refresh_menu, "show", G_CALLBACK (fill_refresh), self);
  gtk_widget_set_visible (self->submit_item, !self->context->read_only);
  for (guint i = 0; self->context->read_only && i < G_N_ELEMENTS (changing); i++)
    gtk_widget_hide (gtk_menu_get_attach_widget (GTK_MENU (changing[i])));
}
