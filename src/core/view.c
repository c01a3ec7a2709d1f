/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/view.h"

#include "core/text.h"

#include <string.h>

typedef struct
{
  double number;
  const char *text;
  guint index;
} SortKey;

/* Unknown and empty values come last in both directions. */
static int
compare_keys (gconstpointer first, gconstpointer second, gpointer descending)
{
  const SortKey *a = first, *b = second;
  int order;

  if (isnan (a->number) || isnan (b->number))
    return !!isnan (a->number) - !!isnan (b->number);
  order = a->text ? strcmp (a->text, b->text) : (a->number > b->number) - (a->number < b->number);
  return descending ? -order : order;
}

/* Puts row keys[i].index in place i, one cycle at a time, so that no second array is needed. */
static void
rearrange (SdRow *rows, SortKey *keys, guint count)
{
  for (guint start = 0; start < count; start++)
    {
      SdRow first = rows[start];

      for (guint to = start, from; (from = keys[to].index) != to; to = from)
        {
          rows[to] = from == start ? first : rows[from];
          keys[to].index = to;
        }
    }
}

/* The sort is stable, so that equal rows stay in the order of their keys. */
static void
sort_rows (SdRow *rows, guint count, const SdQuery *query, SdCell *cell)
{
  const SdColumn *column = query->sort;
  gboolean by_text = !SD_KIND_IS_NUMBER (column->kind) && !(column->flags & SD_COLUMN_RANKED);
  g_autofree SortKey *keys = g_new (SortKey, count);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1 << 16);

  for (guint i = 0; i < count; i++)
    {
      sd_cell_get (cell, column, rows[i].item);
      keys[i] = (SortKey){ cell->number, NULL, i };
      if (by_text && cell->text && *cell->text)
        {
          sd_natural_key (g_string_truncate (cell->label, 0), cell->text);
          keys[i].number = 0;
          keys[i].text = g_string_chunk_insert_len (texts, cell->label->str, cell->label->len);
        }
    }
  g_qsort_with_data (keys, count, sizeof *keys, compare_keys, GINT_TO_POINTER (query->descending));
  rearrange (rows, keys, count);
}

static gboolean
is_open (const SdView *self, const SdRow *group, const SdQuery *query)
{
  if (query->expanded && g_hash_table_contains (query->expanded, sd_row_key (group->item)))
    return TRUE;
  for (guint i = 0; query->reveal && i < group->count; i++)
    if (strcmp (sd_row_key (self->matches->pdata[group->first + i]), query->reveal) == 0)
      return TRUE;
  return FALSE;
}

static void
complete_row (SdView *self, SdRow *row, const SdQuery *query)
{
  row->hash = g_str_hash (sd_row_key (row->item));
  row->opens = row->count
               || (query->page->children && !query->flat
                   && query->page->children (query->records, row->item, NULL));
  row->open = row->opens && is_open (self, row, query);
  self->any_open |= row->open;
}

static GArray *
fold (SdView *self, const SdQuery *query)
{
  const SdPage *page = query->page;
  gconstpointer *items = (gconstpointer *) self->matches->pdata;
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (SdRow), self->matches->len);

  for (guint first = 0, end; first < self->matches->len; first = end)
    {
      SdRow row = { .item = items[first] };

      for (end = first + 1; page->fold && !query->flat && end < self->matches->len
                            && page->related (items[first], items[end]);)
        end++;
      if (end - first > 1)
        {
          row = (SdRow){ page->fold (items + first, end - first, self->texts), first, end - first };
          g_ptr_array_add (self->groups, (gpointer) row.item);
        }
      complete_row (self, &row, query);
      g_array_append_val (rows, row);
    }
  return rows;
}

/* The rows under @parent: its members in the query's order, or its children in their own. */
static GArray *
open_row (SdView *self, const SdRow *parent, const SdQuery *query, SdCell *cell)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (SdRow));

  if (!parent->count)
    query->page->children (query->records, parent->item, children);
  for (guint i = 0; i < parent->count + children->len; i++)
    {
      SdRow row
          = { .item = parent->count ? self->matches->pdata[parent->first + i] : children->pdata[i],
              .nested = parent->nested + 1 };

      complete_row (self, &row, query);
      g_array_append_val (rows, row);
    }
  if (parent->count && query->sort)
    sort_rows ((SdRow *) (gpointer) rows->data, rows->len, query, cell);
  return rows;
}

