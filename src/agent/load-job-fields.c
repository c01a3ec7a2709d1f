/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every field of one job, under the names that "scontrol show job" uses. */
#include "agent/clusters.h"
#include "agent/load-jobs.h"
#include "core/job.h"
#include "core/text.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

typedef enum
{
  TEXT,
  NUMBER,
  TIME,
  MINUTES,
  SECONDS,
  STATUS
} Form;

typedef struct
{
  const char *name;
  Form form;
  gsize offset, size;
} Field;

#define FIELD(name, form, member)                                                     \
  {                                                                                   \
    name, form, offsetof (job_info_t, member), sizeof (((job_info_t *) NULL)->member) \
  }

/* clang-format off */
static const Field fields[] = {
  FIELD ("JobName", TEXT, name), FIELD ("Account", TEXT, account), FIELD ("QOS", TEXT, qos),
  FIELD ("Partition", TEXT, partition), FIELD ("Priority", NUMBER, priority),
  FIELD ("WCKey", TEXT, wckey), FIELD ("MCS_label", TEXT, mcs_label),
  FIELD ("Dependency", TEXT, dependency), FIELD ("ArrayTaskThrottle", NUMBER, array_max_tasks),
  FIELD ("HetJobIdSet", TEXT, het_job_id_set), FIELD ("Requeue", NUMBER, requeue),
  FIELD ("Restarts", NUMBER, restart_cnt), FIELD ("BatchFlag", NUMBER, batch_flag),
  FIELD ("Reboot", NUMBER, reboot), FIELD ("ExitCode", STATUS, exit_code),
  FIELD ("DerivedExitCode", STATUS, derived_ec), FIELD ("TimeLimit", MINUTES, time_limit),
  FIELD ("TimeMin", MINUTES, time_min), FIELD ("SubmitTime", TIME, submit_time),
  FIELD ("EligibleTime", TIME, eligible_time), FIELD ("AccrueTime", TIME, accrue_time),
  FIELD ("ResizeTime", TIME, resize_time), FIELD ("StartTime", TIME, start_time),
  FIELD ("EndTime", TIME, end_time), FIELD ("Deadline", TIME, deadline),
  FIELD ("PreemptEligibleTime", TIME, preemptable_time), FIELD ("PreemptTime", TIME, preempt_time),
  FIELD ("SuspendTime", TIME, suspend_time), FIELD ("SecsPreSuspend", NUMBER, pre_sus_time),
  FIELD ("LastSchedEval", TIME, last_sched_eval), FIELD ("CrontabSpec", TEXT, cronspec),
  FIELD ("ReqNodeList", TEXT, req_nodes), FIELD ("ExcNodeList", TEXT, exc_nodes),
  FIELD ("NodeList", TEXT, nodes), FIELD ("SchedNodeList", TEXT, sched_nodes),
  FIELD ("BatchHost", TEXT, batch_host), FIELD ("BatchFeatures", TEXT, batch_features),
  FIELD ("NumTasks", NUMBER, num_tasks), FIELD ("CPUs/Task", NUMBER, cpus_per_task),
  FIELD ("ReqTRES", TEXT, tres_req_str), FIELD ("AllocTRES", TEXT, tres_alloc_str),
  FIELD ("JOB_GRES", TEXT, gres_total), FIELD ("Socks/Node", NUMBER, sockets_per_node),
  FIELD ("NtasksPerTRES", NUMBER, ntasks_per_tres), FIELD ("MinCPUsNode", NUMBER, pn_min_cpus),
  FIELD ("MinTmpDiskNode", NUMBER, pn_min_tmp_disk), FIELD ("Features", TEXT, features),
  FIELD ("Prefer", TEXT, prefer), FIELD ("ClusterFeatures", TEXT, cluster_features),
  FIELD ("DelayBoot", SECONDS, delay_boot), FIELD ("Reservation", TEXT, resv_name),
  FIELD ("Contiguous", NUMBER, contiguous), FIELD ("Licenses", TEXT, licenses),
  FIELD ("Network", TEXT, network),
  FIELD ("Command", TEXT, command), FIELD ("WorkDir", TEXT, work_dir),
  FIELD ("Comment", TEXT, comment), FIELD ("AdminComment", TEXT, admin_comment),
  FIELD ("SystemComment", TEXT, system_comment), FIELD ("BurstBuffer", TEXT, burst_buffer),
  FIELD ("BurstBufferState", TEXT, burst_buffer_state), FIELD ("CpusPerTres", TEXT, cpus_per_tres),
  FIELD ("MemPerTres", TEXT, mem_per_tres), FIELD ("TresBind", TEXT, tres_bind),
  FIELD ("TresFreq", TEXT, tres_freq), FIELD ("TresPerJob", TEXT, tres_per_job),
  FIELD ("TresPerNode", TEXT, tres_per_node), FIELD ("TresPerSocket", TEXT, tres_per_socket),
  FIELD ("TresPerTask", TEXT, tres_per_task), FIELD ("MailUser", TEXT, mail_user),
  FIELD ("Container", TEXT, container), FIELD ("SELinuxContext", TEXT, selinux_context),
  FIELD ("ClusterName", TEXT, cluster), FIELD ("FedOrigin", TEXT, fed_origin_str),
  FIELD ("FedViableSiblings", TEXT, fed_siblings_viable_str),
  FIELD ("FedActiveSiblings", TEXT, fed_siblings_active_str),
  SD_SINCE_23_02 (FIELD ("Extra", TEXT, extra), FIELD ("FailedNode", TEXT, failed_node),
                  FIELD ("ContainerID", TEXT, container_id),)
};

