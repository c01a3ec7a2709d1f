/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/pages/usage.h"

#include "core/gres.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_SHAPES 8

typedef struct
{
  SdGres gres;
  gint64 used, free;
} GresUse;

static GresUse *
find_use (GArray *uses, const SdGres *gres)
{
  GresUse fresh = { *gres };

  for (guint i = 0; i < uses->len; i++)
    {
      GresUse *use = &g_array_index (uses, GresUse, i);

      if (strcmp (use->gres.name, gres->name) == 0 && strcmp (use->gres.type, gres->type) == 0)
        return use;
    }
  fresh.gres.count = 0;
  g_array_append_val (uses, fresh);
  return &g_array_index (uses, GresUse, uses->len - 1);
}

static void
add_node (GArray *uses, const SdNode *node, gboolean all)
{
  const char *list = node->gres;
  SdGres gres;

  while (sd_gres_next (&list, &gres))
    /* A type can be listed once per socket; its last entry stands for all of them. */
    if (gres.consumable && (all || strcmp (gres.name, "gpu") == 0)
        && !sd_gres_count (list, gres.name, gres.type))
      {
        GresUse *use = find_use (uses, &gres);
        gint64 total = sd_gres_count (node->gres, gres.name, gres.type);
        gint64 used = sd_gres_count (node->gres_used, gres.name, gres.type);

        use->gres.count += total;
        use->used += used;
        use->free += SD_CONDITION_ACCEPTS_JOBS (node->condition) ? MAX (total - used, 0) : 0;
      }
}

void
sd_append_gres_use (GString *out, const SdNode *const *nodes, guint count, gboolean all)
{
  g_autoptr (GArray) uses = g_array_new (FALSE, FALSE, sizeof (GresUse));

  for (guint i = 0; i < count; i++)
    add_node (uses, nodes[i], all);
  for (guint i = 0; i < uses->len; i++)
    {
      const GresUse *use = &g_array_index (uses, GresUse, i);
      gboolean gpu = strcmp (use->gres.name, "gpu") == 0, typed = *use->gres.type != '\0';

      sd_append_item (out, ", ", "%s%s%s ", gpu && typed ? "" : use->gres.name,
                      !gpu && typed ? ":" : "", use->gres.type);
      g_string_append_printf (out, _ ("%.0f of %.0f free"), (double) use->free,
                              (double) use->gres.count);
    }
}

static void
add_line (SdSummary *summary, const char *label, SdKind kind, gint64 total, gint64 used,
          gint64 free)
{
  const gint64 numbers[] = { used, free, total };
  char *texts[G_N_ELEMENTS (numbers)];

  if (!total)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      GString *text = g_string_new (NULL);

      sd_append_number (text, kind, numbers[i], 0);
      texts[i] = g_string_free (text, FALSE);
    }
  sd_markup_append (sd_summary_line (summary, label), "", _ ("%s used, %s free, %s in all"),
                    texts[0], texts[1], texts[2]);
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_free (texts[i]);
}

void
sd_summarize_usage (SdSummary *summary, const SdUsage *usage)
{
  add_line (summary, _ ("CPUs"), SD_KIND_COUNT, usage->total.cpus, usage->used.cpus,
            usage->free.cpus);
  add_line (summary, _ ("Memory"), SD_KIND_SIZE, usage->total.memory, usage->used.memory,
            usage->free.memory);
  add_line (summary, _ ("GPUs"), SD_KIND_COUNT, usage->total.gpus, usage->used.gpus,
            usage->free.gpus);
}

static void
append_resources (GString *out, const SdResources *resources)
{
  g_string_append_printf (out, ngettext ("%'d CPU, ", "%'d CPUs, ", resources->cpus),
                          (int) resources->cpus);
  sd_append_size (out, resources->memory);
  if (resources->gpus)
    g_string_append_printf (out, ngettext (", %'d GPU", ", %'d GPUs", resources->gpus),
                            (int) resources->gpus);
}

void
sd_partition_get_largest (gconstpointer row, SdCell *cell)
{
  GPtrArray *nodes = ((const SdPartition *) row)->members;
  SdResources by_cpus = { 0 }, by_gpus = { 0 };

  for (guint i = 0; i < nodes->len; i++)
    {
      const SdResources *free = &((const SdNode *) nodes->pdata[i])->usage.free;

      /* Nothing on a node can be had without a CPU and some memory. */
      if (!free->cpus || !free->memory)
        continue;
      if (free->cpus > by_cpus.cpus
          || (free->cpus == by_cpus.cpus && free->memory > by_cpus.memory))
        by_cpus = *free;
      if (free->gpus > by_gpus.gpus || (free->gpus == by_gpus.gpus && free->cpus > by_gpus.cpus))
        by_gpus = *free;
    }
  if (!sd_snapshot_has (cell->snapshot, SD_SOURCE_NODES))
    return;
  if (by_cpus.cpus)
    append_resources (cell->scratch, &by_cpus);
  if (by_gpus.gpus > by_cpus.gpus)
    append_resources (g_string_append (cell->scratch, _ ("; or ")), &by_gpus);
  cell->number = by_cpus.cpus;
  cell->text = by_cpus.cpus ? cell->scratch->str : _ ("none");
}

typedef struct
{
  SdResources total;
  guint count;
} Shape;

void
sd_partition_get_shapes (gconstpointer row, SdCell *cell)
{
  GPtrArray *nodes = ((const SdPartition *) row)->members;
  Shape shapes[MOST_SHAPES] = { 0 };
  guint others = 0;

  for (guint i = 0; i < nodes->len; i++)
    {
      const SdResources *total = &((const SdNode *) nodes->pdata[i])->usage.total;
      Shape *shape = shapes;

      while (shape < shapes + MOST_SHAPES && shape->count
             && memcmp (&shape->total, total, sizeof *total) != 0)
        shape++;
      if (shape < shapes + MOST_SHAPES)
        *shape = (Shape){ *total, shape->count + 1 };
      else
        others++;
    }
  for (const Shape *shape = shapes; shape < shapes + MOST_SHAPES && shape->count; shape++)
    {
      sd_append_item (cell->scratch, "; ", "%'u × ", shape->count);
      append_resources (cell->scratch, &shape->total);
    }
  if (others)
    sd_append_item (cell->scratch, "; ", ngettext ("%'u other", "%'u others", others), others);
  cell->text = sd_snapshot_has (cell->snapshot, SD_SOURCE_NODES) ? cell->scratch->str : NULL;
}
