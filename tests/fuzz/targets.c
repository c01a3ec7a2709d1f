/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The targets, each with the properties that must hold for any input. */
#include "client/journal.h"
#include "core/actions/preview.h"
#include "core/answers/room.h"
#include "core/error.h"
#include "core/gres.h"
#include "core/hostlist.h"
#include "core/life/log.h"
#include "core/life/output.h"
#include "core/life/script.h"
#include "fuzz.h"
#include "protocol/answer.h"
#include "protocol/message.h"

#include <string.h>

/* Either it is accepted, or there is a message that can be shown. */
static void
check_outcome (gboolean accepted, GError **error)
{
  g_assert_true (accepted == !*error);
  fuzz_check_text (*error ? (*error)->message : NULL);
  g_clear_error (error);
}

static void
run_filter (const char *bytes, gsize size)
{
  static const SdPage *const pages[] = { &sd_jobs_page, &sd_nodes_page };
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_autofree char *quoted = sd_filter_text_set (&sd_jobs_page, "", "name", text);
  g_autofree char *unquoted = sd_filter_text_get (&sd_jobs_page, quoted, "name");
  GError *error = NULL;

  if (unquoted || size < 1000)
    g_assert_cmpstr (unquoted, ==, text);
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      g_autoptr (SdFilter) filter = sd_filter_new (pages[i], text, NOW, &error);
      g_autofree char *edited = sd_filter_text_set (pages[i], text, "state", "x");

      check_outcome (filter != NULL, &error);
      fuzz_check_text (edited);
      sd_view_unref (sd_view_new (fuzz_snapshot (), &(SdQuery){ pages[i], TRUE, filter }));
    }
}

static void
run_hostlist (const char *bytes, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_autoptr (GHashTable) names = sd_name_set_new ();
  g_autoptr (GHashTable) again = sd_name_set_new ();
  g_autofree char *folded = NULL;
  GError *error = NULL;
  int count = sd_hostlist_count (text, &error);

  check_outcome (count >= 0, &error);
  /* Longer lists only take longer. */
  if (count < 2000)
    g_assert_true (sd_hostlist_add_to (text, names, NULL) == (count >= 0));
  g_assert_cmpint (g_hash_table_size (names), <=, MAX (count, 0));
  g_assert_true (sd_hostlist_add_to (folded = sd_hostlist_from_set (names), again, NULL));
  g_assert_cmpuint (g_hash_table_size (again), ==, g_hash_table_size (names));
  g_assert_true (sd_hostlist_add_to (folded, names, NULL));
  g_assert_cmpuint (g_hash_table_size (again), ==, g_hash_table_size (names));
  if (sd_task_list_count (text) > 0)
    {
      g_autofree char *both = sd_task_lists_intersect (text, "7");

      g_assert_cmpstr (both, ==, sd_task_list_has (text, 7) ? "7" : "");
    }
}

static void
run_gres (const char *bytes, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_autoptr (GString) types = g_string_new (NULL);
  SdGres gres;

  for (const char *at = text; sd_gres_next (&at, &gres);)
    {
      fuzz_check_text (gres.name);
      fuzz_check_text (gres.type);
      g_assert_cmpint (gres.count, >=, 0);
    }
  g_assert_cmpint (sd_gres_count (text, "gpu", NULL), >=, sd_gres_count (text, "gpu", "a100"));
  g_assert_cmpint (sd_tres_count (text, "mem"), >=, SD_UNKNOWN);
  g_assert_cmpint (sd_tres_gpus (text), >=, SD_UNKNOWN);
  sd_gpu_types_add (types, text);
}

/* What is read and written again reads as the same. */
static void
run_units (const char *bytes, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GVariant) shape = NULL;
  GError *error = NULL;
  gint64 whole = SD_UNKNOWN, again;
  double real = 0;

  check_outcome (sd_parse_duration (text, &whole, &error), &error);
  sd_append_clock (out, MAX (whole, 0));
  g_assert_true (sd_parse_duration (out->str, &again, NULL) && again == MAX (whole, 0));
  whole = NOW;
  check_outcome (sd_parse_time (text, NOW, &whole, &error), &error);
  sd_append_timestamp (g_string_truncate (out, 0), whole);
  g_assert_true (sd_parse_time (out->str, NOW, &again, NULL) && again == whole);
  check_outcome (sd_parse_size (text, &real, &error), &error);
  g_assert_true (real >= 0);
  check_outcome (sd_parse_number (text, &real, &error), &error);
  check_outcome ((shape = sd_room_parse (text, &error)) != NULL, &error);
  if (shape && sd_room_check (shape, fuzz_snapshot (), NULL))
    g_ptr_array_unref (sd_room_search (fuzz_snapshot (), shape));
}

