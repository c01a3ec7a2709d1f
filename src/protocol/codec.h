/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Records to and from the body of an SD_MESSAGE_RECORDS. Fields travel in three flat arrays,
 * because a GVariant per field would cost more than Slurm's own unpacking. */
#pragma once

#include "core/record.h"

typedef struct
{
  const SdRecordType *type;
  GString *parts[SD_N_STORES];
  gsize marks[SD_N_STORES]; /* where the latest record begins */
} SdEncoder;

void sd_encoder_init (SdEncoder *self, const SdRecordType *type);
void sd_encoder_clear (SdEncoder *self);
/* Returns a digest of the record. Its texts may be NULL or any bytes. */
guint64 sd_encoder_add (SdEncoder *self, gconstpointer draft);
void sd_encoder_drop_latest (SdEncoder *self);
gsize sd_encoder_size (const SdEncoder *self);
/* Returns a floating body, and starts afresh. */
GVariant *sd_encoder_take (SdEncoder *self);

/* Appends new records to @records, with their texts repaired to UTF-8 and all fields as vet.h
 * allows. @body is untrusted. */
gboolean sd_decode (const SdRecordType *type, GVariant *body, GPtrArray *records, GError **error);
