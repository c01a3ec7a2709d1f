/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps slow things off the main thread. */
#pragma once

#include "client/agent.h"

#include <gtk/gtk.h>

/* Runs @work on another thread, and then @done on this one unless @owner was destroyed meanwhile.
 * @free_data, too, runs on this one. */
typedef void (*SdWorkFunc) (gpointer data);
typedef void (*SdDoneFunc) (gpointer owner, gpointer data);

void sd_work (gpointer owner, SdWorkFunc work, SdDoneFunc done, gpointer data,
              GDestroyNotify free_data);
/* The same, and calls @late once if the work is still under way after a few seconds. That may touch
 * only those parts of @data that @work does not change. */
void sd_work_timed (gpointer owner, SdWorkFunc work, SdDoneFunc late, SdDoneFunc done,
                    gpointer data, GDestroyNotify free_data);

/* The same for one call of sd_agent_fetch(). @request is copied. */
typedef void (*SdFetchedFunc) (gpointer owner, const SdRequest *request, const SdFetched *fetched);

void sd_work_fetch (gpointer owner, SdAgent *agent, const SdRequest *request,
                    GCancellable *cancellable, SdFetchedFunc done);
gboolean sd_work_is_over (void);
/* Runs the main loop until all work is over. */
void sd_work_finish (void);
