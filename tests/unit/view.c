/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/facets.h"
#include "core/hostlist.h"
#include "core/selection.h"
#include "core/text.h"
#include "samples.h"

static SdView *
view_of (SdQuery query, const char *sort)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();

  sd_query_set_sort (&query, sort);
  return sd_view_new (snapshot, &query);
}

static char *
keys_of (SdQuery query, const char *sort)
{
  g_autoptr (SdView) view = view_of (query, sort);

  return sample_keys (view);
}

static void
test_sort (void)
{
  const SdQuery jobs = { &sd_jobs_page, TRUE };

  assert_takes (keys_of (jobs, "id"), "9 10 11 12_*");
  assert_takes (keys_of (jobs, NULL), "9 10 12_* 11");
  assert_takes (keys_of (jobs, "-gone"), "9 10 12_* 11");
  assert_takes (keys_of (jobs, "-user"), "10 11 9 12_*");
  assert_takes (keys_of ((SdQuery){ &sd_jobs_page }, "id"), "9 12_*");
}

static void
test_unknown_is_last (void)
{
  const SdQuery jobs = { &sd_jobs_page, TRUE };

  assert_takes (keys_of (jobs, "memory"), "10 12_* 9 11");
  assert_takes (keys_of (jobs, "-memory"), "9 12_* 10 11");
  assert_takes (keys_of (jobs, "-limit"), "10 9 12_* 11");
  assert_takes (keys_of ((SdQuery){ &sd_nodes_page }, "reason"), "c02 c03 c04 c01 c10 g1");
}

static void
test_fold (void)
{
  g_autoptr (GHashTable) keys = sd_name_set_new ();
  g_autoptr (SdView) view = NULL;
  g_autoptr (GPtrArray) items = NULL;
  const SdJob *group;

  g_hash_table_add (keys, g_strdup ("12_*"));
  view = view_of ((SdQuery){ &sd_jobs_page, .expanded = keys }, "state");
  assert_takes (sample_keys (view), "9 12_* 12_2 12_[] 12_1");
  group = sd_view_row (view, 1)->item;
  g_assert_cmpint (group->tasks, ==, 6);
  g_assert_cmpstr (group->reason, ==, "1 running, 4 waiting, 1 failed");
  g_assert_cmpint (sd_view_find (view, "9", 4000), ==, 0);
  g_assert_cmpint (sd_view_find (view, "10", 0), ==, -1);

  items = sd_view_items (view, (const guint8[]){ 0, 1, 1, 0, 0 });
  g_assert_cmpuint (items->len, ==, 3);
  assert_takes (keys_of ((SdQuery){ &sd_jobs_page, .reveal = "12_2" }, "id"),
                "9 12_* 12_1 12_2 12_[]");
  assert_takes (keys_of ((SdQuery){ &sd_attention_page }, "name"), "c04 c[02-03]");
}

static void
test_selection (void)
{
  g_autoptr (SdView) first = view_of ((SdQuery){ &sd_jobs_page, .flat = TRUE }, "id");
  g_autoptr (SdView) reversed = view_of ((SdQuery){ &sd_jobs_page, .flat = TRUE }, "-id");
  g_autoptr (SdView) folded = view_of ((SdQuery){ &sd_jobs_page }, "id");
  g_autoptr (SdSelection) selection = sd_selection_new (first);
  g_autoptr (SdSelection) empty = sd_selection_copy (selection);
  g_autoptr (SdSelection) moved = NULL;
  g_autoptr (SdSelection) fewer = NULL;

  assert_takes (sample_keys (first), "9 12_1 12_2 12_[]");
  sd_selection_set (selection, 0, 2, TRUE);
  sd_selection_set (selection, 1, 2, TRUE);
  g_assert_cmpuint (selection->count, ==, 2);
  g_assert_false (sd_selection_equal (selection, empty));
  g_assert_cmpint (sd_selection_first (empty), ==, -1);
  moved = sd_selection_carry (selection, reversed);
  g_assert_cmpmem (moved->marks, reversed->rows->len, "\0\0\1\1", 4);
  g_assert_cmpint (sd_selection_first (moved), ==, 2);
  /* The group that takes a selected task's place is not selected. */
  fewer = sd_selection_carry (moved, folded);
  g_assert_cmpmem (fewer->marks, folded->rows->len, "\1\0", 2);
  g_assert_cmpuint (fewer->count, ==, 1);
}

static void
test_facets (void)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autoptr (GPtrArray) facets
      = sd_facets_count (&(SdQuery){ &sd_jobs_page, TRUE }, snapshot,
                         sd_page_column (&sd_jobs_page, "partition", NULL));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < facets->len; i++)
    sd_append_item (text, " ", "%s=%u", ((SdFacet *) facets->pdata[i])->term,
                    ((SdFacet *) facets->pdata[i])->count);
  g_assert_cmpstr (text->str, ==, "cpu=5 gpu=2");
}

static void
test_derived_page_starts_empty (void)
{
  assert_takes (keys_of ((SdQuery){ &sd_room_page }, "fits"), "");
  assert_takes (keys_of ((SdQuery){ &sd_users_page }, NULL), "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/view/sort", test_sort);
  g_test_add_func ("/view/unknown-is-last", test_unknown_is_last);
  g_test_add_func ("/view/fold", test_fold);
  g_test_add_func ("/view/selection", test_selection);
  g_test_add_func ("/view/facets", test_facets);
  g_test_add_func ("/view/derived-page-starts-empty", test_derived_page_starts_empty);
  return g_test_run ();
}
