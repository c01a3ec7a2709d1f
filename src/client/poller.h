/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the current snapshot. Main-loop timers start fetches; worker threads wait for them.
 * Emits "changed" for a new snapshot, and when an answer is overdue. */
#pragma once

#include "client/agent.h"
#include "core/page.h"

#define SD_TYPE_POLLER (sd_poller_get_type ())
G_DECLARE_FINAL_TYPE (SdPoller, sd_poller, SD, POLLER, GObject)

/* Starts at once, even before the main loop runs. Without @everyone, the caller's role decides. */
SdPoller *sd_poller_new (SdPlace *place, const SdPage *page, gboolean everyone, guint refresh);

const SdSnapshot *sd_poller_snapshot (SdPoller *self);
gboolean sd_poller_everyone (SdPoller *self);
guint sd_poller_refresh (SdPoller *self);
/* The same, but longer while nobody touches the window. */
guint sd_poller_pace (SdPoller *self);
/* The seconds between polls of each table, as things stand; 0 for one that is not polled. */
void sd_poller_intervals (SdPoller *self, guint intervals[SD_N_POLLED]);
gboolean sd_poller_is_late (SdPoller *self);

void sd_poller_set_page (SdPoller *self, const SdPage *page);
/* Bits of further sources that a pane has on screen. */
void sd_poller_set_extras (SdPoller *self, guint sources);
/* Bits of those that are polled once a minute even while minimised. */
void sd_poller_set_watched (SdPoller *self, guint sources);
void sd_poller_set_everyone (SdPoller *self, gboolean everyone);
void sd_poller_set_refresh (SdPoller *self, guint seconds);
void sd_poller_set_minimised (SdPoller *self, gboolean minimised);
void sd_poller_note_input (SdPoller *self);
/* For good. */
void sd_poller_stop (SdPoller *self);

/* Fetches those of @sources (bits) that are in use, at once. */
void sd_poller_reload (SdPoller *self, guint sources);
/* The same for those that are older than their page would let them be. */
void sd_poller_freshen (SdPoller *self, guint sources);
