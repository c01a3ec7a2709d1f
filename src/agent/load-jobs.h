/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "agent/fetch.h"

/* The texts that a draft points to. */
typedef struct
{
  char key[48];
  GString *gpu_types;
} SdJobTexts;

/* "batch", "0": the part of a step's id after the dot. */
void sd_append_step_name (GString *out, uint32_t step_id);
/* Fills in @job, which then borrows from @info and @texts. */
void sd_job_convert (const job_info_t *info, SdJobTexts *texts, SdJob *job);
