/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/filter-terms.h"

#include "core/bounds.h"
#include "core/error.h"
#include "core/filter.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define SPACES " \t\r\n"
#define ID_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z "_"

static const char *
skip_spaces (const char *at)
{
  return at + strspn (at, SPACES);
}

/* The column that the filter calls @id, which can also be "node". */
static const SdColumn *
find_column (const SdPage *page, const char *id, gboolean *hosts, GError **error)
{
  gboolean alias = page->hosts && g_ascii_strcasecmp (id, "node") == 0;
  const SdColumn *column = sd_page_column (page, alias ? page->hosts : id, error);

  *hosts = column && (column->kind == SD_KIND_HOSTS || g_strcmp0 (column->id, page->hosts) == 0);
  return column;
}

/* The shell's quotes, and those of text pasted from a document. They count only around a whole
 * value, since names hold apostrophes. */
static gboolean
read_other_quotes (const char **at, GPtrArray *values)
{
  static const char *const pairs[][2] = { { "'", "'" }, { "“", "”" }, { "„", "“" } };

  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (g_str_has_prefix (*at, pairs[i][0]))
      {
        const char *start = *at + strlen (pairs[i][0]), *end = strstr (start, pairs[i][1]);

        if (!end || !strchr (SPACES ",", end[strlen (pairs[i][1])]))
          return FALSE;
        g_ptr_array_add (values, g_strndup (start, end - start));
        *at = end + strlen (pairs[i][1]);
        return TRUE;
      }
  return FALSE;
}

/* Reads up to a space or one of @stops, outside quotes and brackets. */
static gboolean
read_value (const char **at, const char *stops, GPtrArray *values, GError **error)
{
  g_autoptr (GString) value = g_string_new (NULL);
  gboolean quoted = FALSE, bracketed = FALSE;

  if (read_other_quotes (at, values))
    return TRUE;
  for (; **at && (quoted || bracketed || (!strchr (SPACES, **at) && !strchr (stops, **at))); ++*at)
    if (**at == '"')
      quoted = !quoted;
    else
      {
        if (quoted && **at == '\\' && ((*at)[1] == '"' || (*at)[1] == '\\'))
          ++*at;
        else if (!quoted && (**at == '[' || **at == ']'))
          bracketed = **at == '[' && strchr (*at, ']');
        g_string_append_c (value, **at);
      }
  if (quoted)
    return sd_fail (error, SD_ERROR_INVALID, _ ("A closing quote (\") is missing."));
  g_ptr_array_add (values, g_strdup (value->str));
  return TRUE;
}

/* Joins "64" and a following "GB", where the two only make sense together. */
static void
read_unit (const char **at, SdTerm *term)
{
  char **value = (char **) &term->values->pdata[term->values->len - 1];
  const char *next = skip_spaces (*at);
  gsize length = strcspn (next, SPACES ",");
  g_autofree char *joined = g_strdup_printf ("%s %.*s", *value, (int) length, next);
  SdKind kind = term->column->kind;
  gint64 whole;
  double real;

  if (length
      && ((kind == SD_KIND_SIZE && sd_parse_size (joined, &real, NULL))
          || (kind == SD_KIND_PERCENT && sd_parse_number (joined, &real, NULL))
          || (kind == SD_KIND_DURATION && sd_parse_duration (joined, &whole, NULL))
          || (kind == SD_KIND_TIME && sd_parse_time (joined, 0, &whole, NULL))))
    {
      g_free (*value);
      *value = g_steal_pointer (&joined);
      *at = next + length;
    }
}

