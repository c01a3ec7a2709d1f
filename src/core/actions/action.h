/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The action table. One entry drives the menus, the confirmation, the command line and the journal.
 */
#pragma once

#include "core/actions/field.h"
#include "core/page.h"

typedef enum
{
  SD_HARMLESS,
  SD_CLOSES,   /* nodes take no new jobs afterwards */
  SD_DESTROYS, /* cannot be taken back */
  SD_KILLS,    /* jobs are ended */
} SdDanger;

enum
{
  SD_ACTION_EDITS = 1 << 0,   /* the form starts from the present values, and sends what changed */
  SD_ACTION_CREATES = 1 << 1, /* the first field names the new object */
  SD_ACTION_SECTION = 1 << 2, /* starts a section of the menu */
  SD_ACTION_POWER = 1 << 3,   /* needs the site's power saving */
  SD_ACTION_FAMILY = 1 << 4,  /* on a heterogeneous job's leader it reaches all components */
};

typedef struct
{
  const char *id;
  SdTarget target;
  SdRole role;
  SdDanger danger;
  guint flags;
  const char *label; /* for menus, with a mnemonic; untranslated, like the next three */
  const char *verb;  /* for its button */
  const char *title; /* %s is the targets */
  const char *effect;
  /* @ is the targets with commas, @@ the targets as words, and * the fields. */
  const char *command;
  const SdField *fields;
  gboolean (*applies) (gconstpointer item); /* optional */
  const char *needs;                        /* what it applies to, in a few words */
  const char *request;                      /* the agent's name for it, if not the id */
  const char *verb_for_one;                 /* if @verb is a plural */
} SdAction;

/* Ends with a NULL id. */
extern const SdAction sd_actions[];

const SdAction *sd_action_find (const char *id);
/* Its translated menu label, without the mnemonic and the dots. */
char *sd_action_name (const SdAction *self);
/* Whether it works on existing objects, which have to be picked first. */
gboolean sd_action_takes_items (const SdAction *self);
gboolean sd_action_applies (const SdAction *self, gconstpointer item);
/* Why the caller is not offered it for @items, in a few translated words; or NULL. */
const char *sd_action_refusal (const SdAction *self, const SdSession *session, GPtrArray *items);
/* The agent's name for reading the present values of this kind of target. */
const char *sd_target_read_request (SdTarget target);
