/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/job.h"
#include "core/reasons.h"
#include "samples.h"

#include <string.h>

static void
test_node_conditions (void)
{
  static const struct
  {
    const char *state;
    SdCondition condition;
  } cases[] = {
    { "IDLE", SD_NODE_IDLE },
    { "MIXED+PLANNED", SD_NODE_MIXED },
    { "ALLOCATED+DRAIN", SD_NODE_DRAINING },
    { "IDLE+COMPLETING+DRAIN", SD_NODE_DRAINING },
    { "IDLE+DRAIN+MAINTENANCE+RESERVED", SD_NODE_DRAINED },
    { "IDLE+DRAIN+INVALID_REG", SD_NODE_DRAINED },
    { "IDLE+MAINTENANCE+RESERVED", SD_NODE_MAINTENANCE },
    { "IDLE+NOT_RESPONDING", SD_NODE_SILENT },
    { "IDLE+CLOUD+POWERED_DOWN+NOT_RESPONDING", SD_NODE_ASLEEP },
    { "IDLE+POWER_DOWN", SD_NODE_IDLE },
    { "DOWN+DRAIN", SD_NODE_DOWN },
    { "DOWN+REBOOT_ISSUED", SD_NODE_CHANGING },
    { "MIXED+FAIL", SD_NODE_FAILING },
    { "FUTURE", SD_NODE_UNKNOWN },
    { "", SD_NODE_UNKNOWN },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (sd_node_condition (cases[i].state), ==, cases[i].condition);
}

static void
assert_node_label (const char *state, const char *label)
{
  const SdNode node = { .state = state, .condition = sd_node_condition (state) };
  g_auto (SdCell) cell = { 0 };

  sd_cell_init (&cell, NULL, NOW);
  sd_cell_show (&cell, sd_page_column (&sd_nodes_page, "state", NULL), &node);
  g_assert_cmpstr (cell.label->str, ==, label);
}

static void
test_no_flag_is_lost (void)
{
  assert_node_label ("MIXED+DRAIN", "Draining");
  assert_node_label ("IDLE+DRAIN+MAINTENANCE", "Drained, maintenance");
  assert_node_label ("DOWN+NOT_RESPONDING", "Down, not responding");
  assert_node_label ("IDLE+NEW_FLAG", "Idle, new flag");
  assert_node_label ("IDLE+DRAIN+INVALID_REG", "Drained, invalid reg");
}

static void
test_reasons (void)
{
  static const struct
  {
    const char *code, *label, *explanation;
  } cases[] = {
    { "ReqNodeNotAvail, UnavailableNodes:n1", "Nodes unavailable", "drained" },
    { "QOSNotAllowed", "QOS not allowed", "may not be used" },
    { "QOSMaxCpuPerUserLimit", "QOS limit: CPUs", "its owner" },
    { "QOSMaxMemoryPerNode", "QOS limit: memory", "on one node" },
    { "QOSMaxWallDurationPerJobLimit", "QOS limit: run time", "one job" },
    { "QOSMinGRES", "QOS limit: GPUs or other GRES", "minimum" },
    { "MaxNodePerAccount", "QOS limit: nodes", "its account" },
    { "AssocGrpCPURunMinutesLimit", "Account limit: CPUs", "time they have left" },
    { "AssocGrpBillingMinutes", "Account limit: billing units", "budget" },
    { "AssocMaxSubmitJobLimit", "Account limit: submitted jobs", "the account" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      assert_appends (sd_reason_label (out, cases[i].code), cases[i].label);
      g_assert_true (sd_reason_explain (text, cases[i].code));
      g_assert_nonnull (strstr (text->str, cases[i].explanation));
    }
  assert_appends (sd_reason_label (out, "Novel%s"), "Novel%s");
  assert_appends (g_assert_false (sd_reason_explain (out, "Novel")), "");
}

static void
test_every_limit_names_its_resource (void)
{
  static const char *const patterns[]
      = { "AssocGrp%s",       "AssocGrp%sMinutes", "AssocGrp%sRunMinutes",
          "AssocMax%sPerJob", "AssocMax%sPerNode", "AssocMax%sMinutesPerJob",
          "QOSGrp%sLimit",    "QOSMax%sPerUser",   "QOSMax%sPerJob",
          "QOSMax%sPerNode",  "QOSMin%s",          "Max%sPerAccount" };
  static const char *const things[][2]
      = { { "Cpu", "CPUs" },         { "Mem", "memory" },       { "Node", "nodes" },
          { "GRES", "GPUs" },        { "License", "licences" }, { "Energy", "energy" },
          { "BB", "burst buffers" }, { "Billing", "billing" },  { "Unknown", "resources" } };

  for (guint p = 0; p < G_N_ELEMENTS (patterns); p++)
    for (guint t = 0; t < G_N_ELEMENTS (things); t++)
      {
        g_autofree char *code = g_strdup_printf (patterns[p], things[t][0]);
        g_autoptr (GString) text = g_string_new (NULL);

        g_assert_true (sd_reason_explain (text, code));
        g_assert_nonnull (strstr (text->str, things[t][1]));
      }
}

static void
assert_exit (const char *state, int status, const char *expected)
{
  const SdJob job = { .state = state, .phase = SD_PHASE_FINISHED, .exit_status = status };

  assert_appends (sd_job_append_exit (out, &job), expected);
}

static void
test_state_decides_the_outcome (void)
{
  assert_exit ("FAILED", 256, "exit code 1");
  assert_exit ("FAILED", 9, "signal 9 (Killed)");
  assert_exit ("COMPLETED", 0, "exit code 0");
  assert_exit ("TIMEOUT", 0, "");
  assert_exit ("OUT_OF_MEMORY", 125, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/states/node-conditions", test_node_conditions);
  g_test_add_func ("/states/no-flag-is-lost", test_no_flag_is_lost);
  g_test_add_func ("/states/reasons", test_reasons);
  g_test_add_func ("/states/every-limit-names-its-resource", test_every_limit_names_its_resource);
  g_test_add_func ("/states/state-decides-the-outcome", test_state_decides_the_outcome);
  return g_test_run ();
}
