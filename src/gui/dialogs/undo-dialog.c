/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The confirmation for taking deeds back. */
#include "core/actions/deed.h"
#include "gui/dialogs/actions.h"
#include "gui/dialogs/confirm.h"

#include <glib/gi18n.h>

const char *
sd_undo_refusal (SdContext *context, GPtrArray *deeds)
{
  const char *refusal = _ ("nothing to undo");

  for (guint i = 0; refusal && i < deeds->len; i++)
    refusal = sd_deed_undo_refusal (deeds->pdata[i], sd_context_snapshot (context)->session);
  return refusal;
}

void
sd_undo_start (GtkWidget *parent, SdContext *context, GPtrArray *deeds)
{
  const SdSession *session = sd_context_snapshot (context)->session;
  GPtrArray *orders = sd_deeds_undo (deeds, session);
  g_autoptr (SdPreview) preview = sd_preview_undo (deeds, session);
  SdConfirm *dialog = sd_confirm_new (parent, context, _ ("Undo"), FALSE);

  sd_confirm_set_orders (dialog, preview, orders, orders->len > 0);
  gtk_widget_show (GTK_WIDGET (dialog));
}
