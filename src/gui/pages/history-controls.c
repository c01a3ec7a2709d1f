/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The History page's range and owners, and their loading. */
#include "client/history.h"
#include "core/actions/field.h"
#include "core/error.h"
#include "core/life/run.h"
#include "gui/pages/extras.h"
#include "gui/pages/history-charts.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

/* Seconds between looks for jobs that have ended, at the least. */
#define CATCH_UP 5

#define SD_TYPE_HISTORY_CONTROLS (sd_history_controls_get_type ())
G_DECLARE_FINAL_TYPE (SdHistoryControls, sd_history_controls, SD, HISTORY_CONTROLS, GtkBox)

struct _SdHistoryControls
{
  GtkBox parent;
  GtkComboBox *preset;
  GtkEntry *since, *until, *users, *accounts;
  GtkWidget *range, *go, *charts;
  GtkToggleButton *show_charts;
  GtkProgressBar *progress;
  GtkLabel *note;
  SdPageView *view;
  SdContext *context;

  SdHistoryLoad *load; /* NULL while it is away on a step */
  GCancellable *step;  /* of the step that is under way */
  SdTimeRange shown;
  gboolean open_ended, stopped;
  gint64 attempted; /* when the last step ended */
  char *job;        /* the id that was last looked up by itself */
};

G_DEFINE_TYPE (SdHistoryControls, sd_history_controls, GTK_TYPE_BOX)

typedef struct
{
  SdAgent *agent;
  SdHistoryLoad *load;
  GCancellable *cancellable;
  char *job;
  gboolean earlier;
  GError *error;
} Step;

static void go_on (SdHistoryControls *self);

static void
step_free (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->load, sd_history_load_free);
  g_object_unref (step->cancellable);
  g_clear_error (&step->error);
  g_free (step->job);
  g_free (step);
}

static void
run_step (gpointer data)
{
  Step *step = data;

  if (step->job)
    sd_history_load_job (step->load, step->job, step->agent, step->cancellable, &step->error);
  else
    (step->earlier ? sd_history_load_earlier : sd_history_load_later) (
        step->load, step->agent, step->cancellable, &step->error);
}

static void
say (SdHistoryControls *self, const char *text, gboolean mistake)
{
  sd_label_set (self->note, text);
  sd_widget_set_class (self->note, "mistake", mistake);
  gtk_widget_set_visible (GTK_WIDGET (self->note), *text != '\0');
}

