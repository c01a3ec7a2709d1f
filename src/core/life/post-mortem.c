/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a job ended and how well it ran, in words, with the working shown. */
#include "core/job.h"
#include "core/life/run.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/wait.h>

static const char *
what_helps (const SdRun *run)
{
  static const struct
  {
    const char *state, *advice;
  } advice[] = {
    { "OUT_OF_MEMORY", N_ ("Ask for more memory, or make the program hold less at once.") },
    { "TIMEOUT",
      N_ ("Ask for more time, or have the program save its state and carry on in a next job.") },
    { "NODE_FAIL", N_ ("It was not the job’s fault. Submit it again; with --requeue Slurm does "
                       "that by itself.") },
    { "BOOT_FAIL", N_ ("It was not the job’s fault. Submit it again.") },
    { "PREEMPTED",
      N_ ("Have the program save its state, or use a partition or QOS that is not preempted.") },
    { "DEADLINE", N_ ("Give it a later deadline or a shorter time limit.") },
  };
  int status = MAX (run->exit_status, 0),
      signal = WIFSIGNALED (status) ? WTERMSIG (status) : WEXITSTATUS (status) - 128;

  for (guint i = 0; i < G_N_ELEMENTS (advice); i++)
    if (strcmp (advice[i].state, run->state) == 0)
      return _ (advice[i].advice);
  if (strcmp (run->state, "FAILED") != 0)
    return "";
  return signal == 9
             ? _ ("Something killed it outright, which is often the system running out of memory.")
         : signal == 11 || signal == 7
             ? _ ("The program crashed on a bad memory access. Its output may say where.")
         : signal == 4 ? _ ("The program was built for a newer processor than the node has.")
         : WEXITSTATUS (status) == 127
             ? _ ("A command was not found. Check its spelling, and that its module is loaded.")
         : WEXITSTATUS (status) == 126
             ? _ ("A command could not be run. Check that the file is executable.")
             : _ ("The last lines of its output usually say what went wrong.");
}

static void
add_ending (SdSummary *summary, const SdRun *run)
{
  const SdState *state = sd_job_state (run->state);
  GString *line = sd_summary_line (summary, _ ("Outcome"));
  g_autoptr (GString) status = g_string_new (NULL);

  if (*run->ended_by)
    sd_markup_append (line, "",
                      run->start < 0 ? _ ("%s cancelled the job before it started.")
                                     : _ ("%s cancelled the job."),
                      run->ended_by);
  else
    sd_markup_append (line, "", "%s",
                      strcmp (run->state, "REQUEUED") == 0
                          ? _ ("This attempt was ended, and the job went back to the queue.")
                      : state ? _ (state->meaning)
                              : run->state);
  sd_append_exit (status, run->exit_status, run->state);
  if (strcmp (run->state, "FAILED") == 0 && status->len)
    sd_markup_append (line, " ", "(%s)", status->str);
  sd_markup_append (sd_summary_line (summary, _ ("What helps")), "", "%s", what_helps (run));
}

static char *
format_clock (gint64 seconds)
{
  GString *text = g_string_new (NULL);

  sd_append_clock (text, seconds);
  return g_string_free (text, FALSE);
}

static const char *
not_measured (const SdRun *run)
{
  return run->end < 0     ? _ ("Not measured until it has ended.")
         : run->start < 0 ? _ ("Not measured: it never ran.")
                          : _ ("Not measured: it was too short, or the site collects no usage.");
}

static void
add_cpu (SdSummary *summary, const SdRun *run)
{
  GString *line = sd_summary_line (summary, _ ("CPU"));
  double efficiency = sd_run_cpu_efficiency (run);
  g_autofree char *used = format_clock (llround (MAX (run->cpu_ms, 0) / 1000.0));
  g_autofree char *held = format_clock ((gint64) run->elapsed * MAX (run->cpus, 0));
  g_autofree char *elapsed = format_clock (run->elapsed);

  if (isnan (efficiency))
    sd_markup_append (line, "", "%s", not_measured (run));
  else
    sd_markup_append (line, "",
                      ngettext ("%.2f %% · %s used of %s, which is %s on %'d CPU",
                                "%.2f %% · %s used of %s, which is %s on %'d CPUs", run->cpus),
                      efficiency, used, held, elapsed, run->cpus);
  if (efficiency > 100)
    sd_markup_append (line, ". ", "%s", _ ("Above 100 %, it used CPUs that it had not asked for."));
}

