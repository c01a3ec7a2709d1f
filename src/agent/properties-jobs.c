/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can be read and changed of a job and of a node. */
#include "agent/properties.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static char *
read_job_id (gconstpointer info)
{
  return g_strdup_printf ("%u", ((const job_info_t *) info)->job_id);
}

static char *
read_job_state (gconstpointer info)
{
  return g_strdup (slurm_job_state_string (((const job_info_t *) info)->job_state));
}

static char *
read_held (gconstpointer info)
{
  const job_info_t *job = info;

  return g_strdup (job->priority ? "" : job->state_reason == WAIT_HELD_USER ? "user" : "admin");
}

static char *
read_nice (gconstpointer info)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT,
                          (gint64) ((const job_info_t *) info)->nice - NICE_OFFSET);
}

static gboolean
write_nice (gpointer request, const char *value, GPtrArray *keep)
{
  gint64 nice = 0;
  gboolean valid = g_ascii_string_to_signed (value, 10, 3 - (gint64) NICE_OFFSET, NICE_OFFSET - 3,
                                             &nice, NULL);

  ((job_desc_msg_t *) request)->nice = NICE_OFFSET + nice;
  return valid;
}

static char *
read_node_count (gconstpointer info)
{
  const job_info_t *job = info;

  return g_strdup_printf (job->max_nodes > job->num_nodes && job->max_nodes < NO_VAL ? "%u-%u"
                                                                                     : "%u",
                          job->num_nodes, job->max_nodes);
}

static gboolean
write_node_count (gpointer request, const char *value, GPtrArray *keep)
{
  job_desc_msg_t *job = request;
  char *rest;

  job->min_nodes = job->max_nodes = strtoul (value, &rest, 10);
  if (*rest == '-')
    job->max_nodes = strtoul (rest + 1, &rest, 10);
  return !*rest && job->min_nodes > 0 && job->max_nodes >= job->min_nodes;
}

/* Without the "(unfulfilled)" that the controller adds and would not take back. */
static char *
read_dependency (gconstpointer info)
{
  const char *text = ((const job_info_t *) info)->dependency;
  g_autoptr (GRegex) remark = text ? g_regex_new ("(_\\*)?\\(\\w+\\)", G_REGEX_RAW, 0, NULL) : NULL;

  return text ? g_regex_replace_literal (remark, text, -1, 0, "", 0, NULL) : g_strdup ("");
}

#define JOB(kind, from, to) SD_PROPERTY_##kind, SD_MEMBERS (job_info_t, from, job_desc_msg_t, to)
#define SAME(kind, member) JOB (kind, member, member)

