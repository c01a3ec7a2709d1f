/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/states.h"

#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* clang-format off */
static const SdState job_states[] = {
  { "RUNNING", "R", N_("Running"), SD_TONE_ACTIVE, N_("The job has its nodes and is running.") },
  { "PENDING", "PD", N_("Waiting"), SD_TONE_WAITING, N_("The job is in the queue.") },
  { "SUSPENDED", "S", N_("Suspended"), SD_TONE_PAUSED,
    N_("The job is paused. It keeps its memory, and others may use its CPUs.") },
  { "COMPLETING", "CG", N_("Completing"), SD_TONE_PAUSED,
    N_("The job has ended, and its nodes are cleaning up.") },
  { "COMPLETED", "CD", N_("Completed"), SD_TONE_GOOD, N_("The job ended with exit code 0.") },
  { "CANCELLED", "CA", N_("Cancelled"), SD_TONE_MUTED,
    N_("Its owner or an administrator cancelled the job.") },
  { "FAILED", "F", N_("Failed"), SD_TONE_BAD, N_("The job ended with an error or by a signal.") },
  { "TIMEOUT", "TO", N_("Timed out"), SD_TONE_BAD, N_("The job was stopped at its time limit.") },
  { "OUT_OF_MEMORY", "OOM", N_("Out of memory"), SD_TONE_BAD,
    N_("The job was killed for using more memory than it asked for.") },
  { "NODE_FAIL", "NF", N_("Node failed"), SD_TONE_BAD, N_("One of the job’s nodes went down.") },
  { "PREEMPTED", "PR", N_("Preempted"), SD_TONE_WARNING,
    N_("The job had to give way to a more important one.") },
  { "BOOT_FAIL", "BF", N_("Boot failed"), SD_TONE_BAD, N_("A node did not boot for the job.") },
  { "DEADLINE", "DL", N_("Missed deadline"), SD_TONE_BAD,
    N_("The job could no longer finish before its deadline.") },
  { "CONFIGURING", "CF", N_("Starting"), SD_TONE_ACTIVE,
    N_("The job has its nodes and waits for them to be ready.") },
  { "STAGE_OUT", "SO", N_("Staging out"), SD_TONE_PAUSED,
    N_("The job’s files are being copied out of a burst buffer.") },
  { "EXPEDITING", "EX", N_("Expediting"), SD_TONE_WAITING,
    N_("The job was requeued and goes ahead of all others.") },
  { "RESIZING", "RS", N_("Resizing"), SD_TONE_ACTIVE, N_("The job’s size is changing.") },
  { "REQUEUED", "RQ", N_("Requeued"), SD_TONE_WAITING, N_("The job is going back to the queue.") },
  { "REQUEUE_FED", "RF", N_("Requeued (federation)"), SD_TONE_WAITING,
    N_("The federation is putting the job back in the queue.") },
  { "REQUEUE_HOLD", "RH", N_("Requeued, held"), SD_TONE_PAUSED,
    N_("The job went back to the queue and waits to be released.") },
  { "SPECIAL_EXIT", "SE", N_("Special exit"), SD_TONE_PAUSED,
    N_("The job’s exit code sent it back to the queue, where it waits to be released.") },
  { "STOPPED", "ST", N_("Stopped"), SD_TONE_PAUSED,
    N_("The job was sent SIGSTOP, and keeps its CPUs.") },
  { "REVOKED", "RV", N_("Revoked"), SD_TONE_MUTED,
    N_("Another cluster of the federation runs the job.") },
  { "RESV_DEL_HOLD", "RD", N_("Reservation gone"), SD_TONE_WARNING,
    N_("The job is held because its reservation was deleted.") },
  { "SIGNALING", "SI", N_("Signalling"), SD_TONE_ACTIVE, N_("A signal is on its way to the job.") },
  { 0 },
};

