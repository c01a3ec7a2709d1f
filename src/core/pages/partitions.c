/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Partitions page. */
#include "core/answers/access.h"
#include "core/filter.h"
#include "core/pages/usage.h"
#include "core/text.h"

#include <glib/gi18n.h>

static const SdTotals *
totals (gconstpointer row)
{
  return &((const SdPartition *) row)->totals;
}

static void
from_nodes (SdCell *cell, gint64 value)
{
  if (sd_snapshot_has (cell->snapshot, SD_SOURCE_NODES))
    cell->number = value;
}

static void
from_jobs (SdCell *cell, gint64 value)
{
  if (sd_snapshot_has_all_jobs (cell->snapshot))
    cell->number = value;
}

static void
get_cpus_free (gconstpointer row, SdCell *cell)
{
  from_nodes (cell, totals (row)->usage.free.cpus);
}
static void
get_cpus_used (gconstpointer row, SdCell *cell)
{
  from_nodes (cell, totals (row)->usage.used.cpus);
}
static void
get_gpus (gconstpointer row, SdCell *cell)
{
  from_nodes (cell, totals (row)->usage.total.gpus);
}
static void
get_gpus_free (gconstpointer row, SdCell *cell)
{
  from_nodes (cell, totals (row)->usage.free.gpus);
}
static void
get_memory (gconstpointer row, SdCell *cell)
{
  from_nodes (cell, totals (row)->usage.total.memory);
}
static void
get_memory_free (gconstpointer row, SdCell *cell)
{
  from_nodes (cell, totals (row)->usage.free.memory);
}
static void
get_running (gconstpointer row, SdCell *cell)
{
  from_jobs (cell, totals (row)->jobs[SD_PHASE_RUNNING]);
}
static void
get_pending (gconstpointer row, SdCell *cell)
{
  from_jobs (cell, totals (row)->jobs[SD_PHASE_PENDING]);
}

static void
show_free (SdCell *cell, gint64 total)
{
  sd_cell_show_share (cell, SD_KIND_COUNT, isnan (cell->number) ? 0 : cell->number, total);
  cell->tone = SD_TONE_GOOD;
}

static void
show_cpus_free (gconstpointer row, SdCell *cell)
{
  show_free (cell, ((const SdPartition *) row)->cpus);
}
static void
show_gpus_free (gconstpointer row, SdCell *cell)
{
  show_free (cell, totals (row)->usage.total.gpus);
}

static void
explain_gpus (gconstpointer row, const SdCell *cell, GString *out)
{
  GPtrArray *members = ((const SdPartition *) row)->members;

  sd_append_gres_use (out, (const SdNode *const *) members->pdata, members->len, FALSE);
}

static void
get_gpus_by_type (gconstpointer row, SdCell *cell)
{
  explain_gpus (row, cell, cell->scratch);
  if (sd_snapshot_has (cell->snapshot, SD_SOURCE_NODES))
    cell->text = cell->scratch->str;
}

static void
get_node_states (gconstpointer row, SdCell *cell)
{
  for (int condition = 0; condition < SD_N_CONDITIONS; condition++)
    if (totals (row)->nodes[condition])
      sd_append_item (cell->scratch, ", ", "%u %s", totals (row)->nodes[condition],
                      sd_condition_state (condition)->name);
  if (sd_snapshot_has (cell->snapshot, SD_SOURCE_NODES))
    cell->text = cell->scratch->str;
}

static void
show_node_states (gconstpointer row, SdCell *cell)
{
  if (!cell->text)
    return;
  g_string_truncate (cell->label, 0);
  for (int condition = 0; condition < SD_N_CONDITIONS; condition++)
    if (totals (row)->nodes[condition])
      sd_state_append_count (sd_condition_state (condition), totals (row)->nodes[condition],
                             cell->label);
}

static void
show_state (gconstpointer row, SdCell *cell)
{
  sd_cell_show_state (cell, sd_partition_state (cell->text));
}

