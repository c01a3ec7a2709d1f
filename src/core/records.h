/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the agent sends, each field described once. Times are epoch seconds, durations are seconds
 * and sizes are MiB. */
#pragma once

#include "core/record.h"
#include "core/units.h"

typedef enum
{
  SD_ROLE_USER,
  SD_ROLE_OPERATOR,
  SD_ROLE_ADMIN
} SdRole;

/* clang-format off */
#define SD_SESSION_FIELDS(F) \
  F (TEXT, cluster) \
  F (TEXT, user) \
  F (TEXT, version) \
  F (TEXT, coordinates)  /* accounts whose jobs the caller may manage */ \
  F (TEXT, groups)       /* the caller's own, like the next two */ \
  F (TEXT, accounts) \
  F (TEXT, qos) \
  F (TEXT, default_account) \
  F (TEXT, default_qos) \
  F (TEXT, preempt_type) /* empty where nothing is preempted */ \
  F (TEXT, preempt_mode) \
  F (LONG, default_memory) \
  F (LONG, max_memory) \
  F (INT, flags)         /* SD_SITE_..., and the two about memory of SD_PARTITION_... */ \
  F (TEXT, gres_prefix)  /* what this release wants before gpu:2 */ \
  F (TEXT, folder)       /* the agent's working folder */ \
  F (TEXT, srun)         /* for a shell: the command, with what it needs to reach this cluster */ \
  F (TEXT, site_file)    /* its text */ \
  F (INT, clusters_variable) /* the user has set SLURM_CLUSTERS */ \
  F (INT, is_other)      /* than the cluster of slurm.conf */ \
  F (INT, uid) \
  F (INT, role) \
  F (INT, private_jobs)  /* other people's jobs are kept from the caller */ \
  F (INT, accounting) \
  F (INT, power_saving)

#define SD_JOB_FIELDS(F) \
  F (TEXT, key)          /* 12, 12_3, 12+1, or 12_[] for an array's unstarted tasks */ \
  F (TEXT, name) \
  F (NAME, user) \
  F (NAME, group) \
  F (NAME, account) \
  F (NAME, partition)    /* a list while it waits in several */ \
  F (NAME, qos) \
  F (NAME, cluster) \
  F (NAME, state) \
  F (TEXT, reason) \
  F (TEXT, nodelist) \
  F (TEXT, task_list)    /* of the unstarted tasks, with any %throttle */ \
  F (TEXT, gpu_types) \
  F (TEXT, features) \
  F (TEXT, dependency) \
  F (TEXT, reservation) \
  F (TEXT, licenses) \
  F (TEXT, required_nodes) \
  F (TEXT, excluded_nodes) \
  F (TEXT, planned_nodes) \
  F (TEXT, wckey) \
  F (TEXT, comment) \
  F (TEXT, work_dir) \
  F (TEXT, command) \
  F (TEXT, std_out)      /* as patterns; empty for the default */ \
  F (TEXT, std_err) \
  F (TEXT, node_gres)    /* asked for on each node */ \
  F (TEXT, job_gres)     /* asked for in all, or by each task with SD_JOB_GRES_PER_TASK */ \
  F (LONG, memory)       /* of the whole job */ \
  F (LONG, eligible) \
  F (LONG, submit) \
  F (LONG, start)        /* an estimate while it waits */ \
  F (LONG, end) \
  F (LONG, clock_start)  /* while running, elapsed time counts from here */ \
  F (LONG, priority) \
  F (INT, ran)           /* elapsed time while not running */ \
  F (INT, limit) \
  F (INT, job_id) \
  F (INT, family)        /* id of its array or heterogeneous job, or 0 */ \
  F (INT, uid) \
  F (INT, phase) \
  F (INT, flags) \
  F (INT, tasks)         /* array tasks in this record, else 1 */ \
  F (INT, nodes) \
  F (INT, cpus) \
  F (INT, gpus) \
  F (INT, min_nodes)     /* this and the next seven are the request, and 0 where it has none */ \
  F (INT, max_nodes) \
  F (INT, processes)     /* what Slurm calls tasks, outside arrays */ \
  F (INT, processes_per_node) \
  F (INT, cpus_per_process) \
  F (INT, min_node_cpus) \
  F (INT, threads_per_core) \
  F (INT, tmp_disk) \
  F (INT, memory_request) /* per node, unless the flags say otherwise; 0 is all of it */ \
  F (INT, nice)          /* can be negative */ \
  F (INT, restarts) \
  F (INT, exit_status)   /* as wait() gives it */

