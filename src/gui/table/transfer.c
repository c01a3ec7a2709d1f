/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/table/transfer.h"

#include "gui/file-chooser.h"
#include "gui/widgets.h"
#include "gui/work.h"

#include <glib/gi18n.h>

typedef struct
{
  SdContext *context;
  SdView *view;
  SdPick *pick;
  GPtrArray *columns;
  const SdColumn *only;
  SdFormat format;
  GFile *file; /* NULL for the clipboard */
  GString *text;
  GError *error;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *self = data;

  sd_view_unref (self->view);
  sd_pick_unref (self->pick);
  g_ptr_array_unref (self->columns);
  g_clear_object (&self->file);
  g_clear_error (&self->error);
  if (self->text)
    g_string_free (self->text, TRUE);
  g_free (self);
}

static Transfer *
transfer_new (SdTable *table, SdContext *context, gboolean all, SdFormat format)
{
  Transfer *self = g_new0 (Transfer, 1);

  *self = (Transfer){ context, sd_view_ref (sd_table_view (table)), sd_table_pick (table, all),
                      sd_table_columns (table), .format = format };
  return self;
}

static GString *
list_values (Transfer *self)
{
  GString *text = g_string_new (NULL);
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, self->view->snapshot, self->view->now);
  for (guint i = 0; i < self->pick->items->len; i++)
    {
      sd_cell_show (&cell, self->only, self->pick->items->pdata[i]);
      g_string_append_printf (text, i ? "\n%s" : "%s", cell.label->str);
    }
  return text;
}

static void
make_text (gpointer data)
{
  Transfer *self = data;

  self->text = self->only ? list_values (self)
                          : sd_export (self->view, self->pick->items, self->columns, self->format);
  if (self->file)
    g_file_replace_contents (self->file, self->text->str, self->text->len, NULL, FALSE,
                             G_FILE_CREATE_NONE, NULL, NULL, &self->error);
}

static void
on_made (gpointer table, gpointer data)
{
  Transfer *self = data;
  g_autofree char *count = sd_page_count (self->view->page, self->pick->items->len);
  g_autofree char *name = self->file ? g_file_get_parse_name (self->file) : NULL;

  if (self->error)
    sd_context_notice (self->context, NULL, _ ("Nothing was exported. %s"), self->error->message);
  else if (self->file)
    sd_context_notice (self->context, NULL, _ ("Exported %s to %s"), count, name);
  else
    {
      sd_copy_text (self->text->str);
      sd_context_notice (self->context, NULL, _ ("Copied %s"), count);
    }
}

void
sd_table_copy (SdTable *table, SdContext *context, const SdColumn *column)
{
  Transfer *self
      = sd_table_view (table)
            ? transfer_new (table, context, !sd_table_count_selected (table), SD_FORMAT_TABS)
            : NULL;

  if (!self)
    return;
  self->only = column;
  sd_work (table, make_text, on_made, self, transfer_free);
}

static void
on_file_chosen (GtkFileChooser *dialog, int response, SdTable *table)
{
  Transfer *self = response == GTK_RESPONSE_ACCEPT
                       ? g_object_steal_data (G_OBJECT (dialog), "transfer")
                       : NULL;

  if (self)
    {
      self->file = gtk_file_chooser_get_file (dialog);
      sd_work (table, make_text, on_made, self, transfer_free);
    }
}

void
sd_table_export (SdTable *table, SdContext *context, SdFormat format)
{
  g_autofree char *name = NULL;
  GtkFileChooser *dialog;

  if (!sd_table_view (table))
    return;
  name = g_strconcat (sd_table_view (table)->page->id, format == SD_FORMAT_CSV ? ".csv" : ".json",
                      NULL);
  dialog = sd_file_chooser_show (table, _ ("Export"), _ ("_Export"), NULL, name);
  g_object_set_data_full (G_OBJECT (dialog), "transfer",
                          transfer_new (table, context, TRUE, format), transfer_free);
  g_signal_connect (dialog, "response", G_CALLBACK (on_file_chosen), table);
}
