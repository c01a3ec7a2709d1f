/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libslurm's failures, turned into GErrors in one place. */
#pragma once

#include "core/error.h"

/* The error code behind a libslurm call that has just returned @result; 0 for success. */
int sd_slurm_code (int result);
/* TRUE for code 0. Otherwise the error says it in plain words, followed by Slurm's own. */
gboolean sd_slurm_check_code (int code, GError **error);
#define sd_slurm_check(result, error) sd_slurm_check_code (sd_slurm_code (result), error)
/* The code that a command's complaint ends with, in words; 0 if it is none that we know. */
int sd_slurm_code_in (const char *complaint);
