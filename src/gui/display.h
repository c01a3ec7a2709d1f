/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts GTK so that it suits a display that is far away. */
#pragma once

#include <glib.h>

/* Changes the environment, so call it before any thread starts. */
void sd_display_prepare (void);
gboolean sd_display_open (GError **error);
void sd_display_add_style (const char *css);
