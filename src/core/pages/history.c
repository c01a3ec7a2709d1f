/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The History page: its columns, and how arrays, attempts and steps fold. */
#include "core/job.h"
#include "core/life/run.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define WASTEFUL 20
#define TIGHT 90

static gboolean
match_id (gconstpointer row, const char *folded)
{
  const SdRun *run = row;
  guint64 id;

  return g_ascii_string_to_unsigned (folded, 10, 1, G_MAXINT32, &id, NULL)
         && ((int) id == run->job_id || (int) id == run->family);
}

static void
explain_state (gconstpointer row, const SdCell *cell, GString *out)
{
  const SdRun *run = row;

  if (run->flags & SD_JOB_GROUP)
    g_string_append (out, ((const SdRunGroup *) row)->outcomes);
  else if (*run->ended_by)
    g_string_append_printf (out, _ ("Cancelled by %s"), run->ended_by);
  else
    sd_append_exit (out, run->exit_status, run->state);
}

static gboolean
match_state (gconstpointer row, const char *folded)
{
  return sd_state_is_called (sd_job_state (((const SdRun *) row)->state), folded);
}

static void
get_exit (gconstpointer row, SdCell *cell)
{
  sd_append_exit (cell->scratch, ((const SdRun *) row)->exit_status, ((const SdRun *) row)->state);
  cell->text = cell->scratch->str;
}

static void
get_waited (gconstpointer row, SdCell *cell)
{
  const SdRun *run = row;

  cell->number = run->start < 0 || run->flags & (SD_JOB_STEP | SD_JOB_GROUP)
                     ? NAN
                     : MAX (run->start - run->submit, 0);
}

static void
get_cpu_used (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdRun *) row)->cpu_ms) / 1000;
}
static void
get_memory_peak (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdRun *) row)->peak_kib) / 1024;
}
static void
get_task_peak (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdRun *) row)->task_kib) / 1024;
}
static void
get_disk_read (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdRun *) row)->read_bytes) / (1 << 20);
}
static void
get_disk_written (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdRun *) row)->written_bytes) / (1 << 20);
}
static void
get_core_hours (gconstpointer row, SdCell *cell)
{
  const SdRun *run = row;

  cell->number = (run->flags & SD_JOB_GROUP ? ((const SdRunGroup *) row)->core_seconds
                                            : sd_number (run->cpus) * run->elapsed)
                 / SD_HOUR;
}
static void
get_cpu_efficiency (gconstpointer row, SdCell *cell)
{
  cell->number = sd_run_cpu_efficiency (row);
}
static void
get_memory_efficiency (gconstpointer row, SdCell *cell)
{
  cell->number = sd_run_memory_efficiency (row);
}
static void
get_time_efficiency (gconstpointer row, SdCell *cell)
{
  cell->number = sd_run_time_efficiency (row);
}

static void
show_cpu_efficiency (gconstpointer row, SdCell *cell)
{
  cell->fraction = cell->number / 100;
  cell->tone = isnan (cell->number)                            ? SD_TONE_MUTED
               : cell->number < WASTEFUL || cell->number > 105 ? SD_TONE_WARNING
                                                               : SD_TONE_GOOD;
}

/* Of memory and time, nearly all is as much a warning as nearly none. */
static void
show_efficiency (gconstpointer row, SdCell *cell)
{
  show_cpu_efficiency (row, cell);
  /* A running job has yet to use the rest. */
  if (((const SdRun *) row)->end < 0 && !isnan (cell->number))
    cell->tone = SD_TONE_ACTIVE;
  cell->tone = cell->number > TIGHT ? SD_TONE_BAD : cell->tone;
}

static void
explain_efficiency (gconstpointer row, const SdCell *cell, GString *out)
{
  g_string_append (out, isnan (cell->number)     ? _ ("Not measured")
                        : sd_run_is_family (row) ? _ ("The mean of those that were measured")
                                                 : "");
}

