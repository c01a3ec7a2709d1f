/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/poller.h"

#include "client/schedule.h"
#include "core/error.h"

#define IDLE_AFTER (15 * G_TIME_SPAN_MINUTE)
#define LATE_AFTER (3 * G_TIME_SPAN_SECOND)
/* Tables that are due this close together are fetched in one go. */
#define SLACK (700 * G_TIME_SPAN_MILLISECOND)

enum
{
  MAIN_LANE,
  SLOW_LANE,
  N_LANES
};

typedef struct
{
  SdPoller *poller;
  SdAgent *agent;
  GThread *thread; /* while a round is under way */
  guint timer_id;  /* until the next round, or until this one is late */
  gboolean late;

  /* The round. The thread owns these until it sets @over. */
  guint sources;
  gboolean everyone, by_role;
  gint64 costs[SD_N_POLLED];
  gboolean over;
} Lane;

struct _SdPoller
{
  GObject parent;
  GCancellable *cancellable;
  SdSchedule schedule;
  const SdPage *page;
  guint extras;
  guint reloads; /* asked for, and not yet begun */
  gboolean everyone, by_role;
  gint64 last_input;
  SdSnapshot *snapshot;
  Lane lanes[N_LANES];

  SdFetched fetched[SD_N_POLLED]; /* the threads' own */

  GMutex lock; /* for the rest */
  SdSnapshot *fresh;
  guint delivery_id;
};

G_DEFINE_TYPE (SdPoller, sd_poller, G_TYPE_OBJECT)

static guint changed_signal;

static void plan (SdPoller *self);

/* These can wait for the database or a dead backup controller. */
static int
lane_of (SdSource source)
{
  return source >= SD_SOURCE_HEALTH ? SLOW_LANE : MAIN_LANE;
}

static void
end_round (SdPoller *self, Lane *lane)
{
  g_thread_join (g_steal_pointer (&lane->thread));
  g_clear_handle_id (&lane->timer_id, g_source_remove);
  lane->late = lane->over = FALSE;
  for (int source = 0; source < SD_N_POLLED; source++)
    if (lane->sources & SD_SOURCE_BIT (source))
      sd_schedule_record (&self->schedule, source, g_get_monotonic_time (), lane->costs[source],
                          self->snapshot->fetched[source].error);
}

