/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/site.h"

#include "config.h"
#include "core/text.h"

static void
add_once (GPtrArray *folders, const char *folder)
{
  if (!g_ptr_array_find_with_equal_func (folders, folder, g_str_equal, NULL))
    g_ptr_array_add (folders, (char *) folder);
}

/* In the order of search. */
static GPtrArray *
list_folders (void)
{
  GPtrArray *folders = g_ptr_array_new ();

  add_once (folders, SD_SYSCONF_DIR);
  for (const char *const *folder = g_get_system_config_dirs (); *folder; folder++)
    add_once (folders, *folder);
  add_once (folders, "/etc");
  return folders;
}

char *
sd_site_file_path (void)
{
  g_autoptr (GPtrArray) folders = list_folders ();

  for (guint i = 0; i < folders->len; i++)
    {
      g_autofree char *path = g_build_filename (folders->pdata[i], "sdeck", "site.ini", NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static void
add_templates (gpointer base, gpointer paths)
{
  g_autofree char *path = g_build_filename (base, "sdeck", "templates", NULL);
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  for (const char *name; folder && (name = g_dir_read_name (folder));)
    if (*name != '.' && !g_str_has_suffix (name, "~"))
      g_ptr_array_add (found, g_build_filename (path, name, NULL));
  g_ptr_array_sort (found, sd_natural_compare_indirect);
  for (guint i = 0; i < found->len; i++)
    g_ptr_array_add (paths, found->pdata[i]);
}

GPtrArray *
sd_site_templates (void)
{
  g_autoptr (GPtrArray) folders = list_folders ();
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  add_once (folders, g_get_user_config_dir ());
  g_ptr_array_foreach (folders, add_templates, paths);
  return paths;
}
