/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/submit/submit.h"

#include "core/error.h"
#include "core/life/script.h"
#include "gui/submit/editor.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

#define SD_TYPE_SUBMIT (sd_submit_get_type ())
G_DECLARE_FINAL_TYPE (SdSubmit, sd_submit, SD, SUBMIT, GtkDialog)

struct _SdSubmit
{
  GtkDialog parent;
  SdContext *context;
  SdEditor *editor;
  GtkEntry *folder;
  GtkLabel *outlook, *report;
  gboolean judging, stale, sending;
};

G_DEFINE_TYPE (SdSubmit, sd_submit, GTK_TYPE_DIALOG)

static void
report (SdSubmit *self, const char *text, gboolean mistake)
{
  sd_label_set (self->report, text);
  sd_widget_set_class (self->report, "mistake", mistake);
  gtk_widget_set_visible (GTK_WIDGET (self->report), *text != '\0');
}

typedef struct
{
  SdSnapshot *snapshot;
  char *script, *outlook;
} Judging;

static void judge (SdSubmit *self);

static void
judging_free (gpointer data)
{
  Judging *judging = data;

  sd_snapshot_unref (judging->snapshot);
  g_free (judging->script);
  g_free (judging->outlook);
  g_free (judging);
}

static void
run_judging (gpointer data)
{
  Judging *judging = data;

  judging->outlook = sd_script_outlook (judging->script, judging->snapshot);
}

static void
on_judged (gpointer owner, gpointer data)
{
  SdSubmit *self = owner;

  self->judging = FALSE;
  sd_label_set (self->outlook, ((Judging *) data)->outlook);
  if (self->stale)
    judge (self);
}

static void
judge (SdSubmit *self)
{
  const SdSession *session = sd_context_snapshot (self->context)->session;
  Judging *judging;

  if (session && session->flags & SD_SITE_ENFORCES_LIMITS)
    sd_poller_freshen (self->context->poller, SD_SOURCE_BIT (SD_SOURCE_LIMITS));
  if ((self->stale = self->judging))
    return;
  self->judging = TRUE;
  judging = g_new (Judging, 1);
  *judging = (Judging){ sd_snapshot_ref (sd_context_snapshot (self->context)),
                        sd_editor_text (self->editor) };
  sd_work (self, run_judging, on_judged, judging, judging_free);
}

typedef struct
{
  SdContext *context;
  GVariant *request, *answer;
  gboolean test;
  GError *error;
} Sending;

static void
sending_free (gpointer data)
{
  Sending *sending = data;

  g_variant_unref (sending->request);
  g_clear_pointer (&sending->answer, g_variant_unref);
  g_clear_error (&sending->error);
  g_free (sending);
}

static void
run_sbatch (gpointer data)
{
  Sending *sending = data;

  sending->answer = sd_agent_call (sending->context->actions, SD_MESSAGE_SUBMIT, sending->request,
                                   sending->context->cancellable, &sending->error);
}

static void
set_sending (SdSubmit *self, gboolean sending)
{
  self->sending = sending;
  gtk_widget_set_sensitive (GTK_WIDGET (self->editor), !sending);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), GTK_RESPONSE_APPLY, !sending);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT, !sending);
}

/* @named is what follows the id where sbatch has chosen a cluster, as a script can make it do. */
static void
announce (SdSubmit *self, int id, const char *named, const char *remarks)
{
  const SdSession *session = sd_context_snapshot (self->context)->session;
  g_autofree char *cluster = named ? g_strstrip (g_strdup (named + 1)) : NULL;

  if (cluster && !(session && strcmp (cluster, session->cluster) == 0))
    sd_context_notice (self->context, NULL, _ ("Submitted job %d to cluster %s. %s"), id, cluster,
                       remarks);
  else
    {
      sd_context_watch (self->context, id, TRUE, FALSE);
      sd_context_notice (self->context, NULL, _ ("Submitted job %d. %s"), id, remarks);
      g_signal_emit_by_name (self, "submitted", id);
    }
  gtk_widget_destroy (GTK_WIDGET (self));
}

