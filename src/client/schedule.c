/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/schedule.h"

#include "core/error.h"

#define SECOND ((gint64) G_USEC_PER_SEC)
/* A table waits this many times as long as it takes to fetch. */
#define REST_FACTOR 30
#define LONGEST_BACK_OFF (30 * SECOND)

/* Seconds between fetches of what the top strip and the map always need; 0 for the rest. */
static const guint background[SD_N_POLLED] = {
  [SD_SOURCE_SESSION] = 300,  [SD_SOURCE_PARTITIONS] = 60,   [SD_SOURCE_NODES] = 60,
  [SD_SOURCE_JOBS] = 60,      [SD_SOURCE_RESERVATIONS] = 60, [SD_SOURCE_LICENSES] = 300,
  [SD_SOURCE_SWITCHES] = 600,
};

gint64
sd_schedule_cost (const SdSchedule *self, SdSource source)
{
  const gint64 *cost = self->history[source].cost;

  /* One slow answer, as from a controller that has just come back, should not stop the polling. */
  return cost[1] ? MIN (cost[0], cost[1]) : MIN (cost[0], 2 * SECOND);
}

static gint64
pace (const SdSchedule *self, SdSource source)
{
  return MAX (self->refresh * SECOND, REST_FACTOR * sd_schedule_cost (self, source));
}

static gint64
interval (const SdSchedule *self, SdSource source)
{
  gboolean needed = self->needed & SD_SOURCE_BIT (source);
  gint64 own = pace (self, source);

  if (source == self->primary)
    return source == SD_SOURCE_CONFIG || source == SD_SOURCE_LIMITS ? MAX (own, 60 * SECOND) : own;
  if (source == SD_SOURCE_NODES || (source == SD_SOURCE_JOBS && needed))
    return MAX (own, (needed ? 2 : 3)
                         * (self->primary < SD_N_POLLED ? pace (self, self->primary) : own));
  if (background[source] || needed)
    return MAX (own, (needed ? 60 : background[source]) * SECOND);
  return SD_NEVER;
}

guint
sd_schedule_interval (const SdSchedule *self, SdSource source)
{
  gint64 wait = interval (self, source), step = 5 * SECOND;

  if (wait == SD_NEVER)
    return 0;
  if (wait % SECOND)
    wait += step - wait % step;
  return wait / SECOND * (self->idle ? SD_IDLE_FACTOR : 1);
}

gint64
sd_schedule_due (const SdSchedule *self, SdSource source)
{
  const SdHistory *history = &self->history[source];
  gboolean watched = self->watched & SD_SOURCE_BIT (source);
  gint64 wait = interval (self, source);

  if (watched)
    wait = MIN (self->minimised || self->idle ? SD_NEVER : wait,
                MAX (pace (self, source), 60 * SECOND));
  else if (self->minimised || wait == SD_NEVER)
    return SD_NEVER;
  if (!history->finished)
    return 0;
  /* The controller logs each refused request as a security violation. */
  if (history->denied)
    return SD_NEVER;
  if (history->failures)
    wait = MAX (pace (self, source), MIN (SECOND << MIN (history->failures, 10), LONGEST_BACK_OFF));
  return history->finished + wait * (self->idle && !watched ? SD_IDLE_FACTOR : 1);
}

void
sd_schedule_record (SdSchedule *self, SdSource source, gint64 finished, gint64 cost,
                    const GError *error)
{
  SdHistory *history = &self->history[source];

  history->finished = finished;
  history->denied = g_error_matches (error, SD_ERROR, SD_ERROR_DENIED);
  history->failures = error ? history->failures + 1 : 0;
  if (error)
    return;
  history->cost[1] = history->cost[0];
  history->cost[0] = cost;
}
