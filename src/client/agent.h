/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One sdeck-agent process: a lane. Calls block, take turns, and so belong on worker threads.
 * The process is started when needed, and killed when it hangs or a call is cancelled. */
#pragma once

#include "client/place.h"
#include "core/snapshot.h"
#include "protocol/message.h"

#include <gio/gio.h>

#define SD_TYPE_AGENT (sd_agent_get_type ())
G_DECLARE_FINAL_TYPE (SdAgent, sd_agent, SD, AGENT, GObject)

typedef struct
{
  SdSource source;
  gboolean hidden;  /* include hidden partitions and their nodes */
  gboolean patient; /* wait for user names, however slow */
  const char *object;
} SdRequest;

/* Call before changing the environment: agents, and the jobs that they submit, get it as it is now.
 */
void sd_environment_keep (void);
GStrv sd_environment (void);

/* NULL is the cluster of this machine. */
SdAgent *sd_agent_new (SdPlace *place);
SdPlace *sd_agent_place (SdAgent *self);

/* Brings @fetched up to date, or sets its error and keeps its records. A polled source must always
 * be fetched through the same agent, which remembers what it has sent. */
gboolean sd_agent_fetch (SdAgent *self, const SdRequest *request, SdFetched *fetched,
                         GCancellable *cancellable);

/* Sends a request, whose body may be floating, and returns the answer, which is of the next kind.
 * After an error
 * other than SD_ERROR_NO_ANSWER it is certain that nothing was done. */
GVariant *sd_agent_call (SdAgent *self, SdMessage kind, GVariant *body, GCancellable *cancellable,
                         GError **error);
/* The same for an SD_MESSAGE_ACT. */
GVariant *sd_agent_act (SdAgent *self, GVariant *body, GCancellable *cancellable, GError **error);
