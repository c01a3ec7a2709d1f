/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the Nodes and Partitions pages both say about resources. */
#pragma once

#include "core/summary.h"

/* Appends "a100 1 of 2 free" for each type of GPU on @nodes; for every other consumable GRES too,
 * with @all. */
void sd_append_gres_use (GString *out, const SdNode *const *nodes, guint count, gboolean all);
/* Adds a line for CPUs, memory and GPUs each. */
void sd_summarize_usage (SdSummary *summary, const SdUsage *usage);

/* Getters for a partition: the most that a job could get on one node now, and its kinds of node. */
void sd_partition_get_largest (gconstpointer row, SdCell *cell);
void sd_partition_get_shapes (gconstpointer row, SdCell *cell);
