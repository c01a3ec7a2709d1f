/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The scripts that a new job can start from. */
#pragma once

#include <glib.h>

/* The paths of sdeck's own, which are resources. */
GPtrArray *sd_templates_new (void);
/* NULL unless @path is one of those. */
GBytes *sd_template_read_own (const char *path);
char *sd_template_title (const char *path);
