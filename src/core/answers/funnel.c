/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A verdict's conditions in words, and how many nodes pass each. */
#include "core/answers/verdict.h"
#include "core/gres.h"
#include "core/summary.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* A link with a longer host list would cost more to lay out than it is worth. */
#define LONGEST_LINK 2000

static void
describe_gres (GString *text, const char *list, int times, const char *suffix)
{
  SdGres gres;

  while (sd_gres_next (&list, &gres))
    {
      int count = MIN ((double) gres.count * times, G_MAXINT);

      if (!count || strcmp (gres.name, "cpu") == 0)
        continue;
      if (strcmp (gres.name, "gpu") == 0)
        sd_append_item (text, ", ", ngettext ("%'d %s%sGPU", "%'d %s%sGPUs", count), count,
                        gres.type, *gres.type ? " " : "");
      else
        sd_append_item (text, ", ", "%'d %s%s%s", count, gres.name, *gres.type ? ":" : "",
                        gres.type);
      g_string_append (text, suffix);
    }
}

static void
describe_cpus (GString *text, const SdShape *shape)
{
  int cpus = sd_shape_node_cpus (shape),
      all = MIN ((gint64) shape->tasks * shape->cpus_per_task, G_MAXINT);

  if (shape->exclusive)
    /* Translators: amounts like this are the %s of "Needs %s" and "No node … has %s free". */
    g_string_printf (text, ngettext ("%'d whole node", "%'d whole nodes", shape->min_nodes),
                     shape->min_nodes);
  else if (shape->max_nodes == 1)
    g_string_printf (text, ngettext ("%'d CPU", "%'d CPUs", cpus), cpus);
  else if (all > (gint64) cpus * shape->min_nodes)
    g_string_printf (text, ngettext ("%'d CPU in all", "%'d CPUs in all", all), all);
  else
    g_string_printf (text, ngettext ("%'d × %'d CPU", "%'d × %'d CPUs", cpus), shape->min_nodes,
                     cpus);
}

static void
describe_memory (GString *text, const SdMatch *match, gboolean each)
{
  const SdShape *shape = &match->shape;
  gboolean per_cpu
      = shape->memory_unit == SD_MEMORY_PER_CPU && (shape->max_nodes > 1 || shape->exclusive);
  g_autofree char *size = sd_format_size (
      per_cpu ? shape->memory
              : sd_match_memory (match, &(SdOffer){ .cpu_unit = 1 }, sd_shape_node_tasks (shape)));

  if (shape->memory_unit == SD_MEMORY_ALL)
    g_string_assign (text, _ ("all of its memory"));
  else
    g_string_printf (text,
                     per_cpu ? _ ("%s of memory per CPU")
                     : each  ? _ ("%s of memory each")
                             : _ ("%s of memory"),
                     size);
}

/* With @each it speaks of several nodes at once. */
static char *
describe (const SdMatch *match, guint condition, gboolean each)
{
  const SdShape *shape = &match->shape;
  GString *text = g_string_new (NULL);
  g_autofree char *disk = shape->tmp_disk ? sd_format_size (shape->tmp_disk) : NULL;

  if (condition == SD_NEED_CPUS)
    describe_cpus (text, shape);
  else if (condition == SD_NEED_MEMORY)
    describe_memory (text, match, each);
  else if (condition == SD_NEED_GRES)
    {
      describe_gres (text, shape->node_gres, 1, each ? _ (" each") : "");
      describe_gres (text, shape->job_gres, 1, shape->max_nodes > 1 ? _ (" in all") : "");
      describe_gres (text, shape->task_gres, shape->tasks,
                     shape->max_nodes > 1 ? _ (" in all") : "");
    }
  else
    {
      g_string_append (text, shape->features);
      if (disk)
        sd_append_item (text, _ (" and "), _ ("%s of temporary disk"), disk);
    }
  return g_string_free (text, !text->len);
}

char *
sd_match_describe (const SdMatch *match, guint condition)
{
  return describe (match, condition, match->shape.max_nodes > 1);
}

