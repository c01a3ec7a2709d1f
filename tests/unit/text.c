/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/text.h"
#include "samples.h"

#include <string.h>

static void
test_natural_order (void)
{
  static const char *const ordered[]
      = { "",    "9",   "12",   "12_2",  "12_10", "bigmem",  "n2",
          "n10", "n15", "n052", "r1n10", "r2n1",  "x999999", "x100000000000000000000000" };

  for (guint i = 0; i < G_N_ELEMENTS (ordered); i++)
    for (guint j = i + 1; j < G_N_ELEMENTS (ordered); j++)
      {
        g_autoptr (GString) a = g_string_new (NULL);
        g_autoptr (GString) b = g_string_new (NULL);
        g_autofree char *upper = g_ascii_strup (ordered[j], -1);

        g_assert_cmpint (sd_natural_compare (ordered[i], ordered[j]), <, 0);
        g_assert_cmpint (sd_natural_compare (ordered[j], ordered[i]), >, 0);
        sd_natural_key (a, ordered[i]);
        sd_natural_key (b, upper);
        g_assert_cmpstr (a->str, <, b->str);
      }
  g_assert_cmpint (sd_natural_compare ("n01", "n1"), !=, 0);
}

/* Tables are searched by bisection, which needs a true order. */
static void
test_order_is_transitive (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  while (names->len < 300)
    g_ptr_array_add (names, sample_noise (random, "0|00|1|9|10|n|_|-|+"));
  g_ptr_array_sort (names, sd_natural_compare_indirect);
  for (guint i = 0; i < names->len; i++)
    for (guint j = i; j < names->len; j++)
      g_assert_cmpint (sd_natural_compare (names->pdata[i], names->pdata[j]), <=, 0);
}

static void
test_search (void)
{
  g_assert_true (sd_text_contains ("Train Net", "n n"));
  g_assert_true (sd_text_contains ("die GRÖSSE", "grösse"));
  g_assert_true (sd_text_contains ("Maße", "masse"));
  g_assert_false (sd_text_contains ("tra", "train"));
  g_assert_true (sd_text_equals ("ÄB", "äb"));
  g_assert_true (sd_list_has ("a,n[1,2],b", "n[1,2]"));
  g_assert_false (sd_list_has ("gpu2,cpu", "gpu"));
}

static void
test_escaping (void)
{
  assert_appends (sd_append_line (out, "a\n\033[m\xc2\x9b\xe2\x80\xaf"), "a␊␛[m\ufffd\u202f");
  assert_appends (sd_append_json_string (out, "\"\\\n\xc2\x9bé"), "\"\\\"\\\\\\u000a\\u009bé\"");
  assert_appends (sd_append_shell_word (out, "a=b,c"), "a=b,c");
  assert_appends (sd_append_shell_word (out, "it's $x"), "'it'\\''s $x'");
  assert_appends (sd_append_shell_word (out, ""), "''");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/natural-order", test_natural_order);
  g_test_add_func ("/text/order-is-transitive", test_order_is_transitive);
  g_test_add_func ("/text/search", test_search);
  g_test_add_func ("/text/escaping", test_escaping);
  return g_test_run ();
}
