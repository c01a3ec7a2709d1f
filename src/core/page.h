/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A page is a kind of row with its columns. The window and --export both work from these. */
#pragma once

#include "core/column.h"

typedef struct SdSummary SdSummary;

/* What an action works on. */
typedef enum
{
  SD_TARGET_NONE,
  SD_TARGET_JOB,
  SD_TARGET_STEP,
  SD_TARGET_NODE,
  SD_TARGET_PARTITION,
  SD_TARGET_RESERVATION,
  SD_TARGET_CLUSTER,
  SD_TARGET_JOURNAL,
  SD_N_TARGETS
} SdTarget;

typedef struct SdPage
{
  const char *id;
  const char *title; /* this and the other texts are untranslated */
  const char *count_one, *count_many;
  const char *empty;
  SdTarget target;
  const struct SdPage *tab; /* the page whose tab it shares, if any */
  const char *subtitle;     /* among the pages of its tab, if not the title */

  SdSource source;  /* of its rows */
  guint also_needs; /* bits of the sources that its columns draw on */
  SdSource fields;  /* where to get all fields of one row */

  const SdColumn *columns; /* the first names the row; ends with a NULL id */
  const char *shown;       /* ids, if not those with SD_COLUMN_SHOWN */
  const char *from_jobs;   /* ids of the only columns that need the jobs, if the others do not */
  const char *sort;        /* id of the column to sort by at first; "-id" descends */
  const char *hosts;       /* id of the column that the filter's node: and the map use */

  /* Optional. Adds the rows; by default they are the source's records. */
  void (*collect) (const SdSnapshot *snapshot, gboolean everyone, GPtrArray *rows);
  /* Optional, in place of @collect. Works the rows out, for the page's own a{ss} of @values, which
   * may be NULL. They can point into @snapshot. */
  GPtrArray *(*derive) (const SdSnapshot *snapshot, GVariant *values);
  /* Optional. Neighbours that are @related fold into the row that @fold makes, to be freed with
   * g_free(). Its texts go in @texts. */
  gboolean (*related) (gconstpointer a, gconstpointer b);
  gpointer (*fold) (gconstpointer *members, guint count, GStringChunk *texts);
  /* Optional. Adds the rows that open under @item, which is one of @records; without @out it only
   * says whether there are any. */
  gboolean (*children) (GPtrArray *records, gconstpointer item, GPtrArray *out);
  /* Optional. Which of the given records are rows by themselves. */
  gboolean (*is_row) (gconstpointer record);
  /* Optional. Describes one row for the details pane. */
  void (*summarize) (gconstpointer row, SdSummary *summary);
} SdPage;

/* Marks the two forms of a count for translation. */
#define SD_PLURAL(one, many) one, many

extern const SdPage sd_jobs_page, sd_nodes_page, sd_attention_page, sd_partitions_page,
    sd_reservations_page;
extern const SdPage sd_cluster_page, sd_rpcs_page, sd_config_page, sd_licenses_page,
    sd_burst_buffers_page;
extern const SdPage sd_room_page, sd_users_page, sd_limits_page, sd_history_page, sd_events_page;
extern const SdPage sd_journal_page, sd_results_page, sd_steps_page, sd_fields_page;

/* Those that --page and --export accept; ends with NULL. */
extern const SdPage *const sd_pages[];

const SdPage *sd_page_find (const char *id, GError **error);
const SdColumn *sd_page_column (const SdPage *self, const char *id, GError **error);
/* The SdColumns of the list @ids, or the default ones for NULL. Without @error, unknown ids are
 * passed over. */
GPtrArray *sd_page_columns (const SdPage *self, const char *ids, GError **error);
/* The table that the page's rows come from. */
const SdFetched *sd_page_fetched (const SdPage *self, const SdSnapshot *snapshot,
                                  gboolean everyone);
SdSource sd_page_source (const SdPage *self, gboolean everyone);
/* The page that gives its tab the name. */
const SdPage *sd_page_tab (const SdPage *self);
/* "12 jobs" */
char *sd_page_count (const SdPage *self, guint count);
