/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The dialog that lists the known clusters, and takes the way to another. */
#pragma once

#include "gui/context.h"

/* Ends in the context's "open-place". */
void sd_switcher_open (GtkWindow *parent, SdContext *context);