typedef struct { guint64 bit; const char *name; } Bit;

static const Bit mail_types[] = {
  { MAIL_INVALID_DEPEND, "INVALID_DEPEND" }, { MAIL_JOB_BEGIN, "BEGIN" }, { MAIL_JOB_END, "END" },
  { MAIL_JOB_FAIL, "FAIL" }, { MAIL_JOB_REQUEUE, "REQUEUE" }, { MAIL_JOB_STAGE_OUT, "STAGE_OUT" },
  { MAIL_JOB_TIME100, "TIME_LIMIT" }, { MAIL_JOB_TIME90, "TIME_LIMIT_90" },
  { MAIL_JOB_TIME80, "TIME_LIMIT_80" }, { MAIL_JOB_TIME50, "TIME_LIMIT_50" },
  { MAIL_ARRAY_TASKS, "ARRAY_TASKS" },
};

static const Bit switches[] = {
  { CRON_JOB, "CronJob" }, { GRES_ENFORCE_BIND, "GresEnforceBind" },
  { KILL_INV_DEP, "KillOnInvalidDependent" }, { SPREAD_JOB, "SpreadJob" },
};
/* clang-format on */

static void
append_value (GString *out, Form form, gint64 number)
{
  if (number == SD_UNLIMITED && form != NUMBER)
    g_string_append (out, "UNLIMITED");
  else if (number < 0 || (!number && (form == TIME || form == MINUTES)))
    return;
  else if (form == TIME)
    sd_append_timestamp (out, number);
  else if (form == STATUS)
    g_string_append_printf (out, "%d:%d", WIFEXITED (number) ? (int) WEXITSTATUS (number) : 0,
                            WIFSIGNALED (number) ? (int) WTERMSIG (number) : 0);
  else if (form == NUMBER)
    g_string_append_printf (out, "%" G_GINT64_FORMAT, number);
  else
    sd_append_clock (out, form == MINUTES ? number * SD_MINUTE : number);
}

static void
add_value (SdFetch *fetch, const char *name, Form form, gint64 number)
{
  g_autoptr (GString) text = g_string_new (NULL);

  append_value (text, form, number);
  sd_fetch_add_pair (fetch, "", name, "%s", text->str);
}

static void
add_field (SdFetch *fetch, const job_info_t *info, const Field *field)
{
  const char *text = field->form == TEXT ? G_STRUCT_MEMBER (char *, info, field->offset) : NULL;

  if (field->form == TEXT)
    sd_fetch_add_pair (fetch, "", field->name, "%s", sd_or_empty (text));
  else
    add_value (fetch, field->name, field->form, sd_read_number (info, field->offset, field->size));
}

static void
add_counts (SdFetch *fetch, const char *name, const uint16_t counts[4])
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < 4; i++)
    sd_append_item (text, ":", SD_NUMBER (counts[i]) < 0 ? "*" : "%u", counts[i]);
  sd_fetch_add_pair (fetch, "", name, "%s", text->str);
}

/* A waiting job can ask for any amount within a range. */
static void
add_range (SdFetch *fetch, const char *name, gint64 least, gint64 most)
{
  if (least >= 0 && most > 0)
    sd_fetch_add_pair (fetch, "", name, "%d-%d", (int) least, (int) most);
  else
    add_value (fetch, name, NUMBER, least);
}

static void
add_switches (SdFetch *fetch, const job_info_t *info)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (info->req_switch)
    {
      g_string_printf (text, "%u@", info->req_switch);
      sd_append_clock (text, info->wait4switch);
    }
  sd_fetch_add_pair (fetch, "", "Switches", "%s", text->str);
}

/* In the largest unit that keeps it exact, as scontrol writes it. */
static void
add_memory (SdFetch *fetch, const char *name, guint64 mib)
{
  const char *unit = "MGTP";

  for (; mib && mib % 1024 == 0 && unit[1]; unit++)
    mib /= 1024;
  sd_fetch_add_pair (fetch, "", name, "%" G_GUINT64_FORMAT "%.*s", mib, mib > 0, unit);
}

