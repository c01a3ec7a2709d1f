/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The last lines of a finished job's output, for its summary. */
#include "client/follower.h"
#include "gui/details/output-pane.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <string.h>

#define LINES 6

typedef struct
{
  SdContext *context;
  char *wanted;
  SdFollower *follower;
  GCancellable *cancellable;
} Tail;

static void start_read (GtkLabel *label, SdContext *context);

static void
tail_free (gpointer data)
{
  Tail *tail = data;

  sd_follower_free (tail->follower);
  g_object_unref (tail->cancellable);
  g_free (tail->wanted);
  g_free (tail);
}

static void
read_tail (gpointer data)
{
  Tail *tail = data;

  sd_follower_read_on (tail->follower, tail->context->files, tail->cancellable);
  sd_log_append_unfinished (&tail->follower->log, tail->follower->lines);
}

/* The summary can do without, and the Output tab needs the lane. */
static void
give_up (gpointer label, gpointer tail)
{
  g_cancellable_cancel (((Tail *) tail)->cancellable);
}

static void
on_read (gpointer label, gpointer data)
{
  Tail *tail = data;
  const char *text = g_strchomp (tail->follower->lines->str), *start = text + strlen (text);

  g_object_set_data (label, "reading", NULL);
  g_signal_handlers_disconnect_by_data (label, tail);
  if (g_strcmp0 (tail->wanted, g_object_get_data (label, "path")) != 0)
    {
      start_read (label, tail->context);
      return;
    }
  for (int lines = 0; start > text && (start[-1] != '\n' || ++lines < LINES);)
    start--;
  sd_label_set (label, start);
  gtk_widget_set_visible (label, *start != '\0');
}

/* One read at a time, however fast the selection moves. */
static void
start_read (GtkLabel *label, SdContext *context)
{
  const char *path = g_object_get_data (G_OBJECT (label), "path");
  Tail *tail;

  if (!path || g_object_get_data (G_OBJECT (label), "reading"))
    return;
  tail = g_new (Tail, 1);
  *tail = (Tail){ context, g_strdup (path),
                  sd_follower_new (g_strdup (path),
                                   g_strdup (g_object_get_data (G_OBJECT (label), "glob"))),
                  g_cancellable_new () };
  g_object_set_data (G_OBJECT (label), "reading", tail);
  g_signal_connect (label, "destroy", G_CALLBACK (give_up), tail);
  sd_work_timed (label, read_tail, give_up, on_read, tail, tail_free);
}

void
sd_output_tail_show (GtkLabel *label, SdContext *context, const SdOutputNames *names)
{
  g_autofree char *glob = NULL;
  g_autofree char *path = names ? sd_output_path (names, TRUE, &glob) : NULL;

  if (g_strcmp0 (path, g_object_get_data (G_OBJECT (label), "path")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (label), "path", g_steal_pointer (&path), g_free);
  g_object_set_data_full (G_OBJECT (label), "glob", g_steal_pointer (&glob), g_free);
  gtk_widget_hide (GTK_WIDGET (label));
  start_read (label, context);
}
