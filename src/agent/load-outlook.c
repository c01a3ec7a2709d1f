/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The scheduler's own view: what a job's priority is made of, and when a job would start. */
#include "agent/fetch.h"
#include "agent/properties.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <unistd.h>

static void
add_factor (SdFetch *fetch, const char *partition, const char *name, double points)
{
  if (points >= 0.5 || points <= -0.5)
    sd_fetch_add_pair (fetch, partition, name, "%.0f", points);
}

static void
add_factors (SdFetch *fetch, const priority_factors_object_t *record)
{
  const char *partition = record->partition;

  if (record->direct_prio > 0 || !(gconstpointer) SD_PRIORITY_FACTORS (record))
    {
      add_factor (fetch, partition, _ ("set by hand"), record->direct_prio);
      return;
    }
  add_factor (fetch, partition, _ ("fair share"), SD_PRIORITY_FACTORS (record)->priority_fs);
  add_factor (fetch, partition, _ ("age"), SD_PRIORITY_FACTORS (record)->priority_age);
  add_factor (fetch, partition, _ ("size"), SD_PRIORITY_FACTORS (record)->priority_js);
  add_factor (fetch, partition, _ ("partition"), SD_PRIORITY_FACTORS (record)->priority_part);
  add_factor (fetch, partition, _ ("QOS"), SD_PRIORITY_FACTORS (record)->priority_qos);
  add_factor (fetch, partition, _ ("association"), SD_PRIORITY_FACTORS (record)->priority_assoc);
  add_factor (fetch, partition, _ ("site"),
              (double) SD_PRIORITY_FACTORS (record)->priority_site - NICE_OFFSET);
  add_factor (fetch, partition, _ ("effect of nice"),
              NICE_OFFSET - (double) SD_PRIORITY_FACTORS (record)->nice);
  for (guint i = 0;
       SD_PRIORITY_FACTORS (record)->priority_tres && i < SD_PRIORITY_FACTORS (record)->tres_cnt;
       i++)
    add_factor (fetch, partition, SD_PRIORITY_FACTORS (record)->tres_names[i],
                SD_PRIORITY_FACTORS (record)->priority_tres[i]);
}

gboolean
sd_load_priority (SdFetch *fetch, GError **error)
{
  g_autoptr (priority_factors_response_msg_t) reply = NULL;
  g_autoptr (GPtrArray) records = NULL;
  uint32_t job_id = strtoul (fetch->object, NULL, 10);

  if (!sd_slurm_check (sd_compat_load_priorities (job_id, &reply), error))
    return FALSE;
  records = sd_slurm_list_items (reply ? reply->priority_factors_list : NULL);
  for (guint i = 0; i < records->len; i++)
    if (SD_PRIORITY_JOB_ID ((priority_factors_object_t *) records->pdata[i]) == job_id)
      add_factors (fetch, records->pdata[i]);
  return TRUE;
}

/* This takes the controller's write locks, so it is only ever done on request. */
gboolean
sd_load_estimate (SdFetch *fetch, GError **error)
{
  g_autoptr (GVariant) values
      = g_variant_parse (G_VARIANT_TYPE ("a{ss}"), fetch->object, NULL, NULL, NULL);
  g_autoptr (GPtrArray) keep = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (will_run_response_msg_t) reply = NULL;
  job_desc_msg_t request;

  if (!values)
    return sd_fail (error, SD_ERROR_AGENT, _ ("The agent does not know this request."));
  slurm_init_job_desc_msg (&request);
  request.user_id = getuid ();
  request.group_id = getgid ();
  request.name = (char *) "sdeck-estimate";
  request.work_dir = (char *) "/";
  if (!sd_properties_write (sd_job_properties, values, &request, keep, error))
    return FALSE;
  request.num_tasks = request.min_nodes;
  request.pn_min_cpus = request.cpus_per_task;
  request.min_cpus = request.num_tasks * request.cpus_per_task;
  if (!sd_slurm_check (slurm_job_will_run2 (&request, &reply), error))
    return FALSE;
  if (reply)
    sd_fetch_add_pair (fetch, "", reply->node_list, "%" G_GINT64_FORMAT,
                       (gint64) reply->start_time);
  return TRUE;
}
