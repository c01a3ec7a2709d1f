/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/map/legend.h"

#include "core/page.h"
#include "core/text.h"

#include <glib/gi18n.h>

const char *
sd_mark_label (SdMark mark)
{
  static const char *const labels[SD_N_MARKS] = {
    [SD_MARK_RESERVED] = N_ ("reserved or unavailable"),
    [SD_MARK_DRAINED] = N_ ("drained"),
    [SD_MARK_DOWN] = N_ ("down, failing or silent"),
  };

  return _ (labels[mark]);
}

const char *
sd_ramp_subject (const char *colouring)
{
  static const SdChartChoice ramps[] = {
    /* Translators: this and the next three follow a percentage. */
    { "cpus", N_ ("of CPUs allocated") },
    { "load", N_ ("load per CPU") },
    { "memory", N_ ("of memory allocated") },
    { "gpus", N_ ("of GPUs allocated") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ramps); i++)
    if (g_str_equal (ramps[i].id, colouring))
      return _ (ramps[i].title);
  return NULL;
}

static void
append_count (GString *text, const char *label, guint count)
{
  g_autofree char *nodes = sd_page_count (&sd_nodes_page, count);

  if (count)
    sd_append_item (text, "; ", "%s: %s", label, nodes);
}

/* The steps between none and all count as one. */
static void
describe_ramp (GString *text, const guint *steps, const char *subject)
{
  g_autofree char *none = g_strconcat ("0 % ", subject, NULL);
  g_autofree char *some = g_strconcat ("1–99 % ", subject, NULL);
  g_autofree char *all = g_strconcat ("100 % ", subject, NULL);
  guint between = 0;

  for (int step = 1; step < SD_RAMP_STEPS - 1; step++)
    between += steps[step];
  append_count (text, none, steps[0]);
  append_count (text, some, between);
  append_count (text, all, steps[SD_RAMP_STEPS - 1]);
}

char *
sd_chart_describe (const SdChart *self, const char *colouring)
{
  guint shades[SD_N_SHADES] = { 0 }, marks[SD_N_MARKS] = { 0 };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->snapshot->n_nodes; i++)
    {
      shades[self->shades[i]]++;
      marks[sd_node_mark (&self->snapshot->nodes[i])]++;
    }
  if (sd_ramp_subject (colouring))
    describe_ramp (text, shades + SD_SHADE_RAMP, sd_ramp_subject (colouring));
  for (int shade = 0; shade < SD_N_SHADES; shade++)
    if (self->legend[shade] && *self->legend[shade])
      append_count (text, self->legend[shade], shades[shade]);
  for (int mark = SD_MARK_RESERVED; mark < SD_N_MARKS; mark++)
    append_count (text, sd_mark_label (mark), marks[mark]);
  return g_string_free (text, FALSE);
}
