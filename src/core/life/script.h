/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Batch scripts. */
#pragma once

#include "core/snapshot.h"

/* @text as sbatch wants it: with Unix line ends, and nothing before its first line. */
char *sd_script_clean (const char *text);
/* Says, a line per partition, where the job that its #SBATCH lines describe would fit now. */
char *sd_script_outlook (const char *script, const SdSnapshot *snapshot);
