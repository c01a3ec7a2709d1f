/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gathers the messages that answer one SD_MESSAGE_FETCH, within the limits of core/bounds.h. */
#pragma once

#include "core/snapshot.h"

typedef struct
{
  SdSource source;
  GPtrArray *changed;
  gint64 bytes, places;
} SdAnswer;

SdAnswer sd_answer_start (SdSource source);
void sd_answer_clear (SdAnswer *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SdAnswer, sd_answer_clear)

/* Takes in the body of an SD_MESSAGE_RECORDS. */
gboolean sd_answer_add (SdAnswer *self, GVariant *body, GError **error);
/* Brings @fetched up to date, with the body of the closing SD_MESSAGE_FETCHED. On an error its
 * records stay as they were. */
gboolean sd_answer_apply (SdAnswer *self, GVariant *body, SdFetched *fetched, GError **error);
