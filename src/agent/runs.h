/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns accounting's jobs and steps into SdRun records, with the use that the steps measured. */
#pragma once

#include "agent/fetch.h"

/* Must have succeeded before any are added. Asks the database only once. */
gboolean sd_runs_load_names (GError **error);
/* @jobs holds slurmdb_job_rec_t. */
void sd_runs_add (SdFetch *fetch, GPtrArray *jobs);
