/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/error.h"
#include "samples.h"

#include <string.h>

static SdView *
find (const SdPage *page, const char *text, GError **error)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autoptr (SdFilter) filter = sd_filter_new (page, text, NOW, error);
  g_autoptr (GPtrArray) records = page->derive ? page->derive (snapshot, NULL) : NULL;
  SdQuery query = { page, TRUE, filter, .flat = TRUE, .records = records };

  return filter ? sd_view_new (snapshot, &query) : NULL;
}

static void
assert_finds (const SdPage *page, const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SdView) view = find (page, text, &error);
  g_autofree char *keys = view ? sample_keys (view) : g_strdup (error->message);

  if (strcmp (keys, expected) != 0)
    {
      g_printerr ("“%s” finds “%s”, not “%s”\n", text, keys, expected);
      g_test_fail ();
    }
}

static void
test_jobs (void)
{
  static const char *const cases[][2] = {
    { "  ", "9 10 11 12_1 12_2 12_[]" },
    { "TRAIN ann", "9" },
    { "\"n net\"", "9" },
    { "GRÖSSE", "10" },
    { "-sweep -user:bob", "9" },
    { "user:bo", "" },
    { "User = nobody, BOB", "10 11" },
    { "partition:gpu", "9 11" },
    { "state:PD,f", "11 12_1 12_[]" },
    { "waiting", "11 12_[]" },
    { "state:held", "11" },
    { "memory>64G", "9" },
    { "memory <= 1 GB cpus>2", "10" },
    { "memory>64\u00a0GB train", "9" },
    { "-memory>0", "11" },
    { "left<2h", "9 12_2" },
    { "left>=1:00:00", "9 10" },
    { "limit:unlimited", "10" },
    { "elapsed<1m 20s", "11 12_1 12_2 12_[]" },
    { "nice<0", "11" },
    { "node:c[02-09]", "10 12_2" },
    { "node:c01,g1", "9 10" },
    { "c01", "10" },
    { "c[05-10]", "12_1" },
    { "id:12", "12_1 12_2 12_[]" },
    { "id:12_5,14", "12_2 12_[]" },
    { "id:12_4", "" },
    { "id:12_[1-2]", "12_1 12_2" },
    { "id>9 id<12", "10 11" },
    { "name:“Train Net”", "9" },
    { "name:'Train Net'", "9" },
    { "it's", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_finds (&sd_jobs_page, cases[i][0], cases[i][1]);
}

static void
test_nodes (void)
{
  static const char *const cases[][2] = {
    { "state:idle", "c10" },    { "state:drain", "c02 c03" }, { "state:drng", "c02" },
    { "state:drained", "c03" }, { "state:alloc", "c01" },     { "state:not_responding", "c04" },
    { "gpus_free>1", "g1" },    { "cpus_free>0", "c10 g1" },  { "load<1", "c02 c03" },
    { "users:ann", "c02 g1" },  { "partitions:\"\"", "c10" }, { "c[03-04]", "c03 c04" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_finds (&sd_nodes_page, cases[i][0], cases[i][1]);
  assert_finds (&sd_nodes_page, "state:IDLE+DRAIN,cloud,comp", "c03");
  assert_finds (&sd_nodes_page, "state:attention", "c02 c03 c04");
}

static void
test_mistyped_states (void)
{
  const SdPage *const pages[] = { &sd_nodes_page, &sd_attention_page, &sd_partitions_page };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (pages); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (find (pages[i / 2], i % 2 ? "state:down,idel" : "-state:idle+drian", &error));
      g_assert_nonnull (strstr (error->message, "is not a possible value of state"));
    }
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "colour:red", "no column “colour”" }, { "cpus>", "needs a value" },
    { "cpus>many", "not a number" },        { "left<soon", "not a duration" },
    { "\"open", "closing quote" },          { "node:c[2-1]", "not a host list" },
    { "submit>1/2/27", "year first" },      { "state:runing", "“runing” is not" },
    { "memory:1,5G", "one value or two" },  { "left:1,5h", "one value or two" },
    { "cpus>1.500", "without the point" },  { "memory>1,500M", "not a size" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (find (&sd_jobs_page, cases[i][0], &error));
      g_assert_error (error, SD_ERROR, SD_ERROR_INVALID);
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_editing (void)
{
  const SdPage *page = &sd_jobs_page;

  assert_takes (sd_filter_text_set (page, "user:a x -user:b", "user", "c"), "x -user:b user:c");
  assert_takes (sd_filter_text_set (page, "x nodelist:n1", "node", NULL), "x");
  assert_takes (sd_filter_text_get (page, "x node:n[1,3],m", "node"), "n[1,3],m");
  g_assert_null (sd_filter_text_get (page, "-node:n1", "node"));
}

/* This is what "Show Only This" relies on. */
static void
test_every_value_finds_its_row (void)
{
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, NULL, NOW);
  for (const SdPage *const *page = sd_pages; *page; page++)
    {
      g_autoptr (SdView) all = find (*page, "", NULL);

      cell.snapshot = all->snapshot;
      for (guint row = 0; row < all->matches->len; row++)
        for (const SdColumn *column = (*page)->columns; column->id; column++)
          {
            g_autofree char *term = NULL;
            g_autofree char *text = NULL;
            g_autoptr (SdFilter) filter = NULL;

            sd_cell_get (&cell, column, all->matches->pdata[row]);
            term = sd_cell_term (&cell, column);
            text = sd_filter_text_set (*page, "", column->id, term);
            filter = sd_filter_new (*page, text, NOW, NULL);
            if (!filter || !sd_filter_matches (filter, all->matches->pdata[row], &cell))
              g_error ("“%s” does not find its row on the page %s", text, (*page)->id);
          }
    }
}

static void
test_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 3000; round++)
    {
      g_autofree char *text = sample_noise (
          random, "id:|node:|left<|memory>|end>|name|:|=|-|,| |\"|'|“|”|\u00a0|\\|[|]|12_|1|G|now");
      g_autofree char *quoted = sd_filter_text_set (&sd_jobs_page, "", "name", text);
      g_autoptr (GError) error = NULL;
      g_autoptr (SdView) view = find (&sd_jobs_page, text, &error);

      g_assert_true (view ? !error : g_utf8_validate (error->message, -1, NULL));
      assert_takes (sd_filter_text_get (&sd_jobs_page, quoted, "name"), text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/filter/mistakes", test_mistakes);
  g_test_add_func ("/filter/mistyped-states", test_mistyped_states);
  g_test_add_func ("/filter/editing", test_editing);
  g_test_add_func ("/filter/every-value-finds-its-row", test_every_value_finds_its_row);
  g_test_add_func ("/filter/noise", test_noise);
  g_test_add_func ("/filter/nodes", test_nodes);
  g_test_add_func ("/filter/jobs", test_jobs);
  return g_test_run ();
}
