/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asks for a file. In a Flatpak the desktop does that, and so lets sdeck at that one file. */
#pragma once

#include <gtk/gtk.h>

/* With a @name to suggest, it asks where to save. @folder may be NULL. Connect to "response": the
 * chooser ends after that, or with @owner. */
GtkFileChooser *sd_file_chooser_show (gpointer owner, const char *title, const char *button,
                                      const char *folder, const char *name);
