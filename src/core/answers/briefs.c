/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/briefs.h"

#include "core/answers/why.h"
#include "core/job.h"
#include "core/text.h"

#define SLICE (5 * G_TIME_SPAN_MILLISECOND)
#define MOST_KEPT 2000

typedef struct
{
  char *text;
  guint round; /* in which it was last asked for */
} Brief;

typedef struct
{
  Brief *brief;
  SdJob *job;
} Order;

struct SdBriefs
{
  GHashTable *by_shape;
  GQueue orders;
  SdSnapshot *snapshot;
  guint round; /* counts the snapshots */
  GString *key;
  void (*wanted) (gpointer data);
  gpointer data;
};

static void
brief_free (gpointer brief)
{
  g_free (((Brief *) brief)->text);
  g_free (brief);
}

static void
order_free (gpointer order)
{
  sd_record_unref (((Order *) order)->job);
  g_free (order);
}

SdBriefs *
sd_briefs_new (void (*wanted) (gpointer data), gpointer data)
{
  SdBriefs *self = g_new0 (SdBriefs, 1);

  self->by_shape = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, brief_free);
  self->key = g_string_new (NULL);
  self->wanted = wanted;
  self->data = data;
  return self;
}

static void
start_round (SdBriefs *self, const SdSnapshot *snapshot)
{
  while (self->orders.length)
    order_free (g_queue_pop_head (&self->orders));
  if (g_hash_table_size (self->by_shape) > MOST_KEPT)
    g_hash_table_remove_all (self->by_shape);
  g_clear_pointer (&self->snapshot, sd_snapshot_unref);
  self->snapshot = snapshot ? sd_snapshot_ref (snapshot) : NULL;
  self->round++;
}

void
sd_briefs_free (SdBriefs *self)
{
  start_round (self, NULL);
  g_hash_table_unref (self->by_shape);
  g_string_free (self->key, TRUE);
  g_free (self);
}

const char *
sd_briefs_get (SdBriefs *self, const SdSnapshot *snapshot, const SdJob *job)
{
  SdShape shape;
  Brief *brief;

  if (!sd_job_is_queued (job)
      && !(job->phase == SD_PHASE_PENDING
           && sd_list_has ("Licenses,BadConstraints,PartitionConfig", job->reason)))
    return NULL;
  /* The table also asks about the rows that it showed before, to see what has changed. */
  if (!self->snapshot || snapshot->serial > self->snapshot->serial)
    start_round (self, snapshot);
  shape = sd_shape_of_job (job);
  g_string_printf (self->key, "%s\n%s\n", job->partition, job->reason);
  sd_shape_append_key (&shape, self->key);
  if (!(brief = g_hash_table_lookup (self->by_shape, self->key->str)))
    g_hash_table_insert (self->by_shape, g_strdup (self->key->str), brief = g_new0 (Brief, 1));
  if (brief->round != self->round)
    {
      Order *order = g_new (Order, 1);

      *order = (Order){ brief, sd_record_ref ((gpointer) job) };
      brief->round = self->round;
      g_queue_push_tail (&self->orders, order);
      self->wanted (self->data);
    }
  return brief->text;
}

gboolean
sd_briefs_work (SdBriefs *self, gboolean *changed)
{
  for (gint64 end = g_get_monotonic_time () + SLICE;
       self->orders.length && g_get_monotonic_time () < end;)
    {
      Order *order = g_queue_pop_head (&self->orders);
      g_autofree char *old = order->brief->text;

      order->brief->text = sd_why_brief (self->snapshot, order->job);
      *changed |= g_strcmp0 (old, order->brief->text) != 0;
      order_free (order);
    }
  return self->orders.length > 0;
}
