/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a site keeps its files for sdeck. These calls block. */
#pragma once

#include <glib.h>

/* NULL if the site has none. */
char *sd_site_file_path (void);
/* The paths of the site's job templates, and then of the user's. */
GPtrArray *sd_site_templates (void);
