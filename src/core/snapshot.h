/* SPDX-License-Identifier: GPL-2.0-or-later */
/* All that is known of a cluster at one moment. It never changes, so any thread may read it. */
#pragma once

#include "core/records.h"
#include "core/states.h"

typedef struct
{
  gint64 cpus, memory, gpus;
} SdResources;

typedef struct
{
  SdResources total;
  SdResources used; /* allocated to jobs */
  SdResources free; /* what a new job could get now */
} SdUsage;

/* A node's record, joined with the other tables. */
typedef struct
{
  SD_NODE_FIELDS (SD_DECLARE_FIELD)
  SdCondition condition;
  SdUsage usage;
  const char *partitions, *reservations, *switches; /* lists; NULL while unknown */
  guint stands_for;                                 /* in the row of a group: how many nodes */
  const SdJob **jobs;
  guint n_jobs;
} SdNode;

/* A set of nodes, and the jobs sent to it. Array tasks count one by one. */
typedef struct
{
  SdUsage usage;
  guint nodes[SD_N_CONDITIONS];
  gint64 jobs[SD_N_PHASES];
  gint64 own_jobs[SD_N_PHASES]; /* the caller's */
  gint64 cpus_queued;           /* of jobs that wait only for their turn */
  gint64 cpus_blocked;          /* of jobs that wait for something else */
} SdTotals;

typedef struct
{
  SD_PARTITION_FIELDS (SD_DECLARE_FIELD)
  GPtrArray *members; /* the SdNodes that the caller can see */
  SdTotals totals;
} SdPartition;

typedef struct
{
  GPtrArray *records; /* NULL until the first answer */
  gint64 taken;       /* by the cluster's clock */
  gint64 received;    /* by ours */
  GError *error;      /* of the latest attempt; the records are then older */
} SdFetched;

typedef struct
{
  gint references;
  guint serial; /* later snapshots have higher ones */
  SdFetched fetched[SD_N_POLLED];
  const SdSession *session; /* NULL until known */
  SdNode *nodes;
  guint n_nodes;
  SdPartition *partitions;
  guint n_partitions;
  SdTotals totals;
  GStringChunk *texts;
  const SdJob **node_jobs;
} SdSnapshot;

/* Copies and shares what @fetched holds, which has SD_N_POLLED entries, or is NULL. */
SdSnapshot *sd_snapshot_new (const SdFetched *fetched);
SdSnapshot *sd_snapshot_ref (const SdSnapshot *self);
void sd_snapshot_unref (SdSnapshot *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdSnapshot, sd_snapshot_unref)

const SdNode *sd_snapshot_node (const SdSnapshot *self, const char *name);
const SdPartition *sd_snapshot_partition (const SdSnapshot *self, const char *name);
/* Adds the SdNodes of @hostlist that exist to @nodes. */
void sd_snapshot_add_nodes (const SdSnapshot *self, const char *hostlist, GPtrArray *nodes);
/* Whether everyone's jobs are here, so that counting them gives the cluster's figures. */
gboolean sd_snapshot_has_all_jobs (const SdSnapshot *self);
gboolean sd_snapshot_has (const SdSnapshot *self, SdSource source);
/* The freshest table that holds the caller's jobs, or everyone's. */
const SdFetched *sd_snapshot_jobs (const SdSnapshot *self, gboolean everyone);
/* The cluster's time at the latest answer. */
gint64 sd_snapshot_now (const SdSnapshot *self);

/* Until the last job on @node reaches its time limit. */
gint64 sd_node_empty_in (const SdNode *node, const SdSnapshot *snapshot);

void sd_totals_add_node (SdTotals *totals, const SdNode *node);
guint sd_totals_needing_attention (const SdTotals *totals);
/* The host list of an array of SdNodes. */
char *sd_nodes_hostlist (GPtrArray *nodes);

void sd_fetched_clear (SdFetched *self);
void sd_fetched_copy (SdFetched *to, const SdFetched *from);
