/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The controller's health and statistics, licences and burst buffers. */
#include "agent/clusters.h"
#include "agent/fetch.h"
#include "agent/names.h"

#include <glib/gi18n.h>
#include <string.h>

static void
add_time (SdFetch *fetch, const char *section, const char *name, time_t time)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (time > 0)
    sd_append_timestamp (text, time);
  sd_fetch_add_pair (fetch, section, name, "%s", time > 0 ? text->str : _ ("never"));
}

static void
add_controllers (SdFetch *fetch, const slurm_conf_t *config)
{
  /* Of another cluster, only the controller that is in charge can be addressed. */
  for (guint i = 0; i < config->control_cnt && !sd_cluster_is_other (); i++)
    {
      gint64 began = g_get_monotonic_time ();
      const char *name = i ? _ ("Backup") : _ ("Primary");

      if (slurm_ping (i) == SLURM_SUCCESS)
        sd_fetch_add_pair (fetch, "controller", name, _ ("%s is up, and answered in %.0f ms"),
                           config->control_machine[i], (g_get_monotonic_time () - began) / 1000.0);
      else
        sd_fetch_add_pair (fetch, "controller", name, _ ("%s is DOWN"), config->control_machine[i]);
    }
  sd_fetch_add_pair (fetch, "controller", _ ("Slurm version"), "%s", config->version);
  add_time (fetch, "controller", _ ("Running since"), config->boot_time);
  sd_fetch_add_pair (fetch, "controller", _ ("Most jobs that it holds"), "%u", config->max_job_cnt);
}

typedef struct
{
  const char *section, *name;
  gsize offset, size;
  gssize cycles;
  gboolean microseconds;
} Statistic;

#define AT(member) offsetof (stats_info_response_msg_t, member)
#define COUNT(member) AT (member), sizeof (((stats_info_response_msg_t *) NULL)->member), -1
#define MEAN(member, cycles) \
  AT (member), sizeof (((stats_info_response_msg_t *) NULL)->member), AT (cycles)

/* clang-format off */
static const Statistic statistics[] = {
  { "controller", N_("Server threads"), COUNT (server_thread_count) },
  { "controller", N_("Messages queued for nodes"), COUNT (agent_queue_size) },
  { "controller", N_("Agents"), COUNT (agent_count) },
  { "controller", N_("Agent threads"), COUNT (agent_thread_count) },
  { "controller", N_("Messages queued for the database"), COUNT (dbd_agent_queue_size) },
  { "jobs", N_("Submitted"), COUNT (jobs_submitted) },
  { "jobs", N_("Started"), COUNT (jobs_started) },
  { "jobs", N_("Completed"), COUNT (jobs_completed) },
  { "jobs", N_("Cancelled"), COUNT (jobs_canceled) },
  { "jobs", N_("Failed"), COUNT (jobs_failed) },
  { "scheduler", N_("Cycles"), COUNT (schedule_cycle_counter) },
  { "scheduler", N_("Last cycle"), COUNT (schedule_cycle_last), TRUE },
  { "scheduler", N_("Mean cycle"), MEAN (schedule_cycle_sum, schedule_cycle_counter), TRUE },
  { "scheduler", N_("Longest cycle"), COUNT (schedule_cycle_max), TRUE },
  { "scheduler", N_("Mean depth"), MEAN (schedule_cycle_depth, schedule_cycle_counter) },
  { "scheduler", N_("Last queue length"), COUNT (schedule_queue_len) },
  { "backfill", N_("Jobs started"), COUNT (bf_last_backfilled_jobs) },
  { "backfill", N_("Jobs started since the controller’s start"), COUNT (bf_backfilled_jobs) },
  { "backfill", N_("Cycles"), COUNT (bf_cycle_counter) },
  { "backfill", N_("Last cycle"), COUNT (bf_cycle_last), TRUE },
  { "backfill", N_("Mean cycle"), MEAN (bf_cycle_sum, bf_cycle_counter), TRUE },
  { "backfill", N_("Longest cycle"), COUNT (bf_cycle_max), TRUE },
  { "backfill", N_("Last depth"), COUNT (bf_last_depth) },
  { "backfill", N_("Last depth tried"), COUNT (bf_last_depth_try) },
  { "backfill", N_("Mean depth"), MEAN (bf_depth_sum, bf_cycle_counter) },
  { "backfill", N_("Last queue length"), COUNT (bf_queue_len) },
  { "backfill", N_("Mean queue length"), MEAN (bf_queue_len_sum, bf_cycle_counter) },
  { "backfill", N_("Last table size"), COUNT (bf_table_size) },
};
/* clang-format on */

