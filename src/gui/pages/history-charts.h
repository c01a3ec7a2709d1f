/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The History page's charts of the rows that match its filter. */
#pragma once

#include "gui/table/table.h"

typedef struct
{
  gint64 first, last;
} SdTimeRange;

/* Draws into @box while @toggle is on. @range is read at each update, and must outlive @box. */
void sd_history_charts_start (GtkWidget *box, GtkToggleButton *toggle, SdTable *table,
                              SdSettings *settings, const SdTimeRange *range);
