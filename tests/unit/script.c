/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/script.h"

#include "samples.h"

#include <string.h>

static void
test_clean (void)
{
  assert_takes (sd_script_clean ("\xef\xbb\xbf\r\n #!/bin/sh\r\na\r\r\n\r\nb\r"),
                "#!/bin/sh\na\n\nb\n");
  assert_takes (sd_script_clean ("#!/bin/sh\ntr -d '\r' é \n"), "#!/bin/sh\ntr -d '\r' é \n");
  assert_takes (sd_script_clean ("#!/bin/sh\r\ra\r"), "#!/bin/sh\n\na\n");
  assert_takes (sd_script_clean (""), "");
}

/* Two idle nodes of 8 CPUs and 4 GiB in the default partition; one with 2 GPUs in another. */
static char *
outlook_of (const char *script)
{
  /* clang-format off */
  static const SdNodeRecord nodes[] = {
    { "c1", "IDLE", .cpus = 8, .sockets = 1, .cores = 8, .threads = 1, .memory = 4096 },
    { "c2", "IDLE", .cpus = 8, .sockets = 1, .cores = 8, .threads = 1, .memory = 4096 },
    { "g1", "IDLE", .cpus = 4, .sockets = 1, .cores = 4, .threads = 1, .memory = 9000,
      .gres = "gpu:a100:2" },
  };
#define PLAIN .max_nodes = SD_UNLIMITED, .max_cpus_per_node = SD_UNLIMITED, \
  .default_time = SD_UNKNOWN, .default_memory = 100, .max_memory = SD_UNKNOWN
  static const SdPartitionRecord partitions[] = {
    { "cpu", "UP", "c[1-2]", PLAIN, .max_time = SD_DAY, .flags = SD_PARTITION_DEFAULT },
    { "gpu", "UP", "g1", PLAIN, .max_time = SD_HOUR },
  };
  static const SdSession session = { "sample", "ann", .uid = 1000, .flags = SD_SITE_COUNTS_MEMORY,
    .default_memory = SD_UNKNOWN, .max_memory = SD_UNKNOWN };
  /* clang-format on */
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  g_autoptr (SdSnapshot) snapshot = NULL;
  g_autofree char *clean = sd_script_clean (script);

  sample_fill (fetched, SD_SOURCE_SESSION, &session, 1);
  sample_fill (fetched, SD_SOURCE_NODES, nodes, G_N_ELEMENTS (nodes));
  sample_fill (fetched, SD_SOURCE_PARTITIONS, partitions, G_N_ELEMENTS (partitions));
  snapshot = sd_snapshot_new (fetched);
  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
  return sd_script_outlook (clean, snapshot);
}

#define CPU "✓ It fits in partition cpu now: 2 nodes have room."
#define GPU "✓ It fits in partition gpu now: 1 node has room."
#define ALSO_GPU "\n✓ It would also fit in partition gpu: 1 node has room."

static void
test_spellings (void)
{
  static const char *const scripts[] = {
    "#SBATCH -c8",
    "#SBATCH -c 8\r\n#SBATCH --mem=4G\r\n",
    "#SBATCH\t--cpus-per-task 8 # it's -p gpu",
    "#!/bin/sh\n\n  # note\n#SBATCH -J 'a -p gpu' --cpus-per-task=\"8\"\n##SBATCH -p gpu",
    "#SBATCH -c99\n#SBATCH -c8\nhostname\n#SBATCH -p gpu",
    "#SBATCH --mem=1G# of -p gpu\n#SBATCH -t 61",
    "#SBATCH --cpus-per=8",
    "#SBATCH --tasks-per-node=8",
    "#SBATCH -Hc8",
    "#SBATCH --nodes=2",
  };

  assert_takes (outlook_of ("#!/bin/sh\n"), CPU ALSO_GPU);
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_test_message ("%s", scripts[i]);
      assert_takes (outlook_of (scripts[i]), CPU);
    }
  assert_takes (outlook_of ("#SBATCH -p gpu --gres=gpu:2"), GPU);
  assert_takes (outlook_of ("#SBATCH --part gpu -G a100:2"), GPU);
}

static void
test_misfits (void)
{
  static const char *const misfits[][2] = {
    { "#SBATCH -c9", "✕" },
    { "#SBATCH --mem=5G", ALSO_GPU },
    { "#SBATCH -c4 --mem-per-cpu=2G", ALSO_GPU },
    { "#SBATCH --gpus-per-node=1", ALSO_GPU },
    { "#SBATCH -p gpu -n2 --gpus-per-task=2", "✕" },
    { "#SBATCH --time=2-0", "✕" },
    { "#SBATCH --mem=lots", "“lots” is not a size" },
    { "#SBATCH -p gpus -c9", "no partition “gpus”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (misfits); i++)
    {
      g_autofree char *outlook = outlook_of (misfits[i][0]);

      if (strstr (outlook, "It fits") || !strstr (outlook, misfits[i][1]))
        g_error ("%s: %s", misfits[i][0], outlook);
    }
}

static void
test_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 1000; round++)
    {
      g_autofree char *noise = sample_noise (
          random,
          " -N| -n| -c| -G| -t| -w| -C| --mem| --|=| |'|\\|#|-|:|[|0|2|2147483647|\n#SBATCH");
      g_autofree char *script = g_strconcat ("#SBATCH ", noise, NULL);
      g_autofree char *outlook = outlook_of (script);

      g_assert_true (g_utf8_validate (outlook, -1, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/script/clean", test_clean);
  g_test_add_func ("/script/spellings", test_spellings);
  g_test_add_func ("/script/misfits", test_misfits);
  g_test_add_func ("/script/noise", test_noise);
  return g_test_run ();
}
