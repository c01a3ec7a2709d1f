/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/summary-view.h"

#include "gui/widgets.h"

#define LONGEST_SHORT_LINE 52

static gboolean
is_long (const SdSummaryLine *line)
{
  gboolean in_tag = FALSE;
  guint length = 0;

  for (const char *at = line->markup->str; *at; at = g_utf8_next_char (at))
    {
      length += !in_tag && *at != '<';
      in_tag = *at == '<' || (in_tag && *at != '>');
    }
  return length > LONGEST_SHORT_LINE;
}

static GtkWidget *
add_line (GtkGrid *grid, const SdSummaryLine *line, int place, gboolean wide, GCallback on_link,
          gpointer data)
{
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "label", line->label, "xalign", 1.0, "yalign",
                                  0.0, "visible", TRUE, NULL);
  GtkWidget *value
      = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                      "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 16, "max-width-chars", 16,
                      "selectable", TRUE, "track-visited-links", FALSE, "visible", TRUE, NULL);

  sd_widget_set_class (name, GTK_STYLE_CLASS_DIM_LABEL, TRUE);
  /* So that a screen reader says what the value is of. */
  gtk_label_set_mnemonic_widget (GTK_LABEL (name), value);
  g_signal_connect_swapped (value, "activate-link", on_link, data);
  gtk_grid_attach (grid, name, place % 2 * 2, place / 2, 1, 1);
  gtk_grid_attach (grid, value, place % 2 * 2 + 1, place / 2, wide ? 3 : 1, 1);
  return value;
}

static GPtrArray *
lay_out (GtkGrid *grid, const SdSummary *summary, gboolean two_columns, GCallback on_link,
         gpointer data)
{
  GPtrArray *values = g_ptr_array_new ();
  int place = 0;

  sd_container_clear (grid);
  for (guint i = 0; i < summary->lines->len; i++)
    {
      const SdSummaryLine *line = &g_array_index (summary->lines, SdSummaryLine, i);
      gboolean wide = !two_columns || is_long (line);

      place += wide && place % 2;
      g_ptr_array_add (values, add_line (grid, line, place, wide, on_link, data));
      place += wide ? 2 : 1;
    }
  return values;
}

void
sd_summary_view_show (GtkGrid *grid, const SdSummary *summary, gboolean two_columns,
                      GCallback on_link, gpointer data)
{
  g_autoptr (GString) shape = g_string_new (NULL);
  GPtrArray *values = g_object_get_data (G_OBJECT (grid), "values");

  for (guint i = 0; i < summary->lines->len; i++)
    g_string_append_printf (shape, "%s%d", g_array_index (summary->lines, SdSummaryLine, i).label,
                            is_long (&g_array_index (summary->lines, SdSummaryLine, i)));
  if (g_strcmp0 (shape->str, g_object_get_data (G_OBJECT (grid), "shape")) != 0)
    {
      g_object_set_data_full (G_OBJECT (grid), "values",
                              values = lay_out (grid, summary, two_columns, on_link, data),
                              (GDestroyNotify) g_ptr_array_unref);
      g_object_set_data_full (G_OBJECT (grid), "shape", g_strdup (shape->str), g_free);
    }
  for (guint i = 0; i < summary->lines->len; i++)
    sd_label_set_markup (values->pdata[i],
                         g_array_index (summary->lines, SdSummaryLine, i).markup->str);
}
