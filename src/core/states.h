/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The states of jobs and nodes, and what they mean. */
#pragma once

#include <glib.h>

/* How a state is shown: each has a colour and a mark of its own. */
typedef enum
{
  SD_TONE_PLAIN,
  SD_TONE_ACTIVE,
  SD_TONE_WAITING,
  SD_TONE_PAUSED,
  SD_TONE_GOOD,
  SD_TONE_WARNING,
  SD_TONE_BAD,
  SD_TONE_MUTED,
  SD_N_TONES
} SdTone;

typedef struct
{
  const char *name;  /* Slurm's */
  const char *alias; /* Slurm's short form */
  const char *label; /* this and the meaning are untranslated */
  SdTone tone;
  const char *meaning;
} SdState;

/* Adds "3 running" to a list. */
void sd_state_append_count (const SdState *self, gint64 count, GString *out);

/* NULL for a state that this release does not know. */
const SdState *sd_job_state (const char *name);
/* Ends with an entry whose name is NULL. */
const SdState *sd_job_states (void);
/* Whether @folded is one of the names of @state. */
gboolean sd_state_is_called (const SdState *state, const char *folded);
gboolean sd_is_job_state (const char *folded);

/* The one verdict on a node that filters, totals and colours share. */
typedef enum
{
  SD_NODE_IDLE,
  SD_NODE_MIXED,
  SD_NODE_ALLOCATED,
  SD_NODE_ASLEEP,
  /* From here on a new job can get nothing. */
  SD_NODE_RESERVED,
  SD_NODE_MAINTENANCE,
  SD_NODE_CHANGING,
  SD_NODE_UNKNOWN,
  /* From here on someone should look at it. */
  SD_NODE_DRAINING,
  SD_NODE_DRAINED,
  SD_NODE_FAILING,
  SD_NODE_SILENT,
  SD_NODE_DOWN,
  SD_N_CONDITIONS
} SdCondition;

#define SD_CONDITION_ACCEPTS_JOBS(condition) ((condition) < SD_NODE_RESERVED)
#define SD_CONDITION_NEEDS_ATTENTION(condition) ((condition) >= SD_NODE_DRAINING)

SdCondition sd_node_condition (const char *state);
const SdState *sd_condition_state (SdCondition condition);
/* Whether the node state @state, such as IDLE+DRAIN, has the base or flag @part, in any case. */
gboolean sd_node_state_has (const char *state, const char *part);
/* Whether @folded is a condition, or bases and flags of Slurm's joined by +. */
gboolean sd_is_node_state (const char *folded);
/* Down, drained or failed: out of service by a decision that has a reason. */
gboolean sd_node_state_is_out (const char *state);
gboolean sd_node_state_can_resume (const char *state);
/* The condition and each flag, in plain words. */
void sd_node_state_explain (GString *out, const char *state);

const SdState *sd_partition_state (const char *name);
gboolean sd_is_partition_state (const char *folded);
