/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/askpass.h"

#include "client/login.h"
#include "gui/context.h"
#include "gui/display.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The process group is that of ssh and its jump hosts' ssh. */
G_GNUC_NORETURN static void
end_login (void)
{
  fputs (SD_ASKPASS_DECLINED, stderr);
  kill (0, SIGTERM);
  /* Where that signal is ignored, going on would answer the question. */
  _exit (EXIT_FAILURE);
}

static gboolean
on_window_gone (int fd, GIOCondition condition, gpointer unused)
{
  end_login ();
}

static GtkDialog *
make_dialog (GtkBuilder *builder, const char *host, const char *prompt, gboolean typed)
{
  GtkDialog *dialog = GTK_DIALOG (gtk_builder_get_object (builder, "dialog"));
  g_autofree char *title = g_strdup_printf (_ ("Log In to %s"), host);
  g_autofree char *text = g_strstrip (g_utf8_make_valid (prompt, -1));

  /* The window may open after this. */
  gtk_window_set_keep_above (GTK_WINDOW (dialog), TRUE);
  gtk_window_set_title (GTK_WINDOW (dialog), title);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "prompt")), text);
  g_object_set (gtk_builder_get_object (builder, "answer"), "visible", typed, NULL);
  return dialog;
}

gboolean
sd_askpass_run (const char *host, const char *prompt, GError **error)
{
  /* "none" is for a notice, such as to touch a key, which ssh closes itself. */
  const char *kind = g_getenv ("SSH_ASKPASS_PROMPT");
  gboolean notice = g_strcmp0 (kind, "none") == 0, typed = !kind && !strstr (prompt, "(yes/no");
  g_autoptr (GtkBuilder) builder = NULL;
  GtkDialog *dialog;

  fputs (SD_ASKPASS_ASKED, stderr);
  sd_display_prepare ();
  if (!sd_display_open (error))
    end_login ();
  builder = gtk_builder_new_from_resource (SD_RESOURCES "askpass.ui");
  dialog = make_dialog (builder, host, prompt, typed);
  gtk_dialog_add_button (dialog, _ ("_Cancel"), GTK_RESPONSE_CANCEL);
  if (!notice)
    gtk_dialog_add_button (dialog, typed ? _ ("_Log In") : _ ("_Yes"), GTK_RESPONSE_ACCEPT);
  gtk_dialog_set_default_response (dialog, typed ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
  gtk_widget_grab_focus (typed ? GTK_WIDGET (gtk_builder_get_object (builder, "answer"))
                               : gtk_dialog_get_widget_for_response (dialog, GTK_RESPONSE_CANCEL));
  /* The window reads this pipe, so an error on it means that the window is gone. */
  g_unix_fd_add (STDERR_FILENO, G_IO_ERR, on_window_gone, NULL);
  if (gtk_dialog_run (dialog) != GTK_RESPONSE_ACCEPT)
    end_login ();
  puts (typed ? gtk_entry_get_text (GTK_ENTRY (gtk_builder_get_object (builder, "answer")))
              : "yes");
  gtk_widget_destroy (GTK_WIDGET (dialog));
  return TRUE;
}
