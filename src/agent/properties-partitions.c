/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can be read and changed of a partition and of a reservation. */
#include "agent/printout.h"
#include "agent/properties.h"
#include "core/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  const char *name;
  guint64 bits, clear;
} Name;

static const Name states[] = { { "UP", PARTITION_UP },
                               { "DOWN", PARTITION_DOWN },
                               { "DRAIN", PARTITION_DRAIN },
                               { "INACTIVE", PARTITION_INACTIVE },
                               { 0 } };

static const Name preempt_modes[] = { { "OFF", PREEMPT_MODE_OFF },
                                      { "SUSPEND", PREEMPT_MODE_SUSPEND },
                                      { "REQUEUE", PREEMPT_MODE_REQUEUE },
                                      { "CANCEL", PREEMPT_MODE_CANCEL },
                                      { 0 } };

/* Those without a second bit cannot be taken off again. */
static const Name reservation_flags[] = {
  { "MAINT", RESERVE_FLAG_MAINT, RESERVE_FLAG_NO_MAINT },
  { "IGNORE_JOBS", RESERVE_FLAG_IGN_JOBS, RESERVE_FLAG_NO_IGN_JOB },
  { "FLEX", RESERVE_FLAG_FLEX, RESERVE_FLAG_NO_FLEX },
  { "MAGNETIC", RESERVE_FLAG_MAGNETIC, RESERVE_FLAG_NO_MAGNETIC },
  { "HOURLY", RESERVE_FLAG_HOURLY, RESERVE_FLAG_NO_HOURLY },
  { "DAILY", RESERVE_FLAG_DAILY, RESERVE_FLAG_NO_DAILY },
  { "WEEKDAY", RESERVE_FLAG_WEEKDAY, RESERVE_FLAG_NO_WEEKDAY },
  { "WEEKEND", RESERVE_FLAG_WEEKEND, RESERVE_FLAG_NO_WEEKEND },
  { "WEEKLY", RESERVE_FLAG_WEEKLY, RESERVE_FLAG_NO_WEEKLY },
  { "ANY_NODES", RESERVE_FLAG_ANY_NODES, RESERVE_FLAG_NO_ANY_NODES },
  { "STATIC_ALLOC", RESERVE_FLAG_STATIC, RESERVE_FLAG_NO_STATIC },
  { "PART_NODES", RESERVE_FLAG_PART_NODES, RESERVE_FLAG_NO_PART_NODES },
  { "PURGE_COMP", RESERVE_FLAG_PURGE_COMP, RESERVE_FLAG_NO_PURGE_COMP },
  { "OVERLAP", RESERVE_FLAG_OVERLAP },
  { "TIME_FLOAT", RESERVE_FLAG_TIME_FLOAT },
  { "REPLACE", RESERVE_FLAG_REPLACE },
  { "REPLACE_DOWN", RESERVE_FLAG_REPLACE_DOWN },
  { "NO_HOLD_JOBS_AFTER_END", RESERVE_FLAG_NO_HOLD_JOBS },
  { 0 },
};

static const Name *
find_name (const Name *names, const char *text, gsize length)
{
  for (; names->name; names++)
    if (g_ascii_strncasecmp (names->name, text, length) == 0 && !names->name[length])
      return names;
  return NULL;
}

static const char *
name_of (const Name *names, guint64 bits)
{
  while (names->name && names->bits != bits)
    names++;
  return names->name;
}

static gboolean
write_name (const Name *names, const char *value, uint16_t *member)
{
  const Name *name = find_name (names, value, strlen (value));

  if (name)
    *member = name->bits;
  return name != NULL;
}

const char *
sd_partition_state_name (uint16_t state)
{
  return name_of (states, state);
}

char *
sd_oversubscribe_name (uint16_t max_share)
{
  guint count = max_share & ~SHARED_FORCE;

  if (max_share & SHARED_FORCE || count > 1)
    return g_strdup_printf ("%s:%u", max_share & SHARED_FORCE ? "FORCE" : "YES", count);
  return g_strdup (count ? "NO" : "EXCLUSIVE");
}

