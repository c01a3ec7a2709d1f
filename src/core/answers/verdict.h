/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What keeps a shape from starting in one partition, with the funnel that shows it. */
#pragma once

#include "core/answers/match.h"

/* The values of "cause" in --why. */
typedef enum
{
  SD_CAUSE_PRIORITY, /* as a verdict: it fits */
  SD_CAUSE_CPUS,
  SD_CAUSE_MEMORY,
  SD_CAUSE_GPUS,
  SD_CAUSE_LICENSE,
  SD_CAUSE_RESERVATION,
  SD_CAUSE_NODES,
  SD_CAUSE_FEATURES,
  SD_CAUSE_PARTITION,
  SD_CAUSE_LIMIT,
  SD_CAUSE_DEPENDENCY,
  SD_CAUSE_HELD,
  SD_CAUSE_BEGIN,
  SD_CAUSE_UNKNOWN,
} SdCause;

const char *sd_cause_name (SdCause cause);

typedef struct
{
  const SdPartition *partition;
  SdMatch *match;
  SdCause cause;
  gboolean never; /* not even on an empty cluster */
  guint binding;  /* the SD_NEED_... conditions that are not met */
  GString *sentence, *brief;
} SdVerdict;

SdVerdict *sd_verdict_new (const SdSnapshot *snapshot, const SdPartition *partition,
                           const SdShape *shape, gint64 now);
void sd_verdict_free (SdVerdict *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdVerdict, sd_verdict_free)

/* Appends "48 nodes → 45 in service → ..." as markup, each step a link to its nodes. Returns the
 * host list of the last step that any node passes. */
char *sd_verdict_append_funnel (const SdVerdict *self, GString *markup);
/* What each node must have under one condition: "8 CPUs", "2 a100 GPUs". */
char *sd_match_describe (const SdMatch *match, guint condition);
/* Appends "the most is 96G, on g07" among the nodes that meet @conditions, where that makes sense.
 */
void sd_match_append_best (const SdMatch *match, guint condition, guint conditions, GString *out);
