/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/connection.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* Long enough to find a phone and type a code. */
#define LOGIN_LIMIT 300
#define MOST_PRINTED (1 << 20)
#define TAIL_KEPT 4096

typedef struct
{
  int output, errors; /* the ends to write to; -1 once the agent has ended */
  int status;
} Lane;

struct _SdConnection
{
  GObject parent;
  SdLogin login;
  GThread *thread;
  GCancellable *closing;
  GString *complaints; /* the thread's own */

  GMutex sending; /* for the process's input, and its end */
  SdProcess process;

  GMutex lock; /* for the rest */
  GCond settled;
  SdConnectionState state;
  GHashTable *lanes;
  guint last_lane;
};

G_DEFINE_TYPE (SdConnection, sd_connection, G_TYPE_OBJECT)

static void
keep_tail (GString *text)
{
  if (text->len > (gsize) 2 * TAIL_KEPT)
    g_string_erase (text, 0, text->len - TAIL_KEPT);
}

static gboolean
read_complaints (SdConnection *self)
{
  char buffer[TAIL_KEPT];
  gssize length = read (self->process.errors, buffer, sizeof buffer);

  g_string_append_len (self->complaints, buffer, MAX (length, 0));
  g_mutex_lock (&self->lock);
  self->state.asked |= strstr (self->complaints->str, SD_ASKPASS_ASKED) != NULL;
  g_mutex_unlock (&self->lock);
  keep_tail (self->complaints);
  return length > 0;
}

/* Sets no error at the end of the output. */
static gboolean
read_output (gpointer data, void *buffer, gsize size, GError **error)
{
  SdConnection *self = data;
  struct pollfd fds[] = { { self->process.output, POLLIN },
                          { self->process.errors, POLLIN },
                          { g_cancellable_get_fd (self->closing), POLLIN } };
  gssize length = 1;

  for (char *at = buffer; size && length > 0 && !*error;)
    if (poll (fds, G_N_ELEMENTS (fds), self->state.made ? -1 : LOGIN_LIMIT * 1000) == 0
        || fds[2].revents)
      sd_fail (error, SD_ERROR_LOGIN, _ ("The login to %s did not finish"),
               sd_login_name (&self->login));
    else if (fds[1].revents && !read_complaints (self))
      fds[1].fd = -1;
    else if (fds[0].revents && (length = read (fds[0].fd, at, size)) > 0)
      {
        at += length;
        size -= length;
      }
  g_cancellable_release_fd (self->closing);
  return !size;
}

/* Byte by byte, so as not to take any of the first message. */
static gboolean
await_greeting (SdConnection *self, GString *printed, GError **error)
{
  for (gsize count = 0; count < MOST_PRINTED; count++)
    {
      const char *greeting;
      char byte;

      if (!read_output (self, &byte, 1, error))
        return FALSE;
      if (byte == '\n' && (greeting = strrchr (printed->str, '\n'))
          && g_str_has_prefix (greeting + 1, SD_RELAY_GREETING))
        return sd_login_check (&self->login, greeting + 1 + strlen (SD_RELAY_GREETING), error);
      keep_tail (g_string_append_c (printed, byte ? byte : ' '));
    }
  return sd_fail (error, SD_ERROR_LOGIN, _ ("The login to %s printed more than %d MiB"),
                  sd_login_name (&self->login), MOST_PRINTED >> 20);
}

static void
end_lane (gpointer id, gpointer data, gpointer status)
{
  Lane *lane = data;

  if (!lane || lane->output < 0)
    return;
  close (lane->errors);
  close (lane->output);
  *lane = (Lane){ -1, -1, GPOINTER_TO_INT (status) };
}

/* Waiting for a lane to take its bytes bounds the memory that a relay can make us use. */
static gboolean
deliver (SdConnection *self, GError **error)
{
  SdMessage kind;
  g_autoptr (GVariant) body = sd_message_read (read_output, self, &kind, error);
  g_autoptr (GVariant) bytes = NULL;
  gboolean errors = FALSE;
  int status = 0, fd = -1;
  guint32 id = 0;
  Lane *lane;

  if (body && kind == SD_MESSAGE_OUTPUT)
    g_variant_get (body, "(ub@ay)", &id, &errors, &bytes);
  else if (body && kind == SD_MESSAGE_CLOSE)
    g_variant_get (body, "(ui)", &id, &status);
  else
    return body
           && sd_fail (error, SD_ERROR_AGENT,
                       _ ("The agent sent something that is not a message."));
  g_mutex_lock (&self->lock);
  lane = g_hash_table_lookup (self->lanes, GUINT_TO_POINTER (id));
  if (!bytes)
    end_lane (NULL, lane, GINT_TO_POINTER (status));
  else if (lane && lane->output >= 0)
    fd = fcntl (errors ? lane->errors : lane->output, F_DUPFD_CLOEXEC, 0);
  g_mutex_unlock (&self->lock);
  if (fd >= 0)
    {
      sd_write_all (fd, g_variant_get_data (bytes), g_variant_get_size (bytes), NULL);
      close (fd);
    }
  return TRUE;
}

/* Returns the wait status. ssh has a process group of its own where it may have started dialogs. */
static int
stop (SdConnection *self, gboolean by_force)
{
  int status;

  if (by_force)
    kill (self->login.graphical ? -self->process.pid : self->process.pid, SIGKILL);
  for (int i = 0; i < MOST_PRINTED / TAIL_KEPT && read_complaints (self); i++)
    continue;
  g_mutex_lock (&self->sending);
  status = sd_process_wait (&self->process);
  g_mutex_unlock (&self->sending);
  return status;
}

