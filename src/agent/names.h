/* SPDX-License-Identifier: GPL-2.0-or-later */
/* User and group names. A directory service can take seconds per name, so names are looked up once,
 * on other threads, and the number stands in until they arrive. */
#pragma once

#include <glib.h>

/* Starts a request. Unless @patient, it waits for names for a moment only, in all. */
void sd_names_begin (gboolean patient);
/* Whether a number has stood in since then. */
gboolean sd_names_were_late (void);

/* The texts live as long as the process. */
const char *sd_user_name (guint32 uid);
const char *sd_group_name (guint32 gid);
