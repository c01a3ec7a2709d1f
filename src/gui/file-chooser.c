/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/file-chooser.h"

#include "gui/display.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

static void
end (GtkNativeDialog *dialog)
{
  gtk_native_dialog_destroy (dialog);
  g_object_unref (dialog);
}

GtkFileChooser *
sd_file_chooser_show (gpointer owner, const char *title, const char *button, const char *folder,
                      const char *name)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (gtk_file_chooser_native_new (
      title, GTK_WINDOW (gtk_widget_get_toplevel (owner)),
      name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, button, _ ("_Cancel")));

  g_object_set (chooser, "modal", TRUE, "do-overwrite-confirmation", TRUE, NULL);
  if (!sd_has_icon ("folder-new-symbolic"))
    {
      gtk_file_chooser_set_create_folders (chooser, FALSE);
      sd_display_add_style (
          "placessidebar image, placesview list image, .path-bar box image { opacity: 0; }");
    }
  if (folder)
    gtk_file_chooser_set_current_folder (chooser, folder);
  if (name)
    gtk_file_chooser_set_current_name (chooser, name);
  g_signal_connect_after (chooser, "response", G_CALLBACK (end), NULL);
  g_signal_connect_object (owner, "destroy", G_CALLBACK (end), chooser, G_CONNECT_SWAPPED);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
  return chooser;
}
