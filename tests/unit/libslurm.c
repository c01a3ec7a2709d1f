/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Our parsers against libslurm's, on random input that both should take. */
#include "core/hostlist.h"
#include "core/text.h"
#include "samples.h"

#include <slurm/slurm.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Exported, but not in Slurm's public headers. */
int slurm_time_str2secs (const char *text);
void slurm_secs2time_str (time_t seconds, char *text, int size);
time_t slurm_parse_time (const char *text, int past);
void slurm_make_time_str (time_t *time, char *text, int size);

#define ROUNDS 2000
#define BELOW(end) g_rand_int_range (random, 0, end)

static void
append_ranges (GString *out, GRand *random)
{
  for (int left = 1 + BELOW (3), mark = '['; left; left--, mark = ',')
    {
      int first = BELOW (2) ? BELOW (12) : 95 + BELOW (8), width = BELOW (4);

      g_string_append_printf (out, "%c%0*d", mark, width, first);
      if (BELOW (3))
        g_string_append_printf (out, "-%0*d", width, first + BELOW (5));
    }
  g_string_append_c (out, ']');
}

static char *
random_hostlist (GRand *random)
{
  static const char *const stems[] = { "n", "gpu-", "r1n", "a.b_", "N" };
  GString *out = g_string_new (NULL);

  for (int left = 1 + BELOW (4); left; left--)
    {
      sd_append_item (out, ",", "%s", stems[BELOW (G_N_ELEMENTS (stems))]);
      if (!BELOW (4))
        g_string_append_printf (out, BELOW (2) ? "%d" : "%03d", BELOW (110));
      else
        append_ranges (out, random);
      if (!BELOW (5))
        append_ranges (g_string_append_c (out, 'x'), random);
    }
  return g_string_free (out, FALSE);
}

static GHashTable *
slurms_names (const char *list, int *count)
{
  struct hostlist *hosts = slurm_hostlist_create (list);
  GHashTable *names = sd_name_set_new ();

  g_assert_nonnull (hosts);
  *count = slurm_hostlist_count (hosts);
  for (char *name; (name = slurm_hostlist_shift (hosts)); free (name))
    g_hash_table_add (names, g_strdup (name));
  slurm_hostlist_destroy (hosts);
  return names;
}

static void
assert_same_names (GHashTable *ours, GHashTable *theirs, const char *list)
{
  GHashTableIter iter;
  gpointer name;

  g_assert_cmpuint (g_hash_table_size (ours), ==, g_hash_table_size (theirs));
  for (g_hash_table_iter_init (&iter, ours); g_hash_table_iter_next (&iter, &name, NULL);)
    if (!g_hash_table_contains (theirs, name))
      g_error ("Slurm does not find %s in %s", (char *) name, list);
}

/* Slurm finds the same names as we do, in a list and in what we fold it into. */
static void
test_hostlists (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0, count; round < ROUNDS; round++)
    {
      g_autofree char *list = random_hostlist (random);
      g_autoptr (GHashTable) theirs = slurms_names (list, &count);
      g_autoptr (GHashTable) ours = sd_name_set_new ();
      g_autoptr (GHashTable) refolded = NULL;
      g_autofree char *folded = NULL;

      g_assert_cmpint (sd_hostlist_count (list, NULL), ==, count);
      g_assert_true (sd_hostlist_add_to (list, ours, NULL));
      assert_same_names (ours, theirs, list);
      refolded = slurms_names (folded = sd_hostlist_from_set (ours), &count);
      g_assert_cmpint (count, ==, g_hash_table_size (ours));
      assert_same_names (ours, refolded, folded);
    }
}

static void
test_durations (void)
{
  static const char *const forms[]
      = { "%d", "%d:%02d", "%d:%d:%d", "%d-%d", "%d-%02d:%02d", "%d-%d:%02d:%d" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < ROUNDS; round++)
    {
      g_autofree char *text = g_strdup_printf (forms[round % G_N_ELEMENTS (forms)], BELOW (400),
                                               BELOW (100), BELOW (100), BELOW (100));
      char theirs[64];
      gint64 seconds;

      g_assert_true (sd_parse_duration (text, &seconds, NULL));
      g_assert_cmpint (seconds, ==, slurm_time_str2secs (text));
      slurm_secs2time_str (seconds, theirs, sizeof theirs);
      assert_appends (sd_append_clock (out, seconds), theirs);
    }
}

/* Mornings and afternoons, since the hour at which clocks change is in two minds. */
static void
test_times (void)
{
  static const char *const forms[]
      = { "%d-%02d-%02d", "%d-%02d-%02dT%02d:%02d", "%d-%02d-%02dT%02d:%02d:%02d" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < ROUNDS; round++)
    {
      g_autofree char *text
          = g_strdup_printf (forms[round % G_N_ELEMENTS (forms)], 2000 + BELOW (37), 1 + BELOW (12),
                             1 + BELOW (28), 4 + BELOW (20), BELOW (60), BELOW (60));
      time_t theirs = slurm_parse_time (text, FALSE);
      char written[64];
      gint64 ours;

      g_assert_true (sd_parse_time (text, NOW, &ours, NULL));
      g_assert_cmpint (ours, ==, theirs);
      slurm_make_time_str (&theirs, written, sizeof written);
      assert_appends (sd_append_timestamp (out, ours), written);
    }
}

/* libslurm reads the clock itself, so its answer lies between two of ours. */
static void
test_relative_times (void)
{
  static const char *const units[] = { "", "seconds", "minutes", "hours", "days", "weeks" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < ROUNDS / 10; round++)
    {
      g_autofree char *text = g_strdup_printf ("now%c%d%s", "+-"[BELOW (2)], BELOW (300),
                                               units[round % G_N_ELEMENTS (units)]);
      gint64 before, theirs, after;

      g_assert_true (sd_parse_time (text, time (NULL), &before, NULL));
      theirs = slurm_parse_time (text, FALSE);
      g_assert_true (sd_parse_time (text, time (NULL), &after, NULL));
      g_assert_cmpint (theirs, >=, before);
      g_assert_cmpint (theirs, <=, after);
    }
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", TRUE);
  g_unsetenv ("SLURM_TIME_FORMAT");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/libslurm/hostlists", test_hostlists);
  g_test_add_func ("/libslurm/durations", test_durations);
  g_test_add_func ("/libslurm/times", test_times);
  g_test_add_func ("/libslurm/relative-times", test_relative_times);
  return g_test_run ();
}
