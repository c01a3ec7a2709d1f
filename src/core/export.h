/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Rows as text, for --export, the Export command and the clipboard. */
#pragma once

#include "core/view.h"

typedef enum
{
  SD_FORMAT_TABLE, /* aligned labels */
  SD_FORMAT_CSV,   /* raw values */
  SD_FORMAT_JSON,  /* raw values */
  SD_FORMAT_TABS,  /* labels between tabs, to paste */
} SdFormat;

/* @items belong to @view; @columns holds SdColumns. */
GString *sd_export (const SdView *view, GPtrArray *items, GPtrArray *columns, SdFormat format);
/* The bits of the sources, beside the page's own, that @columns and the text @filter draw on. */
guint sd_export_sources (const SdPage *page, GPtrArray *columns, const char *filter);
