/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns an action, a pick and what the user fills in into the order that the confirmation sends. */
#include "client/run.h"
#include "core/error.h"
#include "core/hostlist.h"
#include "core/text.h"
#include "gui/dialogs/actions.h"
#include "gui/dialogs/confirm.h"
#include "gui/dialogs/form.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>
#include <string.h>

#define SD_TYPE_ACTION_CONTROLS (sd_action_controls_get_type ())
G_DECLARE_FINAL_TYPE (SdActionControls, sd_action_controls, SD, ACTION_CONTROLS, GtkBox)

struct _SdActionControls
{
  GtkBox parent;
  GtkWidget *hosts_box, *hosts_label, *scope_box, *scope_label, *range_box;
  GtkEntry *hosts, *range;
  GtkLabel *mistake;
  GtkToggleButton *scope_range, *scope_whole;
  SdForm *form;

  SdConfirm *confirm;
  SdContext *context;
  const SdAction *action;
  SdPick *pick;
  GError *outdated; /* why the pick can no longer be acted on */
  char *read_for;   /* the command whose targets the form's present values are of */
  gboolean reading, unread;
};

G_DEFINE_TYPE (SdActionControls, sd_action_controls, GTK_TYPE_BOX)

typedef struct
{
  SdContext *context;
  SdOrder *order;
  GVariant *values;
  GError *error;
} Reading;

static void update (SdActionControls *self, gboolean relist);

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  sd_order_free (reading->order);
  g_clear_pointer (&reading->values, g_variant_unref);
  g_clear_error (&reading->error);
  g_free (reading);
}

static void
read_values (gpointer data)
{
  Reading *reading = data;

  reading->values = sd_read_values (reading->context->actions, reading->order,
                                    reading->context->cancellable, &reading->error);
}

static void
on_read (gpointer owner, gpointer data)
{
  SdActionControls *self = owner;
  Reading *reading = data;

  self->reading = FALSE;
  if (!sd_confirm_is_committed (self->confirm) && (reading->error || self->unread))
    sd_confirm_complain (self->confirm, reading->error ? reading->error->message : "");
  self->unread = reading->error && reading->error->code >= SD_ERROR_NO_CONFIG;
  sd_form_set_present (self->form, reading->values);
}

/* Forms start from what the controller says now, not from the table. */
static void
read_present (SdActionControls *self, const SdOrder *order)
{
  g_autoptr (SdOrder) bare = sd_order_head (order, NULL, SD_MOST_READ + 1);
  g_autofree char *command = sd_order_command (bare, "");
  Reading *reading;

  if (self->reading || !bare->targets->len || g_strcmp0 (command, self->read_for) == 0)
    return;
  g_free (self->read_for);
  self->read_for = g_steal_pointer (&command);
  self->reading = TRUE;
  reading = g_new0 (Reading, 1);
  *reading = (Reading){ self->context, g_steal_pointer (&bare) };
  sd_work (self, read_values, on_read, reading, reading_free);
}

/* As in 1-5,9; brackets and spaces are let pass. */
static char *
read_range (SdActionControls *self, GError **error)
{
  g_auto (GStrv) parts = g_strsplit_set (gtk_entry_get_text (self->range), "[], \t", -1);
  g_autoptr (GString) range = g_string_new (NULL);

  for (guint i = 0; parts[i]; i++)
    if (*parts[i])
      sd_append_item (
          range, *parts[i] == '-' || (range->len && range->str[range->len - 1] == '-') ? "" : ",",
          "%s", parts[i]);
  if (sd_task_list_count (range->str) > 0 && !strchr (range->str, '%'))
    return g_strdup (range->str);
  sd_fail (error, SD_ERROR_INVALID, _ ("Name the tasks as in 1-5,9."));
  return g_strdup ("");
}

