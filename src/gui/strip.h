/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The top strip: the cluster in a few figures, each a button that opens the rows behind it. */
#pragma once

#include "gui/context.h"

#define SD_TYPE_STRIP (sd_strip_get_type ())
G_DECLARE_FINAL_TYPE (SdStrip, sd_strip, SD, STRIP, GtkBox)

void sd_strip_start (SdStrip *self, SdContext *context);
