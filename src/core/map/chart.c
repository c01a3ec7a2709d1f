/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/map/chart.h"

#include "core/answers/health.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this, headings would leave no room for cells. */
#define MOST_PREFIXES 16

const SdChartChoice sd_chart_colourings[] = {
  { "cpus", N_ ("CPU allocation") },
  { "state", N_ ("State") },
  { "load", N_ ("Load") },
  { "memory", N_ ("Memory allocation") },
  { "gpus", N_ ("GPU allocation") },
  { "flags", N_ ("Flags") },
  { "user", N_ ("User") },
  { "partition", N_ ("Partition") },
  { "reservation", N_ ("Reservation") },
  { 0 },
};

const SdChartChoice sd_chart_groupings[] = {
  { "name", N_ ("Name") }, { "partition", N_ ("Partition") }, { "switch", N_ ("Switch") }, { 0 }
};

SdMark
sd_node_mark (const SdNode *node)
{
  return node->condition >= SD_NODE_FAILING               ? SD_MARK_DOWN
         : SD_CONDITION_NEEDS_ATTENTION (node->condition) ? SD_MARK_DRAINED
         : SD_CONDITION_ACCEPTS_JOBS (node->condition)    ? SD_MARK_NONE
                                                          : SD_MARK_RESERVED;
}

static void
set_shade (SdChart *self, const SdNode *node, SdShade shade, const char *label)
{
  self->shades[node - self->snapshot->nodes] = shade;
  self->legend[shade] = label;
}

static void
shade_by_state (SdChart *self, const SdNode *node)
{
  static const SdShade serving[]
      = { SD_SHADE_RAMP, SD_SHADE_RAMP + 2, SD_SHADE_RAMP + SD_RAMP_STEPS - 1, SD_SHADE_NOTHING };
  static const SdShade marked[]
      = { [SD_MARK_RESERVED] = SD_SHADE_RESERVED, SD_SHADE_WARNING, SD_SHADE_BAD };

  if (SD_CONDITION_ACCEPTS_JOBS (node->condition))
    set_shade (self, node, serving[node->condition],
               _ (sd_condition_state (node->condition)->label));
  else
    set_shade (self, node, marked[sd_node_mark (node)], NULL);
}

static void
shade_by_health (SdChart *self, const SdNode *node)
{
  static const SdShade shades[SD_N_NODE_FLAGS]
      = { SD_SHADE_CATEGORY + 5, SD_SHADE_CATEGORY + 4, SD_SHADE_CATEGORY + 3 };
  SdHealth health = sd_node_health (node);
  int first = g_bit_nth_lsf (health.flags, -1);

  if (first >= 0 && first < SD_N_NODE_FLAGS)
    set_shade (self, node, shades[first], _ (sd_node_flag (first)->label));
  else
    set_shade (self, node, health.known ? SD_SHADE_NOTHING : SD_SHADE_OTHER,
               health.known ? _ ("as expected") : _ ("unknown"));
}

static double
ratio (double part, double whole)
{
  return part >= 0 && whole > 0 ? part / whole : NAN;
}

static double
share (const SdNode *node, const char *of)
{
  if (strcmp (of, "load") == 0)
    return round (ratio (node->load / 5.0, node->cpus)) / 20;
  if (strcmp (of, "memory") == 0)
    return ratio (node->memory_used, node->memory);
  if (strcmp (of, "gpus") == 0)
    return ratio (node->usage.used.gpus, node->usage.total.gpus);
  return ratio (node->cpus_used, node->cpus);
}

static void
shade_by_share (SdChart *self, const SdNode *node, const char *of)
{
  double part = share (node, of);

  /* An empty node that takes no jobs must not look like room. */
  if (sd_node_mark (node) == SD_MARK_DOWN || (sd_node_mark (node) && !(part > 0)))
    shade_by_state (self, node);
  else if (isnan (part))
    set_shade (self, node, SD_SHADE_NOTHING,
               strcmp (of, "gpus") == 0 ? _ ("no GPUs") : _ ("unknown"));
  else
    set_shade (self, node,
               SD_SHADE_RAMP
                   + (part >= 1 ? SD_RAMP_STEPS - 1 : (int) ceil (part * (SD_RAMP_STEPS - 2))),
               NULL);
}