static char *
read_state (gconstpointer info)
{
  return g_strdup (name_of (states, ((const partition_info_t *) info)->state_up));
}

static gboolean
write_state (gpointer request, const char *value, GPtrArray *keep)
{
  return write_name (states, value, &((update_part_msg_t *) request)->state_up);
}

static char *
read_preempt_mode (gconstpointer info)
{
  return g_strdup (name_of (preempt_modes, ((const partition_info_t *) info)->preempt_mode));
}

static gboolean
write_preempt_mode (gpointer request, const char *value, GPtrArray *keep)
{
  return write_name (preempt_modes, value, &((update_part_msg_t *) request)->preempt_mode);
}

static char *
read_oversubscribe (gconstpointer info)
{
  return sd_oversubscribe_name (((const partition_info_t *) info)->max_share);
}

static gboolean
write_oversubscribe (gpointer request, const char *value, GPtrArray *keep)
{
  static const Name modes[]
      = { { "EXCLUSIVE", 0 }, { "NO", 1 }, { "YES", 4 }, { "FORCE", SHARED_FORCE | 4 }, { 0 } };
  gsize length = strcspn (value, ":");
  const Name *mode = find_name (modes, value, length);
  guint64 count;

  if (!mode)
    return FALSE;
  count = mode->bits & ~SHARED_FORCE;
  if (value[length]
      && (count < 2 || !g_ascii_string_to_unsigned (value + length + 1, 10, 1, 1000, &count, NULL)))
    return FALSE;
  ((update_part_msg_t *) request)->max_share = (mode->bits & SHARED_FORCE) | count;
  return TRUE;
}

static char *
read_job_defaults (gconstpointer info)
{
  g_autoptr (SdSlurmText) text = slurm_sprint_partition_info ((partition_info_t *) info, FALSE);
  g_autoptr (GPtrArray) printout = sd_printout_split (text);

  return g_strdup (sd_printout_get (printout, "JobDefaults"));
}

#define PARTITION(kind, member) \
  SD_PROPERTY_##kind, SD_MEMBERS (partition_info_t, member, update_part_msg_t, member)
#define FLAG(set, clear) PARTITION (BIT, flags), PART_FLAG_##set, PART_FLAG_##clear

/* clang-format off */
const SdProperty sd_partition_properties[] = {
  { "State", SD_PROPERTY_CUSTOM, .read = read_state, .write = write_state },
  { "Nodes", PARTITION (TEXT, nodes) },
  { "Default", FLAG (DEFAULT, DEFAULT_CLR) },
  { "Hidden", FLAG (HIDDEN, HIDDEN_CLR) },
  { "RootOnly", FLAG (ROOT_ONLY, ROOT_ONLY_CLR) },
  { "ExclusiveUser", FLAG (EXCLUSIVE_USER, EXC_USER_CLR) },
  { "MaxTime", PARTITION (MINUTES, max_time) },
  { "DefaultTime", PARTITION (MINUTES, default_time) },
  { "OverTimeLimit", PARTITION (NUMBER, over_time_limit) },
  { "GraceTime", PARTITION (NUMBER, grace_time) },
  { "MinNodes", PARTITION (NUMBER, min_nodes) },
  { "MaxNodes", PARTITION (NUMBER, max_nodes) },
  { "MaxCPUsPerNode", PARTITION (NUMBER, max_cpus_per_node) },
  { "PriorityJobFactor", PARTITION (NUMBER, priority_job_factor) },
  { "PriorityTier", PARTITION (NUMBER, priority_tier) },
  { "PreemptMode", SD_PROPERTY_CUSTOM, .read = read_preempt_mode, .write = write_preempt_mode },
  { "OverSubscribe", SD_PROPERTY_CUSTOM, .read = read_oversubscribe, .write = write_oversubscribe },
  { "JobDefaults", PARTITION (TEXT, job_defaults_str), .read = read_job_defaults },
  { "Alternate", PARTITION (TEXT, alternate) },
  { "QoS", PARTITION (TEXT, qos_char) },
  { "AllowAccounts", PARTITION (TEXT, allow_accounts), .if_null = "ALL" },
  { "AllowGroups", PARTITION (TEXT, allow_groups), .if_null = "ALL" },
  { "AllowQos", PARTITION (TEXT, allow_qos), .if_null = "ALL" },
  { "DenyAccounts", PARTITION (TEXT, deny_accounts) },
  { "DenyQos", PARTITION (TEXT, deny_qos) },
  { "AllocNodes", PARTITION (TEXT, allow_alloc_nodes), .if_null = "ALL" },
  SD_SINCE_23_02 ({ "MaxCPUsPerSocket", PARTITION (NUMBER, max_cpus_per_socket) },)
  SD_SINCE_23_11 ({ "PowerDownOnIdle", FLAG (PDOI, PDOI_CLR) },)
  { 0 },
};
/* clang-format on */

