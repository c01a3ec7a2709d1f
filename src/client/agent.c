/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/agent.h"

#include "config.h"
#include "core/error.h"
#include "core/outcome.h"
#include "core/text.h"
#include "protocol/answer.h"
#include "protocol/message.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Longer than libslurm's own time-outs, whose errors say more. */
#define SILENCE_LIMIT 120
#define COMPLAINTS_KEPT 4096

struct _SdAgent
{
  GObject parent;
  GMutex turn;
  SdPlace *place;
  SdProcess process;        /* on a connection, only its output and errors */
  SdConnection *connection; /* while the agent runs at its other end */
  guint lane;
  GString *complaints; /* what it has printed during this call */
  GCancellable *cancellable;
};

G_DEFINE_TYPE (SdAgent, sd_agent, G_TYPE_OBJECT)

static GStrv users_environment;

void
sd_environment_keep (void)
{
  users_environment = g_get_environ ();
}

GStrv
sd_environment (void)
{
  return users_environment ? g_strdupv (users_environment) : g_get_environ ();
}

static gboolean
is_running (SdAgent *self)
{
  return self->process.pid || self->connection;
}

/* Returns the wait status, unless @by_force. */
static int
stop (SdAgent *self, gboolean by_force)
{
  g_autoptr (SdConnection) connection = g_steal_pointer (&self->connection);

  if (connection)
    return sd_connection_close (connection, self->lane, &self->process);
  if (by_force)
    sd_process_kill (&self->process);
  return sd_process_wait (&self->process);
}

static gboolean
read_complaints (SdAgent *self)
{
  char buffer[COMPLAINTS_KEPT];
  gssize length = read (self->process.errors, buffer, sizeof buffer);

  if (length > 0 && self->complaints->len < COMPLAINTS_KEPT)
    g_string_append_len (self->complaints, buffer, length);
  return length > 0;
}

