/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/submit/chooser.h"

#include "gui/widgets.h"

#include <glib/gi18n.h>

#define FIRST_NAME "job.sh"

typedef struct
{
  SdChosenFunc func;
  gpointer data;
  GtkEntry *path; /* NULL in GTK's chooser */
} Choice;

static void
on_response (GtkWidget *dialog, int response, Choice *choice)
{
  g_autofree char *path = choice->path ? g_strstrip (g_strdup (gtk_entry_get_text (choice->path)))
                                       : gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (dialog));

  if (response == GTK_RESPONSE_ACCEPT && path)
    choice->func (choice->data, path, !choice->path);
  gtk_widget_destroy (dialog);
}

static GtkWidget *
new_chooser (const char *folder, gboolean saving)
{
  GtkFileChooser *chooser
      = g_object_new (GTK_TYPE_FILE_CHOOSER_DIALOG, "do-overwrite-confirmation", TRUE, "action",
                      saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL);

  gtk_file_chooser_set_current_folder (chooser, folder);
  if (saving)
    gtk_file_chooser_set_current_name (chooser, FIRST_NAME);
  return GTK_WIDGET (chooser);
}

static GtkWidget *
new_question (const char *host, const char *folder, gboolean saving, Choice *choice)
{
  GtkWidget *dialog = gtk_dialog_new ();
  GtkWidget *content = gtk_dialog_get_content_area (GTK_DIALOG (dialog));
  g_autofree char *label = g_strdup_printf (_ ("The file’s path on %s"), host);
  g_autofree char *path = g_build_filename (folder, saving ? FIRST_NAME : "/", NULL);

  choice->path = g_object_new (GTK_TYPE_ENTRY, "text", path, "width-chars", 60, "activates-default",
                               TRUE, NULL);
  sd_widget_set_accessible_name (choice->path, label);
  g_object_set (content, "spacing", 6, "border-width", 12, NULL);
  gtk_container_add (GTK_CONTAINER (content),
                     g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, NULL));
  gtk_container_add (GTK_CONTAINER (content), GTK_WIDGET (choice->path));
  gtk_widget_show_all (content);
  gtk_entry_grab_focus_without_selecting (choice->path);
  gtk_editable_set_position (GTK_EDITABLE (choice->path), -1);
  return dialog;
}

void
sd_choose_script (GtkWindow *parent, const char *host, const char *folder, gboolean saving,
                  SdChosenFunc func, gpointer data)
{
  Choice *choice = g_new (Choice, 1);
  GtkWidget *dialog;

  *choice = (Choice){ func, data };
  dialog = host ? new_question (host, folder, saving, choice) : new_chooser (folder, saving);
  g_object_set (dialog, "title", saving ? _ ("Save the Script") : _ ("Open a Script"),
                "transient-for", parent, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_dialog_add_buttons (GTK_DIALOG (dialog), _ ("_Cancel"), GTK_RESPONSE_CANCEL,
                          saving ? _ ("_Save") : _ ("_Open"), GTK_RESPONSE_ACCEPT, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  g_object_set_data_full (G_OBJECT (dialog), "choice", choice, g_free);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), choice);
  gtk_widget_show (dialog);
}
