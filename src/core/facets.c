/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/facets.h"

#include "core/text.h"

#include <string.h>

static void
facet_free (gpointer data)
{
  SdFacet *facet = data;

  g_free (facet->term);
  g_free (facet->label);
  g_free (facet);
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return sd_natural_compare ((*(SdFacet *const *) a)->label, (*(SdFacet *const *) b)->label);
}

static SdFacet *
facet_new (const char *term, const SdColumn *column, gconstpointer item, const SdCell *context)
{
  SdFacet *facet = g_new0 (SdFacet, 1);
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, context->snapshot, context->now);
  sd_cell_show (&cell, column, item);
  if (column->kind == SD_KIND_LIST)
    sd_append_line (g_string_truncate (cell.label, 0), term);
  facet->term = g_strdup (term);
  /* A node's label goes on with its flags, which are not part of the term. */
  facet->label
      = g_strndup (cell.label->str, cell.term ? strcspn (cell.label->str, ",") : cell.label->len);
  return facet;
}

GPtrArray *
sd_facets_count (const SdQuery *query, const SdSnapshot *snapshot, const SdColumn *column)
{
  g_autoptr (GPtrArray) items = sd_query_collect (query, snapshot);
  g_autoptr (GHashTable) by_term = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *facets = g_ptr_array_new_with_free_func (facet_free);
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, snapshot, sd_snapshot_now (snapshot));
  for (guint i = 0; i < items->len; i++)
    {
      const char *member;

      sd_cell_get (&cell, column, items->pdata[i]);
      member = cell.term ? cell.term : cell.text;
      for (gsize length = 0; member && sd_list_next (&member, &length);)
        {
          const char *term
              = g_string_append_len (g_string_truncate (cell.label, 0), member, length)->str;
          SdFacet *facet = g_hash_table_lookup (by_term, term);

          if (!facet)
            {
              g_ptr_array_add (facets, facet = facet_new (term, column, items->pdata[i], &cell));
              g_hash_table_insert (by_term, facet->term, facet);
            }
          facet->count++;
        }
    }
  g_ptr_array_sort (facets, compare_labels);
  return facets;
}
