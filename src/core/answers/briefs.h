/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The short forms of "why waiting" for the rows on screen, kept by job shape. For one thread. */
#pragma once

#include "core/snapshot.h"

typedef struct SdBriefs SdBriefs;

/* @wanted is called when there is work for sd_briefs_work(). */
SdBriefs *sd_briefs_new (void (*wanted) (gpointer data), gpointer data);
void sd_briefs_free (SdBriefs *self);

/* The latest short form for the record @job, or NULL. Never works one out. */
const char *sd_briefs_get (SdBriefs *self, const SdSnapshot *snapshot, const SdJob *job);
/* Works for a few milliseconds. Returns whether more is left; sets @changed if any text did. */
gboolean sd_briefs_work (SdBriefs *self, gboolean *changed);
