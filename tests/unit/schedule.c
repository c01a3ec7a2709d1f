/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/schedule.h"
#include "core/error.h"

#define SECOND G_TIME_SPAN_SECOND
#define THEN (1000 * SECOND)

/* Records an attempt, and returns the seconds until the next; -1 for never. */
static gint64
wait_after (SdSchedule *schedule, SdSource source, gint64 cost, const GError *error)
{
  sd_schedule_record (schedule, source, THEN, cost, error);
  if (sd_schedule_due (schedule, source) == SD_NEVER)
    return -1;
  return (sd_schedule_due (schedule, source) - THEN) / SECOND;
}

static void
test_only_what_is_on_screen (void)
{
  SdSchedule schedule = { 5, SD_SOURCE_MY_JOBS };

  g_assert_cmpint (sd_schedule_due (&schedule, SD_SOURCE_MY_JOBS), ==, 0);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_MY_JOBS, 1, NULL), ==, 5);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_NODES, 1, NULL), ==, 15);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_JOBS, 1, NULL), ==, 60);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_PARTITIONS, 1, NULL), ==, 60);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_RPCS, 1, NULL), ==, -1);
  schedule.idle = TRUE;
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_MY_JOBS, 1, NULL), >, 10);
  schedule.minimised = TRUE;
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_NODES, 1, NULL), ==, -1);
}

static void
test_slow_tables_rest (void)
{
  SdSchedule schedule = { 5, SD_SOURCE_JOBS };

  wait_after (&schedule, SD_SOURCE_JOBS, 1, NULL);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_JOBS, 3 * SECOND, NULL), ==, 5);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_JOBS, 3 * SECOND, NULL), >=, 20 * 3);
}

static void
test_interval_is_the_true_one (void)
{
  SdSchedule schedule = { 2, SD_SOURCE_JOBS };

  g_assert_cmpuint (sd_schedule_interval (&schedule, SD_SOURCE_JOBS), ==, 2);
  g_assert_cmpuint (sd_schedule_interval (&schedule, SD_SOURCE_RPCS), ==, 0);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_JOBS, SECOND * 42 / 100, NULL), ==, 12);
  g_assert_cmpuint (sd_schedule_interval (&schedule, SD_SOURCE_JOBS), ==, 15);
  schedule.idle = TRUE;
  g_assert_cmpuint (sd_schedule_interval (&schedule, SD_SOURCE_JOBS), ==, 15 * SD_IDLE_FACTOR);
}

static void
test_failures_back_off (void)
{
  g_autoptr (GError) down = g_error_new_literal (SD_ERROR, SD_ERROR_UNREACHABLE, "down");
  g_autoptr (GError) denied = g_error_new_literal (SD_ERROR, SD_ERROR_DENIED, "denied");
  SdSchedule schedule = { 5, SD_SOURCE_JOBS };
  gint64 last = 5;

  for (int i = 0; i < 100; i++)
    {
      gint64 wait = wait_after (&schedule, SD_SOURCE_JOBS, 1, down);

      g_assert_cmpint (wait, >=, last);
      last = wait;
    }
  g_assert_cmpint (last, ==, 30);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_JOBS, 1, NULL), ==, 5);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_NODES, 1, denied), ==, -1);
}

/* A controller that times out under load must not be asked more often than one that answers. */
static void
test_failure_is_no_reason_to_hurry (void)
{
  g_autoptr (GError) late = g_error_new_literal (SD_ERROR, SD_ERROR_NO_ANSWER, "late");
  SdSchedule schedule = { 5, SD_SOURCE_JOBS };

  wait_after (&schedule, SD_SOURCE_JOBS, SECOND, NULL);
  g_assert_cmpint (wait_after (&schedule, SD_SOURCE_JOBS, 10 * SECOND, late), >=, 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/only-what-is-on-screen", test_only_what_is_on_screen);
  g_test_add_func ("/schedule/slow-tables-rest", test_slow_tables_rest);
  g_test_add_func ("/schedule/interval-is-the-true-one", test_interval_is_the_true_one);
  g_test_add_func ("/schedule/failures-back-off", test_failures_back_off);
  g_test_add_func ("/schedule/failure-is-no-reason-to-hurry", test_failure_is_no_reason_to_hurry);
  return g_test_run ();
}
