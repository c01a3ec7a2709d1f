/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/relay.h"

#include "config.h"
#include "protocol/message.h"
#include "protocol/process.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Small, so that a large table on one lane does not keep the others waiting. */
#define PIECE (64 << 10)

typedef struct
{
  guint32 id;
  SdProcess process;
  gboolean silent; /* it has closed its standard error */
} Lane;

/* Not through stdio, whose buffer would hide messages from poll(). */
static gboolean
read_input (gpointer unused, void *buffer, gsize size, GError **error)
{
  for (char *at = buffer; size;)
    {
      gssize length = read (STDIN_FILENO, at, size);

      if (length == 0 || (length < 0 && errno != EINTR))
        return FALSE;
      at += MAX (length, 0);
      size -= MAX (length, 0);
    }
  return TRUE;
}

static void
send_output (int out, guint32 id, gboolean errors, const char *bytes, gsize length)
{
  sd_message_write (
      out, SD_MESSAGE_OUTPUT,
      g_variant_new ("(ub@ay)", id, errors,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, bytes, length, 1)),
      NULL);
}

static gssize
pass_on (int out, const Lane *lane, gboolean errors)
{
  static char bytes[PIECE];
  gssize length = read (errors ? lane->process.errors : lane->process.output, bytes, sizeof bytes);

  if (length > 0)
    send_output (out, lane->id, errors, bytes, length);
  return length;
}

static void
open_lane (int out, GArray *lanes, GVariant *request)
{
  g_autofree const char **variables = NULL;
  g_autoptr (GError) error = NULL;
  Lane lane = { 0 };

  g_variant_get (request, "(u^a&s)", &lane.id, &variables);
  if (sd_process_start_agent (&lane.process, g_get_environ (), variables, &error))
    {
      g_array_append_val (lanes, lane);
      return;
    }
  send_output (out, lane.id, TRUE, error->message, strlen (error->message));
  sd_message_write (out, SD_MESSAGE_CLOSE, g_variant_new ("(ui)", lane.id, 0), NULL);
}

static gboolean
obey (int out, GArray *lanes)
{
  SdMessage kind;
  g_autoptr (GVariant) request = sd_message_read (read_input, NULL, &kind, NULL);
  g_autoptr (GVariant) body = NULL;
  guint32 id, inner;

  if (!request || kind < SD_MESSAGE_OPEN)
    return FALSE;
  if (kind == SD_MESSAGE_OPEN)
    open_lane (out, lanes, request);
  g_variant_get_child (request, 0, "u", &id);
  for (guint i = 0; i < lanes->len; i++)
    {
      Lane *lane = &g_array_index (lanes, Lane, i);

      if (lane->id == id && kind == SD_MESSAGE_CLOSE)
        sd_process_kill (&lane->process);
      else if (lane->id == id && kind == SD_MESSAGE_FORWARD)
        {
          g_variant_get (request, "(uuv)", NULL, &inner, &body);
          /* If the lane has died, its end of output tells the window. */
          sd_message_write (lane->process.input, MIN (inner, SD_MESSAGE_OPEN), body, NULL);
          break;
        }
    }
  return TRUE;
}

/* What a lane has complained of goes first, since it explains the answer that follows. */
static void
listen_to (int out, Lane *lane, const struct pollfd *output, const struct pollfd *errors)
{
  if (output->revents || errors->revents)
    lane->silent = pass_on (out, lane, TRUE) == 0;
  if (output->revents && pass_on (out, lane, FALSE) <= 0)
    sd_message_write (out, SD_MESSAGE_CLOSE,
                      g_variant_new ("(ui)", lane->id, sd_process_wait (&lane->process)), NULL);
}

static gboolean
take_turn (int out, GArray *lanes)
{
  g_autofree struct pollfd *fds = g_new (struct pollfd, 2 * lanes->len + 1);
  struct pollfd *next = fds;

  for (guint i = lanes->len; i-- > 0;)
    if (!g_array_index (lanes, Lane, i).process.pid)
      g_array_remove_index (lanes, i);
  for (guint i = 0; i < lanes->len; i++)
    {
      const Lane *lane = &g_array_index (lanes, Lane, i);

      *next++ = (struct pollfd){ lane->process.output, POLLIN };
      *next++ = (struct pollfd){ lane->silent ? -1 : lane->process.errors, POLLIN };
    }
  *next = (struct pollfd){ STDIN_FILENO, POLLIN };
  if (poll (fds, next - fds + 1, -1) < 0)
    return errno == EINTR;
  for (gsize i = 0; i < lanes->len; i++)
    listen_to (out, &g_array_index (lanes, Lane, i), &fds[2 * i], &fds[2 * i + 1]);
  return !next->revents || obey (out, lanes);
}

void
sd_relay_run (int out)
{
  g_autoptr (GArray) lanes = g_array_new (FALSE, FALSE, sizeof (Lane));
  g_autofree char *digest = sd_protocol_digest ();

  dprintf (out, "\n" SD_RELAY_GREETING "%s %s\n", SD_VERSION, digest);
  while (take_turn (out, lanes))
    continue;
  for (guint i = 0; i < lanes->len; i++)
    sd_process_kill (&g_array_index (lanes, Lane, i).process);
}
