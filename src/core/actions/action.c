/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/actions/action.h"

#include "core/job.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

static SdPhase
phase (gconstpointer job)
{
  return ((const SdJob *) job)->phase;
}

static gboolean
is_live (gconstpointer job)
{
  return phase (job) != SD_PHASE_FINISHED && phase (job) != SD_PHASE_ENDING;
}
static gboolean
is_running (gconstpointer job)
{
  return phase (job) == SD_PHASE_RUNNING;
}
static gboolean
is_suspended (gconstpointer job)
{
  return phase (job) == SD_PHASE_SUSPENDED;
}
static gboolean
can_hold (gconstpointer job)
{
  return phase (job) == SD_PHASE_PENDING && !sd_job_is_held (job);
}
static gboolean
can_release (gconstpointer job)
{
  return sd_job_is_held (job);
}

static gboolean
can_requeue (gconstpointer job)
{
  return phase (job) != SD_PHASE_PENDING && ((const SdJob *) job)->flags & SD_JOB_BATCH;
}

static gboolean
is_numbered (gconstpointer step)
{
  return g_ascii_isdigit (sd_row_key (step)[MAX (strlen (sd_row_key (step)), 1) - 1]);
}

static const char *
state (gconstpointer node)
{
  return ((const SdNode *) node)->state;
}

static gboolean
can_resume (gconstpointer node)
{
  return sd_node_state_can_resume (state (node));
}
static gboolean
is_drained (gconstpointer node)
{
  return sd_node_state_has (state (node), "DRAIN");
}
static gboolean
awaits_reboot (gconstpointer node)
{
  return sd_node_state_has (state (node), "REBOOT_REQUESTED");
}
static gboolean
is_out_and_empty (gconstpointer node)
{
  return sd_node_state_is_out (state (node)) && !((const SdNode *) node)->cpus_used;
}

#define JOB SD_TARGET_JOB
#define NODE SD_TARGET_NODE, SD_ROLE_ADMIN
#define PARTITION SD_TARGET_PARTITION, SD_ROLE_ADMIN
#define RESERVATION SD_TARGET_RESERVATION, SD_ROLE_OPERATOR
#define CLUSTER SD_TARGET_CLUSTER, SD_ROLE_ADMIN
#define SECTION SD_ACTION_SECTION
#define EDITS SD_ACTION_EDITS
#define UPDATE_NODES "scontrol update NodeName=@ "

