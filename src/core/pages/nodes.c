/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Nodes page, and its selection of those that need attention. */
#include "core/answers/health.h"
#include "core/gres.h"
#include "core/pages/usage.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

static void
get_state (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;

  cell->text = node->state;
  cell->term = sd_condition_state (node->condition)->name;
  cell->number = node->condition;
}

/* The verdict, and then each flag that the verdict does not already say. */
static void
show_state (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;
  g_auto (GStrv) parts = g_strsplit (node->state, "+", -1);

  sd_cell_show_state (cell, sd_condition_state (node->condition));
  for (guint i = 1; parts[0] && parts[i]; i++)
    {
      g_autofree char *alone = g_strconcat (parts[0], "+", parts[i], NULL);
      g_autofree char *flag = g_strdelimit (g_ascii_strdown (parts[i], -1), "_", ' ');

      if (sd_node_condition (alone) != node->condition
          || sd_node_condition (parts[0]) == node->condition
          || strcmp (parts[i], "INVALID_REG") == 0)
        sd_append_item (cell->label, ", ", "%s", flag);
    }
}

static void
explain_state (gconstpointer row, const SdCell *cell, GString *out)
{
  sd_node_state_explain (out, cell->text);
  g_string_append_printf (out, " (%s)", cell->text);
}

static gboolean
match_state (gconstpointer row, const char *folded)
{
  const SdNode *node = row;

  if (sd_state_is_called (sd_condition_state (node->condition), folded))
    return TRUE;
  if (strcmp (folded, "attention") == 0)
    return SD_CONDITION_NEEDS_ATTENTION (node->condition);
  /* A drained node is not idle for anyone who looks for room, although its base state is. */
  for (int condition = SD_NODE_IDLE; condition <= SD_NODE_ALLOCATED; condition++)
    if (sd_state_is_called (sd_condition_state (condition), folded))
      return FALSE;
  return sd_node_state_has (node->state, strcmp (folded, "comp") == 0 ? "completing" : folded);
}

static gboolean
knows_state (const char *folded)
{
  return sd_is_node_state (folded) || sd_list_has ("attention,comp", folded);
}

static void
explain_reason (gconstpointer row, const SdCell *cell, GString *out)
{
  const SdNode *node = row;
  g_autofree char *since
      = node->reason_time > 0 ? sd_format_time (node->reason_time, cell->now) : NULL;

  if (since)
    /* Translators: who set a node's reason, and when. */
    g_string_append_printf (out, _ ("%s, %s"), node->reason_user, since);
}

static void
show_cpus (gconstpointer row, SdCell *cell)
{
  sd_cell_show_share (cell, SD_KIND_COUNT, cell->number, ((const SdNode *) row)->cpus);
}

static void
show_memory (gconstpointer row, SdCell *cell)
{
  sd_cell_show_share (cell, SD_KIND_SIZE, cell->number, ((const SdNode *) row)->memory);
}

static void
show_gpus (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;

  sd_cell_show_share (cell, SD_KIND_COUNT, cell->number, node->usage.total.gpus);
  sd_gpu_types_add (g_string_truncate (cell->scratch, 0), node->gres);
  if (cell->scratch->len)
    sd_append_item (cell->label, " ", "%s", cell->scratch->str);
}

static void
explain_gpus (gconstpointer row, const SdCell *cell, GString *out)
{
  const SdNode *node = row;

  sd_append_gres_use (out, &node, 1, FALSE);
}

static void
get_gpus_by_type (gconstpointer row, SdCell *cell)
{
  explain_gpus (row, cell, cell->scratch);
  cell->text = cell->scratch->str;
}

static void
get_gpu_types (gconstpointer row, SdCell *cell)
{
  sd_gpu_types_add (cell->scratch, ((const SdNode *) row)->gres);
  cell->text = cell->scratch->str;
}

static void
show_gpus_free (gconstpointer row, SdCell *cell)
{
  if (!((const SdNode *) row)->usage.total.gpus)
    g_string_truncate (cell->label, 0);
}

static void
get_load (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdNode *) row)->load) / 100;
}

