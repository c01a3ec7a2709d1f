/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the journal when its page is opened, and after each action while it is open. */
#include "client/journal.h"
#include "gui/pages/extras.h"
#include "gui/work.h"

typedef struct
{
  SdContext *context;
  GPtrArray *deeds;
  GError *error;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_ptr_array_unref (reading->deeds);
  g_clear_error (&reading->error);
  g_free (reading);
}

static void
read_journal (gpointer data)
{
  /* In turns, so that a later reading also ends later. */
  static GMutex turn;
  Reading *reading = data;

  g_mutex_lock (&turn);
  reading->deeds = sd_journal_read (&reading->error);
  g_mutex_unlock (&turn);
}

static void
on_read (gpointer view, gpointer data)
{
  Reading *reading = data;

  if (reading->error)
    sd_context_notice (reading->context, NULL, "%s", reading->error->message);
  sd_page_view_set_records (view, reading->deeds);
}

static void
on_map (SdPageView *view, SdContext *context)
{
  Reading *reading = g_new0 (Reading, 1);

  reading->context = context;
  sd_work (view, read_journal, on_read, reading, reading_free);
}

static void
on_notice (SdContext *context, const char *text, GPtrArray *deeds, SdPageView *view)
{
  if (deeds && gtk_widget_get_mapped (GTK_WIDGET (view)))
    on_map (view, context);
}

void
sd_journal_attach (SdPageView *view, SdContext *context)
{
  g_signal_connect (view, "map", G_CALLBACK (on_map), context);
  g_signal_connect_object (context, "notice", G_CALLBACK (on_notice), view, 0);
}
