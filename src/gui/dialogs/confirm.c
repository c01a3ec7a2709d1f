/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/dialogs/confirm.h"

#include "client/run.h"
#include "core/text.h"
#include "gui/dialogs/placement.h"
#include "gui/table/table.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

#define PROGRESS_MS 200
#define LONGEST_COMMAND_SHOWN 200

typedef struct
{
  SdContext *context;
  GPtrArray *orders;
  SdSession *session;
  SdProgress progress;
  guint total;
  GPtrArray *deeds;
  GError *journal_error;
} Run;

struct _SdConfirm
{
  GtkDialog parent;
  SdContext *context;
  GtkLabel *title, *preview, *command, *count_label, *complaint;
  GtkWidget *controls, *controls_scroller, *table_frame, *command_box, *count_box, *copy, *close,
      *go;
  GtkEntry *count;
  GtkProgressBar *progress;
  SdTable *table;

  char *name;
  GPtrArray *orders;
  const SdPage *listed;
  gint64 must_type;
  gboolean ready, spent;
  Run *run; /* while it is under way */
  guint progress_id;
};

G_DEFINE_TYPE (SdConfirm, sd_confirm, GTK_TYPE_DIALOG)

gboolean
sd_confirm_is_committed (SdConfirm *self)
{
  return self->run || self->spent;
}

static void
update_buttons (SdConfirm *self)
{
  double typed = -1;

  if (self->must_type)
    sd_parse_number (gtk_entry_get_text (self->count), &typed, NULL);
  gtk_widget_set_sensitive (self->go, self->ready && !sd_confirm_is_committed (self)
                                          && (!self->must_type || typed == self->must_type));
  gtk_widget_set_visible (self->go, !self->spent);
  gtk_widget_set_visible (self->count_box, self->must_type && !sd_confirm_is_committed (self));
  gtk_widget_set_sensitive (self->controls, !sd_confirm_is_committed (self));
  gtk_button_set_label (GTK_BUTTON (self->close), self->run ? _ ("_Stop") : _ ("_Close"));
  gtk_widget_set_sensitive (self->close,
                            !self->run || !g_atomic_int_get (&self->run->progress.stop));
  sd_dialog_fit_scroller (GTK_DIALOG (self), self->controls_scroller);
}

void
sd_confirm_set_controls (SdConfirm *self, GtkWidget *controls, gboolean shown)
{
  gtk_container_add (GTK_CONTAINER (self->controls), controls);
  gtk_widget_set_visible (self->controls_scroller, shown);
}

/* With at most @most_jobs jobs in each. */
static GString *
list_commands (SdConfirm *self, guint most_jobs)
{
  GString *text = g_string_new (NULL);
  g_autofree char *prefix = sd_place_command_prefix (self->context->place,
                                                     sd_context_snapshot (self->context)->session);

  for (guint i = 0; i < self->orders->len; i++)
    {
      const SdOrder *order = self->orders->pdata[i];
      g_autoptr (SdOrder) head = sd_order_head (
          order, order->values, order->action->target == SD_TARGET_JOB ? most_jobs : G_MAXUINT);
      g_autofree char *command = head->targets->len ? sd_order_command (head, prefix) : NULL;

      if (command)
        sd_append_item (text, "; ", "%s", command);
    }
  return text;
}

static void
show_command (SdConfirm *self)
{
  /* Each job takes more than one character, so this is longer than what is shown. */
  g_autoptr (GString) text = list_commands (self, LONGEST_COMMAND_SHOWN);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *start = NULL;

  start
      = g_utf8_substring (text->str, 0, MIN (g_utf8_strlen (text->str, -1), LONGEST_COMMAND_SHOWN));
  sd_append_line (line, start);
  sd_label_set (self->command, g_string_append (line, strlen (start) < text->len ? "…" : "")->str);
  gtk_widget_set_visible (self->command_box, text->len > 0);
}

