/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a running job uses against what it asked for, sampled while this is on screen. */
#pragma once

#include "gui/context.h"

#define SD_TYPE_USAGE_PANE (sd_usage_pane_get_type ())
G_DECLARE_FINAL_TYPE (SdUsagePane, sd_usage_pane, SD, USAGE_PANE, GtkBox)

SdUsagePane *sd_usage_pane_new (SdContext *context);
/* @job is NULL for none. */
void sd_usage_pane_show (SdUsagePane *self, const SdJob *job);