static void
explain_state (gconstpointer row, const SdCell *cell, GString *out)
{
  const SdState *state = sd_partition_state (cell->text);

  g_string_append (out, state ? _ (state->meaning) : "");
}

static gboolean
match_state (gconstpointer row, const char *folded)
{
  return sd_state_is_called (sd_partition_state (((const SdPartition *) row)->state), folded);
}

static gboolean
has_flag (gconstpointer row, int flag)
{
  return (((const SdPartition *) row)->flags & flag) != 0;
}

static void
get_default (gconstpointer row, SdCell *cell)
{
  cell->number = has_flag (row, SD_PARTITION_DEFAULT);
}
static void
get_hidden (gconstpointer row, SdCell *cell)
{
  cell->number = has_flag (row, SD_PARTITION_HIDDEN);
}

static void
name_memory_unit (SdCell *cell, gboolean per_cpu)
{
  if (isfinite (cell->number))
    sd_append_item (cell->label, " ", "%s", per_cpu ? _ ("per CPU") : _ ("per node"));
}

static void
show_default_memory (gconstpointer row, SdCell *cell)
{
  name_memory_unit (cell, has_flag (row, SD_PARTITION_DEFAULT_MEMORY_PER_CPU));
}
static void
show_max_memory (gconstpointer row, SdCell *cell)
{
  name_memory_unit (cell, has_flag (row, SD_PARTITION_MAX_MEMORY_PER_CPU));
}

static void
get_cpus_queued (gconstpointer row, SdCell *cell)
{
  from_jobs (cell, totals (row)->cpus_queued);
}
static void
get_cpus_blocked (gconstpointer row, SdCell *cell)
{
  from_jobs (cell, totals (row)->cpus_blocked);
}

static void
explain_cpus_queued (gconstpointer row, const SdCell *cell, GString *out)
{
  g_string_append (out, _ ("Asked for by jobs that wait only for room or for their turn."));
}
static void
explain_cpus_blocked (gconstpointer row, const SdCell *cell, GString *out)
{
  g_string_append (
      out, _ ("Asked for by jobs that are held, or wait for a limit, a time or another job."));
}

static void
from_own_jobs (gconstpointer row, SdCell *cell, SdPhase phase)
{
  if (sd_snapshot_has (cell->snapshot, SD_SOURCE_JOBS))
    cell->number = totals (row)->own_jobs[phase];
}

static void
get_own_running (gconstpointer row, SdCell *cell)
{
  from_own_jobs (row, cell, SD_PHASE_RUNNING);
}
static void
get_own_pending (gconstpointer row, SdCell *cell)
{
  from_own_jobs (row, cell, SD_PHASE_PENDING);
}

static void
get_access (gconstpointer row, SdCell *cell)
{
  const char *refusal = cell->snapshot->session
                            ? sd_partition_bars_caller (row, cell->snapshot->session, NULL, NULL)
                            : NULL;

  cell->text = refusal ? refusal : cell->snapshot->session ? _ ("yes") : NULL;
}

static void
get_preemption (gconstpointer row, SdCell *cell)
{
  cell->text = cell->snapshot->session ? sd_partition_preemption (row, cell->snapshot) : NULL;
}

static void
explain_preemption (gconstpointer row, const SdCell *cell, GString *out)
{
  if (cell->text && *cell->text)
    g_string_append (out,
                     _ ("What is done to a job here when a more important one needs its nodes."));
}

#define SHOWN SD_COLUMN_SHOWN
#define SEARCHED SD_COLUMN_SEARCHED
#define MEMBER(member) SD_MEMBER (SdPartition, member)

