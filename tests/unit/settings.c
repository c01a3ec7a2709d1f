/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/settings.h"
#include "samples.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

/* The tests run in a folder of their own, which holds both the user's file and the site's. */
#define USER "sdeck/settings.ini"
#define SITE "sdeck/site.ini"

static SdSettings *
open_with (const char *user, const char *site)
{
  g_assert_true (g_file_set_contents (USER, user, -1, NULL));
  g_assert_true (g_file_set_contents (SITE, site, -1, NULL));
  return sd_settings_new ();
}

static void
assert_file_has (const char *path, const char *part)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, part));
}

static void
assert_problem (SdSettings *settings, const char *part)
{
  g_autofree char *problem = sd_settings_take_problem (settings);

  g_assert_nonnull (strstr (problem ? problem : "", part));
}

static void
test_edited_by_hand (void)
{
  g_autoptr (SdSettings) settings
      = open_with ("# mine\r\n[Sdeck]\r\nRefresh = 7 \r\nDARK=Yes\r\n[later]\r\nkey=1\r\n", "");

  g_assert_cmpuint (sd_settings_refresh (settings, 0), ==, 7);
  g_assert_true (sd_settings_get_flag (settings, SD_GENERAL, "dark", FALSE));
  sd_settings_set_int (settings, SD_GENERAL, "refresh", 9);
  sd_settings_flush (settings);
  g_assert_null (sd_settings_take_problem (settings));
  assert_file_has (USER, "# mine");
  assert_file_has (USER, "Refresh=9");
  assert_file_has (USER, "version=1");
  assert_file_has (USER, "key=1");
}

static void
test_bad_values (void)
{
  g_autoptr (SdSettings) settings = open_with ("[sdeck]\nrefresh=0\ndark=perhaps\n", "");

  g_assert_cmpuint (sd_settings_refresh (settings, 0), ==, 5);
  assert_problem (settings, "refresh");
  g_assert_true (sd_settings_get_flag (settings, SD_GENERAL, "dark", TRUE));
  assert_problem (settings, "perhaps");
}

static void
test_value_that_is_not_text (void)
{
  g_autoptr (SdSettings) settings = open_with ("[a]\none=caf\xe9\n", "[a]\nlist=x\\q;y\n");

  g_assert_null (sd_settings_get (settings, "a", "one"));
  assert_problem (settings, "UTF-8");
  g_strfreev (sd_settings_get_list (settings, TRUE, "a", "list"));
  assert_problem (settings, "list");
  g_assert_null (sd_settings_get (settings, "a", "one"));
  g_assert_null (sd_settings_take_problem (settings));
}

static void
test_other_editors (void)
{
  static const char *const texts[]
      = { "\xef\xbb\xbf[sdeck]\r\nrefresh=7\r\n", "# mine\r[sdeck]\rrefresh=7\r" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (SdSettings) settings = open_with (texts[i], "");

      g_assert_cmpuint (sd_settings_refresh (settings, 0), ==, 7);
      sd_settings_set_flag (settings, SD_GENERAL, "dark", TRUE);
      sd_settings_flush (settings);
      assert_file_has (USER, "\nrefresh=7\n");
    }
}

static void
test_site (void)
{
  g_autoptr (SdSettings) settings = open_with ("[sdeck]\nmin_refresh=1\nrefresh=2\nmap=on\n",
                                               "[sdeck]\nmin_refresh=10\nmap=off\ndark=on\n");

  g_assert_cmpuint (sd_settings_refresh (settings, 0), ==, 10);
  g_assert_cmpuint (sd_settings_refresh (settings, 1), ==, 10);
  g_assert_cmpuint (sd_settings_refresh (settings, 30), ==, 30);
  g_assert_true (sd_settings_get_flag (settings, SD_GENERAL, "map", FALSE));
  g_assert_true (sd_settings_get_flag (settings, SD_GENERAL, "dark", FALSE));
}