/* clang-format off */
const SdAction sd_actions[] = {
  { "job-cancel", JOB, SD_ROLE_USER, SD_KILLS, SD_ACTION_FAMILY,
    N_("_Cancel…"), N_("Cancel Jobs"), N_("Cancel %s?"),
    N_("A running job is stopped, and loses what it has not saved."),
    "scancel @@", NULL, is_live, N_("already ended"), .verb_for_one = N_("Cancel Job") },
  { "job-hold", JOB, SD_ROLE_USER, SD_HARMLESS, 0,
    N_("_Hold…"), N_("Hold"), N_("Hold %s?"), N_("A held job does not start until it is released."),
    "scontrol hold @", NULL, can_hold, N_("for waiting jobs not yet held") },
  { "job-release", JOB, SD_ROLE_USER, SD_HARMLESS, 0,
    N_("_Release…"), N_("Release"), N_("Release %s?"), N_("A released job can start again."),
    "scontrol release @", NULL, can_release, N_("for held jobs") },
  { "job-edit", JOB, SD_ROLE_USER, SD_HARMLESS, EDITS,
    N_("_Edit…"), N_("Save"), N_("Edit %s"), NULL,
    "scontrol update JobId=@ *", sd_job_fields, is_live, N_("already ended") },
  { "job-requeue", JOB, SD_ROLE_USER, SD_KILLS, SECTION | SD_ACTION_FAMILY,
    N_("Re_queue…"), N_("Requeue"), N_("Requeue %s?"),
    N_("A running job is stopped. It goes back to the queue and starts from the beginning."),
    "scontrol requeue @", NULL, can_requeue, N_("for started batch jobs") },
  { "job-signal", JOB, SD_ROLE_USER, SD_KILLS, SD_ACTION_FAMILY,
    N_("Si_gnal…"), N_("Send Signal"), N_("Send a signal to %s?"),
    N_("It goes to the job’s steps. Most signals end a program that does not expect them."),
    "scancel * @@", sd_signal_fields, is_running, N_("for running jobs") },
  { "job-suspend", JOB, SD_ROLE_OPERATOR, SD_HARMLESS, 0,
    N_("_Suspend…"), N_("Suspend"), N_("Suspend %s?"),
    N_("A suspended job stands still and keeps its memory. Others may use its CPUs."),
    "scontrol suspend @", NULL, is_running, N_("for running jobs") },
  { "job-resume", JOB, SD_ROLE_OPERATOR, SD_HARMLESS, 0,
    N_("Res_ume…"), N_("Resume"), N_("Resume %s?"), N_("The job carries on where it was suspended."),
    "scontrol resume @", NULL, is_suspended, N_("for suspended jobs") },
  { "step-cancel", SD_TARGET_STEP, SD_ROLE_USER, SD_KILLS, 0,
    N_("_Cancel Step…"), N_("Cancel Steps"), N_("Cancel %s?"), N_("The job itself goes on."),
    "scancel @@", NULL, is_numbered, N_("for numbered steps"), .verb_for_one = N_("Cancel Step") },

  { "node-drain", NODE, SD_CLOSES, 0,
    N_("_Drain…"), N_("Drain"), N_("Drain %s?"), N_("Running jobs go on to their end, and no new job starts."),
    UPDATE_NODES "State=DRAIN *", sd_drain_fields },
  { "node-resume", NODE, SD_HARMLESS, 0,
    N_("_Resume…"), N_("Resume"), N_("Resume %s?"),
    N_("A drained, failing or down node returns to service, and its reason is cleared. "
       "It can show as not responding until it has reported."),
    UPDATE_NODES "State=RESUME", NULL, can_resume, N_("already in service") },
  { "node-undrain", NODE, SD_HARMLESS, 0,
    N_("_Undrain…"), N_("Undrain"), N_("Undrain %s?"),
    N_("The drain is lifted. A node that is down stays down. "
       "Others can show as not responding until they have reported."),
    UPDATE_NODES "State=UNDRAIN", NULL, is_drained, N_("not drained") },
  { "node-edit", NODE, SD_HARMLESS, EDITS,
    N_("_Edit…"), N_("Save"), N_("Edit %s"), NULL, UPDATE_NODES "*", sd_node_fields },
  { "node-reserve", SD_TARGET_NODE, SD_ROLE_OPERATOR, SD_CLOSES, SD_ACTION_CREATES,
    N_("Reserve for _Maintenance…"), N_("Reserve"), N_("Reserve %s for maintenance?"),
    N_("No job starts that would still run at that time. Jobs that run now are not stopped."),
    "scontrol create reservation *", sd_maintenance_fields, .request = "reservation-create" },
  { "node-down", NODE, SD_KILLS, SECTION,
    N_("Set Do_wn…"), N_("Set Down"), N_("Set %s down?"), N_("Jobs that run there are killed at once."),
    UPDATE_NODES "State=DOWN *", sd_reason_fields },
  { "node-fail", NODE, SD_CLOSES, 0,
    N_("Mark as _Failing…"), N_("Mark as Failing"), N_("Mark %s as failing?"),
    N_("Like a drain, but it also says that the node is expected to break."),
    UPDATE_NODES "State=FAIL *", sd_reason_fields },
  { "node-idle", NODE, SD_HARMLESS, 0,
    N_("Make _Idle…"), N_("Make Idle"), N_("Make %s idle?"),
    N_("Like Resume, but without waiting for the node to report."),
    UPDATE_NODES "State=IDLE", NULL, is_out_and_empty, N_("for empty nodes out of service") },
  { "node-reboot-asap", NODE, SD_CLOSES, SECTION,
    N_("Re_boot Now…"), N_("Reboot"), N_("Reboot %s?"),
    N_("An empty node reboots at once. A busy one is drained, and reboots when its jobs have ended."),
    "scontrol reboot ASAP * @", sd_reboot_fields },
  { "node-reboot", NODE, SD_HARMLESS, 0,
    N_("Reboot W_hen Idle…"), N_("Reboot When Idle"), N_("Reboot %s when idle?"),
    N_("New jobs still start, and the node reboots when it happens to be empty."),
    "scontrol reboot * @", sd_reboot_fields },
  { "node-cancel-reboot", NODE, SD_HARMLESS, 0,
    N_("C_ancel Reboot…"), N_("Cancel Reboot"), N_("Cancel the reboot of %s?"), NULL,
    "scontrol cancel_reboot @", NULL, awaits_reboot, N_("none is waiting") },
  { "node-power-up", NODE, SD_HARMLESS, SECTION | SD_ACTION_POWER,
    N_("_Power Up…"), N_("Power Up"), N_("Power up %s?"), NULL, UPDATE_NODES "State=POWER_UP" },
  { "node-power-down-asap", NODE, SD_CLOSES, SD_ACTION_POWER,
    N_("Power D_own…"), N_("Power Down"), N_("Power down %s?"),
    N_("A busy node is drained, and is switched off when its jobs have ended."),
    UPDATE_NODES "State=POWER_DOWN_ASAP" },
  { "node-power-down-force", NODE, SD_KILLS, SD_ACTION_POWER,
    N_("Force Power Dow_n…"), N_("Force Power Down"), N_("Power down %s by force?"),
    N_("Jobs that run there are killed at once."), UPDATE_NODES "State=POWER_DOWN_FORCE" },

  { "partition-state", PARTITION, SD_HARMLESS, EDITS,
    N_("Change _State…"), N_("Change State"), N_("Change the state of %s"),
    N_("DOWN accepts jobs but starts none. DRAIN starts the waiting ones but accepts no more. "
       "INACTIVE does neither. Running jobs go on."),
    "scontrol update PartitionName=@ *", sd_partition_state_fields, .request = "partition-edit" },
  { "partition-edit", PARTITION, SD_HARMLESS, EDITS,
    N_("_Edit…"), N_("Save"), N_("Edit %s"),
    N_("Slurm forgets the change when it next reads slurm.conf."),
    "scontrol update PartitionName=@ *", sd_partition_fields + 1 },
  { "partition-delete", PARTITION, SD_DESTROYS, 0,
    N_("_Delete…"), N_("Delete"), N_("Delete %s?"), N_("Slurm refuses while the partition has jobs."),
    "scontrol delete PartitionName=@" },
  { "partition-create", PARTITION, SD_HARMLESS, SD_ACTION_CREATES,
    N_("_New Partition…"), N_("Create"), N_("Create a partition"),
    N_("Slurm forgets it when it next reads slurm.conf."), "scontrol create *", sd_partition_fields },

  { "reservation-edit", RESERVATION, SD_HARMLESS, EDITS,
    N_("_Edit…"), N_("Save"), N_("Edit %s"), NULL,
    "scontrol update ReservationName=@ *", sd_reservation_fields + 1 },
  { "reservation-delete", RESERVATION, SD_DESTROYS, 0,
    N_("_Delete…"), N_("Delete"), N_("Delete %s?"),
    N_("Jobs that wait for it are held. Slurm refuses while jobs run in it."),
    "scontrol delete ReservationName=@" },
  { "reservation-create", RESERVATION, SD_HARMLESS, SD_ACTION_CREATES,
    N_("_New Reservation…"), N_("Create"), N_("Create a reservation"), NULL,
    "scontrol create reservation *", sd_reservation_fields },

  { "cluster-reconfigure", CLUSTER, SD_DESTROYS, 0,
    N_("Re_configure…"), N_("Reconfigure"), N_("Reconfigure %s?"),
    N_("All daemons read slurm.conf again. Changes to partitions that are not in it are lost, and a "
       "mistake in it can stop the controller."), "scontrol reconfigure" },
  { "cluster-debug-level", CLUSTER, SD_HARMLESS, EDITS,
    N_("Debug _Level…"), N_("Set Debug Level"), N_("Set the debug level of %s"),
    N_("How much the controller writes to its log."), "scontrol setdebug *", sd_debug_level_fields },
  { "cluster-debug-flags", CLUSTER, SD_HARMLESS, EDITS,
    N_("Debug _Flags…"), N_("Set Debug Flags"), N_("Set the debug flags of %s"),
    N_("Which parts of the controller log in detail."), "scontrol -- setdebugflags *", sd_debug_flag_fields },
  { 0 },
};
/* clang-format on */

