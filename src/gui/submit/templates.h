/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include <gio/gio.h>

/* The GFiles of the job templates: ours, the site's and the user's. This blocks. */
GPtrArray *sd_templates_list (void);
/* "2-OpenMP.sh" is "OpenMP". */
char *sd_template_title (GFile *file);
