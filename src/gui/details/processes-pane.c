/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What runs on one of a job's nodes, and a terminal there. Each look is a step of the job, so it
 * is only taken on request. */
#include "core/hostlist.h"
#include "core/text.h"
#include "gui/desktop.h"
#include "gui/details/job-panes.h"
#include "gui/widgets.h"

#include <glib/gi18n.h>

#define MOST_NODES 100

typedef struct
{
  SdContext *context;
  GtkComboBoxText *node;
  int job_id, gpus, listed;
} Processes;

static Processes *
processes_of (SdTextPane *pane)
{
  return g_object_get_data (G_OBJECT (pane), "processes");
}

static void
on_list (SdTextPane *pane)
{
  Processes *self = processes_of (pane);
  g_autofree char *node = gtk_combo_box_text_get_active_text (self->node);
  g_autofree char *object = g_strdup_printf ("%d %s %d", self->job_id, node, self->gpus);

  sd_text_pane_fetch (pane, self->context, self->context->commands, SD_SOURCE_PROCESSES, object,
                      NULL);
}

static void
on_terminal (SdTextPane *pane)
{
  Processes *self = processes_of (pane);
  g_autofree char *name = gtk_combo_box_text_get_active_text (self->node);
  const SdSession *session = sd_context_snapshot (self->context)->session;
  const char *host = self->context->place->host;
  g_autofree char *node = g_shell_quote (sd_or_empty (name));
  g_autofree char *command = g_strdup_printf (
      "exec %s --overlap --jobid=%d --nodelist=%s --nodes=1 --ntasks=1 --pty \"$SHELL\"",
      session ? session->srun : "srun", self->job_id, node);
  g_autoptr (GError) error = NULL;

  /* What an agent has sent is only ever run on its own host. */
  if (!sd_desktop_open_terminal (
          host ? (const char *[]){ "ssh", "-t", "-oRemoteCommand=none", "--", host, command, NULL }
               : (const char *[]){ "sh", "-c", command, NULL },
          &error))
    sd_context_notice (self->context, NULL,
                       _ ("No terminal opened; the variable TERMINAL can name yours. %s"),
                       error->message);
}

static void
add_node (const char *name, gpointer data)
{
  Processes *self = data;

  if (self->listed++ < MOST_NODES)
    gtk_combo_box_text_append_text (self->node, name);
}

void
sd_processes_pane_show (SdTextPane *pane, const SdJob *job)
{
  Processes *self = processes_of (pane);

  if (self->job_id == (job ? job->job_id : 0))
    return;
  *self = (Processes){ self->context, self->node, job ? job->job_id : 0,
                       job ? MAX (job->gpus, 0) : 0 };
  gtk_combo_box_text_remove_all (self->node);
  sd_hostlist_foreach (job ? job->nodelist : "", add_node, self, NULL);
  gtk_combo_box_set_active (GTK_COMBO_BOX (self->node), 0);
  sd_text_pane_say (pane, _ ("Listing the processes adds short steps to the job."));
}

SdTextPane *
sd_processes_pane_new (SdContext *context)
{
  SdTextPane *pane = sd_text_pane_new (_ ("Processes"));
  Processes *self = g_new0 (Processes, 1);

  self->context = context;
  self->node = GTK_COMBO_BOX_TEXT (sd_text_pane_add_control (pane, gtk_combo_box_text_new ()));
  sd_widget_set_accessible_name (self->node, _ ("Node"));
  g_object_set_data_full (G_OBJECT (pane), "processes", self, g_free);
  g_signal_connect_swapped (
      sd_text_pane_add_control (pane, gtk_button_new_with_label (_ ("List Processes"))), "clicked",
      G_CALLBACK (on_list), pane);
  g_signal_connect_swapped (sd_text_pane_add_control (pane, gtk_button_new_with_label (_ (
                                                                "Open a Terminal on This Node"))),
                            "clicked", G_CALLBACK (on_terminal), pane);
  return pane;
}