static void
test_remote_site_from_another_editor (void)
{
  g_autoptr (SdSettings) settings = open_with ("", "");

  sd_settings_adopt_site (settings, "\xef\xbb\xbf[sdeck]\rmin_refresh=30\r");
  g_assert_cmpuint (sd_settings_refresh (settings, 1), ==, 30);
}

static void
test_two_writers (void)
{
  g_autoptr (SdSettings) first = open_with ("[a]\nold=1\n", "");
  g_autoptr (SdSettings) second = sd_settings_new ();
  g_autoptr (SdSettings) later = NULL;
  g_auto (GStrv) recent = NULL;

  sd_settings_set (first, "a", "one", "x\ny");
  sd_settings_set (first, "a", "old", NULL);
  sd_settings_remember (second, "a", "recent", "fan; PSU");
  sd_settings_remember (second, "a", "recent", "disk");
  sd_settings_remember (second, "a", "recent", "fan; PSU");
  sd_settings_flush (first);
  sd_settings_flush (second);
  later = sd_settings_new ();
  assert_takes (sd_settings_get (later, "a", "one"), "x\ny");
  g_assert_null (sd_settings_get (later, "a", "old"));
  assert_takes (g_strjoinv ("|", recent = sd_settings_get_list (later, FALSE, "a", "recent")),
                "fan; PSU|disk");
}

static void
test_damaged_file_is_set_aside (void)
{
  g_autoptr (SdSettings) settings = open_with ("[sdeck]\nprecious\n", "");
  g_autoptr (GDir) folder = NULL;
  g_autofree char *aside = NULL;

  assert_problem (settings, USER);
  sd_settings_set_flag (settings, SD_GENERAL, "dark", TRUE);
  sd_settings_flush (settings);
  assert_file_has (USER, "dark=true");
  folder = g_dir_open ("sdeck", 0, NULL);
  for (const char *name; !aside && (name = g_dir_read_name (folder));)
    aside = strstr (name, "damaged") ? g_build_filename ("sdeck", name, NULL) : NULL;
  assert_file_has (aside, "precious");
  g_remove (aside);
}

/* People keep their settings in a repository, and link to them. */
static void
test_link_is_followed (void)
{
  g_autoptr (SdSettings) settings = open_with ("", "");

  g_assert_cmpint (g_rename (USER, "kept.ini"), ==, 0);
  g_assert_cmpint (symlink ("../kept.ini", USER), ==, 0);
  sd_settings_set_flag (settings, SD_GENERAL, "dark", TRUE);
  sd_settings_flush (settings);
  assert_file_has ("kept.ini", "dark=true");
  g_remove ("kept.ini");
  g_remove (USER);
}

int
main (int argc, char **argv)
{
  g_autofree char *home = g_dir_make_tmp ("sdeck-settings-XXXXXX", NULL);
  int status;

  g_setenv ("XDG_CONFIG_HOME", home, TRUE);
  g_setenv ("XDG_CONFIG_DIRS", home, TRUE);
  g_test_init (&argc, &argv, NULL);
  g_assert_true (g_chdir (home) == 0 && g_mkdir ("sdeck", 0700) == 0);
  g_test_add_func ("/settings/edited-by-hand", test_edited_by_hand);
  g_test_add_func ("/settings/bad-values", test_bad_values);
  g_test_add_func ("/settings/value-that-is-not-text", test_value_that_is_not_text);
  g_test_add_func ("/settings/other-editors", test_other_editors);
  g_test_add_func ("/settings/site", test_site);
  g_test_add_func ("/settings/remote-site-from-another-editor",
                   test_remote_site_from_another_editor);
  g_test_add_func ("/settings/two-writers", test_two_writers);
  g_test_add_func ("/settings/damaged-file-is-set-aside", test_damaged_file_is_set_aside);
  g_test_add_func ("/settings/link-is-followed", test_link_is_followed);
  status = g_test_run ();
  g_remove (USER);
  g_remove (SITE);
  g_rmdir ("sdeck");
  g_rmdir (home);
  return status;
}