static void
run_pattern (const char *bytes, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  SdOutputNames names = { 13, 12, (int) (size % 3) - 1, text, "ann", "/w", "c[1-2]", text, "" };
  g_autofree char *glob = NULL;
  g_autofree char *path = sd_output_path (&names, size % 2, &glob);

  g_assert_true (g_path_is_absolute (path));
  fuzz_check_text (path);
  fuzz_check_text (glob);
}

static void
run_script (const char *bytes, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (bytes, -1);
  g_autofree char *clean = sd_script_clean (text);
  g_autofree char *outlook = sd_script_outlook (clean, fuzz_snapshot ());

  g_assert_null (strstr (clean, "\r\n"));
  fuzz_check_text (outlook);
}

static char *
read_log (const char *bytes, gsize size, gsize piece)
{
  GString *text = g_string_new (NULL);
  SdLog log;

  sd_log_init (&log);
  for (gsize at = 0; at < size; at += piece)
    sd_log_feed (&log, bytes + at, MIN (piece, size - at), text);
  g_assert_cmpuint (log.unfinished->len, <=, SD_LONGEST_LOG_LINE);
  sd_log_append_unfinished (&log, text);
  sd_log_clear (&log);
  g_assert_true (g_utf8_validate (text->str, text->len, NULL));
  return g_string_free (text, FALSE);
}

/* It does not matter in which pieces the bytes arrive. */
static void
run_log (const char *bytes, gsize size)
{
  g_autofree char *whole = read_log (bytes, size, size);
  g_autofree char *pieced = read_log (bytes, size, size % 7 + 1);

  if (size <= SD_LONGEST_LOG_LINE)
    g_assert_cmpstr (whole, ==, pieced);
  g_assert_null (strpbrk (whole, "\033\r\b"));
}

static void
run_journal (const char *bytes, gsize size)
{
  g_autoptr (GPtrArray) deeds = sd_deeds_new ();
  g_autoptr (GPtrArray) orders = NULL;

  sd_journal_parse (bytes, size, deeds);
  fuzz_tour_page (fuzz_snapshot (), &sd_journal_page, deeds);
  sd_preview_free (sd_preview_undo (deeds, fuzz_snapshot ()->session));
  orders = sd_deeds_undo (deeds, fuzz_snapshot ()->session);
  for (guint i = 0; i < orders->len; i++)
    g_free (sd_order_command (orders->pdata[i], ""));
}

static void
run_records (const char *bytes, gsize size)
{
  g_autoptr (GPtrArray) bodies = fuzz_cluster_encode (bytes);

  fuzz_cluster_tour (bodies);
}

static gboolean
read_bytes (gpointer source, void *buffer, gsize size, GError **error)
{
  GString *left = source;

  if (size > left->len)
    return sd_fail (error, SD_ERROR_AGENT, "The input has ended.");
  if (size)
    memcpy (buffer, left->str, size);
  g_string_erase (left, 0, size);
  return TRUE;
}

static void
end_answer (GVariant *body)
{
  g_auto (SdAnswer) answer = sd_answer_start (SD_SOURCE_JOBS);
  SdFetched fetched[SD_N_SOURCES] = { { 0 } };

  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_copy (&fetched[source], &fuzz_snapshot ()->fetched[source]);
  g_assert_true (sd_answer_apply (&answer, body, &fetched[SD_SOURCE_JOBS], NULL));
  fuzz_tour (fetched);
  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
}

/* The number of a table, and then a message as it comes through the pipe. */
static void
run_message (const char *bytes, gsize size)
{
  g_autoptr (GString) left = g_string_new_len (bytes + 1, MAX (size, 1) - 1);
  g_autoptr (GPtrArray) bodies = NULL;
  GError *error = NULL;
  SdMessage kind;
  g_autoptr (GVariant) body = sd_message_read (read_bytes, left, &kind, &error);

  check_outcome (body != NULL, &error);
  if (body)
    g_free (g_variant_print (body, FALSE));
  if (body && kind == SD_MESSAGE_FETCHED)
    end_answer (body);
  if (!body || kind != SD_MESSAGE_RECORDS)
    return;
  bodies = fuzz_cluster_encode ("");
  g_variant_unref (bodies->pdata[(guchar) *bytes % SD_N_SOURCES]);
  bodies->pdata[(guchar) *bytes % SD_N_SOURCES] = g_variant_ref (body);
  fuzz_cluster_tour (bodies);
}

const FuzzTarget fuzz_targets[] = {
  { "filter", run_filter, 500 },
  { "hostlist", run_hostlist, 500 },
  { "gres", run_gres, 3000 },
  { "units", run_units, 200 },
  { "pattern", run_pattern, 2000 },
  { "script", run_script, 500 },
  { "log", run_log, 2000 },
  { "journal", run_journal, 200 },
  { "message", run_message, 30 },
  { "records", run_records, 60 },
  { 0 },
};
