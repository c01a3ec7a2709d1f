/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/hostlist.h"
#include "core/text.h"
#include "samples.h"

static void
append_name (const char *name, gpointer out)
{
  sd_append_item (out, " ", "%s", name);
}

static char *
expand (const char *list)
{
  GString *names = g_string_new (NULL);

  return g_string_free (names, !sd_hostlist_foreach (list, append_name, names, NULL));
}

static char *
compress (const char *list)
{
  g_autoptr (GHashTable) set = sd_name_set_new ();

  return sd_hostlist_add_to (list, set, NULL) ? sd_hostlist_from_set (set) : NULL;
}

static void
test_expand (void)
{
  static const char *const refused[]
      = { "n[1-", "n[]", "n[3-1]", "n]", "n[a]", "n[1,]", "n[[1]]", "n[0-9999]x[0-9999]" };

  assert_takes (expand ("n[08-10,7],big"), "n08 n09 n10 n7 big");
  assert_takes (expand ("r[1-2]n[0-1]-ib"), "r1n0-ib r1n1-ib r2n0-ib r2n1-ib");
  assert_takes (expand (" a, b\r\nc\tn[1, 3]\n"), "a b c n1 n3");
  assert_takes (expand (""), "");
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_null (expand (refused[i]));
}

static void
test_compress (void)
{
  assert_takes (compress ("n10 n9 n2 n1 n3"), "n[1-3,9-10]");
  assert_takes (compress ("node052 bigmem node15 c099 c100"), "bigmem,c[099-100],node[15,052]");
  assert_takes (compress ("r1-b01 r1-b02 r2-b01"), "r1-b[01-02],r2-b01");
}

static void
test_round_trip (void)
{
  static const char *const stems[] = { "n", "n0x", "r1n", "gpu-", "" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 300; round++)
    {
      g_autoptr (GHashTable) names = sd_name_set_new ();
      g_autoptr (GHashTable) back = sd_name_set_new ();
      g_autofree char *list = NULL;
      GHashTableIter iter;
      gpointer name;

      for (int i = 0; i < round; i++)
        {
          const char *stem = stems[g_rand_int_range (random, 0, G_N_ELEMENTS (stems))];
          int width = g_rand_int_range (random, 1, 4), number = g_rand_int_range (random, 0, 110);

          g_hash_table_add (names, g_strdup_printf ("%s%0*d", stem, width, number));
        }
      g_assert_true (sd_hostlist_add_to (list = sd_hostlist_from_set (names), back, NULL));
      g_assert_cmpuint (g_hash_table_size (back), ==, g_hash_table_size (names));
      for (g_hash_table_iter_init (&iter, names); g_hash_table_iter_next (&iter, &name, NULL);)
        g_assert_true (g_hash_table_contains (back, name));
    }
}

static void
test_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 20000; round++)
    {
      g_autofree char *text = sample_noise (random, "n|[|]|[1-3]|-|,|0|7| |:|%|99999999999999999");
      g_autofree char *once = compress (text);

      if (once)
        assert_takes (compress (once), once);
      g_assert_cmpint (sd_task_list_count (text), >=, -1);
    }
}

static void
test_task_lists (void)
{
  g_assert_cmpint (sd_task_list_count ("1-100000%5"), ==, 100000);
  g_assert_cmpint (sd_task_list_count ("0-999:7,1200"), ==, 144);
  g_assert_cmpint (sd_task_list_count ("1,4,7..."), ==, -1);
  g_assert_cmpint (sd_task_list_count ("1-9:0"), ==, -1);
  g_assert_cmpint (sd_task_list_count (""), ==, -1);
  g_assert_true (sd_task_list_has ("2,10-99:7%4", 17));
  g_assert_false (sd_task_list_has ("2,10-99:7%4", 4));
  assert_takes (sd_task_lists_intersect ("0-9:2,11-20%3", "4-13"), "4,6,8,11-13");
  assert_takes (sd_task_lists_intersect ("1", "2"), "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hostlist/expand", test_expand);
  g_test_add_func ("/hostlist/compress", test_compress);
  g_test_add_func ("/hostlist/round-trip", test_round_trip);
  g_test_add_func ("/hostlist/noise", test_noise);
  g_test_add_func ("/hostlist/task-lists", test_task_lists);
  return g_test_run ();
}
