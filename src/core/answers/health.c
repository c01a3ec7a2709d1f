/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/health.h"

#include <glib/gi18n.h>

#define LOAD_MARGIN 2.0
#define LOW_MEMORY 0.2

static const SdState flags[SD_N_NODE_FLAGS] = {
  { "overloaded", "overloaded", N_ ("overloaded"), SD_TONE_BAD,
    N_ ("More processes run than CPUs are allocated.") },
  { "idle", "idle", N_ ("allocated but idle"), SD_TONE_WARNING,
    N_ ("Its jobs use far fewer CPUs than they hold. The load takes some minutes to follow a new "
        "job.") },
  { "low_memory", "low_memory", N_ ("low memory"), SD_TONE_WARNING,
    N_ ("The system has little memory free. Its file cache counts as used.") },
};

const SdState *
sd_node_flag (int index)
{
  return &flags[index];
}

SdHealth
sd_node_health (const SdNode *node)
{
  const SdUsage *usage = &node->usage;
  gboolean by_gpus = usage->used.gpus > 0 && usage->total.gpus > 0;
  double low
      = by_gpus ? (double) usage->used.gpus : (double) node->cpus_used / MAX (node->threads, 1);
  double high
      = by_gpus ? MAX ((double) node->cpus * usage->used.gpus / usage->total.gpus, node->cpus_used)
                : node->cpus_used;
  double load = node->load / 100.0, free = node->memory > 0 && node->system_free >= 0
                                               ? (double) node->system_free / node->memory
                                               : 1;
  /* A node that does not answer keeps the figures that it last sent. */
  SdHealth health = { .known = node->load >= 0 && node->condition < SD_NODE_SILENT
                               && node->condition != SD_NODE_ASLEEP };

  if (!health.known)
    return health;
  health.flags = (load > high + LOAD_MARGIN ? SD_FLAG_OVERLOADED : 0)
                 | (load < low - LOAD_MARGIN ? SD_FLAG_IDLE : 0)
                 | (free < LOW_MEMORY ? SD_FLAG_LOW_MEMORY : 0);
  health.severe
      = load > high + 2 * LOAD_MARGIN || load < low - 2 * LOAD_MARGIN || free < LOW_MEMORY / 2;
  return health;
}
