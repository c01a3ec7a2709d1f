/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/access.h"

#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* Whether any of @own passes. Where none is known, the controller is left to judge. */
static gboolean
any_passes (const char *own, const char *allowed, const char *denied)
{
  if (!*own)
    return TRUE;
  for (gsize length = 0; sd_list_next (&own, &length);)
    {
      g_autofree char *name = g_strndup (own, length);

      if (*allowed && strcmp (allowed, "ALL") != 0 ? sd_list_has (allowed, name)
                                                   : !sd_list_has (denied, name))
        return TRUE;
    }
  return FALSE;
}

const char *
sd_partition_bars_caller (const SdPartition *partition, const SdSession *session,
                          const char *account, const char *qos)
{
  if (strcmp (partition->state, "UP") != 0)
    return strcmp (partition->state, "DOWN") == 0 ? _ ("starts no jobs now")
                                                  : _ ("takes no jobs now");
  if (partition->flags & (session->uid ? SD_PARTITION_ROOT_ONLY : SD_PARTITION_NO_ROOT))
    return session->uid ? _ ("for root only") : _ ("not for root");
  if (session->uid && !any_passes (session->groups, partition->allow_groups, ""))
    return _ ("not for your groups");
  if (session->accounting
      && !any_passes (account ? account : session->accounts, partition->allow_accounts,
                      partition->deny_accounts))
    return _ ("not for your accounts");
  if (!any_passes (qos ? qos : session->qos, partition->allow_qos, partition->deny_qos))
    return _ ("not for your QOS");
  return partition->flags & SD_PARTITION_NEEDS_RESERVATION ? _ ("needs a reservation") : NULL;
}

char *
sd_partition_bars_shape (const SdPartition *partition, const SdSession *session,
                         const SdShape *shape)
{
  gboolean own = partition->max_memory > 0,
           per_cpu = (own ? partition->flags : session->flags) & SD_PARTITION_MAX_MEMORY_PER_CPU;
  gint64 most_memory = own ? partition->max_memory : session->max_memory;
  g_autofree char *text = NULL;

  if (partition->max_time >= 0
      && (shape->limit == SD_UNLIMITED || shape->limit > partition->max_time))
    return g_strdup_printf (_ ("Partition %s allows a job at most %s."), partition->name,
                            text = sd_format_duration (partition->max_time));
  if (partition->max_nodes >= 0 && shape->min_nodes > partition->max_nodes)
    return g_strdup_printf (ngettext ("Partition %s allows a job at most %'d node.",
                                      "Partition %s allows a job at most %'d nodes.",
                                      partition->max_nodes),
                            partition->name, partition->max_nodes);
  if (shape->max_nodes < partition->min_nodes)
    return g_strdup_printf (ngettext ("Partition %s takes only jobs of %'d node or more.",
                                      "Partition %s takes only jobs of %'d nodes or more.",
                                      partition->min_nodes),
                            partition->name, partition->min_nodes);
  if (most_memory > 0 && !per_cpu && shape->memory_unit == SD_MEMORY_PER_NODE
      && shape->memory > most_memory)
    return g_strdup_printf (_ ("Partition %s allows a job at most %s of memory per node."),
                            partition->name, text = sd_format_size (most_memory));
  return NULL;
}

static gboolean
is_outranked (const SdPartition *partition, const SdSnapshot *snapshot)
{
  for (guint p = 0; p < snapshot->n_partitions; p++)
    for (guint i = 0; snapshot->partitions[p].tier > partition->tier && i < partition->members->len;
         i++)
      if (sd_list_has (((const SdNode *) partition->members->pdata[i])->partitions,
                       snapshot->partitions[p].name))
        return TRUE;
  return FALSE;
}

const char *
sd_partition_preemption (const SdPartition *partition, const SdSnapshot *snapshot)
{
  const SdSession *session = snapshot->session;
  const char *mode = *partition->preempt_mode ? partition->preempt_mode : session->preempt_mode;

  if (strstr (session->preempt_type, "qos"))
    return _ ("depends on the QOS");
  if (!*session->preempt_type || !is_outranked (partition, snapshot))
    return "";
  return strstr (mode, "CANCEL")    ? _ ("cancel")
         : strstr (mode, "REQUEUE") ? _ ("requeue")
         : strstr (mode, "SUSPEND") ? _ ("suspend")
                                    : "";
}
