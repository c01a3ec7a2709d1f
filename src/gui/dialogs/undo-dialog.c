/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The confirmation for taking deeds back. */
#include "core/actions/deed.h"
#include "gui/dialogs/actions.h"
#include "gui/dialogs/confirm.h"
#include "gui/work.h"

#include <glib/gi18n.h>

typedef struct
{
  SdContext *context;
  SdSnapshot *snapshot;
  GPtrArray *deeds, *orders;
  SdPreview *preview;
} Plan;

const char *
sd_undo_refusal (SdContext *context, GPtrArray *deeds)
{
  const char *refusal = _ ("nothing to undo");

  for (guint i = 0; refusal && i < deeds->len; i++)
    refusal = sd_deed_undo_refusal (deeds->pdata[i], sd_context_snapshot (context)->session);
  return refusal;
}

static void
plan_free (gpointer data)
{
  Plan *plan = data;

  sd_snapshot_unref (plan->snapshot);
  g_ptr_array_unref (plan->deeds);
  g_ptr_array_unref (plan->orders);
  sd_preview_free (plan->preview);
  g_free (plan);
}

static void
make_plan (gpointer data)
{
  Plan *plan = data;

  plan->orders = sd_deeds_undo (plan->deeds, plan->snapshot->session);
  plan->preview = sd_preview_undo (plan->deeds, plan->snapshot->session);
}

static void
on_planned (gpointer parent, gpointer data)
{
  Plan *plan = data;
  SdConfirm *dialog = sd_confirm_new (parent, plan->context, _ ("Undo"), FALSE);

  sd_confirm_set_orders (dialog, plan->preview, g_ptr_array_ref (plan->orders),
                         plan->orders->len > 0);
  sd_confirm_list (dialog, &sd_journal_page, "time,action,target,earlier", plan->snapshot,
                   plan->deeds);
  gtk_widget_show (GTK_WIDGET (dialog));
}

void
sd_undo_start (GtkWidget *parent, SdContext *context, GPtrArray *deeds)
{
  Plan *plan = g_new (Plan, 1);

  /* Copies, because the journal can be read anew while the plan is made. */
  *plan = (Plan){ context, sd_snapshot_ref (sd_context_snapshot (context)), sd_deeds_copy (deeds) };
  sd_work (parent, make_plan, on_planned, plan, plan_free);
}
