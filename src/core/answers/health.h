/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a node's load and memory match what is allocated on it, as pestat judges that. */
#pragma once

#include "core/snapshot.h"

enum
{
  SD_FLAG_OVERLOADED = 1 << 0,
  SD_FLAG_IDLE = 1 << 1,
  SD_FLAG_LOW_MEMORY = 1 << 2,
  SD_N_NODE_FLAGS = 3
};

typedef struct
{
  guint flags;
  gboolean severe;
  gboolean known; /* the node has reported */
} SdHealth;

SdHealth sd_node_health (const SdNode *node);
/* For flag 1 << @index; its name is the filter's. */
const SdState *sd_node_flag (int index);
