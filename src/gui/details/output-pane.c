/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/details/output-pane.h"

#include "client/follower.h"
#include "core/error.h"
#include "core/text.h"
#include "gui/details/text-pane.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>

#define FOLLOW_MS 1000
#define MOST_CHARACTERS 4000000

struct _SdOutputPane
{
  GtkBox parent;
  SdContext *context;
  SdTextPane *text;
  GtkToggleButton *errors;
  GtkEntry *path;
  GtkWidget *earlier;
  GtkLabel *stall;
  GtkTextMark *unfinished;

  char *paths[2], *globs[2]; /* of output and errors; NULL for no job */
  const char *excuse;
  SdFollower *follower;  /* NULL while it is away on a read, or there is none */
  guint serial;          /* counts the files */
  GCancellable *reading; /* while a read is under way */
  gboolean late, back_wanted;
  gint64 waiting_since; /* for an answer about this file; 0 if the last read brought one */
  guint timer_id, scroll_id;
};

G_DEFINE_TYPE (SdOutputPane, sd_output_pane, GTK_TYPE_BOX)

typedef struct
{
  SdAgent *agent;
  GCancellable *cancellable;
  SdFollower *follower;
  guint serial;
  gboolean back, changed;
} Read;

static void start_read (SdOutputPane *self);

static void
read_free (gpointer data)
{
  g_clear_pointer (&((Read *) data)->follower, sd_follower_free);
  g_object_unref (((Read *) data)->cancellable);
  g_free (data);
}

static void
run_read (gpointer data)
{
  Read *read = data;

  read->changed = (read->back ? sd_follower_read_back : sd_follower_read_on) (
      read->follower, read->agent, read->cancellable);
}

static gboolean
is_at_end (GtkTextView *view)
{
  GtkAdjustment *position = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));

  return gtk_adjustment_get_value (position) + gtk_adjustment_get_page_size (position)
         >= gtk_adjustment_get_upper (position) - 30;
}

/* The end's position is only known once GTK has measured the new lines, which it does when idle. */
static gboolean
scroll_to_end (gpointer data)
{
  SdOutputPane *self = data;

  self->scroll_id = 0;
  gtk_text_view_scroll_mark_onscreen (sd_text_pane_view (self->text), self->unfinished);
  return G_SOURCE_REMOVE;
}

static void
add_later (SdOutputPane *self, SdFollower *follower)
{
  GtkTextView *view = sd_text_pane_view (self->text);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  g_autoptr (GString) unfinished = g_string_new (NULL);
  gboolean follow = follower->afresh || self->scroll_id || is_at_end (view);
  GtkTextIter start, end;

  if (follower->afresh || !gtk_text_buffer_get_char_count (buffer))
    sd_text_pane_show (self->text, "");
  gtk_text_buffer_get_iter_at_mark (buffer, &start, self->unfinished);
  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &end, follower->lines->str, follower->lines->len);
  gtk_text_buffer_move_mark (buffer, self->unfinished, &end);
  sd_log_append_unfinished (&follower->log, unfinished);
  gtk_text_buffer_insert (buffer, &end, unfinished->str, unfinished->len);
  if (!gtk_text_buffer_get_char_count (buffer))
    sd_text_pane_say (self->text, follower->end ? _ ("The end of the file holds no text.")
                                                : _ ("The file is empty."));
  if (follow && !self->scroll_id)
    self->scroll_id = g_idle_add (scroll_to_end, self);
  /* Starting again from the end keeps the memory bounded. */
  if (gtk_text_buffer_get_char_count (buffer) > MOST_CHARACTERS * (follow ? 1 : 4))
    follower->end = -1;
}

