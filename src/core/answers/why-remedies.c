/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The smallest single changes with which a job would fit now. */
#include "core/answers/access.h"
#include "core/answers/allowance.h"
#include "core/answers/why.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* So that the job still ends before a reservation when it starts a little later. */
#define TIME_MARGIN (2 * SD_MINUTE)
/* Less than this share of what was asked for would be another job. */
#define SMALLEST_SHARE 8
#define MOST_PARTITIONS 3
#define MOST_NODES_TRIED 30000

/* Takes the texts, and a floating @values. */
static void
add (SdWhy *why, char *change, const char *price, char *options, GVariant *values)
{
  SdRemedy *remedy = g_new (SdRemedy, 1);

  *remedy = (SdRemedy){ change, price, options, values ? g_variant_ref_sink (values) : NULL };
  g_ptr_array_add (why->remedies, remedy);
}

static GVariant *
number_value (const char *id, gint64 number)
{
  g_autofree char *text = g_strdup_printf ("%" G_GINT64_FORMAT, number);

  return g_variant_new_parsed ("{%s: %s}", id, text);
}

typedef void (*Setter) (SdShape *shape, gint64 value);

static void
set_memory (SdShape *shape, gint64 memory)
{
  shape->memory = memory;
}

static void
set_cpus (SdShape *shape, gint64 cpus)
{
  shape->min_node_cpus
      = shape->min_node_cpus > shape->cpus_per_task * MAX (shape->tasks_per_node, 1)
            ? shape->min_node_cpus
            : 0;
  shape->cpus_per_task = cpus;
}

static gboolean
would_start (const SdMatch *match, GPtrArray *limits)
{
  return sd_match_fits (match, SD_NEED_ALL) && sd_allowance_count (limits, match) > 0;
}

/* The largest value below @asked with which it fits, or 0. */
static gint64
find_largest (SdMatch *match, GPtrArray *limits, Setter set, gint64 asked)
{
  const SdShape original = match->shape;
  gint64 least = MAX (asked / SMALLEST_SHARE, 1), fitting = 0;

  for (gint64 too_much = asked, value = least; value > fitting && value < too_much;
       value = (fitting + too_much) / 2)
    {
      set (&match->shape, value);
      *(would_start (match, limits) ? &fitting : &too_much) = value;
      match->shape = original;
      if (!fitting)
        break;
    }
  return fitting;
}

static void
try_less_memory (SdWhy *why, SdMatch *match, GPtrArray *limits)
{
  static const struct
  {
    const char *change, *option, *field;
  } units[] = {
    [SD_MEMORY_PER_NODE]
    = { N_ ("Ask for %s of memory per node instead of %s"), "--mem", "MinMemoryNode" },
    [SD_MEMORY_PER_CPU]
    = { N_ ("Ask for %s of memory per CPU instead of %s"), "--mem-per-cpu", "MinMemoryCPU" },
    [SD_MEMORY_PER_GPU]
    = { N_ ("Ask for %s of memory per GPU instead of %s"), "--mem-per-gpu", NULL },
  };
  SdMemoryUnit unit = match->shape.memory_unit;
  gint64 memory
      = unit == SD_MEMORY_ALL ? 0 : find_largest (match, limits, set_memory, match->shape.memory);
  g_autofree char *asked = sd_format_size (MAX (match->shape.memory, 0));
  g_autofree char *less = NULL;

  if (!memory)
    return;
  memory -= memory > 8 * 1024 ? memory % 1024 : 0;
  less = memory % 1024 ? g_strdup_printf ("%" G_GINT64_FORMAT "M", memory)
                       : g_strdup_printf ("%" G_GINT64_FORMAT "G", memory / 1024);
  add (why, g_strdup_printf (_ (units[unit].change), less, asked),
       _ ("If the job needs more, it is killed."),
       g_strdup_printf ("%s=%s", units[unit].option, less),
       units[unit].field ? number_value (units[unit].field, memory) : NULL);
}

/* The controller does not work out again what followed from the old number. */
static GVariant *
cpu_values (SdShape shape, int cpus)
{
  g_autofree char *per_task = g_strdup_printf ("%d", cpus);
  g_autofree char *per_node = NULL;
  g_autofree char *in_all = g_strdup_printf ("%d", cpus * shape.tasks);

  set_cpus (&shape, cpus);
  per_node
      = g_strdup_printf ("%d", MAX (shape.min_node_cpus, cpus * MAX (shape.tasks_per_node, 1)));
  return g_variant_new_parsed ("{'CPUsPerTask': %s, 'NumCPUs': %s, 'MinCPUsNode': %s}", per_task,
                               in_all, per_node);
}

static void
try_fewer_cpus (SdWhy *why, SdMatch *match, GPtrArray *limits)
{
  const SdShape *shape = &match->shape;
  int cpus = find_largest (match, limits, set_cpus, shape->cpus_per_task);

  if (cpus)
    add (why,
         g_strdup_printf (ngettext ("Ask for %'d CPU per task instead of %'d",
                                    "Ask for %'d CPUs per task instead of %'d", cpus),
                          cpus, shape->cpus_per_task),
         shape->memory_unit == SD_MEMORY_PER_CPU
             ? _ ("It runs slower and gets less memory, and may then hit either limit.")
             : _ ("It runs slower, and may then hit its time limit."),
         g_strdup_printf ("--cpus-per-task=%d", cpus), cpu_values (*shape, cpus));
}

