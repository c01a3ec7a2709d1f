/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "runs.h"

#include <string.h>

#define MIB G_GINT64_CONSTANT (1024)
#define GIB (1024 * MIB)
#define CLOCK(hours, minutes, seconds) ((hours) *SD_HOUR + (minutes) *SD_MINUTE + (seconds))

/* The text of one line of the post-mortem, or NULL. */
static char *
line_of (const SdRun *draft, const char *label)
{
  g_autoptr (SdSnapshot) snapshot = sd_snapshot_new (NULL);
  SdRun *run = sample_run_record (draft);
  SdSummary *summary = sd_summary_new (&sd_history_page, run, snapshot, NOW);
  char *text = NULL;

  for (guint i = 0; !text && i < summary->lines->len; i++)
    if (strcmp (g_array_index (summary->lines, SdSummaryLine, i).label, label) == 0)
      text = sd_markup_to_text (g_array_index (summary->lines, SdSummaryLine, i).markup->str);
  sd_summary_free (summary);
  sd_record_unref (run);
  return text;
}

static void
assert_mentions (const SdRun *run, const char *label, const char *words)
{
  g_autofree char *text = line_of (run, label);

  if (!text || !strstr (text, words))
    g_assert_cmpstr (text, ==, words);
}

/* From the user documentation of the Merlin (PSI), Casper (NCAR) and Geneva clusters. */
static void
test_published (void)
{
  SdRun run = sample_run ("COMPLETED", 8, CLOCK (0, 6, 38));

  run.cpu_ms = CLOCK (0, 26, 15) * 1000;
  run.peak_kib = llround (60.73 * MIB);
  run.memory = 32000;
  assert_takes (line_of (&run, "CPU"),
                "49.47 % · 00:26:15 used of 00:53:04, which is 00:06:38 on 8 CPUs");
  assert_mentions (&run, "Memory", "0.19 % · ");
  assert_mentions (&run, "Time", "<1 % · 00:06:38 of a limit of 1-00:00:00");

  run = sample_run ("COMPLETED", 30, CLOCK (0, 44, 20));
  run.cpu_ms = CLOCK (2, 20, 53) * 1000;
  run.peak_kib = llround (104.03 * GIB);
  run.memory = 200 * 1024;
  assert_mentions (&run, "CPU", "10.59 % · 02:20:53 used of 22:10:00");
  assert_mentions (&run, "Memory", "52.0");

  run = sample_run ("TIMEOUT", 12, CLOCK (6, 0, 0));
  run.cpu_ms = 22151;
  run.exit_status = 15;
  assert_mentions (&run, "CPU", "0.01 % · 00:00:22 used of 3-00:00:00");
  assert_takes (line_of (&run, "Outcome"), "The job was stopped at its time limit.");
}

static void
test_not_measured (void)
{
  SdRun run = sample_run ("COMPLETED", 1, 100);

  assert_mentions (&run, "CPU", "Not measured");
  assert_mentions (&run, "Memory", "Not measured");
  run.cpu_ms = 0;
  assert_mentions (&run, "CPU", "0.00 %");
  run.elapsed = 0;
  assert_mentions (&run, "CPU", "Not measured");
  run.peak_kib = 5;
  run.memory = run.limit = SD_UNKNOWN;
  g_assert_true (isnan (sd_run_memory_efficiency (&run)));
  run.limit = SD_UNLIMITED;
  g_assert_true (isnan (sd_run_time_efficiency (&run)));
  run.start = SD_UNKNOWN;
  assert_mentions (&run, "CPU", "it never ran");
  run.end = SD_UNKNOWN;
  assert_mentions (&run, "CPU", "until it has ended");
}

static void
test_notes (void)
{
  SdRun run = sample_run ("COMPLETED", 1, 100);

  run.cpu_ms = 200000;
  run.peak_kib = 1500 * MIB;
  run.processes = 4;
  assert_mentions (&run, "CPU", "200.00 %");
  assert_mentions (&run, "CPU", "Above 100 %");
  assert_mentions (&run, "Memory", "An estimate: the sum of the peaks of 4 tasks. Above 100 %");
}

static void
test_endings (void)
{
  static const struct
  {
    const char *state;
    int status;
    const char *outcome, *help;
  } endings[] = {
    { "FAILED", 1 << 8, "(exit code 1)", "last lines" },
    { "FAILED", 127 << 8, "(exit code 127)", "not found" },
    { "FAILED", 9, "(signal 9 (Killed))", "out of memory" },
    { "FAILED", (128 + 11) << 8, "(exit code 139)", "bad memory access" },
    { "OUT_OF_MEMORY", 125, "more memory than it asked for.", "Ask for more memory" },
    { "TIMEOUT", 0, "time limit", "Ask for more time" },
    { "NODE_FAIL", 1 << 8, "went down.", "not the job’s fault" },
    { "PREEMPTED", 0, "give way", "not preempted" },
  };
  SdRun run;

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      run = sample_run (endings[i].state, 1, 10);
      run.exit_status = endings[i].status;
      assert_mentions (&run, "Outcome", endings[i].outcome);
      assert_mentions (&run, "What helps", endings[i].help);
    }
  run = sample_run ("CANCELLED", 1, 10);
  run.ended_by = "<b>&%s";
  assert_takes (line_of (&run, "Outcome"), "<b>&%s cancelled the job.");
  assert_takes (line_of (&run, "What helps"), "(null)");
  run.start = SD_UNKNOWN;
  assert_mentions (&run, "Outcome", "before it started");
}

static void
test_request (void)
{
  SdRun run = sample_run ("COMPLETED", 16, SD_HOUR);

  assert_takes (sd_run_advice (&run), "#SBATCH --time=01:20:00\n");
  run.cpu_ms = 3 * SD_HOUR * 1000;
  run.peak_kib = run.task_kib = 700 * MIB;
  assert_takes (sd_run_advice (&run), "#SBATCH --time=01:20:00\n#SBATCH --mem=900M\n"
                                      "#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=4\n");

  /* Memory is asked for per node. */
  run.nodes = 2;
  run.processes = 8;
  run.peak_kib = 30 * GIB;
  run.task_kib = 4 * GIB;
  assert_takes (sd_run_advice (&run), "#SBATCH --time=01:20:00\n#SBATCH --mem=20G\n");

  /* What a job used before it was killed says nothing of what it needs. */
  run.state = "OUT_OF_MEMORY";
  run.memory = 32 * 1024;
  assert_takes (sd_run_advice (&run), "#SBATCH --mem=32G\n");
  run.state = "TIMEOUT";
  assert_takes (sd_run_advice (&run), "#SBATCH --time=2-00:00:00\n#SBATCH --mem=20G\n");
  run.state = "FAILED";
  assert_takes (sd_run_advice (&run), "(null)");

  run = sample_run ("COMPLETED", 4, 10);
  run.cpu_ms = run.peak_kib = 1000;
  assert_takes (sd_run_advice (&run), "#SBATCH --time=00:05:00\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/post-mortem/published", test_published);
  g_test_add_func ("/post-mortem/not-measured", test_not_measured);
  g_test_add_func ("/post-mortem/notes", test_notes);
  g_test_add_func ("/post-mortem/endings", test_endings);
  g_test_add_func ("/post-mortem/request", test_request);
  return g_test_run ();
}
