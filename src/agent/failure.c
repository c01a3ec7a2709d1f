/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/failure.h"

#include "agent/compat.h"

#include <errno.h>
#include <glib/gi18n.h>

#define NO_CONTROLLER N_ ("The controller cannot be reached")
#define NO_ANSWER N_ ("The controller does not answer")
#define NO_RIGHT N_ ("You do not have the right to do this")
#define NO_CREDENTIAL N_ ("Slurm could not check who you are; munge may be down")

/* clang-format off */
static const struct { int code; SdError kind; const char *words; } failures[] = {
  { SLURMCTLD_COMMUNICATIONS_CONNECTION_ERROR, SD_ERROR_UNREACHABLE, NO_CONTROLLER },
  { SLURM_COMMUNICATIONS_CONNECTION_ERROR, SD_ERROR_UNREACHABLE, NO_CONTROLLER },
  { ECONNREFUSED, SD_ERROR_UNREACHABLE, NO_CONTROLLER },
  { ESLURM_IN_STANDBY_MODE, SD_ERROR_UNREACHABLE, N_("The backup controller has not taken over yet") },
  { SLURM_PROTOCOL_VERSION_ERROR, SD_ERROR_UNREACHABLE,
    N_("sdeck-agent was built for another release of Slurm, and needs rebuilding") },
  { SLURM_PROTOCOL_AUTHENTICATION_ERROR, SD_ERROR_AUTH, NO_CREDENTIAL },
  { ESLURM_AUTH_CRED_INVALID, SD_ERROR_AUTH, NO_CREDENTIAL },
  { SLURM_PROTOCOL_SOCKET_IMPL_TIMEOUT, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURM_PROTOCOL_SOCKET_ZERO_BYTES_SENT, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURM_UNEXPECTED_MSG_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURM_COMMUNICATIONS_SEND_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURM_COMMUNICATIONS_RECEIVE_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURM_COMMUNICATIONS_SHUTDOWN_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURMCTLD_COMMUNICATIONS_SEND_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURMCTLD_COMMUNICATIONS_RECEIVE_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURMCTLD_COMMUNICATIONS_SHUTDOWN_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { ECONNRESET, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { ENOTCONN, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { ETIMEDOUT, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { EPIPE, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { SLURM_ERROR, SD_ERROR_NO_ANSWER, NO_ANSWER },
  { ESLURM_ACCESS_DENIED, SD_ERROR_DENIED, NO_RIGHT },
  { ESLURM_USER_ID_MISSING, SD_ERROR_DENIED, NO_RIGHT },
  { EACCES, SD_ERROR_DENIED, NO_RIGHT },
  { ESLURM_ALREADY_DONE, SD_ERROR_GONE, N_("It has already ended") },
  { ESLURM_JOB_FINISHED, SD_ERROR_GONE, N_("It has already ended") },
  { ESLURM_INVALID_JOB_ID, SD_ERROR_GONE, N_("The controller no longer knows it") },
  { ESLURM_NOT_WHOLE_HET_JOB, SD_ERROR_FAILED,
    N_("While a heterogeneous job waits, only all of it can be cancelled") },
  { ESLURM_JOB_NOT_PENDING, SD_ERROR_FAILED, N_("This can only be changed while the job waits") },
  { ESLURM_INVALID_NODE_STATE, SD_ERROR_FAILED, N_("The node’s present state does not allow this") },
  { ESLURM_PARTITION_IN_USE, SD_ERROR_FAILED, N_("The partition still has jobs") },
  { ESLURM_RESERVATION_BUSY, SD_ERROR_FAILED, N_("Jobs still use the reservation") },
  { ESLURM_NODES_BUSY, SD_ERROR_FAILED, N_("Jobs or reservations hold those nodes at that time") },
  { ESLURM_RESERVATION_EMPTY, SD_ERROR_FAILED, N_("A reservation needs users, accounts or groups") },
  { ESLURM_BATCH_ONLY, SD_ERROR_FAILED, N_("This works for batch jobs only") },
  { ESLURM_NOT_SUPPORTED, SD_ERROR_FAILED, N_("Slurm does not support this change") },
  { ESLURM_DISABLED, SD_ERROR_FAILED, N_("The job’s state or the site’s settings rule this out") },
};
/* clang-format on */

int
sd_slurm_code (int result)
{
  return result == 0 ? 0 : result > 1 ? result : errno ? errno : SLURM_ERROR;
}

gboolean
sd_slurm_check_code (int code, GError **error)
{
  if (code == 0)
    return TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (failures); i++)
    if (failures[i].code == code)
      return sd_fail (error, failures[i].kind, "%s (%s)", _ (failures[i].words),
                      slurm_strerror (code));
  return sd_fail (error, SD_ERROR_FAILED, "%s", slurm_strerror (code));
}

/* "Unspecified" follows a command's own objections. */
int
sd_slurm_code_in (const char *complaint)
{
  for (guint i = 0; i < G_N_ELEMENTS (failures); i++)
    if (failures[i].code != SLURM_ERROR
        && g_str_has_suffix (complaint, slurm_strerror (failures[i].code)))
      return failures[i].code;
  return 0;
}
