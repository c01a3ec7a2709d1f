/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers SD_MESSAGE_FETCH. A loader adds every record; only what has changed is sent. */
#pragma once

#include "agent/command.h"
#include "agent/compat.h"
#include "agent/failure.h"
#include "agent/numbers.h"
#include "core/records.h"

typedef struct SdSink SdSink;

typedef struct
{
  SdSink *sink;
  const char *object;
  uint16_t show_flags; /* SHOW_ALL or none */
  /* To pass to the controller; a loader that does so stores the reply's own here. */
  time_t last_update;
  gboolean unchanged;
  guint n_pairs;
  gpointer reply;
  GDestroyNotify free_reply;
} SdFetch;

/* Writes the answer to @fd. */
gboolean sd_fetch_serve (int fd, GVariant *request, GError **error);

void sd_fetch_add (SdFetch *self, gconstpointer draft);
/* Pairs keep the order in which they are added. */
void sd_fetch_add_pair (SdFetch *self, const char *section, const char *name, const char *format,
                        ...) G_GNUC_PRINTF (4, 5);
/* Frees a large reply only after the window has its answer. */
void sd_fetch_free_later (SdFetch *self, gpointer reply, GDestroyNotify free_reply);
/* Judges a load that was given @last_update. "No change" is success, with no reply to read. */
gboolean sd_fetch_check (SdFetch *self, int result, GError **error);

typedef gboolean SdLoader (SdFetch *fetch, GError **error);

SdLoader sd_load_session, sd_load_health, sd_load_rpcs, sd_load_config, sd_load_licenses,
    sd_load_burst_buffers;
SdLoader sd_load_jobs, sd_load_my_jobs, sd_load_steps, sd_load_job_fields;
SdLoader sd_load_nodes, sd_load_node_fields, sd_load_switches;
SdLoader sd_load_partitions, sd_load_partition_fields, sd_load_reservations,
    sd_load_reservation_fields;
SdLoader sd_load_clusters, sd_load_templates;
SdLoader sd_load_limits, sd_load_priority, sd_load_estimate;
SdLoader sd_load_history, sd_load_events, sd_load_script, sd_load_usage, sd_load_processes;
