/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps slow things off the main thread. */
#pragma once

#include <gtk/gtk.h>

/* Runs @work on another thread, and then @done on this one unless @owner was destroyed meanwhile.
 * @free_data, too, runs on this one. */
typedef void (*SdWorkFunc) (gpointer data);
typedef void (*SdDoneFunc) (gpointer owner, gpointer data);

void sd_work (gpointer owner, SdWorkFunc work, SdDoneFunc done, gpointer data,
              GDestroyNotify free_data);
/* Runs the main loop until all work is over. */
void sd_work_finish (void);
