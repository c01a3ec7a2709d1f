/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Asks which script to open or save: in GTK's chooser, or by its path if it is on another host. */
#pragma once

#include <gtk/gtk.h>

/* @may_replace: the user has been asked, if the file exists. */
typedef void (*SdChosenFunc) (gpointer data, const char *path, gboolean may_replace);

/* @host is NULL for this machine. The dialog goes with @parent. */
void sd_choose_script (GtkWindow *parent, const char *host, const char *folder, gboolean saving,
                       SdChosenFunc func, gpointer data);
