/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Following a link to the rows behind it. */
#include "gui/window-private.h"

static void
open_filtered (SdWindow *self, const SdPage *page, const char *filter)
{
  sd_window_open (self, page);
  gtk_entry_set_text (sd_page_view_filter (self->view), filter);
  sd_table_set_filter (sd_window_table (self), filter);
  sd_table_select_single (sd_window_table (self));
}

typedef enum
{
  OWN,
  SOMEONES,
  FORGOTTEN
} Whereabouts;

static Whereabouts
find_job (const SdSnapshot *snapshot, const char *id)
{
  int number = g_ascii_strtoll (id, NULL, 10);

  for (int everyone = FALSE; snapshot->session && everyone <= TRUE; everyone++)
    {
      GPtrArray *jobs = sd_snapshot_jobs (snapshot, everyone)->records;

      for (guint i = 0; jobs && i < jobs->len; i++)
        {
          const SdJob *job = jobs->pdata[i];

          if (job->job_id == number || job->family == number)
            return job->uid == snapshot->session->uid ? OWN : SOMEONES;
        }
    }
  return sd_snapshot_has (snapshot, SD_SOURCE_JOBS) && snapshot->session
                 && snapshot->session->accounting
             ? FORGOTTEN
             : SOMEONES;
}

void
sd_window_show_job (SdWindow *self, int id)
{
  g_autofree char *filter = g_strdup_printf ("id:%d", id);

  sd_poller_reload (
      self->context->poller,
      SD_SOURCE_BIT (sd_page_source (&sd_jobs_page, sd_poller_everyone (self->context->poller))));
  open_filtered (self, &sd_jobs_page, filter);
}

void
sd_window_navigate (SdWindow *self, const SdPage *page, const char *filter)
{
  g_autofree char *id = page == &sd_jobs_page ? sd_filter_text_get (page, filter, "id") : NULL;
  Whereabouts where = id ? find_job (sd_context_snapshot (self->context), id) : SOMEONES;

  if (where == FORGOTTEN)
    page = &sd_history_page;
  else if (page == &sd_jobs_page && where != OWN)
    sd_poller_set_everyone (self->context->poller, TRUE);
  open_filtered (self, page, filter);
}
