/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What all parts of the window share, and how they reach each other.
 *
 * "navigate" (const SdPage *, const char *filter) asks the window to open a page.
 * "notice" (const char *text, GPtrArray *deeds) reports in the status bar; the deeds are optional.
 * "open-place" (SdPlace *, gboolean beside) asks for a window on another cluster.
 * "briefs-changed": the short forms of "why waiting" need drawing again. */
#pragma once

#include "client/poller.h"
#include "client/settings.h"
#include "core/answers/briefs.h"
#include "core/life/watch.h"
#include "core/trend.h"

#include <gtk/gtk.h>

#define SD_RESOURCES "/org/sdeck/Sdeck/"

#define SD_TYPE_CONTEXT (sd_context_get_type ())
G_DECLARE_FINAL_TYPE (SdContext, sd_context, SD, CONTEXT, GObject)

struct _SdContext
{
  GObject parent;
  SdSettings *settings;
  SdPlace *place;
  SdPoller *poller;
  SdAgent *requests;         /* the lane for details */
  SdAgent *actions;          /* the lane for changes */
  SdAgent *accounting;       /* the lane for slurmdbd */
  SdAgent *files;            /* the lane for logs, whose file system can hang */
  SdAgent *commands;         /* the lane for what goes to compute nodes */
  GCancellable *cancellable; /* cancelled when the window closes */
  guint refresh;             /* from the command line, or 0 */
  gboolean read_only;
  gboolean reached; /* the cluster has answered */
  SdTrend trend;    /* of the cluster, since the start */
  SdBriefs *briefs;
  guint briefs_id;
  SdWatch *watch;
  GHashTable *seen;      /* sd_watch_id() → the caller's latest SdJob that named an output file */
  gconstpointer seen_in; /* the table that was last looked through */
};

/* Takes @settings, and starts to poll for @page. */
SdContext *sd_context_new (SdSettings *settings, SdPlace *place, const SdPage *page,
                           gboolean everyone, guint refresh, gboolean read_only);
/* Cancels all that is under way, and polls no more. */
void sd_context_stop (SdContext *self);
const SdSnapshot *sd_context_snapshot (SdContext *self);
void sd_context_navigate (SdContext *self, const SdPage *page, const char *filter);
void sd_context_notice (SdContext *self, GPtrArray *deeds, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Starts or stops telling the user when the job with this sd_watch_id() starts and ends. */
void sd_context_watch (SdContext *self, int id, gboolean own, gboolean started);
void sd_context_unwatch (SdContext *self, int id);
/* A handler for "activate-link" on labels with links from core/summary.h. */
gboolean sd_context_follow_link (SdContext *self, const char *uri);
