/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What sdeck does without a window. */
#pragma once

#include "cli/options.h"
#include "client/agent.h"

gboolean sd_print_export (const SdOptions *options, GError **error);
gboolean sd_print_why (const SdOptions *options, GError **error);

/* Fetches the table @own and the bits @others, unless @base, which is optional, has them. Of the
 * others, one that the site keeps private only stays unknown. */
SdSnapshot *sd_print_fetch (SdAgent *agent, const SdSnapshot *base, SdSource own, guint others,
                            gboolean all, GError **error);
gboolean sd_print (const GString *text, GError **error);
