/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shows an SdSummary: short lines in two columns, long ones across both. */
#pragma once

#include "core/summary.h"
#include "gui/context.h"

/* @grid belongs to these calls. Only the lines that have changed are touched. */
void sd_summary_view_show (GtkGrid *grid, const SdSummary *summary, gboolean two_columns,
                           SdContext *context);