static void
get_layout (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;

  g_string_printf (cell->scratch, "%d:%d:%d", node->sockets, node->cores, node->threads);
  cell->text = cell->scratch->str;
}

static void
get_job_count (gconstpointer row, SdCell *cell)
{
  if (sd_snapshot_has_all_jobs (cell->snapshot))
    cell->number = ((const SdNode *) row)->n_jobs;
}

static void
get_job_ids (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;

  for (guint i = 0; i < node->n_jobs; i++)
    sd_append_item (cell->scratch, ",", "%s", node->jobs[i]->key);
  if (node->n_jobs || sd_snapshot_has_all_jobs (cell->snapshot))
    cell->text = cell->scratch->str;
}

static void
get_users (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;

  for (guint i = 0; i < node->n_jobs; i++)
    if (!sd_list_has (cell->scratch->str, node->jobs[i]->user))
      sd_append_item (cell->scratch, ",", "%s", node->jobs[i]->user);
  if (node->n_jobs || sd_snapshot_has_all_jobs (cell->snapshot))
    cell->text = cell->scratch->str;
}

static void
get_empty_in (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (sd_node_empty_in (row, cell->snapshot));
}

static void
show_empty_in (gconstpointer row, SdCell *cell)
{
  const SdNode *node = row;

  if (!node->n_jobs && !node->cpus_used)
    g_string_assign (cell->label, _ ("empty"));
}

static void
get_count (gconstpointer row, SdCell *cell)
{
  cell->number = MAX (((const SdNode *) row)->stands_for, 1);
}

static void
get_flags (gconstpointer row, SdCell *cell)
{
  SdHealth health = sd_node_health (row);

  for (int i = 0; i < SD_N_NODE_FLAGS; i++)
    if (health.flags & 1 << i)
      sd_append_item (cell->scratch, ",", "%s", sd_node_flag (i)->name);
  cell->text = health.known ? cell->scratch->str : NULL;
}

static void
show_flags (gconstpointer row, SdCell *cell)
{
  SdHealth health = sd_node_health (row);

  g_string_truncate (cell->label, 0);
  for (int i = 0; i < SD_N_NODE_FLAGS; i++)
    if (health.flags & 1 << i)
      sd_append_item (cell->label, ", ", "%s", _ (sd_node_flag (i)->label));
  cell->marked = health.flags != 0;
  cell->tone = health.severe ? SD_TONE_WARNING : SD_TONE_WAITING;
}

static void
explain_flags (gconstpointer row, const SdCell *cell, GString *out)
{
  for (int i = 0; i < SD_N_NODE_FLAGS; i++)
    if (sd_node_health (row).flags & 1 << i)
      sd_append_item (out, " ", "%s", _ (sd_node_flag (i)->meaning));
}

static gboolean
match_flags (gconstpointer row, const char *folded)
{
  return strcmp (folded, "any") == 0 && sd_node_health (row).flags;
}

#define SHOWN SD_COLUMN_SHOWN
#define SEARCHED SD_COLUMN_SEARCHED
#define MEMBER(member) SD_MEMBER (SdNode, member)

