/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which cluster is meant, and how it is reached. It never changes. */
#pragma once

#include "client/link.h"
#include "client/settings.h"
#include "core/records.h"

#define SD_TYPE_PLACE (sd_place_get_type ())
G_DECLARE_FINAL_TYPE (SdPlace, sd_place, SD, PLACE, GObject)

/* NULL or empty where the default applies. */
typedef struct
{
  const char *host;    /* for ssh */
  const char *agent;   /* the path of sdeck-agent there */
  const char *conf;    /* in place of SLURM_CONF */
  const char *cluster; /* another one that slurmdbd knows */
} SdAddress;

struct _SdPlace
{
  GObject parent;
  char *host, *agent, *conf, *cluster; /* NULL where the default applies */
  SdLink *link;                        /* NULL where agents are our own children */
};

/* Shares the login of @near, which may be NULL, if it leads to the same agent. */
SdPlace *sd_place_new (const SdAddress *address, gboolean graphical, SdPlace *near, GError **error);
/* NAME=VALUE for the agents' environment. */
GStrv sd_place_variables (SdPlace *self);
/* What makes one of Slurm's commands mean this cluster: "env …", or nothing. */
char *sd_place_command_prefix (SdPlace *self, const SdSession *session);

/* A host, a slurm.conf or HOST:/PATH, as the settings list them; empty for the default. */
char *sd_place_saved_form (const char *host, const char *conf);
void sd_place_split_saved (const char *saved, char **host, char **conf);
/* The path that the user has set for the agent on @host, or NULL. */
char *sd_place_saved_agent (SdSettings *settings, const char *host);
void sd_place_save (SdPlace *self, SdSettings *settings);
void sd_place_forget (const char *host, const char *conf, SdSettings *settings);
