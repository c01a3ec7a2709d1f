/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An action with its targets and its values: all that is needed to send it. */
#pragma once

#include "core/actions/action.h"

typedef struct
{
  const SdAction *action;
  GPtrArray *targets;   /* as Slurm addresses them */
  GPtrArray *states;    /* of each target, as last seen; may be empty texts */
  GVariant *values;     /* a{ss} */
  GHashTable *expected; /* target → a{ss} that it must still have */
  GStringChunk *texts;
} SdOrder;

/* Takes a floating @values; NULL is none. */
SdOrder *sd_order_new (const SdAction *action, GVariant *values);
void sd_order_free (SdOrder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdOrder, sd_order_free)

/* @expected is optional, and may be floating. */
void sd_order_add (SdOrder *self, const char *target, const char *state, GVariant *expected);
/* A new order with @values for the first @count targets of @self, or all if it has fewer. */
SdOrder *sd_order_head (const SdOrder *self, GVariant *values, guint count);
/* What does the same in a shell. @prefix, which may be empty, goes before each of its commands. */
char *sd_order_command (const SdOrder *self, const char *prefix);
