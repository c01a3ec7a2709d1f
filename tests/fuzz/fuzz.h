/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A target takes any bytes, and aborts if a property does not hold. libFuzzer runs the targets
 * through entry.c, and the unit tests through replay.c. */
#pragma once

#include "core/view.h"

#define NOW 1800000000

typedef struct
{
  const char *name; /* also of its file in seeds/ */
  /* A NUL follows the @size bytes. */
  void (*run) (const char *bytes, gsize size);
  int rounds; /* of random inputs in the unit test */
} FuzzTarget;

/* Ends with a NULL name. */
extern const FuzzTarget fuzz_targets[];

/* cluster.c */

/* The records of cluster.txt after the @edits, which have the same form, as the bodies of
 * SD_MESSAGE_RECORDS: one per SdSource. */
GPtrArray *fuzz_cluster_encode (const char *edits);
/* Of cluster.txt as it is. Not to be freed. */
const SdSnapshot *fuzz_snapshot (void);
/* Makes tables of such bodies, and works out all that the window could show of them. */
void fuzz_cluster_tour (GPtrArray *bodies);
/* Adds the names that edits can use. */
void fuzz_cluster_words (GPtrArray *words);

/* tour.c */

/* @fetched has SD_N_SOURCES entries. */
void fuzz_tour (const SdFetched *fetched);
void fuzz_tour_page (const SdSnapshot *snapshot, const SdPage *page, GPtrArray *records);
void fuzz_check_text (const char *text);
