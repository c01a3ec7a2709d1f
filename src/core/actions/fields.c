/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The field tables. An editable field is one entry here and one in the agent's properties. */
#include "core/actions/field.h"

#include <glib/gi18n.h>

#define RARE SD_FIELD_RARE
#define GRES SD_FIELD_GRES
#define ONE_WAY SD_FIELD_ONE_WAY
#define NO_UNDO SD_FIELD_NO_UNDO

/* clang-format off */
#define REASON(flags) { "Reason", N_("Reason"), SD_FIELD_TEXT, SD_FIELD_REASON | (flags) }

const SdField sd_reason_fields[] = { REASON (SD_FIELD_REQUIRED), { 0 } };

const SdField sd_drain_fields[] = {
  REASON (SD_FIELD_REQUIRED),
  { "Replace", N_("Also replace the reason of nodes that are out of service"), SD_FIELD_FLAG, .keyword = "" },
  { 0 },
};

const SdField sd_reboot_fields[] = {
  { "Resume", N_("Return to service afterwards"), SD_FIELD_FLAG, .keyword = "NextState=RESUME" },
  REASON (0),
  { 0 },
};

const SdField sd_node_fields[] = {
  REASON (0),
  { "Comment", N_("Comment"), SD_FIELD_TEXT },
  { "AvailableFeatures", N_("Features"), SD_FIELD_LIST },
  { "ActiveFeatures", N_("Active features"), SD_FIELD_LIST },
  { "Gres", N_("GRES"), SD_FIELD_TEXT, .hint = N_("e.g. gpu:a100:4") },
  { "Weight", N_("Weight"), SD_FIELD_NUMBER },
  { 0 },
};

const SdField sd_signal_fields[] = {
  { "Signal", N_("Signal"), SD_FIELD_TEXT, SD_FIELD_REQUIRED | SD_FIELD_SIGNAL,
    "USR1|USR2|TERM|INT|HUP|STOP|CONT|KILL", .keyword = "--signal=" },
  { "Batch", N_("To the batch script only, not to its steps"), SD_FIELD_FLAG, .keyword = "--batch" },
  { "Full", N_("To the batch script, its children and its steps"), SD_FIELD_FLAG, .keyword = "--full" },
  { 0 },
};

const SdField sd_job_fields[] = {
  { "Name", N_("Name"), SD_FIELD_TEXT },
  { "TimeLimit", N_("Time limit"), SD_FIELD_DURATION, ONE_WAY },
  { "Partition", N_("Partition"), SD_FIELD_LIST },
  { "Account", N_("Account"), SD_FIELD_TEXT },
  { "QOS", N_("QOS"), SD_FIELD_TEXT },
  { "NumNodes", N_("Nodes"), SD_FIELD_RANGE, NO_UNDO },
  { "CPUsPerTask", N_("CPUs per task"), SD_FIELD_NUMBER },
  { "MinMemoryNode", N_("Memory per node"), SD_FIELD_SIZE },
  { "MinMemoryCPU", N_("Memory per CPU"), SD_FIELD_SIZE },
  { "TresPerNode", N_("GRES per node"), SD_FIELD_TEXT, GRES, .hint = N_("e.g. gpu:2") },
  { "Comment", N_("Comment"), SD_FIELD_TEXT },
  { "EligibleTime", N_("Start no earlier than"), SD_FIELD_TIME, RARE },
  { "Deadline", N_("Deadline"), SD_FIELD_TIME, RARE | ONE_WAY },
  { "Dependency", N_("Dependency"), SD_FIELD_TEXT, RARE, .hint = N_("e.g. afterok:123") },
  { "Priority", N_("Priority"), SD_FIELD_NUMBER, RARE | NO_UNDO },
  { "Nice", N_("Nice"), SD_FIELD_SIGNED, RARE | ONE_WAY },
  { "ReservationName", N_("Reservation"), SD_FIELD_TEXT, RARE },
  { "NumTasks", N_("Tasks"), SD_FIELD_NUMBER, RARE | NO_UNDO },
  { "NumCPUs", N_("CPUs in all"), SD_FIELD_NUMBER, RARE | NO_UNDO },
  { "MinCPUsNode", N_("Fewest CPUs per node"), SD_FIELD_NUMBER, RARE },
  { "MinTmpDiskNode", N_("Temporary disk per node"), SD_FIELD_SIZE, RARE },
  { "ReqNodeList", N_("Required nodes"), SD_FIELD_HOSTS, RARE },
  { "ExcNodeList", N_("Excluded nodes"), SD_FIELD_HOSTS, RARE },
  { "Features", N_("Required features"), SD_FIELD_TEXT, RARE },
  { "Prefer", N_("Preferred features"), SD_FIELD_TEXT, RARE },
  { "Licenses", N_("Licences"), SD_FIELD_LIST, RARE },
  { "BurstBuffer", N_("Burst buffer"), SD_FIELD_TEXT, RARE },
  { "CoreSpec", N_("Cores left to the system"), SD_FIELD_NUMBER, RARE },
  { "ThreadSpec", N_("Threads left to the system"), SD_FIELD_NUMBER, RARE },
  { "Switches", N_("Most switches"), SD_FIELD_NUMBER, RARE },
  { "TresPerJob", N_("GRES per job"), SD_FIELD_TEXT, RARE | GRES },
  { "TresPerSocket", N_("GRES per socket"), SD_FIELD_TEXT, RARE | GRES },
  { "TresPerTask", N_("GRES per task"), SD_FIELD_TEXT, RARE | GRES },
  { "CpusPerTres", N_("CPUs per GRES"), SD_FIELD_TEXT, RARE | GRES, .hint = N_("e.g. gpu:8") },
  { "MemPerTres", N_("Memory per GRES"), SD_FIELD_TEXT, RARE | GRES, .hint = N_("e.g. gpu:16000") },
  { "StdOut", N_("Output file"), SD_FIELD_TEXT, RARE },
  { "WCKey", N_("WCKey"), SD_FIELD_TEXT, RARE },
  { "MCSLabel", N_("MCS label"), SD_FIELD_TEXT, RARE },
  { "Extra", N_("Extra"), SD_FIELD_TEXT, RARE },
  { "Contiguous", N_("Needs neighbouring nodes"), SD_FIELD_FLAG, RARE | ONE_WAY },
  { "Reboot", N_("Reboot its nodes first"), SD_FIELD_FLAG, RARE },
  { "Requeue", N_("May be requeued"), SD_FIELD_FLAG, RARE | SD_FIELD_DIGIT },
  { 0 },
};