void
sd_confirm_set_orders (SdConfirm *self, const SdPreview *preview, GPtrArray *orders, gboolean ready)
{
  g_autofree char *request = g_strdup_printf (_ ("To go on, _type %d:"), (int) preview->must_type);

  g_clear_pointer (&self->orders, g_ptr_array_unref);
  self->orders = orders;
  self->ready = ready;
  self->must_type = preview->must_type;
  sd_label_set (self->title, preview->title);
  gtk_button_set_label (GTK_BUTTON (self->go), preview->verb);
  sd_label_set (self->preview, preview->text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->preview), preview->text->len > 0);
  if (self->must_type)
    gtk_label_set_text_with_mnemonic (self->count_label, request);
  show_command (self);
  update_buttons (self);
}

void
sd_confirm_list (SdConfirm *self, const SdPage *page, const char *columns,
                 const SdSnapshot *snapshot, GPtrArray *items)
{
  if (self->listed != page)
    sd_table_set_page (self->table, self->listed = page, NULL, columns);
  sd_table_set_data (self->table, snapshot, TRUE, items);
  gtk_widget_set_visible (self->table_frame, items->len > 0);
}

void
sd_confirm_complain (SdConfirm *self, const char *text)
{
  sd_label_set (self->complaint, text);
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), *text != '\0');
  sd_dialog_fit_scroller (GTK_DIALOG (self), self->controls_scroller);
}

static void
run_free (gpointer data)
{
  Run *run = data;

  g_ptr_array_unref (run->orders);
  g_ptr_array_unref (run->deeds);
  g_clear_error (&run->journal_error);
  sd_record_unref (run->session);
  g_free (run);
}

static void
send_orders (gpointer data)
{
  Run *run = data;

  run->deeds = sd_run_orders (run->context->actions, run->orders, run->session, &run->progress,
                              run->context->cancellable, &run->journal_error);
}

static guint
touched_sources (SdTarget target)
{
  guint jobs = SD_SOURCE_BIT (SD_SOURCE_MY_JOBS) | SD_SOURCE_BIT (SD_SOURCE_JOBS);

  if (target == SD_TARGET_CLUSTER)
    return ~0u;
  if (target == SD_TARGET_JOB || target == SD_TARGET_STEP)
    return jobs | SD_SOURCE_BIT (SD_SOURCE_NODES);
  return SD_SOURCE_BIT (SD_SOURCE_NODES) | SD_SOURCE_BIT (SD_SOURCE_PARTITIONS)
         | SD_SOURCE_BIT (SD_SOURCE_RESERVATIONS);
}

static void
reload (SdConfirm *self, GPtrArray *orders, gboolean refused)
{
  /* A refusal can mean that the caller's role is no longer what the menus go by. */
  guint sources = refused ? SD_SOURCE_BIT (SD_SOURCE_SESSION) : 0;

  for (guint i = 0; i < orders->len; i++)
    {
      const SdAction *action = ((const SdOrder *) orders->pdata[i])->action;

      sources |= touched_sources (action->target)
                 | (action->danger == SD_KILLS ? touched_sources (SD_TARGET_JOB) : 0);
    }
  /* Everyone's jobs are the costly table, and are not on screen while "Mine" is. */
  if (!sd_poller_everyone (self->context->poller) && sources != ~0u)
    sources &= ~SD_SOURCE_BIT (SD_SOURCE_JOBS);
  sd_poller_reload (self->context->poller, sources);
}

/* The form stays, so that what was refused can be corrected; but never to be sent twice. */
static void
show_failures (SdConfirm *self, Run *run, const SdDeed *first, const char *outcomes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (run->deeds->len == 1)
    g_string_printf (text, "%s: %s", _ (sd_outcome_state (first->outcome)->label), first->message);
  else
    g_string_printf (text, "%s. %s: %s", outcomes, first->target, first->message);
  if (first->outcome == SD_OUTCOME_UNKNOWN)
    sd_append_item (text, "\n", "%s",
                    _ ("It may have been done all the same. sdeck will not send it again."));
  sd_confirm_complain (self, text->str);
  if (run->deeds->len > 1)
    {
      sd_table_set_page (self->table, self->listed = &sd_results_page, NULL, NULL);
      sd_confirm_list (self, self->listed, NULL, sd_context_snapshot (self->context), run->deeds);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->preview),
                          !self->spent && *gtk_label_get_label (self->preview));
  gtk_widget_hide (GTK_WIDGET (self->progress));
  update_buttons (self);
  gtk_widget_grab_focus (self->close);
}

