/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/site-link.h"

#include "core/text.h"

#include <string.h>

static char *
find_value (const char *name, const SdLinkValues *values)
{
  const char *const texts[][2] = { { "cluster", values->cluster },
                                   { "job", values->job },
                                   { "user", values->user },
                                   { "node", values->node } };
  gint64 time = sd_list_has ("start,start_ms", name) ? values->start
                : sd_list_has ("end,end_ms", name)   ? values->end
                                                     : 0;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (strcmp (texts[i][0], name) == 0 && texts[i][1] && *texts[i][1])
      return g_uri_escape_string (texts[i][1], NULL, FALSE);
  return time > 0 ? g_strdup_printf ("%" G_GINT64_FORMAT "%s", time,
                                     g_str_has_suffix (name, "_ms") ? "000" : "")
                  : NULL;
}

char *
sd_site_link_fill (const char *template, const SdLinkValues *values)
{
  /* Plain text and names, in turn. */
  g_auto (GStrv) parts = g_regex_split_simple ("\\{(\\w+)\\}", template, 0, 0);
  g_autofree char *scheme = g_uri_parse_scheme (template);

  if (!scheme
      || (g_ascii_strcasecmp (scheme, "https") != 0 && g_ascii_strcasecmp (scheme, "http") != 0
          && g_ascii_strcasecmp (scheme, "mailto") != 0))
    return NULL;
  for (guint i = 1; parts[i - 1] && parts[i]; i += 2)
    {
      g_autofree char *name = g_ascii_strdown (parts[i], -1);
      char *value = find_value (name, values);

      if (!value)
        return NULL;
      g_free (parts[i]);
      parts[i] = value;
    }
  return g_strjoinv ("", parts);
}
