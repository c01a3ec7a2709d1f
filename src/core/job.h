/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What follows from one job record. */
#pragma once

#include "core/records.h"

/* As squeue prints it. Returns the record's own text, or that of @scratch. */
const char *sd_job_id (const SdJob *job, GString *scratch);
gint64 sd_job_elapsed (const SdJob *job, gint64 now);
/* SD_UNKNOWN unless the job has started and has not ended. */
gint64 sd_job_left (const SdJob *job, gint64 now);
/* SD_UNKNOWN unless the job waits and the scheduler has an estimate. */
gint64 sd_job_expected_start (const SdJob *job);
gboolean sd_job_is_held (const SdJob *job);
/* Whether it waits only for resources or for its turn. */
gboolean sd_job_is_queued (const SdJob *job);
gboolean sd_job_is_array (const SdJob *job);
/* Whether it occupies the nodes in its node list. */
gboolean sd_job_holds_nodes (const SdJob *job);
/* "exit code 1" or "signal 9 (Killed)"; nothing where the status tells nothing. */
void sd_append_exit (GString *out, int status, const char *state);
void sd_job_append_exit (GString *out, const SdJob *job);

/* How many jobs are in each state. Starts zeroed. */
typedef struct
{
  gint64 known[32], others;
} SdStateCounts;

void sd_state_counts_add (SdStateCounts *self, const char *state, int count);
/* "3 running, 97 waiting" */
void sd_state_counts_append (const SdStateCounts *self, GString *out);
