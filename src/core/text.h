/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Comparing, searching and quoting the text that users and sites put into Slurm. */
#pragma once

#include <glib.h>

static inline const char *
sd_or_empty (const char *text)
{
  return text ? text : "";
}

/* Orders n2 before n10. Returns 0 only for equal strings. */
int sd_natural_compare (const char *a, const char *b);
/* The same for arrays of strings. */
int sd_natural_compare_indirect (gconstpointer a, gconstpointer b);
/* Appends bytes whose strcmp() order is the natural order of @text, ignoring letter case. */
void sd_natural_key (GString *key, const char *text);

/* @folded comes from g_utf8_casefold(). */
gboolean sd_text_contains (const char *text, const char *folded);
gboolean sd_text_equals (const char *text, const char *folded);

/* Steps through a comma-separated list, ignoring commas inside brackets.
 * Start with @length 0; each call moves @item on. */
gboolean sd_list_next (const char **item, gsize *length);
gboolean sd_list_has (const char *list, const char *member);

/* Puts @separator before the new text unless @out is empty. */
void sd_append_item (GString *out, const char *separator, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* @c, or a stand-in if it is a control character. */
gunichar sd_visible_character (gunichar c);
/* Appends @text with control characters made visible, so it can neither break a line nor steer a
 * terminal. */
void sd_append_line (GString *out, const char *text);
/* Appends a space and @word, quoted for a POSIX shell where needed. */
void sd_append_shell_word (GString *out, const char *word);
void sd_append_json_string (GString *out, const char *text);

/* The value of @key in an a{ss}, which may be NULL; or NULL. */
const char *sd_values_get (GVariant *values, const char *key);
/* A new a{ss} of the entries that @a and @b agree on. */
GVariant *sd_values_common (GVariant *a, GVariant *b);
