/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loads a range of history newest first, in windows that grow and shrink with the jobs in them. */
#pragma once

#include "client/agent.h"

typedef struct
{
  gint64 since, until;
  char *users;    /* NULL for the caller; empty for everyone */
  char *accounts; /* may be NULL */
  gint64 reached; /* all from here to @until is loaded */
  gint64 window, widest;
  GPtrArray *records; /* SdRuns; a table */
  gint64 settled;     /* no more jobs are expected to have ended long before this */
  gint64 failed;      /* when catching up last did */
  SdAgent *second;    /* while windows are large, it loads one beside the other */
} SdHistoryLoad;

/* A range ends now at the latest. */
SdHistoryLoad *sd_history_load_new (gint64 since, gint64 until, const char *users,
                                    const char *accounts);
void sd_history_load_free (SdHistoryLoad *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdHistoryLoad, sd_history_load_free)

gboolean sd_history_load_is_whole (const SdHistoryLoad *self);
/* These block, and replace @records with a longer table. */
gboolean sd_history_load_earlier (SdHistoryLoad *self, SdAgent *agent, GCancellable *cancellable,
                                  GError **error);
/* Moves @until on to now. */
gboolean sd_history_load_later (SdHistoryLoad *self, SdAgent *agent, GCancellable *cancellable,
                                GError **error);
/* One job, whoever's and however old it is. */
gboolean sd_history_load_job (SdHistoryLoad *self, const char *id, SdAgent *agent,
                              GCancellable *cancellable, GError **error);

/* Each end is what sd_parse_time() takes, or "3 days" or "3 days ago". Without @until_text the
 * range ends now, and without @since_text it is 7 days long. */
gboolean sd_parse_range (const char *since_text, const char *until_text, gint64 *since,
                         gint64 *until, GError **error);
