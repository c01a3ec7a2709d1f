/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The readable account of one row: labelled lines of Pango markup, with links to other rows. */
#pragma once

#include "core/page.h"

typedef struct
{
  const char *label; /* translated */
  GString *markup;
} SdSummaryLine;

struct SdSummary
{
  const SdPage *page;
  gconstpointer row;
  SdCell cell;
  GString *title; /* plain text */
  GArray *lines;
};

SdSummary *sd_summary_new (const SdPage *page, gconstpointer row, const SdSnapshot *snapshot,
                           gint64 now);
/* One without a row, for the caller to fill. */
SdSummary *sd_summary_new_empty (const SdSnapshot *snapshot, gint64 now);
void sd_summary_free (SdSummary *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdSummary, sd_summary_free)

/* Starts a line. One that stays empty is left out. */
GString *sd_summary_line (SdSummary *self, const char *label);
GString *sd_summary_insert_line (SdSummary *self, guint index, const char *label);
/* A line from the column @id: its title, its label and its explanation. */
GString *sd_summary_column (SdSummary *self, const char *id);
/* A line of links to the members of the list @values, on @page, by its column @id. */
void sd_summary_links (SdSummary *self, const char *label, const char *values, const SdPage *page,
                       const char *id);

/* Appends escaped text, after @separator unless @markup is empty. */
void sd_markup_append (GString *markup, const char *separator, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Appends a link that opens @page filtered to ID:VALUE. */
void sd_markup_append_link (GString *markup, const char *separator, const char *text,
                            const SdPage *page, const char *id, const char *value);
void sd_markup_append_filter_link (GString *markup, const char *separator, const char *text,
                                   const SdPage *page, const char *filter);
/* Appends a link that copies @text. */
void sd_markup_append_copy_link (GString *markup, const char *separator, const char *label,
                                 const char *text);
/* The text without its tags. */
char *sd_markup_to_text (const char *markup);
/* Returns the filter of such a link, or NULL. */
char *sd_link_parse (const char *uri, const SdPage **page);

void sd_job_summarize (gconstpointer row, SdSummary *summary);
void sd_node_summarize (gconstpointer row, SdSummary *summary);
