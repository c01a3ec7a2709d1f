/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One page: its filter bar over its table. Emits "filter-changed", and "update" when it takes up
 * a snapshot. */
#pragma once

#include "gui/context.h"
#include "gui/table/table.h"

#define SD_TYPE_PAGE_VIEW (sd_page_view_get_type ())
G_DECLARE_FINAL_TYPE (SdPageView, sd_page_view, SD, PAGE_VIEW, GtkBox)

SdPageView *sd_page_view_new (SdContext *context, const SdPage *page);
const SdPage *sd_page_view_page (SdPageView *self);
SdTable *sd_page_view_table (SdPageView *self);
GtkEntry *sd_page_view_filter (SdPageView *self);
/* Takes up the current snapshot. Only the page on screen needs to. */
void sd_page_view_update (SdPageView *self);
/* For what gui/pages/ attaches: a widget above the table; the rows of a page that has no source;
 * the values that a page's rows are derived for. */
void sd_page_view_add_controls (SdPageView *self, GtkWidget *controls);
void sd_page_view_set_records (SdPageView *self, GPtrArray *records);
void sd_page_view_set_values (SdPageView *self, GVariant *values);
/* A static text to show while there are no rows, in place of the usual; or NULL. */
void sd_page_view_set_excuse (SdPageView *self, const char *excuse);
void sd_page_view_choose_columns (SdPageView *self);
