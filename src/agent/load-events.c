/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The times during which a node was out of service. */
#include "agent/database.h"
#include "agent/names.h"

#include <time.h>

gboolean
sd_load_events (SdFetch *fetch, GError **error)
{
  const char *cluster = sd_database_cluster (error);
  g_autoptr (SdSlurmList) clusters = sd_slurm_list_of ((char *[]){ (char *) cluster, NULL });
  slurmdb_event_cond_t condition = { .cluster_list = clusters,
                                     .event_type = SLURMDB_EVENT_NODE,
                                     .node_list = (char *) fetch->object,
                                     .period_start = time (NULL) - 365 * SD_DAY,
                                     .period_end = time (NULL) + SD_DAY };
  g_autoptr (SdSlurmList) list
      = cluster ? SD_DATABASE_GET (slurmdb_events_get, &condition, error) : NULL;
  g_autoptr (GPtrArray) events = sd_slurm_list_items (list);

  for (guint i = 0; i < events->len; i++)
    {
      const slurmdb_event_rec_t *event = events->pdata[i];
      g_autofree char *key = g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) event->period_start);
      g_autoptr (SdSlurmText) state = slurm_node_state_string_complete (event->state);

      sd_fetch_add (
          fetch,
          &(SdEvent){ key, state, event->reason,
                      SD_NUMBER (event->reason_uid) >= 0 ? sd_user_name (event->reason_uid) : NULL,
                      event->period_start, sd_from_time (event->period_end) });
    }
  return list != NULL;
}
