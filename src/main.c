/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/print.h"
#include "config.h"
#include "core/language.h"
#include "core/text.h"
#include "gui/application.h"
#include "gui/askpass.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum
{
  EXIT_USAGE = 2
};

static int
complain (const GError *error, int status)
{
  g_autoptr (GString) line = g_string_new (NULL);

  sd_append_line (line, error->message);
  fprintf (stderr, "sdeck: %s\n", line->str);
  return status;
}

int
main (int argc, char **argv)
{
  g_auto (SdOptions) options = { 0 };
  g_autoptr (GError) error = NULL;

  setlocale (LC_ALL, "");
  sd_language_init ();
  g_set_prgname ("sdeck");
  signal (SIGPIPE, SIG_IGN);

  if (g_getenv (SD_ASKPASS_VARIABLE) && argc == 2)
    return sd_askpass_run (g_getenv (SD_ASKPASS_VARIABLE), argv[1], &error)
               ? EXIT_SUCCESS
               : complain (error, EXIT_FAILURE);
  if (!sd_options_parse (&options, argc, argv, &error))
    return complain (error, EXIT_USAGE);
  if (options.export && options.format != SD_FORMAT_TABLE)
    sd_language_drop ();
  if (options.version)
    g_print ("sdeck %s\n", SD_VERSION);
  else if (!(options.export ? sd_print_export
             : options.why  ? sd_print_why
                            : sd_application_run) (&options, &error))
    return complain (error, EXIT_FAILURE);
  return EXIT_SUCCESS;
}