static void
unfold (SdView *self, GArray *rows, const SdQuery *query, SdCell *cell)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const SdRow *row = &g_array_index (rows, SdRow, i);
      g_autoptr (GArray) inner = row->open ? open_row (self, row, query, cell) : NULL;

      g_array_append_vals (self->rows, row, 1);
      if (inner)
        unfold (self, inner, query, cell);
    }
}

GPtrArray *
sd_query_collect (const SdQuery *query, const SdSnapshot *snapshot)
{
  const SdPage *page = query->page;
  GPtrArray *items = g_ptr_array_new ();
  GPtrArray *records = query->records || page->derive || page->source >= SD_N_POLLED
                           ? query->records
                           : snapshot->fetched[page->source].records;

  if (page->collect && !query->records)
    page->collect (snapshot, query->everyone, items);
  else
    for (guint i = 0; records && i < records->len; i++)
      if (!page->is_row || page->is_row (records->pdata[i]))
        g_ptr_array_add (items, records->pdata[i]);
  return items;
}

static void
apply_filter (GPtrArray *items, const SdFilter *filter, SdCell *cell)
{
  guint kept = 0;

  for (guint i = 0; i < items->len; i++)
    if (sd_filter_matches (filter, items->pdata[i], cell))
      items->pdata[kept++] = items->pdata[i];
  g_ptr_array_set_size (items, kept);
}

SdView *
sd_view_new (const SdSnapshot *snapshot, const SdQuery *query)
{
  SdView *self = g_new0 (SdView, 1);
  g_auto (SdCell) cell = { 0 };

  self->references = 1;
  self->page = query->page;
  self->snapshot = sd_snapshot_ref (snapshot);
  self->now = query->page->source < SD_N_POLLED
                  ? sd_page_fetched (query->page, snapshot, query->everyone)->taken
                  : sd_snapshot_now (snapshot);
  if (!self->now)
    self->now = g_get_real_time () / G_USEC_PER_SEC;
  self->records = query->records ? g_ptr_array_ref (query->records) : NULL;
  self->groups = g_ptr_array_new_with_free_func (g_free);
  self->texts = g_string_chunk_new (1024);
  self->matches = sd_query_collect (query, snapshot);
  self->total = self->matches->len;
  sd_cell_init (&cell, snapshot, self->now);
  self->filtered = query->filter && !sd_filter_is_empty (query->filter);
  if (self->filtered)
    apply_filter (self->matches, query->filter, &cell);
  self->rows = fold (self, query);
  if (query->sort)
    sort_rows ((SdRow *) (gpointer) self->rows->data, self->rows->len, query, &cell);
  if (self->any_open)
    {
      g_autoptr (GArray) tops = self->rows;

      self->rows = g_array_sized_new (FALSE, FALSE, sizeof (SdRow), tops->len);
      unfold (self, tops, query, &cell);
    }
  return self;
}

SdView *
sd_view_ref (SdView *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
sd_view_unref (SdView *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  g_array_unref (self->rows);
  g_ptr_array_unref (self->matches);
  g_ptr_array_unref (self->groups);
  g_clear_pointer (&self->records, g_ptr_array_unref);
  g_string_chunk_free (self->texts);
  sd_snapshot_unref (self->snapshot);
  g_free (self);
}

int
sd_view_find (const SdView *self, const char *key, int hint)
{
  guint count = key ? self->rows->len : 0, start = MAX (hint - 100, 0),
        hash = key ? g_str_hash (key) : 0;

  for (guint i = 0; i < count; i++)
    {
      guint index = (start + i) % count;
      const SdRow *row = sd_view_row (self, index);

      if (row->hash == hash && strcmp (sd_row_key (row->item), key) == 0)
        return index;
    }
  return -1;
}

GPtrArray *
sd_view_items (const SdView *self, const guint8 *marks)
{
  GPtrArray *items = g_ptr_array_new ();
  gboolean group_taken = FALSE;

  for (guint i = 0; i < self->rows->len; i++)
    {
      const SdRow *row = sd_view_row (self, i);
      gboolean taken = !marks || marks[i];

      if (!row->nested)
        group_taken = taken && row->count;
      for (guint member = 0; taken && member < row->count; member++)
        g_ptr_array_add (items, self->matches->pdata[row->first + member]);
      if (taken && !group_taken)
        g_ptr_array_add (items, (gpointer) row->item);
    }
  return items;
}

void
sd_query_set_sort (SdQuery *query, const char *sort)
{
  query->descending = sort && *sort == '-';
  query->sort = sort ? sd_page_column (query->page, sort + query->descending, NULL) : NULL;
  if (!query->sort && query->page->sort && sort != query->page->sort)
    sd_query_set_sort (query, query->page->sort);
}
