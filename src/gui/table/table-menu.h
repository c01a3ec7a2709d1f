/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "gui/context.h"
#include "gui/table/table.h"

/* Adds the actions for the selection of @table. With @filter, the entry that holds the table's
 * filter, also "Show Only This". Then Copy. */
void sd_table_fill_menu (SdTable *table, GtkWidget *menu, SdContext *context, GtkEntry *filter);
/* Adds the actions for @pick, and the ways from its objects to related pages. */
void sd_menu_add_pick (GtkWidget *menu, GtkWidget *parent, SdContext *context, SdPick *pick);
/* Adds "Tell Me When It Starts or Ends", where @pick has jobs that have not ended. */
void sd_menu_add_watch (GtkWidget *menu, SdContext *context, SdPick *pick);
/* Adds an item that replaces the text of @filter, which it takes. */
void sd_menu_add_filter (GtkWidget *menu, const char *label, GtkEntry *filter, char *text);
