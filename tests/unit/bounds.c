/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Input at each limit is taken, and input past it is refused in words, all within 1 GiB. */
#include "core/bounds.h"
#include "client/journal.h"
#include "client/settings-file.h"
#include "core/hostlist.h"
#include "core/life/log.h"
#include "core/life/script.h"
#include "protocol/answer.h"
#include "protocol/codec.h"
#include "protocol/message.h"
#include "samples.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define HUGE_FILE (G_GINT64_CONSTANT (100) << 30)

/* The sanitizer reserves terabytes of addresses, and so needs a cap of its own. */
const char *__asan_default_options (void);
const char *
__asan_default_options (void)
{
  return "hard_rss_limit_mb=1024:max_allocation_size_mb=512:quarantine_size_mb=16";
}
void __asan_init (void) __attribute__ ((weak));

static void
assert_says (GError **error, const char *words)
{
  g_assert_nonnull (*error);
  if (!strstr ((*error)->message, words))
    g_assert_cmpstr ((*error)->message, ==, words);
  g_assert_cmpuint (strlen ((*error)->message), <, 300);
  g_clear_error (error);
}

static char *
repeat (const char *start, const char *piece, guint count)
{
  GString *text = g_string_new (start);

  while (count--)
    g_string_append (text, piece);
  return g_string_free (text, FALSE);
}

static void
test_hostlists (void)
{
  g_autofree char *longest = g_strnfill (SD_LONGEST_NODE_NAME, 'n');
  g_autofree char *too_long = repeat (longest, "n[1-200000]", 1);
  g_autoptr (GHashTable) names = sd_name_set_new ();
  GError *error = NULL;

  g_assert_false (sd_hostlist_add_to ("a[1-250000],b", names, &error));
  assert_says (&error, "more than 250000 nodes");
  g_assert_false (
      sd_hostlist_add_to ("[0-999999999999999999][0-999999999999999999]", names, &error));
  assert_says (&error, "more than 250000 nodes");
  g_assert_false (sd_hostlist_add_to (too_long, names, &error));
  assert_says (&error, "too long for the name of a node");
  g_assert_cmpuint (g_hash_table_size (names), ==, 0);
  g_assert_cmpint (sd_hostlist_count (longest, NULL), ==, 1);
  g_assert_true (sd_hostlist_add_to ("a[1-250000]", names, NULL));
  g_assert_cmpuint (g_hash_table_size (names), ==, SD_MOST_NODES);
}

