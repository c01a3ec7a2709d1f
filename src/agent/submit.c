/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Submits through sbatch, which alone knows all of a script's options and the site's plugins. */
#include "agent/failure.h"
#include "agent/files.h"
#include "core/error.h"
#include "protocol/message.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static GStrv users_environment;

void
sd_submit_keep_environment (void)
{
  users_environment = g_environ_unsetenv (g_get_environ (), "SDECK_LANGUAGE");
}

static void
prepare_child (gpointer script)
{
  dup2 (GPOINTER_TO_INT (script), STDIN_FILENO);
  signal (SIGPIPE, SIG_DFL);
}

static gboolean
run_sbatch (int fd, FILE *script, const char *file, const char *folder, gboolean test,
            GError **error)
{
  g_autofree char *program = sd_slurm_program ("sbatch");
  const char *argv[] = { program, test ? "--test-only" : "--parsable", file, NULL };
  g_auto (GStrv) environment
      = g_environ_setenv (g_strdupv (users_environment), "PWD", folder, TRUE);
  g_autofree char *out = NULL;
  g_autofree char *complaint = NULL;
  g_autoptr (GError) failure = NULL;
  int status;

  /* The variable now names the chosen cluster alone, or none. */
  environment = g_getenv ("SLURM_CLUSTERS") ? g_environ_setenv (environment, "SLURM_CLUSTERS",
                                                                g_getenv ("SLURM_CLUSTERS"), TRUE)
                                            : g_environ_unsetenv (environment, "SLURM_CLUSTERS");
  if (!g_spawn_sync (folder, (char **) argv, environment, G_SPAWN_SEARCH_PATH, prepare_child,
                     GINT_TO_POINTER (fileno (script)), &out, &complaint, &status, &failure))
    return sd_fail (error, SD_ERROR_FAILED, "%s", failure->message);
  return sd_message_write (
      fd, SD_MESSAGE_SUBMITTED,
      g_variant_new ("(b@s@s)", status == 0,
                     g_variant_new_take_string (g_utf8_make_valid (out, -1)),
                     g_variant_new_take_string (g_utf8_make_valid (complaint, -1))),
      error);
}

/* What is submitted must be what the user sees, whatever has become of the file. */
static gboolean
holds (const char *file, const char *text)
{
  g_autofree char *contents = NULL;

  return g_path_is_absolute (file) && g_file_get_contents (file, &contents, NULL, NULL)
         && g_str_equal (contents, text);
}

gboolean
sd_submit_serve (int fd, GVariant *request, GError **error)
{
  const char *text, *file, *typed;
  g_autofree char *folder = NULL;
  FILE *script = tmpfile ();
  gboolean test, served;

  g_variant_get (request, "(&s&s&sb)", &text, &file, &typed, &test);
  folder = sd_expand_home (typed);
  if (script && fputs (text, script) >= 0 && fflush (script) == 0
      && lseek (fileno (script), 0, SEEK_SET) == 0)
    served = run_sbatch (fd, script, holds (file, text) ? file : NULL, folder, test, error);
  else
    served = sd_fail (error, SD_ERROR_FAILED, _ ("Could not hand the script to sbatch: %s"),
                      g_strerror (errno));
  if (script)
    fclose (script);
  return served;
}