#define SHOWN SD_COLUMN_SHOWN
#define SEARCHED SD_COLUMN_SEARCHED
#define MEMBER(member) SD_MEMBER (SdRun, member)
#define EFFICIENCY(what, how) \
  SD_KIND_PERCENT, 6, SHOWN, .get = get_##what, .show = show_##how, .explain = explain_efficiency

/* clang-format off */
static const SdColumn columns[] = {
  { "id", N_("Job"), SD_KIND_TEXT, 8, SHOWN | SEARCHED, MEMBER (id), .match = match_id },
  { "name", N_("Name"), SD_KIND_TEXT, 10, SHOWN | SEARCHED | SD_COLUMN_EXPANDS, MEMBER (name) },
  { "user", N_("User"), SD_KIND_TEXT, 6, SHOWN | SEARCHED, MEMBER (user) },
  { "account", N_("Account"), SD_KIND_TEXT, 9, SEARCHED, MEMBER (account) },
  { "partition", N_("Partition"), SD_KIND_LIST, 7, SEARCHED | SD_COLUMN_FACET, MEMBER (partition) },
  { "qos", N_("QOS"), SD_KIND_TEXT, 8, 0, MEMBER (qos) },
  { "state", N_("State"), SD_KIND_TEXT, 11, SHOWN | SEARCHED | SD_COLUMN_FACET, MEMBER (state),
    .show = sd_column_show_job_state, .explain = explain_state, .match = match_state,
    .knows = sd_is_job_state },
  { "exit", N_("Exit"), SD_KIND_TEXT, 12, 0, .get = get_exit },
  { "ended_by", N_("Cancelled by"), SD_KIND_TEXT, 8, 0, MEMBER (ended_by) },
  { "submit", N_("Submitted"), SD_KIND_TIME, 10, SHOWN, MEMBER (submit) },
  { "waited", N_("Waited"), SD_KIND_DURATION, 8, 0, .get = get_waited },
  { "start", N_("Started"), SD_KIND_TIME, 11, 0, MEMBER (start) },
  { "end", N_("Ended"), SD_KIND_TIME, 11, 0, MEMBER (end) },
  { "elapsed", N_("Time"), SD_KIND_DURATION, 7, SHOWN, MEMBER (elapsed) },
  { "limit", N_("Limit"), SD_KIND_DURATION, 8, 0, MEMBER (limit) },
  { "time_efficiency", N_("Time used"), EFFICIENCY (time_efficiency, efficiency) },
  { "cpus", N_("CPUs"), SD_KIND_COUNT, 4, SHOWN, MEMBER (cpus) },
  { "cpu_used", N_("CPU time"), SD_KIND_DURATION, 8, 0, .get = get_cpu_used },
  { "cpu_efficiency", N_("CPU used"), EFFICIENCY (cpu_efficiency, cpu_efficiency) },
  { "core_hours", N_("Core-hours"), SD_KIND_DECIMAL, 8, 0, .get = get_core_hours },
  { "memory", N_("Memory"), SD_KIND_SIZE, 6, SHOWN, MEMBER (memory) },
  { "memory_peak", N_("Peak memory"), SD_KIND_SIZE, 6, 0, .get = get_memory_peak },
  { "task_peak", N_("Largest task"), SD_KIND_SIZE, 6, 0, .get = get_task_peak },
  { "memory_efficiency", N_("Memory used"), EFFICIENCY (memory_efficiency, efficiency) },
  { "gpus", N_("GPUs"), SD_KIND_COUNT, 4, SHOWN, MEMBER (gpus), .show = sd_cell_show_if_any },
  { "disk_read", N_("Read"), SD_KIND_SIZE, 6, 0, .get = get_disk_read },
  { "disk_written", N_("Written"), SD_KIND_SIZE, 6, 0, .get = get_disk_written },
  { "energy", N_("Energy (J)"), SD_KIND_COUNT, 9, 0, MEMBER (joules) },
  { "nodes", N_("Nodes"), SD_KIND_COUNT, 5, 0, MEMBER (nodes) },
  { "nodelist", N_("Node list"), SD_KIND_HOSTS, 14, SEARCHED, MEMBER (nodelist) },
  { "tasks", N_("Array tasks"), SD_KIND_COUNT, 6, 0, MEMBER (tasks) },
  { "steps", N_("Steps"), SD_KIND_COUNT, 5, 0, MEMBER (steps) },
  { "features", N_("Features"), SD_KIND_TEXT, 10, 0, MEMBER (features) },
  { "reservation", N_("Reservation"), SD_KIND_TEXT, 10, 0, MEMBER (reservation) },
  { "wckey", N_("WCKey"), SD_KIND_TEXT, 8, 0, MEMBER (wckey) },
  { "work_dir", N_("Folder"), SD_KIND_TEXT, 24, 0, MEMBER (work_dir) },
  { "submit_line", N_("Submitted as"), SD_KIND_TEXT, 24, 0, MEMBER (submit_line) },
  { 0 },
};
/* clang-format on */