static void
settle (SdConnection *self, GError *end)
{
  g_mutex_lock (&self->lock);
  *(end ? &self->state.ended : &self->state.made) = g_get_monotonic_time ();
  self->state.end = end;
  g_hash_table_foreach (self->lanes, end_lane, NULL);
  g_cond_broadcast (&self->settled);
  g_mutex_unlock (&self->lock);
}

static gpointer
run (gpointer data)
{
  SdConnection *self = data;
  g_autoptr (GString) printed = g_string_new (NULL);
  GError *error = NULL;

  if (sd_login_start (&self->login, &self->process, &error)
      && await_greeting (self, printed, &error))
    {
      settle (self, NULL);
      while (deliver (self, &error))
        continue;
      stop (self, TRUE);
    }
  else if (self->process.pid)
    {
      int status = stop (self, error != NULL);

      if (!error)
        sd_login_explain (&self->login, status, printed->str, self->complaints->str, &error);
    }
  if (!error)
    sd_fail (&error, SD_ERROR_UNREACHABLE, _ ("The connection to %s was lost"),
             sd_login_name (&self->login));
  else if (error->code == SD_ERROR_AGENT)
    error->code = SD_ERROR_LOGIN;
  settle (self, error);
  return NULL;
}

SdConnectionState
sd_connection_state (SdConnection *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->state;
}

static gboolean
transmit (SdConnection *self, SdMessage kind, GVariant *body, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->sending);

  return sd_message_write (self->process.pid ? self->process.input : -1, kind, body, error);
}

static void
wake (GCancellable *cancellable, SdConnection *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_cond_broadcast (&self->settled);
}

/* With the lock held. */
static guint
add_lane (SdConnection *self, SdProcess *pipes, GError **error)
{
  int output[2] = { -1, -1 }, errors[2];
  Lane *lane;

  if (pipe2 (output, O_CLOEXEC) != 0 || pipe2 (errors, O_CLOEXEC | O_NONBLOCK) != 0)
    {
      sd_fail (error, SD_ERROR_AGENT, "%s", g_strerror (errno));
      close (output[0]);
      close (output[1]);
      return 0;
    }
  *(lane = g_new (Lane, 1)) = (Lane){ output[1], errors[1] };
  *pipes = (SdProcess){ .output = output[0], .errors = errors[0] };
  g_hash_table_insert (self->lanes, GUINT_TO_POINTER (++self->last_lane), lane);
  return self->last_lane;
}

guint
sd_connection_open (SdConnection *self, const char *const *variables, SdProcess *pipes,
                    GCancellable *cancellable, GError **error)
{
  gulong waking
      = cancellable ? g_cancellable_connect (cancellable, G_CALLBACK (wake), self, NULL) : 0;
  guint lane = 0;

  g_mutex_lock (&self->lock);
  while (!self->state.made && !self->state.end && !g_cancellable_is_cancelled (cancellable))
    g_cond_wait (&self->settled, &self->lock);
  if (self->state.end)
    g_propagate_error (error, g_error_copy (self->state.end));
  else if (!self->state.made)
    sd_fail (error, SD_ERROR_UNREACHABLE, _ ("Stopped before Slurm had answered"));
  else
    lane = add_lane (self, pipes, error);
  g_mutex_unlock (&self->lock);
  g_cancellable_disconnect (cancellable, waking);
  if (lane)
    transmit (self, SD_MESSAGE_OPEN, g_variant_new ("(u^as)", lane, variables), NULL);
  return lane;
}

gboolean
sd_connection_send (SdConnection *self, guint lane, SdMessage kind, GVariant *body, GError **error)
{
  return transmit (self, SD_MESSAGE_FORWARD, g_variant_new ("(uuv)", lane, kind, body), error);
}

int
sd_connection_close (SdConnection *self, guint id, SdProcess *pipes)
{
  Lane *lane;
  int status;

  close (pipes->output);
  close (pipes->errors);
  g_mutex_lock (&self->lock);
  lane = g_hash_table_lookup (self->lanes, GUINT_TO_POINTER (id));
  end_lane (NULL, lane, NULL);
  status = lane->status;
  g_hash_table_remove (self->lanes, GUINT_TO_POINTER (id));
  g_mutex_unlock (&self->lock);
  transmit (self, SD_MESSAGE_CLOSE, g_variant_new ("(ui)", id, 0), NULL);
  return status;
}

static void
sd_connection_finalize (GObject *object)
{
  SdConnection *self = SD_CONNECTION (object);

  g_cancellable_cancel (self->closing);
  g_thread_join (self->thread);
  g_error_free ((GError *) self->state.end);
  g_object_unref (self->closing);
  g_string_free (self->complaints, TRUE);
  g_hash_table_unref (self->lanes);
  g_free (self->login.host);
  g_free (self->login.agent);
  g_cond_clear (&self->settled);
  g_mutex_clear (&self->lock);
  g_mutex_clear (&self->sending);
  G_OBJECT_CLASS (sd_connection_parent_class)->finalize (object);
}

static void
sd_connection_class_init (SdConnectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_connection_finalize;
}

static void
sd_connection_init (SdConnection *self)
{
  g_mutex_init (&self->sending);
  g_mutex_init (&self->lock);
  g_cond_init (&self->settled);
  self->closing = g_cancellable_new ();
  self->complaints = g_string_new (NULL);
  self->lanes = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

SdConnection *
sd_connection_new (const SdLogin *login)
{
  SdConnection *self = g_object_new (SD_TYPE_CONNECTION, NULL);

  self->login = (SdLogin){ g_strdup (login->host), g_strdup (login->agent), login->graphical };
  self->thread = g_thread_new ("connection", run, self);
  return self;
}
