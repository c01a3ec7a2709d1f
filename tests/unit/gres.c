/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/gres.h"
#include "core/pages/usage.h"
#include "samples.h"

#define MIG "gpu:nvidia_h200_nvl_4g.71gb:2(S:0),gpu:1g.10gb:7(S:1)"

static void
test_counts (void)
{
  static const struct
  {
    const char *list, *name, *type;
    gint64 count;
  } cases[] = {
    { "gpu:4(S:0-1)", "gpu", NULL, 4 },
    { "gpu:(null):3(IDX:0,2-3)", "gpu", "", 3 },
    { "gpu:a100:0(IDX:N/A)", "gpu", NULL, 0 },
    { "gpu:0", "gpu", NULL, 0 },
    { "", "gpu", NULL, 0 },
    { "(null)", "gpu", NULL, 0 },
    { "gpu:a100:2,gpu:t4:1", "gpu", "t4", 1 },
    { MIG, "gpu", NULL, 9 },
    { MIG, "gpu", "1g.10gb", 7 },
    { "gpu:1080:4", "gpu", "1080", 4 },
    { "gres:gpu:a100", "gpu", "a100", 1 },
    { "gres/gpu:2", "gpu", NULL, 2 },
    { "gpumem:16G,mps:v100:400", "gpu", NULL, 0 },
    { "tmp:800G,bw:lustre:no_consume:4M", "tmp", NULL, G_GINT64_CONSTANT (800) << 30 },
    { "tmp:800G,bw:lustre:no_consume:4M", "bw", "lustre", 4 << 20 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (sd_gres_count (cases[i].list, cases[i].name, cases[i].type), ==,
                     cases[i].count);
}

static void
test_tres (void)
{
  g_assert_cmpint (sd_tres_gpus ("cpu=1,gres/gpu=1,gres/gpu:a100=1"), ==, 1);
  g_assert_cmpint (sd_tres_gpus ("gres/gpu:a100=1,gres/gpu:t4=2,gres/gpumem=4G"), ==, 3);
  g_assert_cmpint (sd_tres_gpus ("cpu=4,gres/gpumem=4G"), ==, SD_UNKNOWN);
  g_assert_cmpint (sd_tres_count ("gres/gpumem=4G,mem=1.50G", "mem"), ==, 1536);
  g_assert_cmpint (sd_tres_count ("mem=500", "mem"), ==, 500);
  g_assert_cmpint (sd_tres_count ("vmem=1G", "mem"), ==, SD_UNKNOWN);
  assert_appends (sd_gpu_types_add (out, "gpu:t4:1(S:0),gpu:2,mps:a:1,gpu:t4:1(S:1)"), "t4");
}

static void
assert_use (const char *total, const char *used, const char *expected)
{
  const SdNode *node = &(SdNode){ .gres = total, .gres_used = used };

  assert_appends (sd_append_gres_use (out, &node, 1, TRUE), expected);
}

static void
test_use_is_paired_by_type (void)
{
  assert_use ("gpu:4(S:0-1)", "gpu:(null):3(IDX:0,2-3)", "gpu 1 of 4 free");
  assert_use ("gpu:a100:2,gpu:t4:1", "gpu:t4:1(IDX:2),gpu:a100:0(IDX:N/A)",
              "a100 2 of 2 free, t4 0 of 1 free");
  assert_use ("gpu:t4:1(S:0),gpu:t4:1(S:1)", "gpu:t4:1(IDX:0)", "t4 1 of 2 free");
  assert_use (MIG, "gpu:1g.10gb:3(IDX:2-4),gpu:nvidia_h200_nvl_4g.71gb:0(IDX:N/A)",
              "nvidia_h200_nvl_4g.71gb 2 of 2 free, 1g.10gb 4 of 7 free");
  assert_use ("bw:lustre:no_consume:4M", "bw:lustre:0", "");
  assert_use ("gpu:v100:4,mps:v100:400", "gpu:v100:2(IDX:0,2),mps:v100:0(IDX:N/A)",
              "v100 2 of 4 free, mps:v100 400 of 400 free");
  assert_use ("(null)", "gpu:0,mps:0", "");
}

static void
test_noise (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 20000; round++)
    {
      g_autofree char *text = sample_noise (
          random, "gpu|gres/|gres/gpu|:|=|,|(|)|(null)|(CNT:|4|.|P|mem=|99999999999999999999");

      g_assert_cmpint (sd_gres_count (text, "gpu", NULL), >=, 0);
      g_assert_cmpint (sd_tres_gpus (text), >=, SD_UNKNOWN);
      g_assert_cmpint (sd_tres_count (text, "mem"), >=, SD_UNKNOWN);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gres/counts", test_counts);
  g_test_add_func ("/gres/tres", test_tres);
  g_test_add_func ("/gres/use-is-paired-by-type", test_use_is_paired_by_type);
  g_test_add_func ("/gres/noise", test_noise);
  return g_test_run ();
}
