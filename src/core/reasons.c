/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/reasons.h"

#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct
{
  const char *code, *label, *meaning;
} Reason;

/* clang-format off */
static const Reason reasons[] = {
  { "None", N_("Just submitted"), N_("The scheduler has not looked at the job yet.") },
  { "Resources", N_("Needs resources"), N_("The job is next in line, and what it asks for is in use.") },
  { "Priority", N_("Others are ahead"), N_("Jobs with a higher priority wait for the same nodes.") },
  { "BeginTime", N_("Start time not reached"), N_("The job may not start before a set time.") },
  { "Dependency", N_("Waits for another job"), N_("It depends on another job, which has yet to start or to end.") },
  { "DependencyNeverSatisfied", N_("Dependency failed"),
    N_("A job that this one depends on did not end as required, so it will never start.") },
  { "JobHeldUser", N_("Held by its owner"), N_("The job is held. Its owner can release it.") },
  { "JobHeldAdmin", N_("Held by an administrator"), N_("The job is held. Only an administrator can release it.") },
  { "JobHoldMaxRequeue", N_("Requeued too often"), N_("The job is held because it was requeued too many times.") },
  { "JobArrayTaskLimit", N_("Array throttle"), N_("As many tasks of the array run as its own limit allows.") },
  { "Licenses", N_("Needs a licence"), N_("A licence that the job asks for is in use.") },
  { "ReqNodeNotAvail", N_("Nodes unavailable"),
    N_("Nodes that the job needs are down, drained, or reserved before it would end.") },
  { "Nodes required for job are DOWN", N_("Nodes unavailable"),
    N_("Nodes that the job needs are down, drained, or kept for a partition with a higher priority.") },
  { "Reservation", N_("Waits for its reservation"), N_("The job’s reservation has not begun, or is full.") },
  { "ReservationDeleted", N_("Reservation deleted"), N_("The job is held because its reservation is gone.") },
  { "ReservationInvalid", N_("Reservation unusable"), N_("The job cannot use the reservation that it names.") },
  { "PartitionDown", N_("Partition is down"), N_("The partition starts no jobs at present.") },
  { "PartitionInactive", N_("Partition is inactive"), N_("The partition neither takes nor starts jobs at present.") },
  { "PartitionNodeLimit", N_("Partition’s node limit"), N_("The partition does not allow, or does not have, this number of nodes.") },
  { "PartitionTimeLimit", N_("Partition’s time limit"), N_("The job asks for more time than the partition allows.") },
  { "PartitionConfig", N_("Does not fit the partition"), N_("The partition’s nodes or rules cannot satisfy the request.") },
  { "MaxMemPerLimit", N_("Partition’s memory limit"), N_("The job asks for more memory per CPU or node than is allowed.") },
  { "BadConstraints", N_("Impossible request"), N_("No set of nodes has what the job asks for.") },
  { "Constraints", N_("Features unavailable"), N_("No nodes have the requested features at present.") },
  { "AccountNotAllowed", N_("Account not allowed"), N_("The job’s account may not use this partition.") },
  { "QOSNotAllowed", N_("QOS not allowed"), N_("The job’s QOS may not be used in this partition or account.") },
  { "InvalidAccount", N_("Invalid account"), N_("The job’s account does not exist, or is not open to its owner.") },
  { "InvalidQOS", N_("Invalid QOS"), N_("The job’s QOS does not exist, or is not open to its owner.") },
  { "AccountingPolicy", N_("Accounting limit"), N_("A limit in the accounting database holds the job back.") },
  { "QOSUsageThreshold", N_("Fair share too low"), N_("The QOS takes jobs only from those with more fair share left.") },
  { "BurstBufferResources", N_("Needs a burst buffer"), N_("There is not enough burst buffer space.") },
  { "BurstBufferStageIn", N_("Staging files in"), N_("The job’s files are being copied to a burst buffer.") },
  { "BurstBufferOperation", N_("Burst buffer failed"), N_("Setting up the job’s burst buffer failed.") },
  { "Cleaning", N_("Cleaning up"), N_("The job was requeued, and its last run is still being cleaned up.") },
  { "Prolog", N_("Prolog running"), N_("The site’s set-up script for the job is still running.") },
  { "SchedDefer", N_("Scheduling deferred"), N_("The site does not schedule jobs at the moment they are submitted.") },
  { "FedJobLock", N_("Federation lock"), N_("The clusters of the federation are agreeing on who runs the job.") },
  { "FrontEndDown", N_("Front end is down"), N_("No front-end node is there to launch the job.") },
  { "BlockMaxError", N_("Block has errors"), N_("Too many nodes of the job’s block have errors.") },
  { "BlockFreeAction", N_("Block is being freed"), N_("The job’s block of nodes is being freed.") },
  { "PowerNotAvail", N_("Power cap"), N_("Starting the job would exceed the cluster’s power cap.") },
  { "PowerReserved", N_("Power reserved"), N_("The power that the job needs is reserved.") },
  { "MaxPoweredUpNodes", N_("Too many nodes powered up"), N_("The site allows no more nodes to be switched on.") },
  { "MpiPortsBusy", N_("Needs MPI ports"), N_("The network ports that the job asks for are in use.") },
  { "NvidiaImexChannels", N_("Needs an IMEX channel"), N_("No NVIDIA IMEX channel is free.") },
  { "DeadLine", N_("Missed its deadline"), N_("The job could not finish before its deadline.") },
  { "InactiveLimit", N_("Inactive too long"), N_("The command that held the allocation stopped answering.") },
  { "JobLaunchFailure", N_("Launch failed"), N_("The job could not be launched, for example for lack of its folder.") },
  { "launch failed requeued held", N_("Launch failed, held"), N_("The job could not be launched, and waits to be released.") },
  { "job requeued in held state", N_("Requeued and held"), N_("The job went back to the queue, and waits to be released.") },
  { "NodeDown", N_("Node went down"), N_("One of the job’s nodes went down.") },
  { "NonZeroExitCode", N_("Ended with an error"), N_("The job’s script returned an error.") },
  { "RaisedSignal", N_("Killed by a signal"), N_("A signal ended the job’s script.") },
  { "OutOfMemory", N_("Out of memory"), N_("The job used more memory than it asked for.") },
  { "SystemFailure", N_("System failure"), N_("Slurm, the network or a file system failed.") },
  { "TimeLimit", N_("Time limit reached"), N_("The job ran until its time limit.") },
};