static char *
read_flags (gconstpointer info)
{
  GString *names = g_string_new (NULL);

  for (const Name *flag = reservation_flags; flag->name; flag++)
    if (((const reserve_info_t *) info)->flags & flag->bits)
      sd_append_item (names, ",", "%s", flag->name);
  return g_string_free (names, FALSE);
}

static gboolean
write_flags (gpointer request, const char *value, GPtrArray *keep)
{
  guint64 bits = 0;

  for (gsize length = 0; sd_list_next (&value, &length);)
    {
      gboolean off = *value == '-';
      const Name *flag = find_name (reservation_flags, value + off, length - off);

      if (!flag || (off && !flag->clear))
        return FALSE;
      bits |= off ? flag->clear : flag->bits;
    }
  ((resv_desc_msg_t *) request)->flags = bits;
  return TRUE;
}

static char *
read_duration (gconstpointer info)
{
  const reserve_info_t *reservation = info;

  return g_strdup_printf ("%" G_GINT64_FORMAT,
                          (gint64) (reservation->end_time - reservation->start_time));
}

static gboolean
write_node_count (gpointer request, const char *value, GPtrArray *keep)
{
  sd_compat_reserve_nodes (request, strtoul (value, NULL, 10));
  return g_ascii_string_to_unsigned (value, 10, 1, G_MAXINT32, NULL, NULL);
}

static gboolean
write_core_count (gpointer request, const char *value, GPtrArray *keep)
{
  sd_compat_reserve_cores (request, strtoul (value, NULL, 10));
  return g_ascii_string_to_unsigned (value, 10, 1, G_MAXINT32, NULL, NULL);
}

static gboolean
write_tres (gpointer request, const char *value, GPtrArray *keep)
{
  return sd_compat_reserve_tres (request, (char *) value);
}

#define RESERVATION(kind, member) \
  SD_PROPERTY_##kind, SD_MEMBERS (reserve_info_t, member, resv_desc_msg_t, member)

const SdProperty sd_reservation_properties[] = {
  { "StartTime", RESERVATION (TIME, start_time) },
  { "EndTime", RESERVATION (TIME, end_time) },
  { "Duration", SD_PROPERTY_MINUTES,
    SD_MEMBERS (reserve_info_t, end_time, resv_desc_msg_t, duration), .read = read_duration },
  { "Nodes", RESERVATION (TEXT, node_list) },
  { "NodeCnt", RESERVATION (NUMBER, node_cnt), .write = write_node_count },
  { "CoreCnt", RESERVATION (NUMBER, core_cnt), .write = write_core_count },
  { "TRES", RESERVATION (TEXT, tres_str), .write = write_tres },
  { "PartitionName", RESERVATION (TEXT, partition) },
  { "Users", RESERVATION (TEXT, users) },
  { "Accounts", RESERVATION (TEXT, accounts) },
  { "Groups", RESERVATION (TEXT, groups) },
  { "Features", RESERVATION (TEXT, features) },
  { "Licenses", RESERVATION (TEXT, licenses) },
  { "BurstBuffer", RESERVATION (TEXT, burst_buffer) },
  { "MaxStartDelay", RESERVATION (NUMBER, max_start_delay) },
  { "Flags", SD_PROPERTY_CUSTOM, .read = read_flags, .write = write_flags },
  { 0 },
};
