/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One page: its filter bar over its table. Emits "filter-changed". */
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
void sd_page_view_choose_columns (SdPageView *self);
