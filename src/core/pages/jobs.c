/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Jobs page: its columns, and how arrays and heterogeneous jobs fold. */
#include "core/answers/briefs.h"
#include "core/hostlist.h"
#include "core/job.h"
#include "core/reasons.h"
#include "core/summary.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* From here on the bar warns that the limit is near. */
#define NEARLY_OVER 0.9

static void
get_id (gconstpointer row, SdCell *cell)
{
  cell->text = sd_job_id (row, cell->scratch);
}

/* A bare id names a whole family, and a task is found before it has a record of its own. */
static gboolean
match_id (gconstpointer row, const char *folded)
{
  const SdJob *job = row;
  char *rest;
  guint64 id;

  if (!g_ascii_isdigit (*folded))
    return FALSE;
  id = g_ascii_strtoull (folded, &rest, 10);
  if (!*rest)
    return id == (guint64) job->job_id || (id && id == (guint64) job->family);
  if (*rest != '_' || id != (guint64) job->family || !sd_job_is_array (job))
    return FALSE;
  if (rest[1] == '[' && !*job->task_list)
    return sd_task_list_has (rest + 2, g_ascii_strtoull (strchr (job->key, '_') + 1, NULL, 10));
  return g_ascii_isdigit (rest[1])
         && sd_task_list_has (job->task_list, g_ascii_strtoull (rest + 1, NULL, 10));
}

static void
get_state (gconstpointer row, SdCell *cell)
{
  const SdJob *job = row;

  cell->text = job->state;
  /* By phase, and within it by the first letters, which keeps equal states together. */
  cell->number = job->phase * 65536.0 + (*job->state ? job->state[0] * 256 + job->state[1] : 0);
}

static void
explain_state (gconstpointer row, const SdCell *cell, GString *out)
{
  const SdState *state = sd_job_state (cell->text);

  if (state)
    g_string_append_printf (out, "%s (%s)", _ (state->meaning), state->name);
}

static gboolean
match_state (gconstpointer row, const char *folded)
{
  return sd_state_is_called (sd_job_state (((const SdJob *) row)->state), folded)
         || (strcmp (folded, "held") == 0 && sd_job_is_held (row));
}

static gboolean
knows_state (const char *folded)
{
  return sd_is_job_state (folded) || strcmp (folded, "held") == 0;
}

static void
get_elapsed (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (sd_job_elapsed (row, cell->now));
}

/* Ticking seconds would have every running row repainted at every refresh. */
static double
steady (const SdJob *job, const SdCell *cell, double seconds)
{
  return cell->brief && job->phase == SD_PHASE_RUNNING && seconds > SD_MINUTE
             ? floor (seconds / SD_MINUTE) * SD_MINUTE
             : seconds;
}

static void
show_elapsed (gconstpointer row, SdCell *cell)
{
  const SdJob *job = row;

  sd_cell_show_share (cell, SD_KIND_DURATION, steady (job, cell, cell->number),
                      job->limit ? job->limit : SD_UNKNOWN);
  if (job->phase == SD_PHASE_PENDING)
    {
      cell->fraction = NAN;
      cell->tone = SD_TONE_MUTED;
    }
  else if (job->phase == SD_PHASE_FINISHED)
    cell->tone = SD_TONE_MUTED;
  else if (cell->fraction >= NEARLY_OVER)
    cell->tone = SD_TONE_WARNING;
}

static void
get_left (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (sd_job_left (row, cell->now));
}

static void
show_if_known (gconstpointer row, SdCell *cell)
{
  if (isnan (cell->number))
    g_string_truncate (cell->label, 0);
}

static void
get_expected_start (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (sd_job_expected_start (row));
}

static void
show_expected_start (gconstpointer row, SdCell *cell)
{
  if (((const SdJob *) row)->phase != SD_PHASE_PENDING)
    g_string_truncate (cell->label, 0);
}

static void
explain_expected_start (gconstpointer row, const SdCell *cell, GString *out)
{
  if (((const SdJob *) row)->phase == SD_PHASE_PENDING)
    g_string_append (out, isnan (cell->number)
                              ? _ ("The scheduler has made no estimate.")
                              : _ ("The scheduler’s estimate, which can move either way."));
}

