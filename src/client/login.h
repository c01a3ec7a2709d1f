/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How a login shell on another machine comes to run the relay, and what it means when it does not.
 */
#pragma once

#include "protocol/process.h"

/* Set for sdeck when ssh starts it to ask a question. Its value is the host. */
#define SD_ASKPASS_VARIABLE "SDECK_ASKPASS"
/* What it then writes to the standard error that it shares with ssh. */
#define SD_ASKPASS_ASKED "sdeck asked the user\n"
#define SD_ASKPASS_DECLINED "sdeck was told to stop\n"

typedef struct
{
  char *host;         /* NULL for the machine outside a Flatpak's sandbox */
  char *agent;        /* its path there, or NULL */
  gboolean graphical; /* ssh's questions get a dialog, not the terminal */
} SdLogin;

/* The process ends with the thread that starts it. */
gboolean sd_login_start (const SdLogin *self, SdProcess *process, GError **error);
/* The host, or what stands for it in messages. */
const char *sd_login_name (const SdLogin *self);

/* Checks what follows SD_RELAY_GREETING. */
gboolean sd_login_check (const SdLogin *self, const char *greeting, GError **error);
/* Why a login ended before its greeting, from its wait status and the end of what it printed.
 * The error is SD_ERROR_LOGIN unless trying again is harmless and may help. */
void sd_login_explain (const SdLogin *self, int status, const char *printed, const char *complaints,
                       GError **error);
/* Whether @complaints say that an agent could not load its libslurm, which is then the error. */
gboolean sd_explain_lost_library (const char *complaints, int code, GError **error);
