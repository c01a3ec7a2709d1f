/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shared by the files of the window. */
#pragma once

#include "gui/details/details.h"
#include "gui/map/map-panel.h"
#include "gui/page-view.h"
#include "gui/strip.h"
#include "gui/window.h"

struct _SdWindow
{
  GtkWindow parent;
  GtkWidget *jobs_menu, *nodes_menu, *cluster_menu, *refresh_menu, *submit_item;
  SdStrip *strip;
  GtkWidget *banner, *undo;
  GtkLabel *trouble, *status, *notice;
  GtkPaned *across, *down;
  GtkNotebook *tabs;
  SdDetails *details;
  SdMapPanel *map_panel;

  SdContext *context;
  GSimpleActionGroup *actions;
  GHashTable *views; /* SdPage → SdPageView, made when first opened */
  SdPageView *view;  /* the one on screen */
  GPtrArray *deeds;  /* of the latest action */
};

void sd_window_open (SdWindow *self, const SdPage *page);
SdTable *sd_window_table (SdWindow *self);
/* The nodes that are selected on the map. */
SdPick *sd_window_pick_map (SdWindow *self);

/* window-actions.c */
void sd_window_init_actions (SdWindow *self);
/* Shows the map and the details where they are wanted. */
void sd_window_show_panes (SdWindow *self);
void sd_window_set_state (SdWindow *self, const char *action, const char *state);

/* window-keys.c */
void sd_window_class_init_keys (GtkWidgetClass *klass);
void sd_window_init_keys (SdWindow *self);
/* From the page to the details, to the map, and back to the page's table. */
void sd_window_focus_next_pane (SdWindow *self);

/* window-links.c */
void sd_window_navigate (SdWindow *self, const SdPage *page, const char *filter);
/* For a job that has only just been submitted. */
void sd_window_show_job (SdWindow *self, int id);

/* window-menus.c */
void sd_window_init_menus (SdWindow *self);

/* window-size.c */
void sd_window_init_size (SdWindow *self);