/* When the job's next change is due. */
static void
get_when (gconstpointer row, SdCell *cell)
{
  const SdJob *job = row;

  cell->number = job->phase == SD_PHASE_PENDING
                     ? sd_number (job->start)
                     : cell->now + sd_number (sd_job_left (job, cell->now));
}

static void
show_when (gconstpointer row, SdCell *cell)
{
  if (isnan (cell->number))
    g_string_truncate (cell->label, 0);
  else if (((const SdJob *) row)->phase == SD_PHASE_PENDING)
    g_string_prepend (cell->label, "≈ ");
  else
    sd_append_number (g_string_truncate (cell->label, 0), SD_KIND_DURATION,
                      steady (row, cell, cell->number - cell->now), 0);
}

static void
get_start (gconstpointer row, SdCell *cell)
{
  const SdJob *job = row;

  cell->number = job->phase == SD_PHASE_PENDING ? NAN : sd_number (job->start);
}

static gboolean
has_reason (const SdJob *job)
{
  return job->phase == SD_PHASE_PENDING || strcmp (job->reason, "None") != 0;
}

static void
show_reason (gconstpointer row, SdCell *cell)
{
  if (!has_reason (row))
    g_string_truncate (cell->label, 0);
}

static void
explain_reason (gconstpointer row, const SdCell *cell, GString *out)
{
  if (has_reason (row))
    sd_reason_explain (out, ((const SdJob *) row)->reason);
}

static gboolean
match_reason (gconstpointer row, const char *folded)
{
  const char *reason = ((const SdJob *) row)->reason;
  gsize length = strcspn (reason, ",");

  return g_ascii_strncasecmp (reason, folded, length) == 0 && !folded[length];
}

static void
get_where (gconstpointer row, SdCell *cell)
{
  const SdJob *job = row;

  cell->text
      = job->phase == SD_PHASE_PENDING || job->flags & SD_JOB_GROUP ? job->reason : job->nodelist;
}

static void
show_where (gconstpointer row, SdCell *cell)
{
  const SdJob *job = row;

  if (job->flags & SD_JOB_GROUP)
    return;
  if (job->phase == SD_PHASE_PENDING)
    {
      const char *brief = cell->briefs ? sd_briefs_get (cell->briefs, cell->snapshot, job) : NULL;

      if (brief)
        g_string_assign (cell->scratch, brief);
      else
        sd_reason_label (g_string_truncate (cell->scratch, 0), job->reason);
      g_string_truncate (cell->label, 0);
      sd_append_line (cell->label, cell->scratch->str);
      if (job->tasks > 1)
        sd_append_item (cell->label, " · ", ngettext ("%'d task", "%'d tasks", job->tasks),
                        job->tasks);
    }
  else if (job->exit_status > 0)
    {
      sd_job_append_exit (g_string_truncate (cell->scratch, 0), job);
      if (cell->scratch->len)
        sd_append_item (cell->label, " · ", "%s", cell->scratch->str);
    }
}

static void
explain_where (gconstpointer row, const SdCell *cell, GString *out)
{
  const SdJob *job = row;

  if (job->phase == SD_PHASE_PENDING && sd_reason_explain (out, job->reason))
    g_string_append_printf (out, " (%s)", job->reason);
}

static void
get_nice (gconstpointer row, SdCell *cell)
{
  cell->number = ((const SdJob *) row)->nice;
}

static void
get_exit (gconstpointer row, SdCell *cell)
{
  sd_job_append_exit (cell->scratch, row);
  cell->text = cell->scratch->str;
}

#define SHOWN SD_COLUMN_SHOWN
#define SEARCHED SD_COLUMN_SEARCHED
#define MEMBER(member) SD_MEMBER (SdJob, member)

