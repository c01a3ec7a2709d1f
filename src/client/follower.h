/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows one file through an agent, and turns what it reads into changes to a text. The calls
 * that take an agent block. */
#pragma once

#include "client/agent.h"
#include "core/life/log.h"

typedef struct
{
  char *path, *glob;
  gint64 start, end; /* the bytes that the text stands for; the end is -1 before the first read */
  guint64 inode;
  GString *last; /* the final bytes read, by which a rewritten file is noticed */
  SdLog log;

  /* What the latest call has brought. */
  gboolean afresh; /* the earlier text is void */
  GString *lines;  /* whole lines to add */
  GError *error;
} SdFollower;

/* Takes both texts. */
SdFollower *sd_follower_new (char *path, char *glob);
void sd_follower_free (SdFollower *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdFollower, sd_follower_free)

/* Reads what is new, or the end of the file if it is another file now or has grown a lot. Returns
 * whether anything changed. */
gboolean sd_follower_read_on (SdFollower *self, SdAgent *agent, GCancellable *cancellable);
/* Reads lines that go before the text. */
gboolean sd_follower_read_back (SdFollower *self, SdAgent *agent, GCancellable *cancellable);
