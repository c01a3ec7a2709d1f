/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/context.h"

#include "core/summary.h"
#include "core/text.h"
#include "gui/desktop.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_SEEN 50000

G_DEFINE_TYPE (SdContext, sd_context, G_TYPE_OBJECT)

static guint navigate_signal, notice_signal;

const SdSnapshot *
sd_context_snapshot (SdContext *self)
{
  return sd_poller_snapshot (self->poller);
}

void
sd_context_navigate (SdContext *self, const SdPage *page, const char *filter)
{
  g_signal_emit (self, navigate_signal, 0, page, filter);
}

void
sd_context_notice (SdContext *self, GPtrArray *deeds, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  g_signal_emit (self, notice_signal, 0, text, deeds);
}

void
sd_context_watch (SdContext *self, int id, gboolean own, gboolean started)
{
  sd_watch_add (self->watch, id, own, started);
  sd_poller_set_watched (self->poller, sd_watch_sources (self->watch));
}

void
sd_context_unwatch (SdContext *self, int id)
{
  sd_watch_remove (self->watch, id);
  sd_poller_set_watched (self->poller, sd_watch_sources (self->watch));
}

gboolean
sd_context_follow_link (SdContext *self, const char *uri)
{
  const SdPage *page;
  g_autofree char *filter = sd_link_parse (uri, &page);
  g_autofree char *text = g_str_has_prefix (uri, "copy:")
                              ? g_uri_unescape_string (uri + strlen ("copy:"), NULL)
                              : NULL;

  if (filter)
    sd_context_navigate (self, page, filter);
  else if (text)
    {
      sd_copy_text (text);
      sd_context_notice (self, NULL, _ ("Copied %s"), g_strchomp (g_strdelimit (text, "\n", ' ')));
    }
  /* GTK opens the site's own links. */
  return filter || text;
}

static gboolean
work_on_briefs (gpointer data)
{
  SdContext *self = data;
  gboolean changed = FALSE, more = sd_briefs_work (self->briefs, &changed);

  if (!more)
    self->briefs_id = 0;
  if (changed)
    g_signal_emit_by_name (self, "briefs-changed");
  return more;
}

static void
on_briefs_wanted (gpointer data)
{
  SdContext *self = data;

  if (!self->briefs_id)
    self->briefs_id = g_idle_add (work_on_briefs, self);
}

/* Before Slurm 24.05, accounting does not keep where a job's output went. */
static void
remember_outputs (SdContext *self, const SdSnapshot *snapshot)
{
  GPtrArray *jobs = sd_snapshot_jobs (snapshot, FALSE)->records;

  if (g_hash_table_size (self->seen) > MOST_SEEN)
    g_hash_table_remove_all (self->seen);
  for (guint i = 0; jobs && snapshot->session && snapshot->session->accounting
                    && jobs != self->seen_in && i < jobs->len;
       i++)
    {
      SdJob *job = jobs->pdata[i];

      if (job->uid == snapshot->session->uid && (*job->std_out || *job->std_err))
        g_hash_table_insert (self->seen, GINT_TO_POINTER (sd_watch_id (job)), sd_record_ref (job));
    }
  self->seen_in = jobs;
}

static void
on_reached (SdContext *self, const SdSession *session)
{
  self->reached = TRUE;
  sd_place_save (self->place, self->settings);
  if (!self->place->link)
    return;
  sd_settings_adopt_site (self->settings, session->site_file);
  sd_poller_set_refresh (self->poller, sd_settings_refresh (self->settings, self->refresh));
}

static void
on_polled (SdContext *self)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self);
  g_autoptr (GPtrArray) news = sd_watch_update (self->watch, snapshot);
  g_autoptr (GString) all = g_string_new (NULL);

  if (snapshot->session && !self->reached)
    on_reached (self, snapshot->session);
  sd_trend_add_cluster (&self->trend, snapshot);
  remember_outputs (self, snapshot);
  for (guint i = 0; i < news->len; i++)
    sd_append_item (all, " ", "%s", (char *) news->pdata[i]);
  if (!all->len)
    return;
  sd_poller_set_watched (self->poller, sd_watch_sources (self->watch));
  sd_context_notice (self, NULL, "%s", all->str);
  sd_desktop_notify (snapshot->session ? snapshot->session->cluster : "sdeck", all->str);
}

static void
sd_context_finalize (GObject *object)
{
  SdContext *self = SD_CONTEXT (object);

  g_clear_handle_id (&self->briefs_id, g_source_remove);
  sd_briefs_free (self->briefs);
  g_object_unref (self->poller);
  g_object_unref (self->settings);
  g_object_unref (self->place);
  g_object_unref (self->requests);
  g_object_unref (self->actions);
  g_object_unref (self->accounting);
  g_object_unref (self->files);
  g_object_unref (self->commands);
  sd_watch_free (self->watch);
  g_hash_table_unref (self->seen);
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (sd_context_parent_class)->finalize (object);
}

static void
sd_context_class_init (SdContextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_context_finalize;
  g_signal_new ("briefs-changed", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("open-place", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, SD_TYPE_PLACE, G_TYPE_BOOLEAN);
  navigate_signal = g_signal_new ("navigate", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  notice_signal = g_signal_new ("notice", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
}

static void
sd_context_init (SdContext *self)
{
  self->watch = sd_watch_new ();
  self->seen = g_hash_table_new_full (NULL, NULL, NULL, sd_record_unref);
  self->cancellable = g_cancellable_new ();
}

SdContext *
sd_context_new (SdSettings *settings, SdPlace *place, const SdPage *page, gboolean everyone,
                guint refresh, gboolean read_only)
{
  SdContext *self = g_object_new (SD_TYPE_CONTEXT, NULL);

  self->settings = settings;
  self->place = g_object_ref (place);
  self->poller = sd_poller_new (place, page, everyone, sd_settings_refresh (settings, refresh));
  self->requests = sd_agent_new (place);
  self->actions = sd_agent_new (place);
  self->accounting = sd_agent_new (place);
  self->files = sd_agent_new (place);
  self->commands = sd_agent_new (place);
  self->refresh = refresh;
  self->read_only = read_only;
  self->briefs = sd_briefs_new (on_briefs_wanted, self);
  g_signal_connect_swapped (self->poller, "changed", G_CALLBACK (on_polled), self);
  return self;
}

void
sd_context_stop (SdContext *self)
{
  g_cancellable_cancel (self->cancellable);
  sd_poller_stop (self->poller);
}
