/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's output: where its file is. */
#pragma once

#include "core/records.h"

/* What a file name pattern can stand for. Texts are borrowed. */
typedef struct
{
  int job_id, family, task; /* the task is SD_UNKNOWN outside arrays */
  const char *name, *user, *work_dir, *nodelist;
  const char *std_out, *std_err;
} SdOutputNames;

SdOutputNames sd_job_output_names (const SdJob *job);
SdOutputNames sd_run_output_names (const SdRun *run);
/* The path of its standard output or error. Where a part of that is uncertain, as a host's name is,
 * @glob is set to a pattern that the file matches; else to an empty text. */
char *sd_output_path (const SdOutputNames *names, gboolean error_stream, char **glob);
