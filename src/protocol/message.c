/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "protocol/message.h"

#include "core/error.h"
#include "core/outcome.h"
#include "core/records.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

static const char *const types[SD_N_MESSAGES] = {
  [SD_MESSAGE_HELLO] = "(ss)",
  [SD_MESSAGE_ERROR] = "(us)",
  [SD_MESSAGE_FETCH] = "(ubbs)",
  [SD_MESSAGE_RECORDS] = "(aiaxay)",
  [SD_MESSAGE_FETCHED] = "(xbas)",
  [SD_MESSAGE_ACT] = "(sasa{ss}a{sa{ss}})",
  [SD_MESSAGE_READ] = "(ssxu)",
  [SD_MESSAGE_BYTES] = "(stxxay)",
  [SD_MESSAGE_SUBMIT] = "(sssb)",
  [SD_MESSAGE_SUBMITTED] = "(bss)",
  [SD_MESSAGE_RESULTS] = ("a" SD_RESULT_TYPE),
  [SD_MESSAGE_WRITE] = "(ssms)",
  [SD_MESSAGE_WRITTEN] = "s",
  [SD_MESSAGE_OPEN] = "(uas)",
  [SD_MESSAGE_FORWARD] = "(uuv)",
  [SD_MESSAGE_OUTPUT] = "(ubay)",
  [SD_MESSAGE_CLOSE] = "(ui)",
};

char *
sd_protocol_digest (void)
{
  g_autoptr (GString) layout = g_string_new (NULL);

  g_string_append_printf (layout, "%d", G_BYTE_ORDER);
  for (int kind = 0; kind < SD_N_MESSAGES; kind++)
    g_string_append (layout, types[kind]);
  for (int source = 0; source < SD_N_SOURCES; source++)
    {
      const SdRecordType *type = sd_source_type (source);

      for (guint i = 0; i < type->n_fields; i++)
        g_string_append_printf (layout, " %d%s", type->fields[i].store, type->fields[i].name);
    }
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, layout->str, layout->len);
}

gboolean
sd_write_all (int fd, const void *data, gsize size, GError **error)
{
  for (const char *at = data; size;)
    {
      gssize written = write (fd, at, size);

      if (written < 0 && errno != EINTR)
        return sd_fail (error, SD_ERROR_AGENT, _ ("Could not write to the agent: %s"),
                        g_strerror (errno));
      at += MAX (written, 0);
      size -= MAX (written, 0);
    }
  return TRUE;
}

gboolean
sd_message_write (int fd, SdMessage kind, GVariant *body, GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (body);
  gsize size = g_variant_get_size (body);
  const guint32 header[] = { GUINT32_TO_LE (size), GUINT32_TO_LE (kind) };

  g_return_val_if_fail (g_variant_is_of_type (body, G_VARIANT_TYPE (types[kind])), FALSE);
  if (size > SD_MESSAGE_MAX)
    return sd_fail (error, SD_ERROR_INVALID, _ ("The request is larger than %d MiB."),
                    SD_MESSAGE_MAX >> 20);
  return sd_write_all (fd, header, sizeof header, error)
         && sd_write_all (fd, g_variant_get_data (body), size, error);
}

GVariant *
sd_message_read (SdReadFunc read, gpointer source, SdMessage *kind, GError **error)
{
  g_autofree void *data = NULL;
  g_autoptr (GBytes) bytes = NULL;
  guint32 header[2], size;

  if (!read (source, header, sizeof header, error))
    return NULL;
  size = GUINT32_FROM_LE (header[0]);
  if (GUINT32_FROM_LE (header[1]) >= SD_N_MESSAGES)
    {
      sd_fail (error, SD_ERROR_AGENT, _ ("The agent sent something that is not a message."));
      return NULL;
    }
  if (size > SD_MESSAGE_MAX)
    {
      sd_fail (error, SD_ERROR_AGENT, _ ("The agent sent a message of more than %d MiB."),
               SD_MESSAGE_MAX >> 20);
      return NULL;
    }
  *kind = GUINT32_FROM_LE (header[1]);
  data = g_malloc (size);
  if (!read (source, data, size, error))
    return NULL;
  bytes = g_bytes_new_take (g_steal_pointer (&data), size);
  return g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (types[*kind]), bytes, FALSE));
}
