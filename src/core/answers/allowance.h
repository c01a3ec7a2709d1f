/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How many more jobs the limits of QOS and associations let someone start in a partition. */
#pragma once

#include "core/answers/verdict.h"

/* Texts are borrowed, and empty where they are not known. */
typedef struct
{
  const char *user, *account, *qos;
  gboolean submitted; /* the job is in the queue already */
} SdOwner;

SdOwner sd_owner_of_job (const SdJob *job);
/* For a new job of the caller's. An empty @account or @qos is their default, or else the first of
 * theirs that @partition takes; @texts keeps its name. */
SdOwner sd_owner_of_new_job (const SdSession *session, const SdPartition *partition,
                             const char *account, const char *qos, GStringChunk *texts);

/* The SdLimits that Slurm would apply; none where it enforces none, or they are not known. */
GPtrArray *sd_allowance_limits (const SdSnapshot *snapshot, const SdPartition *partition,
                                const SdOwner *owner);
/* How many jobs of the shape of @match those allow now: G_MAXINT64 for any number. */
gint64 sd_allowance_count (GPtrArray *limits, const SdMatch *match);
/* Changes a verdict of "it fits" if a limit stands in the way. Returns sd_allowance_count(). */
gint64 sd_allowance_judge (SdVerdict *verdict, const SdSnapshot *snapshot, const SdOwner *owner);
