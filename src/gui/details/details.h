/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The details pane under the table. Emits "lit" when it has other nodes to point to. */
#pragma once

#include "gui/context.h"

#define SD_TYPE_DETAILS (sd_details_get_type ())
G_DECLARE_FINAL_TYPE (SdDetails, sd_details, SD, DETAILS, GtkStack)

void sd_details_start (SdDetails *self, SdContext *context);
/* A row of a page. Nothing of it is kept. */
typedef struct
{
  const SdPage *page;
  gconstpointer item;
  const SdSnapshot *snapshot;
  gint64 now;
  GPtrArray *records; /* that the row is from, on a page without a polled source */
} SdSubject;

void sd_details_show (SdDetails *self, const SdSubject *subject);
/* The host list of the nodes that come closest for a waiting job, or NULL. */
const char *sd_details_lit (SdDetails *self);
/* Shows a hint in place of any details. @lost is the key of the selected row that has left @page,
 * or NULL. */
void sd_details_clear (SdDetails *self, const SdPage *page, const char *lost);
