/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a job waits: one sentence, the evidence, and what would help. */
#pragma once

#include "core/answers/verdict.h"
#include "core/summary.h"

/* What the answer draws on, beside the job's own table. */
#define SD_WHY_SOURCES                                                    \
  (SD_SOURCE_BIT (SD_SOURCE_PARTITIONS) | SD_SOURCE_BIT (SD_SOURCE_NODES) \
   | SD_SOURCE_BIT (SD_SOURCE_JOBS) | SD_SOURCE_BIT (SD_SOURCE_RESERVATIONS))

typedef struct
{
  char *change; /* "Ask for 96G of memory per node instead of 200G" */
  const char *price;
  char *options;    /* for sbatch */
  GVariant *values; /* a{ss} for the job's edit form; NULL where Slurm would not take the change */
} SdRemedy;

typedef struct
{
  SdCause cause;
  gboolean never;
  int fits; /* on nodes that are free now, whatever else it waits for: TRUE, FALSE or SD_UNKNOWN */
  GString *sentence;
  SdSummary *evidence;
  char *nodes; /* a host list: those that come closest */
  GPtrArray *remedies;
} SdWhy;

/* @job must be waiting. @factors, optional, holds the SdPairs of its priority. */
SdWhy *sd_why_new (const SdSnapshot *snapshot, const SdJob *job, GPtrArray *factors);
void sd_why_free (SdWhy *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdWhy, sd_why_free)

/* The bits of the sources that this job's answer needs. */
guint sd_why_sources (const SdJob *job);
/* A few words for a table cell, where there is more to say than Slurm's reason; or NULL. */
char *sd_why_brief (const SdSnapshot *snapshot, const SdJob *job);

/* Parts of the answer, for why.c. */

/* why-blocked.c: fills in @why and returns TRUE if the job waits for something other than room. */
gboolean sd_why_blocked (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job);
/* why-queue.c: adds the job's place in the queue; returns how many are ahead, or SD_UNKNOWN. */
gint64 sd_why_add_queue (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job,
                         GPtrArray *factors);
/* why-remedies.c */
void sd_why_add_remedies (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job,
                          SdVerdict *verdict);
