/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "protocol/codec.h"
#include "core/error.h"
#include "protocol/message.h"
#include "samples.h"

#include <string.h>
#include <unistd.h>

#define JOB_TYPE (sd_source_type (SD_SOURCE_JOBS))

static gboolean
read_bytes (gpointer source, void *buffer, gsize size, GError **error)
{
  GByteArray *bytes = source;

  if (size > bytes->len)
    return sd_fail (error, SD_ERROR_AGENT, "The input has ended.");
  if (size)
    {
      memcpy (buffer, bytes->data, size);
      g_byte_array_remove_range (bytes, 0, size);
    }
  return TRUE;
}

/* Two jobs, as they would come through the pipe. */
static GByteArray *
encode (void)
{
  SdJob job = { "1", "caf\xe9", .memory = G_MAXUINT32, .nice = -5 };
  GByteArray *bytes = g_byte_array_set_size (g_byte_array_new (), 4096);
  SdEncoder encoder;
  guint64 digest;
  int ends[2];

  sd_encoder_init (&encoder, JOB_TYPE);
  digest = sd_encoder_add (&encoder, &job);
  g_assert_cmpuint (sd_encoder_add (&encoder, &job), ==, digest);
  sd_encoder_drop_latest (&encoder);
  job.key = "2";
  g_assert_cmpuint (sd_encoder_add (&encoder, &job), !=, digest);
  g_assert_cmpint (pipe (ends), ==, 0);
  g_assert_true (sd_message_write (ends[1], SD_MESSAGE_RECORDS, sd_encoder_take (&encoder), NULL));
  g_byte_array_set_size (bytes, read (ends[0], bytes->data, bytes->len));
  sd_encoder_clear (&encoder);
  close (ends[0]);
  close (ends[1]);
  return bytes;
}

static GPtrArray *
decode (GByteArray *bytes, GError **error)
{
  SdMessage kind;
  g_autoptr (GVariant) body = sd_message_read (read_bytes, bytes, &kind, error);
  g_autoptr (GPtrArray) records = sd_records_new (0);

  if (!body || (kind == SD_MESSAGE_RECORDS && !sd_decode (JOB_TYPE, body, records, error)))
    return NULL;
  return g_steal_pointer (&records);
}

static void
test_round_trip (void)
{
  g_autoptr (GByteArray) bytes = encode ();
  g_autoptr (GPtrArray) records = decode (bytes, NULL);
  const SdJob *job = records->pdata[1];

  g_assert_cmpuint (records->len, ==, 2);
  g_assert_cmpstr (job->key, ==, "2");
  g_assert_cmpstr (job->name, ==, "caf\ufffd");
  g_assert_cmpstr (job->comment, ==, "");
  g_assert_cmpint (job->memory, ==, G_MAXUINT32);
  g_assert_cmpint (job->nice, ==, -5);
}

static void
test_truncated (void)
{
  g_autoptr (GByteArray) whole = encode ();

  for (guint size = 0; size < whole->len; size++)
    {
      g_autoptr (GByteArray) bytes = g_byte_array_set_size (encode (), size);
      g_autoptr (GError) error = NULL;

      g_assert_null (decode (bytes, &error));
      g_assert_error (error, SD_ERROR, SD_ERROR_AGENT);
    }
}

static void
test_short_record (void)
{
  g_autoptr (GVariant) body = g_variant_ref_sink (g_variant_new_parsed ("([1], [@x 2], b'key')"));
  g_autoptr (GPtrArray) records = sd_records_new (0);

  g_assert_false (sd_decode (JOB_TYPE, body, records, NULL));
  g_assert_cmpuint (records->len, ==, 0);
}

static void
test_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (GByteArray) bytes = encode ();
      g_autoptr (GPtrArray) records = NULL;
      g_autoptr (GError) error = NULL;

      for (int i = 0; i <= round % 20; i++)
        bytes->data[g_rand_int_range (random, 0, bytes->len)] = g_rand_int (random);
      records = decode (bytes, &error);
      g_assert_true (!records != !error);
      for (guint i = 0; records && i < records->len; i++)
        g_assert_true (g_utf8_validate (((SdJob *) records->pdata[i])->name, -1, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/codec/round-trip", test_round_trip);
  g_test_add_func ("/codec/truncated", test_truncated);
  g_test_add_func ("/codec/short-record", test_short_record);
  g_test_add_func ("/codec/noise", test_noise);
  return g_test_run ();
}