/* How much the user needs to hear of it; 0 for a plain success. */
static int
concern (const SdDeed *deed)
{
  return deed->outcome > SD_OUTCOME_SKIPPED ? 2
                                            : deed->outcome == SD_OUTCOME_SKIPPED || *deed->message;
}

static char *
word_notice (SdConfirm *self, const Run *run, const char *outcomes, gboolean all_well)
{
  const SdAction *action = ((const SdOrder *) run->orders->pdata[0])->action;
  g_autofree char *name = sd_action_name (action);
  /* An undo sends edits too, under a name of its own. */
  gboolean edit = action->flags & SD_ACTION_EDITS && g_str_equal (self->name, name);

  return edit && all_well ? g_strdup (_ ("The changes were saved"))
                          : g_strdup_printf ("%s: %s", self->name, outcomes);
}

static void
on_sent (gpointer owner, gpointer data)
{
  g_autoptr (GString) outcomes = g_string_new (NULL);
  const SdDeed *first_failure = NULL;
  g_autofree char *notice = NULL;
  SdConfirm *self = owner;
  Run *run = data;

  self->run = NULL;
  g_clear_handle_id (&self->progress_id, g_source_remove);
  for (guint i = 0; i < run->deeds->len; i++)
    {
      const SdDeed *deed = run->deeds->pdata[i];

      self->spent |= deed->outcome == SD_OUTCOME_DONE || deed->outcome == SD_OUTCOME_UNKNOWN;
      if (concern (deed) > (first_failure ? concern (first_failure) : 0))
        first_failure = deed;
    }
  reload (self, run->orders, first_failure && first_failure->outcome == SD_OUTCOME_REFUSED);
  sd_deeds_append_outcomes (outcomes, (gconstpointer *) run->deeds->pdata, run->deeds->len);
  notice = word_notice (self, run, outcomes->str, first_failure == NULL);
  sd_context_notice (self->context, run->deeds, "%s%s%s", notice, run->journal_error ? ". " : "",
                     run->journal_error ? run->journal_error->message : "");
  /* The question has been answered. */
  if (self->spent)
    sd_label_set (self->title, notice);
  if (first_failure)
    show_failures (self, run, first_failure, outcomes->str);
  else
    gtk_widget_destroy (GTK_WIDGET (self));
}

static gboolean
show_progress (gpointer data)
{
  SdConfirm *self = data;
  guint sent = g_atomic_int_get (&self->run->progress.sent);
  g_autofree char *text = g_strdup_printf (g_atomic_int_get (&self->run->progress.stop)
                                               ? _ ("Stopping after %'u of %'u…")
                                               : _ ("%'u of %'u sent…"),
                                           sent, self->run->total);

  gtk_progress_bar_set_text (self->progress, text);
  gtk_progress_bar_set_fraction (self->progress, (double) sent / MAX (self->run->total, 1));
  gtk_widget_show (GTK_WIDGET (self->progress));
  return G_SOURCE_CONTINUE;
}

static void
start (SdConfirm *self)
{
  g_signal_emit_by_name (self, "sending");
  if (!gtk_widget_get_sensitive (self->go))
    return;
  self->run = g_new0 (Run, 1);
  *self->run = (Run){ self->context, g_ptr_array_ref (self->orders),
                      sd_record_ref ((gpointer) sd_context_snapshot (self->context)->session) };
  for (guint i = 0; i < self->orders->len; i++)
    self->run->total += ((const SdOrder *) self->orders->pdata[i])->targets->len;
  self->progress_id = g_timeout_add (PROGRESS_MS, show_progress, self);
  sd_confirm_complain (self, "");
  gtk_widget_grab_focus (self->close);
  update_buttons (self);
  sd_work (self, send_orders, on_sent, self->run, run_free);
}

