/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/context.h"

#include "core/summary.h"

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

gboolean
sd_context_follow_link (SdContext *self, const char *uri)
{
  const SdPage *page;
  g_autofree char *filter = sd_link_parse (uri, &page);

  if (filter)
    sd_context_navigate (self, page, filter);
  return GDK_EVENT_STOP;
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

static void
on_polled (SdContext *self)
{
  sd_trend_add_cluster (&self->trend, sd_context_snapshot (self));
}

static void
sd_context_finalize (GObject *object)
{
  SdContext *self = SD_CONTEXT (object);

  g_clear_handle_id (&self->briefs_id, g_source_remove);
  sd_briefs_free (self->briefs);
  g_object_unref (self->poller);
  g_object_unref (self->settings);
  g_object_unref (self->requests);
  g_object_unref (self->actions);
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (sd_context_parent_class)->finalize (object);
}

static void
sd_context_class_init (SdContextClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_context_finalize;
  g_signal_new ("briefs-changed", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  navigate_signal = g_signal_new ("navigate", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  notice_signal = g_signal_new ("notice", SD_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
}

static void
sd_context_init (SdContext *self)
{
  self->requests = sd_agent_new ();
  self->actions = sd_agent_new ();
  self->cancellable = g_cancellable_new ();
}

SdContext *
sd_context_new (SdSettings *settings, SdPoller *poller, gboolean read_only)
{
  SdContext *self = g_object_new (SD_TYPE_CONTEXT, NULL);

  self->settings = settings;
  self->poller = poller;
  self->read_only = read_only;
  self->briefs = sd_briefs_new (on_briefs_wanted, self);
  g_signal_connect_swapped (poller, "changed", G_CALLBACK (on_polled), self);
  return self;
}