/* clang-format off */
const SdProperty sd_job_properties[] = {
  { "JobId", SD_PROPERTY_CUSTOM, .read = read_job_id },
  { "State", SD_PROPERTY_CUSTOM, .read = read_job_state },
  { "Held", SD_PROPERTY_CUSTOM, .read = read_held },
  { "Name", SAME (TEXT, name) },
  { "Comment", SAME (TEXT, comment) },
  { "Partition", SAME (TEXT, partition) },
  { "Account", SAME (TEXT, account) },
  { "QOS", SAME (TEXT, qos) },
  { "WCKey", SAME (TEXT, wckey) },
  { "MCSLabel", SAME (TEXT, mcs_label) },
  { "ReservationName", JOB (TEXT, resv_name, reservation) },
  { "StdOut", SAME (TEXT, std_out) },
  { "TimeLimit", SAME (MINUTES, time_limit) },
  { "EligibleTime", JOB (TIME, eligible_time, begin_time) },
  { "Deadline", SAME (TIME, deadline) },
  { "Dependency", SAME (TEXT, dependency), .read = read_dependency },
  { "Priority", SAME (NUMBER, priority) },
  { "Nice", SD_PROPERTY_CUSTOM, .read = read_nice, .write = write_nice },
  { "NumNodes", SD_PROPERTY_CUSTOM, .read = read_node_count, .write = write_node_count },
  { "NumTasks", SAME (NUMBER, num_tasks) },
  { "NumCPUs", JOB (NUMBER, num_cpus, min_cpus) },
  { "CPUsPerTask", SAME (NUMBER, cpus_per_task) },
  { "MinCPUsNode", SAME (NUMBER, pn_min_cpus) },
  { "MinMemoryNode", SAME (TAGGED, pn_min_memory), 0, MEM_PER_CPU },
  { "MinMemoryCPU", SAME (TAGGED, pn_min_memory), MEM_PER_CPU, MEM_PER_CPU },
  { "MinTmpDiskNode", SAME (NUMBER, pn_min_tmp_disk) },
  { "CoreSpec", SAME (TAGGED, core_spec), 0, CORE_SPEC_THREAD },
  { "ThreadSpec", SAME (TAGGED, core_spec), CORE_SPEC_THREAD, CORE_SPEC_THREAD },
  { "ReqNodeList", SAME (TEXT, req_nodes) },
  { "ExcNodeList", SAME (TEXT, exc_nodes) },
  { "Features", SAME (TEXT, features) },
  { "Prefer", SAME (TEXT, prefer) },
  { "Licenses", SAME (TEXT, licenses) },
  { "BurstBuffer", SAME (TEXT, burst_buffer) },
  { "Switches", SAME (NUMBER, req_switch) },
  { "Contiguous", SAME (NUMBER, contiguous) },
  { "Reboot", SAME (NUMBER, reboot) },
  { "Requeue", SAME (NUMBER, requeue) },
  { "CpusPerTres", SAME (TEXT, cpus_per_tres) },
  { "MemPerTres", SAME (TEXT, mem_per_tres) },
  { "TresPerJob", SAME (TEXT, tres_per_job) },
  { "TresPerNode", SAME (TEXT, tres_per_node) },
  { "TresPerSocket", SAME (TEXT, tres_per_socket) },
  { "TresPerTask", SAME (TEXT, tres_per_task) },
  SD_SINCE_23_02 ({ "Extra", SAME (TEXT, extra) },)
  { 0 },
};
/* clang-format on */

/* The marks that keep a node out of service, such as "DOWN+DRAIN". */
static char *
read_out (gconstpointer info)
{
  uint32_t state = ((const node_info_t *) info)->node_state;
  GString *out = g_string_new ((state & NODE_STATE_BASE) == NODE_STATE_DOWN ? "DOWN" : "");

  if (state & (NODE_STATE_DRAIN | NODE_STATE_FAIL))
    sd_append_item (out, "+", "%s", state & NODE_STATE_FAIL ? "FAIL" : "DRAIN");
  return g_string_free (out, FALSE);
}

static char *
read_node_state (gconstpointer info)
{
  g_autoptr (SdSlurmText) state
      = slurm_node_state_string_complete (((const node_info_t *) info)->node_state);

  return g_strdup (state);
}

static char *
read_busy (gconstpointer info)
{
  uint32_t base = ((const node_info_t *) info)->node_state & NODE_STATE_BASE;

  return g_strdup (base == NODE_STATE_ALLOCATED || base == NODE_STATE_MIXED ? "1" : "0");
}

#define NODE(kind, member) \
  SD_PROPERTY_##kind, SD_MEMBERS (node_info_t, member, update_node_msg_t, member)

const SdProperty sd_node_properties[] = {
  { "State", SD_PROPERTY_CUSTOM, .read = read_node_state },
  { "Out", SD_PROPERTY_CUSTOM, .read = read_out },
  { "Busy", SD_PROPERTY_CUSTOM, .read = read_busy },
  { "ReasonTime", SD_PROPERTY_TIME, offsetof (node_info_t, reason_time), sizeof (time_t) },
  { "Reason", NODE (TEXT, reason) },
  { "Comment", NODE (TEXT, comment) },
  { "AvailableFeatures", NODE (TEXT, features) },
  { "ActiveFeatures", NODE (TEXT, features_act) },
  { "Gres", NODE (TEXT, gres) },
  { "Weight", NODE (NUMBER, weight) },
  { 0 },
};
