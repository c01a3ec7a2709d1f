/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sdeck-agent: answers one request at a time from standard input, until that closes. */
#include "agent/act.h"
#include "agent/clusters.h"
#include "agent/fetch.h"
#include "agent/files.h"
#include "agent/relay.h"
#include "config.h"
#include "core/language.h"
#include "protocol/message.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static gint busy, abandoned;

static gboolean
read_input (gpointer unused, void *buffer, gsize size, GError **error)
{
  return fread (buffer, 1, size, stdin) == size;
}

/* A libslurm call cannot be cancelled and may block for minutes; the agent must not outlive sdeck.
 */
static gpointer
watch_input (gpointer unused)
{
  struct pollfd input = { .fd = STDIN_FILENO };

  while (poll (&input, 1, -1) <= 0)
    continue;
  g_atomic_int_set (&abandoned, TRUE);
  if (g_atomic_int_get (&busy))
    _exit (EXIT_SUCCESS);
  return NULL;
}

static gboolean
start_slurm (GError **error)
{
  const char *path = g_getenv ("SLURM_CONF");
  static gboolean started;

  if (started)
    return TRUE;
  /* libslurm would wait a minute for the file to appear. */
  if (path && access (path, R_OK) != 0)
    return sd_fail (error, SD_ERROR_NO_CONFIG, _ ("Cannot read %s, which SLURM_CONF names: %s"),
                    path, g_strerror (errno));
  slurm_init (NULL);
  return started = TRUE;
}

static void
serve (int out, SdMessage kind, GVariant *request)
{
  static gboolean (*const servers[SD_N_MESSAGES]) (int fd, GVariant *request, GError **error) = {
    [SD_MESSAGE_FETCH] = sd_fetch_serve, [SD_MESSAGE_ACT] = sd_act_serve,
    [SD_MESSAGE_READ] = sd_read_serve,   [SD_MESSAGE_SUBMIT] = sd_submit_serve,
    [SD_MESSAGE_WRITE] = sd_write_serve,
  };
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;

  if (!servers[kind])
    sd_fail (&error, SD_ERROR_AGENT, _ ("The agent does not know this request."));
  else if (kind == SD_MESSAGE_READ || kind == SD_MESSAGE_WRITE
           || (start_slurm (&error) && sd_cluster_choose (&error)))
    servers[kind](out, request, &error);
  sd_cluster_return ();
  if (!error)
    return;
  message = g_utf8_make_valid (error->message, -1);
  sd_message_write (out, SD_MESSAGE_ERROR, g_variant_new ("(us)", error->code, message), NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *digest = sd_protocol_digest ();
  gboolean relaying = argc == 2 && strcmp (argv[1], "--relay") == 0;
  const char *language = g_getenv ("SDECK_LANGUAGE");
  GVariant *request;
  SdMessage kind;
  int out;

  /* Numbers stay in the C locale, in which libslurm writes and reads them. */
  setlocale (LC_MESSAGES, "");
  sd_language_init ();
  if ((argc > 1 && !relaying) || isatty (STDOUT_FILENO))
    {
      g_print ("sdeck-agent %s, for Slurm %d.%02d\n%s\n", SD_VERSION,
               SLURM_VERSION_MAJOR (SLURM_VERSION_NUMBER),
               SLURM_VERSION_MINOR (SLURM_VERSION_NUMBER),
               _ ("sdeck starts this program by itself."));
      return EXIT_SUCCESS;
    }

  /* Whatever libslurm or a plugin prints must not get between the messages. */
  out = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2 (STDERR_FILENO, STDOUT_FILENO);
  signal (SIGPIPE, SIG_IGN);
  if (relaying)
    {
      sd_relay_run (out);
      return EXIT_SUCCESS;
    }
  sd_submit_keep_environment ();
  if (language)
    {
      g_setenv ("LANGUAGE", language, TRUE);
      setlocale (LC_MESSAGES, language); /* A login's locale can be C, which ignores LANGUAGE. */
    }
  g_setenv ("SLURM_BITSTR_LEN", "0", TRUE); /* or lists of array tasks are cut short */
  g_unsetenv ("SLURM_TIME_FORMAT");

  g_thread_unref (g_thread_new ("watch-input", watch_input, NULL));
  sd_message_write (out, SD_MESSAGE_HELLO, g_variant_new ("(ss)", SD_VERSION, digest), NULL);
  while ((request = sd_message_read (read_input, NULL, &kind, NULL)))
    {
      g_atomic_int_set (&busy, TRUE);
      /* A request can still be in the pipe when its sender has gone. */
      if (!g_atomic_int_get (&abandoned))
        serve (out, kind, request);
      g_atomic_int_set (&busy, FALSE);
      g_variant_unref (request);
    }
  return EXIT_SUCCESS;
}
