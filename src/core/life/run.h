/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What follows from one accounting record. Efficiencies are percent, and NAN where nothing was
 * measured. They are seff's. */
#pragma once

#include "core/plot.h"
#include "core/summary.h"

/* Whether it is the row of a whole array or heterogeneous job. */
gboolean sd_run_is_family (const SdRun *run);
double sd_run_cpu_efficiency (const SdRun *run);
double sd_run_memory_efficiency (const SdRun *run);
double sd_run_time_efficiency (const SdRun *run);
/* Whether it ended badly, and was not just requeued or cancelled. */
gboolean sd_run_has_failed (const SdRun *run);
/* Whether a later attempt can follow it. */
gboolean sd_run_was_interrupted (const SdRun *run);

/* "#SBATCH" lines that fit what it used, with headroom; NULL where too little is known. */
char *sd_run_advice (const SdRun *run);
/* The post-mortem. */
void sd_run_summarize (gconstpointer row, SdSummary *summary);

/* The row of a folded array, heterogeneous job or series of attempts. */
typedef struct
{
  SdRun run;
  const char *outcomes; /* "97 completed, 3 failed" */
  const char *failed;   /* an array's tasks whose last attempt failed, as a range */
  double core_seconds;  /* of all members together */
} SdRunGroup;

/* Each adds SdPlots. @runs holds SdRuns. */
void sd_runs_plot (GPtrArray *runs, gint64 since, gint64 until, GPtrArray *plots);
/* For the tasks of the array of @group among the table @records. */
void sd_array_plot (GPtrArray *records, const SdRun *group, GPtrArray *plots);
