/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the "Name=value Name=value" text that libslurm prints for a node, a partition, a
 * reservation or a switch. That text has every field of whichever release is installed. */
#pragma once

#include "agent/fetch.h"

/* Names and values, in turn. */
GPtrArray *sd_printout_split (const char *text);
const char *sd_printout_get (GPtrArray *printout, const char *name);
/* Adds every field as a pair, and frees @text. */
void sd_fetch_add_printout (SdFetch *fetch, SdSlurmText *text);
