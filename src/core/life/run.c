/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/run.h"

#include "core/text.h"

#include <string.h>

#define HEADROOM 1.25
/* Memory is sampled, usually every 30 s, so a shorter job's peak says little. */
#define SHORTEST_SAMPLED 60

gboolean
sd_run_is_family (const SdRun *run)
{
  return run->flags & SD_JOB_GROUP && run->family;
}

double
sd_run_cpu_efficiency (const SdRun *run)
{
  /* seff counts whole seconds, which would spoil a mean. */
  double used = sd_run_is_family (run) ? run->cpu_ms / 1000.0 : round (run->cpu_ms / 1000.0);

  return run->cpu_ms < 0 || run->elapsed <= 0 || run->cpus <= 0
             ? NAN
             : 100 * used / run->elapsed / run->cpus;
}

double
sd_run_memory_efficiency (const SdRun *run)
{
  return run->peak_kib < 0 || run->memory <= 0 ? NAN : 100.0 * run->peak_kib / 1024 / run->memory;
}

double
sd_run_time_efficiency (const SdRun *run)
{
  return run->limit <= 0 || run->start < 0 ? NAN : 100.0 * run->elapsed / run->limit;
}

gboolean
sd_run_has_failed (const SdRun *run)
{
  return sd_list_has ("FAILED,TIMEOUT,OUT_OF_MEMORY,NODE_FAIL,BOOT_FAIL,DEADLINE", run->state);
}

gboolean
sd_run_was_interrupted (const SdRun *run)
{
  return sd_list_has ("REQUEUED,RESIZING,NODE_FAIL,PREEMPTED,BOOT_FAIL", run->state);
}

static gint64
round_up (double value, gint64 unit)
{
  return (gint64) ceil (value / unit) * unit;
}

static void
advise_time (GString *out, const SdRun *run)
{
  gint64 seconds = strcmp (run->state, "TIMEOUT") == 0 ? 2 * (gint64) MAX (run->limit, run->elapsed)
                   : strcmp (run->state, "COMPLETED") == 0
                       ? round_up (run->elapsed * HEADROOM + 2 * SD_MINUTE,
                                   (run->elapsed > 2 * SD_HOUR ? 30 : 5) * SD_MINUTE)
                       : 0;

  if (!seconds)
    return;
  sd_append_clock (g_string_append (out, "#SBATCH --time="), seconds);
  g_string_append_c (out, '\n');
}

/* Memory is asked for per node, and the tasks need not be spread evenly. */
static void
advise_memory (GString *out, const SdRun *run)
{
  int nodes = MAX (run->nodes, 1);
  double kib = nodes == 1 ? run->peak_kib
                          : MIN (run->peak_kib,
                                 run->task_kib * ceil ((double) MAX (run->processes, 1) / nodes));
  double mib = strcmp (run->state, "OUT_OF_MEMORY") == 0 ? 2.0 * run->memory / nodes
               : run->elapsed >= SHORTEST_SAMPLED        ? kib / 1024 * HEADROOM
                                                         : 0;

  if (mib > 2048)
    g_string_append_printf (out, "#SBATCH --mem=%" G_GINT64_FORMAT "G\n",
                            round_up (mib, 1024) / 1024);
  else if (mib > 0)
    g_string_append_printf (out, "#SBATCH --mem=%" G_GINT64_FORMAT "M\n", round_up (mib, 100));
}

char *
sd_run_advice (const SdRun *run)
{
  GString *out = g_string_new (NULL);
  double busy = ceil (sd_run_cpu_efficiency (run) / 100 * run->cpus * HEADROOM);

  if (!(run->flags & SD_JOB_STEP) && !sd_run_is_family (run)
      && sd_list_has ("COMPLETED,TIMEOUT,OUT_OF_MEMORY", run->state))
    {
      advise_time (out, run);
      advise_memory (out, run);
      /* A job can ask for many tasks and start none; each would get this many CPUs. */
      if (run->processes == 1 && run->nodes == 1 && run->elapsed >= SHORTEST_SAMPLED
          && busy <= run->cpus / 2.0 && run->cpus > 1)
        g_string_append_printf (out, "#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=%d\n",
                                (int) MAX (busy, 1));
    }
  return g_string_free (out, !out->len);
}
