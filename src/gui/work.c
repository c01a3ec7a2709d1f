/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/work.h"

#define LATE_AFTER_MS 3000

typedef struct
{
  GtkWidget *owner; /* NULL once destroyed */
  gulong destroy_id;
  SdWorkFunc work;
  SdDoneFunc late, done;
  gpointer data;
  GDestroyNotify free_data;
  guint late_id;
} Work;

static guint unfinished;

static void
run_work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Work *work = data;

  work->work (work->data);
  g_task_return_boolean (task, TRUE);
}

static void
end_work (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Work *work = data;

  g_clear_handle_id (&work->late_id, g_source_remove);
  if (work->owner)
    {
      g_signal_handler_disconnect (work->owner, work->destroy_id);
      work->done (work->owner, work->data);
    }
  work->free_data (work->data);
  unfinished--;
}

static gboolean
on_late (gpointer data)
{
  Work *work = data;

  work->late_id = 0;
  if (work->owner)
    work->late (work->owner, work->data);
  return G_SOURCE_REMOVE;
}

void
sd_work_timed (gpointer owner, SdWorkFunc work, SdDoneFunc late, SdDoneFunc done, gpointer data,
               GDestroyNotify free_data)
{
  Work *self = g_new (Work, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, end_work, self);

  *self = (Work){ owner, 0, work, late, done, data, free_data };
  if (late)
    self->late_id = g_timeout_add (LATE_AFTER_MS, on_late, self);
  self->destroy_id
      = g_signal_connect (owner, "destroy", G_CALLBACK (gtk_widget_destroyed), &self->owner);
  unfinished++;
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_work);
}

void
sd_work (gpointer owner, SdWorkFunc work, SdDoneFunc done, gpointer data, GDestroyNotify free_data)
{
  sd_work_timed (owner, work, NULL, done, data, free_data);
}

typedef struct
{
  SdAgent *agent;
  SdRequest request;
  GCancellable *cancellable;
  SdFetchedFunc done;
  SdFetched fetched;
} Fetch;

static void
run_fetch (gpointer data)
{
  Fetch *fetch = data;

  sd_agent_fetch (fetch->agent, &fetch->request, &fetch->fetched, fetch->cancellable);
}

static void
end_fetch (gpointer owner, gpointer data)
{
  Fetch *fetch = data;

  fetch->done (owner, &fetch->request, &fetch->fetched);
}

static void
fetch_free (gpointer data)
{
  Fetch *fetch = data;

  g_object_unref (fetch->agent);
  sd_fetched_clear (&fetch->fetched);
  g_free ((char *) fetch->request.object);
  g_free (fetch);
}

void
sd_work_fetch (gpointer owner, SdAgent *agent, const SdRequest *request, GCancellable *cancellable,
               SdFetchedFunc done)
{
  Fetch *fetch = g_new (Fetch, 1);

  *fetch = (Fetch){ g_object_ref (agent), *request, cancellable, done };
  fetch->request.object = g_strdup (request->object);
  sd_work (owner, run_fetch, end_fetch, fetch, fetch_free);
}

gboolean
sd_work_is_over (void)
{
  return !unfinished;
}

void
sd_work_finish (void)
{
  while (unfinished)
    g_main_context_iteration (NULL, TRUE);
}
