/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Times the diagnosis of waiting jobs, and the search for room, on the cluster of SLURM_CONF.
 * Prints rows of a Markdown table. */
#include "client/agent.h"
#include "core/answers/room.h"
#include "core/answers/why.h"

#define JOBS 200
#define ROUNDS 5

static const char *const shapes[] = {
  "cpus=1",
  "cpus=16 memory=64G time=2:00:00",
  "nodes=32 cpus=64 time=1-0 features=milan&ib",
  "cpus=8 gpus=2 memory=100G",
  "cpus=4 memory=2T",
};

static SdSnapshot *
fetch_snapshot (void)
{
  g_autoptr (SdAgent) agent = sd_agent_new (NULL);
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  SdSnapshot *snapshot;

  for (SdSource source = 0; source < SD_N_POLLED; source++)
    sd_agent_fetch (agent, &(SdRequest){ source, TRUE, TRUE }, &fetched[source], NULL);
  snapshot = sd_snapshot_new (fetched);
  for (SdSource source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
  return snapshot;
}

/* The benchmark's jobs are held, which is quickly told. These take the whole way: as they are,
 * or grown until they do not fit, so that changes are searched for too. */
static SdJob
as_queued (const SdJob *held, guint serial, const SdSnapshot *snapshot)
{
  SdJob job = *held;

  job.reason = "Resources";
  job.priority = 1;
  job.eligible = job.submit;
  if (serial % 2)
    {
      job.min_nodes = job.max_nodes = job.nodes = job.processes
          = snapshot->fetched[SD_SOURCE_NODES].records->len * 2 / 5;
      job.cpus = job.processes * job.cpus_per_process;
    }
  return job;
}

static void
note (GArray *times, gint64 began)
{
  gint64 taken = g_get_monotonic_time () - began;

  g_array_append_val (times, taken);
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
report (const char *label, GArray *times)
{
  guint middle = times->len / 2;

  g_assert_cmpuint (times->len, >, 0);
  g_array_sort (times, compare);
  g_print ("| %s | %u | %.1f | %.1f |\n", label, times->len,
           g_array_index (times, gint64, middle) / 1e3,
           g_array_index (times, gint64, times->len - 1) / 1e3);
}

int
main (void)
{
  g_autoptr (SdSnapshot) snapshot = fetch_snapshot ();
  g_autoptr (GArray) diagnoses = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_autoptr (GArray) searches = g_array_new (FALSE, FALSE, sizeof (gint64));
  GPtrArray *jobs = snapshot->fetched[SD_SOURCE_JOBS].records;

  g_assert_nonnull (jobs);
  for (guint i = 0; i < jobs->len; i += jobs->len / JOBS + 1)
    if (((const SdJob *) jobs->pdata[i])->phase == SD_PHASE_PENDING)
      {
        SdJob job = as_queued (jobs->pdata[i], diagnoses->len, snapshot);
        gint64 began = g_get_monotonic_time ();

        sd_why_free (sd_why_new (snapshot, &job, NULL));
        note (diagnoses, began);
      }
  for (guint i = 0; i < ROUNDS * G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (GVariant) shape = sd_room_parse (shapes[i % G_N_ELEMENTS (shapes)], NULL);
      gint64 began = g_get_monotonic_time ();

      g_assert_nonnull (shape);
      g_ptr_array_unref (sd_room_search (snapshot, shape));
      note (searches, began);
    }
  report ("Diagnosis of a waiting job", diagnoses);
  report ("Search for room", searches);
  return 0;
}
