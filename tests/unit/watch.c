/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/watch.h"

#include "core/text.h"
#include "samples.h"

#include <string.h>

/* @queue is KEY=STATE between spaces, or NULL while the table has not come. */
static char *
news_of (SdWatch *watch, const char *queue)
{
  g_auto (GStrv) words = g_strsplit_set (queue ? queue : "", " =", -1);
  g_autoptr (GPtrArray) records = sd_records_new (0);
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  g_autoptr (SdSnapshot) snapshot = NULL;
  g_autoptr (GPtrArray) news = NULL;
  GString *text = g_string_new (NULL);

  for (char **word = words; *word; word += 2)
    {
      int id = (int) g_ascii_strtoll (word[0], NULL, 10);
      SdJob job = { word[0],
                    "sim",
                    .state = word[1],
                    .job_id = id,
                    .tasks = 1,
                    .family = strchr (word[0], '_') ? id : 0,
                    .phase = strcmp (word[1], "RUNNING") == 0   ? SD_PHASE_RUNNING
                             : strcmp (word[1], "PENDING") == 0 ? SD_PHASE_PENDING
                                                                : SD_PHASE_FINISHED };

      g_ptr_array_add (records, sd_record_new (sd_source_type (SD_SOURCE_MY_JOBS), &job));
    }
  fetched[SD_SOURCE_MY_JOBS] = (SdFetched){ queue ? records : NULL, NOW, g_get_real_time () };
  snapshot = sd_snapshot_new (fetched);
  news = sd_watch_update (watch, snapshot);
  for (guint i = 0; i < news->len; i++)
    sd_append_item (text, " ", "%s", (char *) news->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
test_job (void)
{
  SdWatch *watch = sd_watch_new ();

  sd_watch_add (watch, 7, TRUE, FALSE);
  g_assert_cmpuint (sd_watch_sources (watch), ==, SD_SOURCE_BIT (SD_SOURCE_MY_JOBS));
  assert_takes (news_of (watch, "6=FAILED 70=FAILED"), "");
  assert_takes (news_of (watch, "7=PENDING"), "");
  assert_takes (news_of (watch, "7=RUNNING"), "Job 7 (sim) has started.");
  assert_takes (news_of (watch, "7=RUNNING"), "");
  assert_takes (news_of (watch, NULL), "");
  assert_takes (news_of (watch, "7=TIMEOUT"), "Job 7 (sim) has ended: Timed out.");
  assert_takes (news_of (watch, "7=TIMEOUT"), "");
  g_assert_cmpuint (sd_watch_sources (watch), ==, 0);

  sd_watch_add (watch, 8, TRUE, FALSE);
  assert_takes (news_of (watch, "8=COMPLETED"), "Job 8 (sim) has completed.");
  sd_watch_add (watch, 9, TRUE, TRUE);
  assert_takes (news_of (watch, "9=RUNNING"), "");
  assert_takes (news_of (watch, ""), "Job 9 has left the queue.");
  sd_watch_free (watch);
}

static void
test_array (void)
{
  SdWatch *watch = sd_watch_new ();

  sd_watch_add (watch, 7, TRUE, TRUE);
  assert_takes (news_of (watch, "7_1=FAILED 7_2=FAILED 7_3=RUNNING"), "");
  /* The first task is forgotten, and the second requeued. */
  assert_takes (news_of (watch, "7_2=PENDING 7_3=COMPLETED"), "");
  assert_takes (news_of (watch, "7_2=COMPLETED"),
                "Array 7 (sim) has ended; 1 task did not complete.");
  sd_watch_free (watch);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/watch/job", test_job);
  g_test_add_func ("/watch/array", test_array);
  return g_test_run ();
}
