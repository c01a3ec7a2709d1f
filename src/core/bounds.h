/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The most that sdeck takes in. docs/limits.md states these, and tests/unit/bounds.c tries them. */
#pragma once

#define SD_MOST_NODES 250000 /* in a cluster, a host list or a filter */
#define SD_LONGEST_NODE_NAME 255
#define SD_MOST_NODE_SETS 20000 /* partitions, reservations or switches */
#define SD_MOST_RECORDS 2000000 /* in any other table */
#define SD_LARGEST_ANSWER (1 << 30)
#define SD_MOST_PLACES 50000000 /* names in all node lists of one answer */
#define SD_LONGEST_FIELD 16384
#define SD_LONGEST_LABELS 65536 /* the list of one node's partitions, reservations or switches */

#define SD_LONGEST_FILTER 100000
#define SD_MOST_FILTER_VALUES 1000

#define SD_LARGEST_SCRIPT (4 << 20) /* Slurm's own default */
#define SD_LARGEST_SETTINGS (1 << 20)
#define SD_LARGEST_JOURNAL (256 << 20)
