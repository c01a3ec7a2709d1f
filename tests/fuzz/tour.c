/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out all that the window could show of some tables. */
#include "core/actions/preview.h"
#include "core/answers/room.h"
#include "core/answers/why.h"
#include "core/export.h"
#include "core/facets.h"
#include "core/life/output.h"
#include "core/life/run.h"
#include "core/life/script.h"
#include "core/life/watch.h"
#include "core/status.h"
#include "fuzz.h"

#include <string.h>

void
fuzz_check_text (const char *text)
{
  g_assert_true (!text || g_utf8_validate (text, -1, NULL));
}

static void
take_text (char *text)
{
  fuzz_check_text (text);
  g_free (text);
}

static void
check_summary (const SdSummary *summary)
{
  fuzz_check_text (summary->title->str);
  for (guint i = 0; i < summary->lines->len; i++)
    take_text (sd_markup_to_text (g_array_index (summary->lines, SdSummaryLine, i).markup->str));
}

static void
tour_row (const SdView *view, gconstpointer row)
{
  g_autoptr (GString) tooltip = g_string_new (NULL);
  g_autoptr (SdSummary) summary
      = view->page->summarize ? sd_summary_new (view->page, row, view->snapshot, view->now) : NULL;
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, view->snapshot, view->now);
  cell.brief = TRUE;
  for (const SdColumn *column = view->page->columns; column->id; column++)
    {
      sd_cell_show (&cell, column, row);
      fuzz_check_text (cell.label->str);
      g_assert_cmpuint (cell.tone, <, SD_N_TONES);
      if (column->explain)
        column->explain (row, &cell, tooltip);
      take_text (sd_cell_term (&cell, column));
    }
  fuzz_check_text (tooltip->str);
  if (summary)
    check_summary (summary);
}

static void
tour_actions (const SdView *view)
{
  g_autoptr (SdPick) pick
      = sd_pick_new (view->page->target, view->snapshot, view->records, sd_view_items (view, NULL));

  for (const SdAction *action = sd_actions; action->id; action++)
    if (action->target == pick->target && pick->items->len && !action->fields
        && !sd_action_refusal (action, view->snapshot->session, pick->items))
      {
        g_autoptr (SdReach) reach = sd_pick_reach (pick, action, NULL, SD_SCOPE_PICKED, NULL);
        g_autoptr (SdPreview) preview = sd_preview_new (reach, view->snapshot);

        fuzz_check_text (preview->text->str);
        take_text (sd_order_command (reach->order, ""));
      }
}

static void
tour_columns (const SdView *view, SdQuery query)
{
  g_autoptr (SdFilter) filter = sd_filter_new (view->page, "-c0 -\"c[1-2]\"", NOW, NULL);
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();

  for (const SdColumn *column = view->page->columns; column->id; column++)
    {
      g_ptr_array_add (columns, (gpointer) column);
      if (column->flags & SD_COLUMN_FACET)
        g_ptr_array_unref (sd_facets_count (&query, view->snapshot, column));
      query.sort = column;
      query.filter = column == view->page->columns ? filter : NULL;
      if (column->flags & SD_COLUMN_SHOWN)
        sd_view_unref (sd_view_new (view->snapshot, &query));
    }
  take_text (g_string_free (sd_export (view, view->matches, columns, SD_FORMAT_JSON), FALSE));
}

/* With all groups open. */
static SdView *
open_view (const SdSnapshot *snapshot, SdQuery query)
{
  g_autoptr (SdView) closed = sd_view_new (snapshot, &query);
  g_autoptr (GHashTable) keys = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < closed->rows->len; i++)
    g_hash_table_add (keys, (char *) sd_row_key (sd_view_row (closed, i)->item));
  query.expanded = keys;
  return sd_view_new (snapshot, &query);
}

void
fuzz_tour_page (const SdSnapshot *snapshot, const SdPage *page, GPtrArray *records)
{
  SdQuery query = { page, TRUE, .records = records };
  g_autoptr (SdView) view = open_view (snapshot, query);

  for (guint i = 0; i < view->rows->len; i++)
    tour_row (view, sd_view_row (view, i)->item);
  tour_columns (view, query);
  if (snapshot->session)
    tour_actions (view);
  if (page->source < SD_N_POLLED)
    {
      take_text (sd_status_line (page, snapshot, view, TRUE, 1, (guint[SD_N_POLLED]){ 0 }));
      take_text (sd_status_trouble (page, snapshot, TRUE, "late"));
    }
}

