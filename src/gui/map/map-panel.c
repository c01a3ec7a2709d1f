/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/map/map-panel.h"

#include "core/error.h"
#include "core/map/legend.h"
#include "core/summary.h"
#include "core/text.h"
#include "gui/palette.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>
#include <string.h>

#define NO_BREAK "\u00a0"

struct _SdMapPanel
{
  GtkBox parent;
  SdContext *context;
  SdMap *map;
  GtkComboBox *colouring, *grouping;
  GtkWidget *scrollbar;
  GtkLabel *legend, *pointed_name, *pointed_use;
  const SdChart *chart; /* the map's */
  char *overview;       /* of the chart, in words */
};

G_DEFINE_TYPE (SdMapPanel, sd_map_panel, GTK_TYPE_BOX)

static void
add_key (GString *legend, const char *sign, guint32 rgb, const char *label)
{
  g_auto (GStrv) words = g_strsplit (label, " ", -1);

  sd_append_item (legend, "   ", "<span foreground=\"#%06x\">%s</span>", rgb, sign);
  for (guint i = 0; words[i]; i++)
    sd_markup_append (legend, NO_BREAK, "%s", words[i]);
}

static void
show_legend (SdMapPanel *self)
{
  static const struct
  {
    const char *sign;
    SdShade shade;
  } marks[SD_N_MARKS] = {
    [SD_MARK_RESERVED] = { "▣", SD_SHADE_RESERVED },
    [SD_MARK_DRAINED] = { "▨", SD_SHADE_WARNING },
    [SD_MARK_DOWN] = { "✕", SD_SHADE_BAD },
  };
  const char *const *labels = self->chart ? self->chart->legend : NULL;
  const char *ramp
      = labels ? sd_ramp_subject (gtk_combo_box_get_active_id (self->colouring)) : NULL;
  gboolean dark = sd_widget_is_dark (GTK_WIDGET (self));
  g_autoptr (GString) legend = g_string_new (NULL);

  if (!labels || !self->chart->cells->len)
    return;
  for (int step = 0; ramp && step < SD_RAMP_STEPS; step++)
    g_string_append_printf (legend, "%s<span foreground=\"#%06x\">█</span>%s",
                            step ? "" : "0" NO_BREAK "%" NO_BREAK,
                            sd_shade_rgb (SD_SHADE_RAMP + step, dark),
                            step + 1 < SD_RAMP_STEPS ? "" : NO_BREAK "100" NO_BREAK "%");
  if (ramp)
    sd_markup_append (legend, " ", "%s", ramp);
  for (int shade = 0; shade < SD_N_SHADES; shade++)
    if (labels[shade] && *labels[shade])
      add_key (legend, "█", sd_shade_rgb (shade, dark), labels[shade]);
  for (int mark = SD_MARK_RESERVED; mark < SD_N_MARKS; mark++)
    if (self->chart->marks[mark])
      add_key (legend, marks[mark].sign, sd_shade_rgb (marks[mark].shade, dark),
               sd_mark_label (mark));
  sd_label_set_markup (self->legend, legend->str);
}

static void
describe (SdMapPanel *self, const char *pointed)
{
  g_autofree char *text = g_strjoin (". ", pointed, self->overview, NULL);

  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (self->map)), text);
}

static void
show_pointed (SdMapPanel *self)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);
  const GError *error = snapshot->fetched[SD_SOURCE_NODES].error;
  const SdNode *node = sd_map_pointed (self->map);
  g_autofree char *text
      = node ? sd_node_describe (node) : sd_page_count (&sd_nodes_page, snapshot->n_nodes);
  g_auto (GStrv) lines = g_strsplit (text, "\n", 2);

  if (sd_snapshot_has (snapshot, SD_SOURCE_NODES))
    sd_label_set (self->pointed_name, lines[0]);
  else
    sd_label_set (self->pointed_name, !error ? _ ("Loading…")
                                      : error->code == SD_ERROR_DENIED
                                          ? _ ("Nodes are restricted")
                                          : _ ("Nodes are not available"));
  sd_label_set (self->pointed_use, node                ? lines[1]
                                   : snapshot->n_nodes ? _ ("Click or drag to select nodes")
                                                       : "");
  describe (self, text);
}

