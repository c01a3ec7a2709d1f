/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The node map with its choices, its legend and its line about the node under the pointer. */
#pragma once

#include "gui/context.h"
#include "gui/map/map.h"

#define SD_TYPE_MAP_PANEL (sd_map_panel_get_type ())
G_DECLARE_FINAL_TYPE (SdMapPanel, sd_map_panel, SD, MAP_PANEL, GtkBox)

void sd_map_panel_start (SdMapPanel *self, SdContext *context);
SdMap *sd_map_panel_map (SdMapPanel *self);