/* Some 190 codes name limits, and all are put together from these parts. The first match counts. */
static const Reason limited_things[] = {
  { "Submit", N_("submitted jobs") }, { "Jobs", N_("running jobs") }, { "Wall", N_("run time") },
  { "Cpu", N_("CPUs") }, { "CPU", N_("CPUs") }, { "Mem", N_("memory") },
  { "GRES", N_("GPUs or other GRES") }, { "License", N_("licences") },
  { "Billing", N_("billing units") }, { "Energy", N_("energy") }, { "BB", N_("burst buffers") },
  { "Unknown", N_("resources") }, { "Node", N_("nodes") }, { "JobLimit", N_("running jobs") },
  { "Time", N_("run time") }, { "", N_("resources") },
};

static const Reason limit_kinds[] = {
  { "QOSMin", NULL, N_("The job asks for less than the minimum of %s.") },
  { "RunMin", NULL, N_("Running jobs, counted with the time they have left, fill the allowance of %s.") },
  { "MinutesPerJob", NULL, N_("Multiplied by its time limit, the job asks for more than one job may have of %s.") },
  { "Minutes", NULL, N_("The budget of %s over time is used up.") },
  { "PerJob", NULL, N_("The job asks for more than one job may have of %s.") },
  { "PerNode", NULL, N_("The job asks for more than it may have on one node of %s.") },
  { "PerUser", NULL, N_("With this job its owner would exceed the limit on %s.") },
  { "PerAccount", NULL, N_("With this job its account would exceed the limit on %s.") },
  { "Grp", NULL, N_("With this job the group would exceed its shared limit on %s.") },
  { "", NULL, N_("The job would exceed a limit on %s.") },
};
/* clang-format on */

/* Slurm can add particulars, as in "ReqNodeNotAvail, UnavailableNodes:n1". */
static const Reason *
find_reason (const char *reason)
{
  gsize length = strcspn (reason, ",:(");

  for (guint i = 0; i < G_N_ELEMENTS (reasons); i++)
    if (strncmp (reasons[i].code, reason, length) == 0 && !reasons[i].code[length])
      return &reasons[i];
  return NULL;
}

gboolean
sd_reason_is_limit (const char *reason)
{
  return (g_str_has_prefix (reason, "Assoc") || g_str_has_prefix (reason, "QOS")
          || g_str_has_prefix (reason, "Max"))
         && !find_reason (reason);
}

static const Reason *
find_part (const Reason *parts, const char *reason)
{
  while (!strstr (reason, parts->code))
    parts++;
  return parts;
}

void
sd_reason_label (GString *out, const char *reason)
{
  const Reason *known = find_reason (reason);

  if (known)
    g_string_append (out, _ (known->label));
  else if (sd_reason_is_limit (reason))
    g_string_append_printf (out, *reason == 'A' ? _ ("Account limit: %s") : _ ("QOS limit: %s"),
                            _ (find_part (limited_things, reason)->label));
  else
    g_string_append (out, reason);
}

gboolean
sd_reason_explain (GString *out, const char *reason)
{
  const Reason *known = find_reason (reason);

  if (known)
    sd_append_item (out, " ", "%s", _ (known->meaning));
  else if (sd_reason_is_limit (reason))
    {
      sd_append_item (out, " ", _ (find_part (limit_kinds, reason)->meaning),
                      _ (find_part (limited_things, reason)->label));
      sd_append_item (out, " ", "%s",
                      *reason == 'A' ? _ ("This is set for the user or the account.")
                                     : _ ("This is set in a QOS."));
    }
  return known || sd_reason_is_limit (reason);
}
