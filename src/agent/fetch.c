/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/fetch.h"

#include "agent/names.h"
#include "protocol/codec.h"
#include "protocol/message.h"

#include <glib/gi18n.h>
#include <malloc.h>
#include <string.h>
#include <time.h>

/* Small enough for the window to decode one message while the next is made. */
#define MESSAGE_SIZE (60 << 10)
/* Some figures change without the controller counting it as a change. */
#define FULL_LOAD_INTERVAL 300
#define LARGE_REPLY 20000

static SdLoader *const loaders[SD_N_SOURCES] = {
  [SD_SOURCE_SESSION] = sd_load_session,
  [SD_SOURCE_PARTITIONS] = sd_load_partitions,
  [SD_SOURCE_NODES] = sd_load_nodes,
  [SD_SOURCE_MY_JOBS] = sd_load_my_jobs,
  [SD_SOURCE_JOBS] = sd_load_jobs,
  [SD_SOURCE_RESERVATIONS] = sd_load_reservations,
  [SD_SOURCE_LICENSES] = sd_load_licenses,
  [SD_SOURCE_SWITCHES] = sd_load_switches,
  [SD_SOURCE_BURST_BUFFERS] = sd_load_burst_buffers,
  [SD_SOURCE_LIMITS] = sd_load_limits,
  [SD_SOURCE_PRIORITY] = sd_load_priority,
  [SD_SOURCE_ESTIMATE] = sd_load_estimate,
  [SD_SOURCE_HISTORY] = sd_load_history,
  [SD_SOURCE_EVENTS] = sd_load_events,
  [SD_SOURCE_SCRIPT] = sd_load_script,
  [SD_SOURCE_USAGE] = sd_load_usage,
  [SD_SOURCE_PROCESSES] = sd_load_processes,
  [SD_SOURCE_CLUSTERS] = sd_load_clusters,
  [SD_SOURCE_TEMPLATES] = sd_load_templates,
  [SD_SOURCE_HEALTH] = sd_load_health,
  [SD_SOURCE_RPCS] = sd_load_rpcs,
  [SD_SOURCE_CONFIG] = sd_load_config,
  [SD_SOURCE_STEPS] = sd_load_steps,
  [SD_SOURCE_JOB_FIELDS] = sd_load_job_fields,
  [SD_SOURCE_NODE_FIELDS] = sd_load_node_fields,
  [SD_SOURCE_PARTITION_FIELDS] = sd_load_partition_fields,
  [SD_SOURCE_RESERVATION_FIELDS] = sd_load_reservation_fields,
};

/* What the window has of one record. */
typedef struct
{
  guint64 digest;
  guint round;
  char key[];
} Sent;

struct SdSink
{
  int fd;
  SdEncoder encoder;
  GHashTable *sent; /* key → Sent; NULL while the window has nothing */
  guint round, added;
  uint16_t show_flags;
  time_t last_update, last_full_load;
};

static SdSink sinks[SD_N_SOURCES];

static void
flush (SdSink *sink)
{
  if (sd_encoder_size (&sink->encoder))
    sd_message_write (sink->fd, SD_MESSAGE_RECORDS, sd_encoder_take (&sink->encoder), NULL);
}

void
sd_fetch_add (SdFetch *self, gconstpointer draft)
{
  SdSink *sink = self->sink;
  const char *key = sd_row_key (draft);
  guint64 digest = sd_encoder_add (&sink->encoder, draft);
  Sent *sent = g_hash_table_lookup (sink->sent, key);

  if (!sent)
    {
      gsize size = strlen (key) + 1;

      sent = g_malloc0 (offsetof (Sent, key) + MAX (size, 4));
      g_hash_table_insert (sink->sent, memcpy (sent->key, key, size), sent);
    }
  else if (sent->digest == digest || sent->round == sink->round)
    sd_encoder_drop_latest (&sink->encoder);
  if (sent->round != sink->round)
    {
      sent->digest = digest;
      sent->round = sink->round;
      sink->added++;
    }
  if (sd_encoder_size (&sink->encoder) >= MESSAGE_SIZE)
    flush (sink);
}