/* Refuses what is another number in another language: 1.500 as a count, 1,5G in a list. */
static gboolean
check_plain (const char *at, const SdTerm *term, GError **error)
{
  SdKind kind = term->column->kind;
  const char *list = kind == SD_KIND_DECIMAL || kind == SD_KIND_PERCENT ? "^\\d+,\\d"
                     : kind == SD_KIND_SIZE || kind == SD_KIND_DURATION
                         ? "^\\d+,\\d+([a-z]| [kmgtp]i?b\\b)"
                         : NULL;
  g_autofree char *word = g_strndup (at, strcspn (at, SPACES));

  if (kind == SD_KIND_COUNT
      && g_regex_match_simple ("^[1-9]\\d{0,2}\\.\\d{3}$", word, G_REGEX_RAW, 0))
    return sd_fail (error, SD_ERROR_INVALID, _ ("Write “%s” without the point."), word);
  if (list && term->relation == SD_IS
      && g_regex_match_simple (list, at, G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("“%s” could be one value or two. Write a decimal point, or put a space "
                       "after the comma."),
                    word);
  return TRUE;
}

static gboolean
read_comparison (const char **at, SdTerm *term, GError **error)
{
  gboolean or_equal = **at != ':' && (*at)[1] == '=';

  term->relation = **at == '>'   ? (or_equal ? SD_AT_LEAST : SD_ABOVE)
                   : **at == '<' ? (or_equal ? SD_AT_MOST : SD_BELOW)
                                 : SD_IS;
  *at += or_equal;
  do
    {
      if (!*(*at = skip_spaces (*at + 1)))
        break;
      if (!check_plain (*at, term, error)
          || !read_value (at, term->relation == SD_IS ? "," : "", term->values, error))
        return FALSE;
      read_unit (at, term);
    }
  while (**at == ',');
  return term->values->len
         || sd_fail (error, SD_ERROR_INVALID, _ ("“%s” needs a value."), term->column->id);
}

static gboolean
read_term (const SdPage *page, const char **at, SdTerm *term, GError **error)
{
  g_autoptr (GError) unknown = NULL;
  g_autofree char *id = NULL;
  const char *sign;

  term->negated = **at == '-' && (*at)[1] && !strchr (SPACES, (*at)[1]);
  *at += term->negated;
  id = g_strndup (*at, strspn (*at, ID_CHARACTERS));
  sign = skip_spaces (*at + strlen (id));
  if (!*id || !*sign || !strchr (":=<>", *sign))
    return read_value (at, "", term->values, error);
  if (!(term->column = find_column (page, id, &term->hosts, &unknown)))
    return sd_fail (error, SD_ERROR_INVALID, "%s %s", unknown->message,
                    _ ("To search for text with : = < or >, put it in quotes."));
  *at = sign;
  return read_comparison (at, term, error);
}

static void
clear_term (gpointer term)
{
  g_ptr_array_unref (((SdTerm *) term)->values);
}

GArray *
sd_terms_parse (const SdPage *page, const char *text, GError **error)
{
  GArray *terms = g_array_new (FALSE, FALSE, sizeof (SdTerm));

  g_array_set_clear_func (terms, clear_term);
  if (strlen (text) > SD_LONGEST_FILTER)
    {
      sd_fail (error, SD_ERROR_INVALID, _ ("The filter is longer than %'d bytes."),
               SD_LONGEST_FILTER);
      return terms;
    }
  for (const char *at = text; *(at = skip_spaces (at));)
    {
      SdTerm term = { .start = at - text, .values = g_ptr_array_new_with_free_func (g_free) };

      if (!read_term (page, &at, &term, error))
        {
          clear_term (&term);
          break;
        }
      term.end = at - text;
      g_array_append_val (terms, term);
    }
  return terms;
}

static gboolean
selects (const SdTerm *term, const SdColumn *column)
{
  return column && term->column == column && !term->negated && term->relation == SD_IS;
}

char *
sd_filter_text_get (const SdPage *page, const char *text, const char *id)
{
  g_autoptr (GArray) terms = sd_terms_parse (page, text, NULL);
  gboolean hosts;
  const SdColumn *column = find_column (page, id, &hosts, NULL);

  for (guint i = 0; i < terms->len; i++)
    if (selects (&g_array_index (terms, SdTerm, i), column))
      {
        GPtrArray *values = g_array_index (terms, SdTerm, i).values;

        g_ptr_array_add (values, NULL);
        return g_strjoinv (",", (char **) values->pdata);
      }
  return NULL;
}

static void
append_value (GString *out, const char *value, gboolean hosts)
{
  if (*value && !strpbrk (value, hosts ? SPACES "\"" : SPACES "\"',[") && !strstr (value, "“"))
    {
      g_string_append (out, value);
      return;
    }
  g_string_append_c (out, '"');
  for (; *value; value++)
    g_string_append_printf (out, *value == '"' || *value == '\\' ? "\\%c" : "%c", *value);
  g_string_append_c (out, '"');
}

char *
sd_filter_text_set (const SdPage *page, const char *text, const char *id, const char *value)
{
  g_autoptr (GArray) terms = sd_terms_parse (page, text, NULL);
  GString *out = g_string_new (NULL);
  gboolean hosts;
  const SdColumn *column = find_column (page, id, &hosts, NULL);
  gsize end = 0;

  for (guint i = 0; i < terms->len; i++)
    {
      const SdTerm *term = &g_array_index (terms, SdTerm, i);

      if (!selects (term, column))
        sd_append_item (out, " ", "%.*s", (int) (term->end - term->start), text + term->start);
      end = term->end;
    }
  if (value && column)
    {
      sd_append_item (out, " ", "%s:", id);
      append_value (out, value, hosts);
    }
  if (*skip_spaces (text + end))
    sd_append_item (out, " ", "%s", skip_spaces (text + end));
  return g_string_free (out, FALSE);
}
