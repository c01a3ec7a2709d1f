/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table widget: any page's rows, filtered and sorted off the main thread.
 *
 * "updated": there are new rows, or a new verdict on the filter.
 * "selection-changed": by the user, or because selected rows have gone.
 * "menu" (const GdkRectangle *area): show the context menu; the area is NULL for the pointer.
 * "choose-columns" */
#pragma once

#include "client/settings.h"
#include "core/actions/pick.h"
#include "core/export.h"
#include "gui/widgets.h"

#include <gtk/gtk.h>

#define SD_TYPE_TABLE (sd_table_get_type ())
G_DECLARE_FINAL_TYPE (SdTable, sd_table, SD, TABLE, GtkBox)

/* With @settings, columns, widths and order are kept there. @columns, a list of ids, is optional.
 */
void sd_table_set_page (SdTable *self, const SdPage *page, SdSettings *settings,
                        const char *columns);
/* @records stands in for the page's own rows; @snapshot must keep them alive if it does not. */
void sd_table_set_data (SdTable *self, const SdSnapshot *snapshot, gboolean everyone,
                        GPtrArray *records);
void sd_table_set_filter (SdTable *self, const char *text);
/* What is shown while there are no rows. */
void sd_table_set_placeholder (SdTable *self, const char *title, const char *advice);

/* NULL until the first rows are ready. */
SdView *sd_table_view (SdTable *self);
/* Why the filter is not applied, or NULL. */
const char *sd_table_filter_mistake (SdTable *self);
/* Whether the rows on screen are those of the present filter, and that is not empty. */
gboolean sd_table_is_filtered (SdTable *self);

guint sd_table_count_selected (SdTable *self);
/* The selected row that the cursor is on, else the first selected; or NULL. */
gconstpointer sd_table_current (SdTable *self);
/* The key of the row that was current until it went away, or NULL. */
const char *sd_table_lost (SdTable *self);
/* The selected rows, or all that match. */
SdPick *sd_table_pick (SdTable *self, gboolean all);
void sd_table_select_all (SdTable *self, gboolean selected);
/* Selects the only row, if the next filter leaves just one. */
void sd_table_select_single (SdTable *self);
/* The column that the context menu was opened on, or NULL. */
const SdColumn *sd_table_menu_column (SdTable *self);

/* The SdColumns on show, in their order. */
GPtrArray *sd_table_columns (SdTable *self);
void sd_table_show_column (SdTable *self, const SdColumn *column, gboolean shown);
void sd_table_reset_columns (SdTable *self);
void sd_table_focus (SdTable *self);
