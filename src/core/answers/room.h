/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Find room: where a job of a given shape would fit now. */
#pragma once

#include "core/actions/field.h"
#include "core/snapshot.h"

/* The fields of a shape. Their values travel as an a{ss}. Ends with a NULL id. */
extern const SdField sd_room_fields[];

typedef struct
{
  const char *name; /* of the partition */
  const SdPartition *partition;
  gint64 fits; /* how many such jobs */
  char *nodelist, *verdict, *funnel;
  const char *preemption;
  const char *estimate; /* the controller's, once it has been asked */
} SdRoom;

/* Reads "cpus=8 memory=64G ..." for the command line. */
GVariant *sd_room_parse (const char *text, GError **error);
/* Fails where the values make no sense together, or on this cluster. */
gboolean sd_room_check (GVariant *values, const SdSnapshot *snapshot, GError **error);
/* An SdRoom for each partition that the caller may use. Values under "estimate PARTITION" become
 * the rows' estimates. */
GPtrArray *sd_room_search (const SdSnapshot *snapshot, GVariant *values);
/* The shape as the values of a job, for SD_SOURCE_ESTIMATE. */
char *sd_room_request (GVariant *values, const char *partition);
