/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/record.h"

#include "core/text.h"

#include <string.h>

/* Stands before each record. */
typedef union
{
  gint references;
  gint64 alignment;
} Header;

gpointer
sd_record_new (const SdRecordType *type, gconstpointer draft)
{
  gsize *lengths = g_newa (gsize, type->n_fields), size = sizeof (Header) + type->size;
  Header *header;
  char *tail;

  for (guint i = 0; i < type->n_fields; i++)
    {
      const char *text = type->fields[i].store == SD_STORE_TEXT && !type->fields[i].shared
                             ? G_STRUCT_MEMBER (const char *, draft, type->fields[i].offset)
                             : NULL;

      size += lengths[i] = text && *text ? strlen (text) + 1 : 0;
    }
  header = g_malloc (size);
  header->references = 1;
  tail = (char *) memcpy (header + 1, draft, type->size) + type->size;
  for (guint i = 0; i < type->n_fields; i++)
    if (type->fields[i].store == SD_STORE_TEXT)
      {
        const char **text = G_STRUCT_MEMBER_P (header + 1, type->fields[i].offset);

        *text = lengths[i]        ? memcpy (tail, *text, lengths[i])
                : *text && **text ? g_intern_string (*text)
                                  : "";
        tail += lengths[i];
      }
  return header + 1;
}

gpointer
sd_record_ref (gpointer record)
{
  g_atomic_int_inc (&((Header *) record - 1)->references);
  return record;
}

void
sd_record_unref (gpointer record)
{
  Header *header = (Header *) record - 1;

  if (g_atomic_int_dec_and_test (&header->references))
    g_free (header);
}

GPtrArray *
sd_records_new (guint reserve)
{
  return g_ptr_array_new_full (reserve, sd_record_unref);
}

static int
compare_records (gconstpointer a, gconstpointer b)
{
  return sd_natural_compare (sd_row_key (*(gconstpointer const *) a),
                             sd_row_key (*(gconstpointer const *) b));
}

/* Slurm's replies are nearly always in order already. */
static void
sort_records (GPtrArray *records)
{
  for (guint i = 1; i < records->len; i++)
    if (compare_records (&records->pdata[i - 1], &records->pdata[i]) > 0)
      {
        g_ptr_array_sort (records, compare_records);
        return;
      }
}

GPtrArray *
sd_records_merge (GPtrArray *base, GPtrArray *changed, GHashTable *removed)
{
  guint n_base = base ? base->len : 0, from = 0;
  GPtrArray *table = sd_records_new (n_base + changed->len);
  gboolean any_removed = removed && g_hash_table_size (removed);

  sort_records (changed);
  for (guint i = 0; i <= changed->len; i++)
    {
      const char *key = i < changed->len ? sd_row_key (changed->pdata[i]) : NULL;

      /* Of several with one key, the last counts. */
      if (key && i + 1 < changed->len && strcmp (key, sd_row_key (changed->pdata[i + 1])) == 0)
        continue;
      for (guint until = key && from < n_base ? sd_records_seek (base, key) : n_base; from < until;
           from++)
        if (!any_removed || !g_hash_table_contains (removed, sd_row_key (base->pdata[from])))
          g_ptr_array_add (table, sd_record_ref (base->pdata[from]));
      if (!key)
        break;
      from += from < n_base && strcmp (key, sd_row_key (base->pdata[from])) == 0;
      g_ptr_array_add (table, sd_record_ref (changed->pdata[i]));
    }
  return table;
}

guint
sd_records_seek (GPtrArray *table, const char *key)
{
  guint low = 0, high = table->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (sd_natural_compare (sd_row_key (table->pdata[middle]), key) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

int
sd_records_find (GPtrArray *table, const char *key)
{
  guint index = sd_records_seek (table, key);

  return index < table->len && strcmp (sd_row_key (table->pdata[index]), key) == 0 ? (int) index
                                                                                   : -1;
}
