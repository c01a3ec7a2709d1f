/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps a dialog whose height changes within the screen. It must have a parent window. */
#pragma once

#include <gtk/gtk.h>

/* Opens it near the top of its parent, so that it seldom has to move as it grows. */
void sd_dialog_keep_on_screen (GtkDialog *dialog);
/* Lets @scroller grow to the height that the rest of the dialog leaves on the screen. */
void sd_dialog_fit_scroller (GtkDialog *dialog, GtkWidget *scroller);
