/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rows of a page: filtered, folded and sorted. Made on any thread, and then never changed. */
#pragma once

#include "core/filter.h"

typedef struct
{
  const SdPage *page;
  gboolean everyone;
  const SdFilter *filter; /* optional, like the rest */
  const SdColumn *sort;
  gboolean descending;
  gboolean flat;        /* do not fold */
  GHashTable *expanded; /* keys of the groups that are open */
  const char *reveal;   /* key of a row whose group is open in any case */
  GPtrArray *records;   /* the rows, in place of those that the page would collect */
} SdQuery;

typedef struct
{
  gconstpointer item;
  guint first, count; /* a group's members among the view's matches; count is 0 otherwise */
  guint8 nested;      /* how deep */
  guint8 opens;       /* it has members or children */
  guint8 open;
  guint hash; /* of the key, so that a search need not visit each item */
} SdRow;

typedef struct
{
  gint references;
  const SdPage *page;
  SdSnapshot *snapshot;
  gint64 now;
  GArray *rows;       /* of SdRow */
  GPtrArray *matches; /* every item that passed the filter */
  gboolean filtered, any_open;
  guint total; /* before the filter */
  GPtrArray *groups, *records;
  GStringChunk *texts;
} SdView;

SdView *sd_view_new (const SdSnapshot *snapshot, const SdQuery *query);
SdView *sd_view_ref (SdView *self);
void sd_view_unref (SdView *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdView, sd_view_unref)

static inline const SdRow *
sd_view_row (const SdView *self, guint index)
{
  return &g_array_index (self->rows, SdRow, index);
}

/* The index of the row with @key, which may be NULL, or -1. It is looked for near @hint first. */
int sd_view_find (const SdView *self, const char *key, int hint);
/* The items of the rows that have a mark in @marks, or of all. A group stands for its members. */
GPtrArray *sd_view_items (const SdView *self, const guint8 *marks);
/* All items of the page, before any filter. */
GPtrArray *sd_query_collect (const SdQuery *query, const SdSnapshot *snapshot);
/* Sets the order from "id" or "-id". NULL or an unknown id gives the page's own. */
void sd_query_set_sort (SdQuery *query, const char *sort);
