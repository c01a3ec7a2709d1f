/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/submit/templates.h"

#include "config.h"
#include "core/text.h"
#include "gui/context.h"

#include <glib/gi18n.h>
#include <string.h>

static void
add_folder (GPtrArray *templates, GFile *folder)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME, G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GFileInfo *info;

  while (children && g_file_enumerator_iterate (children, &info, NULL, NULL, NULL) && info)
    if (*g_file_info_get_name (info) != '.' && !g_str_has_suffix (g_file_info_get_name (info), "~"))
      g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
  g_ptr_array_sort (names, sd_natural_compare_indirect);
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add (templates, g_file_get_child (folder, names->pdata[i]));
}

static void
add_configured (GPtrArray *templates, const char *base)
{
  g_autoptr (GFile) folder = g_file_new_build_filename (base, "sdeck", "templates", NULL);

  add_folder (templates, folder);
}

GPtrArray *
sd_templates_list (void)
{
  g_autoptr (GFile) ours = g_file_new_for_uri ("resource://" SD_RESOURCES "templates");
  GPtrArray *templates = g_ptr_array_new_with_free_func (g_object_unref);

  add_folder (templates, ours);
  add_configured (templates, SD_SYSCONF_DIR);
  for (const char *const *base = g_get_system_config_dirs (); *base; base++)
    add_configured (templates, *base);
  add_configured (templates, g_get_user_config_dir ());
  return templates;
}

char *
sd_template_title (GFile *file)
{
  static const char *const ours[] = { N_ ("Single core"),    N_ ("OpenMP"), N_ ("MPI"),
                                      N_ ("MPI and OpenMP"), N_ ("GPU"),    N_ ("Array") };
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base);
  const char *start = name + strspn (name, G_CSET_DIGITS "-_"), *dot = strrchr (start, '.');

  if (g_file_has_uri_scheme (file, "resource") && *name >= '1'
      && (gsize) (*name - '1') < G_N_ELEMENTS (ours))
    return g_strdup (_ (ours[*name - '1']));
  return dot && dot > start ? g_strdelimit (g_strndup (start, dot - start), "-_", ' ')
                            : g_strdup (name);
}
