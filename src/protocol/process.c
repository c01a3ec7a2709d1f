/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "protocol/process.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define PIPE_SIZE (1 << 20)

char *
sd_program_path (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program ? program : ".");

  return g_build_filename (folder, name, NULL);
}

gboolean
sd_process_start (SdProcess *self, const char *const *argv, GStrv environment,
                  GSpawnChildSetupFunc setup, gpointer data, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (!g_spawn_async_with_pipes (
          NULL, (GStrv) argv, environment,
          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES | G_SPAWN_SEARCH_PATH, setup, data,
          &self->pid, &self->input, &self->output, &self->errors, &failure))
    {
      self->pid = 0;
      return sd_fail (error, SD_ERROR_AGENT, "%s", failure->message);
    }
  fcntl (self->errors, F_SETFL, O_NONBLOCK);
  fcntl (self->output, F_SETPIPE_SZ, PIPE_SIZE);
  return TRUE;
}

gboolean
sd_process_start_agent (SdProcess *self, GStrv environment, const char *const *variables,
                        GError **error)
{
  g_autofree char *path = sd_program_path ("sdeck-agent");
  /* Slurm's plugins name symbols that only its daemons have. */
  g_auto (GStrv) changed = g_environ_unsetenv (environment, "LD_BIND_NOW");

  for (; *variables; variables++)
    {
      g_auto (GStrv) parts = g_strsplit (*variables, "=", 2);

      if (parts[0] && parts[1])
        changed = g_environ_setenv (changed, parts[0], parts[1], TRUE);
    }
  if (access (path, F_OK) != 0)
    return sd_fail (error, SD_ERROR_AGENT,
                    _ ("%s is not installed. Install it, or reach a cluster with --ssh HOST"),
                    path);
  return sd_process_start (self, (const char *[]){ path, NULL }, changed, NULL, NULL, error);
}

static gpointer
reap (gpointer pid)
{
  int status = 0;

  while (waitpid (GPOINTER_TO_INT (pid), &status, 0) < 0 && errno == EINTR)
    continue;
  return GINT_TO_POINTER (status);
}

static gpointer
hang_up (SdProcess *self)
{
  gpointer pid = GINT_TO_POINTER (self->pid);

  close (self->input);
  close (self->output);
  close (self->errors);
  self->pid = 0;
  return pid;
}

int
sd_process_wait (SdProcess *self)
{
  return self->pid ? GPOINTER_TO_INT (reap (hang_up (self))) : 0;
}

void
sd_process_kill (SdProcess *self)
{
  if (!self->pid)
    return;
  kill (self->pid, SIGKILL);
  g_thread_unref (g_thread_new ("reap", reap, hang_up (self)));
}
