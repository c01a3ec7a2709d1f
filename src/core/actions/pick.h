/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The objects that an action is aimed at, frozen at the moment they were picked. */
#pragma once

#include "core/actions/order.h"
#include "core/view.h"

typedef struct
{
  gint references;
  SdTarget target;
  GPtrArray *items;
  /* These keep the items alive. */
  SdSnapshot *snapshot;
  GPtrArray *records;
} SdPick;

/* How much of an array the picked tasks stand for. */
typedef enum
{
  SD_SCOPE_PICKED,
  SD_SCOPE_RANGE,
  SD_SCOPE_WHOLE
} SdScope;

/* Takes @items; NULL is none. @records is optional. */
SdPick *sd_pick_new (SdTarget target, const SdSnapshot *snapshot, GPtrArray *records,
                     GPtrArray *items);
SdPick *sd_pick_ref (SdPick *self);
void sd_pick_unref (SdPick *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdPick, sd_pick_unref)

/* Fails, naming them, if some of the nodes do not exist. */
SdPick *sd_pick_hosts (const SdSnapshot *snapshot, const char *hostlist, GError **error);
/* Fails if, by @now, the id of a picked job has gone to another one, as after a cold start. */
gboolean sd_pick_check_identity (const SdPick *self, const SdSnapshot *now, GError **error);
/* The host list of the nodes that the items occupy, or are. */
char *sd_pick_hostlist (const SdPick *self);
/* How many different arrays the picked jobs belong to. */
guint sd_pick_count_arrays (const SdPick *self);
/* For a range or the whole: all known tasks of those arrays, with the picked jobs that are in none.
 */
SdPick *sd_pick_widen (const SdPick *self);

/* What an action will reach of a pick. */
typedef struct
{
  SdOrder *order;
  GPtrArray *items; /* those that are reached */
  gint64 count;     /* of objects, with array tasks one by one */
  gint64 others;    /* how many of them are other people's jobs */
  guint left_out;   /* items that the action does not apply to */
} SdReach;

/* @self must be widened already for a @scope other than SD_SCOPE_PICKED. */
SdReach *sd_pick_reach (const SdPick *self, const SdAction *action, GVariant *values, SdScope scope,
                        const char *range);
void sd_reach_free (SdReach *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdReach, sd_reach_free)
