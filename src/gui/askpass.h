/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The dialog in which ssh's questions are answered. ssh starts sdeck again to show it. */
#pragma once

#include <glib.h>

/* Prints the answer. Cancelling ends ssh, which would otherwise try an empty password. */
gboolean sd_askpass_run (const char *host, const char *prompt, GError **error);
