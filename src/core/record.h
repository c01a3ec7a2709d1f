/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Immutable, shared records, and the tables that hold them in key order. */
#pragma once

#include <glib.h>

/* A record is a struct declared from a list of F (KIND, name). Its first field is its key.
 * Texts are valid UTF-8 and never NULL; numbers use SD_UNKNOWN and SD_UNLIMITED. */
typedef enum
{
  SD_STORE_TEXT,
  SD_STORE_LONG,
  SD_STORE_INT,
  SD_N_STORES
} SdStore;

/* A NAME is a text of which a cluster has few, so that all records share one copy for good. */
#define SD_STORE_NAME SD_STORE_TEXT
#define SD_TYPE_NAME const char *
#define SD_TYPE_TEXT const char *
#define SD_TYPE_LONG gint64
#define SD_TYPE_INT gint32
#define SD_DECLARE_FIELD(store, name) SD_TYPE_##store name;

typedef struct
{
  const char *name;
  SdStore store;
  gboolean shared;
  gsize offset;
} SdRecordField;

typedef struct
{
  gsize size;
  const SdRecordField *fields;
  guint n_fields;
} SdRecordType;

/* Every row of every page begins with its key. */
static inline const char *
sd_row_key (gconstpointer row)
{
  g_assert (row != NULL);
  return *(const char *const *) row;
}

/* Copies @draft and its texts, except names, into one block. NULL texts become empty. */
gpointer sd_record_new (const SdRecordType *type, gconstpointer draft);
gpointer sd_record_ref (gpointer record);
void sd_record_unref (gpointer record);

/* A table is a GPtrArray of records in the natural order of their keys, and is never changed. */
GPtrArray *sd_records_new (guint reserve);
/* @base (or NULL) without the keys in the set @removed, and with @changed, which gets sorted. */
GPtrArray *sd_records_merge (GPtrArray *base, GPtrArray *changed, GHashTable *removed);
/* The index of the first record whose key is not before @key. */
guint sd_records_seek (GPtrArray *table, const char *key);
/* The index of @key, or -1. */
int sd_records_find (GPtrArray *table, const char *key);