static const SdState conditions[SD_N_CONDITIONS + 1] = {
  { "idle", "idle", N_("Idle"), SD_TONE_WAITING, N_("Nothing runs here.") },
  { "mixed", "mix", N_("Mixed"), SD_TONE_ACTIVE, N_("Some CPUs are allocated to jobs.") },
  { "allocated", "alloc", N_("Allocated"), SD_TONE_ACTIVE, N_("All CPUs are allocated to jobs.") },
  { "powered_down", "off", N_("Powered down"), SD_TONE_MUTED,
    N_("Switched off to save power. It starts when a job needs it.") },
  { "reserved", "resv", N_("Reserved"), SD_TONE_PAUSED, N_("Only a reservation’s jobs start here.") },
  { "maintenance", "maint", N_("Maintenance"), SD_TONE_PAUSED, N_("Reserved for maintenance.") },
  { "rebooting", "boot", N_("Rebooting or stopping"), SD_TONE_PAUSED,
    N_("No job starts here until it has rebooted or powered down.") },
  { "unknown", "unk", N_("Unknown"), SD_TONE_MUTED, N_("It has not reported to the controller yet.") },
  { "draining", "drng", N_("Draining"), SD_TONE_WARNING,
    N_("Its jobs run to their end, and no new job starts.") },
  { "drained", "drained", N_("Drained"), SD_TONE_WARNING, N_("Empty, and closed to new jobs.") },
  { "failing", "failg", N_("Failing"), SD_TONE_BAD, N_("Expected to break, so no new job starts.") },
  { "silent", "no_respond", N_("Not responding"), SD_TONE_BAD,
    N_("It does not answer the controller, which will soon set it down.") },
  { "down", "down", N_("Down"), SD_TONE_BAD, N_("Out of service.") },
  { 0 },
};

static const struct { const char *flag, *meaning; } node_flags[] = {
  { "BLOCKED", N_("An exclusive job elsewhere in its block keeps it empty.") },
  { "CLOUD", N_("It exists only while it is needed.") },
  { "COMPLETING", N_("A job that has ended is being cleaned up.") },
  { "INVALID_REG", N_("It reported less hardware than is configured.") },
  { "PLANNED", N_("The scheduler is keeping it for a waiting job.") },
  { "POWER_DOWN", N_("It will power down when it is empty.") },
  { "POWERING_UP", N_("It is starting.") },
  { "REBOOT_REQUESTED", N_("It will reboot when it is empty.") },
};

static const SdState partition_states[] = {
  { "UP", "up", N_("Up"), SD_TONE_GOOD, N_("Jobs are accepted and started.") },
  { "DOWN", "down", N_("Down"), SD_TONE_BAD, N_("Jobs are accepted, but none is started.") },
  { "DRAIN", "drain", N_("Draining"), SD_TONE_WARNING,
    N_("Waiting jobs still start, but no new one is accepted.") },
  { "INACTIVE", "inact", N_("Inactive"), SD_TONE_MUTED, N_("No job is accepted or started.") },
  { 0 },
};
/* clang-format on */

static const SdState *
find_state (const SdState *states, const char *name)
{
  for (; states->name; states++)
    if (strcmp (states->name, name) == 0)
      return states;
  return NULL;
}

const SdState *
sd_job_state (const char *name)
{
  return find_state (job_states, name);
}

const SdState *
sd_job_states (void)
{
  return job_states;
}

const SdState *
sd_partition_state (const char *name)
{
  return find_state (partition_states, name);
}

gboolean
sd_state_is_called (const SdState *state, const char *folded)
{
  return state
         && (!g_ascii_strcasecmp (state->name, folded) || !g_ascii_strcasecmp (state->alias, folded)
             || !g_ascii_strcasecmp (state->label, folded));
}

static gboolean
has_state_called (const SdState *states, const char *folded)
{
  while (states->name && !sd_state_is_called (states, folded))
    states++;
  return states->name != NULL;
}

gboolean
sd_is_job_state (const char *folded)
{
  return has_state_called (job_states, folded);
}

gboolean
sd_is_partition_state (const char *folded)
{
  return has_state_called (partition_states, folded);
}

