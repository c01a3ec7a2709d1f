/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/status.h"

#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>

/* Everyone's jobs are named apart when they can be this many seconds older than the page. */
#define NOTABLY_OLDER 15
/* The seconds that a fetch may take before its table counts as stale. */
#define GRACE 3

static char *
format_clock (gint64 received)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (received / G_USEC_PER_SEC);

  return g_date_time_format (time, g_get_real_time () - received > 20 * G_TIME_SPAN_HOUR ? "%F %T"
                                                                                         : "%T");
}

static const SdFetched *
own_table (const SdPage *page, const SdSnapshot *snapshot, gboolean everyone)
{
  return page->source < SD_N_POLLED ? sd_page_fetched (page, snapshot, everyone)
                                    : &snapshot->fetched[SD_SOURCE_NODES];
}

static gboolean
is_on_time (const SdFetched *table, guint interval)
{
  return interval && !table->error
         && g_get_real_time () - table->received < (interval + GRACE) * G_TIME_SPAN_SECOND;
}

/* A time in the line would have it repainted at each poll, so only stale data gets one. */
static void
append_freshness (GString *line, const SdFetched *table, guint interval, const char *on_time,
                  const char *stale)
{
  gboolean fresh = is_on_time (table, interval);
  g_autofree char *when = fresh ? sd_format_duration (interval) : format_clock (table->received);

  sd_append_item (line, " · ", fresh ? on_time : stale, when);
}

char *
sd_status_line (const SdPage *page, const SdSnapshot *snapshot, const SdView *view,
                gboolean everyone, guint selected, const guint *intervals)
{
  const SdFetched *own = own_table (page, snapshot, everyone),
                  *all = &snapshot->fetched[SD_SOURCE_JOBS];
  guint interval
      = intervals[page->source < SD_N_POLLED ? sd_page_source (page, everyone) : SD_SOURCE_NODES];
  g_autofree char *count
      = view && (own->records || view->records) ? sd_page_count (page, view->total) : NULL;
  GString *line = g_string_new (NULL);

  if (own->received && page->source < SD_N_POLLED)
    append_freshness (line, own, interval, _ ("Refreshed every %s"), _ ("Updated %s"));
  if (count && view->filtered)
    sd_append_item (line, " · ", _ ("%'u of %s"), view->matches->len, count);
  else if (count)
    sd_append_item (line, " · ", "%s", count);
  if (selected > 1)
    sd_append_item (line, " · ", ngettext ("%'u row selected", "%'u rows selected", selected),
                    selected);
  if (snapshot->session && snapshot->session->private_jobs)
    sd_append_item (line, " · ", "%s", _ ("other people’s jobs are restricted"));
  else if (all->received
           && (intervals[SD_SOURCE_JOBS] > interval + NOTABLY_OLDER
               || own->received - all->received
                      > (gint64) MAX (intervals[SD_SOURCE_JOBS] + GRACE, NOTABLY_OLDER)
                            * G_TIME_SPAN_SECOND))
    append_freshness (line, all, intervals[SD_SOURCE_JOBS], _ ("everyone’s jobs every %s"),
                      _ ("everyone’s jobs as of %s"));
  return g_string_free (line, FALSE);
}

char *
sd_status_trouble (const SdPage *page, const SdSnapshot *snapshot, gboolean everyone,
                   const char *delay)
{
  const SdFetched *own = own_table (page, snapshot, everyone);
  const SdFetched *watched[]
      = { page->source < SD_N_POLLED ? &snapshot->fetched[sd_page_source (page, everyone)] : own,
          &snapshot->fetched[SD_SOURCE_NODES], &snapshot->fetched[SD_SOURCE_JOBS] };
  const char *cause = NULL, *outlook = _ ("sdeck keeps trying.");
  g_autofree char *time = NULL;
  g_autofree char *age = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (watched) && !cause; i++)
    if (watched[i]->error && watched[i]->error->code != SD_ERROR_DENIED)
      {
        cause = watched[i]->error->message;
        if (watched[i]->error->code == SD_ERROR_LOGIN)
          outlook = _ ("Choose Try Now to log in again.");
        own = i ? watched[i] : own;
      }
  if (!cause && !(cause = delay))
    return NULL;
  if (!own->received)
    return g_strdup_printf ("%s. %s", cause, outlook);
  time = format_clock (own->received);
  age = sd_format_duration (MAX (g_get_real_time () - own->received, 0) / G_USEC_PER_SEC);
  return g_strdup_printf (_ ("%s. Showing data from %s, %s old. %s"), cause, time, age, outlook);
}
