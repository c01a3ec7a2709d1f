/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Whether a shape fits the nodes of a partition. "Why waiting" and "Find room" both ask here. */
#pragma once

#include "core/answers/shape.h"

/* The conditions that a node has to meet, in the order of the funnel. */
enum
{
  SD_NEED_NAMES = 1 << 0, /* it is not excluded */
  SD_NEED_SERVICE = 1 << 1,
  SD_NEED_FEATURES = 1 << 2,    /* and temporary disk */
  SD_NEED_RESERVATION = 1 << 3, /* no reservation is in the way; or it is in the job's own */
  SD_NEED_GRES = 1 << 4,
  SD_NEED_CPUS = 1 << 5,
  SD_NEED_MEMORY = 1 << 6,
  SD_NEED_RESOURCES = SD_NEED_GRES | SD_NEED_CPUS | SD_NEED_MEMORY,
  SD_NEED_ALL = (1 << 7) - 1,
  /* Judges the nodes as if nothing ran on them. */
  SD_WHEN_EMPTY = 1 << 7,
};

/* What one node has for the shape. The pairs are "now" and "when empty". */
typedef struct
{
  const SdNode *node;
  guint8 meets; /* of the first four conditions */
  guint8 required;
  gint32 cpu_unit; /* CPUs are handed out in multiples of this */
  gint32 cpus[2];
  gint32 node_gres[2]; /* how many times it holds the GRES asked for per node */
  gint32 task_gres[2]; /* and per task */
  gint32 job_gres[2];  /* how much it has of the GRES asked for in all */
  gint64 memory[2];
  const SdReservation *obstacle; /* the first that is in the way */
} SdOffer;

typedef struct
{
  SdShape shape; /* CPUs and memory may be changed between questions */
  SdOffer *offers;
  guint n_offers;
  guint required;  /* nodes that the shape names, whether or not they are here */
  gint64 job_gres; /* in all */
  gint64 gpus[3];  /* per node, per task, and the least per node of those asked for in all */
  gboolean counts_memory;
  gboolean shares_cpus;   /* the partition oversubscribes, so that a busy node may still do */
  gboolean limit_is_open; /* neither the job nor the partition has chosen a time limit */
  gboolean uncertain;     /* a yes may be wrong */
} SdMatch;

SdMatch *sd_match_new (const SdSnapshot *snapshot, const SdPartition *partition,
                       const SdShape *shape, gint64 now);
void sd_match_free (SdMatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdMatch, sd_match_free)

/* How many of the job's tasks the node could take under @conditions. */
int sd_match_tasks (const SdMatch *self, const SdOffer *offer, guint conditions);
gboolean sd_match_fits (const SdMatch *self, guint conditions);
/* The SdNodes that could take a part of the job. */
GPtrArray *sd_match_nodes (const SdMatch *self, guint conditions);
/* How many such jobs could start now. The shape must have one task per node. */
gint64 sd_match_count (const SdMatch *self);
/* The memory that @tasks of the job take on that node. */
gint64 sd_match_memory (const SdMatch *self, const SdOffer *offer, int tasks);
/* The least that the whole job would be given on the nodes that have room for it. */
SdResources sd_match_least (const SdMatch *self);
