/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A child process at the end of three pipes. */
#pragma once

#include <glib.h>

typedef struct
{
  GPid pid;                  /* 0 while there is none */
  int input, output, errors; /* reading the last never blocks */
} SdProcess;

/* @name in the folder of the running program. */
char *sd_program_path (const char *name);

gboolean sd_process_start (SdProcess *self, const char *const *argv, GStrv environment,
                           GSpawnChildSetupFunc setup, gpointer data, GError **error);
/* Starts the sdeck-agent that is beside this program, with @variables (NAME=VALUE) on top of
 * @environment, which it takes. */
gboolean sd_process_start_agent (SdProcess *self, GStrv environment, const char *const *variables,
                                 GError **error);
/* For one that is ending, or will once its pipes close. Returns the wait status. */
int sd_process_wait (SdProcess *self);
/* Does not wait: a process that hangs in a file system may take any time to die. */
void sd_process_kill (SdProcess *self);
