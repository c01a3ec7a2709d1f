/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Shows an SdSummary: short lines in two columns, long ones across both. */
#pragma once

#include "core/summary.h"

#include <gtk/gtk.h>

/* @grid belongs to these calls. Only the lines that have changed are touched. @on_link takes
 * @data and the URI, and must be the same every time. */
void sd_summary_view_show (GtkGrid *grid, const SdSummary *summary, gboolean two_columns,
                           GCallback on_link, gpointer data);