static void
sd_confirm_response (GtkDialog *dialog, int response)
{
  SdConfirm *self = SD_CONFIRM (dialog);

  if (self->run)
    {
      g_atomic_int_set (&self->run->progress.stop, TRUE);
      update_buttons (self);
    }
  else if (response == GTK_RESPONSE_ACCEPT)
    start (self);
  else
    gtk_widget_destroy (GTK_WIDGET (self));
}

/* Enter in a field leads on to the button, and never sends by itself. */
static gboolean
sd_confirm_key_press (GtkWidget *widget, GdkEventKey *event)
{
  SdConfirm *self = SD_CONFIRM (widget);

  if ((event->keyval != GDK_KEY_Return && event->keyval != GDK_KEY_KP_Enter)
      || !GTK_IS_ENTRY (gtk_window_get_focus (GTK_WINDOW (self))))
    return GTK_WIDGET_CLASS (sd_confirm_parent_class)->key_press_event (widget, event);
  if (gtk_widget_get_sensitive (self->go))
    gtk_widget_grab_focus (self->go);
  else
    gtk_widget_child_focus (widget, GTK_DIR_TAB_FORWARD);
  return GDK_EVENT_STOP;
}

static void
on_copy (SdConfirm *self)
{
  g_autoptr (GString) text = list_commands (self, G_MAXUINT);

  sd_copy_text (text->str);
}

static void
sd_confirm_destroy (GtkWidget *widget)
{
  SdConfirm *self = SD_CONFIRM (widget);

  if (self->run)
    g_atomic_int_set (&((Run *) g_steal_pointer (&self->run))->progress.stop, TRUE);
  g_clear_handle_id (&self->progress_id, g_source_remove);
  g_clear_pointer (&self->orders, g_ptr_array_unref);
  g_clear_pointer (&self->name, g_free);
  GTK_WIDGET_CLASS (sd_confirm_parent_class)->destroy (widget);
}

static void
sd_confirm_class_init (SdConfirmClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->destroy = sd_confirm_destroy;
  widget_class->key_press_event = sd_confirm_key_press;
  GTK_DIALOG_CLASS (klass)->response = sd_confirm_response;
  g_signal_new ("sending", SD_TYPE_CONFIRM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "confirm.ui");
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, title);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, preview);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, command);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, count_label);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, complaint);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, controls);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, controls_scroller);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, table_frame);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, command_box);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, count_box);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, copy);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, close);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, go);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, count);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, progress);
  gtk_widget_class_bind_template_child (widget_class, SdConfirm, table);
}

static void
sd_confirm_init (SdConfirm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->count, "changed", G_CALLBACK (update_buttons), self);
  g_signal_connect_swapped (self->copy, "clicked", G_CALLBACK (on_copy), self);
  sd_dialog_keep_on_screen (GTK_DIALOG (self));
  g_signal_connect (self, "delete-event", G_CALLBACK (gtk_true), NULL);
}

SdConfirm *
sd_confirm_new (GtkWidget *parent, SdContext *context, const char *name, gboolean destructive)
{
  g_autofree char *title
      = g_strdup_printf ("%s — %s", name, sd_context_snapshot (context)->session->cluster);
  SdConfirm *self = g_object_new (SD_TYPE_CONFIRM, "transient-for",
                                  gtk_widget_get_toplevel (parent), "title", title, NULL);

  self->context = context;
  self->name = g_strdup (name);
  sd_widget_set_class (
      self->go, destructive ? GTK_STYLE_CLASS_DESTRUCTIVE_ACTION : GTK_STYLE_CLASS_SUGGESTED_ACTION,
      TRUE);
  gtk_widget_grab_focus (self->close);
  return self;
}
