/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/table/table-briefs.h"

#include "gui/table/table-private.h"

static void
on_briefs_changed (SdTable *self)
{
  sd_table_repaint_column (self, sd_page_column (self->query.page, "where", NULL));
}

void
sd_table_show_briefs (SdTable *self, SdContext *context)
{
  self->cell.briefs = context->briefs;
  g_signal_connect_object (context, "briefs-changed", G_CALLBACK (on_briefs_changed), self,
                           G_CONNECT_SWAPPED);
}
