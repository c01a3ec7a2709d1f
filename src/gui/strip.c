/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/strip.h"

#include "gui/widgets.h"

#include <glib/gi18n.h>

enum
{
  CPUS,
  MEMORY,
  GPUS,
  RUNNING,
  WAITING,
  ATTENTION,
  N_FIGURES
};

static const struct
{
  const char *name;
  const SdPage *page;
  const char *filter, *tooltip;
} figures[N_FIGURES] = {
  { N_ ("CPUs"), &sd_nodes_page, "cpus_used>0",
    N_ ("The share of all CPUs that is allocated to jobs") },
  { N_ ("Memory"), &sd_nodes_page, "memory_used>0",
    N_ ("The share of all memory that is allocated to jobs") },
  { N_ ("GPUs"), &sd_nodes_page, "gpus>0", N_ ("GPUs allocated to jobs, of all") },
  { NULL, &sd_jobs_page, "state:running", N_ ("Each task of an array counts as a job") },
  { NULL, &sd_jobs_page, "state:waiting", N_ ("Each task of an array counts as a job") },
  { NULL, &sd_attention_page, "", N_ ("Nodes that are down, drained, failing or not responding") },
};

struct _SdStrip
{
  GtkBox parent;
  GtkLabel *cluster;
  GtkWidget *sandbox, *read_only;
  GtkWidget *buttons[N_FIGURES];
  GtkLabel *values[N_FIGURES];
  GtkProgressBar *bars[N_FIGURES];
  SdContext *context;
};

G_DEFINE_TYPE (SdStrip, sd_strip, GTK_TYPE_BOX)

/* Takes @text. */
static void
show_figure (SdStrip *self, int figure, char *text)
{
  g_autofree char *value = text;
  g_autofree char *name
      = figures[figure].name ? g_strdup_printf ("%s %s", _ (figures[figure].name), value) : NULL;

  if (g_str_equal (gtk_label_get_label (self->values[figure]), value))
    return;
  gtk_label_set_text (self->values[figure], value);
  sd_widget_set_accessible_name (self->buttons[figure], name ? name : value);
}

static void
show_use (SdStrip *self, int figure, gint64 used, gint64 total)
{
  double fraction = total > 0 ? round (100.0 * used / total) / 100 : 0;

  if (fraction != gtk_progress_bar_get_fraction (self->bars[figure]))
    gtk_progress_bar_set_fraction (self->bars[figure], fraction);
  show_figure (self, figure,
               total <= 0       ? g_strdup ("–")
               : figure == GPUS ? g_strdup_printf ("%'d / %'d", (int) used, (int) total)
                                : g_strdup_printf (_ ("%.0f %%"), fraction * 100));
}

static void
show_jobs (SdStrip *self, const SdSnapshot *snapshot)
{
  int running = snapshot->totals.jobs[SD_PHASE_RUNNING],
      waiting = snapshot->totals.jobs[SD_PHASE_PENDING];
  gboolean known = sd_snapshot_has (snapshot, SD_SOURCE_JOBS),
           all = sd_snapshot_has_all_jobs (snapshot);

  show_figure (
      self, RUNNING,
      !known ? g_strdup (_ ("– running"))
             : g_strdup_printf (all ? _ ("%'d running") : _ ("%'d of yours running"), running));
  show_figure (
      self, WAITING,
      !known ? g_strdup (_ ("– waiting"))
             : g_strdup_printf (all ? _ ("%'d waiting") : _ ("%'d of yours waiting"), waiting));
}

static void
update (SdStrip *self)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);
  const SdUsage *usage = &snapshot->totals.usage;
  guint troubled = sd_totals_needing_attention (&snapshot->totals);

  sd_label_set (self->cluster, snapshot->session ? snapshot->session->cluster : "sdeck");
  show_use (self, CPUS, usage->used.cpus, usage->total.cpus);
  show_use (self, MEMORY, usage->used.memory, usage->total.memory);
  show_use (self, GPUS, usage->used.gpus, usage->total.gpus);
  gtk_widget_set_visible (self->buttons[GPUS], usage->total.gpus > 0);
  show_jobs (self, snapshot);
  show_figure (
      self, ATTENTION,
      troubled ? g_strdup_printf (
          ngettext ("▲ %'u node needs attention", "▲ %'u nodes need attention", troubled), troubled)
               : g_strdup (_ ("No node is in trouble")));
  sd_widget_set_class (self->values[ATTENTION], "attention", troubled > 0);
  gtk_widget_set_visible (self->buttons[ATTENTION], snapshot->n_nodes > 0);
}

static void
on_clicked (GtkWidget *button, SdStrip *self)
{
  for (int figure = 0; figure < N_FIGURES; figure++)
    if (self->buttons[figure] == button)
      sd_context_navigate (self->context, figures[figure].page, figures[figure].filter);
}

static void
add_figure (SdStrip *self, int figure)
{
  GtkContainer *box = GTK_CONTAINER (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  if (figures[figure].name)
    {
      self->bars[figure] = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
      sd_widget_set_accessible_name (self->bars[figure], _ (figures[figure].name));
      gtk_container_add (box, gtk_label_new (_ (figures[figure].name)));
      gtk_container_add (box, GTK_WIDGET (self->bars[figure]));
    }
  self->values[figure]
      = g_object_new (GTK_TYPE_LABEL, "ellipsize",
                      figure == ATTENTION ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
  gtk_container_add (box, GTK_WIDGET (self->values[figure]));
  self->buttons[figure]
      = g_object_new (GTK_TYPE_BUTTON, "relief", GTK_RELIEF_NONE, "focus-on-click", FALSE, "child",
                      box, "tooltip-text", _ (figures[figure].tooltip), NULL);
  g_signal_connect (self->buttons[figure], "clicked", G_CALLBACK (on_clicked), self);
  gtk_container_add (GTK_CONTAINER (self), self->buttons[figure]);
  gtk_widget_show_all (self->buttons[figure]);
}

void
sd_strip_start (SdStrip *self, SdContext *context)
{
  self->context = context;
  gtk_widget_set_visible (self->sandbox, g_strcmp0 (g_getenv ("SDECK_SANDBOX"), "1") == 0
                                             && !context->place->host && !context->place->conf);
  gtk_widget_set_visible (self->read_only, context->read_only);
  for (int figure = 0; figure < N_FIGURES; figure++)
    add_figure (self, figure);
  g_signal_connect_object (context->poller, "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}

static void
sd_strip_class_init (SdStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "strip.ui");
  gtk_widget_class_bind_template_child (widget_class, SdStrip, cluster);
  gtk_widget_class_bind_template_child (widget_class, SdStrip, sandbox);
  gtk_widget_class_bind_template_child (widget_class, SdStrip, read_only);
}

static void
sd_strip_init (SdStrip *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
