/* SPDX-License-Identifier: GPL-2.0-or-later */
/* When each table is due: the rules that keep sdeck light on the controller. Times are in
 * microseconds of the monotonic clock. */
#pragma once

#include "core/page.h"

#define SD_NEVER G_MAXINT64

#define SD_IDLE_FACTOR 6

typedef struct
{
  gint64 finished; /* the latest attempt; 0 for none, or when a reload is asked for */
  gint64 cost[2];  /* of the last two answers */
  guint failures;  /* in a row */
  gboolean denied;
} SdHistory;

typedef struct
{
  guint refresh;    /* the setting, in seconds */
  SdSource primary; /* the open page's own table */
  guint needed;     /* bits of the other tables that are on screen */
  guint watched;    /* bits of those that hold a watched job */
  gboolean minimised;
  gboolean idle; /* nobody has touched the window for a long time */
  SdHistory history[SD_N_POLLED];
} SdSchedule;

gint64 sd_schedule_due (const SdSchedule *self, SdSource source);
/* The seconds between fetches while all is well, rounded up so that they hold steady; 0 for none.
 */
guint sd_schedule_interval (const SdSchedule *self, SdSource source);
/* What a fetch usually takes. */
gint64 sd_schedule_cost (const SdSchedule *self, SdSource source);
void sd_schedule_record (SdSchedule *self, SdSource source, gint64 finished, gint64 cost,
                         const GError *error);
