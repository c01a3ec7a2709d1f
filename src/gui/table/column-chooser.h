/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "gui/table/table.h"

/* Shows a popover at @anchor with a check box for each column of @page. */
void sd_column_chooser_show (GtkWidget *anchor, SdTable *table, const SdPage *page);
