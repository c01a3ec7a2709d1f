/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/health.h"

static SdHealth
health_of (int cpus, int allocated, int load)
{
  return sd_node_health (&(SdNode){ .cpus = cpus, .cpus_used = allocated, .load = load });
}

/* As pestat flags them in the user documentation of public clusters. */
static void
test_published (void)
{
  g_assert_cmpuint (health_of (16, 10, 4600).flags, ==, SD_FLAG_OVERLOADED);
  g_assert_cmpuint (health_of (32, 32, 17).flags, ==, SD_FLAG_IDLE);
}

static void
test_no_flag (void)
{
  g_assert_cmpuint (health_of (32, 32, 3150).flags, ==, 0);
  g_assert_cmpuint (health_of (32, 32, SD_UNKNOWN).flags, ==, 0);
  g_assert_false (health_of (32, 32, SD_UNKNOWN).known);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/health/published", test_published);
  g_test_add_func ("/health/no-flag", test_no_flag);
  return g_test_run ();
}
