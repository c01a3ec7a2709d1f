/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What some pages have beyond a filter and a table. Each attaches itself to its view. */
#pragma once

#include "gui/page-view.h"

void sd_history_attach (SdPageView *view, SdContext *context);
void sd_journal_attach (SdPageView *view, SdContext *context);
void sd_room_attach (SdPageView *view, SdContext *context);
void sd_trend_attach (SdPageView *view, SdContext *context);