#define SD_STEP_FIELDS(F) \
  F (TEXT, key)          /* 12.0, 12_3.batch */ \
  F (TEXT, name) \
  F (TEXT, user) \
  F (TEXT, state) \
  F (TEXT, nodelist) \
  F (LONG, start) \
  F (INT, elapsed) \
  F (INT, tasks) \
  F (INT, cpus) \
  F (INT, uid)

#define SD_NODE_FIELDS(F) \
  F (TEXT, name) \
  F (TEXT, state)        /* with every flag: MIXED+DRAIN */ \
  F (TEXT, reason) \
  F (TEXT, reason_user) \
  F (TEXT, features) \
  F (TEXT, active_features) \
  F (TEXT, gres) \
  F (TEXT, gres_used) \
  F (TEXT, comment) \
  F (TEXT, address) \
  F (TEXT, arch) \
  F (TEXT, version) \
  F (LONG, reason_time) \
  F (LONG, boot_time) \
  F (LONG, memory) \
  F (LONG, memory_reserved) /* for the system */ \
  F (LONG, memory_used) \
  F (LONG, system_free) \
  F (LONG, tmp_disk) \
  F (LONG, weight) \
  F (INT, cpus) \
  F (INT, cpus_reserved) \
  F (INT, cpus_used) \
  F (INT, sockets) \
  F (INT, cores)         /* per socket */ \
  F (INT, threads)       /* per core */ \
  F (INT, load)          /* times 100 */ \
  F (INT, watts)

#define SD_PARTITION_FIELDS(F) \
  F (TEXT, name) \
  F (TEXT, state) \
  F (TEXT, nodelist) \
  F (TEXT, qos) \
  F (TEXT, allow_accounts) \
  F (TEXT, deny_accounts) \
  F (TEXT, allow_groups) \
  F (TEXT, allow_qos) \
  F (TEXT, deny_qos) \
  F (TEXT, preempt_mode) \
  F (TEXT, oversubscribe) \
  F (LONG, default_memory) \
  F (LONG, max_memory) \
  F (INT, flags) \
  F (INT, nodes) \
  F (INT, cpus) \
  F (INT, max_time) \
  F (INT, default_time) \
  F (INT, min_nodes) \
  F (INT, max_nodes) \
  F (INT, max_cpus_per_node) \
  F (INT, tier)

#define SD_RESERVATION_FIELDS(F) \
  F (TEXT, name) \
  F (TEXT, nodelist) \
  F (TEXT, partition) \
  F (TEXT, users) \
  F (TEXT, accounts) \
  F (TEXT, groups) \
  F (TEXT, flags) \
  F (TEXT, features) \
  F (TEXT, licenses) \
  F (TEXT, burst_buffer) \
  F (TEXT, tres) \
  F (LONG, start) \
  F (LONG, end) \
  F (INT, nodes) \
  F (INT, cores) \
  F (INT, partial)       /* it holds only some cores of its nodes */

#define SD_LICENSE_FIELDS(F) \
  F (TEXT, name) \
  F (INT, total) \
  F (INT, used) \
  F (INT, free) \
  F (INT, reserved) \
  F (INT, remote)

#define SD_BURST_BUFFER_FIELDS(F) \
  F (TEXT, key) \
  F (TEXT, name) \
  F (TEXT, plugin) \
  F (TEXT, pool) \
  F (TEXT, state) \
  F (TEXT, user) \
  F (TEXT, account) \
  F (TEXT, partition) \
  F (TEXT, qos) \
  F (LONG, size) \
  F (LONG, created)

