/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/page.h"

#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>

const SdPage *const sd_pages[]
    = { &sd_jobs_page,         &sd_nodes_page,         &sd_attention_page, &sd_partitions_page,
        &sd_room_page,         &sd_users_page,         &sd_limits_page,    &sd_history_page,
        &sd_reservations_page, &sd_cluster_page,       &sd_rpcs_page,      &sd_config_page,
        &sd_licenses_page,     &sd_burst_buffers_page, &sd_journal_page,   NULL };

const SdPage *
sd_page_find (const char *id, GError **error)
{
  g_autofree char *wanted = g_strstrip (g_strdup (id));
  g_autoptr (GString) known = g_string_new (NULL);

  for (const SdPage *const *page = sd_pages; *page; page++)
    {
      if (g_ascii_strcasecmp ((*page)->id, wanted) == 0)
        return *page;
      sd_append_item (known, ", ", "%s", (*page)->id);
    }
  sd_fail (error, SD_ERROR_INVALID, _ ("There is no page “%s”. The pages are: %s."), id,
           known->str);
  return NULL;
}

const SdColumn *
sd_page_column (const SdPage *self, const char *id, GError **error)
{
  g_autoptr (GString) known = NULL;

  for (const SdColumn *column = self->columns; column->id; column++)
    if (g_ascii_strcasecmp (column->id, id) == 0)
      return column;
  known = g_string_new (NULL);
  for (const SdColumn *column = self->columns; column->id; column++)
    sd_append_item (known, ", ", "%s", column->id);
  sd_fail (error, SD_ERROR_INVALID, _ ("There is no column “%s”. The columns are: %s."), id,
           known->str);
  return NULL;
}

GPtrArray *
sd_page_columns (const SdPage *self, const char *ids, GError **error)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  g_auto (GStrv) names = g_strsplit_set (ids           ? ids
                                         : self->shown ? self->shown
                                                       : "",
                                         ", \t\r\n", -1);

  for (guint i = 0; names[i]; i++)
    {
      const SdColumn *column = *names[i] ? sd_page_column (self, names[i], error) : NULL;

      if (error && *error)
        return NULL;
      if (column && !g_ptr_array_find (columns, column, NULL))
        g_ptr_array_add (columns, (gpointer) column);
    }
  if (ids && !columns->len)
    return sd_page_columns (self, NULL, error);
  for (const SdColumn *column = self->columns; !ids && !self->shown && column->id; column++)
    if (column->flags & SD_COLUMN_SHOWN)
      g_ptr_array_add (columns, (gpointer) column);
  return g_steal_pointer (&columns);
}

SdSource
sd_page_source (const SdPage *self, gboolean everyone)
{
  return self == &sd_jobs_page && !everyone ? SD_SOURCE_MY_JOBS : self->source;
}

const SdFetched *
sd_page_fetched (const SdPage *self, const SdSnapshot *snapshot, gboolean everyone)
{
  return self == &sd_jobs_page ? sd_snapshot_jobs (snapshot, everyone)
                               : &snapshot->fetched[self->source];
}

const SdPage *
sd_page_tab (const SdPage *self)
{
  return self->tab ? self->tab : self;
}

char *
sd_page_count (const SdPage *self, guint count)
{
  return g_strdup_printf (ngettext (self->count_one, self->count_many, count), count);
}