/* clang-format off */
static const SdColumn columns[] = {
  { "name", N_("Node"), SD_KIND_TEXT, 7, SHOWN | SEARCHED, MEMBER (name) },
  { "state", N_("State"), SD_KIND_TEXT, 12, SHOWN | SEARCHED | SD_COLUMN_RANKED | SD_COLUMN_FACET,
    .get = get_state, .show = show_state, .explain = explain_state, .match = match_state,
    .knows = knows_state },
  { "partitions", N_("Partitions"), SD_KIND_LIST, 9, SHOWN | SEARCHED | SD_COLUMN_FACET, MEMBER (partitions) },
  { "cpus_used", N_("CPUs used"), SD_KIND_COUNT, 9, SHOWN, MEMBER (usage.used.cpus), .show = show_cpus },
  { "cpus_free", N_("Free CPUs"), SD_KIND_COUNT, 5, 0, MEMBER (usage.free.cpus) },
  { "cpus", N_("CPUs"), SD_KIND_COUNT, 5, 0, MEMBER (cpus) },
  { "load", N_("Load"), SD_KIND_DECIMAL, 5, SHOWN, .get = get_load },
  { "flags", N_("Flags"), SD_KIND_LIST, 12, SHOWN | SD_COLUMN_FACET | SD_COLUMN_EXPANDS,
    .get = get_flags, .show = show_flags, .explain = explain_flags, .match = match_flags },
  { "memory_used", N_("Memory used"), SD_KIND_SIZE, 12, SHOWN, MEMBER (usage.used.memory), .show = show_memory },
  { "memory_free", N_("Free memory"), SD_KIND_SIZE, 6, 0, MEMBER (usage.free.memory) },
  { "memory", N_("Memory"), SD_KIND_SIZE, 6, 0, MEMBER (memory) },
  { "gpus_used", N_("GPUs used"), SD_KIND_COUNT, 10, SHOWN, MEMBER (usage.used.gpus),
    .show = show_gpus, .explain = explain_gpus },
  { "gpus_free", N_("Free GPUs"), SD_KIND_COUNT, 4, 0, MEMBER (usage.free.gpus), .show = show_gpus_free },
  { "gpus", N_("GPUs"), SD_KIND_COUNT, 4, 0, MEMBER (usage.total.gpus), .show = sd_cell_show_if_any },
  { "gpu_type", N_("GPU type"), SD_KIND_LIST, 8, SEARCHED, .get = get_gpu_types },
  { "gpus_by_type", N_("GPUs by type"), SD_KIND_TEXT, 22, 0, .get = get_gpus_by_type },
  { "jobs", N_("Jobs"), SD_KIND_COUNT, 4, SHOWN, .get = get_job_count },
  { "job_ids", N_("Job ids"), SD_KIND_LIST, 18, 0, .get = get_job_ids },
  { "users", N_("Users"), SD_KIND_LIST, 6, SHOWN | SEARCHED | SD_COLUMN_EXPANDS, .get = get_users },
  { "reason", N_("Reason"), SD_KIND_TEXT, 11, SHOWN | SEARCHED | SD_COLUMN_EXPANDS, MEMBER (reason),
    .explain = explain_reason },
  { "reason_user", N_("Set by"), SD_KIND_TEXT, 8, 0, MEMBER (reason_user) },
  { "reason_time", N_("Since"), SD_KIND_TIME, 11, 0, MEMBER (reason_time), .show = sd_cell_show_if_any },
  { "empty_in", N_("Empty in"), SD_KIND_DURATION, 8, 0, .get = get_empty_in, .show = show_empty_in },
  { "count", N_("Count"), SD_KIND_COUNT, 5, 0, .get = get_count },
  { "reservations", N_("Reservations"), SD_KIND_LIST, 12, 0, MEMBER (reservations) },
  { "switch", N_("Switch"), SD_KIND_LIST, 9, 0, MEMBER (switches) },
  { "layout", N_("Sockets:cores:threads"), SD_KIND_TEXT, 7, 0, .get = get_layout },
  { "features", N_("Features"), SD_KIND_LIST, 14, SEARCHED, MEMBER (features) },
  { "active_features", N_("Active features"), SD_KIND_LIST, 14, 0, MEMBER (active_features) },
  { "gres", N_("GRES"), SD_KIND_LIST, 16, 0, MEMBER (gres) },
  { "gres_used", N_("GRES used"), SD_KIND_LIST, 16, 0, MEMBER (gres_used) },
  { "system_free", N_("System’s free memory"), SD_KIND_SIZE, 6, 0, MEMBER (system_free) },
  { "tmp_disk", N_("Temporary disk"), SD_KIND_SIZE, 6, 0, MEMBER (tmp_disk) },
  { "weight", N_("Weight"), SD_KIND_COUNT, 5, 0, MEMBER (weight) },
  { "watts", N_("Watts"), SD_KIND_COUNT, 5, 0, MEMBER (watts) },
  { "boot_time", N_("Booted"), SD_KIND_TIME, 11, 0, MEMBER (boot_time) },
  { "address", N_("Address"), SD_KIND_TEXT, 12, 0, MEMBER (address) },
  { "arch", N_("Architecture"), SD_KIND_TEXT, 7, 0, MEMBER (arch) },
  { "version", N_("Slurm version"), SD_KIND_TEXT, 8, 0, MEMBER (version) },
  { "comment", N_("Comment"), SD_KIND_TEXT, 20, 0, MEMBER (comment) },
  { 0 },
};
/* clang-format on */

