/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Made-up accounting records. */
#pragma once

#include "core/life/run.h"
#include "samples.h"

/* A job of one task on one node, submitted and started at NOW, of which nothing was measured. */
static inline SdRun
sample_run (const char *state, int cpus, int elapsed)
{
  return (SdRun){ .key = "7/1",
                  .id = "7",
                  .name = "sim",
                  .state = state,
                  .submit = NOW,
                  .start = NOW,
                  .end = NOW + elapsed,
                  .memory = 1000,
                  .cpu_ms = SD_UNKNOWN,
                  .peak_kib = SD_UNKNOWN,
                  .task_kib = SD_UNKNOWN,
                  .job_id = 7,
                  .task = SD_UNKNOWN,
                  .tasks = 1,
                  .elapsed = elapsed,
                  .limit = SD_DAY,
                  .nodes = 1,
                  .cpus = cpus,
                  .processes = 1 };
}

static inline SdRun *
sample_run_record (const SdRun *draft)
{
  return sd_record_new (sd_source_type (SD_SOURCE_HISTORY), draft);
}
