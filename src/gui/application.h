/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "cli/options.h"

/* Opens the window, and returns when it has closed. */
gboolean sd_application_run (const SdOptions *options, GError **error);
