/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/printout.h"

#include <string.h>

/* These hold free text, and have a line to themselves. */
static gboolean
takes_line (const char *word)
{
  return g_str_has_prefix (word, "Reason=") || g_str_has_prefix (word, "Comment=")
         || g_str_has_prefix (word, "Extra=") || g_str_has_prefix (word, "OS=");
}

GPtrArray *
sd_printout_split (const char *text)
{
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_free);

  while (*(text += strspn (text, " \n")))
    {
      gsize length = strcspn (text, takes_line (text) ? "\n" : " \n");
      const char *sign = memchr (text, '=', length);

      if (sign)
        {
          g_ptr_array_add (parts, g_strndup (text, sign - text));
          g_ptr_array_add (parts, g_strchomp (g_strndup (sign + 1, text + length - sign - 1)));
        }
      else if (parts->len)
        {
          g_autofree char *start = parts->pdata[parts->len - 1];

          parts->pdata[parts->len - 1] = g_strdup_printf ("%s %.*s", start, (int) length, text);
        }
      text += length;
    }
  return parts;
}

const char *
sd_printout_get (GPtrArray *printout, const char *name)
{
  for (guint i = 0; i < printout->len; i += 2)
    if (strcmp (printout->pdata[i], name) == 0)
      return strcmp (printout->pdata[i + 1], "(null)") == 0 ? "" : printout->pdata[i + 1];
  return NULL;
}

void
sd_fetch_add_printout (SdFetch *fetch, SdSlurmText *text)
{
  g_autoptr (SdSlurmText) owned = text;
  g_autoptr (GPtrArray) parts = sd_printout_split (owned);

  for (guint i = 0; i < parts->len; i += 2)
    sd_fetch_add_pair (fetch, "", parts->pdata[i], "%s",
                       strcmp (parts->pdata[i + 1], "(null)") == 0 ? ""
                                                                   : (char *) parts->pdata[i + 1]);
}
