/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's desktop, beyond the window. */
#pragma once

#include <gio/gio.h>

/* Does nothing where there is no session bus. Both texts are plain. */
void sd_desktop_notify (const char *title, const char *text);
/* Runs @argv in $TERMINAL, or else in the terminal that GIO knows. */
gboolean sd_desktop_open_terminal (const char *const *argv, GError **error);
