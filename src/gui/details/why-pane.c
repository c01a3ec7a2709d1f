/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/why-pane.h"

#include "gui/details/summary-view.h"
#include "gui/dialogs/actions.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

/* From Slurm 23.02 on, asking for one job's factors brings those of all. */
#define FACTORS_LAST (60 * G_TIME_SPAN_SECOND)

struct _SdWhyPane
{
  GtkScrolledWindow parent;
  GtkLabel *sentence;
  GtkGrid *evidence;
  SdContext *context;

  SdJob *job;
  SdSnapshot *snapshot;
  SdWhy *why;
  gboolean working, stale;
  SdFetched factors; /* of the present job */
  gboolean fetching;
  gint64 factors_asked;
};

G_DEFINE_TYPE (SdWhyPane, sd_why_pane, GTK_TYPE_SCROLLED_WINDOW)

typedef struct
{
  SdJob *job;
  SdSnapshot *snapshot;
  SdFetched factors;
  SdWhy *why;
} Question;

static void ask (SdWhyPane *self);

static Question *
question_new (SdWhyPane *self)
{
  Question *question = g_new0 (Question, 1);

  *question = (Question){ sd_record_ref (self->job), sd_snapshot_ref (self->snapshot) };
  sd_fetched_copy (&question->factors, &self->factors);
  return question;
}

static void
question_free (gpointer data)
{
  Question *question = data;

  sd_record_unref (question->job);
  sd_snapshot_unref (question->snapshot);
  sd_fetched_clear (&question->factors);
  g_clear_pointer (&question->why, sd_why_free);
  g_free (question);
}

void
sd_why_label_set (GtkLabel *label, const SdWhy *why)
{
  sd_label_set (label, why ? why->sentence->str : "");
  sd_widget_set_class (label, "mistake", why && why->never);
}

static void
add_remedies (SdWhyPane *self, SdWhy *why)
{
  g_autoptr (GPtrArray) job = g_ptr_array_new ();
  gboolean may_edit;

  g_ptr_array_add (job, self->job);
  may_edit = !self->context->read_only
             && !sd_action_refusal (sd_action_find ("job-edit"), self->snapshot->session, job);
  for (guint i = 0; i < why->remedies->len; i++)
    {
      const SdRemedy *remedy = why->remedies->pdata[i];
      g_autofree char *label = g_strdup_printf (_ ("Copy %s"), remedy->options);
      GString *line = sd_summary_insert_line (why->evidence, i, i ? _ ("or") : _ ("Would fit now"));

      sd_markup_append (line, "", "%s. %s", remedy->change, remedy->price);
      if (remedy->values && may_edit)
        g_string_append_printf (line, " <a href=\"edit:%u\">%s</a> ·", i, _ ("Change the job…"));
      sd_markup_append_copy_link (line, " ", label, remedy->options);
    }
}

static gboolean
on_link (SdWhyPane *self, const char *uri)
{
  guint index = g_ascii_strtoull (strchr (uri, ':') + 1, NULL, 10);
  const SdRemedy *remedy
      = self->why && index < self->why->remedies->len ? self->why->remedies->pdata[index] : NULL;
  g_autoptr (SdPick) pick = NULL;

  if (remedy && g_str_has_prefix (uri, "edit:"))
    {
      pick = sd_pick_new (SD_TARGET_JOB, self->snapshot, NULL, NULL);
      g_ptr_array_add (pick->items, self->job);
      sd_action_start (GTK_WIDGET (self), self->context, sd_action_find ("job-edit"), pick,
                       remedy->values);
    }
  return pick || sd_context_follow_link (self->context, uri);
}

static void
set_answer (SdWhyPane *self, SdWhy *why)
{
  g_clear_pointer (&self->why, sd_why_free);
  self->why = why;
  sd_why_label_set (self->sentence, why);
  gtk_widget_set_visible (GTK_WIDGET (self->evidence), why != NULL);
  if (!why)
    return;
  add_remedies (self, why);
  sd_summary_view_show (self->evidence, why->evidence, FALSE, G_CALLBACK (on_link), self);
}