/* Nodes are named by the entry and looked up afresh, so that the preview is current. */
static SdPick *
choose (SdActionControls *self, SdScope scope, GError **error)
{
  const SdSnapshot *snapshot = sd_context_snapshot (self->context);
  SdPick *pick;

  if (self->action->target != SD_TARGET_NODE)
    return scope == SD_SCOPE_PICKED ? sd_pick_ref (self->pick) : sd_pick_widen (self->pick);
  pick = sd_pick_hosts (snapshot, gtk_entry_get_text (self->hosts), error);
  return pick ? pick : sd_pick_new (SD_TARGET_NODE, snapshot, NULL, NULL);
}

static void
list_targets (SdActionControls *self, const SdPick *pick, const SdReach *reach)
{
  if (self->action->flags & SD_ACTION_EDITS && reach->items->len < 2)
    return;
  if (self->action->target == SD_TARGET_JOB)
    sd_confirm_list (self->confirm, &sd_jobs_page, "id,name,user,state,elapsed", pick->snapshot,
                     reach->items);
  else if (self->action->target == SD_TARGET_NODE)
    sd_confirm_list (self->confirm, &sd_nodes_page, "name,state,job_ids,users,empty_in",
                     pick->snapshot, reach->items);
}

static void
update (SdActionControls *self, gboolean relist)
{
  const SdAction *action = self->action;
  SdScope scope = gtk_toggle_button_get_active (self->scope_whole)   ? SD_SCOPE_WHOLE
                  : gtk_toggle_button_get_active (self->scope_range) ? SD_SCOPE_RANGE
                                                                     : SD_SCOPE_PICKED;
  g_autoptr (GError) mistake = NULL;
  g_autofree char *range = NULL;
  g_autoptr (GVariant) values = NULL;
  g_autoptr (SdPick) pick = NULL;
  g_autoptr (SdReach) reach = NULL;
  g_autoptr (SdPreview) preview = NULL;
  GPtrArray *orders;
  gboolean ready;

  if (sd_confirm_is_committed (self->confirm))
    return;
  range = scope == SD_SCOPE_RANGE ? read_range (self, &mistake) : NULL;
  values = sd_form_values (self->form, g_get_real_time () / G_USEC_PER_SEC, &ready);
  pick = choose (self, scope, mistake ? NULL : &mistake);
  reach = sd_pick_reach (pick, action, values, scope, range);
  preview = sd_preview_new (reach, pick->snapshot);
  if (sd_form_hidden_mistake (self->form))
    sd_append_item (preview->text, "\n", _ ("There is a mistake in “%s”."),
                    sd_form_hidden_mistake (self->form));
  if (self->outdated)
    g_string_assign (preview->text, self->outdated->message);
  sd_label_set (self->mistake, mistake ? mistake->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->mistake), mistake != NULL);
  sd_widget_set_class (scope == SD_SCOPE_RANGE ? self->range : self->hosts, GTK_STYLE_CLASS_ERROR,
                       mistake != NULL);
  if (action->flags & SD_ACTION_EDITS)
    {
      read_present (self, reach->order);
      ready &= !self->reading && g_variant_n_children (values) > 0;
    }
  if (relist)
    list_targets (self, pick, reach);
  orders = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_order_free);
  g_ptr_array_add (orders, g_steal_pointer (&reach->order));
  sd_confirm_set_orders (self->confirm, preview, orders,
                         ready && !mistake && !self->outdated && reach->count > 0);
}

static void
on_changed (SdActionControls *self)
{
  update (self, TRUE);
}

/* A form that opened in an outage is filled after it. */
static void
on_polled (SdActionControls *self)
{
  gboolean again = self->unread && !self->reading;

  if (again)
    g_clear_pointer (&self->read_for, g_free);
  if (again || self->action->target == SD_TARGET_NODE)
    update (self, self->action->target == SD_TARGET_NODE);
}

/* With very many jobs, typing should not list them all again. */
static void
on_typed (SdActionControls *self)
{
  update (self, self->action->target == SD_TARGET_NODE);
}

static void
on_range_typed (SdActionControls *self)
{
  gtk_toggle_button_set_active (self->scope_range, TRUE);
  on_changed (self);
}

