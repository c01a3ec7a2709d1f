/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One login, for as long as it lasts, and the lanes that run through it. Any thread may call. */
#pragma once

#include "client/login.h"
#include "protocol/message.h"

#include <gio/gio.h>

#define SD_TYPE_CONNECTION (sd_connection_get_type ())
G_DECLARE_FINAL_TYPE (SdConnection, sd_connection, SD, CONNECTION, GObject)

typedef struct
{
  gint64 made, ended; /* monotonic; 0 where that has not happened */
  gboolean asked;     /* ssh put a question to the user */
  const GError *end;  /* why it ended; lasts as long as the connection */
} SdConnectionState;

/* Starts to log in. */
SdConnection *sd_connection_new (const SdLogin *login);
SdConnectionState sd_connection_state (SdConnection *self);

/* Waits for the login and starts an agent, whose output and errors then come through the pipes of
 * @pipes. Returns the lane's number, or 0. */
guint sd_connection_open (SdConnection *self, const char *const *variables, SdProcess *pipes,
                          GCancellable *cancellable, GError **error);
gboolean sd_connection_send (SdConnection *self, guint lane, SdMessage kind, GVariant *body,
                             GError **error);
/* Kills the agent, or returns its wait status if it has ended. */
int sd_connection_close (SdConnection *self, guint lane, SdProcess *pipes);
