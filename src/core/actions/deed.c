/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/actions/deed.h"

#include "core/hostlist.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

static const SdState outcomes[SD_N_OUTCOMES] = {
  { "done", "ok", N_ ("Done"), SD_TONE_GOOD },
  { "skipped", "skipped", N_ ("Left alone"), SD_TONE_MUTED },
  { "refused", "failed", N_ ("Refused"), SD_TONE_BAD },
  { "unknown", "unknown", N_ ("Unknown"), SD_TONE_WARNING,
    N_ ("It was sent, but no answer came. The tables show whether it took effect.") },
  { "not_sent", "not_sent", N_ ("Not sent"), SD_TONE_PAUSED },
};

const SdState *
sd_outcome_state (SdOutcome outcome)
{
  return &outcomes[outcome];
}

static void
free_deed (gpointer data)
{
  SdDeed *deed = data;

  g_variant_unref (deed->before);
  g_variant_unref (deed->after);
  g_variant_unref (deed->values);
  g_variant_unref (deed->entry);
  g_free (deed->key);
  g_free (deed);
}

GPtrArray *
sd_deeds_new (void)
{
  return g_ptr_array_new_with_free_func (free_deed);
}

GPtrArray *
sd_deeds_copy (GPtrArray *deeds)
{
  GPtrArray *copies = sd_deeds_new ();

  for (guint i = 0; i < deeds->len; i++)
    {
      SdDeed *deed = g_new (SdDeed, 1);

      *deed = *(const SdDeed *) deeds->pdata[i];
      deed->key = g_strdup (deed->key);
      g_variant_ref (deed->entry);
      g_variant_ref (deed->values);
      g_variant_ref (deed->before);
      g_variant_ref (deed->after);
      g_ptr_array_add (copies, deed);
    }
  return copies;
}

void
sd_deeds_add_entry (GPtrArray *deeds, GVariant *entry)
{
  g_autoptr (GVariant) values = NULL;
  g_autoptr (GVariant) results = NULL;
  SdDeed common = { 0 };

  /* Once serialised, an entry owns all its texts. */
  g_variant_get_data (entry);
  g_variant_get (entry, "(&sx&s&s&s@a{ss}@a" SD_RESULT_TYPE ")", &common.id, &common.time,
                 &common.cluster, &common.action, &common.command, &values, &results);
  common.shares_command = g_variant_n_children (results) > 1;
  for (gsize i = 0; i < g_variant_n_children (results); i++)
    {
      g_autoptr (GVariant) result = g_variant_get_child_value (results, i);
      SdDeed *deed = g_new (SdDeed, 1);
      guint32 outcome;

      *deed = common;
      g_variant_get (result, "(&su&s@a{ss}@a{ss})", &deed->target, &outcome, &deed->message,
                     &deed->before, &deed->after);
      deed->outcome = outcome < SD_N_OUTCOMES ? outcome : SD_OUTCOME_UNKNOWN;
      deed->key = g_strdup_printf ("%s/%" G_GSIZE_FORMAT, common.id, i);
      deed->entry = g_variant_ref (entry);
      deed->values = g_variant_ref (values);
      g_ptr_array_add (deeds, deed);
    }
}

/* As in the confirmation, "12_[1-50]" is 50 jobs. */
static guint
count_targets (const SdDeed *deed)
{
  const char *open = g_str_has_prefix (deed->action, "job-") ? strstr (deed->target, "_[") : NULL;
  g_autofree char *tasks = open ? g_strndup (open + 2, strcspn (open + 2, "]")) : NULL;

  return tasks ? MAX (sd_task_list_count (tasks), 1) : 1;
}

void
sd_deeds_append_outcomes (GString *out, gconstpointer *deeds, guint count)
{
  guint counts[SD_N_OUTCOMES] = { 0 };

  for (guint i = 0; i < count; i++)
    counts[((const SdDeed *) deeds[i])->outcome] += count_targets (deeds[i]);
  for (int outcome = 0; outcome < SD_N_OUTCOMES; outcome++)
    if (counts[outcome])
      sd_state_append_count (&outcomes[outcome], counts[outcome], out);
}
