/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/export.h"

#include "core/filter-terms.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* One long name should not push every other row's columns off the screen. */
#define WIDEST_PADDING 40

static void
append_raw_number (GString *out, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!sd_append_whole (out, number, 1e18))
    g_string_append (out, g_ascii_formatd (text, sizeof text, "%.12g", number));
}

/* A spreadsheet would run a cell that begins like a formula. */
static void
guard_formula (GString *out, const char *text)
{
  if (*text && strchr ("=+-@\t\r", *text))
    g_string_append_c (out, '\'');
}

static void
append_csv_text (GString *out, const char *text)
{
  gboolean quoted = strpbrk (text, ",;\"\r\n") != NULL;

  g_string_append_len (out, "\"", quoted);
  guard_formula (out, text);
  for (; *text; text = g_utf8_next_char (text))
    if (*text == '"')
      g_string_append (out, "\"\"");
    else if (g_ascii_isprint (*text) || strchr ("\t\r\n", *text))
      g_string_append_c (out, *text);
    else
      g_string_append_unichar (out, sd_visible_character (g_utf8_get_char (text)));
  g_string_append_len (out, "\"", quoted);
}

static void
append_raw (GString *out, const SdColumn *column, const SdCell *cell, SdFormat format)
{
  if (SD_KIND_IS_NUMBER (column->kind) ? !isfinite (cell->number) : !cell->text)
    g_string_append (out, format == SD_FORMAT_JSON ? "null" : "");
  else if (column->kind == SD_KIND_FLAG)
    g_string_append (out, cell->number != 0 ? "true" : "false");
  else if (SD_KIND_IS_NUMBER (column->kind))
    append_raw_number (out, cell->number);
  else if (format == SD_FORMAT_JSON)
    sd_append_json_string (out, cell->text);
  else
    append_csv_text (out, cell->text);
}

static void
export_raw (GString *out, SdCell *cell, GPtrArray *items, GPtrArray *columns, SdFormat format)
{
  gboolean json = format == SD_FORMAT_JSON;

  for (guint c = 0; !json && c < columns->len; c++)
    sd_append_item (out, ",", "%s", ((const SdColumn *) columns->pdata[c])->id);
  g_string_append (out, json ? "[\n" : "\n");
  for (guint i = 0; i < items->len; i++)
    {
      for (guint c = 0; c < columns->len; c++)
        {
          const SdColumn *column = columns->pdata[c];

          if (json)
            {
              g_string_append (out, c ? ", \"" : " {\"");
              g_string_append (out, column->id);
              g_string_append (out, "\": ");
            }
          else if (c)
            g_string_append_c (out, ',');
          sd_cell_get (cell, column, items->pdata[i]);
          append_raw (out, column, cell, format);
        }
      g_string_append (out, !json ? "\n" : i + 1 < items->len ? "},\n" : "}\n");
    }
  g_string_append (out, json ? "]\n" : "");
}

/* Up to WIDEST_PADDING. */
static guint
terminal_width (const char *text)
{
  guint width = 0;

  for (; *text && width < WIDEST_PADDING; text = g_utf8_next_char (text))
    width += *text & 0x80 ? g_unichar_iswide (g_utf8_get_char (text))
                                + !g_unichar_iszerowidth (g_utf8_get_char (text))
                          : 1;
  return MIN (width, WIDEST_PADDING);
}

/* Returns the titles and then all labels, each after a byte with its width and before a NUL, and
 * fills in @widths. */
static GString *
make_labels (SdCell *cell, GPtrArray *items, GPtrArray *columns, guint *widths)
{
  GString *labels = g_string_new (NULL);

  for (guint i = 0; i <= items->len; i++)
    for (guint c = 0; c < columns->len; c++)
      {
        const SdColumn *column = columns->pdata[c];
        guint width;

        if (i)
          sd_cell_show (cell, column, items->pdata[i - 1]);
        else
          g_string_assign (cell->label, _ (column->title));
        width = terminal_width (cell->label->str);
        g_string_append_c (labels, width);
        g_string_append_len (labels, cell->label->str, cell->label->len + 1);
        widths[c] = MAX (widths[c], width);
      }
  return labels;
}

static void
append_aligned (GString *out, const char *label, const SdColumn *column, guint spare)
{
  gsize start = out->len, length = strlen (label);

  memset (g_string_set_size (out, start + length + spare + 2)->str + start, ' ',
          length + spare + 2);
  memcpy (out->str + start + (SD_KIND_IS_NUMBER (column->kind) ? spare : 0), label, length);
}

static void
export_labels (GString *out, SdCell *cell, GPtrArray *items, GPtrArray *columns, SdFormat format)
{
  g_autofree guint *widths = g_new0 (guint, columns->len);
  g_autoptr (GString) labels = make_labels (cell, items, columns, widths);
  const char *label = labels->str + 1;

  for (guint i = 0; i <= items->len; i++)
    {
      for (guint c = 0; c < columns->len; c++, label += strlen (label) + 2)
        if (format == SD_FORMAT_TABLE)
          append_aligned (out, label, columns->pdata[c], widths[c] - label[-1]);
        else
          {
            g_string_append_len (out, "\t", c > 0);
            if (!SD_KIND_IS_NUMBER (((const SdColumn *) columns->pdata[c])->kind))
              guard_formula (out, label);
            g_string_append (out, label);
          }
      while (out->len && out->str[out->len - 1] == ' ')
        g_string_truncate (out, out->len - 1);
      g_string_append_c (out, '\n');
    }
}

GString *
sd_export (const SdView *view, GPtrArray *items, GPtrArray *columns, SdFormat format)
{
  GString *out = g_string_new (NULL);
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, view->snapshot, view->now);
  if (format == SD_FORMAT_CSV || format == SD_FORMAT_JSON)
    export_raw (out, &cell, items, columns, format);
  else
    export_labels (out, &cell, items, columns, format);
  return out;
}

static gboolean
is_used (const SdColumn *column, GPtrArray *columns, GArray *terms)
{
  for (guint i = 0; i < terms->len; i++)
    {
      const SdColumn *tested = g_array_index (terms, SdTerm, i).column;

      if (tested ? tested == column : column->flags & SD_COLUMN_SEARCHED)
        return TRUE;
    }
  return g_ptr_array_find (columns, column, NULL);
}

guint
sd_export_sources (const SdPage *page, GPtrArray *columns, const char *filter)
{
  g_autoptr (GArray) terms = sd_terms_parse (page, filter, NULL);
  gboolean needs_jobs = !page->from_jobs;

  for (const SdColumn *column = page->columns; !needs_jobs && column->id; column++)
    needs_jobs = sd_list_has (page->from_jobs, column->id) && is_used (column, columns, terms);
  return needs_jobs ? page->also_needs : page->also_needs & ~SD_SOURCE_BIT (SD_SOURCE_JOBS);
}
