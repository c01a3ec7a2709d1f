/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "report.h"

#include "core/text.h"

#include <string.h>

static GString *
separate (GString *out)
{
  return strchr ("{[", out->str[out->len - 1]) ? out : g_string_append_c (out, ',');
}

static GString *
begin_member (GString *out, const char *key)
{
  sd_append_json_string (separate (out), key);
  return g_string_append_c (out, ':');
}

void
report_text (GString *out, const char *key, const char *text)
{
  if (text)
    sd_append_json_string (begin_member (out, key), text);
  else
    g_string_append (begin_member (out, key), "null");
}

void
report_number (GString *out, const char *key, double number)
{
  g_string_append_printf (begin_member (out, key), "%g", number);
}

void
report_plan (GString *out, const SdPreview *preview, GPtrArray *orders)
{
  g_autoptr (GString) commands = g_string_new (NULL);

  for (guint i = 0; i < orders->len; i++)
    {
      const SdOrder *order = orders->pdata[i];
      g_autofree char *command = order->targets->len ? sd_order_command (order, "") : NULL;

      if (command)
        sd_append_item (commands, "; ", "%s", command);
    }
  report_text (out, "title", preview->title);
  report_text (out, "preview", preview->text->str);
  report_number (out, "must_type", preview->must_type);
  report_text (out, "command", commands->str);
}

void
report_deeds (GString *out, GPtrArray *deeds)
{
  g_string_append_c (begin_member (out, "results"), '[');
  for (guint i = 0; i < deeds->len; i++)
    {
      const SdDeed *deed = deeds->pdata[i];

      g_string_append_c (separate (out), '{');
      report_text (out, "target", deed->target);
      report_text (out, "outcome", sd_outcome_state (deed->outcome)->name);
      report_text (out, "message", deed->message);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

void
report_actions (GString *out)
{
  for (const SdAction *action = sd_actions; action->id; action++)
    {
      g_string_append_c (begin_member (out, action->id), '[');
      for (const SdField *field = action->fields; field && field->id; field++)
        sd_append_json_string (separate (out), field->id);
      g_string_append_c (out, ']');
    }
}
