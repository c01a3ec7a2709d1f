/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/filter.h"

#include "core/bounds.h"
#include "core/error.h"
#include "core/filter-terms.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* A term with its values read. */
typedef struct
{
  const SdTerm *term;
  GHashTable *texts; /* folded; the names in it, for a host list */
  const char *first; /* the first of them */
  GArray *numbers;
} Test;

struct SdFilter
{
  const SdColumn *hosts;
  GPtrArray *searched;
  GArray *terms;
  Test *tests;
};

static gboolean
parse_value (SdKind kind, const char *text, gint64 now, double *number, GError **error)
{
  gint64 whole = 0;

  if (g_ascii_strcasecmp (text, "unlimited") == 0)
    whole = SD_UNLIMITED;
  else if (kind == SD_KIND_SIZE)
    return sd_parse_size (text, number, error);
  else if (kind == SD_KIND_FLAG)
    {
      gboolean flag = FALSE, valid = sd_parse_flag (text, &flag, error);

      *number = flag;
      return valid;
    }
  else if (kind != SD_KIND_DURATION && kind != SD_KIND_TIME)
    return sd_parse_number (text, number, error);
  else if (kind == SD_KIND_TIME ? !sd_parse_time (text, now, &whole, error)
                                : !sd_parse_duration (text, &whole, error))
    return FALSE;
  *number = sd_number (whole);
  return TRUE;
}

static gboolean
prepare (Test *test, const SdTerm *term, gint64 now, GError **error)
{
  test->term = term;
  test->texts = sd_name_set_new ();
  test->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < term->values->len; i++)
    {
      const char *value = term->values->pdata[i];
      char *folded = g_utf8_casefold (value, -1);
      double number = 0;

      g_free (term->values->pdata[i]);
      term->values->pdata[i] = folded;
      if (term->column && SD_KIND_IS_NUMBER (term->column->kind))
        {
          if (!parse_value (term->column->kind, folded, now, &number, error))
            return FALSE;
          g_array_append_val (test->numbers, number);
        }
      else if (term->column && term->column->knows && *folded && !term->column->knows (folded))
        return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not a possible value of %s."), folded,
                        term->column->id);
      else if (term->hosts && term->relation == SD_IS)
        {
          if (!sd_hostlist_add_to (folded, test->texts, error))
            return FALSE;
        }
      /* A word with brackets may be a host list, or just text. */
      else if (!term->column && strchr (folded, '['))
        sd_hostlist_add_to (folded, test->texts, NULL);
    }
  test->first = term->values->pdata[0];
  return TRUE;
}

/* Each row is compared with every value, except that the names of a host list are in one set. */
static gboolean
check_size (GArray *terms, GError **error)
{
  gint64 values = 0, names = 0;

  for (guint i = 0; i < terms->len; i++)
    {
      const SdTerm *term = &g_array_index (terms, SdTerm, i);

      values += term->hosts ? 1 : term->values->len;
      for (guint v = 0; (term->hosts || !term->column) && v < term->values->len; v++)
        {
          int count = sd_hostlist_count (term->values->pdata[v], NULL);

          names += MAX (count, 0);
        }
    }
  if (values > SD_MOST_FILTER_VALUES)
    return sd_fail (error, SD_ERROR_INVALID, _ ("The filter has more than %'d words and values."),
                    SD_MOST_FILTER_VALUES);
  return names <= SD_MOST_NODES
         || sd_fail (error, SD_ERROR_INVALID, _ ("The filter names more than %'d nodes."),
                     SD_MOST_NODES);
}

SdFilter *
sd_filter_new (const SdPage *page, const char *text, gint64 now, GError **error)
{
  g_autoptr (SdFilter) self = g_new0 (SdFilter, 1);
  GError *mistake = NULL;

  self->hosts = page->hosts ? sd_page_column (page, page->hosts, NULL) : NULL;
  self->searched = g_ptr_array_new ();
  for (const SdColumn *column = page->columns; column->id; column++)
    if (column->flags & SD_COLUMN_SEARCHED)
      g_ptr_array_add (self->searched, (gpointer) column);
  self->terms = sd_terms_parse (page, text, &mistake);
  if (!mistake)
    check_size (self->terms, &mistake);
  self->tests = g_new0 (Test, self->terms->len + 1);
  for (guint i = 0; !mistake && i < self->terms->len; i++)
    prepare (&self->tests[i], &g_array_index (self->terms, SdTerm, i), now, &mistake);
  if (!mistake)
    return g_steal_pointer (&self);
  g_propagate_error (error, mistake);
  return NULL;
}