static gboolean
is_row (gconstpointer record)
{
  return !(((const SdRun *) record)->flags & SD_JOB_STEP);
}

/* A job's steps follow it in the table. */
static gboolean
children (GPtrArray *records, gconstpointer item, GPtrArray *out)
{
  const SdRun *run = item;

  if (run->flags & (SD_JOB_GROUP | SD_JOB_STEP) || !run->steps)
    return FALSE;
  for (guint i = out ? sd_records_seek (records, run->key) + 1 : G_MAXUINT;
       i < records->len && !is_row (records->pdata[i]); i++)
    g_ptr_array_add (out, records->pdata[i]);
  return TRUE;
}

/* Ids come round again, so the same id alone does not make it the same job. */
static gboolean
related (gconstpointer first, gconstpointer second)
{
  const SdRun *a = first, *b = second;

  if (a->uid != b->uid || a->family != b->family)
    return FALSE;
  return a->family ? strcmp (a->name, b->name) == 0 || a->flags & SD_JOB_HETEROGENEOUS
                   : a->job_id == b->job_id && sd_run_was_interrupted (a);
}

static gboolean
is_last_attempt (gconstpointer *members, guint count, guint i)
{
  return i + 1 == count
         || strcmp (((const SdRun *) members[i])->id, ((const SdRun *) members[i + 1])->id) != 0;
}

/* A family's row has the means of its members, which makes its bars their means too. */
static void
average (SdRun *group, gconstpointer *members, guint count)
{
  double elapsed = 0, core_seconds = 0, cpu_ms = 0, memory = 0, peak_kib = 0, started = 0;

  for (guint i = 0; i < count; i++)
    {
      const SdRun *run = members[i];

      started += run->start >= 0;
      elapsed += run->elapsed;
      core_seconds += isnan (sd_run_cpu_efficiency (run)) ? 0 : (double) run->elapsed * run->cpus;
      cpu_ms += isnan (sd_run_cpu_efficiency (run)) ? 0 : run->cpu_ms;
      memory += isnan (sd_run_memory_efficiency (run)) ? 0 : run->memory;
      peak_kib += isnan (sd_run_memory_efficiency (run)) ? 0 : run->peak_kib;
      group->submit = MIN (group->submit, run->submit);
      group->end = run->end < 0 || group->end < 0 ? SD_UNKNOWN : MAX (group->end, run->end);
      group->start = group->start < 0 || (run->start >= 0 && run->start < group->start)
                         ? run->start
                         : group->start;
    }
  group->elapsed = MIN (ceil (elapsed / MAX (started, 1)), G_MAXINT32);
  group->cpu_ms = core_seconds > 0 ? llround (cpu_ms / core_seconds * group->elapsed * group->cpus)
                                   : SD_UNKNOWN;
  group->peak_kib = memory > 0 ? llround (peak_kib / memory * group->memory) : SD_UNKNOWN;
  group->task_kib = group->exit_status = SD_UNKNOWN;
  group->read_bytes = group->written_bytes = group->joules = SD_UNKNOWN;
  group->nodelist = group->ended_by = "";
}