/* clang-format off */
static const SdColumn columns[] = {
  { "id", N_("Job"), SD_KIND_TEXT, 7, SHOWN | SEARCHED, .get = get_id, .match = match_id },
  { "name", N_("Name"), SD_KIND_TEXT, 10, SHOWN | SEARCHED | SD_COLUMN_EXPANDS, MEMBER (name) },
  { "user", N_("User"), SD_KIND_TEXT, 6, SHOWN | SEARCHED, MEMBER (user) },
  { "account", N_("Account"), SD_KIND_TEXT, 9, SEARCHED, MEMBER (account) },
  { "partition", N_("Partition"), SD_KIND_LIST, 7, SHOWN | SEARCHED | SD_COLUMN_FACET, MEMBER (partition) },
  { "state", N_("State"), SD_KIND_TEXT, 10, SHOWN | SEARCHED | SD_COLUMN_RANKED | SD_COLUMN_FACET,
    .get = get_state, .show = sd_column_show_job_state, .explain = explain_state, .match = match_state,
    .knows = knows_state },
  { "elapsed", N_("Time / limit"), SD_KIND_DURATION, 13, SHOWN, .get = get_elapsed, .show = show_elapsed },
  { "limit", N_("Limit"), SD_KIND_DURATION, 8, 0, MEMBER (limit) },
  { "left", N_("Left"), SD_KIND_DURATION, 8, 0, .get = get_left, .show = show_if_known },
  { "when", N_("Left / start"), SD_KIND_TIME, 8, SHOWN,
    .get = get_when, .show = show_when, .explain = explain_expected_start },
  { "cpus", N_("CPUs"), SD_KIND_COUNT, 4, SHOWN, MEMBER (cpus) },
  { "gpus", N_("GPUs"), SD_KIND_COUNT, 4, SHOWN, MEMBER (gpus), .show = sd_cell_show_if_any },
  { "memory", N_("Memory"), SD_KIND_SIZE, 6, SHOWN, MEMBER (memory) },
  { "where", N_("Nodes or reason"), SD_KIND_TEXT, 16, SHOWN | SD_COLUMN_EXPANDS,
    .get = get_where, .show = show_where, .explain = explain_where },
  { "expected_start", N_("Est. start"), SD_KIND_TIME, 11, 0,
    .get = get_expected_start, .show = show_expected_start, .explain = explain_expected_start },
  { "nodelist", N_("Node list"), SD_KIND_HOSTS, 16, SEARCHED, MEMBER (nodelist) },
  { "reason", N_("Reason"), SD_KIND_TEXT, 16, SEARCHED, MEMBER (reason),
    .show = show_reason, .explain = explain_reason, .match = match_reason },
  { "nodes", N_("Nodes"), SD_KIND_COUNT, 5, 0, MEMBER (nodes) },
  { "tasks", N_("Array tasks"), SD_KIND_COUNT, 7, 0, MEMBER (tasks) },
  { "gpu_type", N_("GPU type"), SD_KIND_LIST, 8, 0, MEMBER (gpu_types) },
  { "qos", N_("QOS"), SD_KIND_TEXT, 8, 0, MEMBER (qos) },
  { "priority", N_("Priority"), SD_KIND_COUNT, 11, 0, MEMBER (priority) },
  { "nice", N_("Nice"), SD_KIND_COUNT, 5, 0, .get = get_nice },
  { "submit", N_("Submitted"), SD_KIND_TIME, 11, 0, MEMBER (submit) },
  { "start", N_("Started"), SD_KIND_TIME, 11, 0, .get = get_start, .show = show_if_known },
  { "end", N_("End"), SD_KIND_TIME, 11, 0, MEMBER (end), .show = show_if_known },
  { "exit", N_("Exit"), SD_KIND_TEXT, 12, 0, .get = get_exit },
  { "restarts", N_("Restarts"), SD_KIND_COUNT, 4, 0, MEMBER (restarts), .show = sd_cell_show_if_any },
  { "dependency", N_("Dependency"), SD_KIND_TEXT, 16, 0, MEMBER (dependency) },
  { "features", N_("Features"), SD_KIND_TEXT, 10, 0, MEMBER (features) },
  { "reservation", N_("Reservation"), SD_KIND_LIST, 10, 0, MEMBER (reservation) },
  { "licenses", N_("Licences"), SD_KIND_LIST, 10, 0, MEMBER (licenses) },
  { "required_nodes", N_("Required nodes"), SD_KIND_HOSTS, 14, 0, MEMBER (required_nodes) },
  { "excluded_nodes", N_("Excluded nodes"), SD_KIND_HOSTS, 14, 0, MEMBER (excluded_nodes) },
  { "planned_nodes", N_("Planned nodes"), SD_KIND_HOSTS, 14, 0, MEMBER (planned_nodes) },
  { "cluster", N_("Cluster"), SD_KIND_TEXT, 8, 0, MEMBER (cluster) },
  { "group", N_("Group"), SD_KIND_TEXT, 8, 0, MEMBER (group) },
  { "wckey", N_("WCKey"), SD_KIND_TEXT, 8, 0, MEMBER (wckey) },
  { "comment", N_("Comment"), SD_KIND_TEXT, 20, 0, MEMBER (comment) },
  { "work_dir", N_("Folder"), SD_KIND_TEXT, 24, 0, MEMBER (work_dir) },
  { "command", N_("Command"), SD_KIND_TEXT, 24, 0, MEMBER (command) },
  { 0 },
};
/* clang-format on */

