/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What became of an action on one target. */
#pragma once

/* The numbers are stored in the journal. */
typedef enum
{
  SD_OUTCOME_DONE,
  SD_OUTCOME_SKIPPED, /* there was nothing to do, or it was no longer safe */
  SD_OUTCOME_REFUSED,
  SD_OUTCOME_UNKNOWN, /* sent, but never answered */
  SD_OUTCOME_NOT_SENT,
  SD_N_OUTCOMES
} SdOutcome;

/* Target, outcome, message, and the target's values before and after. */
#define SD_RESULT_TYPE "(susa{ss}a{ss})"

/* In the values of fields, numbers are decimal, durations are seconds, sizes are MiB, times are
 * epoch seconds and flags are 0 or 1. A set holds its changes, as in "A,-B". */
#define SD_VALUE_UNLIMITED "unlimited"
