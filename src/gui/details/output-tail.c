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
} Tail;

static void start_read (GtkLabel *label, SdContext *context);

static void
tail_free (gpointer data)
{
  Tail *tail = data;

  sd_follower_free (tail->follower);
  g_free (tail->wanted);
  g_free (tail);
}

static void
read_tail (gpointer data)
{
  Tail *tail = data;

  sd_follower_read_on (tail->follower, tail->context->files, tail->context->cancellable);
  sd_log_append_unfinished (&tail->follower->log, tail->follower->lines);
}

static void
on_read (gpointer label, gpointer data)
{
  Tail *tail = data;
  const char *text = g_strchomp (tail->follower->lines->str), *start = text + strlen (text);

  g_object_set_data (label, "reading", NULL);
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
                                   g_strdup (g_object_get_data (G_OBJECT (label), "glob"))) };
  g_object_set_data (G_OBJECT (label), "reading", tail);
  sd_work (label, read_tail, on_read, tail, tail_free);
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