static void
collect (const SdSnapshot *snapshot, gboolean everyone, GPtrArray *rows)
{
  GPtrArray *jobs = sd_snapshot_jobs (snapshot, everyone)->records;

  for (guint i = 0; jobs && i < jobs->len; i++)
    if (everyone
        || (snapshot->session && ((const SdJob *) jobs->pdata[i])->uid == snapshot->session->uid))
      g_ptr_array_add (rows, jobs->pdata[i]);
}

static gboolean
related (gconstpointer a, gconstpointer b)
{
  return ((const SdJob *) a)->family && ((const SdJob *) a)->family == ((const SdJob *) b)->family;
}

static gint64
sum (gint64 a, gint64 b)
{
  return a < 0 || b < 0 ? SD_UNKNOWN : a + b;
}

/* The most active member stands for the family; among finished ones, a failure does. */
static const SdJob *
find_leading (gconstpointer *members, guint count)
{
  const SdJob *leading = members[0];

  for (guint i = 1; i < count; i++)
    {
      const SdJob *job = members[i];

      if (job->phase < leading->phase
          || (job->phase == leading->phase && strcmp (leading->state, "COMPLETED") == 0))
        leading = job;
    }
  return leading;
}

/* An array's row has one task's resources, a heterogeneous job's those of all components. */
static gpointer
fold (gconstpointer *members, guint count, GStringChunk *texts)
{
  const SdJob *leading = find_leading (members, count);
  SdJob *group = g_new (SdJob, 1);
  g_autoptr (GString) text = g_string_new (NULL);
  SdStateCounts counts = { 0 };

  *group = *leading;
  for (guint i = 0; i < count; i++)
    {
      const SdJob *job = members[i];

      sd_state_counts_add (&counts, job->state, job->tasks);
      if (job == leading)
        continue;
      group->tasks = MIN ((gint64) group->tasks + job->tasks, G_MAXINT32);
      if (job->flags & SD_JOB_HETEROGENEOUS)
        {
          group->cpus = sum (group->cpus, job->cpus);
          group->gpus = sum (group->gpus, job->gpus);
          group->memory = sum (group->memory, job->memory);
          group->nodes = sum (group->nodes, job->nodes);
        }
    }
  g_string_printf (text, sd_job_is_array (group) ? "%d_*" : "%d+*", group->family);
  group->key = g_string_chunk_insert (texts, text->str);
  sd_state_counts_append (&counts, g_string_truncate (text, 0));
  group->reason = g_string_chunk_insert (texts, text->str);
  group->task_list = group->nodelist = "";
  group->exit_status = SD_UNKNOWN;
  group->flags |= SD_JOB_GROUP;
  return group;
}

const SdPage sd_jobs_page = {
  "jobs",
  N_ ("Jobs"),
  SD_PLURAL ("%'u job", "%'u jobs"),
  N_ ("No jobs are in the queue"),
  .target = SD_TARGET_JOB,
  .source = SD_SOURCE_JOBS,
  .fields = SD_SOURCE_JOB_FIELDS,
  .columns = columns,
  .sort = "state",
  .hosts = "nodelist",
  .collect = collect,
  .related = related,
  .fold = fold,
  .summarize = sd_job_summarize,
};
