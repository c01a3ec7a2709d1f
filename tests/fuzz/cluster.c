/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A made-up cluster that an input can change. Each line is "TABLE KEY FIELD=VALUE ...". A key with
 * + before it adds a record, and * means all. An unknown word stands for some known one, and a
 * number that is none for an extreme, so that every mutation has an effect. */
#include "fuzz.h"
#include "protocol/answer.h"
#include "protocol/codec.h"

#include <string.h>

#define MOST_RECORDS 24

static const struct
{
  const char *name;
  SdSource source;
} tables[] = {
  { "session", SD_SOURCE_SESSION },   { "partitions", SD_SOURCE_PARTITIONS },
  { "nodes", SD_SOURCE_NODES },       { "jobs", SD_SOURCE_JOBS },
  { "mine", SD_SOURCE_MY_JOBS },      { "reservations", SD_SOURCE_RESERVATIONS },
  { "licenses", SD_SOURCE_LICENSES }, { "switches", SD_SOURCE_SWITCHES },
  { "limits", SD_SOURCE_LIMITS },     { "buffers", SD_SOURCE_BURST_BUFFERS },
  { "health", SD_SOURCE_HEALTH },     { "rpcs", SD_SOURCE_RPCS },
  { "config", SD_SOURCE_CONFIG },     { "steps", SD_SOURCE_STEPS },
  { "priority", SD_SOURCE_PRIORITY }, { "history", SD_SOURCE_HISTORY },
  { "events", SD_SOURCE_EVENTS },     { "fields", SD_SOURCE_JOB_FIELDS },
};

typedef struct
{
  GArray *drafts[SD_N_SOURCES];
  GStringChunk *texts;
} Cluster;

static SdSource
find_source (const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    if (strcmp (tables[i].name, word) == 0)
      return tables[i].source;
  return tables[g_str_hash (word) % G_N_ELEMENTS (tables)].source;
}

static const SdRecordField *
find_field (const SdRecordType *type, const char *word)
{
  for (guint i = 0; i < type->n_fields; i++)
    if (strcmp (type->fields[i].name, word) == 0)
      return &type->fields[i];
  return &type->fields[g_str_hash (word) % MAX (type->n_fields, 1)];
}

static gint64
read_number (const char *word)
{
  static const gint64 extremes[]
      = { 0,          -1,         -2,         -3,         1,         4097,      1 << 27,
          G_MAXINT32, G_MININT32, G_MAXINT64, G_MININT64, 1LL << 37, 1LL << 61, ~SD_JOB_STEP };
  char *end;
  gint64 number = g_ascii_strtoll (word, &end, 10);

  return *word && !*end ? number : extremes[g_str_hash (word) % G_N_ELEMENTS (extremes)];
}

static void
set_field (Cluster *self, const SdRecordType *type, char *draft, const char *word)
{
  g_autofree char *name = g_strndup (word, strcspn (word, "="));
  const char *value = word + strlen (name) + (word[strlen (name)] == '=');
  const SdRecordField *field = find_field (type, name);

  if (field->store == SD_STORE_TEXT)
    G_STRUCT_MEMBER (char *, draft, field->offset)
        = g_strdelimit (g_string_chunk_insert (self->texts, value), "~", ' ');
  else if (field->store == SD_STORE_LONG)
    G_STRUCT_MEMBER (gint64, draft, field->offset) = read_number (value);
  else
    G_STRUCT_MEMBER (gint32, draft, field->offset) = read_number (value);
}

static guint
find_draft (Cluster *self, GArray *drafts, const char *key)
{
  gsize size = g_array_get_element_size (drafts);

  if (!drafts->len || (*key == '+' && drafts->len < MOST_RECORDS))
    {
      g_array_set_size (drafts, drafts->len + 1);
      G_STRUCT_MEMBER (char *, drafts->data, (drafts->len - 1) * size)
          = g_string_chunk_insert (self->texts, key + (*key == '+'));
      return drafts->len - 1;
    }
  for (guint i = 0; i < drafts->len; i++)
    if (strcmp (sd_row_key (drafts->data + i * size), key) == 0)
      return i;
  return g_str_hash (key) % drafts->len;
}

