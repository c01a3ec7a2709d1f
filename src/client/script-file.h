/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Opens and saves job scripts where the agent is. These calls block. */
#pragma once

#include "client/agent.h"

/* Returns the text as it is stored. *@path is replaced by its form without a tilde. */
char *sd_script_file_read (SdAgent *agent, char **path, GCancellable *cancellable, GError **error);
/* Refuses if there is a file that no longer holds @expected, unless that is NULL. */
gboolean sd_script_file_write (SdAgent *agent, char **path, const char *text, const char *expected,
                               GCancellable *cancellable, GError **error);