#define PARTITION_STATE { "State", N_("State"), SD_FIELD_CHOICE, 0, "UP|DOWN|DRAIN|INACTIVE" }

const SdField sd_partition_state_fields[] = { PARTITION_STATE, { 0 } };

/* The first field names a new one, and is left out when editing. */
const SdField sd_partition_fields[] = {
  { "PartitionName", N_("Name"), SD_FIELD_TEXT, SD_FIELD_REQUIRED },
  { "Nodes", N_("Nodes"), SD_FIELD_HOSTS },
  PARTITION_STATE,
  { "MaxTime", N_("Time limit"), SD_FIELD_DURATION },
  { "DefaultTime", N_("Default time"), SD_FIELD_DURATION },
  { "MaxNodes", N_("Most nodes per job"), SD_FIELD_LIMIT },
  { "AllowAccounts", N_("Allowed accounts"), SD_FIELD_LIST },
  { "AllowGroups", N_("Allowed groups"), SD_FIELD_LIST },
  { "Default", N_("The default partition"), SD_FIELD_FLAG, NO_UNDO },
  { "Hidden", N_("Hidden"), SD_FIELD_FLAG },
  { "MinNodes", N_("Fewest nodes per job"), SD_FIELD_NUMBER, RARE },
  { "MaxCPUsPerNode", N_("Most CPUs per node"), SD_FIELD_LIMIT, RARE },
  { "MaxCPUsPerSocket", N_("Most CPUs per socket"), SD_FIELD_LIMIT, RARE },
  { "OverTimeLimit", N_("Minutes allowed past the limit"), SD_FIELD_LIMIT, RARE },
  { "GraceTime", N_("Seconds before preemption"), SD_FIELD_NUMBER, RARE },
  { "PreemptMode", N_("Preemption"), SD_FIELD_CHOICE, RARE, "OFF|CANCEL|REQUEUE|SUSPEND" },
  { "OverSubscribe", N_("Oversubscribe"), SD_FIELD_TEXT, RARE, "NO|YES:4|FORCE:4|EXCLUSIVE" },
  { "PriorityJobFactor", N_("Priority factor"), SD_FIELD_NUMBER, RARE },
  { "PriorityTier", N_("Priority tier"), SD_FIELD_NUMBER, RARE },
  { "QoS", N_("QOS"), SD_FIELD_TEXT, RARE },
  { "AllowQos", N_("Allowed QOS"), SD_FIELD_LIST, RARE },
  { "DenyAccounts", N_("Denied accounts"), SD_FIELD_LIST, RARE },
  { "DenyQos", N_("Denied QOS"), SD_FIELD_LIST, RARE },
  { "AllocNodes", N_("Hosts that may submit"), SD_FIELD_HOSTS, RARE },
  { "Alternate", N_("Alternate partition"), SD_FIELD_TEXT, RARE },
  { "JobDefaults", N_("Job defaults"), SD_FIELD_TEXT, RARE, .hint = N_("e.g. DefCpuPerGPU=8") },
  { "RootOnly", N_("Only root may submit"), SD_FIELD_FLAG, RARE },
  { "ExclusiveUser", N_("One user per node"), SD_FIELD_FLAG, RARE },
  { "PowerDownOnIdle", N_("Power nodes down when idle"), SD_FIELD_FLAG, RARE },
  { 0 },
};

