/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "client/settings.h"
#include "core/summary.h"

/* Adds the site's links that apply to the summary's row, and its help page for a failed job. */
void sd_summary_add_site_links (SdSummary *summary, SdSettings *settings);
