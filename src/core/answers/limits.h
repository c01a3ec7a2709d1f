/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits of QOS and associations, as they bear on jobs. */
#pragma once

#include "core/column.h"

/* How the limit's value and use are to be read. */
SdKind sd_limit_unit (const SdLimit *limit);
/* "CPUs", "running jobs", "CPU minutes" */
char *sd_limit_subject (const SdLimit *limit);
/* "QOS normal, for user ann" */
char *sd_limit_holder (const SdLimit *limit);
/* "CPUs 32 / 64", or "CPUs per job 64" */
void sd_limit_append_use (const SdLimit *limit, GString *out);

/* The limit that holds @job back, among those that its reason can mean; or NULL. */
const SdLimit *sd_limit_find (const SdSnapshot *snapshot, const SdJob *job);
/* What @job would add to the limit's use, or SD_UNKNOWN. */
gint64 sd_limit_demand (const SdLimit *limit, const SdJob *job);
/* The filter of the Jobs page for the jobs that count against it. */
char *sd_limit_filter (const SdLimit *limit, const SdSnapshot *snapshot, const SdJob *job);
