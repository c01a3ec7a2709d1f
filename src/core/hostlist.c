/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/hostlist.h"

#include "core/bounds.h"
#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ", \t\r\n"
#define MAX_DIGITS 18
#define MAX_BRACKETS 8
#define LAST_TASK 4000000 /* the most that Slurm allows */

typedef struct
{
  guint64 first, last, step;
  int width;
} Range;

static gboolean
read_number (const char **at, guint64 *number)
{
  gsize length = strspn (*at, G_CSET_DIGITS);

  *number = g_ascii_strtoull (*at, NULL, 10);
  *at += length;
  return length > 0 && length <= MAX_DIGITS;
}

/* Reads "7", "01-20" or, with @stepped, "1-99:2". */
static gboolean
read_range (const char **at, gboolean stepped, Range *range)
{
  *at += strspn (*at, " ");
  range->width = strspn (*at, G_CSET_DIGITS);
  range->step = 1;
  if (!read_number (at, &range->first))
    return FALSE;
  range->last = range->first;
  if (**at == '-' && (++*at, !read_number (at, &range->last)))
    return FALSE;
  if (stepped && **at == ':' && (++*at, !read_number (at, &range->step)))
    return FALSE;
  *at += strspn (*at, " ");
  return range->last >= range->first && range->step > 0;
}

static gsize
widest (const Range *range)
{
  int digits = 1;

  for (guint64 left = range->last; left >= 10; left /= 10)
    digits++;
  return MAX (digits, range->width);
}

/* Moves @at from an opening bracket to its closing one. Returns how many numbers are in between, or
 * -1. Adds the length of the longest to @length. */
static double
count_brackets (const char **at, gsize *length)
{
  double members = 0;
  gsize longest = 0;
  Range range;

  do
    {
      ++*at;
      if (!read_range (at, FALSE, &range))
        return -1;
      members += range.last - range.first + 1;
      longest = MAX (longest, widest (&range));
    }
  while (**at == ',');
  *length += longest;
  return **at == ']' ? members : -1;
}

/* Moves @at past one expression. Returns how many names it stands for, or -1. */
static double
count_expression (const char **at)
{
  double count = 1;
  gsize length = 0;

  for (int brackets = 0;; ++*at)
    {
      gsize plain = strcspn (*at, SEPARATORS "[]");

      length += plain;
      if (*(*at += plain) != '[')
        return **at == ']' || length > SD_LONGEST_NODE_NAME ? -1 : count;
      if (++brackets > MAX_BRACKETS || (count *= count_brackets (at, &length)) < 0)
        return -1;
    }
}

/* @name holds what the expression before @at expanded to. */
static void
expand (const char *at, GString *name, SdHostFunc func, gpointer data)
{
  gsize plain = strcspn (at, SEPARATORS "["), stem = name->len + plain;
  const char *rest;
  Range range;

  g_string_append_len (name, at, plain);
  if (*(at += plain) != '[')
    {
      func (name->str, data);
      return;
    }
  rest = strchr (at, ']') + 1;
  while (*at++ != ']' && read_range (&at, FALSE, &range))
    for (guint64 number = range.first; number <= range.last; number++)
      {
        char digits[MAX_DIGITS + 1], *start = digits + MAX_DIGITS;

        *start = '\0';
        for (guint64 left = number; left || digits + MAX_DIGITS - start < range.width; left /= 10)
          *--start = '0' + left % 10;
        g_string_append (g_string_truncate (name, stem), start);
        expand (rest, name, func, data);
      }
}

int
sd_hostlist_count (const char *list, GError **error)
{
  double total = 0;

  for (const char *at = list; *(at += strspn (at, SEPARATORS));)
    {
      const char *start = at;
      double count = count_expression (&at);

      if (count < 0)
        {
          g_autofree char *shown = g_utf8_substring (start, 0, g_utf8_strlen (start, 60));

          sd_fail (error, SD_ERROR_INVALID,
                   strcspn (start, SEPARATORS "[") > SD_LONGEST_NODE_NAME
                       ? _ ("“%s…” is too long for the name of a node.")
                       : _ ("“%s” is not a host list. Ranges look like c[001-064,070]."),
                   shown);
          return -1;
        }
      if ((total += count) > SD_MOST_NODES)
        {
          sd_fail (error, SD_ERROR_INVALID, _ ("The host list names more than %'d nodes."),
                   SD_MOST_NODES);
          return -1;
        }
    }
  return total;
}

gboolean
sd_hostlist_foreach (const char *list, SdHostFunc func, gpointer data, GError **error)
{
  g_autoptr (GString) name = NULL;

  if (sd_hostlist_count (list, error) < 0)
    return FALSE;
  name = g_string_new (NULL);
  for (const char *at = list; *(at += strspn (at, SEPARATORS)); count_expression (&at))
    expand (at, g_string_truncate (name, 0), func, data);
  return TRUE;
}

