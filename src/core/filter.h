/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The filter language; docs/reference.md describes it. */
#pragma once

#include "core/page.h"

typedef struct SdFilter SdFilter;

SdFilter *sd_filter_new (const SdPage *page, const char *text, gint64 now, GError **error);
void sd_filter_free (SdFilter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdFilter, sd_filter_free)

gboolean sd_filter_is_empty (const SdFilter *self);
gboolean sd_filter_matches (const SdFilter *self, gconstpointer row, SdCell *cell);

/* The values of the term ID:... in @text, joined by commas; or NULL. */
char *sd_filter_text_get (const SdPage *page, const char *text, const char *id);
/* @text with that term replaced by ID:VALUE, or without it if @value is NULL. */
char *sd_filter_text_set (const SdPage *page, const char *text, const char *id, const char *value);
