/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/selection.h"

#include <string.h>

static guint
count_rows (const SdSelection *self)
{
  return self->view ? self->view->rows->len : 0;
}

SdSelection *
sd_selection_new (SdView *view)
{
  SdSelection *self = g_new0 (SdSelection, 1);

  self->view = view ? sd_view_ref (view) : NULL;
  self->marks = g_malloc0 (count_rows (self) + 1);
  return self;
}

SdSelection *
sd_selection_copy (const SdSelection *self)
{
  SdSelection *copy = sd_selection_new (self->view);

  memcpy (copy->marks, self->marks, count_rows (self));
  copy->count = self->count;
  return copy;
}

void
sd_selection_free (SdSelection *self)
{
  g_clear_pointer (&self->view, sd_view_unref);
  g_free (self->marks);
  g_free (self);
}

gboolean
sd_selection_equal (const SdSelection *a, const SdSelection *b)
{
  return a->view == b->view && memcmp (a->marks, b->marks, count_rows (a)) == 0;
}

void
sd_selection_set (SdSelection *self, guint first, guint end, gboolean selected)
{
  for (guint row = first; row < end; row++)
    {
      self->count += !!selected - self->marks[row];
      self->marks[row] = !!selected;
    }
}

void
sd_selection_set_all (SdSelection *self, gboolean selected)
{
  sd_selection_set (self, 0, count_rows (self), selected);
}

int
sd_selection_first (const SdSelection *self)
{
  const guint8 *mark = memchr (self->marks, TRUE, count_rows (self));

  return mark ? mark - self->marks : -1;
}

static guint
hash_row (gconstpointer row)
{
  return ((const SdRow *) row)->hash;
}

static gboolean
same_key (gconstpointer a, gconstpointer b)
{
  const SdRow *first = a, *second = b;

  return first->item == second->item
         || strcmp (sd_row_key (first->item), sd_row_key (second->item)) == 0;
}

SdSelection *
sd_selection_carry (const SdSelection *self, SdView *view)
{
  g_autoptr (GHashTable) rows = g_hash_table_new (hash_row, same_key);
  SdSelection *carried = sd_selection_new (view);

  for (guint row = 0; row < count_rows (self); row++)
    if (self->marks[row])
      g_hash_table_add (rows, (gpointer) sd_view_row (self->view, row));
  for (guint row = 0; carried->count < self->count && row < count_rows (carried); row++)
    sd_selection_set (carried, row, row + 1, g_hash_table_contains (rows, sd_view_row (view, row)));
  return carried;
}