static gboolean
fits_in (const SdSnapshot *snapshot, const SdPartition *partition, const SdJob *job,
         const SdShape *shape)
{
  SdOwner owner = sd_owner_of_job (job);
  g_autoptr (GPtrArray) limits = sd_allowance_limits (snapshot, partition, &owner);
  g_autofree char *rule = sd_partition_bars_shape (partition, snapshot->session, shape);
  g_autoptr (SdMatch) match
      = rule ? NULL : sd_match_new (snapshot, partition, shape, sd_snapshot_now (snapshot));

  return match && !match->uncertain && would_start (match, limits);
}

/* The longest limit below @limit that ends before a reservation does or that the partition allows.
 */
static gint64
next_shorter (const SdVerdict *verdict, gint64 limit, gint64 now)
{
  gint64 shorter = verdict->partition->max_time < limit ? verdict->partition->max_time : 0;

  for (guint i = 0; i < verdict->match->n_offers; i++)
    {
      const SdReservation *obstacle = verdict->match->offers[i].obstacle;
      gint64 until = obstacle ? (obstacle->start - now - TIME_MARGIN) / SD_MINUTE * SD_MINUTE : 0;

      shorter = until < limit ? MAX (shorter, until) : shorter;
    }
  return shorter;
}

static void
try_less_time (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job, const SdVerdict *verdict,
               SdShape shape)
{
  g_autoptr (GString) clock = g_string_new (NULL);
  g_autofree char *shorter = NULL;

  shape.limit = shape.limit < 0 ? G_MAXINT32 : shape.limit;
  for (int tries = 0;
       tries < 4
       && (shape.limit = next_shorter (verdict, shape.limit, sd_snapshot_now (snapshot))) > 0;
       tries++)
    if (fits_in (snapshot, verdict->partition, job, &shape))
      {
        sd_append_clock (clock, shape.limit);
        add (why,
             g_strdup_printf (_ ("Shorten the time limit to %s"),
                              shorter = sd_format_duration (shape.limit)),
             _ ("The job is stopped at the new limit, and only an administrator can raise it "
                "again."),
             g_strconcat ("--time=", clock->str, NULL), number_value ("TimeLimit", shape.limit));
        return;
      }
}

static void
try_other_partitions (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job,
                      const SdShape *shape)
{
  gboolean own = job->uid == snapshot->session->uid;
  /* Someone else's groups are not known, beyond the job's own. */
  SdSession owner = *snapshot->session;
  guint found = 0, tried = 0;

  owner.uid = job->uid;
  owner.groups = own ? owner.groups : job->group;
  for (const SdPartition *partition = snapshot->partitions;
       partition < snapshot->partitions + snapshot->n_partitions && found < MOST_PARTITIONS
       && tried < MOST_NODES_TRIED;
       partition++)
    {
      GString *option;

      if (sd_list_has (job->partition, partition->name) || partition->flags & SD_PARTITION_HIDDEN
          || sd_partition_bars_caller (partition, &owner, job->account, job->qos))
        continue;
      tried += partition->members->len;
      if (!fits_in (snapshot, partition, job, shape))
        continue;
      found++;
      option = g_string_new (NULL);
      sd_append_shell_word (option, partition->name);
      add (why, g_strdup_printf (_ ("Move it to partition %s"), partition->name),
           *sd_partition_preemption (partition, snapshot)
               ? _ ("Jobs there can be preempted.")
               : _ ("Its nodes, limits and charges may differ."),
           g_string_free (g_string_prepend (option, "--partition="), FALSE),
           g_variant_new_parsed ("{'Partition': %s}", partition->name));
    }
}

void
sd_why_add_remedies (SdWhy *why, const SdSnapshot *snapshot, const SdJob *job, SdVerdict *verdict)
{
  SdShape shape = sd_shape_of_job (job);
  SdOwner owner = sd_owner_of_job (job);
  g_autoptr (GPtrArray) limits = sd_allowance_limits (snapshot, verdict->partition, &owner);

  if (verdict->match->uncertain || verdict->cause == SD_CAUSE_LICENSE
      || verdict->cause == SD_CAUSE_UNKNOWN)
    return;
  if (verdict->binding & SD_NEED_MEMORY)
    try_less_memory (why, verdict->match, limits);
  if (verdict->binding & (SD_NEED_CPUS | SD_NEED_MEMORY))
    try_fewer_cpus (why, verdict->match, limits);
  if (strcmp (verdict->partition->state, "UP") == 0
      || strcmp (verdict->partition->state, "DRAIN") == 0)
    try_less_time (why, snapshot, job, verdict, shape);
  try_other_partitions (why, snapshot, job, &shape);
}