static gboolean
deliver (gpointer data)
{
  SdPoller *self = data;
  g_autoptr (SdSnapshot) old = self->snapshot;
  gboolean over[N_LANES];

  g_mutex_lock (&self->lock);
  self->snapshot = g_steal_pointer (&self->fresh);
  self->delivery_id = 0;
  for (int i = 0; i < N_LANES; i++)
    over[i] = self->lanes[i].over;
  g_mutex_unlock (&self->lock);

  if (self->by_role && self->snapshot->session)
    {
      self->everyone = self->snapshot->session->role == SD_ROLE_ADMIN;
      self->by_role = FALSE;
    }
  for (int i = 0; i < N_LANES; i++)
    if (over[i])
      end_round (self, &self->lanes[i]);
  plan (self);
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

/* On the lane's thread. Each table is written by one lane only. */
static void
publish (Lane *lane, const SdFetched *fetched, gboolean over)
{
  static GMutex building; /* so that the later snapshot has both lanes' news */
  SdPoller *self = lane->poller;
  g_autoptr (SdSnapshot) unseen = NULL;
  SdSnapshot *snapshot;

  g_mutex_lock (&building);
  for (int source = 0; source < SD_N_POLLED; source++)
    if (&self->lanes[lane_of (source)] == lane)
      {
        sd_fetched_clear (&self->fetched[source]);
        sd_fetched_copy (&self->fetched[source], &fetched[source]);
      }
  snapshot = sd_snapshot_new (self->fetched);
  g_mutex_lock (&self->lock);
  unseen = self->fresh;
  self->fresh = snapshot;
  lane->over = over;
  if (!self->delivery_id)
    self->delivery_id = g_idle_add_full (G_PRIORITY_DEFAULT, deliver, self, NULL);
  g_mutex_unlock (&self->lock);
  g_mutex_unlock (&building);
}

static gboolean
is_outage (const GError *error)
{
  return error && error->code >= SD_ERROR_NO_CONFIG;
}

static void
follow_role (Lane *lane, const SdFetched *session)
{
  if (!lane->by_role || !session->records || !session->records->len)
    return;
  lane->everyone = ((const SdSession *) session->records->pdata[0])->role == SD_ROLE_ADMIN;
  if (lane->everyone)
    lane->sources &= ~SD_SOURCE_BIT (SD_SOURCE_MY_JOBS);
}

static gpointer
run_round (gpointer data)
{
  Lane *lane = data;
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  const GError *outage = NULL;

  for (int source = 0; source < SD_N_POLLED; source++)
    if (&lane->poller->lanes[lane_of (source)] == lane)
      sd_fetched_copy (&fetched[source], &lane->poller->fetched[source]);
  for (int source = 0; source < SD_N_POLLED; source++)
    {
      gint64 began = g_get_monotonic_time ();
      gboolean first = !fetched[source].records;

      if (!(lane->sources & SD_SOURCE_BIT (source)))
        continue;
      if (outage)
        {
          g_clear_error (&fetched[source].error);
          fetched[source].error = g_error_copy (outage);
          continue;
        }
      sd_agent_fetch (lane->agent, &(SdRequest){ source, lane->everyone }, &fetched[source],
                      lane->poller->cancellable);
      lane->costs[source] = g_get_monotonic_time () - began;
      outage = is_outage (fetched[source].error) ? fetched[source].error : NULL;
      if (source == SD_SOURCE_SESSION)
        follow_role (lane, &fetched[source]);
      /* At the start, what has come is shown while the rest is fetched. */
      if (first && !outage && source >= SD_SOURCE_NODES && source <= SD_SOURCE_JOBS)
        publish (lane, fetched, FALSE);
    }
  publish (lane, fetched, TRUE);
  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
  return NULL;
}

static gboolean
on_late (gpointer data)
{
  Lane *lane = data;

  lane->timer_id = 0;
  lane->late = TRUE;
  g_signal_emit (lane->poller, changed_signal, 0);
  return G_SOURCE_REMOVE;
}

static gboolean
on_due (gpointer data)
{
  Lane *lane = data;

  lane->timer_id = 0;
  plan (lane->poller);
  return G_SOURCE_REMOVE;
}

static gint64
due (SdPoller *self, SdSource source)
{
  if (self->reloads & SD_SOURCE_BIT (source))
    self->schedule.history[source].finished = 0;
  return sd_schedule_due (&self->schedule, source);
}

static void
plan_lane (SdPoller *self, Lane *lane)
{
  gint64 now = g_get_monotonic_time (), next = SD_NEVER, cost = 0;

  g_clear_handle_id (&lane->timer_id, g_source_remove);
  lane->sources = 0;
  for (int source = 0; source < SD_N_POLLED; source++)
    {
      gint64 when = &self->lanes[lane_of (source)] == lane ? due (self, source) : SD_NEVER;

      next = MIN (next, when);
      if (when > now + SLACK)
        continue;
      lane->sources |= SD_SOURCE_BIT (source);
      cost += sd_schedule_cost (&self->schedule, source);
    }
  if (next == SD_NEVER)
    return;
  if (next > now)
    {
      lane->timer_id = g_timeout_add ((next - now) / 1000 + 1, on_due, lane);
      return;
    }
  self->reloads &= ~lane->sources;
  lane->everyone = self->everyone;
  lane->by_role = self->by_role;
  lane->timer_id = g_timeout_add ((LATE_AFTER + 3 * cost) / 1000, on_late, lane);
  lane->thread = g_thread_new ("poll", run_round, lane);
}

static void
plan (SdPoller *self)
{
  self->schedule.primary = sd_page_source (self->page, self->everyone);
  self->schedule.needed = self->page->also_needs | self->extras;
  self->schedule.idle = g_get_monotonic_time () - self->last_input > IDLE_AFTER;
  for (int i = 0; i < N_LANES; i++)
    if (!self->lanes[i].thread && !g_cancellable_is_cancelled (self->cancellable))
      plan_lane (self, &self->lanes[i]);
}

const SdSnapshot *
sd_poller_snapshot (SdPoller *self)
{
  return self->snapshot;
}

gboolean
sd_poller_everyone (SdPoller *self)
{
  return self->everyone;
}

guint
sd_poller_refresh (SdPoller *self)
{
  return self->schedule.refresh;
}

guint
sd_poller_pace (SdPoller *self)
{
  return self->schedule.refresh * (self->schedule.idle ? SD_IDLE_FACTOR : 1);
}

void
sd_poller_intervals (SdPoller *self, guint intervals[SD_N_POLLED])
{
  for (int source = 0; source < SD_N_POLLED; source++)
    intervals[source] = sd_schedule_interval (&self->schedule, source);
}

gboolean
sd_poller_is_late (SdPoller *self)
{
  return self->lanes[MAIN_LANE].late;
}

void
sd_poller_set_page (SdPoller *self, const SdPage *page)
{
  self->page = page;
  plan (self);
}

void
sd_poller_set_extras (SdPoller *self, guint sources)
{
  self->extras = sources;
  plan (self);
}

void
sd_poller_set_watched (SdPoller *self, guint sources)
{
  self->schedule.watched = sources;
  plan (self);
}

void
sd_poller_set_everyone (SdPoller *self, gboolean everyone)
{
  self->by_role = FALSE;
  if (self->everyone == everyone)
    return;
  self->everyone = everyone;
  sd_poller_reload (self, SD_SOURCE_BIT (SD_SOURCE_PARTITIONS) | SD_SOURCE_BIT (SD_SOURCE_NODES));
  g_signal_emit (self, changed_signal, 0);
}

void
sd_poller_set_refresh (SdPoller *self, guint seconds)
{
  self->schedule.refresh = seconds;
  plan (self);
}

void
sd_poller_set_minimised (SdPoller *self, gboolean minimised)
{
  self->schedule.minimised = minimised;
  plan (self);
}

void
sd_poller_note_input (SdPoller *self)
{
  self->last_input = g_get_monotonic_time ();
  if (self->schedule.idle)
    plan (self);
}

void
sd_poller_stop (SdPoller *self)
{
  g_cancellable_cancel (self->cancellable);
}

void
sd_poller_reload (SdPoller *self, guint sources)
{
  self->reloads |= sources;
  plan (self);
}

void
sd_poller_freshen (SdPoller *self, guint sources)
{
  SdSchedule on_screen = self->schedule;

  for (on_screen.primary = 0; on_screen.primary < SD_N_POLLED; on_screen.primary++)
    if (sd_schedule_due (&on_screen, on_screen.primary) > g_get_monotonic_time ())
      sources &= ~SD_SOURCE_BIT (on_screen.primary);
  for (int i = 0; i < N_LANES; i++)
    sources &= self->lanes[i].thread ? ~self->lanes[i].sources : ~0u;
  sd_poller_reload (self, sources);
}

static void
sd_poller_finalize (GObject *object)
{
  SdPoller *self = SD_POLLER (object);

  g_cancellable_cancel (self->cancellable);
  for (int i = 0; i < N_LANES; i++)
    {
      if (self->lanes[i].thread)
        g_thread_join (self->lanes[i].thread);
      g_clear_handle_id (&self->lanes[i].timer_id, g_source_remove);
      g_object_unref (self->lanes[i].agent);
    }
  g_clear_handle_id (&self->delivery_id, g_source_remove);
  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&self->fetched[source]);
  g_clear_pointer (&self->fresh, sd_snapshot_unref);
  sd_snapshot_unref (self->snapshot);
  g_object_unref (self->cancellable);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (sd_poller_parent_class)->finalize (object);
}

static void
sd_poller_class_init (SdPollerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_poller_finalize;
  changed_signal = g_signal_new ("changed", SD_TYPE_POLLER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
sd_poller_init (SdPoller *self)
{
  g_mutex_init (&self->lock);
  self->cancellable = g_cancellable_new ();
  self->snapshot = sd_snapshot_new (NULL);
  self->last_input = g_get_monotonic_time ();
}

SdPoller *
sd_poller_new (SdPlace *place, const SdPage *page, gboolean everyone, guint refresh)
{
  SdPoller *self = g_object_new (SD_TYPE_POLLER, NULL);

  for (int i = 0; i < N_LANES; i++)
    self->lanes[i] = (Lane){ self, sd_agent_new (place) };
  self->page = page;
  self->everyone = everyone;
  self->by_role = !everyone;
  sd_poller_set_refresh (self, refresh);
  return self;
}
