/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/values.h"

#include "agent/clusters.h"
#include "agent/properties.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

/* Up to here, asking for each node is cheaper than asking for all. */
#define FEW_NODES 4

/* @rest is what follows the number in a job id such as 12, 12_3, 12_[1-5], 12+1 or 12_3.0. */
static gboolean
is_addressed (const job_info_t *job, const char *rest)
{
  uint32_t number = *rest ? strtoul (rest + 1 + (rest[1] == '['), NULL, 10) : 0;

  if (*rest == '+')
    return job->het_job_offset == number;
  if (*rest != '_')
    return TRUE;
  if (job->array_task_str && rest[1] == '[')
    {
      g_autofree char *both = sd_task_lists_intersect (rest + 2, job->array_task_str);

      return *both != '\0';
    }
  if (job->array_task_str)
    return sd_task_list_has (job->array_task_str, number);
  return rest[1] == '[' ? sd_task_list_has (rest + 2, job->array_task_id)
                        : job->array_task_id == number;
}

static GVariant *
read_job (const job_info_msg_t *family, const char *rest)
{
  GVariant *common = NULL;

  for (guint i = 0; i < family->record_count; i++)
    if (is_addressed (&family->job_array[i], rest))
      {
        g_autoptr (GVariant) so_far = common;
        g_autoptr (GVariant) values
            = g_variant_ref_sink (sd_properties_read (sd_job_properties, &family->job_array[i]));

        common = so_far ? sd_values_common (so_far, values) : g_variant_ref (values);
      }
  return common;
}

gboolean
sd_read_jobs (const char *const *names, guint count, GVariant **values, GError **error)
{
  g_autoptr (job_info_msg_t) family = NULL;
  uint32_t loaded = 0;

  for (guint i = 0; i < count; i++)
    {
      char *rest;
      uint32_t id = strtoul (names[i], &rest, 10);

      /* The tasks of an array come one after another, and one request brings them all. */
      if (id != loaded)
        {
          int code;

          g_clear_pointer (&family, slurm_free_job_info_msg);
          code = sd_slurm_code (sd_cluster_go_to_job (loaded = id, &family));
          sd_cluster_return ();
          if (code != ESLURM_INVALID_JOB_ID && !sd_slurm_check_code (code, error))
            return FALSE;
        }
      values[i] = family ? read_job (family, rest) : NULL;
    }
  return TRUE;
}

/* @array holds @length structs of @size bytes, each with its name at @name_offset. */
static void
read_named (const SdProperty *properties, gconstpointer array, guint length, gsize size,
            gsize name_offset, const char *const *names, guint count, GVariant **values)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < length; i++)
    {
      char *info = (char *) array + i * size, *name = G_STRUCT_MEMBER (char *, info, name_offset);

      if (name)
        g_hash_table_insert (by_name, name, info);
    }
  for (guint i = 0; i < count; i++)
    {
      gconstpointer info = g_hash_table_lookup (by_name, names[i]);

      values[i] = info ? g_variant_ref_sink (sd_properties_read (properties, info)) : NULL;
    }
}

#define READ_NAMED(properties, Info, array, length, ...) \
  read_named (properties, array, length, sizeof (Info), offsetof (Info, name), __VA_ARGS__)

gboolean
sd_read_nodes (const char *const *names, guint count, GVariant **values, GError **error)
{
  guint at_once = count <= FEW_NODES ? 1 : count;

  for (guint i = 0; i < count; i += at_once)
    {
      g_autoptr (node_info_msg_t) reply = NULL;
      int code = sd_slurm_code (
          at_once == 1 ? slurm_load_node_single (&reply, (char *) names[i], SHOW_ALL | SHOW_MIXED)
                       : slurm_load_node (0, &reply, SHOW_ALL | SHOW_MIXED | SHOW_LOCAL));

      if (code != ESLURM_INVALID_NODE_NAME && !sd_slurm_check_code (code, error))
        return FALSE;
      if (reply)
        READ_NAMED (sd_node_properties, node_info_t, reply->node_array, reply->record_count,
                    names + i, at_once, values + i);
    }
  return TRUE;
}

gboolean
sd_read_partitions (const char *const *names, guint count, GVariant **values, GError **error)
{
  g_autoptr (partition_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_partitions (0, &reply, SHOW_ALL | SHOW_LOCAL), error))
    return FALSE;
  READ_NAMED (sd_partition_properties, partition_info_t, reply->partition_array,
              reply->record_count, names, count, values);
  return TRUE;
}

gboolean
sd_read_reservations (const char *const *names, guint count, GVariant **values, GError **error)
{
  g_autoptr (reserve_info_msg_t) reply = NULL;

  if (!sd_slurm_check (slurm_load_reservations (0, &reply), error))
    return FALSE;
  READ_NAMED (sd_reservation_properties, reserve_info_t, reply->reservation_array,
              reply->record_count, names, count, values);
  return TRUE;
}

gboolean
sd_read_cluster (const char *const *names, guint count, GVariant **values, GError **error)
{
  g_autoptr (slurm_conf_t) config = NULL;
  g_autoptr (SdSlurmList) list = NULL;
  g_autoptr (GPtrArray) settings = NULL;
  g_autoptr (GVariant) debugging = NULL;
  GVariantBuilder builder;

  if (!sd_slurm_check (slurm_load_ctl_conf (0, &config), error))
    return FALSE;
  settings = sd_slurm_list_items (list = slurm_ctl_conf_2_key_pairs (config));
  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < settings->len; i++)
    {
      const SdSlurmSetting *setting = settings->pdata[i];

      if (strcmp (setting->name, "SlurmctldDebug") == 0
          || strcmp (setting->name, "DebugFlags") == 0)
        g_variant_builder_add (&builder, "{ss}", setting->name, sd_or_empty (setting->value));
    }
  debugging = g_variant_ref_sink (g_variant_builder_end (&builder));
  for (guint i = 0; i < count; i++)
    values[i] = g_variant_ref (debugging);
  return TRUE;
}
