/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "gui/context.h"

#define SD_TYPE_WINDOW (sd_window_get_type ())
G_DECLARE_FINAL_TYPE (SdWindow, sd_window, SD, WINDOW, GtkWindow)

SdWindow *sd_window_new (SdContext *context, const SdPage *page, const char *filter);
const SdPage *sd_window_page (SdWindow *self);
