/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/command.h"

#include "agent/failure.h"
#include "config.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct
{
  pid_t parent;
  int input;
} Child;

void
sd_command_clear (SdCommand *self)
{
  g_free (self->out);
  g_free (self->complaint);
}

static void
prepare_child (gpointer data)
{
  const Child *child = data;

  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (getppid () != child->parent)
    _exit (EXIT_FAILURE);
  if (child->input)
    dup2 (child->input, STDIN_FILENO);
  signal (SIGPIPE, SIG_DFL);
}

static gboolean
check_answered (const char *complaint, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (strstr (complaint, "Munge decode failed"))
    return sd_fail (error, SD_ERROR_NO_ANSWER, _ ("Munge could not check the controller’s answer"));
  if (sd_slurm_check_code (sd_slurm_code_in (complaint), &failure)
      || failure->code != SD_ERROR_NO_ANSWER)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

char *
sd_slurm_program (const char *name)
{
  return *SD_SLURM_PREFIX ? g_build_filename (SD_SLURM_PREFIX, "bin", name, NULL) : g_strdup (name);
}

gboolean
sd_command_run (SdCommand *self, const char *const *argv, GError **error)
{
  g_auto (GStrv) words = g_strdupv ((GStrv) argv);
  g_autoptr (GError) failure = NULL;
  int status;

  g_free (words[0]);
  words[0] = sd_slurm_program (argv[0]);
  if (!g_spawn_sync (self->folder, words, self->environment, G_SPAWN_SEARCH_PATH, prepare_child,
                     &(Child){ getpid (), self->input }, &self->out, &self->complaint, &status,
                     &failure))
    return sd_fail (error, SD_ERROR_FAILED, "%s", failure->message);
  if (WIFSIGNALED (status))
    return sd_fail (error, SD_ERROR_NO_ANSWER, _ ("%s ended unexpectedly (%s)"), argv[0],
                    g_strsignal (WTERMSIG (status)));
  self->succeeded = status == 0;
  return self->succeeded || check_answered (g_strstrip (self->complaint), error);
}

char *
sd_slurm_command (const char *const *argv, GError **error)
{
  g_auto (SdCommand) command = { 0 };
  const char *complaint;

  if (!sd_command_run (&command, argv, error))
    return NULL;
  if (command.succeeded)
    return g_steal_pointer (&command.out);
  complaint = *command.complaint ? command.complaint : g_strstrip (command.out);
  if (sd_slurm_check_code (sd_slurm_code_in (complaint), error))
    sd_fail (error, SD_ERROR_FAILED, "%s", complaint);
  return NULL;
}
