/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How the History page folds, and the data of its charts. */
#include "core/hostlist.h"
#include "core/text.h"
#include "runs.h"

#include <string.h>

#define MIDNIGHT (NOW - 8 * SD_HOUR)

static void
add (GPtrArray *records, const char *key, SdRun draft)
{
  g_autofree char *id = g_strndup (key, strcspn (key, "/"));
  const char *task = strchr (id, '_');

  draft.key = key;
  draft.id = id;
  draft.job_id = (int) g_ascii_strtoll (id, NULL, 10);
  draft.family = task || draft.flags & SD_JOB_HETEROGENEOUS ? draft.job_id : 0;
  draft.task = task ? (int) g_ascii_strtoll (task + 1, NULL, 10) : SD_UNKNOWN;
  g_ptr_array_add (records, sample_run_record (&draft));
}

static SdView *
view_of (GPtrArray *records, GHashTable *expanded)
{
  g_autoptr (SdSnapshot) snapshot = sd_snapshot_new (NULL);

  return sd_view_new (snapshot,
                      &(SdQuery){ &sd_history_page, .records = records, .expanded = expanded });
}

static double
number_of (const SdView *view, guint row, const char *column)
{
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, view->snapshot, NOW);
  sd_cell_get (&cell, sd_page_column (view->page, column, NULL), sd_view_row (view, row)->item);
  return cell.number;
}

static void
test_attempts (void)
{
  g_autoptr (GPtrArray) records = sd_records_new (0);
  g_autoptr (GHashTable) expanded = sd_name_set_new ();
  g_autoptr (SdView) view = NULL;
  SdRun first = sample_run ("REQUEUED", 1, 10), step = first;

  first.steps = 1;
  step.flags = SD_JOB_STEP;
  add (records, "7/100", first);
  add (records, "7/100/batch", step);
  add (records, "7/200", sample_run ("COMPLETED", 1, 20));
  /* An id that has come round again. */
  add (records, "8/100", sample_run ("COMPLETED", 1, 10));
  add (records, "8/900", sample_run ("FAILED", 1, 10));
  g_hash_table_add (expanded, g_strdup ("7/100*"));
  g_hash_table_add (expanded, g_strdup ("7/100"));
  view = view_of (records, expanded);
  assert_takes (sample_keys (view), "7/100* 7/100 7/100/batch 7/200 8/100 8/900");
  g_assert_cmpfloat (number_of (view, 0, "elapsed"), ==, 20);
  assert_takes (sd_run_advice (sd_view_row (view, 0)->item), "#SBATCH --time=00:05:00\n");
}

static void
test_components (void)
{
  g_autoptr (GPtrArray) records = sd_records_new (0);
  g_autoptr (SdView) view = NULL;
  SdRun small = sample_run ("COMPLETED", 4, 10), large = sample_run ("COMPLETED", 16, 10);

  small.flags = large.flags = SD_JOB_HETEROGENEOUS;
  small.cpu_ms = 40000;
  large.cpu_ms = 60000;
  add (records, "5+0/1", large);
  add (records, "5+1/1", small);
  view = view_of (records, NULL);
  g_assert_cmpfloat (number_of (view, 0, "cpus"), ==, 20);
  g_assert_cmpfloat (number_of (view, 0, "memory"), ==, small.memory + large.memory);
  g_assert_cmpfloat (number_of (view, 0, "cpu_efficiency"), ==, 50);
}

static void
test_failed_tasks (void)
{
  static const char *const tasks[][2]
      = { { "5_0/1", "FAILED" },    { "5_1/1", "TIMEOUT" },   { "5_2/1", "OUT_OF_MEMORY" },
          { "5_3/1", "NODE_FAIL" }, { "5_3/2", "COMPLETED" }, { "5_4/1", "FAILED" },
          { "5_9/1", "FAILED" },    { "5_10/1", "FAILED" } };
  g_autoptr (GPtrArray) records = sd_records_new (0);
  g_autoptr (SdView) view = NULL;
  const SdRunGroup *group;

  for (guint i = 0; i < G_N_ELEMENTS (tasks); i++)
    add (records, tasks[i][0], sample_run (tasks[i][1], 2, 900));
  view = view_of (records, NULL);
  group = sd_view_row (view, 0)->item;
  g_assert_cmpstr (group->run.id, ==, "5_*");
  g_assert_cmpstr (group->failed, ==, "0-2,4,9-10");
  g_assert_cmpint (group->run.tasks, ==, 7);
  g_assert_cmpfloat (number_of (view, 0, "core_hours"), ==, 4);
  g_assert_true (isnan (number_of (view, 0, "cpu_efficiency")));
  g_assert_true (isnan (number_of (view, 0, "memory_efficiency")));
}