static void
test_filters (void)
{
  static const struct
  {
    const char *start, *piece;
    guint most;
    const char *complaint;
  } cases[] = {
    { "", "a", SD_LONGEST_FILTER, "longer than 100000 bytes" },
    { "", "a ", SD_MOST_FILTER_VALUES, "more than 1000 words and values" },
    { "id:1", ",2", SD_MOST_FILTER_VALUES - 1, "more than 1000 words and values" },
    { "", "node:a[1-50000] ", 5, "more than 250000 nodes" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *most = repeat (cases[i].start, cases[i].piece, cases[i].most);
      g_autofree char *more = repeat (most, cases[i].piece, 1);
      g_autoptr (SdFilter) filter = sd_filter_new (&sd_jobs_page, most, NOW, NULL);
      GError *error = NULL;

      g_assert_nonnull (filter);
      g_assert_null (sd_filter_new (&sd_jobs_page, more, NOW, &error));
      assert_says (&error, cases[i].complaint);
    }
}

static GVariant *
encode (SdSource source, gconstpointer draft, guint count)
{
  SdEncoder encoder;
  GVariant *body;

  sd_encoder_init (&encoder, sd_source_type (source));
  while (count--)
    sd_encoder_add (&encoder, draft);
  body = g_variant_ref_sink (sd_encoder_take (&encoder));
  sd_encoder_clear (&encoder);
  return body;
}

/* Takes @body, of which an answer can hold @most. */
static void
assert_answer_holds (SdSource source, GVariant *body, guint most, const char *complaint)
{
  g_auto (SdAnswer) answer = sd_answer_start (source);
  GError *error = NULL;

  while (most--)
    g_assert_true (sd_answer_add (&answer, body, NULL));
  g_assert_false (sd_answer_add (&answer, body, &error));
  assert_says (&error, complaint);
  g_variant_unref (body);
}

static void
test_records (void)
{
  assert_answer_holds (SD_SOURCE_NODES, encode (SD_SOURCE_NODES, &(SdNodeRecord){ "n" }, 1000),
                       SD_MOST_NODES / 1000, "more than 250000 nodes");
  assert_answer_holds (SD_SOURCE_SWITCHES, encode (SD_SOURCE_SWITCHES, &(SdPair){ "s" }, 1000),
                       SD_MOST_NODE_SETS / 1000, "more than 20000 partitions");
  assert_answer_holds (SD_SOURCE_CONFIG, encode (SD_SOURCE_CONFIG, &(SdPair){ "" }, 1000),
                       SD_MOST_RECORDS / 1000, "more than 2000000 jobs or other records");
  assert_answer_holds (SD_SOURCE_JOBS,
                       encode (SD_SOURCE_JOBS, &(SdJob){ "1", .nodelist = "n[1-250000]" }, 1),
                       SD_MOST_PLACES / SD_MOST_NODES, "more than 50000000 names");
}

static void
test_answer_size (void)
{
  g_autofree gint32 *numbers = g_new0 (gint32, 1 << 18);
  GVariant *body = g_variant_ref_sink (g_variant_new_parsed (
      "(%@ai, @ax [], @ay [])",
      g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, numbers, 1 << 18, sizeof *numbers)));

  assert_answer_holds (SD_SOURCE_JOBS, body, SD_LARGEST_ANSWER / g_variant_get_size (body),
                       "more than 1024 MiB");
}

/* Polls that only add, each within the limit, cannot grow a table past it. */
static void
test_growing_table (void)
{
  g_autoptr (GVariant) end = g_variant_ref_sink (g_variant_new_parsed ("(@x 1, false, @as [])"));
  g_auto (SdAnswer) answer = sd_answer_start (SD_SOURCE_SWITCHES);
  SdFetched fetched = { 0 };
  GError *error = NULL;

  for (int i = 0; i <= SD_MOST_NODE_SETS; i++)
    {
      g_autofree char *key = g_strdup_printf ("%d", i);

      g_ptr_array_add (answer.changed,
                       sd_record_new (sd_source_type (answer.source), &(SdPair){ key }));
      if (i + 1 >= SD_MOST_NODE_SETS)
        {
          g_assert_true (sd_answer_apply (&answer, end, &fetched, &error)
                         == (i < SD_MOST_NODE_SETS));
          g_ptr_array_set_size (answer.changed, 0);
        }
    }
  assert_says (&error, "more than 20000");
  g_assert_cmpuint (fetched.records->len, ==, SD_MOST_NODE_SETS);
  sd_fetched_clear (&fetched);
}

static void
test_fields (void)
{
  g_autofree char *text = repeat ("x", "é", SD_LONGEST_FIELD);
  g_autoptr (GVariant) body = encode (
      SD_SOURCE_JOBS,
      &(SdJob){ "1", text, .nodelist = text, .cpus = -7, .memory = G_MAXINT64, .phase = 99,
                .flags = SD_JOB_GROUP | SD_JOB_BATCH, .uid = -9, .limit = G_MAXINT32 },
      2);
  g_autoptr (GPtrArray) records = sd_records_new (0);
  g_autoptr (GPtrArray) table = NULL;
  const SdJob *job;

  g_assert_true (sd_decode (sd_source_type (SD_SOURCE_JOBS), body, records, NULL));
  table = sd_records_merge (NULL, records, NULL);
  g_assert_cmpuint (table->len, ==, 1);
  job = table->pdata[0];
  g_assert_cmpuint (strlen (job->name), <, SD_LONGEST_FIELD + 8);
  g_assert_true (g_utf8_validate (job->name, -1, NULL) && g_str_has_suffix (job->name, "…"));
  g_assert_cmpstr (job->nodelist, ==, text);
  g_assert_true (job->cpus == SD_UNKNOWN && job->memory == SD_UNKNOWN);
  g_assert_true (job->phase == SD_PHASE_FINISHED && job->flags == SD_JOB_BATCH);
  g_assert_true (job->uid == -9 && job->limit == G_MAXINT32);
}

