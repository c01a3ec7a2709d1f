/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where a job's output is, and how its bytes read. */
#include "core/life/output.h"

#include "core/life/log.h"
#include "samples.h"

#include <string.h>

#define BAD "\xef\xbf\xbd"

/* The path, and after a space any glob. */
static char *
path_of (int task, const char *std_out, const char *std_err)
{
  const SdOutputNames names
      = { 15, 12, task, "sim%j", "ann", "/w[1]%j", "n[07-09]", std_out, std_err };
  g_autofree char *glob = NULL;
  g_autofree char *path = sd_output_path (&names, TRUE, &glob);

  return g_strjoin (" ", path, *glob ? glob : NULL, NULL);
}

static void
test_patterns (void)
{
  assert_takes (path_of (SD_UNKNOWN, "", ""), "/w[1]%j/slurm-15.out");
  assert_takes (path_of (0, "", ""), "/w[1]%j/slurm-12_0.out");
  assert_takes (path_of (3, "out", "logs/err"), "/w[1]%j/logs/err");
  assert_takes (path_of (3, "/o-%x-%A_%3a-%%j.out", ""), "/o-sim%j-12_003-%j.out");
  assert_takes (path_of (13, "/%u.%J.%s.%2t.%n.%b.%99j", ""), "/ann.15.batch.00.0.3.0000000015");
  assert_takes (path_of (SD_UNKNOWN, "/%A_%a", ""), "/15_4294967294");
  assert_takes (path_of (3, "/%q%", ""), "/%q%");
  assert_takes (path_of (3, "/\\%j-%j\\\\x\\", ""), "/%j-%j\\x");
}

static void
test_uncertain_names (void)
{
  assert_takes (path_of (3, "%N.out", ""), "/w[1]%j/n07.out /w\\[1]%j/*.out");
  assert_takes (path_of (3, "/caf" BAD "*", ""), "/caf" BAD "* /caf[![:print:]]\\*");
}

static void
test_array_tasks (void)
{
  g_assert_cmpint (sd_job_output_names (&(SdJob){ "12_30" }).task, ==, 30);
  g_assert_cmpint (sd_job_output_names (&(SdJob){ "12_[]" }).task, ==, SD_UNKNOWN);
  g_assert_cmpint (sd_job_output_names (&(SdJob){ "12+1" }).task, ==, SD_UNKNOWN);
}

static char *
read_in_pieces (const char *bytes, gsize length, gsize piece)
{
  GString *text = g_string_new (NULL);
  SdLog log;

  sd_log_init (&log);
  for (gsize at = 0; at < length; at += piece)
    sd_log_feed (&log, bytes + at, MIN (piece, length - at), text);
  sd_log_append_unfinished (&log, text);
  sd_log_clear (&log);
  return g_string_free (text, FALSE);
}

static void
check_reading (const char *bytes, gsize length, const char *expected)
{
  for (gsize piece = 1; piece < 4 * length; piece *= 3)
    assert_takes (read_in_pieces (bytes, length, piece), expected);
}

#define assert_reads(literal, expected) check_reading (literal, sizeof (literal) - 1, expected)

static void
test_bytes (void)
{
  assert_reads ("10%\r90%\r\xe2\x96X\0\033[31mend", BAD BAD "Xend");
  assert_reads ("a\r\nb\r\r\n\nc\r", "a\nb\n\nc");
  assert_reads ("\r 1%|▏\r99%|█\ndone\tnow", "99%|█\ndone\tnow");
  assert_reads ("\033[1;38;5;196mred\033(B\033[m \033]0;title\a\033]8;;u\033\\x\033[3", "red x");
  assert_reads ("\b[━━\b\b==]", "[==]");
  assert_reads ("caf\xe9\nwait\xe2\x96", "caf" BAD "\nwait");
}

static void
test_long_lines (void)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (GString) expected = g_string_new ("…");

  for (int i = 0; i < SD_LONGEST_LOG_LINE; i++)
    g_string_append (bytes, "█");
  g_string_append_len (expected, bytes->str, SD_LONGEST_LOG_LINE / 3 * 3);
  g_string_append (bytes, "\nnext");
  check_reading (bytes->str, bytes->len, g_string_append (expected, "\nnext")->str);
  *strchr (bytes->str, '\n') = '\r';
  check_reading (bytes->str, bytes->len, "next");
}

static void
test_noise (void)
{
  static const char alphabet[] = "\r\n\b\033[](m\\\a;a\xe2\x96\x88\xff";
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 3000; round++)
    {
      g_autofree char *text = NULL;
      char bytes[16];

      for (gsize i = 0; i < sizeof bytes; i++)
        bytes[i] = alphabet[g_rand_int_range (random, 0, sizeof alphabet)];
      text = read_in_pieces (bytes, sizeof bytes, sizeof bytes);
      g_assert_true (g_utf8_validate (text, -1, NULL));
      g_assert_null (strpbrk (text, "\r\b\033\a"));
      check_reading (bytes, sizeof bytes, text);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/patterns", test_patterns);
  g_test_add_func ("/output/uncertain-names", test_uncertain_names);
  g_test_add_func ("/output/array-tasks", test_array_tasks);
  g_test_add_func ("/output/bytes", test_bytes);
  g_test_add_func ("/output/long-lines", test_long_lines);
  g_test_add_func ("/output/noise", test_noise);
  return g_test_run ();
}
