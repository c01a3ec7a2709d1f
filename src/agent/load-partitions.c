/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Partitions and reservations: the named sets of nodes. */
#include "agent/printout.h"
#include "agent/properties.h"

#include <glib/gi18n.h>
#include <string.h>

static gint32
convert_flags (guint32 flags)
{
  return (flags & PART_FLAG_DEFAULT ? SD_PARTITION_DEFAULT : 0)
         | (flags & PART_FLAG_HIDDEN ? SD_PARTITION_HIDDEN : 0)
         | (flags & PART_FLAG_ROOT_ONLY ? SD_PARTITION_ROOT_ONLY : 0)
         | (flags & PART_FLAG_NO_ROOT ? SD_PARTITION_NO_ROOT : 0)
         | (flags & PART_FLAG_REQ_RESV ? SD_PARTITION_NEEDS_RESERVATION : 0)
         | (flags & PART_FLAG_EXCLUSIVE_USER ? SD_PARTITION_ONE_USER_PER_NODE : 0);
}

static void
add_partition (SdFetch *fetch, const partition_info_t *info)
{
  g_autofree char *oversubscribe = sd_oversubscribe_name (info->max_share);
  SdPartitionRecord partition = {
    .name = info->name,
    .state = sd_partition_state_name (info->state_up),
    .nodelist = info->nodes,
    .qos = info->qos_char,
    .allow_accounts = info->allow_accounts,
    .deny_accounts = info->deny_accounts,
    .allow_groups = info->allow_groups,
    .allow_qos = info->allow_qos,
    .deny_qos = info->deny_qos,
    .preempt_mode
    = info->preempt_mode == NO_VAL16 ? NULL : slurm_preempt_mode_string (info->preempt_mode),
    .oversubscribe = oversubscribe,
    .flags = convert_flags (info->flags),
    .nodes = info->total_nodes,
    .cpus = info->total_cpus,
    .max_time = sd_from_minutes (info->max_time),
    .default_time = sd_from_minutes (info->default_time),
    .min_nodes = SD_NUMBER (info->min_nodes),
    .max_nodes = SD_NUMBER (info->max_nodes),
    .max_cpus_per_node = SD_NUMBER (info->max_cpus_per_node),
    .tier = info->priority_tier,
  };

  partition.default_memory = sd_from_memory_rule (info->def_mem_per_cpu, &partition.flags,
                                                  SD_PARTITION_DEFAULT_MEMORY_PER_CPU);
  partition.max_memory = sd_from_memory_rule (info->max_mem_per_cpu, &partition.flags,
                                              SD_PARTITION_MAX_MEMORY_PER_CPU);
  sd_fetch_add (fetch, &partition);
}

gboolean
sd_load_partitions (SdFetch *fetch, GError **error)
{
  g_autoptr (partition_info_msg_t) reply = NULL;

  if (!sd_fetch_check (
          fetch, slurm_load_partitions (fetch->last_update, &reply, fetch->show_flags | SHOW_LOCAL),
          error))
    return FALSE;
  if (reply)
    fetch->last_update = reply->last_update;
  for (guint i = 0; reply && i < reply->record_count; i++)
    add_partition (fetch, &reply->partition_array[i]);
  return TRUE;
}

gboolean
sd_load_partition_fields (SdFetch *fetch, GError **error)
{
  g_autoptr (partition_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_partitions (0, &reply, SHOW_ALL | SHOW_LOCAL), error))
    return FALSE;
  for (guint i = 0; i < reply->record_count; i++)
    if (strcmp (reply->partition_array[i].name, fetch->object) == 0)
      sd_fetch_add_printout (fetch,
                             slurm_sprint_partition_info (&reply->partition_array[i], FALSE));
  return fetch->n_pairs || sd_fail (error, SD_ERROR_GONE, _ ("The partition is gone."));
}

gboolean
sd_load_reservations (SdFetch *fetch, GError **error)
{
  g_autoptr (reserve_info_msg_t) reply = NULL;

  if (!sd_fetch_check (fetch, slurm_load_reservations (fetch->last_update, &reply), error))
    return FALSE;
  if (reply)
    fetch->last_update = reply->last_update;
  for (guint i = 0; reply && i < reply->record_count; i++)
    {
      reserve_info_t *info = &reply->reservation_array[i];
      g_autoptr (SdSlurmText) flags = slurm_reservation_flags_string (info);

      sd_fetch_add (fetch, &(SdReservation){
                               .name = info->name,
                               .nodelist = info->node_list,
                               .partition = info->partition,
                               .users = info->users,
                               .accounts = info->accounts,
                               .groups = info->groups,
                               .flags = flags,
                               .features = info->features,
                               .licenses = info->licenses,
                               .burst_buffer = info->burst_buffer,
                               .tres = info->tres_str,
                               .start = sd_from_time (info->start_time),
                               .end = sd_from_time (info->end_time),
                               .nodes = SD_NUMBER (info->node_cnt),
                               .cores = SD_NUMBER (info->core_cnt),
                               .partial = info->core_spec_cnt > 0,
                           });
    }
  return TRUE;
}

gboolean
sd_load_reservation_fields (SdFetch *fetch, GError **error)
{
  g_autoptr (reserve_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_reservations (0, &reply), error))
    return FALSE;
  for (guint i = 0; i < reply->record_count; i++)
    if (strcmp (reply->reservation_array[i].name, fetch->object) == 0)
      sd_fetch_add_printout (fetch,
                             slurm_sprint_reservation_info (&reply->reservation_array[i], FALSE));
  return fetch->n_pairs || sd_fail (error, SD_ERROR_GONE, _ ("The reservation is gone."));
}