static gint64
amount (const SdMatch *match, const SdOffer *offer, guint condition, int when)
{
  const char *request = *match->shape.node_gres  ? match->shape.node_gres
                        : *match->shape.job_gres ? match->shape.job_gres
                                                 : match->shape.task_gres;
  SdGres gres;

  if (condition != SD_NEED_GRES)
    return condition == SD_NEED_CPUS ? offer->cpus[when] : offer->memory[when];
  if (!*offer->node->gres || !sd_gres_next (&request, &gres))
    return 0;
  return sd_gres_count (offer->node->gres, gres.name, *gres.type ? gres.type : NULL)
         - (when
                ? 0
                : sd_gres_count (offer->node->gres_used, gres.name, *gres.type ? gres.type : NULL));
}

void
sd_match_append_best (const SdMatch *match, guint condition, guint conditions, GString *out)
{
  const SdOffer *best = NULL;
  g_autofree char *text = NULL;
  gint64 most = 0;

  for (const SdOffer *offer = match->offers; offer < match->offers + match->n_offers; offer++)
    {
      gint64 own = sd_match_tasks (match, offer, conditions)
                       ? amount (match, offer, condition, (conditions & SD_WHEN_EMPTY) != 0)
                       : 0;

      best = own > most ? offer : best;
      most = MAX (most, own);
    }
  if (!best || (condition == SD_NEED_CPUS && match->shape.exclusive))
    return;
  text = condition == SD_NEED_MEMORY ? sd_format_size (most) : g_strdup_printf ("%'d", (int) most);
  g_string_append_printf (out, _ ("the most is %s, on %s"), text, best->node->name);
}

/* NULL for a condition that the shape does not have. */
static char *
describe_step (const SdMatch *match, guint condition, guint count, gboolean empty)
{
  const SdShape *shape = &match->shape;
  g_autofree char *need = condition & (SD_NEED_RESOURCES | SD_NEED_FEATURES)
                              ? describe (match, condition, FALSE)
                              : NULL;
  int cpus = sd_shape_node_cpus (shape);

  switch (condition)
    {
    case 0:
      return sd_page_count (&sd_nodes_page, count);
    case SD_NEED_NAMES:
      return g_strdup_printf (_ ("%'u not excluded"), count);
    case SD_NEED_SERVICE:
      return g_strdup_printf (_ ("%'u in service"), count);
    case SD_NEED_RESERVATION:
      return g_strdup_printf (
          *shape->reservation ? _ ("%'u in its reservation") : _ ("%'u not reserved"), count);
    case SD_NEED_CPUS:
      if (shape->exclusive && !empty)
        return g_strdup_printf (_ ("%'u empty"), count);
      g_free (need);
      need = g_strdup_printf (ngettext ("%'d CPU", "%'d CPUs", cpus), cpus);
      break;
    default:
      break;
    }
  return need ? g_strdup_printf (condition == SD_NEED_FEATURES || empty ? _ ("%'u with %s")
                                                                        : _ ("%'u with %s free"),
                                 count, need)
              : NULL;
}

char *
sd_verdict_append_funnel (const SdVerdict *self, GString *markup)
{
  guint empty = self->never && self->cause != SD_CAUSE_PARTITION ? SD_WHEN_EMPTY : 0,
        passed = empty, before = G_MAXUINT;
  char *last = g_strdup ("");

  for (guint condition = 0; condition <= SD_NEED_MEMORY && before;
       condition = condition ? condition << 1 : 1)
    {
      g_autoptr (GPtrArray) nodes = empty && condition & (SD_NEED_SERVICE | SD_NEED_RESERVATION)
                                        ? NULL
                                        : sd_match_nodes (self->match, passed | condition);
      g_autofree char *step
          = nodes ? describe_step (self->match, condition, nodes->len, empty) : NULL;
      g_autoptr (GString) best = g_string_new (NULL);

      if (!step || (nodes->len == before && condition & (SD_NEED_NAMES | SD_NEED_RESERVATION)))
        continue;
      if (nodes->len && nodes->len != before)
        {
          g_free (last);
          last = sd_nodes_hostlist (nodes);
        }
      if (nodes->len && strlen (last) < LONGEST_LINK)
        sd_markup_append_link (markup, " → ", step, &sd_nodes_page, "node", last);
      else
        sd_markup_append (markup, " → ", "%s", step);
      if (!nodes->len && condition & SD_NEED_RESOURCES)
        sd_match_append_best (self->match, condition, passed, best);
      if (best->len)
        sd_markup_append (markup, "; ", "%s", best->str);
      passed |= condition;
      before = nodes->len;
    }
  return last;
}