static void
update (SdMapPanel *self)
{
  SdChart *chart;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  self->chart = chart = sd_chart_new (sd_context_snapshot (self->context),
                                      gtk_combo_box_get_active_id (self->colouring),
                                      gtk_combo_box_get_active_id (self->grouping));
  g_free (self->overview);
  self->overview = sd_chart_describe (chart, gtk_combo_box_get_active_id (self->colouring));
  sd_map_set_chart (self->map, chart);
  show_legend (self);
  show_pointed (self);
}

/* Many polls bring nothing that the map shows. */
static void
on_polled (SdMapPanel *self)
{
  static const SdSource drawn[] = { SD_SOURCE_NODES, SD_SOURCE_JOBS, SD_SOURCE_PARTITIONS,
                                    SD_SOURCE_RESERVATIONS, SD_SOURCE_SWITCHES };
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);
  gboolean same = self->chart && snapshot->n_nodes;

  for (guint i = 0; same && i < G_N_ELEMENTS (drawn); i++)
    same = snapshot->fetched[drawn[i]].records == self->chart->snapshot->fetched[drawn[i]].records;
  if (!same)
    update (self);
}

static void
on_choice (SdMapPanel *self, GtkComboBox *box)
{
  sd_settings_set (self->context->settings, "map", box == self->colouring ? "colour" : "group",
                   gtk_combo_box_get_active_id (box));
  if (strcmp (gtk_combo_box_get_active_id (self->colouring), "user") == 0)
    sd_poller_freshen (self->context->poller, SD_SOURCE_BIT (SD_SOURCE_JOBS));
  update (self);
}

static void
fill_choices (SdMapPanel *self, GtkComboBox *box, const SdChartChoice *choices, const char *key)
{
  g_autofree char *saved = sd_settings_get (self->context->settings, "map", key);
  g_autoptr (GString) known = g_string_new (NULL);
  int active = saved ? -1 : 0;

  for (int i = 0; choices[i].id; i++)
    {
      gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (box), choices[i].id, _ (choices[i].title));
      active = saved && g_ascii_strcasecmp (saved, choices[i].id) == 0 ? i : active;
      sd_append_item (known, ", ", "%s", choices[i].id);
    }
  if (active < 0)
    {
      g_autofree char *reason = g_strdup_printf (_ ("“%s” is not one of %s."), saved, known->str);

      sd_settings_complain (self->context->settings, key, reason);
    }
  gtk_combo_box_set_active (box, MAX (active, 0));
  g_signal_connect_swapped (box, "changed", G_CALLBACK (on_choice), self);
}

static void
on_extent_changed (SdMapPanel *self, GtkAdjustment *adjustment)
{
  gtk_widget_set_child_visible (self->scrollbar, gtk_adjustment_get_upper (adjustment)
                                                     > gtk_adjustment_get_page_size (adjustment));
}

void
sd_map_panel_start (SdMapPanel *self, SdContext *context)
{
  self->context = context;
  fill_choices (self, self->colouring, sd_chart_colourings, "colour");
  fill_choices (self, self->grouping, sd_chart_groupings, "group");
  gtk_range_set_adjustment (GTK_RANGE (self->scrollbar), sd_map_adjustment (self->map));
  g_signal_connect_object (sd_map_adjustment (self->map), "changed", G_CALLBACK (on_extent_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context->poller, "changed", G_CALLBACK (on_polled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->map, "pointed", G_CALLBACK (show_pointed), self);
  g_signal_connect (self, "show", G_CALLBACK (update), NULL);
  g_signal_connect (self, "style-updated", G_CALLBACK (show_legend), NULL);
  update (self);
}

SdMap *
sd_map_panel_map (SdMapPanel *self)
{
  return self->map;
}

static void
sd_map_panel_finalize (GObject *object)
{
  g_free (SD_MAP_PANEL (object)->overview);
  G_OBJECT_CLASS (sd_map_panel_parent_class)->finalize (object);
}

static void
sd_map_panel_class_init (SdMapPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_map_panel_finalize;
  g_type_ensure (SD_TYPE_MAP);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "map-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, map);
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, colouring);
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, grouping);
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, legend);
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, pointed_name);
  gtk_widget_class_bind_template_child (widget_class, SdMapPanel, pointed_use);
}

static void
sd_map_panel_init (SdMapPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
