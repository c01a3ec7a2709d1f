/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "protocol/answer.h"

#include "core/bounds.h"
#include "core/error.h"
#include "core/hostlist.h"
#include "protocol/codec.h"

#include <glib/gi18n.h>

/* The end of the year 5000. */
#define LATEST_TIME G_GINT64_CONSTANT (95649120000)

SdAnswer
sd_answer_start (SdSource source)
{
  return (SdAnswer){ source, sd_records_new (0) };
}

void
sd_answer_clear (SdAnswer *self)
{
  g_clear_pointer (&self->changed, g_ptr_array_unref);
}

static gboolean
check_count (SdSource source, guint count, GError **error)
{
  gboolean sets = source == SD_SOURCE_PARTITIONS || source == SD_SOURCE_RESERVATIONS
                  || source == SD_SOURCE_SWITCHES;

  if (source == SD_SOURCE_NODES && count > SD_MOST_NODES)
    return sd_fail (error, SD_ERROR_AGENT, _ ("sdeck cannot show more than %'d nodes."),
                    SD_MOST_NODES);
  if (sets && count > SD_MOST_NODE_SETS)
    return sd_fail (error, SD_ERROR_AGENT,
                    _ ("sdeck cannot show more than %'d partitions, reservations or switches."),
                    SD_MOST_NODE_SETS);
  return count <= SD_MOST_RECORDS
         || sd_fail (error, SD_ERROR_AGENT,
                     _ ("sdeck cannot show more than %'d jobs or other records in one table."),
                     SD_MOST_RECORDS);
}

/* The host list that a snapshot expands for every record. */
static const char *
nodelist (SdSource source, gconstpointer record)
{
  switch (source)
    {
    case SD_SOURCE_MY_JOBS:
    case SD_SOURCE_JOBS:
      return ((const SdJob *) record)->nodelist;
    case SD_SOURCE_PARTITIONS:
      return ((const SdPartitionRecord *) record)->nodelist;
    case SD_SOURCE_RESERVATIONS:
      return ((const SdReservation *) record)->nodelist;
    case SD_SOURCE_SWITCHES:
      return ((const SdPair *) record)->value;
    default:
      return "";
    }
}

gboolean
sd_answer_add (SdAnswer *self, GVariant *body, GError **error)
{
  guint first = self->changed->len;

  if ((self->bytes += g_variant_get_size (body)) > SD_LARGEST_ANSWER)
    return sd_fail (error, SD_ERROR_AGENT, _ ("sdeck cannot take in a table of more than %'d MiB."),
                    SD_LARGEST_ANSWER >> 20);
  if (!sd_decode (sd_source_type (self->source), body, self->changed, error)
      || !check_count (self->source, self->changed->len, error))
    return FALSE;
  for (guint i = first; i < self->changed->len; i++)
    {
      const char *list = nodelist (self->source, self->changed->pdata[i]);
      int count = *list ? sd_hostlist_count (list, NULL) : 0;

      self->places += MAX (count, 0);
    }
  return self->places <= SD_MOST_PLACES
         || sd_fail (
             error, SD_ERROR_AGENT,
             _ ("sdeck cannot show a table whose node lists hold more than %'d names in all."),
             SD_MOST_PLACES);
}

static GPtrArray *
merge (SdAnswer *self, GPtrArray *old, const char **gone)
{
  g_autoptr (GHashTable) removed = g_hash_table_new (g_str_hash, g_str_equal);

  if (old && !self->changed->len && !*gone)
    return g_ptr_array_ref (old);
  for (; *gone; gone++)
    g_hash_table_add (removed, (char *) *gone);
  return sd_records_merge (old, self->changed, removed);
}

gboolean
sd_answer_apply (SdAnswer *self, GVariant *body, SdFetched *fetched, GError **error)
{
  g_autoptr (GPtrArray) table = NULL;
  g_autofree const char **gone = NULL;
  gboolean complete;
  gint64 taken;

  g_variant_get (body, "(xb^a&s)", &taken, &complete, &gone);
  table = merge (self, complete ? NULL : fetched->records, gone);
  if (!check_count (self->source, table->len, error))
    return FALSE;
  g_clear_pointer (&fetched->records, g_ptr_array_unref);
  fetched->records = g_steal_pointer (&table);
  fetched->taken = CLAMP (taken, 0, LATEST_TIME);
  fetched->received = g_get_real_time ();
  return TRUE;
}
