/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/hostlist.h"
#include "core/text.h"
#include "samples.h"

static GPtrArray *
table_of (const char *keys, const char *value)
{
  g_auto (GStrv) words = g_strsplit (keys, " ", -1);
  GPtrArray *table = sd_records_new (0);

  for (guint i = 0; words[i]; i++)
    g_ptr_array_add (table, sd_record_new (sd_source_type (SD_SOURCE_CONFIG),
                                           &(SdPair){ words[i], .value = value }));
  return table;
}

static void
test_merge (void)
{
  g_autoptr (GPtrArray) first = table_of ("n10 n2 n3 n4", "old");
  g_autoptr (GPtrArray) base = sd_records_merge (NULL, first, NULL);
  g_autoptr (GPtrArray) changed = table_of ("n11 n3 n1", "new");
  g_autoptr (GHashTable) removed = sd_name_set_new ();
  g_autoptr (GPtrArray) merged = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  sd_hostlist_add_to ("n4,n99", removed, NULL);
  merged = sd_records_merge (base, changed, removed);
  for (guint i = 0; i < merged->len; i++)
    sd_append_item (text, " ", "%s=%s", sd_row_key (merged->pdata[i]),
                    ((SdPair *) merged->pdata[i])->value);
  g_assert_cmpstr (text->str, ==, "n1=new n2=old n3=new n10=old n11=new");
  g_assert_true (merged->pdata[1] == base->pdata[0]);
  g_assert_cmpuint (base->len, ==, 4);
  g_assert_cmpint (sd_records_find (merged, "n10"), ==, 3);
  g_assert_cmpint (sd_records_find (merged, "n010"), ==, -1);
}

static void
test_joined_tables (void)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  const SdPartition *cpu = sd_snapshot_partition (snapshot, "cpu");

  g_assert_cmpint (snapshot->totals.usage.total.cpus, ==, 56);
  g_assert_cmpint (snapshot->totals.usage.free.cpus, ==, 7 + 6);
  g_assert_cmpint (snapshot->totals.usage.free.gpus, ==, 2);
  g_assert_cmpint (snapshot->totals.jobs[SD_PHASE_PENDING], ==, 5);
  g_assert_cmpuint (sd_totals_needing_attention (&snapshot->totals), ==, 3);
  g_assert_cmpuint (cpu->members->len, ==, 4);
  g_assert_cmpstr (sd_snapshot_node (snapshot, "c01")->partitions, ==, "cpu,gpu");
  g_assert_cmpuint (sd_snapshot_node (snapshot, "c02")->n_jobs, ==, 2);
  g_assert_cmpuint (sd_snapshot_node (snapshot, "c10")->n_jobs, ==, 0);
  g_assert_cmpint (sd_node_empty_in (sd_snapshot_node (snapshot, "g1"), snapshot), ==, SD_HOUR);
  g_assert_cmpint (sd_node_empty_in (sd_snapshot_node (snapshot, "c02"), snapshot), ==,
                   SD_UNLIMITED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/records/merge", test_merge);
  g_test_add_func ("/records/joined-tables", test_joined_tables);
  return g_test_run ();
}
