/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/site-links.h"

#include "core/hostlist.h"
#include "core/life/run.h"
#include "core/life/site-link.h"

#include <glib/gi18n.h>
#include <string.h>

static void
add_link (SdSummary *summary, GString **line, const char *label, const char *template,
          const SdLinkValues *values)
{
  g_autofree char *address = sd_site_link_fill (template, values);
  g_autofree char *link
      = address ? g_markup_printf_escaped ("<a href=\"%s\">%s</a>", address, label) : NULL;

  if (!link)
    return;
  *line = *line ? g_string_append (*line, " · ") : sd_summary_line (summary, _ ("At this site"));
  g_string_append (*line, link);
}

void
sd_summary_add_site_links (SdSummary *summary, SdSettings *settings)
{
  g_auto (GStrv) links = sd_settings_get_list (settings, FALSE, SD_GENERAL, "links");
  g_autofree char *help = sd_settings_get (settings, SD_GENERAL, "help");
  const SdSession *session = summary->cell.snapshot->session;
  const SdJob *job = summary->page == &sd_jobs_page ? summary->row : NULL;
  const SdRun *run = summary->page == &sd_history_page ? summary->row : NULL;
  g_autofree char *id = job || run ? g_strdup_printf ("%d", job ? job->job_id : run->job_id) : NULL;
  g_autofree char *node = NULL;
  SdLinkValues values = { session ? session->cluster : NULL, id,
                          .start = summary->cell.now - SD_DAY, .end = summary->cell.now };
  GString *line = NULL;

  if (!id && summary->page->target != SD_TARGET_NODE)
    return;
  values.node = node = sd_hostlist_first (job   ? job->nodelist
                                          : run ? run->nodelist
                                                : sd_row_key (summary->row));
  if (id)
    {
      values.user = job ? job->user : run->user;
      values.start = run ? run->start : job->phase == SD_PHASE_PENDING ? 0 : job->start;
      values.end = run && run->end > 0                      ? run->end
                   : job && job->phase == SD_PHASE_FINISHED ? job->end
                                                            : values.end;
    }
  /* Each is a label and, as its last word, an address. */
  for (guint i = 0; links[i]; i++)
    {
      char *space = strrchr (links[i], ' ');

      if (space)
        *space = '\0';
      add_link (summary, &line, g_strchomp (links[i]), space ? space + 1 : links[i], &values);
    }
  if (help && run && sd_run_has_failed (run))
    add_link (summary, &line, _ ("Get help"), help, &values);
}