static void
edit_record (Cluster *self, GStrv words)
{
  const SdRecordType *type = sd_source_type (find_source (words[0]));
  GArray *drafts = self->drafts[find_source (words[0])];
  gboolean all = strcmp (words[1], "*") == 0;
  guint first = all ? 0 : find_draft (self, drafts, words[1]);

  if (strcmp (words[1], "-") == 0)
    g_array_set_size (drafts, 0);
  for (guint i = first; i < drafts->len && (all || i == first); i++)
    for (GStrv word = words + 2; *word; word++)
      set_field (self, type, drafts->data + i * type->size, *word);
}

static void
edit (Cluster *self, const char *edits)
{
  g_auto (GStrv) lines = g_strsplit (edits, "\n", -1);

  for (GStrv line = lines; *line; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", -1);

      if (words[0] && words[1])
        edit_record (self, words);
    }
}

static const char *
base (void)
{
  static char *text;

  if (!text)
    g_assert_true (g_file_get_contents (FUZZ_FOLDER "/cluster.txt", &text, NULL, NULL));
  return text;
}

static GVariant *
encode (const SdRecordType *type, GArray *drafts)
{
  SdEncoder encoder;
  GVariant *body;

  sd_encoder_init (&encoder, type);
  for (guint i = 0; i < drafts->len; i++)
    sd_encoder_add (&encoder, drafts->data + i * type->size);
  body = g_variant_ref_sink (sd_encoder_take (&encoder));
  sd_encoder_clear (&encoder);
  return body;
}

GPtrArray *
fuzz_cluster_encode (const char *edits)
{
  GPtrArray *bodies = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  Cluster cluster = { .texts = g_string_chunk_new (1024) };

  for (int source = 0; source < SD_N_SOURCES; source++)
    cluster.drafts[source] = g_array_new (FALSE, TRUE, sd_source_type (source)->size);
  edit (&cluster, base ());
  edit (&cluster, edits);
  for (int source = 0; source < SD_N_SOURCES; source++)
    {
      g_ptr_array_add (bodies, encode (sd_source_type (source), cluster.drafts[source]));
      g_array_unref (cluster.drafts[source]);
    }
  g_string_chunk_free (cluster.texts);
  return bodies;
}

static void
receive (GPtrArray *bodies, SdFetched *fetched)
{
  g_autoptr (GVariant) end
      = g_variant_ref_sink (g_variant_new_parsed ("(%x, true, @as [])", (gint64) NOW));

  for (int source = 0; source < SD_N_SOURCES; source++)
    {
      g_auto (SdAnswer) answer = sd_answer_start (source);

      fetched[source] = (SdFetched){ 0 };
      if (sd_answer_add (&answer, bodies->pdata[source], &fetched[source].error))
        sd_answer_apply (&answer, end, &fetched[source], &fetched[source].error);
    }
}

static void
clear (SdFetched *fetched)
{
  for (int source = 0; source < SD_N_SOURCES; source++)
    sd_fetched_clear (&fetched[source]);
}

const SdSnapshot *
fuzz_snapshot (void)
{
  static SdSnapshot *snapshot;

  if (!snapshot)
    {
      g_autoptr (GPtrArray) bodies = fuzz_cluster_encode ("");
      SdFetched fetched[SD_N_SOURCES];

      receive (bodies, fetched);
      snapshot = sd_snapshot_new (fetched);
      clear (fetched);
    }
  return snapshot;
}

void
fuzz_cluster_tour (GPtrArray *bodies)
{
  SdFetched fetched[SD_N_SOURCES];

  receive (bodies, fetched);
  fuzz_tour (fetched);
  clear (fetched);
}

void
fuzz_cluster_words (GPtrArray *words)
{
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      const SdRecordType *type = sd_source_type (tables[i].source);

      for (guint field = 0; field < type->n_fields; field++)
        g_ptr_array_add (words,
                         g_strdup_printf ("\n%s * %s=", tables[i].name, type->fields[field].name));
    }
}
