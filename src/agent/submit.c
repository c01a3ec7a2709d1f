/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Submits through sbatch, which alone knows all of a script's options and the site's plugins. */
#include "agent/command.h"
#include "agent/files.h"
#include "core/error.h"
#include "protocol/message.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

static GStrv users_environment;

void
sd_submit_keep_environment (void)
{
  users_environment = g_environ_unsetenv (g_environ_unsetenv (g_get_environ (), "SDECK_LANGUAGE"),
                                          "SDECK_CLUSTER");
}

static gboolean
run_sbatch (int fd, FILE *script, const char *file, const char *folder, gboolean test,
            GError **error)
{
  const char *argv[] = { "sbatch", test ? "--test-only" : "--parsable", file, NULL };
  g_auto (GStrv) environment
      = g_environ_setenv (g_strdupv (users_environment), "PWD", folder, TRUE);
  g_auto (SdCommand) sbatch = { folder, .input = fileno (script) };

  /* The variable now names the chosen cluster alone, or none. */
  environment = g_getenv ("SLURM_CLUSTERS") ? g_environ_setenv (environment, "SLURM_CLUSTERS",
                                                                g_getenv ("SLURM_CLUSTERS"), TRUE)
                                            : g_environ_unsetenv (environment, "SLURM_CLUSTERS");
  sbatch.environment = environment;
  if (!sd_command_run (&sbatch, argv, error))
    return FALSE;
  return sd_message_write (
      fd, SD_MESSAGE_SUBMITTED,
      g_variant_new ("(b@s@s)", sbatch.succeeded,
                     g_variant_new_take_string (g_utf8_make_valid (sbatch.out, -1)),
                     g_variant_new_take_string (g_utf8_make_valid (sbatch.complaint, -1))),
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