/* libslurm's messages are often the only explanation. Returns them as one line. */
static char *
take_complaints (SdAgent *self)
{
  g_autoptr (GRegex) label
      = g_regex_new ("^(\\S*sdeck-agent: )?(error: |fatal: )?", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *valid = NULL;
  g_autofree char *bare = NULL;
  g_auto (GStrv) lines = NULL;
  GString *line = g_string_new (NULL);

  while (read_complaints (self))
    continue;
  valid = g_utf8_make_valid (self->complaints->str, -1);
  bare = g_regex_replace_literal (label, valid, -1, 0, "", 0, NULL);
  lines = g_strsplit (bare, "\n", 9);
  for (guint i = 0; lines[i] && i < 8; i++)
    if (*lines[i] && !strstr (line->str, lines[i]))
      sd_append_line (g_string_append (line, line->len ? "; " : ""), lines[i]);
  return g_string_free (line, FALSE);
}

static gboolean
report_death (SdAgent *self, GError **error)
{
  g_autofree char *complaints = take_complaints (self);
  const GError *end = self->connection ? sd_connection_state (self->connection).end : NULL;
  g_autofree char *lost = end ? g_strdup (end->message) : NULL;
  int status = stop (self, FALSE);

  if (lost)
    return sd_fail (error, SD_ERROR_NO_ANSWER, "%s", lost);
  if (sd_explain_lost_library (complaints, SD_ERROR_NO_CONFIG, error))
    return FALSE;
  if (WIFEXITED (status) && WEXITSTATUS (status) == 1 && *complaints)
    return sd_fail (error, SD_ERROR_NO_CONFIG,
                    _ ("Slurm is not set up on %s, or its configuration is faulty: %s"),
                    self->place->host ? self->place->host : _ ("this machine"), complaints);
  /* libslurm's report of a dropped slurmdbd connection calls a function that it does not have. */
  if (strstr (complaints, "slurmdbd_msg_type_2_str"))
    return sd_fail (error, SD_ERROR_DATABASE,
                    _ ("The connection to the accounting database was lost in mid-query"));
  if (*complaints)
    return sd_fail (error, SD_ERROR_AGENT, _ ("sdeck-agent ended unexpectedly: %s"), complaints);
  return sd_fail (error, SD_ERROR_AGENT, _ ("sdeck-agent ended unexpectedly"));
}

static gboolean
read_output (gpointer data, void *buffer, gsize size, GError **error)
{
  SdAgent *self = data;
  int errors = self->process.errors;

  for (char *at = buffer; size;)
    {
      struct pollfd fds[] = { { self->process.output, POLLIN },
                              { errors, POLLIN },
                              { g_cancellable_get_fd (self->cancellable), POLLIN } };
      int ready = poll (fds, G_N_ELEMENTS (fds), SILENCE_LIMIT * 1000);
      gssize length;

      g_cancellable_release_fd (self->cancellable);
      if (g_cancellable_is_cancelled (self->cancellable))
        return sd_fail (error, SD_ERROR_NO_ANSWER, _ ("Stopped before Slurm had answered"));
      if (ready == 0)
        return sd_fail (error, SD_ERROR_NO_ANSWER, _ ("Slurm has not answered for %d seconds"),
                        SILENCE_LIMIT);
      if (fds[1].revents && !read_complaints (self))
        errors = -1;
      if (!fds[0].revents)
        continue;
      if ((length = read (self->process.output, at, size)) <= 0)
        return report_death (self, error);
      at += length;
      size -= length;
    }
  return TRUE;
}

static void
report_error (SdAgent *self, GVariant *body, GError **error)
{
  g_autofree char *complaints = take_complaints (self);
  /* Trouble with munge shows as all sorts of codes, but libslurm's words are clear. */
  const char *munge = strstr (complaints, "Munge encode failed: ");
  const char *message;
  guint32 code;

  g_variant_get (body, "(u&s)", &code, &message);
  if (munge)
    sd_fail (error, SD_ERROR_AUTH,
             _ ("Slurm cannot check who you are, because munge does not answer. %.*s"),
             (int) strcspn (munge, ";"), munge);
  else
    sd_fail (error, code < SD_ERROR_LOGIN ? code : SD_ERROR_AGENT, "%s", message);
}

/* Returns the next message, which must be of kind @wanted. Records before it go into @records. */
static GVariant *
receive (SdAgent *self, SdMessage wanted, SdAnswer *records, GError **error)
{
  for (;;)
    {
      SdMessage kind;
      g_autoptr (GVariant) body = sd_message_read (read_output, self, &kind, error);

      if (body && kind == wanted)
        return g_steal_pointer (&body);
      if (body && kind == SD_MESSAGE_ERROR)
        {
          report_error (self, body, error);
          return NULL;
        }
      if (body && (kind != SD_MESSAGE_RECORDS || !records))
        sd_fail (error, SD_ERROR_AGENT, _ ("The agent sent something that is not a message."));
      else if (body && sd_answer_add (records, body, error))
        continue;
      stop (self, TRUE);
      return NULL;
    }
}

static gboolean
greet (SdAgent *self, GError **error)
{
  g_autoptr (GVariant) hello = receive (self, SD_MESSAGE_HELLO, NULL, error);
  g_autofree char *ours = sd_protocol_digest ();
  const char *version, *digest;

  if (!hello)
    return FALSE;
  g_variant_get (hello, "(&s&s)", &version, &digest);
  if (strcmp (version, SD_VERSION) == 0 && strcmp (digest, ours) == 0)
    return TRUE;
  stop (self, TRUE);
  return sd_fail (error, SD_ERROR_AGENT,
                  _ ("%s is from another build of sdeck. Install both programs from the same one"),
                  "sdeck-agent");
}

static gboolean
start (SdAgent *self, GError **error)
{
  g_auto (GStrv) owned = sd_place_variables (self->place);
  const char *const *variables = (const char *const *) owned;

  if (!self->place->link)
    sd_process_start_agent (&self->process, sd_environment (), variables, error);
  else if ((self->connection = sd_link_connect (self->place->link, error))
           && !(self->lane = sd_connection_open (self->connection, variables, &self->process,
                                                 self->cancellable, error)))
    g_clear_object (&self->connection);
  return is_running (self) && greet (self, error);
}

static gboolean
send_request (SdAgent *self, SdMessage kind, GVariant *body, GError **error)
{
  struct pollfd output = { self->process.output, POLLIN };

  /* An agent that died while it had nothing to do has lost nothing. */
  if (is_running (self) && poll (&output, 1, 0) > 0)
    stop (self, TRUE);
  g_string_truncate (self->complaints, 0);
  if (!is_running (self) && !start (self, error))
    return FALSE;
  return self->connection ? sd_connection_send (self->connection, self->lane, kind, body, error)
                          : sd_message_write (self->process.input, kind, body, error);
}

/* An agent reads slurm.conf only once, and the daemon may have moved since. */
static gboolean
calls_for_new_agent (const GError *error)
{
  return error
         && (error->code == SD_ERROR_UNREACHABLE || error->code == SD_ERROR_AUTH
             || error->code == SD_ERROR_DATABASE);
}

gboolean
sd_agent_fetch (SdAgent *self, const SdRequest *request, SdFetched *fetched,
                GCancellable *cancellable)
{
  g_autoptr (GVariant) body = g_variant_ref_sink (g_variant_new (
      "(ubbs)", request->source, request->hidden, request->patient, sd_or_empty (request->object)));
  g_auto (SdAnswer) answer = sd_answer_start (request->source);
  g_autoptr (GVariant) end = NULL;

  g_clear_error (&fetched->error);
  g_mutex_lock (&self->turn);
  self->cancellable = cancellable;
  if (send_request (self, SD_MESSAGE_FETCH, body, &fetched->error))
    end = receive (self, SD_MESSAGE_FETCHED, &answer, &fetched->error);
  /* The agent must forget that it has sent what was refused. */
  if (end ? !sd_answer_apply (&answer, end, fetched, &fetched->error)
          : calls_for_new_agent (fetched->error))
    stop (self, TRUE);
  g_mutex_unlock (&self->turn);
  return !fetched->error;
}

GVariant *
sd_agent_call (SdAgent *self, SdMessage kind, GVariant *body, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (body);
  GVariant *results = NULL;

  g_mutex_lock (&self->turn);
  self->cancellable = cancellable;
  if (!send_request (self, kind, owned, error))
    (*error)->code = SD_ERROR_UNREACHABLE;
  else if (!(results = receive (self, kind + 1, NULL, error)) && !is_running (self)
           && (*error)->code != SD_ERROR_NO_CONFIG)
    (*error)->code = SD_ERROR_NO_ANSWER;
  g_mutex_unlock (&self->turn);
  return results;
}

static gboolean
has_unsent (GVariant *results)
{
  GVariantIter iter;
  guint32 outcome = SD_OUTCOME_DONE;

  g_variant_iter_init (&iter, results);
  while (outcome != SD_OUTCOME_NOT_SENT
         && g_variant_iter_next (&iter, SD_RESULT_TYPE, NULL, &outcome, NULL, NULL, NULL))
    continue;
  return outcome == SD_OUTCOME_NOT_SENT;
}

GVariant *
sd_agent_act (SdAgent *self, GVariant *body, GCancellable *cancellable, GError **error)
{
  GVariant *results = sd_agent_call (self, SD_MESSAGE_ACT, body, cancellable, error);

  /* That, too, calls for a new agent. */
  if (results && has_unsent (results))
    {
      g_mutex_lock (&self->turn);
      stop (self, TRUE);
      g_mutex_unlock (&self->turn);
    }
  return results;
}

static void
sd_agent_finalize (GObject *object)
{
  SdAgent *self = SD_AGENT (object);

  stop (self, FALSE);
  g_object_unref (self->place);
  g_string_free (self->complaints, TRUE);
  g_mutex_clear (&self->turn);
  G_OBJECT_CLASS (sd_agent_parent_class)->finalize (object);
}

static void
sd_agent_class_init (SdAgentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_agent_finalize;
}

static void
sd_agent_init (SdAgent *self)
{
  g_mutex_init (&self->turn);
  self->complaints = g_string_new (NULL);
}

SdAgent *
sd_agent_new (SdPlace *place)
{
  SdAgent *self = g_object_new (SD_TYPE_AGENT, NULL);

  self->place = place ? g_object_ref (place) : sd_place_new (&(SdAddress){ 0 }, FALSE, NULL, NULL);
  return self;
}

SdPlace *
sd_agent_place (SdAgent *self)
{
  return self->place;
}