static gint64
add_known (gint64 a, gint64 b)
{
  return a < 0 || b < 0 ? SD_UNKNOWN : a + b;
}

/* The components of a heterogeneous job run side by side, so its row has what they hold together.
 */
static void
add_up_components (SdRun *group, gconstpointer *members, guint count)
{
  SdRun sum = { 0 };

  for (guint i = 0; i < count; i++)
    {
      const SdRun *run = members[i];

      if (!is_last_attempt (members, count, i))
        continue;
      sum.nodes = add_known (sum.nodes, run->nodes);
      sum.cpus = add_known (sum.cpus, run->cpus);
      sum.gpus = add_known (sum.gpus, run->gpus);
      sum.memory = add_known (sum.memory, run->memory);
    }
  group->nodes = sum.nodes;
  group->cpus = sum.cpus;
  group->gpus = sum.gpus;
  group->memory = sum.memory;
}

static int
rank (const SdRun *run)
{
  return run->end < 0 ? 3 : sd_run_has_failed (run) ? 2 : strcmp (run->state, "COMPLETED") != 0;
}

/* Members come in the order of their tasks. */
static void
list_failed_tasks (gconstpointer *members, guint count, GString *out)
{
  int first = SD_UNKNOWN, last = SD_UNKNOWN;
  gsize before = 0;

  for (guint i = 0; i < count; i++)
    {
      const SdRun *run = members[i];

      if (run->task < 0 || !sd_run_has_failed (run) || !is_last_attempt (members, count, i))
        continue;
      if (first < 0 || run->task - 1 != last)
        {
          first = run->task;
          before = out->len;
        }
      last = run->task;
      sd_append_item (g_string_truncate (out, before), ",", first == last ? "%d" : "%d-%d", first,
                      last);
    }
}

static gpointer
fold (gconstpointer *members, guint count, GStringChunk *texts)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SdRunGroup *group = g_new0 (SdRunGroup, 1);
  const SdRun *leading = members[count - 1];
  SdStateCounts counts = { 0 };
  gint64 tasks = 0;

  for (guint i = 0; i < count; i++)
    {
      const SdRun *run = members[i];

      sd_state_counts_add (&counts, run->state, run->tasks);
      group->core_seconds += (double) MAX (run->cpus, 0) * run->elapsed;
      if (!is_last_attempt (members, count, i))
        continue;
      tasks += run->tasks;
      leading = rank (run) > rank (leading) ? run : leading;
    }
  group->run = *leading;
  group->run.flags |= SD_JOB_GROUP;
  group->run.tasks = MIN (tasks, G_MAXINT32);
  list_failed_tasks (members, count, text);
  group->failed = g_string_chunk_insert (texts, text->str);
  sd_state_counts_append (&counts, g_string_truncate (text, 0));
  group->outcomes = g_string_chunk_insert (texts, text->str);
  g_string_printf (text, "%s*", sd_row_key (members[0]));
  group->run.key = g_string_chunk_insert (texts, text->str);
  if (leading->family)
    {
      g_string_printf (text, leading->flags & SD_JOB_HETEROGENEOUS ? "%d+*" : "%d_*",
                       leading->family);
      group->run.id = g_string_chunk_insert (texts, text->str);
      if (leading->flags & SD_JOB_HETEROGENEOUS)
        add_up_components (&group->run, members, count);
      average (&group->run, members, count);
    }
  return group;
}

const SdPage sd_history_page = {
  "history",
  N_ ("History"),
  SD_PLURAL ("%'u job", "%'u jobs"),
  N_ ("No job ran in this time"),
  .source = SD_SOURCE_HISTORY,
  .fields = SD_SOURCE_NONE,
  .columns = columns,
  .sort = "-submit",
  .hosts = "nodelist",
  .related = related,
  .fold = fold,
  .children = children,
  .is_row = is_row,
  .summarize = sd_run_summarize,
};