/* One attempt of a job as accounting has it, or one of its steps. */
#define SD_RUN_FIELDS(F) \
  F (TEXT, key)          /* id/submit, and /step after that: ids are reused, and requeued */ \
  F (TEXT, id) \
  F (TEXT, name) \
  F (NAME, user) \
  F (NAME, account) \
  F (NAME, partition) \
  F (NAME, qos) \
  F (NAME, state) \
  F (TEXT, nodelist) \
  F (TEXT, wckey) \
  F (TEXT, reservation) \
  F (TEXT, features) \
  F (TEXT, ended_by)     /* who cancelled it */ \
  F (TEXT, work_dir) \
  F (TEXT, submit_line) \
  F (TEXT, std_out)      /* kept from Slurm 24.05 on */ \
  F (TEXT, std_err) \
  F (LONG, submit) \
  F (LONG, start) \
  F (LONG, end) \
  F (LONG, memory)       /* allocated */ \
  F (LONG, cpu_ms)       /* used */ \
  F (LONG, peak_kib)     /* of the step whose tasks took most together */ \
  F (LONG, task_kib)     /* of the largest single task */ \
  F (LONG, read_bytes) \
  F (LONG, written_bytes) \
  F (LONG, joules) \
  F (INT, job_id) \
  F (INT, family) \
  F (INT, task)          /* its index in an array */ \
  F (INT, tasks)         /* array tasks in this record, else 1 */ \
  F (INT, uid) \
  F (INT, elapsed) \
  F (INT, limit) \
  F (INT, nodes) \
  F (INT, cpus) \
  F (INT, gpus) \
  F (INT, processes)     /* of its widest step */ \
  F (INT, steps) \
  F (INT, exit_status) \
  F (INT, flags)         /* SD_JOB_HETEROGENEOUS, SD_JOB_GROUP, SD_JOB_STEP */

/* A time during which a node was out of service. */
#define SD_EVENT_FIELDS(F) \
  F (TEXT, key) \
  F (TEXT, state) \
  F (TEXT, reason) \
  F (TEXT, user) \
  F (LONG, start) \
  F (LONG, end)

/* One limit of a QOS or an association, for those whom it counts together. */
#define SD_LIMIT_FIELDS(F) \
  F (TEXT, key) \
  F (TEXT, rule)         /* as sacctmgr calls it */ \
  F (TEXT, resource)     /* a TRES, "jobs", "submitted" or "time" */ \
  F (TEXT, qos)          /* empty for an association's */ \
  F (TEXT, account) \
  F (TEXT, user) \
  F (TEXT, partition) \
  F (TEXT, parent)       /* of an account */ \
  F (LONG, value) \
  F (LONG, used) \
  F (INT, kind) \
  F (INT, overrides)     /* its QOS goes before that of a partition */

/* The requests of one type, or of one user, that the controller has served. */
#define SD_RPC_FIELDS(F) \
  F (TEXT, key) \
  F (TEXT, kind) \
  F (TEXT, name) \
  F (LONG, count) \
  F (LONG, microseconds)

/* A name and its value: a detail of a job, a setting or a statistic. */
#define SD_PAIR_FIELDS(F) \
  F (TEXT, key) \
  F (TEXT, section) \
  F (TEXT, name) \
  F (TEXT, value)
/* clang-format on */

/* In the order in which the Jobs page lists them. */
typedef enum
{
  SD_PHASE_RUNNING,
  SD_PHASE_SUSPENDED,
  SD_PHASE_ENDING,
  SD_PHASE_PENDING,
  SD_PHASE_FINISHED,
  SD_N_PHASES
} SdPhase;

enum
{
  SD_JOB_BATCH = 1 << 0,
  SD_JOB_HETEROGENEOUS = 1 << 1,
  SD_JOB_GROUP = 1 << 2, /* not a record: the row that stands for a whole family */
  SD_JOB_EXCLUSIVE = 1 << 3,
  SD_JOB_MEMORY_PER_CPU = 1 << 4,
  SD_JOB_MEMORY_PER_GPU = 1 << 5,
  SD_JOB_GRES_PER_TASK = 1 << 6,
  SD_JOB_INTRICATE = 1 << 7, /* it asks for more than these fields can say, such as sockets */
  SD_JOB_STEP = 1 << 8,
  SD_JOB_SIBLING
  = 1 << 9, /* another cluster of the federation has it; its nodes are CLUSTER:NAME */
};

enum
{
  SD_PARTITION_DEFAULT = 1 << 0,
  SD_PARTITION_HIDDEN = 1 << 1,
  SD_PARTITION_DEFAULT_MEMORY_PER_CPU = 1 << 2,
  SD_PARTITION_MAX_MEMORY_PER_CPU = 1 << 3,
  SD_PARTITION_ROOT_ONLY = 1 << 4,
  SD_PARTITION_NO_ROOT = 1 << 5,
  SD_PARTITION_NEEDS_RESERVATION = 1 << 6,
  SD_PARTITION_ONE_USER_PER_NODE = 1 << 7,
};

/* What the scheduler hands out. */
enum
{
  SD_SITE_COUNTS_MEMORY = 1 << 8,
  SD_SITE_WHOLE_CORES = 1 << 9,
  SD_SITE_WHOLE_SOCKETS = 1 << 10,
  SD_SITE_WHOLE_NODES = 1 << 11,
  SD_SITE_ENFORCES_LIMITS = 1 << 12
};

