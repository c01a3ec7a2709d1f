/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/actions/order.h"

#include "core/hostlist.h"
#include "core/text.h"

#include <string.h>

SdOrder *
sd_order_new (const SdAction *action, GVariant *values)
{
  SdOrder *self = g_new0 (SdOrder, 1);

  self->action = action;
  self->targets = g_ptr_array_new ();
  self->states = g_ptr_array_new ();
  self->texts = g_string_chunk_new (4096);
  self->values = g_variant_ref_sink (values ? values : g_variant_new ("a{ss}", NULL));
  self->expected
      = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_variant_unref);
  return self;
}

void
sd_order_free (SdOrder *self)
{
  g_hash_table_unref (self->expected);
  g_ptr_array_unref (self->targets);
  g_ptr_array_unref (self->states);
  g_string_chunk_free (self->texts);
  g_variant_unref (self->values);
  g_free (self);
}

void
sd_order_add (SdOrder *self, const char *target, const char *state, GVariant *expected)
{
  char *name = g_string_chunk_insert (self->texts, target);

  g_ptr_array_add (self->targets, name);
  g_ptr_array_add (self->states, g_string_chunk_insert (self->texts, state));
  if (expected)
    g_hash_table_replace (self->expected, name, g_variant_ref_sink (expected));
}

SdOrder *
sd_order_head (const SdOrder *self, GVariant *values, guint count)
{
  SdOrder *head = sd_order_new (self->action, values);

  for (guint i = 0; i < MIN (count, self->targets->len); i++)
    sd_order_add (head, self->targets->pdata[i], "", NULL);
  return head;
}

static void
append_fields (const SdOrder *self, GString *command)
{
  const SdField *fields = self->action->fields;
  const char *id, *value;
  GVariantIter iter;

  if (self->action->flags & SD_ACTION_CREATES && self->targets->len
      && *(char *) self->targets->pdata[0])
    sd_field_append_argument (fields, self->targets->pdata[0], command);
  g_variant_iter_init (&iter, self->values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, &value))
    {
      const SdField *field = sd_fields_find (fields, id);

      sd_field_append_argument (field ? field : &(SdField){ id }, value, command);
    }
}

/* @list stands for the @ in the action's command. */
static void
append_command (const SdOrder *self, const char *prefix, const char *list, GString *out)
{
  g_auto (GStrv) words = g_strsplit (self->action->command, " ", -1);
  g_autoptr (GString) command = g_string_new (prefix);

  for (guint i = 0; words[i]; i++)
    if (strcmp (words[i], "*") == 0)
      append_fields (self, command);
    else if (strcmp (words[i], "@@") == 0)
      for (guint target = 0; target < self->targets->len; target++)
        sd_append_shell_word (command, self->targets->pdata[target]);
    else
      {
        g_autofree char *word = g_strdup_printf ("%.*s%s", (int) strcspn (words[i], "@"), words[i],
                                                 strchr (words[i], '@') ? list : "");

        sd_append_shell_word (command, word);
      }
  sd_append_item (out, "; ", "%s", command->str);
}

/* An older scontrol takes a single change at a time. */
static void
append_command_per_change (const SdOrder *self, const char *prefix, const SdField *set,
                           GString *out)
{
  const char *change = sd_values_get (self->values, set->id);

  for (gsize length = 0; change && sd_list_next (&change, &length);)
    {
      g_autofree char *one = g_strndup (change, length);
      g_autoptr (SdOrder) part
          = sd_order_new (self->action, g_variant_new_parsed ("{%s: %s}", set->id, one));

      append_command (part, prefix, "", out);
    }
}

char *
sd_order_command (const SdOrder *self, const char *prefix)
{
  const char *const *targets = (const char *const *) self->targets->pdata;
  g_autoptr (GString) list = g_string_new (NULL);
  GString *out = g_string_new (NULL);

  if (self->action->fields == sd_debug_flag_fields)
    append_command_per_change (self, prefix, self->action->fields, out);
  else if (self->action->target == SD_TARGET_NODE)
    {
      g_autofree char *hosts = sd_hostlist_compress (targets, self->targets->len);

      append_command (self, prefix, hosts, out);
    }
  else if (self->action->target == SD_TARGET_JOB || self->action->target == SD_TARGET_STEP)
    {
      for (guint i = 0; i < self->targets->len; i++)
        sd_append_item (list, ",", "%s", targets[i]);
      append_command (self, prefix, list->str, out);
    }
  else
    for (guint i = 0; i < self->targets->len; i++)
      append_command (self, prefix, targets[i], out);
  return g_string_free (out, FALSE);
}
