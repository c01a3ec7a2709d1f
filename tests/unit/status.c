/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/status.h"
#include "core/error.h"

#define SECOND G_TIME_SPAN_SECOND

static const guint intervals[SD_N_POLLED] = { [SD_SOURCE_NODES] = 5, [SD_SOURCE_JOBS] = 60 };

/* The line of the Nodes page must match @pattern. */
static void
check (int nodes_age, GError *error, int jobs_age, const char *pattern)
{
  SdFetched fetched[SD_N_POLLED] = {
    [SD_SOURCE_NODES] = { .received = g_get_real_time () - nodes_age * SECOND, .error = error },
    [SD_SOURCE_JOBS] = { .received = g_get_real_time () - jobs_age * SECOND },
  };
  g_autoptr (SdSnapshot) snapshot = sd_snapshot_new (fetched);
  g_autofree char *line = sd_status_line (&sd_nodes_page, snapshot, NULL, TRUE, 0, intervals);

  if (!g_pattern_match_simple (pattern, line))
    g_assert_cmpstr (line, ==, pattern);
}

static void
test_steady_while_on_time (void)
{
  check (0, NULL, 0, "Refreshed every 5s · everyone’s jobs every 1m");
  check (4, NULL, 55, "Refreshed every 5s · everyone’s jobs every 1m");
}

static void
test_stale_data_shows_its_time (void)
{
  g_autoptr (GError) down = g_error_new_literal (SD_ERROR, SD_ERROR_UNREACHABLE, "down");

  check (30, NULL, 30, "Updated ??:??:?? · everyone’s jobs every 1m");
  check (0, down, 0, "Updated ??:??:?? · everyone’s jobs every 1m");
  check (0, NULL, 90, "Refreshed every 5s · everyone’s jobs as of ??:??:??");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/status/steady-while-on-time", test_steady_while_on_time);
  g_test_add_func ("/status/stale-data-shows-its-time", test_stale_data_shows_its_time);
  return g_test_run ();
}
