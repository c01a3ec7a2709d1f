/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What sdeck does without a window. */
#pragma once

#include "cli/options.h"

gboolean sd_print_export (const SdOptions *options, GError **error);
