/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "protocol/codec.h"

#include "core/error.h"
#include "protocol/vet.h"

#include <glib/gi18n.h>
#include <string.h>

static const gsize widths[SD_N_STORES]
    = { [SD_STORE_TEXT] = 1, [SD_STORE_LONG] = sizeof (gint64), [SD_STORE_INT] = sizeof (gint32) };
/* The order of the arrays in the message. */
static const SdStore order[SD_N_STORES] = { SD_STORE_INT, SD_STORE_LONG, SD_STORE_TEXT };
static const char *const element_types[SD_N_STORES]
    = { [SD_STORE_TEXT] = "y", [SD_STORE_LONG] = "x", [SD_STORE_INT] = "i" };

void
sd_encoder_init (SdEncoder *self, const SdRecordType *type)
{
  self->type = type;
  for (int store = 0; store < SD_N_STORES; store++)
    self->parts[store] = g_string_new (NULL);
}

void
sd_encoder_clear (SdEncoder *self)
{
  for (int store = 0; store < SD_N_STORES; store++)
    g_string_free (self->parts[store], TRUE);
}

static guint64
mix (guint64 digest, const char *bytes, gsize size)
{
  for (gsize at = 0; at < size; at += sizeof digest)
    {
      guint64 word = 0;

      if (size - at >= sizeof word)
        memcpy (&word, bytes + at, sizeof word);
      else
        memcpy (&word, bytes + at, size - at);
      digest = (digest ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
      digest ^= digest >> 29;
    }
  return digest + size;
}

/* g_string_append_len() is several times slower for a few bytes. */
static inline void
put (GString *part, const void *bytes, gsize size)
{
  if (part->len + size >= part->allocated_len)
    g_string_append_len (part, bytes, size);
  else
    {
      memcpy (part->str + part->len, bytes, size);
      part->len += size;
    }
}

guint64
sd_encoder_add (SdEncoder *self, gconstpointer draft)
{
  guint64 digest = 1;

  for (int store = 0; store < SD_N_STORES; store++)
    self->marks[store] = self->parts[store]->len;
  for (guint i = 0; i < self->type->n_fields; i++)
    {
      const SdRecordField *field = &self->type->fields[i];
      const char *member = (const char *) draft + field->offset, *text;

      if (field->store == SD_STORE_INT)
        put (self->parts[SD_STORE_INT], member, sizeof (gint32));
      else if (field->store == SD_STORE_LONG)
        put (self->parts[SD_STORE_LONG], member, sizeof (gint64));
      else if ((text = G_STRUCT_MEMBER (const char *, draft, field->offset)))
        put (self->parts[SD_STORE_TEXT], text, strlen (text) + 1);
      else
        put (self->parts[SD_STORE_TEXT], "", 1);
    }
  for (int store = 0; store < SD_N_STORES; store++)
    digest = mix (digest, self->parts[store]->str + self->marks[store],
                  self->parts[store]->len - self->marks[store]);
  return digest;
}

void
sd_encoder_drop_latest (SdEncoder *self)
{
  for (int store = 0; store < SD_N_STORES; store++)
    g_string_truncate (self->parts[store], self->marks[store]);
}

gsize
sd_encoder_size (const SdEncoder *self)
{
  return self->parts[SD_STORE_TEXT]->len + self->parts[SD_STORE_LONG]->len
         + self->parts[SD_STORE_INT]->len;
}

GVariant *
sd_encoder_take (SdEncoder *self)
{
  GVariant *arrays[SD_N_STORES];

  for (int i = 0; i < SD_N_STORES; i++)
    {
      GString *part = self->parts[order[i]];

      arrays[i] = g_variant_new_fixed_array (G_VARIANT_TYPE (element_types[order[i]]), part->str,
                                             part->len / widths[order[i]], widths[order[i]]);
      g_string_truncate (part, 0);
    }
  return g_variant_new_tuple (arrays, SD_N_STORES);
}

typedef struct
{
  const char *at, *end;
} Cursor;

static char *
repair (const char *text, gsize length, gsize most)
{
  g_autofree char *valid = g_utf8_make_valid (text, MIN (length, most));

  return g_strconcat (valid, length > most ? "…" : "", NULL);
}

static gboolean
read_text (Cursor *cursor, const SdRule *rule, const char **text, GPtrArray *repaired)
{
  guchar bits = 0;
  gssize length;

  for (*text = cursor->at; cursor->at < cursor->end && *cursor->at; cursor->at++)
    bits |= *cursor->at;
  if (cursor->at == cursor->end)
    return FALSE;
  length = cursor->at++ - *text;
  if (length > rule->most || (bits & 0x80 && !g_utf8_validate (*text, -1, NULL)))
    g_ptr_array_add (repaired, (gpointer) (*text = repair (*text, length, rule->most)));
  return TRUE;
}

static void
read_number (Cursor *cursor, const SdRule *rule, SdStore store, gpointer member)
{
  if (store == SD_STORE_INT)
    *(gint32 *) member
        = sd_vet_number (rule, *(gint32 *) memcpy (member, cursor->at, sizeof (gint32)));
  else
    *(gint64 *) member
        = sd_vet_number (rule, *(gint64 *) memcpy (member, cursor->at, sizeof (gint64)));
  cursor->at += widths[store];
}

static gboolean
read_record (const SdRecordType *type, const SdRule *rules, Cursor *cursors, char *draft,
             GPtrArray *repaired)
{
  for (guint i = 0; i < type->n_fields; i++)
    {
      const SdRecordField *field = &type->fields[i];
      gpointer member = G_STRUCT_MEMBER_P (draft, field->offset);
      Cursor *cursor = &cursors[field->store];

      if (cursor->at == cursor->end)
        return FALSE;
      if (field->store != SD_STORE_TEXT)
        read_number (cursor, &rules[i], field->store, member);
      else if (!read_text (cursor, &rules[i], member, repaired))
        return FALSE;
    }
  return TRUE;
}

gboolean
sd_decode (const SdRecordType *type, GVariant *body, GPtrArray *records, GError **error)
{
  g_autoptr (GPtrArray) keep = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  g_autoptr (GPtrArray) repaired = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *draft = g_malloc0 (type->size);
  SdRule *rules = g_newa (SdRule, type->n_fields);
  Cursor cursors[SD_N_STORES];

  for (guint i = 0; i < type->n_fields; i++)
    rules[i] = sd_vet_rule (type, &type->fields[i]);
  for (int i = 0; i < SD_N_STORES; i++)
    {
      GVariant *array = g_variant_get_child_value (body, i);
      gsize count;
      const char *data = g_variant_get_fixed_array (array, &count, widths[order[i]]);

      cursors[order[i]] = (Cursor){ data, count ? data + count * widths[order[i]] : data };
      g_ptr_array_add (keep, array);
    }
  while (cursors[SD_STORE_TEXT].at != cursors[SD_STORE_TEXT].end)
    {
      if (!read_record (type, rules, cursors, draft, repaired))
        return sd_fail (error, SD_ERROR_AGENT, _ ("The agent sent a record that is cut short."));
      g_ptr_array_add (records, sd_record_new (type, draft));
    }
  return TRUE;
}
