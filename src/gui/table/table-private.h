/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shared by the files of the table widget.
 *
 * The GtkListStore holds at most SD_MOST_SLOTS rows. They are slots: slot i shows row offset + i
 * of the view, and the offset moves as the user scrolls. So GTK's costs per row never grow with the
 * cluster, and the selection is kept here. */
#pragma once

#include "core/selection.h"
#include "gui/table/table.h"

#define SD_MOST_SLOTS 400

struct _SdTable
{
  GtkBox parent;
  GtkTreeView *tree;
  GtkListStore *store;
  GtkAdjustment *position; /* of the scroll bar, in rows */
  GtkWidget *scrollbar, *placeholder;
  GtkLabel *placeholder_title, *placeholder_advice;
  SdSettings *settings;
  char *group; /* in the settings */

  /* What is asked for. */
  SdQuery query;
  SdSnapshot *snapshot;
  char *filter;
  gboolean building, stale, select_single, to_top;

  /* What is on screen. */
  SdView *view;
  SdCell cell;
  char *applied_filter, *mistake;
  guint offset, n_slots;
  double top; /* the row at the upper edge */

  SdSelection *selection; /* among the rows of the view */
  char *cursor, *anchor, *lost;
  const SdColumn *menu_column;
  gboolean syncing; /* GTK's own state is being made to follow ours */
};

void sd_table_rebuild (SdTable *self);

/* table-slots.c */
void sd_table_init_slots (SdTable *self);
/* Takes @view. */
void sd_table_show_view (SdTable *self, SdView *view);
void sd_table_mirror_selection (SdTable *self);
void sd_table_repaint_column (SdTable *self, const SdColumn *column);
void sd_table_reveal_row (SdTable *self, int row);
int sd_table_rows_in_sight (SdTable *self);
/* The view's row for a slot's path, or -1. */
int sd_table_row_of_path (SdTable *self, GtkTreePath *path);

/* table-columns.c */
void sd_table_init_columns (SdTable *self, const char *ids);
/* Widens columns whose labels would be cut, up to twice their usual width, unless the user has
 * chosen one. */
void sd_table_fit_columns (SdTable *self);
const SdColumn *sd_table_column_of (GtkTreeViewColumn *header);

/* table-input.c */
void sd_table_init_input (SdTable *self);
/* Takes @selection, which is what a new view has left of the present one. Returns whether any row
 * was dropped. */
gboolean sd_table_take_selection (SdTable *self, SdSelection *selection);
void sd_table_select_row (SdTable *self, int row, GdkModifierType modifiers);