static gboolean
read_header (gpointer unused, void *buffer, gsize size, GError **error)
{
  g_assert_cmpuint (size, ==, SD_MESSAGE_HEADER);
  memcpy (buffer,
          (guint32[]){ GUINT32_TO_LE (SD_MESSAGE_MAX + 1), GUINT32_TO_LE (SD_MESSAGE_RECORDS) },
          size);
  return TRUE;
}

static void
test_message (void)
{
  GError *error = NULL;
  SdMessage kind;

  g_assert_null (sd_message_read (read_header, NULL, &kind, &error));
  assert_says (&error, "more than 64 MiB");
}

/* A line of 2 GiB. */
static void
test_log_line (void)
{
  g_autofree char *piece = g_strnfill (4 << 20, 'x');
  g_autoptr (GString) lines = g_string_new (NULL);
  SdLog log;

  sd_log_init (&log);
  for (int i = 0; i < 512; i++)
    sd_log_feed (&log, piece, 4 << 20, lines);
  sd_log_feed (&log, "\n", 1, lines);
  g_assert_cmpuint (lines->len, ==, strlen ("…\n") + SD_LONGEST_LOG_LINE);
  sd_log_clear (&log);
}

static void
test_script (void)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autofree char *script = repeat ("#!/bin/sh", "\n", SD_LARGEST_SCRIPT);
  g_autofree char *from_windows = repeat ("#", "\r\n", 100000);
  g_autofree char *clean = sd_script_clean (from_windows);

  assert_takes (sd_script_outlook (script, snapshot), "✕ The script is larger than 4 MiB.");
  /* At a cost that grew with the square of the lines, this would not end. */
  g_assert_cmpuint (strlen (clean), ==, strlen ("#") + 100000);
}

/* A file of nothing, which takes no room, and then @end. */
static void
write_huge_file (const char *path, const char *end)
{
  int fd = open (path, O_WRONLY | O_CREAT, 0600);

  g_assert_cmpint (pwrite (fd, end, strlen (end), HUGE_FILE), ==, strlen (end));
  close (fd);
}

static void
test_files (void)
{
  g_autofree char *state = g_dir_make_tmp ("sdeck-XXXXXX", NULL);
  g_autofree char *folder = g_build_filename (state, "sdeck", NULL);
  g_autofree char *path = g_build_filename (folder, "journal", NULL);
  g_autoptr (GKeyFile) values = g_key_file_new ();
  g_autoptr (GPtrArray) deeds = NULL;
  GError *error = NULL;

  g_setenv ("XDG_STATE_HOME", state, TRUE);
  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  write_huge_file (path, "\n1 ('a', 5, 'c', 'job-hold', '', {}, [('9', 0, '', {}, {})])\n");
  deeds = sd_journal_read (&error);
  assert_says (&error, "Only the latest 256 MiB");
  g_assert_cmpuint (deeds->len, ==, 1);
  g_assert_false (sd_settings_file_read (path, values, &error));
  assert_says (&error, "larger than 1 MiB");
  g_assert_true (!g_remove (path) && !g_remove (folder) && !g_remove (state));
}

int
main (int argc, char **argv)
{
  if (!__asan_init)
    g_assert_cmpint (setrlimit (RLIMIT_AS, &(struct rlimit){ 1 << 30, 1 << 30 }), ==, 0);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/bounds/hostlists", test_hostlists);
  g_test_add_func ("/bounds/filters", test_filters);
  g_test_add_func ("/bounds/records", test_records);
  g_test_add_func ("/bounds/answer-size", test_answer_size);
  g_test_add_func ("/bounds/growing-table", test_growing_table);
  g_test_add_func ("/bounds/fields", test_fields);
  g_test_add_func ("/bounds/message", test_message);
  g_test_add_func ("/bounds/log-line", test_log_line);
  g_test_add_func ("/bounds/script", test_script);
  g_test_add_func ("/bounds/files", test_files);
  return g_test_run ();
}
