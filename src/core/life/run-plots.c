/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The charts of the History page. */
#include "core/life/run.h"

#include <glib/gi18n.h>

#define MOST_DAYS 400
#define MOST_POINTS 1000
#define BINS 20

/* The local midnights from before @since to after @until; of a long range, its end. */
static GArray *
list_days (gint64 since, gint64 until)
{
  g_autoptr (GDateTime) start
      = g_date_time_new_from_unix_local (MAX (since, until - MOST_DAYS * SD_DAY));
  g_autoptr (GDateTime) first
      = g_date_time_new_local (g_date_time_get_year (start), g_date_time_get_month (start),
                               g_date_time_get_day_of_month (start), 0, 0, 0);
  GArray *days = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (gint64 midnight = 0; midnight <= until;)
    {
      g_autoptr (GDateTime) day = g_date_time_add_days (first, days->len);

      midnight = g_date_time_to_unix (day);
      g_array_append_val (days, midnight);
    }
  return days;
}

static void
plot_hours (GPtrArray *runs, gint64 since, gint64 until, gboolean gpus, GPtrArray *plots)
{
  g_autoptr (GArray) days = list_days (since, until);
  const gint64 *midnights = (const gint64 *) (gconstpointer) days->data;
  g_autofree double *hours = g_new0 (double, days->len);
  gboolean any = FALSE;
  SdSeries *series;
  SdPlot *plot;

  for (guint i = 0; i < runs->len; i++)
    {
      const SdRun *run = runs->pdata[i];
      gint64 from = MAX (run->start, since), to = MIN (run->start + run->elapsed, until),
             count = gpus ? run->gpus : run->cpus;

      if (run->start < 0 || count <= 0)
        continue;
      any = TRUE;
      for (guint day = MAX ((from - midnights[0]) / SD_DAY - 1, 0);
           day + 1 < days->len && midnights[day] < to; day++)
        hours[day] += (double) count
                      * MAX (MIN (to, midnights[day + 1]) - MAX (from, midnights[day]), 0)
                      / SD_HOUR;
    }
  if (gpus && !any)
    return;
  g_ptr_array_add (plots,
                   plot = sd_plot_new (gpus ? _ ("GPU-hours per day") : _ ("Core-hours per day"),
                                       SD_PLOT_BARS, SD_KIND_TIME, SD_KIND_COUNT));
  plot->bar_width = SD_DAY;
  series = sd_plot_add_series (plot, plot->title, SD_SHADE_CATEGORY + gpus);
  for (guint day = 0; any && day + 1 < days->len; day++)
    sd_series_add (series, midnights[day], hours[day]);
}

static int
compare_series (gconstpointer a, gconstpointer b)
{
  double first = g_array_index ((*(SdSeries *const *) a)->points, SdPoint, 0).y,
         second = g_array_index ((*(SdSeries *const *) b)->points, SdPoint, 0).y;

  return (first < second) - (first > second);
}

static SdPlot *
plot_outcomes (GPtrArray *runs)
{
  SdPlot *plot = sd_plot_new (_ ("Outcomes"), SD_PLOT_BARS, SD_KIND_TEXT, SD_KIND_COUNT);
  g_autoptr (GHashTable) by_state = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < runs->len; i++)
    {
      const SdRun *run = runs->pdata[i];
      SdSeries *series = g_hash_table_lookup (by_state, run->state);
      const SdState *state = series ? NULL : sd_job_state (run->state);

      if (!series)
        {
          series
              = sd_plot_add_series (plot, state ? _ (state->label) : _ ("Other"),
                                    sd_run_has_failed (run)                ? SD_SHADE_BAD
                                    : state && state->tone == SD_TONE_GOOD ? SD_SHADE_CATEGORY + 2
                                                                           : SD_SHADE_OTHER);
          sd_series_add (series, 0, 0);
          g_hash_table_insert (by_state, (char *) run->state, series);
        }
      g_array_index (series->points, SdPoint, 0).y += run->tasks;
    }
  g_ptr_array_sort (plot->series, compare_series);
  return plot;
}

static double
used_by (const SdRun *run, gboolean memory)
{
  return memory ? (run->peak_kib < 0 ? NAN : run->peak_kib / 1024.0)
         : run->start < 0 || run->end < 0 || run->elapsed < 0 ? NAN
                                                              : run->elapsed;
}

/* Of many jobs, an even sample. */
static SdPlot *
plot_requests (GPtrArray *runs, gboolean memory)
{
  SdKind kind = memory ? SD_KIND_SIZE : SD_KIND_DURATION;
  SdPlot *plot = sd_plot_new (memory ? _ ("Memory used, by request") : _ ("Time used, by limit"),
                              SD_PLOT_POINTS, kind, kind);
  SdSeries *series = sd_plot_add_series (plot, plot->title, SD_SHADE_CATEGORY);

  plot->diagonal = TRUE;
  for (guint i = 0; i < runs->len; i += runs->len / MOST_POINTS + 1)
    {
      const SdRun *run = runs->pdata[i];

      if ((memory ? run->memory : run->limit) > 0 && !isnan (used_by (run, memory)))
        sd_series_add (series, memory ? run->memory : run->limit, used_by (run, memory));
    }
  return plot;
}

void
sd_runs_plot (GPtrArray *runs, gint64 since, gint64 until, GPtrArray *plots)
{
  plot_hours (runs, since, until, FALSE, plots);
  plot_hours (runs, since, until, TRUE, plots);
  g_ptr_array_add (plots, plot_outcomes (runs));
  g_ptr_array_add (plots, plot_requests (runs, FALSE));
  g_ptr_array_add (plots, plot_requests (runs, TRUE));
}

static SdPlot *
plot_spread (GPtrArray *tasks, gboolean memory)
{
  SdPlot *plot
      = sd_plot_new (memory ? _ ("Tasks by peak memory") : _ ("Tasks by time"), SD_PLOT_BARS,
                     memory ? SD_KIND_SIZE : SD_KIND_DURATION, SD_KIND_COUNT);
  SdSeries *series = sd_plot_add_series (plot, plot->title, SD_SHADE_CATEGORY);
  double most = NAN, counts[BINS] = { 0 };

  for (guint i = 0; i < tasks->len; i++)
    most = fmax (most, used_by (tasks->pdata[i], memory));
  plot->bar_width = MAX (most, 1) / BINS;
  for (guint i = 0; i < tasks->len; i++)
    if (!isnan (used_by (tasks->pdata[i], memory)))
      counts[MIN ((int) (used_by (tasks->pdata[i], memory) / plot->bar_width), BINS - 1)]++;
  for (int bin = 0; !isnan (most) && bin < BINS; bin++)
    sd_series_add (series, bin * plot->bar_width, counts[bin]);
  return plot;
}

void
sd_array_plot (GPtrArray *records, const SdRun *group, GPtrArray *plots)
{
  g_autofree char *family = g_strdup_printf ("%d_", group->family);
  g_autoptr (GPtrArray) tasks = g_ptr_array_new ();

  for (guint i = sd_records_seek (records, family);
       i < records->len && g_str_has_prefix (sd_row_key (records->pdata[i]), family); i++)
    if (!(((const SdRun *) records->pdata[i])->flags & SD_JOB_STEP)
        && ((const SdRun *) records->pdata[i])->uid == group->uid)
      g_ptr_array_add (tasks, records->pdata[i]);
  g_ptr_array_add (plots, plot_spread (tasks, FALSE));
  g_ptr_array_add (plots, plot_spread (tasks, TRUE));
}