static void
test_means (void)
{
  g_autoptr (GPtrArray) records = sd_records_new (0);
  g_autoptr (SdView) view = NULL;
  SdRun task = sample_run ("COMPLETED", 1, 2);

  add (records, "5_1/1", task);
  task.cpu_ms = 1000;
  task.peak_kib = 102400;
  add (records, "5_2/1", task);
  task.cpu_ms = 2000;
  task.peak_kib = 307200;
  add (records, "5_3/1", task);
  view = view_of (records, NULL);
  g_assert_cmpfloat (number_of (view, 0, "cpu_efficiency"), ==, 75);
  g_assert_cmpfloat (number_of (view, 0, "memory_efficiency"), ==, 20);
}

/* The values of the plot's series, without the zeros of bars; x is in @units from @origin. */
static char *
points_of (GPtrArray *plots, const char *title, double origin, double unit)
{
  GString *text = g_string_new (NULL);

  for (guint p = 0; p < plots->len; p++)
    {
      const SdPlot *plot = plots->pdata[p];

      for (guint s = 0; g_str_has_prefix (plot->title, title) && s < plot->series->len; s++)
        {
          const SdSeries *series = plot->series->pdata[s];

          for (guint i = 0; i < series->points->len; i++)
            {
              SdPoint point = g_array_index (series->points, SdPoint, i);

              if (plot->x_kind == SD_KIND_TEXT)
                sd_append_item (text, " ", "%s:%g", series->name, point.y);
              else if (point.y != 0 || plot->style != SD_PLOT_BARS)
                sd_append_item (text, " ", "%g:%g", (point.x - origin) / unit, point.y);
            }
        }
    }
  return g_string_free (text, FALSE);
}

static void
test_charts (void)
{
  g_autoptr (GPtrArray) runs = sd_records_new (0);
  g_autoptr (GPtrArray) plots = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_plot_free);
  SdRun run = sample_run ("COMPLETED", 2, 2 * SD_DAY);

  sd_runs_plot (runs, NOW - SD_DAY, NOW, plots);
  g_assert_cmpuint (plots->len, ==, 4);
  g_ptr_array_set_size (plots, 0);

  run.gpus = 1;
  run.peak_kib = 256000;
  add (runs, "1/1", run);
  run = sample_run ("CANCELLED", 64, 0);
  run.start = SD_UNKNOWN;
  run.tasks = 5;
  add (runs, "2/1", run);
  /* The first hour lies before the range, and the last two after it. */
  sd_runs_plot (runs, NOW + SD_HOUR, NOW + 46 * SD_HOUR, plots);
  assert_takes (points_of (plots, "Core-hours", MIDNIGHT, SD_DAY), "0:30 1:48 2:12");
  assert_takes (points_of (plots, "GPU-hours", MIDNIGHT, SD_DAY), "0:15 1:24 2:6");
  assert_takes (points_of (plots, "Outcomes", 0, 1), "Cancelled:5 Completed:1");
  assert_takes (points_of (plots, "Time used", 0, 1), "86400:172800");
  assert_takes (points_of (plots, "Memory used", 0, 1), "1000:250");
}

static void
test_spread (void)
{
  g_autoptr (GPtrArray) records = sd_records_new (0);
  g_autoptr (GPtrArray) plots = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_plot_free);
  SdRun task = sample_run ("COMPLETED", 1, 12), step = task;

  step.flags = SD_JOB_STEP;
  add (records, "5_1/1", task);
  add (records, "5_1/1/batch", step);
  add (records, "5_2/1", task);
  add (records, "5_3/1", sample_run ("COMPLETED", 1, 200));
  add (records, "50_1/1", task);
  sd_array_plot (records, records->pdata[0], plots);
  assert_takes (points_of (plots, "Tasks by time", 0, 1), "10:2 190:1");
  assert_takes (points_of (plots, "Tasks by peak", 0, 1), "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/attempts", test_attempts);
  g_test_add_func ("/history/components", test_components);
  g_test_add_func ("/history/failed-tasks", test_failed_tasks);
  g_test_add_func ("/history/means", test_means);
  g_test_add_func ("/history/charts", test_charts);
  g_test_add_func ("/history/spread", test_spread);
  return g_test_run ();
}
