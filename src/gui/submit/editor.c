/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/submit/editor.h"

#include "core/error.h"
#include "core/life/script.h"
#include "gui/context.h"
#include "gui/submit/templates.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

/* Slurm's own default limit. */
#define LARGEST_SCRIPT (4 << 20)

struct _SdEditor
{
  GtkBox parent;
  GtkWidget *template_button, *open, *save, *save_as;
  GtkLabel *name;
  GtkTextView *view;

  GPtrArray *templates;
  char *path, *etag; /* of the file that the text came from or went to */
};

G_DEFINE_TYPE (SdEditor, sd_editor, GTK_TYPE_BOX)

GtkTextBuffer *
sd_editor_buffer (SdEditor *self)
{
  return gtk_text_view_get_buffer (self->view);
}

char *
sd_editor_text (SdEditor *self)
{
  g_autofree char *text = NULL;

  g_object_get (sd_editor_buffer (self), "text", &text, NULL);
  return sd_script_clean (text);
}

const char *
sd_editor_path (SdEditor *self)
{
  return self->path && g_utf8_validate (self->path, -1, NULL) ? self->path : "";
}

static GtkWindow *
window_of (SdEditor *self)
{
  return GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self)));
}

static void
show_name (SdEditor *self)
{
  g_autofree char *name
      = self->path ? g_filename_display_name (self->path) : g_strdup (_ ("Not saved"));
  g_autofree char *edited = g_strdup_printf (_ ("%s (edited)"), name);

  sd_label_set (self->name, self->path && gtk_text_buffer_get_modified (sd_editor_buffer (self))
                                ? edited
                                : name);
}

typedef struct
{
  void (*func) (gpointer data);
  gpointer data;
} Sequel;

static void
on_leave_answered (GtkWidget *question, int response, Sequel *sequel)
{
  Sequel chosen = *sequel;

  gtk_widget_destroy (question);
  if (response == GTK_RESPONSE_ACCEPT)
    chosen.func (chosen.data);
}

void
sd_editor_leave (SdEditor *self, void (*func) (gpointer data), gpointer data)
{
  GtkWidget *question;
  Sequel *sequel;

  if (!gtk_text_buffer_get_modified (sd_editor_buffer (self)))
    {
      func (data);
      return;
    }
  question = gtk_message_dialog_new (
      window_of (self), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, GTK_MESSAGE_QUESTION,
      GTK_BUTTONS_NONE, _ ("Drop the edits that are not saved?"));
  gtk_dialog_add_buttons (GTK_DIALOG (question), _ ("_Keep Editing"), GTK_RESPONSE_CANCEL,
                          _ ("_Drop Them"), GTK_RESPONSE_ACCEPT, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (question), GTK_RESPONSE_CANCEL);
  *(sequel = g_new (Sequel, 1)) = (Sequel){ func, data };
  g_object_set_data_full (G_OBJECT (question), "sequel", sequel, g_free);
  g_signal_connect (question, "response", G_CALLBACK (on_leave_answered), sequel);
  gtk_widget_show (question);
}

/* Reading or writing one file. */
typedef struct
{
  GFile *file;
  gboolean template;
  char *text, *etag;
  GError *error;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_object_unref (transfer->file);
  g_clear_error (&transfer->error);
  g_free (transfer->text);
  g_free (transfer->etag);
  g_free (transfer);
}

static void
read_file (gpointer data)
{
  Transfer *transfer = data;
  g_autoptr (GFileInfo) info = g_file_query_info (transfer->file, "standard::size,standard::type",
                                                  G_FILE_QUERY_INFO_NONE, NULL, &transfer->error);
  g_autofree char *name = g_file_get_parse_name (transfer->file);
  g_autofree char *bytes = NULL;
  gsize length;

  if (info
      && (g_file_info_get_size (info) > LARGEST_SCRIPT
          || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR))
    sd_fail (&transfer->error, SD_ERROR_INVALID,
             _ ("%s is not a script: it is no regular file, or larger than %d MiB."), name,
             LARGEST_SCRIPT >> 20);
  if (transfer->error
      || !g_file_load_contents (transfer->file, NULL, &bytes, &length, &transfer->etag,
                                &transfer->error))
    return;
  if (g_utf8_validate (bytes, length, NULL))
    transfer->text = sd_script_clean (bytes);
  else
    sd_fail (&transfer->error, SD_ERROR_INVALID,
             _ ("%s is not UTF-8 text. Save it as UTF-8, or convert it with iconv."), name);
}

