/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/text.h"

#include <string.h>

static const char *
skip_zeros (const char *digits)
{
  while (*digits == '0')
    digits++;
  return digits;
}

static gsize
count_digits (const char *text)
{
  gsize count = 0;

  while (g_ascii_isdigit (text[count]))
    count++;
  return count;
}

int
sd_natural_compare (const char *a, const char *b)
{
  const char *x = a, *y = b;

  while (*x || *y)
    {
      if (g_ascii_isdigit (*x) && g_ascii_isdigit (*y))
        {
          gsize x_length = count_digits (x = skip_zeros (x));
          gsize y_length = count_digits (y = skip_zeros (y));

          if (x_length != y_length)
            return x_length < y_length ? -1 : 1;
          for (; x_length; x_length--, x++, y++)
            if (*x != *y)
              return *x - *y;
        }
      else if (*x++ != *y++)
        return (guchar) x[-1] - (guchar) y[-1];
    }
  return strcmp (a, b);
}

int
sd_natural_compare_indirect (gconstpointer a, gconstpointer b)
{
  return sd_natural_compare (*(const char *const *) a, *(const char *const *) b);
}

void
sd_natural_key (GString *key, const char *text)
{
  g_autofree char *folded = g_str_is_ascii (text) ? NULL : g_utf8_casefold (text, -1);

  for (const char *at = folded ? folded : text; *at;)
    if (g_ascii_isdigit (*at))
      {
        gsize length = count_digits (at = skip_zeros (at));

        g_string_append_c (key, '0');
        g_string_append_c (key, MIN (length + 1, 127));
        for (; length; length--)
          g_string_append_c (key, *at++);
      }
    else
      g_string_append_c (key, g_ascii_tolower (*at++));
}

gboolean
sd_text_contains (const char *text, const char *folded)
{
  for (const char *at = text; *at; at++)
    {
      gsize same = 0;

      if (*at & 0x80)
        {
          g_autofree char *whole = g_utf8_casefold (text, -1);
          return strstr (whole, folded) != NULL;
        }
      while (folded[same]
             && (g_ascii_isupper (at[same]) ? at[same] | 0x20 : at[same]) == folded[same])
        same++;
      if (!folded[same])
        return TRUE;
    }
  return !*folded;
}

gboolean
sd_text_equals (const char *text, const char *folded)
{
  g_autofree char *whole = g_str_is_ascii (text) ? NULL : g_utf8_casefold (text, -1);

  return g_ascii_strcasecmp (whole ? whole : text, folded) == 0;
}

gboolean
sd_list_next (const char **item, gsize *length)
{
  const char *start = *item + *length, *end;
  int depth = 0;

  while (*start == ',')
    start++;
  for (end = start; *end && (*end != ',' || depth > 0); end++)
    depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
  *item = start;
  *length = end - start;
  return *length > 0;
}

gboolean
sd_list_has (const char *list, const char *member)
{
  for (gsize length = 0; sd_list_next (&list, &length);)
    if (strncmp (list, member, length) == 0 && !member[length])
      return TRUE;
  return FALSE;
}

void
sd_append_item (GString *out, const char *separator, const char *format, ...)
{
  va_list args;

  if (out->len)
    g_string_append (out, separator);
  va_start (args, format);
  g_string_append_vprintf (out, format, args);
  va_end (args);
}

gunichar
sd_visible_character (gunichar c)
{
  if (c < ' ')
    return c + 0x2400; /* its picture, such as ␊ */
  return (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ? 0xfffd : c;
}

void
sd_append_line (GString *out, const char *text)
{
  for (; *text; text = g_utf8_next_char (text))
    if (g_ascii_isprint (*text))
      g_string_append_c (out, *text);
    else
      g_string_append_unichar (out, sd_visible_character (g_utf8_get_char (text)));
}

void
sd_append_shell_word (GString *out, const char *word)
{
  static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@%";
  g_autofree char *quoted = *word && !word[strspn (word, plain)] ? NULL : g_shell_quote (word);

  sd_append_item (out, " ", "%s", quoted ? quoted : word);
}

void
sd_append_json_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (; *text; text++)
    if ((guchar) *text < ' ' || *text == 0x7f)
      g_string_append_printf (out, "\\u%04x", *text);
    else if ((guchar) text[0] == 0xc2 && (guchar) text[1] < 0xa0)
      g_string_append_printf (out, "\\u%04x", (guchar) * ++text);
    else
      {
        if (*text == '"' || *text == '\\')
          g_string_append_c (out, '\\');
        g_string_append_c (out, *text);
      }
  g_string_append_c (out, '"');
}

const char *
sd_values_get (GVariant *values, const char *key)
{
  const char *value = NULL;

  if (values)
    g_variant_lookup (values, key, "&s", &value);
  return value;
}

GVariant *
sd_values_common (GVariant *a, GVariant *b)
{
  const char *key, *value;
  GVariantBuilder common;
  GVariantIter iter;

  g_variant_builder_init (&common, G_VARIANT_TYPE ("a{ss}"));
  g_variant_iter_init (&iter, a);
  while (g_variant_iter_next (&iter, "{&s&s}", &key, &value))
    if (g_strcmp0 (value, sd_values_get (b, key)) == 0)
      g_variant_builder_add (&common, "{ss}", key, value);
  return g_variant_ref_sink (g_variant_builder_end (&common));
}
