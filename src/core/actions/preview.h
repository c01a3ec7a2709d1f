/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What an action would do, in words, before it is sent. */
#pragma once

#include "core/actions/pick.h"

typedef struct
{
  char *title;
  const char *verb; /* for the button */
  GString *text;    /* one finding a line */
  gint64 must_type; /* the count that has to be typed to go on, or 0 */
} SdPreview;

/* Where the count need not be typed only because the nodes are empty, the order is made to insist
 * that they still are. */
SdPreview *sd_preview_new (SdReach *reach, const SdSnapshot *snapshot);
/* For taking back those of the SdDeeds that can be. */
SdPreview *sd_preview_undo (GPtrArray *deeds, const SdSession *session);
void sd_preview_free (SdPreview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdPreview, sd_preview_free)

/* The page whose rows are this kind of target; NULL for the cluster. */
const SdPage *sd_target_page (SdTarget target);
