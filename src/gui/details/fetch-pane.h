/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A searchable table about one object, fetched only while it is on screen. */
#pragma once

#include "gui/context.h"
#include "gui/table/table.h"

#define SD_TYPE_FETCH_PANE (sd_fetch_pane_get_type ())
G_DECLARE_FINAL_TYPE (SdFetchPane, sd_fetch_pane, SD, FETCH_PANE, GtkBox)

SdFetchPane *sd_fetch_pane_new (SdContext *context, const SdPage *page);
/* For the same object again, it is fetched anew at most once per refresh. */
void sd_fetch_pane_show (SdFetchPane *self, SdSource source, const char *object);
