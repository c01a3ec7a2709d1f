/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/details.h"

#include "gui/details/fetch-pane.h"
#include "gui/details/summary-view.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

struct _SdDetails
{
  GtkStack parent;
  GtkLabel *hint, *title;
  GtkNotebook *tabs;
  GtkGrid *summary;
  SdFetchPane *steps, *fields; /* made when first needed, which keeps the start short */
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
    {
      self->steps = add_pane (self, &sd_steps_page);
      self->fields = add_pane (self, &sd_fields_page);
    }
  sd_label_set (self->title, summary->title->str);
  sd_summary_view_show (self->summary, summary, TRUE, self->context);
  show_pane (self->steps, job && !group, SD_SOURCE_STEPS, object);
  show_pane (self->fields, page->fields != SD_SOURCE_NONE && !group, page->fields, object);
  gtk_stack_set_visible_child (GTK_STACK (self), GTK_WIDGET (self->tabs));
}

void
sd_details_clear (SdDetails *self, const char *hint)
{
  sd_label_set (self->hint, hint);
  gtk_stack_set_visible_child (GTK_STACK (self), GTK_WIDGET (self->hint));
}

static void
sd_details_class_init (SdDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "details.ui");
  gtk_widget_class_bind_template_child (widget_class, SdDetails, hint);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, title);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, tabs);
  gtk_widget_class_bind_template_child (widget_class, SdDetails, summary);
}

static void
sd_details_init (SdDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self->tabs, "destroy", G_CALLBACK (sd_notebook_silence_tabs), NULL);
}
