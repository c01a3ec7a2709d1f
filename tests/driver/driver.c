/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Carries out one action the way the window does, but without a display, and prints JSON.
 * Unlike the window it also sends what the caller is not offered, for the controller to judge. */
#include "client/journal.h"
#include "client/run.h"
#include "core/error.h"
#include "core/text.h"
#include "report.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static char *filter_text, *hosts, *steps_of, *tasks;
static gboolean whole, dry_run, pauses;

static const GOptionEntry entries[] = {
  { "filter", 0, 0, G_OPTION_ARG_STRING, &filter_text, "Pick the rows that match", "TEXT" },
  { "hosts", 0, 0, G_OPTION_ARG_STRING, &hosts, "Pick these nodes", "LIST" },
  { "steps", 0, 0, G_OPTION_ARG_STRING, &steps_of, "Pick among the steps of this job", "JOB" },
  { "tasks", 0, 0, G_OPTION_ARG_STRING, &tasks, "Reach these tasks of the array", "RANGE" },
  { "whole", 0, 0, G_OPTION_ARG_NONE, &whole, "Reach the whole array", NULL },
  { "dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, "Send nothing", NULL },
  { "pause", 0, 0, G_OPTION_ARG_NONE, &pauses, "Wait for SIGCONT before sending", NULL },
  { 0 },
};

static SdSnapshot *
fetch_snapshot (SdAgent *agent, GError **error)
{
  SdFetched fetched[SD_N_POLLED] = { { 0 } };
  SdSnapshot *snapshot = NULL;
  SdSource source = 0;

  while (source <= SD_SOURCE_RESERVATIONS
         && sd_agent_fetch (agent, &(SdRequest){ source, TRUE, TRUE }, &fetched[source], NULL))
    source++;
  if (source > SD_SOURCE_RESERVATIONS)
    snapshot = sd_snapshot_new (fetched);
  else
    g_propagate_error (error, g_steal_pointer (&fetched[source].error));
  for (source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&fetched[source]);
  return snapshot;
}

static SdPick *
pick_targets (SdAgent *agent, const SdSnapshot *snapshot, SdTarget target, GError **error)
{
  g_autoptr (GPtrArray) steps = NULL;
  g_autoptr (SdFilter) filter = NULL;
  g_autoptr (SdView) view = NULL;
  g_autoptr (SdPick) pick = NULL;
  const SdPage *page = sd_target_page (target);

  if (hosts)
    return sd_pick_hosts (snapshot, hosts, error);
  if (!filter_text)
    return sd_pick_new (target, snapshot, NULL, NULL);
  if (!(filter = sd_filter_new (page, filter_text, sd_snapshot_now (snapshot), error)))
    return NULL;
  if (steps_of)
    {
      SdFetched fetched = { 0 };

      sd_agent_fetch (agent, &(SdRequest){ SD_SOURCE_STEPS, TRUE, TRUE, steps_of }, &fetched, NULL);
      steps = g_steal_pointer (&fetched.records);
      sd_fetched_clear (&fetched);
    }
  view = sd_view_new (snapshot, &(SdQuery){ page, TRUE, filter, .flat = TRUE, .records = steps });
  pick = sd_pick_new (target, snapshot, steps, sd_view_items (view, NULL));
  return whole || tasks ? sd_pick_widen (pick) : sd_pick_ref (pick);
}

static SdReach *
reach_targets (const SdPick *pick, const SdAction *action, GVariant *values)
{
  return sd_pick_reach (pick, action, values,
                        whole   ? SD_SCOPE_WHOLE
                        : tasks ? SD_SCOPE_RANGE
                                : SD_SCOPE_PICKED,
                        tasks);
}

/* @words are FIELD=TEXT, as typed into the form. */
static GVariant *
parse_values (SdAgent *agent, const SdPick *pick, const SdAction *action, char **words,
              GError **error)
{
  g_auto (GVariantBuilder) values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  g_autoptr (GVariant) present = NULL;

  if (action->flags & SD_ACTION_EDITS)
    {
      g_autoptr (SdReach) reach = reach_targets (pick, action, NULL);

      present = sd_read_values (agent, reach->order, NULL, NULL);
    }
  for (; *words; words++)
    {
      g_auto (GStrv) pair = g_strsplit (*words, "=", 2);
      const SdField *field = pair[0] && pair[1] ? sd_fields_find (action->fields, pair[0]) : NULL;
      g_autoptr (GString) echo = g_string_new (NULL);
      g_autofree char *value = NULL;

      if (!field)
        sd_fail (error, SD_ERROR_INVALID, "no such field: %s", *words);
      else
        value = sd_field_parse (field, pair[1], sd_values_get (present, field->id),
                                g_get_real_time () / G_USEC_PER_SEC, echo, error);
      if (!value)
        return NULL;
      g_variant_builder_add (&values, "{ss}", field->id, value);
    }
  return g_variant_ref_sink (g_variant_builder_end (&values));
}

static GPtrArray *
plan_action (SdAgent *agent, const SdSnapshot *snapshot, char **words, GString *out, GError **error)
{
  const SdAction *action = sd_action_find (words[0]);
  g_autoptr (SdPick) pick = NULL;
  g_autoptr (GVariant) values = NULL;
  g_autoptr (SdReach) reach = NULL;
  g_autoptr (SdPreview) preview = NULL;
  GPtrArray *orders;

  if (!action)
    sd_fail (error, SD_ERROR_INVALID, "no such action: %s", words[0]);
  if (!action || !(pick = pick_targets (agent, snapshot, action->target, error))
      || !(values = parse_values (agent, pick, action, words + 1, error)))
    return NULL;
  reach = reach_targets (pick, action, values);
  preview = sd_preview_new (reach, snapshot);
  orders = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_order_free);
  g_ptr_array_add (orders, g_steal_pointer (&reach->order));
  report_text (out, "refusal", sd_action_refusal (action, snapshot->session, pick->items));
  report_plan (out, preview, orders);
  return orders;
}

