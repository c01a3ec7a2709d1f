/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/submit/templates.h"

#include "core/text.h"
#include "gui/context.h"

#include <glib/gi18n.h>
#include <string.h>

#define OWN SD_RESOURCES "templates/"

GPtrArray *
sd_templates_new (void)
{
  g_auto (GStrv) names = g_resources_enumerate_children (OWN, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; names[i]; i++)
    g_ptr_array_add (paths, g_strconcat (OWN, names[i], NULL));
  g_ptr_array_sort (paths, sd_natural_compare_indirect);
  return paths;
}

GBytes *
sd_template_read_own (const char *path)
{
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

char *
sd_template_title (const char *path)
{
  static const char *const ours[] = { N_ ("Single core"),    N_ ("OpenMP"), N_ ("MPI"),
                                      N_ ("MPI and OpenMP"), N_ ("GPU"),    N_ ("Array") };
  g_autofree char *name = g_path_get_basename (path);
  const char *start = name + strspn (name, G_CSET_DIGITS "-_"), *dot = strrchr (start, '.');

  if (g_str_has_prefix (path, OWN) && *name >= '1' && (gsize) (*name - '1') < G_N_ELEMENTS (ours))
    return g_strdup (_ (ours[*name - '1']));
  return dot && dot > start ? g_strdelimit (g_strndup (start, dot - start), "-_", ' ')
                            : g_strdup (name);
}