static void
collect (const SdSnapshot *snapshot, gboolean everyone, GPtrArray *rows)
{
  for (guint i = 0; i < snapshot->n_nodes; i++)
    g_ptr_array_add (rows, &snapshot->nodes[i]);
}

static int
compare_reasons (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const SdNode *const *) a)->reason, (*(const SdNode *const *) b)->reason);
}

static void
collect_troubled (const SdSnapshot *snapshot, gboolean everyone, GPtrArray *rows)
{
  for (guint i = 0; i < snapshot->n_nodes; i++)
    if (SD_CONDITION_NEEDS_ATTENTION (snapshot->nodes[i].condition))
      g_ptr_array_add (rows, &snapshot->nodes[i]);
  g_ptr_array_sort (rows, compare_reasons);
}

static gboolean
same_reason (gconstpointer a, gconstpointer b)
{
  return compare_reasons (&a, &b) == 0;
}

static gint64
last_job_end (const SdNode *node)
{
  gint64 end = 0;

  for (guint i = 0; i < node->n_jobs; i++)
    end = MAX (end, node->jobs[i]->limit == SD_UNLIMITED ? G_MAXINT64 : node->jobs[i]->end);
  return end;
}

/* A group is as far from empty as its slowest node, and as old as its oldest reason. */
static gpointer
fold (gconstpointer *members, guint count, GStringChunk *texts)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_sized_new (count);
  const SdNode *slowest = members[0], *oldest = members[0];
  SdNode *group = g_new (SdNode, 1);
  g_autofree char *names = NULL;

  for (guint i = 0; i < count; i++)
    {
      const SdNode *node = members[i];

      slowest = last_job_end (node) > last_job_end (slowest) ? node : slowest;
      oldest = node->reason_time < oldest->reason_time ? node : oldest;
      g_ptr_array_add (nodes, (gpointer) node);
    }
  *group = *slowest;
  group->name = g_string_chunk_insert (texts, names = sd_nodes_hostlist (nodes));
  group->reason_time = oldest->reason_time;
  group->reason_user = oldest->reason_user;
  group->stands_for = count;
  group->partitions = group->reservations = NULL;
  return group;
}

#define FROM_JOBS "jobs,job_ids,users,empty_in"
#define JOINED                                                           \
  (SD_SOURCE_BIT (SD_SOURCE_PARTITIONS) | SD_SOURCE_BIT (SD_SOURCE_JOBS) \
   | SD_SOURCE_BIT (SD_SOURCE_RESERVATIONS) | SD_SOURCE_BIT (SD_SOURCE_SWITCHES))

const SdPage sd_attention_page = {
  "attention",
  N_ ("Needs attention"),
  SD_PLURAL ("%'u node", "%'u nodes"),
  N_ ("No node needs attention"),
  .target = SD_TARGET_NODE,
  .tab = &sd_nodes_page,
  .source = SD_SOURCE_NODES,
  .also_needs = JOINED,
  .from_jobs = FROM_JOBS,
  .fields = SD_SOURCE_NODE_FIELDS,
  .columns = columns,
  .shown = "name,count,state,reason,reason_user,reason_time,empty_in",
  .sort = "reason_time",
  .hosts = "name",
  .collect = collect_troubled,
  .related = same_reason,
  .fold = fold,
  .summarize = sd_node_summarize,
};

const SdPage sd_nodes_page = {
  "nodes",
  N_ ("Nodes"),
  SD_PLURAL ("%'u node", "%'u nodes"),
  N_ ("The cluster has no nodes"),
  .target = SD_TARGET_NODE,
  .source = SD_SOURCE_NODES,
  .subtitle = N_ ("All nodes"),
  .also_needs = JOINED,
  .from_jobs = FROM_JOBS,
  .fields = SD_SOURCE_NODE_FIELDS,
  .columns = columns,
  .sort = "name",
  .hosts = "name",
  .collect = collect,
  .summarize = sd_node_summarize,
};
