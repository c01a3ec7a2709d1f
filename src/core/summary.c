/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/summary.h"

#include "core/filter.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* Pango takes long over longer texts; the whole value is under "All fields". */
#define LONGEST_TEXT 600

static void
clear_line (gpointer line)
{
  g_string_free (((SdSummaryLine *) line)->markup, TRUE);
}

SdSummary *
sd_summary_new_empty (const SdSnapshot *snapshot, gint64 now)
{
  SdSummary *self = g_new0 (SdSummary, 1);

  self->title = g_string_new (NULL);
  self->lines = g_array_new (FALSE, FALSE, sizeof (SdSummaryLine));
  g_array_set_clear_func (self->lines, clear_line);
  sd_cell_init (&self->cell, snapshot, now);
  return self;
}

SdSummary *
sd_summary_new (const SdPage *page, gconstpointer row, const SdSnapshot *snapshot, gint64 now)
{
  SdSummary *self = sd_summary_new_empty (snapshot, now);

  self->page = page;
  self->row = row;
  if (page->summarize)
    page->summarize (row, self);
  else
    {
      sd_cell_show (&self->cell, page->columns, row);
      g_string_assign (self->title, self->cell.label->str);
      for (const SdColumn *column = page->columns + 1; column->id; column++)
        sd_summary_column (self, column->id);
    }
  for (guint i = self->lines->len; i-- > 0;)
    if (!g_array_index (self->lines, SdSummaryLine, i).markup->len)
      g_array_remove_index (self->lines, i);
  return self;
}

void
sd_summary_free (SdSummary *self)
{
  sd_cell_clear (&self->cell);
  g_string_free (self->title, TRUE);
  g_array_unref (self->lines);
  g_free (self);
}

GString *
sd_summary_insert_line (SdSummary *self, guint index, const char *label)
{
  SdSummaryLine line = { label, g_string_new (NULL) };

  g_array_insert_val (self->lines, index, line);
  return line.markup;
}

GString *
sd_summary_line (SdSummary *self, const char *label)
{
  return sd_summary_insert_line (self, self->lines->len, label);
}

GString *
sd_summary_column (SdSummary *self, const char *id)
{
  const SdColumn *column = sd_page_column (self->page, id, NULL);
  GString *line = sd_summary_line (self, _ (column->title));
  g_autoptr (GString) explanation = g_string_new (NULL);

  sd_cell_show (&self->cell, column, self->row);
  if (!self->cell.label->len || (!self->cell.text && isnan (self->cell.number)))
    return line;
  if (column->kind == SD_KIND_HOSTS)
    sd_markup_append_link (line, "", self->cell.label->str, &sd_nodes_page, "node",
                           self->cell.text);
  else
    sd_markup_append (line, "", "%s", self->cell.label->str);
  if (column->explain)
    column->explain (self->row, &self->cell, explanation);
  if (explanation->len)
    sd_markup_append (line, " · ", "%s", explanation->str);
  return line;
}

void
sd_summary_links (SdSummary *self, const char *label, const char *values, const SdPage *page,
                  const char *id)
{
  GString *line = sd_summary_line (self, label);

  for (gsize length = 0; values && sd_list_next (&values, &length);)
    {
      g_autofree char *value = g_strndup (values, length);

      sd_markup_append_link (line, ", ", value, page, id, value);
    }
}

void
sd_markup_append (GString *markup, const char *separator, const char *format, ...)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *text = NULL;
  g_autofree char *escaped = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  sd_append_line (line, text);
  if (g_utf8_strlen (line->str, -1) > LONGEST_TEXT)
    g_string_append (
        g_string_truncate (line, g_utf8_offset_to_pointer (line->str, LONGEST_TEXT) - line->str),
        "…");
  escaped = g_markup_escape_text (line->str, -1);
  sd_append_item (markup, separator, "%s", escaped);
}

void
sd_markup_append_filter_link (GString *markup, const char *separator, const char *text,
                              const SdPage *page, const char *filter)
{
  g_autofree char *query = g_uri_escape_string (filter, NULL, FALSE);

  sd_append_item (markup, separator, "<a href=\"%s:%s\">", page->id, query);
  sd_markup_append (markup, "", "%s", text);
  g_string_append (markup, "</a>");
}

void
sd_markup_append_link (GString *markup, const char *separator, const char *text, const SdPage *page,
                       const char *id, const char *value)
{
  g_autofree char *filter = sd_filter_text_set (page, "", id, value);

  sd_markup_append_filter_link (markup, separator, text, page, filter);
}

void
sd_markup_append_copy_link (GString *markup, const char *separator, const char *label,
                            const char *text)
{
  g_autofree char *escaped = g_uri_escape_string (text, NULL, FALSE);

  sd_append_item (markup, separator, "<a href=\"copy:%s\">", escaped);
  sd_markup_append (markup, "", "%s", label);
  g_string_append (markup, "</a>");
}

static void
keep_text (GMarkupParseContext *context, const char *text, gsize length, gpointer out,
           GError **error)
{
  g_string_append_len (out, text, length);
}

char *
sd_markup_to_text (const char *markup)
{
  static const GMarkupParser parser = { .text = keep_text };
  GString *text = g_string_new (NULL);
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, text, NULL);
  g_autofree char *whole = g_strconcat ("<markup>", markup, "</markup>", NULL);

  g_markup_parse_context_parse (context, whole, -1, NULL);
  return g_string_free (text, FALSE);
}

char *
sd_link_parse (const char *uri, const SdPage **page)
{
  g_autofree char *id = g_uri_parse_scheme (uri);

  *page = id ? sd_page_find (id, NULL) : NULL;
  return *page ? g_uri_unescape_string (uri + strlen (id) + 1, NULL) : NULL;
}
