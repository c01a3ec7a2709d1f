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

/* Sets @sentence to the limit, its use and what @job needs. Returns whether it could never start.
 */
gboolean sd_limit_explain (const SdLimit *limit, const SdJob *job, GString *sentence);
/* The limit's value or another @amount in its unit. */
char *sd_limit_format (const SdLimit *limit, gint64 amount);

/* Those of the table @limits that count the jobs of the user and the account of @job. */
GPtrArray *sd_limits_of_qos (GPtrArray *limits, const SdJob *job, const char *qos);
/* @partition is that of the user's association, or empty. */
GPtrArray *sd_limits_of_association (GPtrArray *limits, const SdJob *job, const char *partition);

/* The limit that holds @job back, among those that its reason can mean; or NULL. */
const SdLimit *sd_limit_find (const SdSnapshot *snapshot, const SdJob *job);
/* What @job would add to the limit's use, or SD_UNKNOWN. */
gint64 sd_limit_demand (const SdLimit *limit, const SdJob *job);
/* The filter of the Jobs page for the jobs that count against it. */
char *sd_limit_filter (const SdLimit *limit, const SdSnapshot *snapshot, const SdJob *job);
