/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/job.h"
#include "core/summary.h"
#include "core/text.h"

#include <glib/gi18n.h>

static void
add_owner (SdSummary *summary, const SdJob *job)
{
  GString *line = sd_summary_line (summary, _ ("Owner"));

  sd_markup_append_link (line, "", job->user, &sd_jobs_page, "user", job->user);
  if (*job->account)
    {
      sd_markup_append (line, " · ", "%s", _ ("account"));
      sd_markup_append_link (line, " ", job->account, &sd_jobs_page, "account", job->account);
    }
  if (*job->qos)
    sd_markup_append (line, " · ", _ ("QOS %s"), job->qos);
}

static void
append_memory (GString *line, const SdJob *job, const SdSession *session)
{
  g_autofree char *total = job->memory > 0 ? sd_format_size (job->memory) : NULL;
  g_autofree char *each = job->memory_request > 0 ? sd_format_size (job->memory_request) : NULL;

  if (total)
    sd_markup_append (line, ", ", _ ("%s of memory"), total);
  /* Components have requests of their own. */
  if (job->flags & SD_JOB_GROUP && job->flags & SD_JOB_HETEROGENEOUS)
    return;
  if (job->memory_request == 0 && session && session->flags & SD_SITE_COUNTS_MEMORY)
    sd_markup_append (line, total ? " " : ", ", "%s",
                      total ? _ ("(all of each node’s)") : _ ("all of each node’s memory"));
  else if (each && total && job->memory_request != job->memory)
    sd_markup_append (line, " ",
                      job->flags & SD_JOB_MEMORY_PER_GPU   ? _ ("(%s per GPU)")
                      : job->flags & SD_JOB_MEMORY_PER_CPU ? _ ("(%s per CPU)")
                                                           : _ ("(%s per node)"),
                      each);
}

static void
add_resources (SdSummary *summary, const SdJob *job)
{
  GString *line = sd_summary_line (summary, sd_job_is_array (job)            ? _ ("Each task")
                                            : job->phase == SD_PHASE_PENDING ? _ ("Asks for")
                                                                             : _ ("Resources"));

  if (job->nodes > 0)
    sd_markup_append (line, ", ", ngettext ("%'d node", "%'d nodes", job->nodes), job->nodes);
  if (job->cpus > 0)
    sd_markup_append (line, ", ", ngettext ("%'d CPU", "%'d CPUs", job->cpus), job->cpus);
  append_memory (line, job, summary->cell.snapshot->session);
  if (job->gpus > 0)
    sd_markup_append (line, ", ", ngettext ("%'d GPU", "%'d GPUs", job->gpus), job->gpus);
  if (*job->gpu_types)
    sd_markup_append (line, " ", "(%s)", job->gpu_types);
}

static void
add_time (SdSummary *summary, const SdJob *job)
{
  GString *line = sd_summary_line (summary, _ ("Time"));
  g_autoptr (GString) limit = g_string_new (NULL);
  g_autofree char *elapsed = sd_format_duration (sd_job_elapsed (job, summary->cell.now));
  gint64 left = sd_job_left (job, summary->cell.now);

  sd_append_number (limit, SD_KIND_DURATION, sd_number (job->limit), 0);
  if (job->phase != SD_PHASE_PENDING)
    sd_markup_append (line, "", _ ("%s used"), elapsed);
  if (left >= 0)
    {
      g_autofree char *text = sd_format_duration (left);

      sd_markup_append (line, ", ", _ ("%s left"), text);
    }
  sd_markup_append (line, " · ", _ ("limit: %s"), limit->str);
}

void
sd_job_summarize (gconstpointer row, SdSummary *summary)
{
  static const char *const plain[]
      = { "expected_start", "submit",         "start",         "end",
          "dependency",     "features",       "licenses",      "reservation",
          "required_nodes", "excluded_nodes", "planned_nodes", "restarts",
          "comment",        "work_dir",       "command" };
  const SdJob *job = row;

  g_string_printf (summary->title, _ ("Job %s"), sd_job_id (job, summary->cell.scratch));
  sd_append_line (g_string_append (summary->title, " · "), job->name);
  if (job->flags & SD_JOB_GROUP)
    sd_markup_append (
        sd_summary_line (summary, sd_job_is_array (job) ? _ ("Tasks") : _ ("Components")), "", "%s",
        job->reason);
  else
    {
      sd_summary_column (summary, "state");
      sd_summary_column (summary, "reason");
      sd_summary_column (summary, "exit");
      if (job->phase == SD_PHASE_FINISHED && summary->cell.snapshot->session
          && summary->cell.snapshot->session->accounting)
        sd_markup_append_link (sd_summary_line (summary, _ ("History")), "",
                               _ ("How well did it run?"), &sd_history_page, "id", job->key);
      if (job->tasks > 1)
        sd_summary_column (summary, "tasks");
    }
  add_owner (summary, job);
  sd_summary_links (summary, _ ("Partition"), job->partition, &sd_partitions_page, "name");
  sd_summary_column (summary, "nodelist");
  add_resources (summary, job);
  add_time (summary, job);
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    sd_summary_column (summary, plain[i]);
}
