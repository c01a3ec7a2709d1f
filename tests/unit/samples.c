/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "samples.h"

#include "core/text.h"

#define RUNNING .state = "RUNNING", .phase = SD_PHASE_RUNNING, .reason = "None"
#define WAITING .state = "PENDING", .phase = SD_PHASE_PENDING
#define ANN .user = "ann", .uid = 1000
#define BOB .user = "bob", .uid = 1001

/* clang-format off */
static const SdJob jobs[] = {
  { "9", "Train Net", ANN, RUNNING, .partition = "gpu", .nodelist = "g1", .job_id = 9, .tasks = 1,
    .cpus = 10, .gpus = 2, .memory = 131072, .limit = 2 * SD_HOUR, .clock_start = NOW - SD_HOUR },
  { "10", "Größe", BOB, RUNNING, .partition = "cpu", .nodelist = "c[01-02]", .job_id = 10,
    .tasks = 1, .cpus = 12, .memory = 500, .limit = SD_UNLIMITED, .clock_start = NOW - 90 },
  { "11", "=a,\"b\"\n\033[m", BOB, WAITING, .reason = "JobHeldUser", .partition = "cpu,gpu",
    .job_id = 11, .tasks = 1, .cpus = 1, .memory = SD_UNKNOWN, .limit = SD_UNKNOWN, .nice = -5 },
  { "12_1", "sweep", ANN, .state = "FAILED", .phase = SD_PHASE_FINISHED, .partition = "cpu",
    .nodelist = "c10", .job_id = 13, .family = 12, .tasks = 1, .cpus = 2, .memory = 1024, .ran = 5,
    .limit = 600 },
  { "12_2", "sweep", ANN, RUNNING, .partition = "cpu", .nodelist = "c02", .job_id = 14,
    .family = 12, .tasks = 1, .cpus = 2, .memory = 1024, .limit = 600, .clock_start = NOW - 30 },
  { "12_[]", "sweep", ANN, WAITING, .reason = "Resources", .partition = "cpu", .priority = 1,
    .task_list = "3-9:2%1", .job_id = 12, .family = 12, .tasks = 4, .cpus = 2, .memory = 1024,
    .limit = 600 },
};

static const SdNodeRecord nodes[] = {
  { "c01", "ALLOCATED", .cpus = 8, .cpus_used = 8, .memory = 1000, .memory_used = 250, .load = 790 },
  { "c02", "MIXED+DRAIN", "fan", .cpus = 8, .cpus_used = 6, .memory = 2000, .memory_used = 1274 },
  { "c03", "IDLE+DRAIN", "fan", .cpus = 8, .memory = 1000 },
  { "c04", "DOWN+NOT_RESPONDING", "PSU", .cpus = 8, .memory = 1000, .load = SD_UNKNOWN },
  { "c10", "IDLE", .cpus = 8, .cpus_reserved = 1, .memory = 1000, .memory_reserved = 100,
    .load = SD_UNKNOWN, .gres = "(null)", .gres_used = "gpu:0,mps:0" },
  { "g1", "MIXED", .cpus = 16, .cpus_used = 10, .memory = 262144, .memory_used = 131072,
    .load = 4600, .gres = "gpu:v100:4,mps:v100:400",
    .gres_used = "gpu:v100:2(IDX:0,2),mps:v100:0(IDX:N/A)" },
};

static const SdPartitionRecord partitions[] = {
  { "cpu", "UP", "c[01-04],unseen" },
  { "gpu", "UP", "c01,g1" },
};
/* clang-format on */

static const SdSession session[] = { { "sample", "ann", .uid = 1000 } };

void
sample_fill (SdFetched *fetched, SdSource source, gconstpointer drafts, guint count)
{
  const SdRecordType *type = sd_source_type (source);

  fetched[source] = (SdFetched){ sd_records_new (count), NOW, 1 };
  for (guint i = 0; i < count; i++)
    g_ptr_array_add (fetched[source].records,
                     sd_record_new (type, (const char *) drafts + i * type->size));
}

SdSnapshot *
sample_snapshot (void)
{
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  SdSnapshot *snapshot;

  sample_fill (fetched, SD_SOURCE_SESSION, session, G_N_ELEMENTS (session));
  sample_fill (fetched, SD_SOURCE_JOBS, jobs, G_N_ELEMENTS (jobs));
  sample_fill (fetched, SD_SOURCE_NODES, nodes, G_N_ELEMENTS (nodes));
  sample_fill (fetched, SD_SOURCE_PARTITIONS, partitions, G_N_ELEMENTS (partitions));
  snapshot = sd_snapshot_new (fetched);
  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
  return snapshot;
}

char *
sample_keys (const SdView *view)
{
  GString *keys = g_string_new (NULL);

  for (guint i = 0; i < view->rows->len; i++)
    sd_append_item (keys, " ", "%s", sd_row_key (sd_view_row (view, i)->item));
  return g_string_free (keys, FALSE);
}

void
sample_append_taken (GString *out, char *text)
{
  g_string_append (out, text ? text : "(null)");
  g_free (text);
}

char *
sample_noise (GRand *random, const char *pieces)
{
  g_auto (GStrv) choices = g_strsplit (pieces, "|", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (int left = g_rand_int_range (random, 0, 13); left; left--)
    if (g_rand_int_range (random, 0, 10))
      g_string_append (text, choices[g_rand_int_range (random, 0, g_strv_length (choices))]);
    else
      g_string_append_c (text, g_rand_int_range (random, 1, 256));
  return g_utf8_make_valid (text->str, -1);
}