static void
answer (gpointer data)
{
  Question *question = data;

  question->why = sd_why_new (question->snapshot, question->job, question->factors.records);
}

static void
on_answered (gpointer owner, gpointer data)
{
  SdWhyPane *self = owner;
  Question *question = data;

  self->working = FALSE;
  if (self->job && strcmp (self->job->key, question->job->key) == 0)
    {
      set_answer (self, g_steal_pointer (&question->why));
      g_signal_emit_by_name (self, "answered");
    }
  if (self->stale)
    ask (self);
}

static void
on_factors (gpointer owner, const SdRequest *request, const SdFetched *fetched)
{
  SdWhyPane *self = owner;

  self->fetching = FALSE;
  if (self->job && self->job->job_id == g_ascii_strtoll (request->object, NULL, 10))
    {
      sd_fetched_clear (&self->factors);
      sd_fetched_copy (&self->factors, fetched);
    }
  ask (self);
}

static void
ask (SdWhyPane *self)
{
  gint64 now = g_get_monotonic_time ();
  g_autofree char *id = NULL;

  self->stale = self->working;
  if (!self->job || self->working)
    return;
  self->working = TRUE;
  sd_work (self, answer, on_answered, question_new (self), question_free);
  if (self->fetching || !gtk_widget_get_mapped (GTK_WIDGET (self)) || !self->job->priority
      || (self->factors_asked && now - self->factors_asked < FACTORS_LAST))
    return;
  self->fetching = TRUE;
  self->factors_asked = now;
  id = g_strdup_printf ("%d", self->job->job_id);
  sd_work_fetch (self, self->context->requests, &(SdRequest){ SD_SOURCE_PRIORITY, .object = id },
                 self->context->cancellable, on_factors);
}

void
sd_why_pane_show (SdWhyPane *self, const SdJob *job, const SdSnapshot *snapshot)
{
  g_autoptr (SdSnapshot) old_snapshot = self->snapshot;
  SdJob *old = self->job;
  gboolean other = !old || !job || strcmp (old->key, job->key) != 0;

  self->job = job ? sd_record_ref ((gpointer) job) : NULL;
  self->snapshot = job ? sd_snapshot_ref (snapshot) : NULL;
  if (other)
    {
      set_answer (self, NULL);
      sd_fetched_clear (&self->factors);
      self->factors_asked = 0;
    }
  if (old || job)
    sd_poller_set_extras (self->context->poller, job ? sd_why_sources (job) & ~SD_WHY_SOURCES : 0);
  if (other && job)
    sd_poller_freshen (self->context->poller, sd_why_sources (job));
  if (old != job || old_snapshot != snapshot)
    ask (self);
  g_clear_pointer (&old, sd_record_unref);
}

const SdWhy *
sd_why_pane_answer (SdWhyPane *self)
{
  return self->why;
}

static void
sd_why_pane_finalize (GObject *object)
{
  SdWhyPane *self = SD_WHY_PANE (object);

  g_clear_pointer (&self->job, sd_record_unref);
  g_clear_pointer (&self->snapshot, sd_snapshot_unref);
  g_clear_pointer (&self->why, sd_why_free);
  sd_fetched_clear (&self->factors);
  G_OBJECT_CLASS (sd_why_pane_parent_class)->finalize (object);
}

static void
sd_why_pane_class_init (SdWhyPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_why_pane_finalize;
  g_signal_new ("answered", SD_TYPE_WHY_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "why-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SdWhyPane, sentence);
  gtk_widget_class_bind_template_child (widget_class, SdWhyPane, evidence);
}

static void
sd_why_pane_init (SdWhyPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (ask), NULL);
}

SdWhyPane *
sd_why_pane_new (SdContext *context)
{
  SdWhyPane *self = g_object_new (SD_TYPE_WHY_PANE, NULL);

  self->context = context;
  return self;
}
