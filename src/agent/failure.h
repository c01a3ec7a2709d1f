/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libslurm's failures, turned into GErrors in one place. */
#pragma once

#include "core/error.h"

/* The error code behind a libslurm call that has just returned @result; 0 for success. */
int sd_slurm_code (int result);
/* TRUE for code 0. Otherwise the error says it in plain words, followed by Slurm's own. */
gboolean sd_slurm_check_code (int code, GError **error);
#define sd_slurm_check(result, error) sd_slurm_check_code (sd_slurm_code (result), error)

/* Runs one of Slurm's commands, for what has no public call. Returns what it printed. */
char *sd_slurm_command (const char *const *argv, GError **error);
/* The path of one of Slurm's commands, or just its name where PATH is to find it. */
char *sd_slurm_program (const char *name);