const SdAction *
sd_action_find (const char *id)
{
  for (const SdAction *action = sd_actions; action->id; action++)
    if (strcmp (action->id, id) == 0)
      return action;
  return NULL;
}

char *
sd_action_name (const SdAction *self)
{
  g_auto (GStrv) parts = g_regex_split_simple ("\\(_.\\)|_|…", _ (self->label), 0, 0);

  return g_strjoinv ("", parts);
}

gboolean
sd_action_takes_items (const SdAction *self)
{
  return self->target == SD_TARGET_NODE
         || (self->target != SD_TARGET_CLUSTER && !(self->flags & SD_ACTION_CREATES));
}

gboolean
sd_action_applies (const SdAction *self, gconstpointer item)
{
  return !self->applies || self->applies (item);
}

static gboolean
may_manage (const SdSession *session, SdTarget target, gconstpointer item)
{
  const SdJob *job = item;

  if (session->role >= SD_ROLE_OPERATOR)
    return TRUE;
  if (target == SD_TARGET_STEP)
    return ((const SdStep *) item)->uid == session->uid || *session->coordinates;
  return job->uid == session->uid || sd_list_has (session->coordinates, job->account);
}

const char *
sd_action_refusal (const SdAction *self, const SdSession *session, GPtrArray *items)
{
  const char *refusal = self->needs ? _ (self->needs) : NULL;

  if (!session)
    return _ ("not connected");
  if ((SdRole) session->role < self->role)
    return self->role == SD_ROLE_ADMIN ? _ ("administrators only") : _ ("operators only");
  if (self->flags & SD_ACTION_POWER && !session->power_saving)
    return _ ("no power saving here");
  /* Nodes can also be typed in. */
  if (!sd_action_takes_items (self) || (self->target == SD_TARGET_NODE && !items->len))
    return NULL;
  for (guint i = 0; i < items->len; i++)
    if (sd_action_applies (self, items->pdata[i]))
      {
        if (may_manage (session, self->target, items->pdata[i]))
          return NULL;
        refusal = _ ("not yours");
      }
  return items->len ? refusal : _ ("select one first");
}

const char *
sd_target_read_request (SdTarget target)
{
  static const char *const requests[SD_N_TARGETS] = {
    [SD_TARGET_JOB] = "job-read",
    [SD_TARGET_NODE] = "node-read",
    [SD_TARGET_PARTITION] = "partition-read",
    [SD_TARGET_RESERVATION] = "reservation-read",
    [SD_TARGET_CLUSTER] = "cluster-read",
  };

  return requests[target];
}