/* "" for none, and NULL where it is not known. */
static const char *
category (const SdSnapshot *snapshot, const SdNode *node, const char *of)
{
  if (strcmp (of, "user") != 0)
    return strcmp (of, "partition") == 0 ? node->partitions : node->reservations;
  for (guint i = 1; i < node->n_jobs; i++)
    if (strcmp (node->jobs[i]->user, node->jobs[0]->user) != 0)
      return _ ("several users");
  return node->n_jobs ? node->jobs[0]->user : node->cpus_used ? NULL : "";
}

static int
compare_by_count (gconstpointer a, gconstpointer b, gpointer counts)
{
  int order = GPOINTER_TO_INT (g_hash_table_lookup (counts, *(gpointer *) b))
              - GPOINTER_TO_INT (g_hash_table_lookup (counts, *(gpointer *) a));

  return order ? order : sd_natural_compare_indirect (a, b);
}

/* The commonest get a colour each, in the order of their names so that colours stay put. */
static void
shade_by_category (SdChart *self, const char *of)
{
  const SdSnapshot *snapshot = self->snapshot;
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree gpointer *names = NULL;
  guint count;

  for (guint i = 0; i < snapshot->n_nodes; i++)
    {
      char *name = (char *) category (snapshot, &snapshot->nodes[i], of);

      if (name && *name)
        g_hash_table_insert (
            counts, name,
            GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (counts, name)) + 1));
    }
  /* The caller's own nodes are always worth a colour. */
  if (snapshot->session && g_hash_table_contains (counts, snapshot->session->user))
    g_hash_table_insert (counts, (char *) snapshot->session->user, GINT_TO_POINTER (G_MAXINT));
  names = g_hash_table_get_keys_as_array (counts, &count);
  g_qsort_with_data (names, count, sizeof *names, compare_by_count, counts);
  qsort (names, count = MIN (count, SD_CATEGORIES), sizeof *names, sd_natural_compare_indirect);
  for (guint i = 0; i < snapshot->n_nodes; i++)
    {
      const char *name = category (snapshot, &snapshot->nodes[i], of);
      guint rank = 0;

      while (name && rank < count && strcmp (names[rank], name) != 0)
        rank++;
      if (name && !*name)
        set_shade (self, &snapshot->nodes[i], SD_SHADE_NOTHING, _ ("none"));
      else if (name && rank < count)
        set_shade (self, &snapshot->nodes[i], SD_SHADE_CATEGORY + rank, name);
      else
        set_shade (self, &snapshot->nodes[i], SD_SHADE_OTHER, _ ("other or unknown"));
    }
}

static void
shade (SdChart *self, const char *colouring)
{
  gboolean by_category = sd_list_has ("user,partition,reservation", colouring),
           by_state = sd_list_has ("state,flags", colouring);

  if (by_category)
    shade_by_category (self, colouring);
  for (guint i = 0; i < self->snapshot->n_nodes; i++)
    {
      const SdNode *node = &self->snapshot->nodes[i];

      self->marks[sd_node_mark (node)] = TRUE;
      if (by_state)
        (*colouring == 's' ? shade_by_state : shade_by_health) (self, node);
      else if (!by_category)
        shade_by_share (self, node, colouring);
    }
  for (int step = 0; !by_category && !by_state && step < SD_RAMP_STEPS; step++)
    self->legend[SD_SHADE_RAMP + step] = "";
}

