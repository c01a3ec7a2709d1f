/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "gui/context.h"
#include "gui/table/table.h"

/* Makes the Jobs table say why jobs wait, as the short forms become known. */
void sd_table_show_briefs (SdTable *self, SdContext *context);