static void
add_earlier (SdOutputPane *self, const SdFollower *follower)
{
  GtkTextView *view = sd_text_pane_view (self->text);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  gboolean first_line_open;
  GtkTextIter at;

  if (!follower->lines->len)
    return;
  if (!gtk_text_buffer_get_char_count (buffer))
    sd_text_pane_show (self->text, "");
  gtk_text_buffer_get_iter_at_mark (buffer, &at, self->unfinished);
  first_line_open = gtk_text_iter_is_start (&at);
  gtk_text_buffer_get_start_iter (buffer, &at);
  gtk_text_buffer_insert (buffer, &at, follower->lines->str, follower->lines->len);
  if (first_line_open)
    gtk_text_buffer_move_mark (buffer, self->unfinished, &at);
  gtk_text_buffer_place_cursor (buffer, &at);
  gtk_text_view_scroll_to_mark (view, gtk_text_buffer_get_insert (buffer), 0, TRUE, 0, 0.9);
}

static void
show_failure (SdOutputPane *self, const GError *error)
{
  g_autofree char *missing = g_strdup_printf (
      _ ("%s. If the job writes elsewhere, type that path above."), error->message);

  sd_text_pane_say (self->text, error->code == SD_ERROR_GONE ? missing : error->message);
}

static gboolean
on_timer (gpointer data)
{
  SD_OUTPUT_PANE (data)->timer_id = 0;
  start_read (data);
  return G_SOURCE_REMOVE;
}

