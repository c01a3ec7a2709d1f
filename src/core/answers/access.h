/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A partition's own rules. Refusals are a few translated words, or NULL. */
#pragma once

#include "core/answers/shape.h"

/* Why the caller could not run there with @account and @qos, or with any of theirs where NULL. */
const char *sd_partition_bars_caller (const SdPartition *partition, const SdSession *session,
                                      const char *account, const char *qos);
/* Which of its limits @shape exceeds, as a sentence to free. */
char *sd_partition_bars_shape (const SdPartition *partition, const SdSession *session,
                               const SdShape *shape);
/* What can happen to a job there, such as "requeue"; empty where it is not preempted. */
const char *sd_partition_preemption (const SdPartition *partition, const SdSnapshot *snapshot);