static void
add_identity (SdFetch *fetch, const job_info_t *info, const SdJob *job)
{
  sd_fetch_add_pair (fetch, "", "JobId", "%u", info->job_id);
  if (job->flags & SD_JOB_HETEROGENEOUS)
    {
      sd_fetch_add_pair (fetch, "", "HetJobId", "%u", info->het_job_id);
      sd_fetch_add_pair (fetch, "", "HetJobOffset", "%u", info->het_job_offset);
    }
  else if (job->family)
    {
      sd_fetch_add_pair (fetch, "", "ArrayJobId", "%u", info->array_job_id);
      if (info->array_task_str)
        sd_fetch_add_pair (fetch, "", "ArrayTaskId", "%s", info->array_task_str);
      else
        sd_fetch_add_pair (fetch, "", "ArrayTaskId", "%u", info->array_task_id);
    }
  sd_fetch_add_pair (fetch, "", "UserId", "%s(%u)", job->user, info->user_id);
  sd_fetch_add_pair (fetch, "", "GroupId", "%s(%u)", job->group, info->group_id);
  sd_fetch_add_pair (fetch, "", "JobState", "%s", job->state);
  sd_fetch_add_pair (fetch, "", "Reason", "%s", job->reason);
  add_value (fetch, "RunTime", SECONDS, sd_job_elapsed (job, time (NULL)));
}

static void
add_request (SdFetch *fetch, const job_info_t *info, const SdJob *job)
{
  gboolean per_cpu = info->pn_min_memory < NO_VAL64 && info->pn_min_memory & MEM_PER_CPU;
  gboolean threads = info->core_spec != NO_VAL16 && info->core_spec & CORE_SPEC_THREAD;

  add_range (fetch, "NumNodes", SD_NUMBER (info->num_nodes), SD_NUMBER (info->max_nodes));
  add_range (fetch, "NumCPUs", SD_NUMBER (info->num_cpus), SD_NUMBER (info->max_cpus));
  sd_fetch_add_pair (fetch, "", "Nice", "%d", job->nice);
  add_counts (fetch, "ReqB:S:C:T",
              (uint16_t[]){ info->boards_per_node, info->sockets_per_board, info->cores_per_socket,
                            info->threads_per_core });
  add_counts (fetch, "NtasksPerN:B:S:C",
              (uint16_t[]){ info->ntasks_per_node, info->ntasks_per_board, info->ntasks_per_socket,
                            info->ntasks_per_core });
  add_value (fetch, threads ? "ThreadSpec" : "CoreSpec", NUMBER,
             threads ? info->core_spec & ~CORE_SPEC_THREAD : SD_NUMBER (info->core_spec));
  if (info->pn_min_memory < NO_VAL64)
    add_memory (fetch, per_cpu ? "MinMemoryCPU" : "MinMemoryNode",
                info->pn_min_memory & ~MEM_PER_CPU);
  add_switches (fetch, info);
  sd_fetch_add_pair (fetch, "", "OverSubscribe", "%s", slurm_job_share_string (info->shared));
  sd_fetch_add_pair (fetch, "", "Scheduler", "%s",
                     info->bitflags & BACKFILL_LAST ? "Backfill" : "Main");
  sd_fetch_add_pair (fetch, "", "AllocNode:Sid", "%s:%u", sd_or_empty (info->alloc_node),
                     info->alloc_sid);
}

static void
add_rest (SdFetch *fetch, job_info_t *info)
{
  g_autoptr (GString) mail = g_string_new (NULL);
  char path[PATH_MAX];

  for (guint i = 0; i < G_N_ELEMENTS (mail_types); i++)
    if (info->mail_type & mail_types[i].bit)
      sd_append_item (mail, ",", "%s", mail_types[i].name);
  sd_fetch_add_pair (fetch, "", "MailType", "%s", mail->str);
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    if (info->bitflags & switches[i].bit)
      sd_fetch_add_pair (fetch, "", switches[i].name, "Yes");
  if (!info->batch_flag)
    return;
  slurm_get_job_stdin (path, sizeof path, info);
  sd_fetch_add_pair (fetch, "", "StdIn", "%s", path);
  slurm_get_job_stdout (path, sizeof path, info);
  sd_fetch_add_pair (fetch, "", "StdOut", "%s", path);
  slurm_get_job_stderr (path, sizeof path, info);
  sd_fetch_add_pair (fetch, "", "StdErr", "%s", path);
}

gboolean
sd_load_job_fields (SdFetch *fetch, GError **error)
{
  g_autoptr (job_info_msg_t) reply = NULL;
  g_autoptr (GString) gpu_types = g_string_new (NULL);
  SdJobTexts texts = { .gpu_types = gpu_types };
  uint32_t job_id = strtoul (fetch->object, NULL, 10);

  if (!sd_slurm_check (sd_cluster_go_to_job (job_id, &reply), error))
    return FALSE;
  for (guint i = 0; i < reply->record_count; i++)
    if (reply->job_array[i].job_id == job_id)
      {
        job_info_t *info = &reply->job_array[i];
        SdJob job;

        sd_job_convert (info, &texts, &job);
        add_identity (fetch, info, &job);
        for (guint field = 0; field < G_N_ELEMENTS (fields); field++)
          add_field (fetch, info, &fields[field]);
        add_request (fetch, info, &job);
        add_rest (fetch, info);
        return TRUE;
      }
  return sd_slurm_check_code (ESLURM_INVALID_JOB_ID, error);
}
