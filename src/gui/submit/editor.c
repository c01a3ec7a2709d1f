/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/submit/editor.h"

#include "client/script-file.h"
#include "core/life/script.h"
#include "core/text.h"
#include "gui/submit/chooser.h"
#include "gui/submit/templates.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>

struct _SdEditor
{
  GtkBox parent;
  GtkWidget *template_button, *open, *save, *save_as;
  GtkLabel *name;
  GtkTextView *view;

  SdContext *context;
  SdAgent *agent; /* its own, as the lane for logs may hang */
  GPtrArray *templates;
  char *path, *stored; /* the file that the text came from or went to, and what it held */
  const char *wanted;  /* the template to open once the edits are given up */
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
  return sd_or_empty (self->path);
}

static GtkWindow *
window_of (SdEditor *self)
{
  return GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self)));
}

static void
show_name (SdEditor *self)
{
  g_autofree char *name = g_strdup (self->path ? self->path : _ ("Not saved"));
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
  SdAgent *agent;
  GCancellable *cancellable;
  char *path;
  gboolean template, saving;
  char *text, *expected;
  GError *error;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_object_unref (transfer->agent);
  g_clear_error (&transfer->error);
  g_free (transfer->path);
  g_free (transfer->text);
  g_free (transfer->expected);
  g_free (transfer);
}

static void
run_transfer (gpointer data)
{
  Transfer *transfer = data;
  g_autoptr (GBytes) own = transfer->template ? sd_template_read_own (transfer->path) : NULL;

  if (own)
    transfer->text = g_strndup (g_bytes_get_data (own, NULL), g_bytes_get_size (own));
  else if (transfer->saving)
    sd_script_file_write (transfer->agent, &transfer->path, transfer->text, transfer->expected,
                          transfer->cancellable, &transfer->error);
  else
    transfer->text = sd_script_file_read (transfer->agent, &transfer->path, transfer->cancellable,
                                          &transfer->error);
}

static void
adopt (SdEditor *self, Transfer *transfer)
{
  g_autofree char *clean = sd_script_clean (transfer->text);
  g_autofree char *folder = g_path_get_dirname (transfer->path);

  if (!transfer->saving)
    gtk_text_buffer_set_text (sd_editor_buffer (self), clean, -1);
  g_free (self->path);
  g_free (self->stored);
  self->path = transfer->template ? NULL : g_steal_pointer (&transfer->path);
  self->stored = g_steal_pointer (&transfer->text);
  gtk_text_buffer_set_modified (sd_editor_buffer (self), FALSE);
  show_name (self);
  if (self->path)
    g_signal_emit_by_name (self, "opened", folder);
}

static void
end_transfer (gpointer owner, gpointer data)
{
  SdEditor *self = owner;
  Transfer *transfer = data;

  gtk_widget_set_sensitive (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  g_signal_emit_by_name (self, "report", transfer->error ? transfer->error->message : "", TRUE);
  if (!transfer->error)
    adopt (self, transfer);
}

/* Nothing can be typed meanwhile, which would be lost. */
static void
start_transfer (SdEditor *self, const char *path, Transfer transfer)
{
  Transfer *kept = g_new (Transfer, 1);

  *kept = transfer;
  kept->agent = g_object_ref (self->agent);
  kept->cancellable = self->context->cancellable;
  kept->path = g_strdup (path);
  kept->text = transfer.saving ? sd_editor_text (self) : NULL;
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  sd_work (self, run_transfer, end_transfer, kept, transfer_free);
}

static void
open_file (gpointer self, const char *path, gboolean unused)
{
  start_transfer (self, path, (Transfer){ 0 });
}

static void
save_file (gpointer data, const char *path, gboolean may_replace)
{
  SdEditor *self = data;
  const char *expected = g_strcmp0 (path, self->path) == 0 ? self->stored : "";

  start_transfer (
      self, path,
      (Transfer){ .saving = TRUE, .expected = may_replace ? NULL : g_strdup (expected) });
}

static void
choose_file (SdEditor *self, gboolean saving)
{
  const SdSession *session = sd_context_snapshot (self->context)->session;
  SdLink *link = self->context->place->link;
  g_autofree char *folder
      = self->path ? g_path_get_dirname (self->path) : g_strdup (session ? session->folder : "~");

  sd_choose_script (window_of (self), link ? sd_login_name (sd_link_login (link)) : NULL, folder,
                    saving, saving ? save_file : open_file, self);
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
    save_file (self, self->path, FALSE);
  else
    choose_file (self, TRUE);
}

static void
open_template (gpointer self)
{
  start_transfer (self, SD_EDITOR (self)->wanted, (Transfer){ .template = TRUE });
}

typedef struct
{
  SdEditor *editor;
  const char *path;
} Offer;

static void
on_template (gpointer data)
{
  Offer *offer = data;

  offer->editor->wanted = offer->path;
  sd_editor_leave (offer->editor, open_template, offer->editor);
}

static void
on_templates (SdEditor *self)
{
  GtkWidget *menu = gtk_menu_new ();

  for (guint i = 0; i < self->templates->len; i++)
    {
      g_autofree char *title = sd_template_title (self->templates->pdata[i]);
      Offer *offer = g_new (Offer, 1);

      *offer = (Offer){ self, self->templates->pdata[i] };
      gtk_menu_item_set_use_underline (
          GTK_MENU_ITEM (sd_menu_add (menu, title, on_template, offer, g_free)), FALSE);
    }
  sd_menu_pop_up (
      menu, self->template_button,
      &(GdkRectangle){ 0, 0, 1, gtk_widget_get_allocated_height (self->template_button) });
}

static void
on_listed (gpointer owner, const SdRequest *request, const SdFetched *fetched)
{
  SdEditor *self = owner;

  for (guint i = 0; fetched->records && i < fetched->records->len; i++)
    g_ptr_array_add (self->templates, g_strdup (((SdPair *) fetched->records->pdata[i])->value));
  gtk_widget_set_sensitive (self->template_button, TRUE);
}

void
sd_editor_start (SdEditor *self, SdContext *context, const char *text)
{
  self->context = context;
  self->agent = sd_agent_new (context->place);
  self->templates = sd_templates_new ();
  gtk_text_buffer_set_text (sd_editor_buffer (self), text, -1);
  gtk_text_buffer_set_modified (sd_editor_buffer (self), FALSE);
  show_name (self);
  gtk_widget_set_sensitive (self->template_button, FALSE);
  sd_work_fetch (self, self->agent, &(SdRequest){ SD_SOURCE_TEMPLATES }, context->cancellable,
                 on_listed);
  if (!*text)
    start_transfer (self, self->templates->pdata[0], (Transfer){ .template = TRUE });
}

static void
sd_editor_finalize (GObject *object)
{
  SdEditor *self = SD_EDITOR (object);

  g_clear_pointer (&self->templates, g_ptr_array_unref);
  g_clear_object (&self->agent);
  g_free (self->path);
  g_free (self->stored);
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
