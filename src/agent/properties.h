/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fields that forms read and write, between their values as text (see core/outcome.h) and
 * libslurm's structs. Their ids are scontrol's keywords. */
#pragma once

#include "agent/command.h"
#include "agent/compat.h"
#include "agent/failure.h"

typedef enum
{
  SD_PROPERTY_TEXT,
  SD_PROPERTY_NUMBER,
  SD_PROPERTY_MINUTES,
  SD_PROPERTY_TIME,
  SD_PROPERTY_BIT,    /* @bits sets it and @other clears it */
  SD_PROPERTY_TAGGED, /* a number that applies while its tag, @other, equals @bits */
  SD_PROPERTY_CUSTOM,
} SdPropertyKind;

typedef struct
{
  const char *id;
  SdPropertyKind kind;
  gsize read_offset, read_size;   /* in what was loaded */
  gsize write_offset, write_size; /* in the request */
  guint64 bits, other;
  const char *if_null;
  /* These replace the kind's own. @read returns NULL for a value that is not set. */
  char *(*read) (gconstpointer info);
  gboolean (*write) (gpointer request, const char *value, GPtrArray *keep);
} SdProperty;

#define SD_MEMBERS(Info, from, Request, to)                                      \
  offsetof (Info, from), sizeof (((Info *) NULL)->from), offsetof (Request, to), \
      sizeof (((Request *) NULL)->to)

/* Each ends with a NULL id. */
extern const SdProperty sd_job_properties[], sd_node_properties[], sd_partition_properties[],
    sd_reservation_properties[];

/* A floating a{ss} of those that are set. */
GVariant *sd_properties_read (const SdProperty *properties, gconstpointer info);
/* @request then borrows from @values and from @keep, which frees with g_free(). */
gboolean sd_properties_write (const SdProperty *properties, GVariant *values, gpointer request,
                              GPtrArray *keep, GError **error);

const char *sd_partition_state_name (uint16_t state);
char *sd_oversubscribe_name (uint16_t max_share);
