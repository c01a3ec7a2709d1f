/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/print.h"

#include "client/agent.h"
#include "client/history.h"
#include "client/journal.h"
#include "core/answers/room.h"
#include "core/error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

SdSnapshot *
sd_print_fetch (SdAgent *agent, const SdSnapshot *base, SdSource own, guint others, gboolean all,
                GError **error)
{
  guint sources = SD_SOURCE_BIT (SD_SOURCE_SESSION) | SD_SOURCE_BIT (own) | others;
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  SdSnapshot *snapshot = NULL;
  SdSource source;

  for (source = 0; base && source < SD_N_POLLED; source++)
    sd_fetched_copy (&fetched[source], &base->fetched[source]);
  for (source = 0; source < SD_N_POLLED; source++)
    if (sources & SD_SOURCE_BIT (source) && !fetched[source].records && !fetched[source].error
        && !sd_agent_fetch (agent, &(SdRequest){ source, all, TRUE }, &fetched[source], NULL)
        && (source == own || fetched[source].error->code >= SD_ERROR_NO_CONFIG))
      break;
  if (source == SD_N_POLLED)
    snapshot = sd_snapshot_new (fetched);
  else if (fetched[source].error->code == SD_ERROR_DENIED)
    sd_fail (error, SD_ERROR_DENIED,
             _ ("This page is restricted by the site’s PrivateData setting."));
  else
    g_propagate_error (error, g_steal_pointer (&fetched[source].error));
  for (source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
  return snapshot;
}

/* A table has the window's default columns; data for programs has them all. */
static GPtrArray *
choose_columns (const SdOptions *options)
{
  GPtrArray *columns;

  if (options->columns || options->format == SD_FORMAT_TABLE)
    return sd_page_columns (options->page, options->columns, NULL);
  columns = g_ptr_array_new ();
  for (const SdColumn *column = options->page->columns; column->id; column++)
    g_ptr_array_add (columns, (gpointer) column);
  return columns;
}

gboolean
sd_print (const GString *text, GError **error)
{
  /* A reader such as head that has had enough is no failure. */
  if ((fwrite (text->str, 1, text->len, stdout) == text->len && fflush (stdout) == 0)
      || errno == EPIPE)
    return TRUE;
  return sd_fail (error, SD_ERROR_FAILED, _ ("Could not write the output: %s"), g_strerror (errno));
}

static gboolean
print_page (const SdOptions *options, const SdSnapshot *snapshot, GPtrArray *records,
            GPtrArray *columns, GError **error)
{
  g_autoptr (SdFilter) filter
      = sd_filter_new (options->page, options->filter, g_get_real_time () / G_USEC_PER_SEC, NULL);
  SdQuery query = { options->page, options->all, filter, .flat = TRUE, .records = records };
  g_autoptr (SdView) view = NULL;
  g_autoptr (GPtrArray) items = NULL;
  g_autoptr (GString) text = NULL;

  sd_query_set_sort (&query, NULL);
  view = sd_view_new (snapshot, &query);
  items = sd_view_items (view, NULL);
  text = sd_export (view, items, columns, options->format);
  return sd_print (text, error);
}

static GPtrArray *
load_history (SdAgent *agent, const SdOptions *options, GError **error)
{
  g_autoptr (SdHistoryLoad) load
      = sd_history_load_new (options->since, options->until, options->all ? "" : NULL, NULL);

  while (!sd_history_load_is_whole (load))
    if (!sd_history_load_earlier (load, agent, NULL, error))
      return NULL;
  return g_ptr_array_ref (load->records);
}

gboolean
sd_print_export (const SdOptions *options, GError **error)
{
  g_autoptr (SdAgent) agent = sd_agent_new (options->place);
  g_autoptr (SdSnapshot) snapshot = NULL;
  g_autoptr (GPtrArray) records = NULL;
  g_autoptr (GPtrArray) columns = choose_columns (options);
  g_autoptr (GError) damage = NULL;

  if (options->page == &sd_journal_page)
    {
      snapshot = sd_snapshot_new (NULL);
      records = sd_journal_read (&damage);
    }
  else if (options->page == &sd_history_page)
    {
      snapshot = sd_snapshot_new (NULL);
      if (!(records = load_history (agent, options, error)))
        return FALSE;
    }
  else if (!(snapshot = sd_print_fetch (agent, NULL, sd_page_source (options->page, options->all),
                                        sd_export_sources (options->page, columns, options->filter),
                                        options->all, error)))
    return FALSE;
  if (options->shape && !sd_room_check (options->shape, snapshot, error))
    return FALSE;
  if (options->page->derive)
    records = options->page->derive (snapshot, options->shape);
  if (damage)
    g_printerr ("sdeck: %s\n", damage->message);
  if ((options->page == &sd_users_page || (options->page == &sd_jobs_page && options->all))
      && !sd_snapshot_has_all_jobs (snapshot))
    g_printerr ("sdeck: %s\n",
                _ ("Other people’s jobs are restricted by the site’s PrivateData setting."));
  return print_page (options, snapshot, records, columns, error);
}
