/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Jobs whose start and end the user wants to be told of. */
#pragma once

#include "core/snapshot.h"

typedef struct SdWatch SdWatch;

SdWatch *sd_watch_new (void);
void sd_watch_free (SdWatch *self);

/* An array or a heterogeneous job is watched as a whole, by this id. */
int sd_watch_id (const SdJob *job);
/* @own is whether it is the caller's. @started is whether it has been seen to run. */
void sd_watch_add (SdWatch *self, int id, gboolean own, gboolean started);
void sd_watch_remove (SdWatch *self, int id);
gboolean sd_watch_has (const SdWatch *self, int id);
/* The bits of the sources that hold the watched jobs. */
guint sd_watch_sources (const SdWatch *self);
/* Sentences on what has happened since the last snapshot. Jobs that have ended are dropped. */
GPtrArray *sd_watch_update (SdWatch *self, const SdSnapshot *snapshot);