gboolean
sd_load_health (SdFetch *fetch, GError **error)
{
  stats_info_request_msg_t request = { .command_id = STAT_COMMAND_GET };
  g_autoptr (stats_info_response_msg_t) reply = NULL;
  g_autoptr (slurm_conf_t) config = NULL;

  if (!sd_slurm_check (slurm_load_ctl_conf (0, &config), error)
      || !sd_slurm_check (slurm_get_statistics (&reply, &request), error))
    return FALSE;
  add_controllers (fetch, config);
  add_time (fetch, "controller", _ ("Counting since"), reply->req_time_start);
  for (guint i = 0; i < G_N_ELEMENTS (statistics); i++)
    {
      const Statistic *statistic = &statistics[i];
      double value = sd_read_bits (reply, statistic->offset, statistic->size);
      guint32 cycles
          = statistic->cycles < 0 ? 1 : G_STRUCT_MEMBER (guint32, reply, statistic->cycles);

      if (!cycles)
        sd_fetch_add_pair (fetch, statistic->section, _ (statistic->name), "–");
      else if (statistic->microseconds)
        sd_fetch_add_pair (fetch, statistic->section, _ (statistic->name), "%.1f ms",
                           value / cycles / 1000);
      else
        sd_fetch_add_pair (fetch, statistic->section, _ (statistic->name), "%.0f", value / cycles);
    }
  add_time (fetch, "backfill", _ ("Last ran"), reply->bf_when_last_cycle);
  return TRUE;
}

/* libslurm gives the types of requests as numbers; only sdiag knows their names. */
gboolean
sd_load_rpcs (SdFetch *fetch, GError **error)
{
  g_autofree char *text = sd_slurm_command ((const char *[]){ "sdiag", NULL }, error);
  g_autoptr (GRegex) line
      = g_regex_new ("^\\s+(\\S+)\\s*\\(\\s*(\\d+)\\) count:(\\d+) .*total_time:(\\d+)",
                     G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  const char *users = text ? strstr (text, "statistics by user") : NULL;

  if (!text)
    return FALSE;
  for (g_regex_match (line, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) groups = g_match_info_fetch_all (match);
      g_autofree char *key = NULL;
      SdRpc rpc = { .name = groups[1],
                    .count = g_ascii_strtoll (groups[3], NULL, 10),
                    .microseconds = g_ascii_strtoll (groups[4], NULL, 10) };
      int start;

      g_match_info_fetch_pos (match, 0, &start, NULL);
      rpc.kind = users && text + start > users ? "user" : "type";
      rpc.key = key = g_strconcat (rpc.kind, groups[2], NULL);
      sd_fetch_add (fetch, &rpc);
    }
  return TRUE;
}

gboolean
sd_load_licenses (SdFetch *fetch, GError **error)
{
  g_autoptr (license_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_licenses (0, &reply, SHOW_ALL), error))
    return FALSE;
  for (guint i = 0; reply && i < reply->num_lic; i++)
    {
      const slurm_license_info_t *info = &reply->lic_array[i];

      sd_fetch_add (fetch, &(SdLicense){ info->name, SD_NUMBER (info->total),
                                         SD_NUMBER (info->in_use), SD_NUMBER (info->available),
                                         SD_NUMBER (info->reserved), info->remote != 0 });
    }
  return TRUE;
}

static const char *
buffer_state (uint16_t state)
{
  static const struct
  {
    uint16_t state;
    const char *name;
  } names[] = {
    { BB_STATE_PENDING, "pending" },           { BB_STATE_ALLOCATING, "allocating" },
    { BB_STATE_ALLOCATED, "allocated" },       { BB_STATE_DELETING, "deleting" },
    { BB_STATE_DELETED, "deleted" },           { BB_STATE_STAGING_IN, "staging-in" },
    { BB_STATE_STAGED_IN, "staged-in" },       { BB_STATE_PRE_RUN, "pre-run" },
    { BB_STATE_ALLOC_REVOKE, "alloc-revoke" }, { BB_STATE_RUNNING, "running" },
    { BB_STATE_SUSPEND, "suspended" },         { BB_STATE_POST_RUN, "post-run" },
    { BB_STATE_STAGING_OUT, "staging-out" },   { BB_STATE_STAGED_OUT, "staged-out" },
    { BB_STATE_TEARDOWN, "teardown" },         { BB_STATE_TEARDOWN_FAIL, "teardown-fail" },
    { BB_STATE_COMPLETE, "complete" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i].state == state)
      return names[i].name;
  return "unknown";
}

gboolean
sd_load_burst_buffers (SdFetch *fetch, GError **error)
{
  g_autoptr (burst_buffer_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_burst_buffer_info (&reply), error))
    return FALSE;
  for (guint p = 0; reply && p < reply->record_count; p++)
    for (guint i = 0; i < reply->burst_buffer_array[p].buffer_count; i++)
      {
        const burst_buffer_info_t *plugin = &reply->burst_buffer_array[p];
        const burst_buffer_resv_t *info = &plugin->burst_buffer_resv_ptr[i];
        g_autofree char *name
            = info->job_id ? g_strdup_printf ("%u", info->job_id) : g_strdup (info->name);
        g_autofree char *key = g_strdup_printf ("%s/%s/%u", plugin->name, name, info->user_id);

        sd_fetch_add (fetch, &(SdBurstBuffer){
                                 key, name, plugin->name, info->pool, buffer_state (info->state),
                                 sd_user_name (info->user_id), info->account, info->partition,
                                 info->qos, info->size >> 20, sd_from_time (info->create_time) });
      }
  return TRUE;
}
