/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Nodes, and the switches that they hang on. */
#include "agent/names.h"
#include "agent/printout.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

static void
add_node (SdFetch *fetch, node_info_t *info, const char *state)
{
  gboolean reasoned = info->reason && *info->reason;
  gint64 cpus_used, memory_used;
  SdNodeRecord node = {
    .name = info->name,
    .state = state,
    .reason = info->reason,
    .reason_user = reasoned && info->reason_uid != NO_VAL ? sd_user_name (info->reason_uid) : NULL,
    .reason_time = reasoned ? sd_from_time (info->reason_time) : SD_UNKNOWN,
    .features = info->features,
    .active_features = info->features_act,
    .gres = info->gres,
    .gres_used = info->gres_used,
    .comment = info->comment,
    .address = info->node_addr,
    .arch = info->arch,
    .version = info->version,
    .boot_time = sd_from_time (info->boot_time),
    .memory = info->real_memory,
    .memory_reserved = info->mem_spec_limit,
    .system_free = SD_NUMBER (info->free_mem),
    .tmp_disk = info->tmp_disk,
    .weight = SD_NUMBER (info->weight),
    .cpus = info->cpus,
    .cpus_reserved = info->cpus_efctv ? info->cpus - info->cpus_efctv : 0,
    .sockets = info->sockets,
    .cores = info->cores,
    .threads = info->threads,
    /* Newer controllers start the load at zero, but free memory still tells that nothing came. */
    .load = info->free_mem == NO_VAL64 ? SD_UNKNOWN : SD_NUMBER (info->cpu_load),
    .watts = info->energy && info->energy->current_watts ? SD_NUMBER (info->energy->current_watts)
                                                         : SD_UNKNOWN,
  };

  sd_compat_node_allocation (info, &cpus_used, &memory_used);
  node.cpus_used = cpus_used;
  node.memory_used = memory_used;
  sd_fetch_add (fetch, &node);
}

gboolean
sd_load_nodes (SdFetch *fetch, GError **error)
{
  g_autoptr (GHashTable) states = g_hash_table_new_full (NULL, NULL, NULL, slurm_xfree_ptr);
  node_info_msg_t *reply = NULL;

  if (!sd_fetch_check (fetch,
                       slurm_load_node (fetch->last_update, &reply,
                                        fetch->show_flags | SHOW_DETAIL | SHOW_MIXED | SHOW_LOCAL),
                       error))
    return FALSE;
  if (!reply)
    return TRUE;
  fetch->last_update = reply->last_update;
  for (guint i = 0; i < reply->record_count; i++)
    {
      node_info_t *info = &reply->node_array[i];
      char *state = g_hash_table_lookup (states, GUINT_TO_POINTER (info->node_state));

      if (!state)
        g_hash_table_insert (states, GUINT_TO_POINTER (info->node_state),
                             state = slurm_node_state_string_complete (info->node_state));
      if (info->name)
        add_node (fetch, info, state);
    }
  sd_fetch_free_later (fetch, reply, (GDestroyNotify) slurm_free_node_info_msg);
  return TRUE;
}

static void
add_partitions (GString *names, const char *node)
{
  g_autoptr (partition_info_msg_t) reply = NULL;

  if (slurm_load_partitions (0, &reply, SHOW_ALL | SHOW_LOCAL))
    return;
  for (guint i = 0; i < reply->record_count; i++)
    {
      struct hostlist *hosts = slurm_hostlist_create (reply->partition_array[i].nodes);

      if (slurm_hostlist_find (hosts, node) >= 0)
        sd_append_item (names, ",", "%s", reply->partition_array[i].name);
      slurm_hostlist_destroy (hosts);
    }
}

gboolean
sd_load_node_fields (SdFetch *fetch, GError **error)
{
  g_autoptr (node_info_msg_t) reply = NULL;
  g_autoptr (GString) partitions = g_string_new (NULL);

  if (!sd_slurm_check (slurm_load_node_single (&reply, (char *) fetch->object,
                                               SHOW_ALL | SHOW_DETAIL | SHOW_MIXED),
                       error))
    return FALSE;
  if (!reply->record_count || !reply->node_array->name)
    return sd_fail (error, SD_ERROR_GONE, _ ("The node is gone."));
  sd_fetch_add_printout (fetch, slurm_sprint_node_table (reply->node_array, FALSE));
  add_partitions (partitions, fetch->object);
  sd_fetch_add_pair (fetch, "", "Partitions", "%s", partitions->str);
  return TRUE;
}

gboolean
sd_load_switches (SdFetch *fetch, GError **error)
{
  g_autofree char *text = sd_compat_topology (error);
  g_auto (GStrv) lines = NULL;

  if (!text)
    return FALSE;
  lines = g_strsplit (text, "\n", -1);
  for (guint i = 0; lines[i]; i++)
    {
      g_autoptr (GPtrArray) fields = sd_printout_split (lines[i]);
      const char *level = sd_printout_get (fields, "Level"),
                 *nodes = sd_printout_get (fields, "Nodes");

      /* The first field is the name of the switch or the block. */
      if (nodes && (!level || strcmp (level, "0") == 0))
        sd_fetch_add_pair (fetch, "", fields->pdata[1], "%s", nodes);
    }
  return TRUE;
}
