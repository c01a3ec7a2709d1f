/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which rows of a view are selected. */
#pragma once

#include "core/view.h"

typedef struct
{
  SdView *view;  /* NULL for a table that has none yet */
  guint8 *marks; /* one for each row */
  guint count;
} SdSelection;

SdSelection *sd_selection_new (SdView *view);
SdSelection *sd_selection_copy (const SdSelection *self);
void sd_selection_free (SdSelection *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdSelection, sd_selection_free)

gboolean sd_selection_equal (const SdSelection *a, const SdSelection *b);
/* The rows from @first up to, and without, @end. */
void sd_selection_set (SdSelection *self, guint first, guint end, gboolean selected);
void sd_selection_set_all (SdSelection *self, gboolean selected);
/* The first selected row, or -1. */
int sd_selection_first (const SdSelection *self);
/* The rows of @view that have the keys of the selected ones, wherever they have moved. */
SdSelection *sd_selection_carry (const SdSelection *self, SdView *view);