/* clang-format off */
static const SdColumn columns[] = {
  { "name", N_("Partition"), SD_KIND_TEXT, 7, SHOWN | SEARCHED, MEMBER (name) },
  { "state", N_("State"), SD_KIND_TEXT, 5, SHOWN | SEARCHED | SD_COLUMN_FACET, MEMBER (state),
    .show = show_state, .explain = explain_state, .match = match_state, .knows = sd_is_partition_state },
  { "default", N_("Default"), SD_KIND_FLAG, 4, SHOWN, .get = get_default },
  { "max_time", N_("Time limit"), SD_KIND_DURATION, 8, SHOWN, MEMBER (max_time) },
  { "nodes", N_("Nodes"), SD_KIND_COUNT, 5, SHOWN, MEMBER (nodes) },
  { "cpus_free", N_("Free CPUs"), SD_KIND_COUNT, 10, SHOWN, .get = get_cpus_free, .show = show_cpus_free },
  { "cpus_used", N_("CPUs used"), SD_KIND_COUNT, 7, 0, .get = get_cpus_used },
  { "cpus", N_("CPUs"), SD_KIND_COUNT, 7, 0, MEMBER (cpus) },
  { "gpus_free", N_("Free GPUs"), SD_KIND_COUNT, 7, SHOWN, .get = get_gpus_free,
    .show = show_gpus_free, .explain = explain_gpus },
  { "gpus", N_("GPUs"), SD_KIND_COUNT, 5, 0, .get = get_gpus },
  { "gpus_by_type", N_("GPUs by type"), SD_KIND_TEXT, 24, 0, .get = get_gpus_by_type },
  { "memory_free", N_("Free memory"), SD_KIND_SIZE, 6, 0, .get = get_memory_free },
  { "memory", N_("Memory"), SD_KIND_SIZE, 6, 0, .get = get_memory },
  { "running", N_("Running"), SD_KIND_COUNT, 6, SHOWN, .get = get_running },
  { "pending", N_("Waiting"), SD_KIND_COUNT, 6, SHOWN, .get = get_pending },
  { "cpus_queued", N_("CPUs queued"), SD_KIND_COUNT, 7, SHOWN, .get = get_cpus_queued, .explain = explain_cpus_queued },
  { "cpus_blocked", N_("CPUs blocked"), SD_KIND_COUNT, 7, 0, .get = get_cpus_blocked, .explain = explain_cpus_blocked },
  { "my_running", N_("Yours running"), SD_KIND_COUNT, 5, 0, .get = get_own_running },
  { "my_pending", N_("Yours waiting"), SD_KIND_COUNT, 5, 0, .get = get_own_pending },
  { "access", N_("Open to you"), SD_KIND_TEXT, 8, 0, .get = get_access },
  { "largest", N_("Largest free node"), SD_KIND_TEXT, 16, SHOWN | SD_COLUMN_RANKED | SD_COLUMN_EXPANDS,
    .get = sd_partition_get_largest },
  { "shapes", N_("Node shapes"), SD_KIND_TEXT, 30, 0, .get = sd_partition_get_shapes },
  { "preemption", N_("Preemption"), SD_KIND_TEXT, 9, 0, .get = get_preemption, .explain = explain_preemption },
  { "node_states", N_("Nodes by state"), SD_KIND_TEXT, 14, SHOWN | SD_COLUMN_EXPANDS,
    .get = get_node_states, .show = show_node_states },
  { "nodelist", N_("Node list"), SD_KIND_HOSTS, 18, SEARCHED, MEMBER (nodelist) },
  { "default_time", N_("Default time"), SD_KIND_DURATION, 8, 0, MEMBER (default_time) },
  { "min_nodes", N_("Fewest nodes per job"), SD_KIND_COUNT, 5, 0, MEMBER (min_nodes), .show = sd_cell_show_if_any },
  { "max_nodes", N_("Most nodes per job"), SD_KIND_COUNT, 8, 0, MEMBER (max_nodes) },
  { "max_cpus_per_node", N_("Most CPUs per node"), SD_KIND_COUNT, 8, 0, MEMBER (max_cpus_per_node) },
  { "default_memory", N_("Default memory"), SD_KIND_SIZE, 13, 0, MEMBER (default_memory), .show = show_default_memory },
  { "max_memory", N_("Memory limit"), SD_KIND_SIZE, 13, 0, MEMBER (max_memory), .show = show_max_memory },
  { "qos", N_("QOS"), SD_KIND_TEXT, 8, 0, MEMBER (qos) },
  { "tier", N_("Priority tier"), SD_KIND_COUNT, 5, 0, MEMBER (tier) },
  { "preempt_mode", N_("Preempt mode"), SD_KIND_TEXT, 9, 0, MEMBER (preempt_mode) },
  { "oversubscribe", N_("Oversubscribe"), SD_KIND_TEXT, 9, 0, MEMBER (oversubscribe) },
  { "hidden", N_("Hidden"), SD_KIND_FLAG, 4, 0, .get = get_hidden },
  { "allow_accounts", N_("Allowed accounts"), SD_KIND_LIST, 14, 0, MEMBER (allow_accounts) },
  { "deny_accounts", N_("Denied accounts"), SD_KIND_LIST, 14, 0, MEMBER (deny_accounts) },
  { "allow_groups", N_("Allowed groups"), SD_KIND_LIST, 14, 0, MEMBER (allow_groups) },
  { "allow_qos", N_("Allowed QOS"), SD_KIND_LIST, 14, 0, MEMBER (allow_qos) },
  { "deny_qos", N_("Denied QOS"), SD_KIND_LIST, 14, 0, MEMBER (deny_qos) },
  { 0 },
};
/* clang-format on */

