/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Actions on nodes. All targets go in one request. */
#include "agent/act.h"
#include "core/hostlist.h"
#include "core/states.h"
#include "core/text.h"

#include <glib/gi18n.h>

static char *
hostlist (GPtrArray *targets)
{
  g_autofree const char **names = g_new (const char *, targets->len);

  for (guint i = 0; i < targets->len; i++)
    names[i] = ((SdActTarget *) targets->pdata[i])->name;
  return sd_hostlist_compress (names, targets->len);
}

static void
settle_all (GPtrArray *targets, const GError *error)
{
  for (guint i = 0; i < targets->len; i++)
    sd_act_settle (targets->pdata[i], error);
}

static gboolean
takes_out (uint32_t state)
{
  return state == NODE_STATE_DRAIN || state == NODE_STATE_DOWN || state == NODE_STATE_FAIL;
}

static gboolean
send_update (SdAct *act, char *names, GError **error)
{
  update_node_msg_t request;

  slurm_init_update_node_msg (&request);
  request.node_names = names;
  request.node_state = act->handler->argument;
  if (request.node_state != NO_VAL)
    request.reason = (char *) sd_values_get (act->values, "Reason");
  else if (!sd_properties_write (sd_node_properties, act->values, &request, act->keep, error))
    return FALSE;
  /* Only scontrol insists on this; the controller does not. */
  if (takes_out (request.node_state) && (!request.reason || !*request.reason))
    return sd_fail (error, SD_ERROR_INVALID, _ ("A reason is needed."));
  return sd_slurm_check (slurm_update_node (&request), error);
}

static void
update (SdAct *act, GPtrArray *targets)
{
  g_autofree char *names = hostlist (targets);
  g_autoptr (GError) error = NULL;

  send_update (act, names, &error);
  settle_all (targets, error);
}

/* libslurm has no public call for this. */
static void
reboot (SdAct *act, GPtrArray *targets)
{
  const char *reason = sd_values_get (act->values, "Reason");
  g_autofree char *names = hostlist (targets);
  g_autofree char *why = reason && *reason ? g_strconcat ("Reason=", reason, NULL) : NULL;
  const char *argv[7] = { "scontrol", "reboot" }, **word = argv + 2;
  g_autoptr (GError) error = NULL;

  if (act->handler->argument)
    *word++ = "ASAP";
  if (sd_act_flag (act, "Resume"))
    *word++ = "NextState=RESUME";
  if (why)
    *word++ = why;
  *word = names;
  /* scontrol would take this name for every node of the cluster. */
  if (g_ascii_strcasecmp (names, "ALL") == 0 || *names == '-')
    sd_fail (&error, SD_ERROR_INVALID, _ ("scontrol cannot address a node of this name."));
  else
    g_free (sd_slurm_command (argv, &error));
  settle_all (targets, error);
}

static gboolean
has (GVariant *before, const char *part)
{
  return sd_node_state_has (sd_values_get (before, "State"), part);
}

static gboolean
is_out (GVariant *before)
{
  return sd_node_state_is_out (sd_values_get (before, "State"));
}

static const char *
skip_drain (const SdAct *act, GVariant *before)
{
  return is_out (before) && !sd_act_flag (act, "Replace")
             ? _ ("It was already out of service, and keeps its reason")
             : NULL;
}

static const char *
skip_undrain (const SdAct *act, GVariant *before)
{
  return has (before, "DRAIN") ? NULL : _ ("It was not drained");
}

static const char *
skip_resume (const SdAct *act, GVariant *before)
{
  return sd_node_state_can_resume (sd_values_get (before, "State"))
             ? NULL
             : _ ("It was already in service");
}

static const char *
skip_cancel_reboot (const SdAct *act, GVariant *before)
{
  return has (before, "REBOOT_REQUESTED") ? NULL : _ ("No reboot was waiting");
}

static const char *
skip_edit (const SdAct *act, GVariant *before)
{
  return sd_values_get (act->values, "Reason") && !is_out (before)
             ? _ ("Only a node that is out of service keeps a reason")
             : NULL;
}

#define UPDATE(state) sd_read_nodes, NULL, update, state

const SdHandler sd_node_handlers[] = {
  { "node-read", sd_read_nodes },
  { "node-drain", UPDATE (NODE_STATE_DRAIN), skip_drain },
  { "node-undrain", UPDATE (NODE_STATE_UNDRAIN), skip_undrain },
  { "node-resume", UPDATE (NODE_RESUME), skip_resume },
  { "node-idle", UPDATE (NODE_STATE_IDLE) },
  { "node-down", UPDATE (NODE_STATE_DOWN) },
  { "node-fail", UPDATE (NODE_STATE_FAIL) },
  { "node-edit", UPDATE (NO_VAL), skip_edit, .edits = TRUE },
  { "node-power-up", UPDATE (NODE_STATE_POWER_UP) },
  { "node-power-down-asap", UPDATE (NODE_STATE_POWER_DOWN | NODE_STATE_POWER_DRAIN) },
  { "node-power-down-force", UPDATE (NODE_STATE_POWER_DOWN | NODE_STATE_POWERED_DOWN) },
  { "node-cancel-reboot", UPDATE (NODE_STATE_REBOOT_CANCEL), skip_cancel_reboot },
  { "node-reboot", sd_read_nodes, NULL, reboot, FALSE },
  { "node-reboot-asap", sd_read_nodes, NULL, reboot, TRUE },
  { 0 },
};
