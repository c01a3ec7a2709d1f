/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs Slurm's commands, for what has no public call. They end when the agent does. */
#pragma once

#include <glib.h>

typedef struct
{
  /* These three are optional. */
  const char *folder;
  GStrv environment;
  int input;

  gboolean succeeded;
  char *out, *complaint;
} SdCommand;

void sd_command_clear (SdCommand *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SdCommand, sd_command_clear)

/* Fails if the command could not start, or, with SD_ERROR_NO_ANSWER, if it never learnt what became
 * of its request. A refusal is not a failure. */
gboolean sd_command_run (SdCommand *self, const char *const *argv, GError **error);

/* The path of one of Slurm's commands, or just its name where PATH is to find it. */
char *sd_slurm_program (const char *name);
/* Returns what it printed. Here a refusal is a failure. */
char *sd_slurm_command (const char *const *argv, GError **error);
