/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's reason codes in plain words. */
#pragma once

#include <glib.h>

/* Whether it names a limit of a QOS or an association. */
gboolean sd_reason_is_limit (const char *reason);
/* Appends a few words for a table cell; the code itself where it is not known. */
void sd_reason_label (GString *out, const char *reason);
/* Appends a sentence. Returns FALSE, and appends nothing, where the code is not known. */
gboolean sd_reason_explain (GString *out, const char *reason);
