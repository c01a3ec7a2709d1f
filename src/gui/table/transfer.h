/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A table's rows to the clipboard or to a file. The text is made off the main thread. */
#pragma once

#include "gui/context.h"
#include "gui/table/table.h"

/* The selected rows, or all if none is; with a @column, only its values. */
void sd_table_copy (SdTable *table, SdContext *context, const SdColumn *column);
/* Asks where to, and writes the rows that match with the columns on show. */
void sd_table_export (SdTable *table, SdContext *context, SdFormat format);