static void
adopt (SdEditor *self, Transfer *transfer)
{
  g_free (self->path);
  g_free (self->etag);
  self->path = transfer->template ? NULL : g_file_get_path (transfer->file);
  self->etag = g_steal_pointer (&transfer->etag);
  gtk_text_buffer_set_modified (sd_editor_buffer (self), FALSE);
  show_name (self);
  if (self->path)
    {
      g_autofree char *folder = g_path_get_dirname (self->path);

      g_signal_emit_by_name (self, "opened", folder);
    }
}

static void
end_transfer (SdEditor *self, Transfer *transfer)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  if (g_error_matches (transfer->error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    g_signal_emit_by_name (
        self, "report",
        _ ("Something else has changed the file, so it was not replaced. Use Save As."), TRUE);
  else
    g_signal_emit_by_name (self, "report", transfer->error ? transfer->error->message : "", TRUE);
  if (!transfer->error)
    adopt (self, transfer);
}

static void
on_read (gpointer self, gpointer data)
{
  Transfer *transfer = data;

  if (!transfer->error)
    gtk_text_buffer_set_text (sd_editor_buffer (self), transfer->text, -1);
  end_transfer (self, transfer);
}

static void
write_file (gpointer data)
{
  Transfer *transfer = data;
  g_autofree char *expected = g_steal_pointer (&transfer->etag);

  g_file_replace_contents (transfer->file, transfer->text, strlen (transfer->text), expected, FALSE,
                           G_FILE_CREATE_NONE, &transfer->etag, NULL, &transfer->error);
}

/* Takes the transfer's members. Nothing can be typed meanwhile, which would be lost. */
static void
start_transfer (SdEditor *self, Transfer transfer)
{
  Transfer *kept = g_new (Transfer, 1);

  *kept = transfer;
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  sd_work (self, transfer.text ? write_file : read_file,
           transfer.text ? (SdDoneFunc) end_transfer : on_read, kept, transfer_free);
}

static void
on_file_chosen (GtkFileChooser *chooser, int response, SdEditor *self)
{
  gboolean saving = gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;

  if (response == GTK_RESPONSE_ACCEPT)
    start_transfer (self, (Transfer){ gtk_file_chooser_get_file (chooser),
                                      .text = saving ? sd_editor_text (self) : NULL });
  gtk_widget_destroy (GTK_WIDGET (chooser));
}

static void
choose_file (SdEditor *self, gboolean saving)
{
  GtkWidget *chooser = gtk_file_chooser_dialog_new (
      saving ? _ ("Save the Script") : _ ("Open a Script"), window_of (self),
      saving ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Cancel"),
      GTK_RESPONSE_CANCEL, saving ? _ ("_Save") : _ ("_Open"), GTK_RESPONSE_ACCEPT, NULL);
  g_autofree char *folder = self->path ? g_path_get_dirname (self->path) : g_get_current_dir ();

  g_object_set (chooser, "modal", TRUE, "destroy-with-parent", TRUE, "do-overwrite-confirmation",
                TRUE, NULL);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder);
  if (saving)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), "job.sh");
  gtk_dialog_set_default_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  g_signal_connect (chooser, "response", G_CALLBACK (on_file_chosen), self);
  gtk_widget_show (chooser);
}

static void
choose_to_open (gpointer self)
{
  choose_file (self, FALSE);
}

static void
on_open (SdEditor *self)
{
  sd_editor_leave (self, choose_to_open, self);
}

