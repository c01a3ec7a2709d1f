/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Cluster page's charts of the load since the window opened. */
#include "gui/pages/extras.h"
#include "gui/plot-view.h"

static void
on_update (SdPageView *view, GtkWidget *box)
{
  SdContext *context = g_object_get_data (G_OBJECT (box), "context");
  g_autoptr (GPtrArray) plots = g_ptr_array_new ();

  g_ptr_array_add (plots, sd_trend_plot_cluster (&context->trend, FALSE));
  g_ptr_array_add (plots, sd_trend_plot_cluster (&context->trend, TRUE));
  sd_plot_box_set (box, plots);
}

void
sd_trend_attach (SdPageView *view, SdContext *context)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "height-request", 130,
                                 "visible", TRUE, NULL);

  g_object_set_data (G_OBJECT (box), "context", context);
  sd_page_view_add_controls (view, box);
  g_signal_connect (view, "update", G_CALLBACK (on_update), box);
}
