/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's batch script, and the way from there to a new job. */
#include "gui/details/job-panes.h"

#include <glib/gi18n.h>

typedef struct
{
  SdContext *context;
  GtkWidget *again;
  char *object, *work_dir;
  gboolean fetched;
} Script;

static Script *
script_of (SdTextPane *pane)
{
  return g_object_get_data (G_OBJECT (pane), "script");
}

static void
script_free (gpointer data)
{
  g_free (((Script *) data)->object);
  g_free (((Script *) data)->work_dir);
  g_free (data);
}

static void
fetch_if_due (SdTextPane *pane)
{
  Script *script = script_of (pane);

  if (script->fetched || !script->object || !gtk_widget_get_mapped (GTK_WIDGET (pane)))
    return;
  script->fetched = TRUE;
  /* It can come from slurmdbd, which can hang. */
  sd_text_pane_fetch (pane, script->context, script->context->commands, SD_SOURCE_SCRIPT,
                      script->object, script->again);
}

static void
on_again (SdTextPane *pane)
{
  g_autofree char *text = NULL;

  g_object_get (gtk_text_view_get_buffer (sd_text_pane_view (pane)), "text", &text, NULL);
  g_action_group_activate_action (
      gtk_widget_get_action_group (gtk_widget_get_toplevel (GTK_WIDGET (pane)), "win"), "submit",
      g_variant_new ("(ss)", text, script_of (pane)->work_dir));
}

void
sd_script_pane_show (SdTextPane *pane, int job_id, gint64 submit, const char *work_dir)
{
  g_autofree char *object
      = job_id ? g_strdup_printf ("%d %" G_GINT64_FORMAT, job_id, submit) : NULL;
  Script *script = script_of (pane);

  if (g_strcmp0 (object, script->object) == 0 && !sd_text_pane_is_in_outage (pane))
    return;
  g_free (script->object);
  g_free (script->work_dir);
  script->object = g_steal_pointer (&object);
  script->work_dir = g_strdup (work_dir);
  script->fetched = FALSE;
  sd_text_pane_say (pane, "");
  fetch_if_due (pane);
}

SdTextPane *
sd_script_pane_new (SdContext *context)
{
  SdTextPane *pane = sd_text_pane_new (_ ("Script"));
  Script *script = g_new0 (Script, 1);

  script->context = context;
  script->again
      = sd_text_pane_add_control (pane, gtk_button_new_with_label (_ ("Edit and Submit Again…")));
  gtk_widget_set_visible (script->again, !context->read_only);
  g_object_set_data_full (G_OBJECT (pane), "script", script, script_free);
  g_signal_connect_swapped (script->again, "clicked", G_CALLBACK (on_again), pane);
  g_signal_connect (pane, "map", G_CALLBACK (fetch_if_due), NULL);
  return pane;
}
