/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/details.h"

#include "gui/details/fetch-pane.h"
#include "gui/details/summary-view.h"
#include "gui/details/why-pane.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

struct _SdDetails
{
  GtkStack parent;
  GtkLabel *hint, *title, *sentence;
  GtkNotebook *tabs;
  GtkGrid *summary;
  SdFetchPane *steps, *fields; /* made when first needed, which keeps the start short */
  SdWhyPane *why;
  SdContext *context;
};

G_DEFINE_TYPE (SdDetails, sd_details, GTK_TYPE_STACK)

void
sd_details_start (SdDetails *self, SdContext *context)
{
  self->context = context;
}

static SdFetchPane *
add_pane (SdDetails *self, const SdPage *page)
{
  SdFetchPane *pane = sd_fetch_pane_new (self->context, page);

  gtk_notebook_append_page (self->tabs, GTK_WIDGET (pane), gtk_label_new (_ (page->title)));
  return pane;
}

static void
show_pane (SdFetchPane *pane, gboolean applies, SdSource source, const char *object)
{
  sd_fetch_pane_show (pane, source, applies ? object : NULL);
  gtk_widget_set_visible (GTK_WIDGET (pane), applies);
}

static void
show_sentence (SdDetails *self)
{
  sd_why_label_set (self->sentence, sd_why_pane_answer (self->why));
  gtk_widget_set_visible (GTK_WIDGET (self->sentence),
                          gtk_widget_get_visible (GTK_WIDGET (self->why)));
}

static void
on_answered (SdDetails *self)
{
  show_sentence (self);
  g_signal_emit_by_name (self, "lit");
}

const char *
sd_details_lit (SdDetails *self)
{
  return self->why && sd_why_pane_answer (self->why) ? sd_why_pane_answer (self->why)->nodes : NULL;
}

static void
add_panes (SdDetails *self)
{
  self->why = sd_why_pane_new (self->context);
  g_signal_connect_swapped (self->why, "answered", G_CALLBACK (on_answered), self);
  gtk_notebook_append_page (self->tabs, GTK_WIDGET (self->why), gtk_label_new (_ ("Why waiting")));
  self->steps = add_pane (self, &sd_steps_page);
  self->fields = add_pane (self, &sd_fields_page);
}

/* The record that waits: the job itself, or the first such member of its group. */
static const SdJob *
find_waiting (const SdJob *job, const SdSnapshot *snapshot, gboolean everyone)
{
  GPtrArray *jobs = sd_snapshot_jobs (snapshot, everyone)->records;
  g_autofree char *family
      = job && job->flags & SD_JOB_GROUP && jobs ? g_strdup_printf ("%d", job->family) : NULL;

  if (!family)
    return job && !(job->flags & SD_JOB_GROUP) && job->phase == SD_PHASE_PENDING ? job : NULL;
  for (guint i = sd_records_seek (jobs, family);
       i < jobs->len && ((const SdJob *) jobs->pdata[i])->family == job->family; i++)
    if (((const SdJob *) jobs->pdata[i])->phase == SD_PHASE_PENDING)
      return jobs->pdata[i];
  return NULL;
}

static void
show_why (SdDetails *self, const SdJob *waiting, const SdSnapshot *snapshot)
{
  sd_why_pane_show (self->why, waiting, snapshot);
  gtk_widget_set_visible (GTK_WIDGET (self->why), waiting != NULL);
  show_sentence (self);
}

void
sd_details_show (SdDetails *self, const SdPage *page, gconstpointer item,
                 const SdSnapshot *snapshot, gint64 now)
{
  g_autoptr (SdSummary) summary = sd_summary_new (page, item, snapshot, now);
  const SdJob *job = page->target == SD_TARGET_JOB ? item : NULL;
  g_autofree char *object
      = job ? g_strdup_printf ("%d", job->job_id) : g_strdup (sd_row_key (item));
  gboolean group = job ? job->flags & SD_JOB_GROUP
                       : page->target == SD_TARGET_NODE && ((const SdNode *) item)->stands_for;

  if (!self->steps)
    add_panes (self);
  show_why (self, find_waiting (job, snapshot, sd_poller_everyone (self->context->poller)),
            snapshot);
  sd_label_set (self->title, summary->title->str);
  sd_summary_view_show (self->summary, summary, TRUE, G_CALLBACK (sd_context_follow_link),
                        self->context);
  show_pane (self->steps, job && !group && job->phase <= SD_PHASE_ENDING, SD_SOURCE_STEPS, object);
  show_pane (self->fields, page->fields != SD_SOURCE_NONE && !group, page->fields, object);
  gtk_stack_set_visible_child (GTK_STACK (self), GTK_WIDGET (self->tabs));
}

void
sd_details_clear (SdDetails *self, const char *hint)
{
  if (self->why)
    show_why (self, NULL, NULL);
  sd_label_set (self->hint, hint);
  gtk_stack_set_visible_child (GTK_STACK (self), GTK_WIDGET (self->hint));
}

static void
sd_details_class_init (SdDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_signal_new ("lit", SD_TYPE_DETAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "details.ui");
  gtk_widget_class_bind_template_child (widget_class, SdDetails, hint);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, title);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, sentence);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, tabs);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, summary);
}

static void
sd_details_init (SdDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self->tabs, "destroy", G_CALLBACK (sd_notebook_silence_tabs), NULL);
}