static void
collect (const SdSnapshot *snapshot, gboolean everyone, GPtrArray *rows)
{
  for (guint i = 0; i < snapshot->n_partitions; i++)
    g_ptr_array_add (rows, &snapshot->partitions[i]);
}

static void
link_jobs (GString *line, const SdPartition *partition, SdPhase phase)
{
  gboolean running = phase == SD_PHASE_RUNNING;
  g_autofree char *text = g_strdup_printf (running ? _ ("%'d running") : _ ("%'d waiting"),
                                           (int) partition->totals.jobs[phase]);
  g_autofree char *filter = sd_filter_text_set (
      &sd_jobs_page, running ? "state:running" : "state:waiting", "partition", partition->name);

  sd_markup_append_filter_link (line, ", ", text, &sd_jobs_page, filter);
}

static void
summarize (gconstpointer row, SdSummary *summary)
{
  static const char *const plain[]
      = { "gpus_by_type",   "largest",        "shapes",       "access",    "cpus_queued",
          "cpus_blocked",   "my_running",     "my_pending",   "max_time",  "default_time",
          "max_nodes",      "default_memory", "max_memory",   "qos",       "preemption",
          "allow_accounts", "deny_accounts",  "allow_groups", "allow_qos", "deny_qos" };
  const SdPartition *partition = row;

  g_string_printf (summary->title,
                   has_flag (row, SD_PARTITION_DEFAULT) ? _ ("Partition %s · the default")
                                                        : _ ("Partition %s"),
                   partition->name);
  sd_summary_column (summary, "state");
  sd_summary_column (summary, "nodelist");
  sd_summary_column (summary, "node_states");
  if (sd_snapshot_has_all_jobs (summary->cell.snapshot))
    {
      GString *line = sd_summary_line (summary, _ ("Jobs"));

      link_jobs (line, partition, SD_PHASE_RUNNING);
      link_jobs (line, partition, SD_PHASE_PENDING);
    }
  sd_summarize_usage (summary, &partition->totals.usage);
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    sd_summary_column (summary, plain[i]);
}

const SdPage sd_partitions_page = {
  "partitions",
  N_ ("Partitions"),
  SD_PLURAL ("%'u partition", "%'u partitions"),
  N_ ("No partitions are open to you"),
  .target = SD_TARGET_PARTITION,
  .subtitle = N_ ("Overview"),
  .source = SD_SOURCE_PARTITIONS,
  .also_needs = SD_SOURCE_BIT (SD_SOURCE_NODES) | SD_SOURCE_BIT (SD_SOURCE_JOBS),
  .fields = SD_SOURCE_PARTITION_FIELDS,
  .columns = columns,
  .from_jobs = "running,pending,cpus_queued,cpus_blocked,my_running,my_pending",
  .sort = "name",
  .hosts = "nodelist",
  .collect = collect,
  .summarize = summarize,
};