static void
add_cell (SdChart *self, const char *band, gsize length, const SdNode *node)
{
  SdBand *last
      = self->bands->len ? &g_array_index (self->bands, SdBand, self->bands->len - 1) : NULL;

  if (last && strncmp (last->name, band, length) == 0 && !last->name[length])
    last->count++;
  else
    g_array_append_vals (
        self->bands,
        &(SdBand){ g_string_chunk_insert_len (self->texts, band, length), self->cells->len, 1 }, 1);
  g_ptr_array_add (self->cells, (gpointer) node);
}

static void
group_by_name (SdChart *self)
{
  for (guint i = 0; i < self->snapshot->n_nodes; i++)
    {
      const SdNode *node = &self->snapshot->nodes[i];

      add_cell (self, node->name, strcspn (node->name, G_CSET_DIGITS), node);
    }
  if (self->bands->len <= MOST_PREFIXES)
    return;
  g_array_set_size (self->bands, 1);
  g_array_index (self->bands, SdBand, 0) = (SdBand){ _ ("all nodes"), 0, self->cells->len };
}

static void
add_band (SdChart *self, const char *name, GPtrArray *nodes)
{
  for (guint i = 0; i < nodes->len; i++)
    add_cell (self, name, strlen (name), nodes->pdata[i]);
}

static void
group_by_list (SdChart *self, gboolean by_switch)
{
  const SdSnapshot *snapshot = self->snapshot;
  GPtrArray *switches = snapshot->fetched[SD_SOURCE_SWITCHES].records;
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  for (guint i = 0; !by_switch && i < snapshot->n_partitions; i++)
    add_band (self, snapshot->partitions[i].name, snapshot->partitions[i].members);
  for (guint i = 0; by_switch && switches && i < switches->len; i++)
    {
      const SdPair *leaf = switches->pdata[i];

      sd_snapshot_add_nodes (snapshot, leaf->value, nodes);
      add_band (self, leaf->name, nodes);
      g_ptr_array_set_size (nodes, 0);
    }
  for (guint i = 0; i < snapshot->n_nodes; i++)
    {
      const char *list = by_switch ? snapshot->nodes[i].switches : snapshot->nodes[i].partitions;

      if (!list || !*list)
        g_ptr_array_add (nodes, &snapshot->nodes[i]);
    }
  add_band (self, by_switch ? _ ("no switch") : _ ("no partition"), nodes);
}

SdChart *
sd_chart_new (const SdSnapshot *snapshot, const char *colouring, const char *grouping)
{
  SdChart *self = g_new0 (SdChart, 1);

  self->snapshot = sd_snapshot_ref (snapshot);
  self->cells = g_ptr_array_sized_new (snapshot->n_nodes);
  self->bands = g_array_new (FALSE, FALSE, sizeof (SdBand));
  self->shades = g_malloc0 (snapshot->n_nodes + 1);
  self->texts = g_string_chunk_new (256);
  shade (self, colouring);
  if (strcmp (grouping, "name") == 0)
    group_by_name (self);
  else
    group_by_list (self, strcmp (grouping, "switch") == 0);
  return self;
}

void
sd_chart_free (SdChart *self)
{
  g_ptr_array_unref (self->cells);
  g_array_unref (self->bands);
  g_string_chunk_free (self->texts);
  sd_snapshot_unref (self->snapshot);
  g_free (self->shades);
  g_free (self);
}

char *
sd_node_describe (const SdNode *node)
{
  g_autofree char *used = sd_format_size (node->memory_used);
  g_autofree char *total = sd_format_size (node->memory);
  GString *text = g_string_new (node->name);

  sd_append_item (text, " · ", "%s", _ (sd_condition_state (node->condition)->label));
  if (*node->reason)
    sd_append_line (g_string_append (text, " · "), node->reason);
  sd_append_item (text, "\n", _ ("CPUs %d/%d · %s/%s"), node->cpus_used, node->cpus, used, total);
  if (node->usage.total.gpus)
    sd_append_item (text, " · ", _ ("GPUs %d/%d"), (int) node->usage.used.gpus,
                    (int) node->usage.total.gpus);
  return g_string_free (text, FALSE);
}
