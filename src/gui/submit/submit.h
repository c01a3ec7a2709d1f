/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writing, testing and submitting a batch script. The dialog emits "submitted" (int id). */
#pragma once

#include "gui/context.h"

/* An empty @script starts from the first template, and an empty @folder is the current one. */
GtkWidget *sd_submit_open (GtkWindow *parent, SdContext *context, const char *script,
                           const char *folder);