/* A file that hangs must not hold up the next one. */
static void
on_late (gpointer owner, gpointer data)
{
  SdOutputPane *self = owner;
  g_autofree char *since
      = sd_format_time (self->waiting_since, g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *text = g_strdup_printf (
      _ ("The file system has not answered since %s. sdeck keeps trying."), since);

  self->late = TRUE;
  if (((Read *) data)->serial != self->serial)
    {
      g_cancellable_cancel (self->reading);
      return;
    }
  sd_label_set (self->stall, text);
  gtk_widget_show (GTK_WIDGET (self->stall));
}

static void
end_waiting (SdOutputPane *self)
{
  self->waiting_since = 0;
  gtk_widget_hide (GTK_WIDGET (self->stall));
}

static void
on_read (gpointer owner, gpointer data)
{
  SdOutputPane *self = owner;
  Read *read = data;
  gboolean hung
      = self->late && g_error_matches (read->follower->error, SD_ERROR, SD_ERROR_NO_ANSWER);

  self->reading = NULL;
  self->late = FALSE;
  if (read->serial == self->serial)
    self->follower = g_steal_pointer (&read->follower);
  if (read->serial != self->serial || hung)
    {
      start_read (self);
      return;
    }
  end_waiting (self);
  if (self->follower->error)
    show_failure (self, self->follower->error);
  else if (read->changed && read->back)
    add_earlier (self, self->follower);
  else if (read->changed)
    add_later (self, self->follower);
  if (self->follower->afresh && !gtk_widget_has_focus (GTK_WIDGET (self->path)))
    gtk_entry_set_text (self->path, self->follower->path);
  gtk_widget_set_sensitive (self->earlier, self->follower->start > 0);
  self->timer_id = g_timeout_add (self->back_wanted ? 0 : FOLLOW_MS, on_timer, self);
}

static void
start_read (SdOutputPane *self)
{
  Read *read;

  if (self->reading || !self->follower || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  g_clear_handle_id (&self->timer_id, g_source_remove);
  read = g_new (Read, 1);
  *read = (Read){ self->context->files, g_cancellable_new (), self->follower, self->serial,
                  self->back_wanted && self->follower->start > 0 };
  self->follower = NULL;
  self->reading = read->cancellable;
  if (!self->waiting_since)
    self->waiting_since = g_get_real_time () / G_USEC_PER_SEC;
  self->back_wanted = FALSE;
  sd_work_timed (self, run_read, on_late, on_read, read, read_free);
}

/* @path is NULL for none. */
static void
open_file (SdOutputPane *self, const char *path, const char *glob)
{
  g_clear_pointer (&self->follower, sd_follower_free);
  self->follower = path ? sd_follower_new (g_strstrip (g_strdup (path)), g_strdup (glob)) : NULL;
  self->serial++;
  if (self->late)
    g_cancellable_cancel (self->reading);
  end_waiting (self);
  sd_text_pane_say (self->text, path ? _ ("Loading…") : sd_or_empty (self->excuse));
  gtk_widget_set_sensitive (self->earlier, FALSE);
  start_read (self);
}

static void
open_stream (SdOutputPane *self)
{
  int stream = gtk_toggle_button_get_active (self->errors);

  gtk_entry_set_text (self->path, self->paths[stream] ? self->paths[stream] : "");
  open_file (self, self->excuse ? NULL : self->paths[stream], self->globs[stream]);
}

static void
on_path_entered (SdOutputPane *self)
{
  open_file (self, gtk_entry_get_text (self->path), "");
}

static void
on_earlier (SdOutputPane *self)
{
  self->back_wanted = TRUE;
  start_read (self);
}

void
sd_output_pane_show (SdOutputPane *self, const SdOutputNames *names, const char *excuse)
{
  gboolean same = excuse == self->excuse;

  for (int stream = 0; stream < 2; stream++)
    {
      g_autofree char *old = self->paths[stream];

      g_clear_pointer (&self->globs[stream], g_free);
      self->paths[stream] = names ? sd_output_path (names, stream, &self->globs[stream]) : NULL;
      same &= g_strcmp0 (old, self->paths[stream]) == 0;
    }
  self->excuse = excuse;
  gtk_widget_set_visible (GTK_WIDGET (self->errors),
                          g_strcmp0 (self->paths[0], self->paths[1]) != 0);
  if (!same)
    open_stream (self);
}

static void
sd_output_pane_destroy (GtkWidget *widget)
{
  SdOutputPane *self = SD_OUTPUT_PANE (widget);

  g_clear_handle_id (&self->timer_id, g_source_remove);
  g_clear_handle_id (&self->scroll_id, g_source_remove);
  g_cancellable_cancel (g_steal_pointer (&self->reading));
  g_clear_pointer (&self->follower, sd_follower_free);
  for (int stream = 0; stream < 2; stream++)
    {
      g_clear_pointer (&self->paths[stream], g_free);
      g_clear_pointer (&self->globs[stream], g_free);
    }
  GTK_WIDGET_CLASS (sd_output_pane_parent_class)->destroy (widget);
}

static void
sd_output_pane_class_init (SdOutputPaneClass *klass)
{
  GTK_WIDGET_CLASS (klass)->destroy = sd_output_pane_destroy;
}

static void
sd_output_pane_init (SdOutputPane *self)
{
  GtkTextBuffer *buffer;
  GtkTextIter start;

  self->text = sd_text_pane_new (_ ("Output"));
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (self->text), TRUE, TRUE, 0);
  self->stall = g_object_new (GTK_TYPE_LABEL, "margin", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  sd_widget_set_class (self->stall, "mistake", TRUE);
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->stall));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  self->path = GTK_ENTRY (
      sd_text_pane_add_control (self->text, g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, NULL)));
  self->errors = GTK_TOGGLE_BUTTON (
      sd_text_pane_add_control (self->text, gtk_check_button_new_with_label (_ ("Errors"))));
  self->earlier
      = sd_text_pane_add_control (self->text, gtk_button_new_with_label (_ ("Earlier Text")));
  sd_widget_set_accessible_name (self->path, _ ("File"));
  buffer = gtk_text_view_get_buffer (sd_text_pane_view (self->text));
  gtk_text_buffer_get_start_iter (buffer, &start);
  self->unfinished = gtk_text_buffer_create_mark (buffer, NULL, &start, TRUE);
  g_signal_connect_swapped (self->path, "activate", G_CALLBACK (on_path_entered), self);
  g_signal_connect_swapped (self->errors, "toggled", G_CALLBACK (open_stream), self);
  g_signal_connect_swapped (self->earlier, "clicked", G_CALLBACK (on_earlier), self);
  g_signal_connect (self, "map", G_CALLBACK (start_read), NULL);
}

SdOutputPane *
sd_output_pane_new (SdContext *context)
{
  SdOutputPane *self = g_object_new (SD_TYPE_OUTPUT_PANE, NULL);

  self->context = context;
  return self;
}
