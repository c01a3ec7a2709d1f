/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/usage-pane.h"

#include "core/job.h"
#include "core/text.h"
#include "core/trend.h"
#include "gui/plot-view.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

/* Nodes report CPU time in whole seconds, so a shorter span would give a jumpy rate. */
#define SHORTEST_INTERVAL 3

enum
{
  CPUS,
  MEMORY,
  GPUS
};

struct _SdUsagePane
{
  GtkBox parent;
  SdContext *context;
  GtkLabel *now;
  GtkWidget *plots;

  SdJob *job;
  SdTrend trend;
  double cpu_seconds; /* at the last sample, or NAN */
  gint64 sampled;
  gboolean sampling;
  guint timer_id;
};

G_DEFINE_TYPE (SdUsagePane, sd_usage_pane, GTK_TYPE_BOX)

static gboolean start_sample (gpointer data);

static double
find (const SdFetched *fetched, const char *name)
{
  for (guint i = 0; fetched->records && i < fetched->records->len; i++)
    if (strcmp (((const SdPair *) fetched->records->pdata[i])->name, name) == 0)
      return g_ascii_strtod (((const SdPair *) fetched->records->pdata[i])->value, NULL);
  return NAN;
}

static void
add_plot (SdUsagePane *self, GPtrArray *plots, const char *title, SdKind kind, int figure,
          double asked)
{
  SdPlot *plot = sd_plot_new (title, SD_PLOT_LINES, SD_KIND_TIME, kind);

  plot->guide = MAX (asked, 0);
  sd_trend_plot (&self->trend, figure, sd_plot_add_series (plot, title, SD_SHADE_CATEGORY));
  g_ptr_array_add (plots, plot);
}

static void
show_plots (SdUsagePane *self, gboolean gpus)
{
  g_autoptr (GPtrArray) plots = g_ptr_array_new ();

  add_plot (self, plots, _ ("Busy CPUs"), SD_KIND_COUNT, CPUS, self->job->cpus);
  add_plot (self, plots, _ ("Memory"), SD_KIND_SIZE, MEMORY, self->job->memory);
  if (gpus)
    add_plot (self, plots, _ ("Busy GPUs"), SD_KIND_COUNT, GPUS, self->job->gpus);
  sd_plot_box_set (self->plots, plots);
}

static void
describe (SdUsagePane *self, const double *figures)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *used = isnan (figures[MEMORY]) ? NULL : sd_format_size (figures[MEMORY]);
  g_autofree char *asked = sd_format_size (MAX (self->job->memory, 0));

  if (!isnan (figures[CPUS]))
    sd_append_item (text, " · ",
                    ngettext ("%.1f of %'d CPU busy", "%.1f of %'d CPUs busy", self->job->cpus),
                    figures[CPUS], self->job->cpus);
  if (used)
    sd_append_item (text, " · ",
                    self->job->memory > 0 ? _ ("%s of %s of memory") : _ ("%s of memory"), used,
                    asked);
  if (!isnan (figures[GPUS]))
    sd_append_item (text, " · ",
                    ngettext ("%.1f of %'d GPU busy", "%.1f of %'d GPUs busy", self->job->gpus),
                    figures[GPUS], self->job->gpus);
  sd_label_set (self->now,
                text->len
                    ? text->str
                    : _ ("Not measured: the job runs no step, or the site collects no usage."));
}

static void
add_sample (SdUsagePane *self, const SdFetched *fetched)
{
  double seconds = find (fetched, "cpu"), span = (fetched->received - self->sampled) / 1e6;
  gint64 elapsed = sd_job_elapsed (self->job, fetched->taken);
  /* At first there is only the mean since the start. A step that ends takes its time with it. */
  double busy = isnan (self->cpu_seconds)      ? (elapsed > 0 ? seconds / elapsed : NAN)
                : seconds >= self->cpu_seconds ? (seconds - self->cpu_seconds) / span
                                               : NAN;
  const double figures[SD_TREND_FIGURES]
      = { busy, find (fetched, "mem"),
          self->job->gpus > 0 ? find (fetched, "gres/gpuutil") / 100 : NAN };

  self->cpu_seconds = seconds;
  self->sampled = fetched->received;
  sd_trend_add (&self->trend, fetched->taken, figures);
  describe (self, figures);
  show_plots (self, !isnan (figures[GPUS]));
}

static void
on_sampled (gpointer owner, const SdRequest *request, const SdFetched *fetched)
{
  SdUsagePane *self = owner;
  gboolean current = self->job && self->job->job_id == g_ascii_strtoll (request->object, NULL, 10);

  self->sampling = FALSE;
  if (current && fetched->error)
    sd_label_set (self->now, fetched->error->message);
  else if (current)
    add_sample (self, fetched);
  self->timer_id = g_timeout_add (
      current ? 1000 * MAX (sd_poller_pace (self->context->poller), SHORTEST_INTERVAL) : 0,
      start_sample, self);
}

static gboolean
start_sample (gpointer data)
{
  SdUsagePane *self = data;
  g_autofree char *id = NULL;

  g_clear_handle_id (&self->timer_id, g_source_remove);
  if (self->sampling || !self->job || !gtk_widget_get_mapped (data))
    return G_SOURCE_REMOVE;
  /* Each sample is also a request to the controller. */
  if (gdk_window_get_state (gtk_widget_get_window (gtk_widget_get_toplevel (data)))
      & GDK_WINDOW_STATE_ICONIFIED)
    {
      self->timer_id = g_timeout_add_seconds (SHORTEST_INTERVAL, start_sample, self);
      return G_SOURCE_REMOVE;
    }
  self->sampling = TRUE;
  id = g_strdup_printf ("%d", self->job->job_id);
  sd_work_fetch (self, self->context->commands, &(SdRequest){ SD_SOURCE_USAGE, .object = id },
                 self->context->cancellable, on_sampled);
  return G_SOURCE_REMOVE;
}

void
sd_usage_pane_show (SdUsagePane *self, const SdJob *job)
{
  SdJob *old = self->job;
  gboolean other = job && (!old || old->job_id != job->job_id || old->start != job->start);

  self->job = job ? sd_record_ref ((gpointer) job) : NULL;
  g_clear_pointer (&old, sd_record_unref);
  if (!other)
    return;
  self->trend.count = 0;
  self->cpu_seconds = NAN;
  sd_label_set (self->now, _ ("Loading…"));
  show_plots (self, FALSE);
  start_sample (self);
}

static void
sd_usage_pane_destroy (GtkWidget *widget)
{
  g_clear_handle_id (&SD_USAGE_PANE (widget)->timer_id, g_source_remove);
  g_clear_pointer (&SD_USAGE_PANE (widget)->job, sd_record_unref);
  GTK_WIDGET_CLASS (sd_usage_pane_parent_class)->destroy (widget);
}

static void
sd_usage_pane_class_init (SdUsagePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->destroy = sd_usage_pane_destroy;
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "usage-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SdUsagePane, now);
  gtk_widget_class_bind_template_child (widget_class, SdUsagePane, plots);
}

static void
sd_usage_pane_init (SdUsagePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "map", G_CALLBACK (start_sample), NULL);
}

SdUsagePane *
sd_usage_pane_new (SdContext *context)
{
  SdUsagePane *self = g_object_new (SD_TYPE_USAGE_PANE, NULL);

  self->context = context;
  return self;
}
