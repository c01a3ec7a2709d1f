/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/watch.h"

#include "core/job.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* A table that was asked for before a job's submission can arrive after it. */
#define GRACE (60 * G_TIME_SPAN_SECOND)

typedef struct
{
  gboolean own, started, seen;
  gint64 since;
  /* Key → how many tasks. The controller forgets a task long before its array ends. */
  GHashTable *failures;
} Watched;

struct SdWatch
{
  GHashTable *by_id;
};

static void
watched_free (gpointer watched)
{
  g_hash_table_unref (((Watched *) watched)->failures);
  g_free (watched);
}

SdWatch *
sd_watch_new (void)
{
  SdWatch *self = g_new (SdWatch, 1);

  self->by_id = g_hash_table_new_full (NULL, NULL, NULL, watched_free);
  return self;
}

void
sd_watch_free (SdWatch *self)
{
  g_hash_table_unref (self->by_id);
  g_free (self);
}

int
sd_watch_id (const SdJob *job)
{
  return job->family ? job->family : job->job_id;
}

void
sd_watch_add (SdWatch *self, int id, gboolean own, gboolean started)
{
  Watched *watched = g_new (Watched, 1);

  *watched = (Watched){ own, started, FALSE, g_get_real_time (),
                        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_hash_table_insert (self->by_id, GINT_TO_POINTER (id), watched);
}

void
sd_watch_remove (SdWatch *self, int id)
{
  g_hash_table_remove (self->by_id, GINT_TO_POINTER (id));
}

gboolean
sd_watch_has (const SdWatch *self, int id)
{
  return g_hash_table_contains (self->by_id, GINT_TO_POINTER (id));
}

guint
sd_watch_sources (const SdWatch *self)
{
  GHashTableIter iter;
  gpointer watched;
  guint sources = 0;

  for (g_hash_table_iter_init (&iter, self->by_id); g_hash_table_iter_next (&iter, NULL, &watched);)
    sources |= SD_SOURCE_BIT (((Watched *) watched)->own ? SD_SOURCE_MY_JOBS : SD_SOURCE_JOBS);
  return sources;
}

typedef struct
{
  const SdJob *any, *failed;
  gboolean live, started;
} Progress;

static Progress
find_progress (GPtrArray *jobs, int id, GHashTable *failures)
{
  g_autofree char *key = g_strdup_printf ("%d", id);
  Progress progress = { 0 };

  for (guint i = sd_records_seek (jobs, key); i < jobs->len && sd_watch_id (jobs->pdata[i]) == id;
       i++)
    {
      const SdJob *job = progress.any = jobs->pdata[i];

      progress.live |= job->phase != SD_PHASE_FINISHED;
      progress.started |= job->phase <= SD_PHASE_SUSPENDED;
      if (job->phase == SD_PHASE_FINISHED && strcmp (job->state, "COMPLETED") != 0)
        {
          progress.failed = job;
          g_hash_table_insert (failures, g_strdup (job->key), GINT_TO_POINTER (job->tasks));
        }
      else
        g_hash_table_remove (failures, job->key);
    }
  return progress;
}

static void
add_count (gpointer key, gpointer count, gpointer sum)
{
  *(guint *) sum += GPOINTER_TO_INT (count);
}

static char *
describe (int id, const Progress *progress, GHashTable *failed_tasks)
{
  guint failures = 0;
  const SdState *state = progress->failed ? sd_job_state (progress->failed->state) : NULL;
  g_autoptr (GString) name = g_string_new (NULL);

  if (!progress->any)
    return g_strdup_printf (_ ("Job %d has left the queue."), id);
  sd_append_line (name, progress->any->name);
  g_hash_table_foreach (failed_tasks, add_count, &failures);
  if (!progress->live && failures && sd_job_is_array (progress->any))
    return g_strdup_printf (ngettext ("Array %d (%s) has ended; %'u task did not complete.",
                                      "Array %d (%s) has ended; %'u tasks did not complete.",
                                      failures),
                            id, name->str, failures);
  if (progress->live || !progress->failed)
    return g_strdup_printf (progress->live ? _ ("Job %d (%s) has started.")
                                           : _ ("Job %d (%s) has completed."),
                            id, name->str);
  return g_strdup_printf (_ ("Job %d (%s) has ended: %s."), id, name->str,
                          state ? _ (state->label) : progress->failed->state);
}

GPtrArray *
sd_watch_update (SdWatch *self, const SdSnapshot *snapshot)
{
  GPtrArray *news = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer id, value;

  for (g_hash_table_iter_init (&iter, self->by_id); g_hash_table_iter_next (&iter, &id, &value);)
    {
      Watched *watched = value;
      const SdFetched *jobs = sd_snapshot_jobs (snapshot, !watched->own);
      Progress progress;

      if (!jobs->records)
        continue;
      progress = find_progress (jobs->records, GPOINTER_TO_INT (id), watched->failures);
      if (!progress.any && !watched->seen && jobs->received < watched->since + GRACE)
        continue;
      if (!progress.live || (progress.started && !watched->started))
        g_ptr_array_add (news, describe (GPOINTER_TO_INT (id), &progress, watched->failures));
      watched->seen = TRUE;
      watched->started |= progress.started;
      if (!progress.live)
        g_hash_table_iter_remove (&iter);
    }
  return news;
}
