/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers SD_MESSAGE_READ, SD_MESSAGE_WRITE and SD_MESSAGE_SUBMIT. */
#pragma once

#include <glib.h>

/* With the home folder in place of a leading tilde. */
char *sd_expand_home (const char *path);
gboolean sd_read_serve (int fd, GVariant *request, GError **error);
gboolean sd_write_serve (int fd, GVariant *request, GError **error);

/* Call before the agent or libslurm changes the environment, which jobs inherit. */
void sd_submit_keep_environment (void);
gboolean sd_submit_serve (int fd, GVariant *request, GError **error);
