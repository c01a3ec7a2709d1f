/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits and fair shares of associations and QOS, with their present use. */
#include "agent/fetch.h"
#include "agent/names.h"
#include "core/text.h"

#include <math.h>

typedef struct
{
  SdFetch *fetch;
  const assoc_mgr_info_msg_t *reply;
  SdLimit holder; /* whose limits are being added */
} Adder;

static void
add (Adder *self, const char *rule, SdLimitKind kind, const char *resource, gint64 value,
     gint64 used)
{
  SdLimit limit = self->holder;
  g_autofree char *key = NULL;

  if (value < 0 && kind != SD_LIMIT_SHARE)
    return;
  limit.key = key = g_strdup_printf ("%s/%s/%s/%s/%s/%s", limit.qos, limit.account, limit.user,
                                     limit.partition, rule, resource);
  limit.rule = rule;
  limit.kind = kind;
  limit.resource = resource;
  limit.value = value;
  limit.used = used;
  sd_fetch_add (self->fetch, &limit);
}

/* Both arrays are in the order of the reply's TRES names, and may be NULL. */
static void
add_tres (Adder *self, const char *rule, SdLimitKind kind, const uint64_t *values,
          const uint64_t *used, int divisor)
{
  for (guint i = 0; values && i < self->reply->tres_cnt; i++)
    add (self, rule, kind, self->reply->tres_names[i], SD_NUMBER (values[i]),
         used ? (gint64) (used[i] / divisor) : SD_UNKNOWN);
}

static void
add_budget (Adder *self, const uint64_t *values, const long double *seconds)
{
  for (guint i = 0; values && i < self->reply->tres_cnt; i++)
    add (self, "GrpTRESMins", SD_LIMIT_BUDGET, self->reply->tres_names[i], SD_NUMBER (values[i]),
         seconds ? (gint64) (seconds[i] / SD_MINUTE) : SD_UNKNOWN);
}

static void
add_association (Adder *self, const slurmdb_assoc_rec_t *association)
{
  const slurmdb_assoc_usage_t *usage = association->usage;

  self->holder = (SdLimit){ .qos = "",
                            .account = sd_or_empty (association->acct),
                            .user = sd_or_empty (association->user),
                            .partition = sd_or_empty (association->partition),
                            .parent = association->parent_acct };
  if (!usage)
    return;
  /* Only users have a fair-share factor, and only with the multifactor plugin. */
  add (self, "FairShare", SD_LIMIT_SHARE, "",
       association->user && usage->shares_norm > 0 && usage->fs_factor <= 1
           ? llround (usage->fs_factor * 1e6)
           : SD_UNKNOWN,
       usage->usage_raw);
  add (self, "GrpJobs", SD_LIMIT_TOTAL, "jobs", SD_NUMBER (association->grp_jobs),
       usage->used_jobs);
  add (self, "GrpSubmitJobs", SD_LIMIT_TOTAL, "submitted", SD_NUMBER (association->grp_submit_jobs),
       usage->used_submit_jobs);
  add (self, "GrpWall", SD_LIMIT_BUDGET, "time", sd_from_minutes (association->grp_wall),
       usage->grp_used_wall);
  add_tres (self, "GrpTRES", SD_LIMIT_TOTAL, association->grp_tres_ctld, usage->grp_used_tres, 1);
  add_tres (self, "GrpTRESRunMins", SD_LIMIT_RUNNING_MINUTES, association->grp_tres_run_mins_ctld,
            usage->grp_used_tres_run_secs, SD_MINUTE);
  add_budget (self, association->grp_tres_mins_ctld, usage->usage_tres_raw);
  /* An account's other limits only pass to its users, who have them too. */
  if (!association->user)
    return;
  add (self, "MaxJobs", SD_LIMIT_TOTAL, "jobs", SD_NUMBER (association->max_jobs),
       usage->used_jobs);
  add (self, "MaxSubmitJobs", SD_LIMIT_TOTAL, "submitted", SD_NUMBER (association->max_submit_jobs),
       usage->used_submit_jobs);
  add (self, "MaxWall", SD_LIMIT_PER_JOB, "time", sd_from_minutes (association->max_wall_pj),
       SD_UNKNOWN);
  add_tres (self, "MaxTRES", SD_LIMIT_PER_JOB, association->max_tres_ctld, NULL, 1);
  add_tres (self, "MaxTRESPerNode", SD_LIMIT_PER_NODE, association->max_tres_pn_ctld, NULL, 1);
  add_tres (self, "MaxTRESMins", SD_LIMIT_JOB_MINUTES, association->max_tres_mins_ctld, NULL, 1);
}

