/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/export.h"
#include "samples.h"

static char *export(const char *text, const char *ids, SdFormat format)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autoptr (SdFilter) filter = sd_filter_new (&sd_jobs_page, text, NOW, NULL);
  g_autoptr (SdView) view = sd_view_new (snapshot, &(SdQuery){ &sd_jobs_page, TRUE, filter });
  g_autoptr (GPtrArray) items = sd_view_items (view, NULL);
  g_autoptr (GPtrArray) columns = sd_page_columns (&sd_jobs_page, ids, NULL);

  return g_string_free (sd_export (view, items, columns, format), FALSE);
}

static void
test_json (void)
{
  assert_takes (export("bob", "name,memory,limit,nice", SD_FORMAT_JSON),
                "[\n"
                " {\"name\": \"Größe\", \"memory\": 500, \"limit\": null, \"nice\": 0},\n"
                " {\"name\": \"=a,\\\"b\\\"\\u000a\\u001b[m\", \"memory\": null, \"limit\": null,"
                " \"nice\": -5}\n"
                "]\n");
  assert_takes (export("nobody", "id", SD_FORMAT_JSON), "[\n]\n");
}

static void
test_csv (void)
{
  assert_takes (export("bob", "name,memory,nice", SD_FORMAT_CSV),
                "name,memory,nice\nGröße,500,0\n\"'=a,\"\"b\"\"\n␛[m\",,-5\n");
  assert_takes (export("sweep", "id", SD_FORMAT_CSV), "id\n12_1\n12_2\n12_[3-9:2%1]\n");
}

static void
test_csv_cannot_steer_a_terminal (void)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autoptr (SdView) view = sd_view_new (snapshot, &(SdQuery){ &sd_jobs_page });
  g_autoptr (GPtrArray) columns = sd_page_columns (&sd_jobs_page, "name", NULL);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  SdJob job = { .name = "\a\b\xc2\x9bm\té" };

  g_ptr_array_add (items, &job);
  assert_takes (g_string_free (sd_export (view, items, columns, SD_FORMAT_CSV), FALSE),
                "name\n␇␈\ufffdm\té\n");
}

static void
test_labels (void)
{
  assert_takes (export("bob", "name,memory,user", SD_FORMAT_TABLE), "Name        Memory  User\n"
                                                                    "Größe         500M  bob\n"
                                                                    "=a,\"b\"␊␛[m       –  bob\n");
  assert_takes (export("id:11", "name,nice", SD_FORMAT_TABS), "Name\tNice\n'=a,\"b\"␊␛[m\t-5\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/json", test_json);
  g_test_add_func ("/export/csv", test_csv);
  g_test_add_func ("/export/labels", test_labels);
  g_test_add_func ("/export/csv-cannot-steer-a-terminal", test_csv_cannot_steer_a_terminal);
  return g_test_run ();
}
