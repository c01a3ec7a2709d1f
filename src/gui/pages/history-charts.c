/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/pages/history-charts.h"

#include "core/life/run.h"
#include "gui/plot-view.h"
#include "gui/work.h"

#define GROUP "page history"

typedef struct
{
  GtkToggleButton *toggle;
  SdTable *table;
  SdSettings *settings;
  const SdTimeRange *range;
  gboolean plotting;
} Charts;

static Charts *
charts_of (GtkWidget *box)
{
  return g_object_get_data (G_OBJECT (box), "charts");
}

typedef struct
{
  SdView *view;
  SdTimeRange range;
  GPtrArray *plots;
} Plotting;

static void update (GtkWidget *box);

static void
plotting_free (gpointer data)
{
  sd_view_unref (((Plotting *) data)->view);
  g_ptr_array_unref (((Plotting *) data)->plots);
  g_free (data);
}

static void
plot (gpointer data)
{
  Plotting *plotting = data;

  sd_runs_plot (plotting->view->matches, plotting->range.first, plotting->range.last,
                plotting->plots);
}

static void
on_plotted (gpointer owner, gpointer data)
{
  Charts *self = charts_of (owner);
  Plotting *plotting = data;

  self->plotting = FALSE;
  sd_plot_box_set (owner, plotting->plots);
  if (plotting->view != sd_table_view (self->table))
    update (owner);
}

static void
update (GtkWidget *box)
{
  Charts *self = charts_of (box);
  SdView *view = sd_table_view (self->table);
  gboolean shown = gtk_toggle_button_get_active (self->toggle);
  Plotting *plotting;

  gtk_widget_set_visible (box, shown);
  if (!shown || !view || self->plotting)
    return;
  self->plotting = TRUE;
  plotting = g_new (Plotting, 1);
  *plotting = (Plotting){ sd_view_ref (view), *self->range,
                          g_ptr_array_new_with_free_func ((GDestroyNotify) sd_plot_free) };
  sd_work (box, plot, on_plotted, plotting, plotting_free);
}

static void
on_toggled (GtkWidget *box)
{
  Charts *self = charts_of (box);

  sd_settings_set_flag (self->settings, GROUP, "charts",
                        gtk_toggle_button_get_active (self->toggle));
  update (box);
}

void
sd_history_charts_start (GtkWidget *box, GtkToggleButton *toggle, SdTable *table,
                         SdSettings *settings, const SdTimeRange *range)
{
  Charts *self = g_new (Charts, 1);

  *self = (Charts){ toggle, table, settings, range };
  g_object_set_data_full (G_OBJECT (box), "charts", self, g_free);
  gtk_toggle_button_set_active (toggle, sd_settings_get_flag (settings, GROUP, "charts", FALSE));
  g_signal_connect_object (toggle, "toggled", G_CALLBACK (on_toggled), box, G_CONNECT_SWAPPED);
  g_signal_connect_object (table, "updated", G_CALLBACK (update), box, G_CONNECT_SWAPPED);
}