static void
on_save_as (SdEditor *self)
{
  choose_file (self, TRUE);
}

static void
on_save (SdEditor *self)
{
  if (self->path)
    start_transfer (self,
                    (Transfer){ g_file_new_for_path (self->path), .text = sd_editor_text (self),
                                .etag = g_strdup (self->etag) });
  else
    choose_file (self, TRUE);
}

/* Each template knows its editor. */
static void
open_template (gpointer file)
{
  start_transfer (g_object_get_data (file, "editor"), (Transfer){ g_object_ref (file), TRUE });
}

static void
on_template (gpointer file)
{
  sd_editor_leave (g_object_get_data (file, "editor"), open_template, file);
}

static void
on_templates (SdEditor *self)
{
  GtkWidget *menu = gtk_menu_new ();

  for (guint i = 0; self->templates && i < self->templates->len; i++)
    {
      g_autofree char *title = sd_template_title (self->templates->pdata[i]);

      gtk_menu_item_set_use_underline (
          GTK_MENU_ITEM (sd_menu_add (menu, title, on_template, self->templates->pdata[i], NULL)),
          FALSE);
    }
  sd_menu_pop_up (
      menu, self->template_button,
      &(GdkRectangle){ 0, 0, 1, gtk_widget_get_allocated_height (self->template_button) });
}

static void
list_templates (gpointer list)
{
  *(GPtrArray **) list = sd_templates_list ();
}

static void
list_free (gpointer list)
{
  g_ptr_array_unref (*(GPtrArray **) list);
  g_free (list);
}

static void
on_listed (gpointer owner, gpointer list)
{
  SdEditor *self = owner;

  self->templates = g_ptr_array_ref (*(GPtrArray **) list);
  for (guint i = 0; i < self->templates->len; i++)
    g_object_set_data (self->templates->pdata[i], "editor", self);
  if (!gtk_text_buffer_get_char_count (sd_editor_buffer (self)))
    open_template (self->templates->pdata[0]);
}

void
sd_editor_start (SdEditor *self, const char *text)
{
  gtk_text_buffer_set_text (sd_editor_buffer (self), text, -1);
  gtk_text_buffer_set_modified (sd_editor_buffer (self), FALSE);
  show_name (self);
  sd_work (self, list_templates, on_listed, g_new0 (GPtrArray *, 1), list_free);
}

static void
sd_editor_finalize (GObject *object)
{
  g_clear_pointer (&SD_EDITOR (object)->templates, g_ptr_array_unref);
  g_free (SD_EDITOR (object)->path);
  g_free (SD_EDITOR (object)->etag);
  G_OBJECT_CLASS (sd_editor_parent_class)->finalize (object);
}

static void
sd_editor_class_init (SdEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_editor_finalize;
  g_signal_new ("report", SD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_BOOLEAN);
  g_signal_new ("opened", SD_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "editor.ui");
  gtk_widget_class_bind_template_child (widget_class, SdEditor, template_button);
  gtk_widget_class_bind_template_child (widget_class, SdEditor, open);
  gtk_widget_class_bind_template_child (widget_class, SdEditor, save);
  gtk_widget_class_bind_template_child (widget_class, SdEditor, save_as);
  gtk_widget_class_bind_template_child (widget_class, SdEditor, name);
  gtk_widget_class_bind_template_child (widget_class, SdEditor, view);
}

static void
sd_editor_init (SdEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->template_button, "clicked", G_CALLBACK (on_templates), self);
  g_signal_connect_swapped (self->open, "clicked", G_CALLBACK (on_open), self);
  g_signal_connect_swapped (self->save, "clicked", G_CALLBACK (on_save), self);
  g_signal_connect_swapped (self->save_as, "clicked", G_CALLBACK (on_save_as), self);
  g_signal_connect_object (sd_editor_buffer (self), "modified-changed", G_CALLBACK (show_name),
                           self, G_CONNECT_SWAPPED);
}