typedef enum
{
  SD_LIMIT_SHARE, /* no limit: an association, with its fair share in millionths as the value */
  SD_LIMIT_TOTAL, /* on what runs at once */
  SD_LIMIT_PER_JOB,
  SD_LIMIT_PER_NODE,
  SD_LIMIT_LEAST,           /* that a job must ask for */
  SD_LIMIT_JOB_MINUTES,     /* on one job's resource times its time limit */
  SD_LIMIT_RUNNING_MINUTES, /* on that of all running jobs, for the time they have left */
  SD_LIMIT_BUDGET,          /* on all minutes used so far */
} SdLimitKind;

typedef struct
{
  SD_SESSION_FIELDS (SD_DECLARE_FIELD)
} SdSession;
typedef struct
{
  SD_JOB_FIELDS (SD_DECLARE_FIELD)
} SdJob;
typedef struct
{
  SD_STEP_FIELDS (SD_DECLARE_FIELD)
} SdStep;
typedef struct
{
  SD_NODE_FIELDS (SD_DECLARE_FIELD)
} SdNodeRecord;
typedef struct
{
  SD_PARTITION_FIELDS (SD_DECLARE_FIELD)
} SdPartitionRecord;
typedef struct
{
  SD_RESERVATION_FIELDS (SD_DECLARE_FIELD)
} SdReservation;
typedef struct
{
  SD_LICENSE_FIELDS (SD_DECLARE_FIELD)
} SdLicense;
typedef struct
{
  SD_BURST_BUFFER_FIELDS (SD_DECLARE_FIELD)
} SdBurstBuffer;
typedef struct
{
  SD_RUN_FIELDS (SD_DECLARE_FIELD)
} SdRun;
typedef struct
{
  SD_EVENT_FIELDS (SD_DECLARE_FIELD)
} SdEvent;
typedef struct
{
  SD_LIMIT_FIELDS (SD_DECLARE_FIELD)
} SdLimit;
typedef struct
{
  SD_RPC_FIELDS (SD_DECLARE_FIELD)
} SdRpc;
typedef struct
{
  SD_PAIR_FIELDS (SD_DECLARE_FIELD)
} SdPair;

/* The tables that can be fetched. Those that are due together come in this order. */
typedef enum
{
  SD_SOURCE_SESSION,
  SD_SOURCE_PARTITIONS,
  SD_SOURCE_NODES,
  SD_SOURCE_MY_JOBS,
  SD_SOURCE_JOBS,
  SD_SOURCE_RESERVATIONS,
  SD_SOURCE_LICENSES,
  SD_SOURCE_SWITCHES, /* pairs: a leaf switch and its nodes */
  SD_SOURCE_BURST_BUFFERS,
  SD_SOURCE_LIMITS,
  SD_SOURCE_HEALTH, /* pairs */
  SD_SOURCE_RPCS,
  SD_SOURCE_CONFIG, /* pairs */
  SD_N_POLLED,
  /* These describe one object, and come on demand. */
  SD_SOURCE_STEPS = SD_N_POLLED,
  SD_SOURCE_JOB_FIELDS,
  SD_SOURCE_NODE_FIELDS,
  SD_SOURCE_PARTITION_FIELDS,
  SD_SOURCE_RESERVATION_FIELDS,
  SD_SOURCE_PRIORITY, /* pairs: the factors of a job's priority */
  SD_SOURCE_ESTIMATE, /* a pair: when a job with these values, a printed a{ss}, would start */
  SD_SOURCE_HISTORY,  /* for a printed a{ss}: since, until, running, users, accounts, or job */
  SD_SOURCE_EVENTS,
  SD_SOURCE_SCRIPT,    /* a pair, for "ID SUBMIT" */
  SD_SOURCE_USAGE,     /* pairs: cpu in seconds, mem in MiB, gres/gpuutil in percent */
  SD_SOURCE_PROCESSES, /* pairs: what commands print, for "ID NODE GPUS" */
  SD_SOURCE_CLUSTERS,  /* pairs: the names that slurmdbd knows */
  SD_SOURCE_TEMPLATES, /* pairs: their paths */
  SD_N_SOURCES,
  SD_SOURCE_NONE = SD_N_SOURCES
} SdSource;

#define SD_SOURCE_BIT(source) (1u << (source))

const SdRecordType *sd_source_type (SdSource source);
