/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What was done: the entries of the journal, and their rows. */
#pragma once

#include "core/actions/order.h"
#include "core/outcome.h"

/* Id, time, cluster, action, command, values, results. docs/architecture.md has the file format. */
#define SD_ENTRY_TYPE "(sxsssa{ss}a" SD_RESULT_TYPE ")"

/* One entry's result for one target. The texts belong to @entry. */
typedef struct
{
  char *key;
  GVariant *entry;
  const char *id, *cluster, *action, *command, *target, *message;
  gint64 time;
  SdOutcome outcome;
  GVariant *values, *before, *after;
  gboolean shares_command; /* with other targets */
  guint stands_for;        /* in the row of a whole entry: how many targets */
} SdDeed;

GPtrArray *sd_deeds_new (void);
GPtrArray *sd_deeds_copy (GPtrArray *deeds);
void sd_deeds_add_entry (GPtrArray *deeds, GVariant *entry);
/* "3 done, 1 refused" */
void sd_deeds_append_outcomes (GString *out, gconstpointer *deeds, guint count);
const SdState *sd_outcome_state (SdOutcome outcome);

/* Why the caller is not offered to take @deed back, in a few translated words; or NULL. */
const char *sd_deed_undo_refusal (const SdDeed *deed, const SdSession *session);
/* The SdOrders that take back those of @deeds that can be, to be sent in turn. Each insists that
 * its targets are as the deed left them. */
GPtrArray *sd_deeds_undo (GPtrArray *deeds, const SdSession *session);
