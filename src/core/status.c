/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/status.h"

#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>

/* Everyone's jobs get a time of their own when they are this much older than the page. */
#define NOTABLY_OLDER (15 * G_TIME_SPAN_SECOND)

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

char *
sd_status_line (const SdPage *page, const SdSnapshot *snapshot, const SdView *view,
                gboolean everyone, guint selected)
{
  const SdFetched *own = own_table (page, snapshot, everyone),
                  *all = &snapshot->fetched[SD_SOURCE_JOBS];
  g_autofree char *updated = own->received ? format_clock (own->received) : NULL;
  g_autofree char *count
      = view && (own->records || view->records) ? sd_page_count (page, view->total) : NULL;
  GString *line = g_string_new (NULL);

  if (updated && page->source < SD_N_POLLED)
    sd_append_item (line, " · ", _ ("Updated %s"), updated);
  if (count && view->filtered)
    sd_append_item (line, " · ", _ ("%'u of %s"), view->matches->len, count);
  else if (count)
    sd_append_item (line, " · ", "%s", count);
  if (selected > 1)
    sd_append_item (line, " · ", ngettext ("%'u row selected", "%'u rows selected", selected),
                    selected);
  if (snapshot->session && snapshot->session->private_jobs)
    sd_append_item (line, " · ", "%s", _ ("other people’s jobs are restricted"));
  else if (all->received && own->received - all->received > NOTABLY_OLDER)
    {
      g_autofree char *then = format_clock (all->received);

      sd_append_item (line, " · ", _ ("everyone’s jobs as of %s"), then);
    }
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