void
sd_fetch_add_pair (SdFetch *self, const char *section, const char *name, const char *format, ...)
{
  g_autofree char *key = g_strdup_printf ("%u", self->n_pairs++);
  g_autofree char *value = NULL;
  va_list args;

  va_start (args, format);
  value = g_strdup_vprintf (format, args);
  va_end (args);
  sd_fetch_add (self, &(SdPair){ key, section, name, value });
}

void
sd_fetch_free_later (SdFetch *self, gpointer reply, GDestroyNotify free_reply)
{
  self->reply = reply;
  self->free_reply = free_reply;
}

gboolean
sd_fetch_check (SdFetch *self, int result, GError **error)
{
  int code = sd_slurm_code (result);

  self->unchanged = code == SLURM_NO_CHANGE_IN_DATA;
  return self->unchanged || sd_slurm_check_code (code, error);
}

static GVariant *
take_removed (SdSink *sink, gboolean unchanged)
{
  GVariantBuilder keys;
  GHashTableIter iter;
  gpointer value;

  g_variant_builder_init (&keys, G_VARIANT_TYPE_STRING_ARRAY);
  g_hash_table_iter_init (&iter, sink->sent);
  while (!unchanged && g_hash_table_size (sink->sent) > sink->added
         && g_hash_table_iter_next (&iter, NULL, &value))
    if (((Sent *) value)->round != sink->round)
      {
        g_variant_builder_add_value (
            &keys, g_variant_new_take_string (g_utf8_make_valid (((Sent *) value)->key, -1)));
        g_hash_table_iter_remove (&iter);
      }
  return g_variant_builder_end (&keys);
}

static gboolean
serve (SdSource source, SdFetch *fetch, GError **error)
{
  SdSink *sink = fetch->sink;
  gboolean complete = !sink->sent;
  guint known;
  time_t now = time (NULL);

  if (complete)
    sink->sent = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  else if (sink->show_flags == fetch->show_flags && now - sink->last_full_load < FULL_LOAD_INTERVAL)
    fetch->last_update = sink->last_update;
  known = g_hash_table_size (sink->sent);
  sink->round++;
  sink->added = 0;
  if (!loaders[source](fetch, error))
    {
      /* The window drops a failed answer, so the next must bring everything. */
      if (sink->added || !known)
        g_clear_pointer (&sink->sent, g_hash_table_unref);
      /* A restarted controller's stamps cannot be compared with the old ones. */
      sink->last_update = 0;
      return FALSE;
    }
  flush (sink);
  sink->show_flags = fetch->show_flags;
  sink->last_update = sd_names_were_late () ? 0 : fetch->last_update;
  if (!fetch->unchanged)
    sink->last_full_load = now;
  return sd_message_write (sink->fd, SD_MESSAGE_FETCHED,
                           g_variant_new ("(xb@as)", (gint64) time (NULL), complete,
                                          take_removed (sink, fetch->unchanged)),
                           error);
}

gboolean
sd_fetch_serve (int fd, GVariant *request, GError **error)
{
  SdFetch fetch = { 0 };
  gboolean hidden, patient, served;
  guint32 source;

  g_variant_get (request, "(ubb&s)", &source, &hidden, &patient, &fetch.object);
  if (source >= SD_N_SOURCES)
    return sd_fail (error, SD_ERROR_AGENT, _ ("The agent does not know this request."));
  fetch.show_flags = hidden ? SHOW_ALL : 0;
  fetch.sink = &sinks[source];
  fetch.sink->fd = fd;
  sd_names_begin (patient);
  sd_encoder_init (&fetch.sink->encoder, sd_source_type (source));
  served = serve (source, &fetch, error);
  sd_encoder_clear (&fetch.sink->encoder);
  if (fetch.reply)
    fetch.free_reply (fetch.reply);
  /* The holes that a large reply leaves would come on top of the next one. */
  if (fetch.reply && fetch.sink->added > LARGE_REPLY)
    malloc_trim (0);
  if (source >= SD_N_POLLED)
    g_clear_pointer (&fetch.sink->sent, g_hash_table_unref);
  return served;
}