/* Without @used, the rule as such: for a user or an account that has no jobs in the QOS. */
static void
add_qos_share (Adder *self, const slurmdb_qos_rec_t *qos, gboolean per_user,
               const slurmdb_used_limits_t *used)
{
  self->holder.user = per_user && used ? sd_user_name (used->uid) : "";
  self->holder.account = !per_user && used ? sd_or_empty (used->acct) : "";
  add (self, per_user ? "MaxJobsPerUser" : "MaxJobsPerAccount", SD_LIMIT_TOTAL, "jobs",
       SD_NUMBER (*(per_user ? &qos->max_jobs_pu : &qos->max_jobs_pa)),
       used ? (gint64) used->jobs : SD_UNKNOWN);
  add (self, per_user ? "MaxSubmitJobsPerUser" : "MaxSubmitJobsPerAccount", SD_LIMIT_TOTAL,
       "submitted", SD_NUMBER (*(per_user ? &qos->max_submit_jobs_pu : &qos->max_submit_jobs_pa)),
       used ? (gint64) used->submit_jobs : SD_UNKNOWN);
  add_tres (self, per_user ? "MaxTRESPerUser" : "MaxTRESPerAccount", SD_LIMIT_TOTAL,
            per_user ? qos->max_tres_pu_ctld : qos->max_tres_pa_ctld, used ? used->tres : NULL, 1);
  add_tres (self, per_user ? "MaxTRESRunMinsPerUser" : "MaxTRESRunMinsPerAccount",
            SD_LIMIT_RUNNING_MINUTES,
            per_user ? qos->max_tres_run_mins_pu_ctld : qos->max_tres_run_mins_pa_ctld,
            used ? SD_USED_RUN_SECONDS (used) : NULL, SD_MINUTE);
}

static void
add_qos (Adder *self, const slurmdb_qos_rec_t *qos)
{
  const slurmdb_qos_usage_t *usage = qos->usage;

  self->holder = (SdLimit){ .qos = qos->name,
                            .account = "",
                            .user = "",
                            .partition = "",
                            .overrides = (qos->flags & QOS_FLAG_OVER_PART_QOS) != 0 };
  if (!usage || !qos->name)
    return;
  add (self, "GrpJobs", SD_LIMIT_TOTAL, "jobs", SD_NUMBER (qos->grp_jobs), usage->grp_used_jobs);
  add (self, "GrpSubmitJobs", SD_LIMIT_TOTAL, "submitted", SD_NUMBER (qos->grp_submit_jobs),
       usage->grp_used_submit_jobs);
  add (self, "GrpWall", SD_LIMIT_BUDGET, "time", sd_from_minutes (qos->grp_wall),
       usage->grp_used_wall);
  add (self, "MaxWall", SD_LIMIT_PER_JOB, "time", sd_from_minutes (qos->max_wall_pj), SD_UNKNOWN);
  add_tres (self, "GrpTRES", SD_LIMIT_TOTAL, qos->grp_tres_ctld, usage->grp_used_tres, 1);
  add_tres (self, "GrpTRESRunMins", SD_LIMIT_RUNNING_MINUTES, qos->grp_tres_run_mins_ctld,
            usage->grp_used_tres_run_secs, SD_MINUTE);
  add_budget (self, qos->grp_tres_mins_ctld, usage->usage_tres_raw);
  add_tres (self, "MaxTRES", SD_LIMIT_PER_JOB, qos->max_tres_pj_ctld, NULL, 1);
  add_tres (self, "MaxTRESPerNode", SD_LIMIT_PER_NODE, qos->max_tres_pn_ctld, NULL, 1);
  add_tres (self, "MaxTRESMins", SD_LIMIT_JOB_MINUTES, qos->max_tres_mins_pj_ctld, NULL, 1);
  add_tres (self, "MinTRES", SD_LIMIT_LEAST, qos->min_tres_pj_ctld, NULL, 1);
  for (int per_user = FALSE; per_user <= TRUE; per_user++)
    {
      g_autoptr (GPtrArray) users
          = sd_slurm_list_items (per_user ? usage->user_limit_list : usage->acct_limit_list);

      add_qos_share (self, qos, per_user, NULL);
      for (guint i = 0; i < users->len; i++)
        add_qos_share (self, qos, per_user, users->pdata[i]);
    }
}

gboolean
sd_load_limits (SdFetch *fetch, GError **error)
{
  assoc_mgr_info_request_msg_t request
      = { .flags = ASSOC_MGR_INFO_FLAG_ASSOC | ASSOC_MGR_INFO_FLAG_QOS };
  g_autoptr (assoc_mgr_info_msg_t) reply = NULL;
  g_autoptr (GPtrArray) associations = NULL;
  g_autoptr (GPtrArray) qos = NULL;
  Adder adder = { fetch };

  if (!sd_slurm_check (slurm_load_assoc_mgr_info (&request, &reply), error))
    return FALSE;
  if (!reply)
    return TRUE;
  adder.reply = reply;
  associations = sd_slurm_list_items (reply->assoc_list);
  qos = sd_slurm_list_items (reply->qos_list);
  for (guint i = 0; i < associations->len; i++)
    add_association (&adder, associations->pdata[i]);
  for (guint i = 0; i < qos->len; i++)
    add_qos (&adder, qos->pdata[i]);
  return TRUE;
}
