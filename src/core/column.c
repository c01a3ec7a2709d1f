/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/column.h"

#include "core/language.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define LONGEST_LABEL 2048
#define UNKNOWN_LABEL "–"

void
sd_cell_init (SdCell *cell, const SdSnapshot *snapshot, gint64 now)
{
  *cell = (SdCell){
    .snapshot = snapshot, .now = now, .scratch = g_string_new (NULL), .label = g_string_new (NULL)
  };
}

void
sd_cell_clear (SdCell *cell)
{
  if (!cell->scratch)
    return;
  g_string_free (g_steal_pointer (&cell->scratch), TRUE);
  g_string_free (g_steal_pointer (&cell->label), TRUE);
}

double
sd_number (gint64 value)
{
  return value >= 0 ? (double) value : value == SD_UNLIMITED ? INFINITY : NAN;
}

static void
get_value (SdCell *cell, const SdColumn *column, gconstpointer row)
{
  cell->number = NAN;
  cell->text = cell->term = NULL;
  if (column->get)
    {
      g_string_truncate (cell->scratch, 0);
      column->get (row, cell);
    }
  else if (column->store == SD_STORE_TEXT)
    cell->text = G_STRUCT_MEMBER (const char *, row, column->offset);
  else if (column->store == SD_STORE_LONG)
    cell->number = sd_number (G_STRUCT_MEMBER (gint64, row, column->offset));
  else
    cell->number = sd_number (G_STRUCT_MEMBER (gint32, row, column->offset));
}

void
sd_cell_get (SdCell *cell, const SdColumn *column, gconstpointer row)
{
  locale_t language
      = column->get && !SD_KIND_IS_NUMBER (column->kind) ? sd_language_suspend () : NULL;

  get_value (cell, column, row);
  if (language)
    uselocale (language);
}

void
sd_append_number (GString *out, SdKind kind, double number, gint64 now)
{
  if (isnan (number))
    g_string_append (out, UNKNOWN_LABEL);
  else if (isinf (number))
    g_string_append (out, _ ("unlimited"));
  else if (kind == SD_KIND_SIZE)
    sd_append_size (out, number);
  else if (kind == SD_KIND_DURATION)
    sd_append_duration (out, number);
  else if (kind == SD_KIND_TIME)
    sd_append_time (out, number, now);
  else if (kind == SD_KIND_FLAG)
    g_string_append (out, number != 0 ? _ ("yes") : "");
  else if (kind == SD_KIND_PERCENT && number > 0 && number <= 0.5)
    g_string_append (out, _ ("<1 %"));
  else if (kind == SD_KIND_PERCENT)
    g_string_append_printf (out, _ ("%.0f %%"), number);
  else if (kind == SD_KIND_DECIMAL || !sd_append_whole (out, number, 1000))
    g_string_append_printf (out, kind == SD_KIND_DECIMAL ? "%.2f" : "%'.0f", number);
}

void
sd_cell_show (SdCell *cell, const SdColumn *column, gconstpointer row)
{
  get_value (cell, column, row);
  g_string_truncate (cell->label, 0);
  cell->fraction = NAN;
  cell->tone = SD_TONE_PLAIN;
  cell->marked = FALSE;
  if (SD_KIND_IS_NUMBER (column->kind))
    sd_append_number (cell->label, column->kind, cell->number, cell->now);
  else if (cell->text && strnlen (cell->text, LONGEST_LABEL) == LONGEST_LABEL && cell->brief)
    {
      g_autofree char *start = g_utf8_substring (cell->text, 0, LONGEST_LABEL / 4);

      sd_append_line (cell->label, start);
      g_string_append (cell->label, "…");
    }
  else
    sd_append_line (cell->label, cell->text ? cell->text : UNKNOWN_LABEL);
  if (column->show)
    column->show (row, cell);
}

char *
sd_cell_term (const SdCell *cell, const SdColumn *column)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  GString *term;

  if (!SD_KIND_IS_NUMBER (column->kind))
    return cell->text && *cell->text ? g_strdup (cell->term ? cell->term : cell->text) : NULL;
  if (!isfinite (cell->number))
    return isinf (cell->number) ? g_strdup ("unlimited") : NULL;
  term = g_string_new (NULL);
  if (column->kind == SD_KIND_DURATION)
    sd_append_clock (term, cell->number);
  else if (column->kind == SD_KIND_TIME)
    sd_append_timestamp (term, cell->number);
  else
    g_string_printf (term, column->kind == SD_KIND_SIZE ? "%sM" : "%s",
                     g_ascii_formatd (number, sizeof number, "%.15g", cell->number));
  return g_string_free (term, FALSE);
}

void
sd_cell_show_share (SdCell *cell, SdKind kind, double part, gint64 whole)
{
  if (isnan (cell->number))
    return;
  g_string_truncate (cell->label, 0);
  if (whole == 0)
    return;
  sd_append_number (cell->label, kind, part, cell->now);
  g_string_append (cell->label, " / ");
  if (whole == SD_UNLIMITED)
    g_string_append (cell->label, "∞");
  else
    sd_append_number (cell->label, kind, sd_number (whole), cell->now);
  if (whole > 0)
    cell->fraction = part / whole;
}

void
sd_cell_show_state (SdCell *cell, const SdState *state)
{
  cell->marked = TRUE;
  cell->tone = state ? state->tone : SD_TONE_MUTED;
  if (state)
    g_string_assign (cell->label, _ (state->label));
}

void
sd_column_show_job_state (gconstpointer row, SdCell *cell)
{
  sd_cell_show_state (cell, sd_job_state (cell->text));
}

void
sd_cell_show_if_any (gconstpointer row, SdCell *cell)
{
  if (isnan (cell->number) || cell->number == 0)
    g_string_truncate (cell->label, 0);
}
