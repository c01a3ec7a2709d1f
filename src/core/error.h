/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include <glib.h>

#define SD_ERROR (sd_error_quark ())

/* The numbers travel between the agent and the window: add new ones at the end. */
typedef enum
{
  SD_ERROR_FAILED,      /* Slurm said no; the message says why */
  SD_ERROR_INVALID,     /* the user's input makes no sense */
  SD_ERROR_DENIED,      /* the caller lacks the right */
  SD_ERROR_GONE,        /* no such job, node, ... */
  SD_ERROR_NO_CONFIG,   /* libslurm could not start */
  SD_ERROR_AUTH,        /* no credential could be made */
  SD_ERROR_UNREACHABLE, /* the request did not leave */
  SD_ERROR_NO_ANSWER,   /* the request left; what became of it is unknown */
  SD_ERROR_AGENT,       /* the agent is missing, died or talks nonsense */
  SD_ERROR_DATABASE,    /* slurmdbd is out of reach */
  SD_ERROR_TOO_WIDE,    /* it refuses a time range as wide as this */
  SD_ERROR_LOGIN,       /* ssh failed, and is only tried again when the user asks */
} SdError;

GQuark sd_error_quark (void);

/* Sets an SD_ERROR and returns FALSE. */
gboolean sd_fail (GError **error, SdError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