static void
add_memory (SdSummary *summary, const SdRun *run)
{
  GString *line = sd_summary_line (summary, _ ("Memory"));
  double efficiency = sd_run_memory_efficiency (run);
  g_autofree char *peak = sd_format_size (MAX (run->peak_kib, 0) / 1024.0);
  g_autofree char *held = sd_format_size (MAX (run->memory, 0));

  if (isnan (efficiency))
    sd_markup_append (line, "", "%s", not_measured (run));
  else
    sd_markup_append (line, "", _ ("%.2f %% · a peak of %s of %s"), efficiency, peak, held);
  if (!isnan (efficiency) && run->processes > 1)
    sd_markup_append (line, ". ",
                      ngettext ("An estimate: the peak of %'d task.",
                                "An estimate: the sum of the peaks of %'d tasks.", run->processes),
                      run->processes);
  if (efficiency > 100)
    sd_markup_append (
        line, " ", "%s",
        _ ("Above 100 %, it used more than it had asked for, or shared pages were counted twice."));
}

static void
add_time (SdSummary *summary, const SdRun *run)
{
  GString *line = sd_summary_line (summary, _ ("Time"));
  g_autofree char *elapsed = format_clock (run->elapsed);
  g_autofree char *limit = format_clock (MAX (run->limit, 0));
  g_autoptr (GString) share = g_string_new (NULL);

  sd_append_number (share, SD_KIND_PERCENT, sd_run_time_efficiency (run), 0);
  if (!isnan (sd_run_time_efficiency (run)))
    sd_markup_append (line, "", _ ("%s · %s of a limit of %s"), share->str, elapsed, limit);
  else if (run->start >= 0)
    sd_markup_append (line, "", "%s", elapsed);
}

static void
add_advice (SdSummary *summary, const SdRun *run)
{
  g_autofree char *advice = sd_run_advice (run);
  g_auto (GStrv) lines = advice ? g_strsplit (advice, "\n", -1) : NULL;
  GString *line = sd_summary_line (summary, _ ("Next time"));

  for (guint i = 0; lines && *lines[i]; i++)
    sd_markup_append (line, " ", "%s", lines[i] + strlen ("#SBATCH "));
  if (advice)
    sd_markup_append_copy_link (line, " · ", _ ("Copy as #SBATCH lines"), advice);
}

static void
add_group (SdSummary *summary, const SdRunGroup *group)
{
  GString *line;

  sd_markup_append (sd_summary_line (summary, _ ("Outcomes")), "", "%s", group->outcomes);
  line = sd_summary_line (summary, _ ("Failed tasks"));
  sd_markup_append (line, "", "%s", group->failed);
  if (*group->failed)
    sd_markup_append_copy_link (line, " · ", _ ("Copy for --array"), group->failed);
}

void
sd_run_summarize (gconstpointer row, SdSummary *summary)
{
  static const char *const plain[]
      = { "user",   "account", "partition", "nodelist", "submit",
          "waited", "start",   "end",       "work_dir", "submit_line" };
  const SdRun *run = row;

  g_string_printf (summary->title, run->flags & SD_JOB_STEP ? _ ("Step %s") : _ ("Job %s"),
                   run->id);
  sd_append_line (g_string_append (summary->title, " · "), run->name);
  if (run->flags & SD_JOB_GROUP)
    add_group (summary, row);
  if (sd_run_is_family (run))
    {
      sd_summary_column (summary, "cpu_efficiency");
      sd_summary_column (summary, "memory_efficiency");
    }
  else
    {
      if (run->flags & SD_JOB_STEP)
        sd_summary_column (summary, "state");
      else
        add_ending (summary, run);
      add_cpu (summary, run);
      add_memory (summary, run);
      add_time (summary, run);
      add_advice (summary, run);
    }
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    sd_summary_column (summary, plain[i]);
}
