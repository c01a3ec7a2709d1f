/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The Journal page: one row per target, folded by action. */
#include "core/actions/deed.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST_TARGETS 20
#define LONGEST_SHARED_COMMAND 1000

static void
get_outcome (gconstpointer row, SdCell *cell)
{
  cell->number = ((const SdDeed *) row)->outcome;
  cell->text = sd_outcome_state (((const SdDeed *) row)->outcome)->name;
}

static void
show_outcome (gconstpointer row, SdCell *cell)
{
  sd_cell_show_state (cell, sd_outcome_state (((const SdDeed *) row)->outcome));
}

static void
explain_outcome (gconstpointer row, const SdCell *cell, GString *out)
{
  const char *meaning = sd_outcome_state (((const SdDeed *) row)->outcome)->meaning;

  g_string_append (out, meaning ? _ (meaning) : "");
}

static void
get_earlier (gconstpointer row, SdCell *cell)
{
  const SdDeed *deed = row;
  const SdAction *action = sd_action_find (deed->action);
  const char *state = sd_values_get (deed->before, "State"),
             *reason = sd_values_get (deed->before, "Reason");

  if (deed->stands_for)
    state = NULL;
  else if (action && action->flags & SD_ACTION_EDITS)
    for (const SdField *field = action->fields; field->id; field++)
      if (sd_values_get (deed->values, field->id) && sd_values_get (deed->before, field->id))
        sd_field_append_argument (&(SdField){ field->id, .kind = field->kind },
                                  sd_values_get (deed->before, field->id), cell->scratch);
  if (state && !cell->scratch->len)
    g_string_printf (cell->scratch, reason && *reason ? "%s (%s)" : "%s", state, reason);
  cell->text = cell->scratch->str;
}

/* What makes @command mean another cluster. */
static char *
find_prefix (const char *command)
{
  g_auto (GStrv) parts
      = g_str_has_prefix (command, "env ")
            ? g_regex_split_simple (" (?=scancel |scontrol |sdiag )", command, 0, 0)
            : NULL;

  return g_strdup (parts ? parts[0] : "");
}

/* A command that names 10,000 jobs would fill 600 MB if each of their rows repeated it. */
static void
get_command (gconstpointer row, SdCell *cell)
{
  const SdDeed *deed = row;
  const SdAction *action = NULL;
  g_autoptr (SdOrder) order = NULL;
  g_autofree char *command = NULL;
  g_autofree char *prefix = NULL;

  cell->text = deed->command;
  if (deed->stands_for || !deed->shares_command
      || strnlen (deed->command, LONGEST_SHARED_COMMAND) < LONGEST_SHARED_COMMAND
      || !(action = sd_action_find (deed->action)))
    return;
  order = sd_order_new (action, deed->values);
  sd_order_add (order, deed->target, "", NULL);
  prefix = find_prefix (deed->command);
  cell->text = g_string_assign (cell->scratch, command = sd_order_command (order, prefix))->str;
}

#define MAIN (SD_COLUMN_SHOWN | SD_COLUMN_SEARCHED)
#define WIDE (MAIN | SD_COLUMN_EXPANDS)

/* clang-format off */
static const SdColumn columns[] = {
  { "time", N_("Time"), SD_KIND_TIME, 9, SD_COLUMN_SHOWN, SD_MEMBER (SdDeed, time) },
  { "cluster", N_("Cluster"), SD_KIND_TEXT, 8, MAIN, SD_MEMBER (SdDeed, cluster) },
  { "action", N_("Action"), SD_KIND_TEXT, 12, MAIN | SD_COLUMN_FACET, SD_MEMBER (SdDeed, action) },
  { "target", N_("Target"), SD_KIND_TEXT, 13, MAIN, SD_MEMBER (SdDeed, target) },
  { "outcome", N_("Outcome"), SD_KIND_TEXT, 9, MAIN | SD_COLUMN_FACET | SD_COLUMN_RANKED,
    .get = get_outcome, .show = show_outcome, .explain = explain_outcome },
  { "earlier", N_("Before"), SD_KIND_TEXT, 10, WIDE, .get = get_earlier },
  { "message", N_("Message"), SD_KIND_TEXT, 10, WIDE, SD_MEMBER (SdDeed, message) },
  { "command", N_("Command"), SD_KIND_TEXT, 14, WIDE, .get = get_command },
  { 0 },
};
/* clang-format on */

static gboolean
related (gconstpointer a, gconstpointer b)
{
  return ((const SdDeed *) a)->entry == ((const SdDeed *) b)->entry;
}

static gpointer
fold (gconstpointer *members, guint count, GStringChunk *texts)
{
  g_autofree const char **targets = g_new (const char *, count);
  g_autoptr (GString) text = g_string_new (NULL);
  SdDeed *group = g_new (SdDeed, 1);

  *group = *(const SdDeed *) members[0];
  group->key = (char *) group->id;
  group->stands_for = count;
  for (guint i = 0; i < count; i++)
    {
      const SdDeed *deed = members[i];

      targets[i] = deed->target;
      if (deed->outcome != SD_OUTCOME_SKIPPED)
        group->outcome = group->outcome == SD_OUTCOME_SKIPPED ? deed->outcome
                                                              : MAX (group->outcome, deed->outcome);
      if (i <= MOST_TARGETS)
        sd_append_item (text, ",", "%s", i < MOST_TARGETS ? deed->target : "…");
    }
  if (g_str_has_prefix (group->action, "node-"))
    {
      g_autofree char *hosts = sd_hostlist_compress (targets, count);

      g_string_assign (text, hosts);
    }
  group->target = g_string_chunk_insert (texts, text->str);
  sd_deeds_append_outcomes (g_string_truncate (text, 0), members, count);
  group->message = g_string_chunk_insert (texts, text->str);
  return group;
}

const SdPage sd_journal_page = {
  "journal",
  N_ ("Journal"),
  SD_PLURAL ("%'u result", "%'u results"),
  N_ ("What you do with sdeck will be listed here"),
  .target = SD_TARGET_JOURNAL,
  .source = SD_SOURCE_NONE,
  .fields = SD_SOURCE_NONE,
  .columns = columns,
  .sort = "-time",
  .related = related,
  .fold = fold,
};

/* What became of each target of one action. */
const SdPage sd_results_page = {
  "results",
  N_ ("Results"),
  SD_PLURAL ("%'u result", "%'u results"),
  N_ ("Nothing was sent"),
  .source = SD_SOURCE_NONE,
  .fields = SD_SOURCE_NONE,
  .columns = columns,
  .shown = "target,outcome,message",
  .sort = "-outcome",
};
