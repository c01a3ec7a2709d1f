/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Spares a forwarded display the questions that GDK asks needlessly, each a round trip.
 *
 * GDK has no setting for them. So the files of this folder define a few functions of Xlib, GDK and
 * cairo again, and the dynamic linker gives GTK these. They pass each call on unless the display is
 * forwarded and the answer is known. */
#pragma once

#include <glib.h>

/* Whether DISPLAY names a host, as it does under ssh -X. */
gboolean sd_display_is_forwarded (void);
/* Call it once the display is open. */
void sd_forwarded_start (void);