static void
show_progress (SdHistoryControls *self, const GError *error)
{
  const SdHistoryLoad *load = self->load;
  gboolean whole = sd_history_load_is_whole (load), loading = !whole && !self->stopped && !error;
  g_autofree char *reached = sd_format_time (load->reached, self->shown.last);
  g_autofree char *until = sd_format_time (load->until, g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *text
      = !error ? g_strdup_printf (_ ("Stopped. Jobs that ended before %s are not loaded."), reached)
               : g_strdup_printf (
                   load->reached == load->until ? "%s." : _ ("%s. Showing the jobs from %s to %s."),
                   error->message, reached, until);

  say (self, error || (!whole && !loading) ? text : "", error != NULL);
  gtk_widget_set_child_visible (GTK_WIDGET (self->progress), loading);
  gtk_progress_bar_set_fraction (
      self->progress,
      1 - (double) (load->reached - load->since) / MAX (load->until - load->since, 1));
  gtk_button_set_label (GTK_BUTTON (self->go), loading ? _ ("Stop") : C_ ("verb", "Load"));
  sd_page_view_set_excuse (self->view, error ? _ ("No history") : loading ? _ ("Loading…") : NULL);
}

static void
on_step (gpointer owner, gpointer data)
{
  SdHistoryControls *self = owner;
  Step *step = data;

  if (step->cancellable != self->step)
    return;
  g_clear_object (&self->step);
  self->load = g_steal_pointer (&step->load);
  self->attempted = g_get_monotonic_time ();
  self->shown.last = self->load->until;
  if (g_cancellable_is_cancelled (step->cancellable))
    g_clear_error (&step->error);
  /* Only a database that is out of reach is worth asking again unasked. */
  self->stopped |= step->error && step->error->code < SD_ERROR_NO_CONFIG;
  show_progress (self, step->error);
  sd_page_view_set_records (self->view, self->load->records);
  if (!step->error)
    go_on (self);
}

static void
on_late (gpointer owner, gpointer data)
{
  SdHistoryControls *self = owner;
  const Step *step = data;
  g_autofree char *until = sd_format_time (self->shown.last, g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *stale = g_strdup_printf (
      _ ("The accounting database is slow to answer. Showing the jobs as of %s."), until);

  if (step->cancellable == self->step)
    say (self, step->earlier ? _ ("The accounting database is slow to answer.") : stale,
         !step->earlier);
}

/* Takes @job, which may be NULL. */
static void
start_step (SdHistoryControls *self, char *job)
{
  Step *step = g_new0 (Step, 1);

  self->step = g_cancellable_new ();
  *step = (Step){ self->context->accounting, self->load, g_object_ref (self->step), job,
                  !sd_history_load_is_whole (self->load) };
  self->load = NULL;
  sd_work_timed (self, run_step, on_late, on_step, step, step_free);
}

/* A job that the filter names comes first, whoever's and however old it is. */
static void
go_on (SdHistoryControls *self)
{
  g_autofree char *id = sd_filter_text_get (
      &sd_history_page, gtk_entry_get_text (sd_page_view_filter (self->view)), "id");

  if (!self->load)
    return;
  if (id && g_strcmp0 (id, self->job) != 0
      && g_regex_match_simple ("^[1-9]\\d{0,8}([_+]\\d+)?$", id, 0, 0))
    {
      g_free (self->job);
      self->job = g_strdup (id);
      start_step (self, g_steal_pointer (&id));
    }
  else if (!sd_history_load_is_whole (self->load) && !self->stopped)
    start_step (self, NULL);
}

static void
on_polled (SdHistoryControls *self)
{
  if (self->load && gtk_widget_get_mapped (GTK_WIDGET (self))
      && g_get_monotonic_time () - self->attempted > CATCH_UP * G_TIME_SPAN_SECOND && !self->stopped
      && (self->open_ended || !sd_history_load_is_whole (self->load)))
    start_step (self, NULL);
}

static const char *
typed (GtkEntry *entry)
{
  const char *text = gtk_entry_get_text (entry);

  return text[strspn (text, " \t")] ? text : NULL;
}

static char *
read_names (GtkEntry *entry)
{
  return typed (entry) ? sd_field_parse (&(SdField){ .kind = SD_FIELD_LIST }, typed (entry), NULL,
                                         0, NULL, NULL)
                       : NULL;
}

static void
drop_load (SdHistoryControls *self)
{
  g_cancellable_cancel (self->step);
  g_clear_object (&self->step);
  g_clear_pointer (&self->load, sd_history_load_free);
  g_clear_pointer (&self->job, g_free);
}

static void
start_load (SdHistoryControls *self)
{
  const char *preset = gtk_combo_box_get_active_id (self->preset);
  gboolean custom = !*preset;
  g_autofree char *users = read_names (self->users);
  g_autofree char *accounts = read_names (self->accounts);
  g_autoptr (GError) mistake = NULL;

  gtk_widget_set_visible (self->range, custom);
  if (!sd_parse_range (custom ? typed (self->since) : preset, custom ? typed (self->until) : NULL,
                       &self->shown.first, &self->shown.last, &mistake))
    {
      say (self, mistake->message, TRUE);
      return;
    }
  drop_load (self);
  self->open_ended = !custom || !typed (self->until);
  self->stopped = FALSE;
  self->load = sd_history_load_new (
      self->shown.first, self->shown.last,
      (users && g_ascii_strcasecmp (users, "all") == 0) || (!users && accounts) ? "" : users,
      accounts);
  show_progress (self, NULL);
  sd_page_view_set_records (self->view, self->load->records);
  go_on (self);
}

static void
on_go (SdHistoryControls *self)
{
  if (!gtk_widget_get_child_visible (GTK_WIDGET (self->progress)))
    start_load (self);
  else
    {
      self->stopped = TRUE;
      g_cancellable_cancel (self->step);
    }
}

static void
sd_history_controls_destroy (GtkWidget *widget)
{
  drop_load (SD_HISTORY_CONTROLS (widget));
  GTK_WIDGET_CLASS (sd_history_controls_parent_class)->destroy (widget);
}

static void
sd_history_controls_class_init (SdHistoryControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->destroy = sd_history_controls_destroy;
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "history-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, preset);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, since);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, until);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, users);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, accounts);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, range);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, go);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, charts);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, show_charts);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, progress);
  gtk_widget_class_bind_template_child (widget_class, SdHistoryControls, note);
}

static void
sd_history_controls_init (SdHistoryControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
sd_history_attach (SdPageView *view, SdContext *context)
{
  SdHistoryControls *self = g_object_new (SD_TYPE_HISTORY_CONTROLS, NULL);
  GtkEntry *const entries[] = { self->since, self->until, self->users, self->accounts };

  self->view = view;
  self->context = context;
  sd_page_view_add_controls (view, GTK_WIDGET (self));
  sd_history_charts_start (self->charts, self->show_charts, sd_page_view_table (view),
                           context->settings, &self->shown);
  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    g_signal_connect_swapped (entries[i], "activate", G_CALLBACK (start_load), self);
  g_signal_connect_swapped (self->preset, "changed", G_CALLBACK (start_load), self);
  g_signal_connect_swapped (self->go, "clicked", G_CALLBACK (on_go), self);
  g_signal_connect (self, "map", G_CALLBACK (on_polled), NULL);
  g_signal_connect_object (view, "filter-changed", G_CALLBACK (go_on), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context->poller, "changed", G_CALLBACK (on_polled), self,
                           G_CONNECT_SWAPPED);
  start_load (self);
}
