/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/details.h"

#include "core/life/run.h"
#include "gui/details/fetch-pane.h"
#include "gui/details/job-panes.h"
#include "gui/details/output-pane.h"
#include "gui/details/site-links.h"
#include "gui/details/summary-view.h"
#include "gui/details/usage-pane.h"
#include "gui/details/why-pane.h"
#include "gui/plot-view.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>
#include <string.h>

struct _SdDetails
{
  GtkStack parent;
  GtkLabel *hint, *title, *sentence, *tail;
  GtkNotebook *tabs;
  GtkGrid *summary;
  SdContext *context;

  /* Made when first needed, which keeps the start short. */
  SdWhyPane *why;
  SdUsagePane *usage;
  SdOutputPane *output;
  SdTextPane *script, *processes;
  SdFetchPane *steps, *events, *fields;
  GtkWidget *spread;
};

G_DEFINE_TYPE (SdDetails, sd_details, GTK_TYPE_STACK)

void
sd_details_start (SdDetails *self, SdContext *context)
{
  self->context = context;
  g_signal_connect_swapped (self->hint, "activate-link", G_CALLBACK (sd_context_follow_link),
                            context);
}

static gpointer
add_pane (SdDetails *self, gpointer pane, const char *title)
{
  gtk_notebook_append_page (self->tabs, pane, gtk_label_new (title));
  return pane;
}

/* When the open tab goes, the summary takes its place, and not whichever tab is next. */
static void
show_tab (gpointer pane, gboolean shown)
{
  GtkNotebook *tabs = GTK_NOTEBOOK (gtk_widget_get_parent (pane));

  if (!shown && gtk_notebook_get_nth_page (tabs, gtk_notebook_get_current_page (tabs)) == pane)
    gtk_notebook_set_current_page (tabs, 0);
  gtk_widget_set_visible (pane, shown);
}

static void
show_pane (SdFetchPane *pane, gboolean applies, SdSource source, const char *object)
{
  sd_fetch_pane_show (pane, source, applies ? object : NULL);
  show_tab (pane, applies);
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
  SdContext *context = self->context;

  self->why = add_pane (self, sd_why_pane_new (context), _ ("Why waiting"));
  self->usage = add_pane (self, sd_usage_pane_new (context), _ ("Usage"));
  self->output = add_pane (self, sd_output_pane_new (context), _ ("Output"));
  self->script = add_pane (self, sd_script_pane_new (context), _ ("Script"));
  self->processes = add_pane (self, sd_processes_pane_new (context), _ ("Processes"));
  self->spread
      = add_pane (self, g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL), _ ("Tasks"));
  self->steps
      = add_pane (self, sd_fetch_pane_new (context, &sd_steps_page), _ (sd_steps_page.title));
  self->events
      = add_pane (self, sd_fetch_pane_new (context, &sd_events_page), _ (sd_events_page.title));
  self->fields
      = add_pane (self, sd_fetch_pane_new (context, &sd_fields_page), _ (sd_fields_page.title));
  g_signal_connect_swapped (self->why, "answered", G_CALLBACK (on_answered), self);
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
  show_tab (self->why, waiting != NULL);
  show_sentence (self);
}

/* @job is a record, or NULL. */
static void
show_running (SdDetails *self, const SdJob *job, const SdSession *session)
{
  gboolean running
      = job && session && job->phase == SD_PHASE_RUNNING && !(job->flags & SD_JOB_SIBLING),
      own = running && job->uid == session->uid;
  /* Nodes tell only a job's owner and Slurm's own user what it uses, and start steps for its owner.
   */
  gboolean measurable = own || (running && session->role == SD_ROLE_ADMIN),
           enterable = own && !self->context->read_only;

  sd_usage_pane_show (self->usage, measurable ? job : NULL);
  sd_processes_pane_show (self->processes, enterable ? job : NULL);
  show_tab (self->usage, measurable);
  show_tab (self->processes, enterable);
}

static SdOutputNames
name_output (SdDetails *self, const SdRun *run)
{
  const SdJob *seen = g_hash_table_lookup (
      self->context->seen, GINT_TO_POINTER (run->family ? run->family : run->job_id));
  SdOutputNames names = sd_run_output_names (run);

  if (seen && !*run->std_out && seen->uid == run->uid && g_str_equal (seen->work_dir, run->work_dir)
      && g_str_equal (seen->name, run->name))
    {
      names.std_out = seen->std_out;
      names.std_err = seen->std_err;
    }
  return names;
}