#define RESERVATION_NAME { "ReservationName", N_("Name"), SD_FIELD_TEXT, .hint = N_("chosen by Slurm") }
#define RESERVATION_FLAGS "MAINT|IGNORE_JOBS|OVERLAP|FLEX|MAGNETIC|HOURLY|DAILY|WEEKDAY|WEEKEND|WEEKLY|" \
  "ANY_NODES|STATIC_ALLOC|PART_NODES|TIME_FLOAT|REPLACE|REPLACE_DOWN|PURGE_COMP|NO_HOLD_JOBS_AFTER_END"

const SdField sd_reservation_fields[] = {
  RESERVATION_NAME,
  { "StartTime", N_("Start"), SD_FIELD_TIME, SD_FIELD_REQUIRED, .preset = "now" },
  { "Duration", N_("Duration"), SD_FIELD_DURATION },
  { "EndTime", N_("or end"), SD_FIELD_TIME },
  { "Nodes", N_("Nodes"), SD_FIELD_HOSTS },
  { "NodeCnt", N_("or number of nodes"), SD_FIELD_NUMBER, NO_UNDO },
  { "Users", N_("Users"), SD_FIELD_LIST },
  { "Accounts", N_("Accounts"), SD_FIELD_LIST },
  { "Flags", N_("Flags"), SD_FIELD_SET, NO_UNDO, RESERVATION_FLAGS },
  { "Groups", N_("Groups"), SD_FIELD_LIST, RARE },
  { "PartitionName", N_("Partition"), SD_FIELD_TEXT, RARE | NO_UNDO },
  { "CoreCnt", N_("Number of cores"), SD_FIELD_NUMBER, RARE | NO_UNDO },
  { "TRES", N_("TRES"), SD_FIELD_TEXT, RARE | NO_UNDO, .hint = N_("e.g. cpu=64") },
  { "Features", N_("Features"), SD_FIELD_TEXT, RARE },
  { "Licenses", N_("Licences"), SD_FIELD_LIST, RARE },
  { "BurstBuffer", N_("Burst buffer"), SD_FIELD_TEXT, RARE },
  { "MaxStartDelay", N_("Longest delay of other jobs"), SD_FIELD_DURATION, RARE },
  { 0 },
};

const SdField sd_maintenance_fields[] = {
  RESERVATION_NAME,
  { "StartTime", N_("Start"), SD_FIELD_TIME, SD_FIELD_REQUIRED, .preset = "now" },
  { "Duration", N_("Duration"), SD_FIELD_DURATION, SD_FIELD_REQUIRED, .preset = "2:00:00" },
  { "Users", N_("Users"), SD_FIELD_LIST, SD_FIELD_REQUIRED, .preset = "root" },
  { "Flags", N_("Flags"), SD_FIELD_SET, 0, RESERVATION_FLAGS, .preset = "MAINT,IGNORE_JOBS" },
  { 0 },
};

const SdField sd_debug_level_fields[] = {
  { "SlurmctldDebug", N_("Level"), SD_FIELD_CHOICE, 0,
    "quiet|fatal|error|info|verbose|debug|debug2|debug3|debug4|debug5", .keyword = "" },
  { 0 },
};

const SdField sd_debug_flag_fields[] = {
  { "DebugFlags", N_("Flags"), SD_FIELD_SET, 0,
    "Accrue|Agent|Backfill|BackfillMap|BurstBuffer|Cgroup|CPU_Bind|CpuFrequency|Data|Dependency|Energy|"
    "Federation|Gang|Gres|Hetjob|JobAccountGather|License|Network|NodeFeatures|NO_CONF_HASH|Power|"
    "Priority|Profile|Protocol|Reservation|Route|Script|SelectType|Steps|Switch|TraceJobs|Triggers",
    .keyword = "" },
  { 0 },
};
/* clang-format on */