gboolean
sd_is_node_state (const char *folded)
{
  static const char all[]
      = "ALLOCATED+BLOCKED+CLOUD+COMPLETING+DOWN+DRAIN+DYNAMIC_FUTURE+DYNAMIC_NORM+ERROR+EXTERNAL+"
        "FAIL+FUTURE+IDLE+INVALID_REG+MAINTENANCE+MIXED+NOT_RESPONDING+PERFCTRS+PLANNED+POWER_DOWN+"
        "POWER_UP+POWERED_DOWN+POWERING_DOWN+POWERING_UP+REBOOT_ISSUED+REBOOT_REQUESTED+RESERVED+"
        "RESUME+UNKNOWN";
  g_auto (GStrv) parts = g_strsplit (folded, "+", -1);
  guint known = 0;

  while (parts[known] && sd_node_state_has (all, parts[known]))
    known++;
  return !parts[known] || has_state_called (conditions, folded);
}

gboolean
sd_node_state_has (const char *state, const char *part)
{
  gsize length = strlen (part);

  for (const char *at = state; at; at = strchr (at, '+'))
    {
      at += *at == '+';
      if (g_ascii_toupper (*part) == *at && g_ascii_strncasecmp (at, part, length) == 0
          && (!at[length] || at[length] == '+'))
        return TRUE;
    }
  return FALSE;
}

gboolean
sd_node_state_is_out (const char *state)
{
  return sd_node_state_has (state, "DOWN") || sd_node_state_has (state, "DRAIN")
         || sd_node_state_has (state, "FAIL");
}

gboolean
sd_node_state_can_resume (const char *state)
{
  return sd_node_state_is_out (state) || sd_node_state_has (state, "REBOOT_REQUESTED")
         || sd_node_state_has (state, "REBOOT_ISSUED")
         || sd_node_state_has (state, "POWERING_DOWN");
}

SdCondition
sd_node_condition (const char *state)
{
  /* The first that applies decides. */
  static const struct
  {
    const char *part;
    SdCondition condition;
  } verdicts[] = {
    { "REBOOT_ISSUED", SD_NODE_CHANGING },
    { "DOWN", SD_NODE_DOWN },
    { "ERROR", SD_NODE_DOWN },
    { "FAIL", SD_NODE_FAILING },
    { "DRAIN", SD_NODE_DRAINED },
    { "INVALID_REG", SD_NODE_DRAINED },
    { "MAINTENANCE", SD_NODE_MAINTENANCE },
    { "POWERING_DOWN", SD_NODE_CHANGING },
    { "NOT_RESPONDING", SD_NODE_SILENT },
    { "RESERVED", SD_NODE_RESERVED },
    { "BLOCKED", SD_NODE_RESERVED },
    { "ALLOCATED", SD_NODE_ALLOCATED },
    { "MIXED", SD_NODE_MIXED },
    { "POWERED_DOWN", SD_NODE_ASLEEP },
    { "IDLE", SD_NODE_IDLE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (verdicts); i++)
    {
      SdCondition condition = verdicts[i].condition;

      if (!sd_node_state_has (state, verdicts[i].part))
        continue;
      /* Silence is expected of a node that is switched off or still starting. */
      if (condition == SD_NODE_SILENT
          && (sd_node_state_has (state, "POWERED_DOWN")
              || sd_node_state_has (state, "POWERING_UP")))
        continue;
      if (condition == SD_NODE_DRAINED
          && (sd_node_state_has (state, "ALLOCATED") || sd_node_state_has (state, "MIXED")
              || sd_node_state_has (state, "COMPLETING")))
        return SD_NODE_DRAINING;
      return condition;
    }
  return SD_NODE_UNKNOWN;
}

const SdState *
sd_condition_state (SdCondition condition)
{
  return &conditions[condition];
}

void
sd_node_state_explain (GString *out, const char *state)
{
  sd_append_item (out, " ", "%s", _ (conditions[sd_node_condition (state)].meaning));
  for (guint i = 0; i < G_N_ELEMENTS (node_flags); i++)
    if (sd_node_state_has (state, node_flags[i].flag))
      sd_append_item (out, " ", "%s", _ (node_flags[i].meaning));
}

void
sd_state_append_count (const SdState *self, gint64 count, GString *out)
{
  const char *label = _ (self->label);
  /* Other languages may need their capitals. */
  g_autofree char *word = label == self->label ? g_ascii_strdown (label, -1) : g_strdup (label);

  /* Translators: a count, and the name of a state as a table shows it: "3 running". */
  sd_append_item (out, ", ", _ ("%'.0f %s"), (double) count, word);
}
