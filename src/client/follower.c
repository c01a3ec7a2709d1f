/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/follower.h"

#include <string.h>

#define TAIL (32 << 10)
#define PIECE (128 << 10)
#define OVERLAP 64

typedef struct
{
  GVariant *bytes;
  const char *data;
  gsize length;
  guint64 inode;
  gint64 size, offset;
} Piece;

static void
piece_clear (Piece *piece)
{
  g_clear_pointer (&piece->bytes, g_variant_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Piece, piece_clear)

SdFollower *
sd_follower_new (char *path, char *glob)
{
  SdFollower *self = g_new0 (SdFollower, 1);

  *self = (SdFollower){
    path, glob, 0, -1, .last = g_string_new (NULL), .lines = g_string_new (NULL)
  };
  sd_log_init (&self->log);
  return self;
}

void
sd_follower_free (SdFollower *self)
{
  sd_log_clear (&self->log);
  g_string_free (self->last, TRUE);
  g_string_free (self->lines, TRUE);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self->glob);
  g_free (self);
}

static gboolean
read_piece (SdFollower *self, gint64 offset, guint size, Piece *piece, SdAgent *agent,
            GCancellable *cancellable)
{
  g_autoptr (GVariant) answer = NULL;

  piece_clear (piece);
  g_clear_error (&self->error);
  g_string_truncate (self->lines, 0);
  self->afresh = FALSE;
  if (!(answer = sd_agent_call (agent, SD_MESSAGE_READ,
                                g_variant_new ("(ssxu)", self->path, self->glob, offset, size),
                                cancellable, &self->error)))
    {
      self->start = 0;
      self->end = -1;
      return FALSE;
    }
  g_free (self->path);
  g_variant_get (answer, "(stxx@ay)", &self->path, &piece->inode, &piece->size, &piece->offset,
                 &piece->bytes);
  piece->data = g_variant_get_fixed_array (piece->bytes, &piece->length, 1);
  piece->data = piece->length ? piece->data : "";
  return TRUE;
}

/* A piece from the middle of a file starts at its first whole line, if it has one. */
static gsize
count_stub (const Piece *piece)
{
  const char *end
      = piece->offset > 0 && piece->length ? memchr (piece->data, '\n', piece->length - 1) : NULL;

  return end ? end + 1 - piece->data : 0;
}

static void
take (SdFollower *self, const Piece *piece, gsize skip)
{
  sd_log_feed (&self->log, piece->data + skip, piece->length - skip, self->lines);
  g_string_append_len (g_string_truncate (self->last, 0),
                       piece->data + piece->length - MIN (piece->length, OVERLAP),
                       MIN (piece->length, OVERLAP));
  self->end = piece->offset + piece->length;
  self->inode = piece->inode;
}

gboolean
sd_follower_read_on (SdFollower *self, SdAgent *agent, GCancellable *cancellable)
{
  g_auto (Piece) piece = { 0 };
  gsize known = self->last->len;

  if (self->end >= 0 && !read_piece (self, self->end - known, PIECE, &piece, agent, cancellable))
    return TRUE;
  if (self->end >= 0 && piece.inode == self->inode && piece.length >= known
      && piece.size - self->end < PIECE - OVERLAP
      && memcmp (piece.data, self->last->str, known) == 0)
    {
      take (self, &piece, known);
      return piece.length > known;
    }
  if (!read_piece (self, -1, TAIL, &piece, agent, cancellable))
    return TRUE;
  sd_log_clear (&self->log);
  sd_log_init (&self->log);
  self->afresh = TRUE;
  self->start = piece.offset + count_stub (&piece);
  take (self, &piece, count_stub (&piece));
  return TRUE;
}

gboolean
sd_follower_read_back (SdFollower *self, SdAgent *agent, GCancellable *cancellable)
{
  g_auto (Piece) piece = { 0 };
  gint64 from = MAX (self->start - PIECE, 0);
  SdLog log;

  if (!read_piece (self, from, self->start - from, &piece, agent, cancellable))
    return TRUE;
  if (piece.inode != self->inode)
    return FALSE;
  self->start = piece.offset + count_stub (&piece);
  sd_log_init (&log);
  sd_log_feed (&log, piece.data + count_stub (&piece), piece.length - count_stub (&piece),
               self->lines);
  sd_log_append_unfinished (&log, self->lines);
  sd_log_clear (&log);
  return TRUE;
}
