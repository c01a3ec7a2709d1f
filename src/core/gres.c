/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/gres.h"

#include "core/text.h"
#include "core/units.h"

#include <math.h>
#include <string.h>

/* So that the counts of all nodes can be added up. */
#define LARGEST_COUNT 0x1p44

/* Reads all of @text as a number with an optional K, M, G, T or P; -1 if it is none. */
static double
read_amount (const char *text, gsize length)
{
  static const char units[] = "KMGTP";
  gsize digits = strspn (text, G_CSET_DIGITS ".");
  const char *unit = digits + 1 == length ? strchr (units, g_ascii_toupper (text[digits])) : NULL;
  double amount = 0;

  if (!digits || (digits < length && !unit))
    return -1;
  for (gsize i = 0; i < digits && text[i] != '.'; i++)
    amount = amount * 10 + (text[i] - '0');
  if (unit)
    amount = ldexp (memchr (text, '.', digits) ? g_ascii_strtod (text, NULL) : amount,
                    10 * (unit - units + 1));
  return MIN (amount, 1e17);
}

static void
copy_part (char *to, gsize size, const char *from, gsize length)
{
  /* Not through a character. */
  for (length = MIN (length, size - 1); length && (from[length] & 0xc0) == 0x80;)
    length--;
  memcpy (to, from, length);
  to[length] = '\0';
}

static gboolean
part_is (const char *part, gsize length, const char *word)
{
  return strncmp (part, word, length) == 0 && !word[length];
}

static void
read_entry (const char *at, const char *end, SdGres *gres)
{
  gsize length;

  if (g_str_has_prefix (at, "gres:") || g_str_has_prefix (at, "gres/"))
    at += strlen ("gres/");
  length = strcspn (at, ":=(,");
  copy_part (gres->name, sizeof gres->name, at, length);
  gres->type[0] = '\0';
  gres->count = 1;
  gres->consumable = TRUE;
  for (at += length; at < end && (*at == ':' || *at == '='); at += length)
    {
      gboolean untyped = g_str_has_prefix (++at, "(null)");
      double amount;

      length = untyped ? strlen ("(null)") : strcspn (at, ":=(,");
      /* A type can look like a number, as in gpu:1080:4. */
      amount = at[length] == ':' || at[length] == '=' ? -1 : read_amount (at, length);
      if (amount >= 0)
        gres->count = amount;
      else if (part_is (at, length, "no_consume"))
        gres->consumable = FALSE;
      else if (!untyped)
        copy_part (gres->type, sizeof gres->type, at, length);
    }
  if (g_str_has_prefix (at, "(CNT:"))
    gres->count = MAX (read_amount (at + 5, strcspn (at + 5, ")")), 0);
}

gboolean
sd_gres_next (const char **list, SdGres *gres)
{
  for (gsize length = 0; sd_list_next (list, &length);)
    {
      read_entry (*list, *list + length, gres);
      if (*gres->name)
        {
          *list += length;
          return TRUE;
        }
    }
  return FALSE;
}

gint64
sd_gres_count (const char *list, const char *name, const char *type)
{
  double count = 0;
  SdGres gres;

  while (sd_gres_next (&list, &gres))
    if (strcmp (gres.name, name) == 0 && (!type || strcmp (gres.type, type) == 0))
      count += gres.count;
  return MIN (count, LARGEST_COUNT);
}

gint64
sd_tres_count (const char *list, const char *name)
{
  gsize skip = strlen (name) + 1;

  for (const char *at = list; (at = strstr (at, name)); at++)
    if ((at == list || at[-1] == ',') && at[skip - 1] == '=')
      {
        gsize length = strcspn (at + skip, ",");
        double amount = read_amount (at + skip, length);

        if (amount > 0 && strcmp (name, "mem") == 0 && !g_ascii_isdigit (at[skip + length - 1]))
          amount /= 1024 * 1024;
        return amount < 0 ? SD_UNKNOWN : llround (amount);
      }
  return SD_UNKNOWN;
}

gint64
sd_tres_gpus (const char *list)
{
  gint64 untyped;

  if (!strstr (list, "gres/gpu"))
    return SD_UNKNOWN;
  untyped = sd_tres_count (list, "gres/gpu");
  if (untyped != SD_UNKNOWN)
    return untyped;
  return strstr (list, "gres/gpu:") ? sd_gres_count (list, "gpu", NULL) : SD_UNKNOWN;
}

void
sd_gpu_types_add (GString *types, const char *list)
{
  SdGres gres;

  while (sd_gres_next (&list, &gres))
    if (strcmp (gres.name, "gpu") == 0 && *gres.type && !sd_list_has (types->str, gres.type))
      sd_append_item (types, ",", "%s", gres.type);
}
