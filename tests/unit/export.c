/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/export.h"
#include "samples.h"

#include <string.h>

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

static gboolean
needs_jobs (const SdPage *page, const char *ids, const char *filter)
{
  g_autoptr (GPtrArray) columns = sd_page_columns (page, ids, NULL);

  return (sd_export_sources (page, columns, filter) & SD_SOURCE_BIT (SD_SOURCE_JOBS)) != 0;
}

static char *
export_column (const SdSnapshot *snapshot, const SdPage *page, const char *id)
{
  g_autoptr (SdView) view = sd_view_new (snapshot, &(SdQuery){ page, TRUE });
  g_autoptr (GPtrArray) items = sd_view_items (view, NULL);
  g_autoptr (GPtrArray) columns = sd_page_columns (page, id, NULL);

  return g_string_free (sd_export (view, items, columns, SD_FORMAT_JSON), FALSE);
}

static void
test_jobs_are_fetched_only_where_they_count (void)
{
  g_autoptr (SdSnapshot) whole = sample_snapshot ();
  g_autoptr (SdSnapshot) jobless = NULL;
  SdFetched fetched[SD_N_POLLED];

  memcpy (fetched, whole->fetched, sizeof fetched);
  fetched[SD_SOURCE_JOBS].records = NULL;
  jobless = sd_snapshot_new (fetched);
  for (const SdPage *const *page = sd_pages; *page; page++)
    for (const SdColumn *column = (*page)->columns; (*page)->from_jobs && column->id; column++)
      {
        g_autofree char *with = export_column (whole, *page, column->id);

        if (!needs_jobs (*page, column->id, ""))
          assert_takes (export_column (jobless, *page, column->id), with);
      }
  g_assert_false (needs_jobs (&sd_nodes_page, "name,gpus_free", "state:idle"));
  g_assert_true (needs_jobs (&sd_nodes_page, "name", "-users:ann"));
  g_assert_true (needs_jobs (&sd_nodes_page, "name", "ann"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/json", test_json);
  g_test_add_func ("/export/csv", test_csv);
  g_test_add_func ("/export/labels", test_labels);
  g_test_add_func ("/export/csv-cannot-steer-a-terminal", test_csv_cannot_steer_a_terminal);
  g_test_add_func ("/export/jobs-only-where-they-count",
                   test_jobs_are_fetched_only_where_they_count);
  return g_test_run ();
}