/* At most one of @job and @run is given. */
static void
show_files (SdDetails *self, const SdJob *job, const SdRun *run)
{
  gboolean single
      = job ? !(job->flags & SD_JOB_GROUP) : run && !(run->flags & SD_JOB_GROUP && run->family);
  gboolean started = job ? job->phase != SD_PHASE_PENDING && job->start > 0 : run && run->start > 0,
           ended = job ? job->phase == SD_PHASE_FINISHED : run && run->end > 0;
  const char *excuse
      = job && !(job->flags & SD_JOB_BATCH)
            ? _ ("This job has no output file: it writes to the terminal that started it.")
        : started ? NULL
        : ended   ? _ ("The job never started, so it wrote nothing.")
                  : _ ("The job has not started yet.");
  SdOutputNames names = job   ? sd_job_output_names (job)
                        : run ? name_output (self, run)
                              : (SdOutputNames){ 0 };

  sd_output_pane_show (self->output, single ? &names : NULL, single ? excuse : NULL);
  sd_output_tail_show (self->tail, self->context, single && ended && !excuse ? &names : NULL);
  sd_script_pane_show (self->script, names.job_id,
                       job   ? job->submit
                       : run ? run->submit
                             : 0,
                       names.work_dir);
  show_tab (self->output, single);
  show_tab (self->script, run || (job && job->flags & SD_JOB_BATCH));
}

static void
show_spread (SdDetails *self, const SdRun *run, GPtrArray *records)
{
  gboolean array
      = run && run->flags & SD_JOB_GROUP && run->family && !(run->flags & SD_JOB_HETEROGENEOUS);
  g_autoptr (GPtrArray) plots = g_ptr_array_new ();

  if (array)
    sd_array_plot (records, run, plots);
  sd_plot_box_set (self->spread, plots);
  show_tab (self->spread, array);
}

/* A step's files are those of its job, which comes before it in the table. */
static const SdRun *
find_run (const SdSubject *subject)
{
  const SdRun *run = subject->page == &sd_history_page ? subject->item : NULL;

  for (guint i = run && run->flags & SD_JOB_STEP ? sd_records_seek (subject->records, run->key) : 0;
       i > 0 && run->flags & SD_JOB_STEP;)
    run = subject->records->pdata[--i];
  return run;
}

void
sd_details_show (SdDetails *self, const SdSubject *subject)
{
  const SdPage *page = subject->page;
  const SdSession *session = subject->snapshot->session;
  g_autoptr (SdSummary) summary
      = sd_summary_new (page, subject->item, subject->snapshot, subject->now);
  const SdJob *job = page->target == SD_TARGET_JOB ? subject->item : NULL;
  g_autofree char *object
      = job ? g_strdup_printf ("%d", job->job_id) : g_strdup (sd_row_key (subject->item));
  gboolean node = page->target == SD_TARGET_NODE,
           group
           = job ? job->flags & SD_JOB_GROUP : node && ((const SdNode *) subject->item)->stands_for;

  if (!self->why)
    add_panes (self);
  sd_summary_add_site_links (summary, self->context->settings);
  sd_label_set (self->title, summary->title->str);
  sd_widget_set_accessible_name (self, summary->title->str);
  sd_summary_view_show (self->summary, summary, TRUE, G_CALLBACK (sd_context_follow_link),
                        self->context);
  show_why (self, find_waiting (job, subject->snapshot, sd_poller_everyone (self->context->poller)),
            subject->snapshot);
  show_running (self, group ? NULL : job, session);
  show_files (self, job, find_run (subject));
  show_spread (self, find_run (subject), subject->records);
  show_pane (self->steps, job && !group && job->phase <= SD_PHASE_ENDING, SD_SOURCE_STEPS, object);
  show_pane (self->events, node && !group && session && session->accounting, SD_SOURCE_EVENTS,
             object);
  show_pane (self->fields, page->fields != SD_SOURCE_NONE && !group, page->fields, object);
  gtk_stack_set_visible_child (GTK_STACK (self), GTK_WIDGET (self->tabs));
}

void
sd_details_clear (SdDetails *self, const SdPage *page, const char *lost)
{
  const SdSession *session = sd_context_snapshot (self->context)->session;
  g_autoptr (GString) hint = g_string_new (NULL);

  if (lost)
    sd_markup_append (hint, "", _ ("%s is no longer in this list."), lost);
  else
    sd_markup_append (hint, "", "%s", _ ("Select a row or a node to see its details."));
  if (lost && page->target == SD_TARGET_JOB && session && session->accounting)
    {
      /* A group, or tasks that wait, go by the number of their array. */
      g_autofree char *id = g_strndup (lost, strcspn (lost, strpbrk (lost, "*[") ? "_+" : ""));

      sd_markup_append_link (hint, " ", _ ("Look in History"), &sd_history_page, "id", id);
    }
  if (self->why)
    {
      sd_why_pane_show (self->why, NULL, NULL);
      sd_output_pane_show (self->output, NULL, NULL);
    }
  sd_label_set_markup (self->hint, hint->str);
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
  gtk_widget_class_bind_template_child (widget_class, SdDetails, tail);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, tabs);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, summary);
}

static void
sd_details_init (SdDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self->tabs, "destroy", G_CALLBACK (sd_notebook_silence_tabs), NULL);
}