/* Of the journal's latest entry. */
static GPtrArray *
plan_undo (const SdSession *session, GString *out)
{
  g_autoptr (GPtrArray) deeds = sd_journal_read (NULL);
  g_autoptr (SdPreview) preview = NULL;
  const SdDeed *latest = deeds->len ? deeds->pdata[0] : NULL;
  GPtrArray *orders;
  guint count = 0;

  while (count < deeds->len && ((const SdDeed *) deeds->pdata[count])->entry == latest->entry)
    count++;
  g_ptr_array_set_size (deeds, count);
  orders = sd_deeds_undo (deeds, session);
  preview = sd_preview_undo (deeds, session);
  report_text (out, "refusal",
               latest && !orders->len ? sd_deed_undo_refusal (latest, session) : NULL);
  report_plan (out, preview, orders);
  return orders;
}

static void
send_orders (SdAgent *agent, GPtrArray *orders, const SdSession *session, GString *out)
{
  g_autoptr (GError) journal_error = NULL;
  gint64 began = g_get_monotonic_time ();
  g_autoptr (GPtrArray) deeds
      = sd_run_orders (agent, orders, session, &(SdProgress){ 0 }, NULL, &journal_error);

  report_number (out, "seconds", (double) (g_get_monotonic_time () - began) / G_USEC_PER_SEC);
  report_text (out, "journal_error", journal_error ? journal_error->message : NULL);
  report_deeds (out, deeds);
}

static void
drive (char **words, GString *out, GError **error)
{
  g_autoptr (SdAgent) agent = sd_agent_new (NULL);
  g_autoptr (SdSnapshot) snapshot = fetch_snapshot (agent, error);
  g_autoptr (GPtrArray) orders = NULL;

  if (!snapshot)
    return;
  orders = strcmp (words[0], "undo") == 0 ? plan_undo (snapshot->session, out)
                                          : plan_action (agent, snapshot, words, out, error);
  if (pauses)
    raise (SIGSTOP);
  if (orders && !dry_run)
    send_orders (agent, orders, snapshot->session, out);
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) options = g_option_context_new ("[undo | ACTION [FIELD=TEXT...]]");
  g_autoptr (GString) out = g_string_new ("{");
  g_autoptr (GError) error = NULL;

  setlocale (LC_CTYPE, "C.UTF-8");
  signal (SIGPIPE, SIG_IGN);
  g_option_context_add_main_entries (options, entries, NULL);
  if (g_option_context_parse (options, &argc, &argv, &error) && argc > 1)
    drive (argv + 1, out, &error);
  else if (!error)
    report_actions (out);
  if (error)
    report_text (out, "mistake", error->message);
  g_print ("%s}\n", out->str);
  return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
