/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Answers SD_MESSAGE_ACT: reads the targets, sends each change once, and reports on each. */
#pragma once

#include "agent/properties.h"
#include "agent/values.h"
#include "core/outcome.h"

typedef struct
{
  const char *name;
  GVariant *before, *after;
  SdOutcome outcome;
  char *message;
} SdActTarget;

typedef struct SdAct SdAct;

typedef struct
{
  const char *id;
  SdValueReader *read; /* optional: the targets' values are read before and after */
  /* One of these two. @send_all settles each of its targets itself. */
  gboolean (*send) (SdAct *act, SdActTarget *target, GError **error);
  void (*send_all) (SdAct *act, GPtrArray *targets);
  guint32 argument;
  /* Optional: why a target with these values is left alone, or NULL. */
  const char *(*skip) (const SdAct *act, GVariant *before);
  gboolean edits;   /* the values are fields, which should read differently afterwards */
  gboolean creates; /* so there is nothing to read before */
} SdHandler;

struct SdAct
{
  const SdHandler *handler;
  GVariant *values;
  GPtrArray *keep; /* texts that requests borrow */
};

/* Each ends with a NULL id. */
extern const SdHandler sd_job_handlers[], sd_node_handlers[], sd_cluster_handlers[];

gboolean sd_act_serve (int fd, GVariant *request, GError **error);

/* Settles @target as done, or by what kind of @error it is. */
void sd_act_settle (SdActTarget *target, const GError *error);
/* Sends to several at a time, and stops once the controller is out of reach. For a handler whose
 * @send changes nothing in @act. */
void sd_act_send_together (SdAct *act, GPtrArray *targets);
gboolean sd_act_flag (const SdAct *act, const char *id);
