/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Actions on partitions, reservations and the controller itself. */
#include "agent/act.h"
#include "core/text.h"

#include <glib/gi18n.h>

static gboolean
write_partition (SdAct *act, SdActTarget *target, GError **error)
{
  update_part_msg_t request;

  slurm_init_part_desc_msg (&request);
  request.name = (char *) target->name;
  return sd_properties_write (sd_partition_properties, act->values, &request, act->keep, error)
         && sd_slurm_check (
             (act->handler->creates ? slurm_create_partition : slurm_update_partition) (&request),
             error);
}

static gboolean
delete_partition (SdAct *act, SdActTarget *target, GError **error)
{
  return sd_slurm_check (
      slurm_delete_partition (&(delete_part_msg_t){ .name = (char *) target->name }), error);
}

static gboolean
write_reservation (SdAct *act, SdActTarget *target, GError **error)
{
  resv_desc_msg_t request;
  char *name;

  slurm_init_resv_desc_msg (&request);
  request.name = *target->name ? (char *) target->name : NULL;
  if (!sd_properties_write (sd_reservation_properties, act->values, &request, act->keep, error))
    return FALSE;
  if (!act->handler->creates)
    return sd_slurm_check (slurm_update_reservation (&request), error);
  if (!(name = slurm_create_reservation (&request)))
    return sd_slurm_check (SLURM_ERROR, error);
  /* The controller chooses a name where none was given. */
  g_ptr_array_add (act->keep, (char *) (target->name = g_utf8_make_valid (name, -1)));
  sd_compat_free_reservation_name (name);
  return TRUE;
}

static gboolean
delete_reservation (SdAct *act, SdActTarget *target, GError **error)
{
  return sd_slurm_check (
      slurm_delete_reservation (&(reservation_name_msg_t){ .name = (char *) target->name }), error);
}

static gboolean
reconfigure (SdAct *act, SdActTarget *target, GError **error)
{
  return sd_slurm_check (slurm_reconfigure (), error);
}

static gboolean
set_debug_level (SdAct *act, SdActTarget *target, GError **error)
{
  static const char *const levels[] = { "quiet", "fatal",  "error",  "info",   "verbose",
                                        "debug", "debug2", "debug3", "debug4", "debug5" };
  const char *level = sd_values_get (act->values, "SlurmctldDebug");

  for (guint i = 0; i < G_N_ELEMENTS (levels); i++)
    if (g_strcmp0 (levels[i], level) == 0)
      return sd_slurm_check (slurm_set_debug_level (i), error);
  return sd_fail (error, SD_ERROR_INVALID, _ ("This is not a debug level."));
}

/* The flags differ between releases, and only scontrol knows their names. An older one takes
 * a single flag at a time. */
static gboolean
set_debug_flags (SdAct *act, SdActTarget *target, GError **error)
{
  const char *flag = sd_values_get (act->values, "DebugFlags");

  for (gsize length = 0; flag && sd_list_next (&flag, &length);)
    {
      g_autofree char *change
          = g_strdup_printf ("%s%.*s", *flag == '-' ? "" : "+", (int) length, flag);
      g_autofree char *printed = sd_slurm_command (
          (const char *[]){ "scontrol", "--", "setdebugflags", change, NULL }, error);

      if (!printed)
        return FALSE;
    }
  return TRUE;
}

const SdHandler sd_cluster_handlers[] = {
  { "partition-read", sd_read_partitions },
  { "partition-create", sd_read_partitions, write_partition, .creates = TRUE },
  { "partition-edit", sd_read_partitions, write_partition, .edits = TRUE },
  { "partition-delete", sd_read_partitions, delete_partition },
  { "reservation-read", sd_read_reservations },
  { "reservation-create", sd_read_reservations, write_reservation, .creates = TRUE },
  { "reservation-edit", sd_read_reservations, write_reservation, .edits = TRUE },
  { "reservation-delete", sd_read_reservations, delete_reservation },
  { "cluster-read", sd_read_cluster },
  { "cluster-reconfigure", NULL, reconfigure },
  { "cluster-debug-level", sd_read_cluster, set_debug_level },
  { "cluster-debug-flags", sd_read_cluster, set_debug_flags },
  { 0 },
};
