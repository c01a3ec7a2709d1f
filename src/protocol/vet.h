/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the fields of a record may hold. The agent may run on another machine, and the rest of the
 * program indexes and multiplies with what it sends. */
#pragma once

#include "core/record.h"

typedef struct
{
  gint64 least, most; /* for a text, its length */
  gint64 otherwise;   /* what a number outside them becomes */
  gint64 forbidden;   /* bits that are cleared */
} SdRule;

SdRule sd_vet_rule (const SdRecordType *type, const SdRecordField *field);

static inline gint64
sd_vet_number (const SdRule *rule, gint64 number)
{
  return number < rule->least || number > rule->most ? rule->otherwise : number & ~rule->forbidden;
}