void
sd_filter_free (SdFilter *self)
{
  for (Test *test = self->tests; test->term; test++)
    {
      g_hash_table_unref (test->texts);
      g_array_unref (test->numbers);
    }
  g_ptr_array_unref (self->searched);
  g_array_unref (self->terms);
  g_free (self->tests);
  g_free (self);
}

gboolean
sd_filter_is_empty (const SdFilter *self)
{
  const Test *test = self->tests;

  /* A pair of quotes with nothing between them matches everything. */
  while (test->term && !test->term->column && !test->term->negated && !*test->first)
    test++;
  return !test->term;
}

typedef struct
{
  GHashTable *names;
  const char *word;
  GString *folded;
  gboolean found;
} HostSearch;

static void
check_host (const char *name, gpointer data)
{
  HostSearch *search = data;

  if (search->word)
    search->found |= sd_text_contains (name, search->word);
  else
    search->found |= g_hash_table_contains (
        search->names, g_string_ascii_down (g_string_assign (search->folded, name))->str);
}

/* Whether the host list in @cell has one of @names, or a name that contains @word. */
static gboolean
has_host (SdCell *cell, GHashTable *names, const char *word)
{
  HostSearch search = { names, word, cell->label, FALSE };

  if (cell->text && *cell->text)
    sd_hostlist_foreach (cell->text, check_host, &search, NULL);
  return search.found;
}

static gboolean
word_matches (const SdFilter *self, const Test *test, gconstpointer row, SdCell *cell)
{
  for (guint i = 0; i < self->searched->len; i++)
    {
      const SdColumn *column = self->searched->pdata[i];

      sd_cell_get (cell, column, row);
      if (!cell->text)
        continue;
      if (sd_text_contains (cell->text, test->first)
          || (cell->term && sd_text_contains (cell->term, test->first)))
        return TRUE;
      if (column->kind == SD_KIND_HOSTS && strchr (cell->text, '[')
          && has_host (cell, NULL, test->first))
        return TRUE;
      if (column == self->hosts && g_hash_table_size (test->texts)
          && has_host (cell, test->texts, NULL))
        return TRUE;
      /* Short state names such as R and CA would make most words match. */
      if (column->match && strlen (test->first) > 3 && column->match (row, test->first))
        return TRUE;
    }
  return FALSE;
}

static gboolean
holds (SdRelation relation, int order)
{
  return order == 0  ? relation != SD_ABOVE && relation != SD_BELOW
         : order > 0 ? relation == SD_ABOVE || relation == SD_AT_LEAST
                     : relation == SD_BELOW || relation == SD_AT_MOST;
}

static gboolean
text_is (const SdColumn *column, gconstpointer row, SdCell *cell, const char *folded)
{
  const char *item = cell->text;

  if (sd_text_equals (item, folded) || (column->match && column->match (row, folded)))
    return TRUE;
  for (gsize length = 0; column->kind == SD_KIND_LIST && sd_list_next (&item, &length);)
    if (sd_text_equals (g_string_append_len (g_string_truncate (cell->label, 0), item, length)->str,
                        folded))
      return TRUE;
  return FALSE;
}

static gboolean
term_matches (const Test *test, gconstpointer row, SdCell *cell)
{
  const SdTerm *term = test->term;

  sd_cell_get (cell, term->column, row);
  for (guint i = 0; i < test->numbers->len && !isnan (cell->number); i++)
    {
      double wanted = g_array_index (test->numbers, double, i);

      if (holds (term->relation, (cell->number > wanted) - (cell->number < wanted)))
        return TRUE;
    }
  if (!cell->text)
    return FALSE;
  if (term->relation != SD_IS)
    return holds (
        term->relation,
        sd_natural_compare (g_string_ascii_down (g_string_assign (cell->label, cell->text))->str,
                            test->first));
  if (term->hosts && *test->first)
    return has_host (cell, test->texts, NULL);
  for (guint i = 0; i < term->values->len; i++)
    if (text_is (term->column, row, cell, term->values->pdata[i]))
      return TRUE;
  return FALSE;
}

gboolean
sd_filter_matches (const SdFilter *self, gconstpointer row, SdCell *cell)
{
  for (const Test *test = self->tests; test->term; test++)
    if ((test->term->column ? term_matches (test, row, cell) : word_matches (self, test, row, cell))
        == test->term->negated)
      return FALSE;
  return TRUE;
}
