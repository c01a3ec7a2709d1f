/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a job asks for: all that decides where it fits. */
#pragma once

#include "core/snapshot.h"

typedef enum
{
  SD_MEMORY_DEFAULT,
  SD_MEMORY_PER_NODE,
  SD_MEMORY_PER_CPU,
  SD_MEMORY_PER_GPU,
  SD_MEMORY_ALL
} SdMemoryUnit;

/* Texts are borrowed, and never NULL. */
typedef struct
{
  int min_nodes, max_nodes;
  int tasks, tasks_per_node; /* the latter is 0 where they can be spread at will */
  int cpus_per_task, min_node_cpus;
  int threads_per_core; /* 0 for all */
  gint64 memory;
  SdMemoryUnit memory_unit;
  gint64 tmp_disk;
  gint64 limit; /* SD_UNKNOWN for the partition's default */
  const char *node_gres, *job_gres, *task_gres;
  const char *features, *required_nodes, *excluded_nodes, *reservation, *licenses;
  gboolean exclusive;
  gboolean intricate; /* there is more to it, which can only make it harder to fit */
} SdShape;

/* One task with one CPU. */
SdShape sd_shape_plain (void);
/* @job must be waiting. */
SdShape sd_shape_of_job (const SdJob *job);
/* With the defaults and the adjustments that submitting it to @partition would bring. */
SdShape sd_shape_in_partition (const SdShape *shape, const SdPartition *partition,
                               const SdSession *session);
/* The least that each of its nodes must give. */
int sd_shape_node_tasks (const SdShape *self);
int sd_shape_node_cpus (const SdShape *self);
/* Appends a text that is equal for equal shapes. */
void sd_shape_append_key (const SdShape *self, GString *key);

/* Whether a node with the comma-separated @features satisfies a constraint such as (a|b)&c. */
gboolean sd_features_match (const char *constraint, const char *features);
/* FALSE where that depends on the job's other nodes, as with counts and [a|b]. */
gboolean sd_features_are_local (const char *constraint);