static void
on_sending (SdActionControls *self)
{
  gboolean valid;
  g_autoptr (GVariant) values = sd_form_values (self->form, 0, &valid);
  const char *reason = sd_values_get (values, "Reason");

  sd_pick_check_identity (self->pick, sd_context_snapshot (self->context),
                          self->outdated ? NULL : &self->outdated);
  /* "now" is when the button is pressed. */
  update (self, FALSE);
  if (reason && *reason)
    sd_settings_remember (self->context->settings, SD_GENERAL, "recent_reasons", reason);
}

static void
sd_action_controls_finalize (GObject *object)
{
  sd_pick_unref (SD_ACTION_CONTROLS (object)->pick);
  g_free (SD_ACTION_CONTROLS (object)->read_for);
  g_clear_error (&SD_ACTION_CONTROLS (object)->outdated);
  G_OBJECT_CLASS (sd_action_controls_parent_class)->finalize (object);
}

static void
sd_action_controls_class_init (SdActionControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = sd_action_controls_finalize;
  g_type_ensure (SD_TYPE_FORM);
  gtk_widget_class_set_template_from_resource (widget_class, SD_RESOURCES "action-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, hosts_box);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, hosts_label);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, scope_box);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, scope_label);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, range_box);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, hosts);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, range);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, mistake);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, scope_range);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, scope_whole);
  gtk_widget_class_bind_template_child (widget_class, SdActionControls, form);
}

static void
sd_action_controls_init (SdActionControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_size_group_add_widget (sd_form_labels (self->form), self->hosts_label);
  gtk_size_group_add_widget (sd_form_labels (self->form), self->scope_label);
}

static void
start_nodes (SdActionControls *self)
{
  g_autofree char *hostlist = sd_pick_hostlist (self->pick);

  gtk_entry_set_text (self->hosts, hostlist);
  gtk_widget_show (self->hosts_box);
  g_signal_connect_swapped (self->hosts, "changed", G_CALLBACK (on_changed), self);
  if (self->action->danger != SD_HARMLESS)
    sd_poller_freshen (self->context->poller,
                       SD_SOURCE_BIT (SD_SOURCE_NODES) | SD_SOURCE_BIT (SD_SOURCE_JOBS));
}

void
sd_action_start (GtkWidget *parent, SdContext *context, const SdAction *action, SdPick *pick,
                 GVariant *proposal)
{
  SdActionControls *self = g_object_new (SD_TYPE_ACTION_CONTROLS, NULL);
  g_autofree char *name = sd_action_name (action);
  guint arrays = sd_pick_count_arrays (pick);

  self->context = context;
  self->action = action;
  self->pick = sd_pick_ref (pick);
  self->confirm = sd_confirm_new (parent, context, name, action->danger >= SD_DESTROYS);
  sd_form_build (self->form, action->fields, action->flags & SD_ACTION_EDITS, context->settings);
  sd_form_propose (self->form, proposal);
  sd_confirm_set_controls (self->confirm, GTK_WIDGET (self),
                           action->fields || arrays || action->target == SD_TARGET_NODE);
  gtk_widget_set_visible (self->scope_box, arrays > 0);
  gtk_widget_set_visible (self->range_box, arrays == 1);
  if (action->target == SD_TARGET_NODE)
    start_nodes (self);
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->range, "changed", G_CALLBACK (on_range_typed), self);
  g_signal_connect_swapped (self->scope_range, "toggled", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->scope_whole, "toggled", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->confirm, "sending", G_CALLBACK (on_sending), self);
  g_signal_connect_object (context->poller, "changed", G_CALLBACK (on_polled), self,
                           G_CONNECT_SWAPPED);
  update (self, TRUE);
  if (action->target == SD_TARGET_NODE && !pick->items->len)
    gtk_widget_grab_focus (GTK_WIDGET (self->hosts));
  else
    sd_form_focus (self->form);
  gtk_widget_show (GTK_WIDGET (self->confirm));
}