static void
on_sent (gpointer owner, gpointer data)
{
  SdSubmit *self = owner;
  Sending *sending = data;
  g_autofree char *complaint = NULL;
  g_autofree char *unsure = NULL;
  const char *out = "";
  gboolean accepted = FALSE;
  int id;

  set_sending (self, FALSE);
  if (sending->answer)
    g_variant_get (sending->answer, "(b&ss)", &accepted, &out, &complaint);
  complaint = g_strstrip (complaint ? complaint : g_strdup (sending->error->message));
  id = accepted && !sending->test ? g_ascii_strtoll (out, NULL, 10) : 0;
  if (id > 0)
    announce (self, id, strchr (out, ';'), g_strdelimit (complaint, "\n", ' '));
  else if (!sending->test
           && (accepted || g_error_matches (sending->error, SD_ERROR, SD_ERROR_NO_ANSWER)))
    report (self,
            unsure = g_strdup_printf (_ ("%s\nThe job may have been submitted all the same. Look "
                                         "at your jobs before you try again."),
                                      complaint),
            TRUE);
  else
    report (self, complaint, !accepted);
}

static void
send_script (SdSubmit *self, gboolean test)
{
  g_autofree char *script = sd_editor_text (self->editor);
  g_autofree char *folder = g_strstrip (g_strdup (gtk_entry_get_text (self->folder)));
  Sending *sending;

  if (*folder != '/' && !g_str_has_prefix (folder, "~/") && strcmp (folder, "~") != 0)
    {
      report (self, _ ("The folder needs a whole path, which starts with / or ~."), TRUE);
      return;
    }
  sending = g_new0 (Sending, 1);
  *sending = (Sending){ self->context,
                        g_variant_ref_sink (g_variant_new (
                            "(sssb)", script, sd_editor_path (self->editor), folder, test)),
                        .test = test };
  set_sending (self, TRUE);
  report (self, test ? _ ("Asking sbatch…") : _ ("Submitting…"), FALSE);
  sd_work (self, run_sbatch, on_sent, sending, sending_free);
}

static void
sd_submit_response (GtkDialog *dialog, int response)
{
  SdSubmit *self = SD_SUBMIT (dialog);

  if (response == GTK_RESPONSE_APPLY || response == GTK_RESPONSE_ACCEPT)
    send_script (self, response == GTK_RESPONSE_APPLY);
  else if (!self->sending)
    sd_editor_leave (self->editor, (SdMenuFunc) gtk_widget_destroy, self);
}

static void
on_opened (SdSubmit *self, const char *folder)
{
  g_autofree char *name = g_filename_display_name (folder);

  gtk_entry_set_text (self->folder, name);
}

static void
sd_submit_class_init (SdSubmitClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GTK_DIALOG_CLASS (klass)->response = sd_submit_response;
  g_type_ensure (SD_TYPE_EDITOR);
  g_signal_new ("submitted", SD_TYPE_SUBMIT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_INT);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "submit.ui");
  gtk_widget_class_bind_template_child (widget_class, SdSubmit, editor);
  gtk_widget_class_bind_template_child (widget_class, SdSubmit, folder);
  gtk_widget_class_bind_template_child (widget_class, SdSubmit, outlook);
  gtk_widget_class_bind_template_child (widget_class, SdSubmit, report);
}

static void
sd_submit_init (SdSubmit *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "delete-event", G_CALLBACK (gtk_true), NULL);
  g_signal_connect_swapped (self->editor, "report", G_CALLBACK (report), self);
  g_signal_connect_swapped (self->editor, "opened", G_CALLBACK (on_opened), self);
}

GtkWidget *
sd_submit_open (GtkWindow *parent, SdContext *context, const char *script, const char *folder)
{
  const SdSession *session = sd_context_snapshot (context)->session;
  g_autofree char *title = session ? g_strdup_printf (_ ("Submit a Job — %s"), session->cluster)
                                   : g_strdup (_ ("Submit a Job"));
  SdSubmit *self = g_object_new (SD_TYPE_SUBMIT, "transient-for", parent, "title", title, NULL);

  self->context = context;
  on_opened (self, *folder ? folder : session ? session->folder : "~");
  g_signal_connect_object (sd_editor_buffer (self->editor), "changed", G_CALLBACK (judge), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->poller, "changed", G_CALLBACK (judge), self, G_CONNECT_SWAPPED);
  sd_editor_start (self->editor, context, script);
  gtk_widget_show (GTK_WIDGET (self));
  /* It has the focus while the template loads, which selects its text. */
  gtk_editable_set_position (GTK_EDITABLE (self->folder), -1);
  return GTK_WIDGET (self);
}