static void
tour_pages (const SdSnapshot *snapshot, const SdFetched *fetched)
{
  static const SdPage *const in_panes[] = { &sd_steps_page, &sd_events_page, NULL };
  g_autoptr (GVariant) shape = sd_room_parse ("cpus=2 memory=100 time=5", NULL);

  for (int pane = FALSE; pane <= TRUE; pane++)
    for (const SdPage *const *each = pane ? in_panes : sd_pages; *each; each++)
      {
        const SdPage *page = *each;
        SdSource source = page == &sd_steps_page    ? SD_SOURCE_STEPS
                          : page == &sd_events_page ? SD_SOURCE_EVENTS
                                                    : page->source;
        g_autoptr (GPtrArray) derived
            = page->derive ? page->derive (snapshot, page == &sd_room_page ? shape : NULL) : NULL;

        fuzz_tour_page (snapshot, page,
                        source >= SD_N_POLLED && source < SD_N_SOURCES ? fetched[source].records
                                                                       : derived);
      }
  fuzz_tour_page (snapshot, &sd_fields_page, fetched[SD_SOURCE_JOB_FIELDS].records);
}

static void
tour_map (const SdSnapshot *snapshot)
{
  const SdChartChoice *grouping = sd_chart_groupings;

  for (const SdChartChoice *colouring = sd_chart_colourings; colouring->id; colouring++)
    {
      g_autoptr (SdChart) chart = sd_chart_new (snapshot, colouring->id, grouping->id);

      for (guint i = 0; i < snapshot->n_nodes; i++)
        g_assert_cmpuint (chart->shades[i], <, SD_N_SHADES);
      sd_grid_fit ((SdBand *) (gpointer) chart->bands->data, chart->bands->len,
                   &(SdGridRoom){ 300, 500, 20, 60, 30, 1 });
      grouping = grouping[1].id ? grouping + 1 : sd_chart_groupings;
    }
  for (guint i = 0; i < snapshot->n_nodes; i++)
    take_text (sd_node_describe (&snapshot->nodes[i]));
}

static void
tour_job (const SdSnapshot *snapshot, const SdJob *job, GPtrArray *factors)
{
  g_autoptr (SdWhy) why
      = job->phase == SD_PHASE_PENDING ? sd_why_new (snapshot, job, factors) : NULL;
  SdOutputNames names = sd_job_output_names (job);
  g_autofree char *glob = NULL;

  take_text (sd_output_path (&names, TRUE, &glob));
  if (!why)
    return;
  fuzz_check_text (why->sentence->str);
  check_summary (why->evidence);
  take_text (sd_why_brief (snapshot, job));
}

static void
tour_jobs (const SdSnapshot *snapshot, GPtrArray *jobs, GPtrArray *factors)
{
  SdWatch *watch = sd_watch_new ();

  for (guint i = 0; i < jobs->len; i++)
    {
      tour_job (snapshot, jobs->pdata[i], factors);
      sd_watch_add (watch, sd_watch_id (jobs->pdata[i]), FALSE, FALSE);
    }
  g_ptr_array_unref (sd_watch_update (watch, snapshot));
  sd_watch_free (watch);
}

static void
tour_plots (GPtrArray *runs)
{
  g_autoptr (GPtrArray) plots = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_plot_free);

  sd_runs_plot (runs, NOW - 2 * SD_DAY, NOW, plots);
  if (runs->len)
    sd_array_plot (runs, runs->pdata[runs->len - 1], plots);
  for (guint i = 0; i < plots->len; i++)
    take_text (sd_plot_describe (plots->pdata[i]));
}

void
fuzz_tour (const SdFetched *fetched)
{
  g_autoptr (SdSnapshot) snapshot = sd_snapshot_new (fetched);

  tour_pages (snapshot, fetched);
  tour_map (snapshot);
  if (fetched[SD_SOURCE_JOBS].records)
    tour_jobs (snapshot, fetched[SD_SOURCE_JOBS].records, fetched[SD_SOURCE_PRIORITY].records);
  if (fetched[SD_SOURCE_HISTORY].records)
    tour_plots (fetched[SD_SOURCE_HISTORY].records);
  take_text (sd_script_outlook ("#SBATCH -n2 --mem-per-cpu=1G", snapshot));
}