static void
keep_first (const char *name, gpointer first)
{
  if (!*(char **) first)
    *(char **) first = g_strdup (name);
}

char *
sd_hostlist_first (const char *list)
{
  char *first = NULL;

  sd_hostlist_foreach (list, keep_first, &first, NULL);
  return first;
}

static void
add_name (const char *name, gpointer set)
{
  g_hash_table_add (set, g_strdup (name));
}

gboolean
sd_hostlist_add_to (const char *list, GHashTable *set, GError **error)
{
  return sd_hostlist_foreach (list, add_name, set, error);
}

GHashTable *
sd_name_set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* The length of @name without its final number. */
static gsize
stem_length (const char *name)
{
  gsize whole = strlen (name), length = whole;

  while (length && g_ascii_isdigit (name[length - 1]))
    length--;
  return whole - length > MAX_DIGITS ? whole : length;
}

static gboolean
same_stem (const char *name, gsize stem, const char *other)
{
  return name[stem] && stem_length (other) == stem && other[stem]
         && strncmp (name, other, stem) == 0;
}

/* Whether @next is what a range that starts at @first gives after @previous. */
static gboolean
continues (const char *first, const char *previous, const char *next)
{
  char expected[MAX_DIGITS + 2];

  g_snprintf (expected, sizeof expected, "%0*" G_GUINT64_FORMAT, (int) strlen (first),
              g_ascii_strtoull (previous, NULL, 10) + 1);
  return strcmp (expected, next) == 0;
}

char *
sd_hostlist_compress (const char *const *names, guint count)
{
  g_autofree const char **sorted = g_new (const char *, count + 1);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    sorted[i] = names[i];
  qsort (sorted, count, sizeof *sorted, sd_natural_compare_indirect);
  for (guint start = 0, end; start < count; start = end)
    {
      gsize stem = stem_length (sorted[start]);

      for (end = start + 1; end < count && same_stem (sorted[start], stem, sorted[end]);)
        end++;
      if (end == start + 1)
        {
          sd_append_item (out, ",", "%s", sorted[start]);
          continue;
        }
      sd_append_item (out, ",", "%.*s", (int) stem, sorted[start]);
      for (guint first = start, last; first < end; first = last + 1)
        {
          for (last = first;
               last + 1 < end
               && continues (sorted[first] + stem, sorted[last] + stem, sorted[last + 1] + stem);)
            last++;
          g_string_append_printf (out, "%c%s", first == start ? '[' : ',', sorted[first] + stem);
          if (last > first)
            g_string_append_printf (out, "-%s", sorted[last] + stem);
        }
      g_string_append_c (out, ']');
    }
  return g_string_free (out, FALSE);
}

char *
sd_hostlist_from_set (GHashTable *set)
{
  guint count;
  g_autofree gpointer *names = g_hash_table_get_keys_as_array (set, &count);

  return sd_hostlist_compress ((const char *const *) names, count);
}

gint64
sd_task_list_count (const char *list)
{
  gint64 count = 0;
  Range range;

  do
    {
      if (!read_range (&list, TRUE, &range) || range.last > G_MAXINT)
        return -1;
      count += (range.last - range.first) / range.step + 1;
    }
  while (*list == ',' && list++);
  return !*list || *list == '%' ? count : -1;
}

gboolean
sd_task_list_has (const char *list, guint64 task)
{
  Range range;

  for (; read_range (&list, TRUE, &range); list += *list == ',')
    if (task >= range.first && task <= range.last && (task - range.first) % range.step == 0)
      return TRUE;
  return FALSE;
}

static void
mark_tasks (const char *list, guint8 *marks, guint8 mark)
{
  Range range;

  for (; read_range (&list, TRUE, &range); list += *list == ',')
    for (guint64 task = range.first; task <= MIN (range.last, LAST_TASK); task += range.step)
      marks[task] |= mark;
}

char *
sd_task_lists_intersect (const char *a, const char *b)
{
  g_autofree guint8 *marks = g_malloc0 (LAST_TASK + 2);
  GString *both = g_string_new (NULL);

  mark_tasks (a, marks, 1);
  mark_tasks (b, marks, 2);
  for (const guint8 *first = marks, *end;
       (first = memchr (first, 3, marks + LAST_TASK + 1 - first)); first = end)
    {
      for (end = first; *end == 3;)
        end++;
      sd_append_item (both, ",", end - first > 1 ? "%d-%d" : "%d", (int) (first - marks),
                      (int) (end - 1 - marks));
    }
  return g_string_free (both, FALSE);
}
