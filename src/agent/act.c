/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/act.h"

#include "core/text.h"
#include "protocol/message.h"

#include <glib/gi18n.h>
#include <string.h>

/* As many as scancel sends at once. */
#define MOST_IN_FLIGHT 10

static const SdHandler *
find_handler (const char *id)
{
  const SdHandler *const tables[] = { sd_job_handlers, sd_node_handlers, sd_cluster_handlers };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const SdHandler *handler = tables[i]; handler->id; handler++)
      if (strcmp (handler->id, id) == 0)
        return handler;
  return NULL;
}

static void
settle (SdActTarget *target, SdOutcome outcome, const char *message)
{
  target->outcome = outcome;
  g_free (target->message);
  target->message = g_utf8_make_valid (message, -1);
}

static SdOutcome
outcome_of (const GError *error)
{
  switch (error->code)
    {
    case SD_ERROR_GONE:
      return SD_OUTCOME_SKIPPED;
    case SD_ERROR_NO_ANSWER:
      return SD_OUTCOME_UNKNOWN;
    case SD_ERROR_UNREACHABLE:
    case SD_ERROR_AUTH:
      return SD_OUTCOME_NOT_SENT;
    default:
      return SD_OUTCOME_REFUSED;
    }
}

void
sd_act_settle (SdActTarget *target, const GError *error)
{
  settle (target, error ? outcome_of (error) : SD_OUTCOME_DONE, error ? error->message : "");
}

typedef struct
{
  SdAct *act;
  GPtrArray *targets;
  gint next;
  SdActTarget *lost; /* one for which the controller was out of reach */
} Queue;

/* Returns whether there was a target left. */
static gboolean
send_next (Queue *queue)
{
  guint index = g_atomic_int_add (&queue->next, 1);
  const SdActTarget *lost = g_atomic_pointer_get (&queue->lost);
  g_autoptr (GError) error = NULL;
  SdActTarget *target;

  if (index >= queue->targets->len)
    return FALSE;
  target = queue->targets->pdata[index];
  if (lost)
    {
      settle (target, SD_OUTCOME_NOT_SENT, lost->message);
      return TRUE;
    }
  queue->act->handler->send (queue->act, target, &error);
  sd_act_settle (target, error);
  if (target->outcome >= SD_OUTCOME_UNKNOWN)
    g_atomic_pointer_set (&queue->lost, target);
  return TRUE;
}

static gpointer
send_rest (gpointer queue)
{
  while (send_next (queue))
    continue;
  return NULL;
}

static void
send_each (SdAct *act, GPtrArray *targets)
{
  send_rest (&(Queue){ act, targets });
}

void
sd_act_send_together (SdAct *act, GPtrArray *targets)
{
  Queue queue = { act, targets };
  GThread *helpers[MOST_IN_FLIGHT - 1] = { 0 };

  /* The first goes alone, so that a silent controller leaves only one outcome unknown. */
  send_next (&queue);
  for (guint i = 0; targets->len > MOST_IN_FLIGHT && i < G_N_ELEMENTS (helpers); i++)
    helpers[i] = g_thread_try_new ("send", send_rest, &queue, NULL);
  send_rest (&queue);
  for (guint i = 0; i < G_N_ELEMENTS (helpers); i++)
    if (helpers[i])
      g_thread_join (helpers[i]);
}

gboolean
sd_act_flag (const SdAct *act, const char *id)
{
  return g_strcmp0 (sd_values_get (act->values, id), "1") == 0;
}

static gboolean
read_values (const SdAct *act, GPtrArray *targets, gboolean after, GError **error)
{
  g_autofree const char **names = g_new0 (const char *, targets->len + 1);
  g_autofree GVariant **values = g_new0 (GVariant *, targets->len + 1);
  gboolean read;

  for (guint i = 0; i < targets->len; i++)
    names[i] = ((SdActTarget *) targets->pdata[i])->name;
  read = act->handler->read (names, targets->len, values, error);
  for (guint i = 0; i < targets->len; i++)
    *(after ? &((SdActTarget *) targets->pdata[i])->after
            : &((SdActTarget *) targets->pdata[i])->before)
        = values[i];
  return read;
}

static const char *
why_skip (const SdAct *act, const SdActTarget *target, GVariant *expected)
{
  g_autoptr (GVariant) still
      = expected && target->before ? sd_values_common (expected, target->before) : NULL;

  if (!target->before)
    return _ ("The controller does not know it");
  if (still && g_variant_n_children (still) < g_variant_n_children (expected))
    return _ ("It has changed in the meantime, and was left alone");
  return act->handler->skip ? act->handler->skip (act, target->before) : NULL;
}

/* Leaves in @targets those that the action is to be sent to. */
static void
check_targets (const SdAct *act, GPtrArray *targets, GVariant *expectations)
{
  g_autoptr (GHashTable) expected
      = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);
  g_autoptr (GError) error = NULL;
  GVariantIter iter;
  GVariant *values;
  char *name;
  guint kept = 0;

  g_variant_iter_init (&iter, expectations);
  while (g_variant_iter_next (&iter, "{s@a{ss}}", &name, &values))
    g_hash_table_insert (expected, name, values);
  read_values (act, targets, FALSE, &error);
  for (guint i = 0; i < targets->len; i++)
    {
      SdActTarget *target = targets->pdata[i];
      const char *reason
          = error ? error->message
                  : why_skip (act, target, g_hash_table_lookup (expected, target->name));

      if (reason)
        settle (target,
                !error                           ? SD_OUTCOME_SKIPPED
                : error->code == SD_ERROR_DENIED ? SD_OUTCOME_REFUSED
                                                 : SD_OUTCOME_NOT_SENT,
                reason);
      else
        targets->pdata[kept++] = target;
    }
  g_ptr_array_set_size (targets, kept);
}

static gboolean
has_changed (const SdActTarget *target, const char *id)
{
  return g_strcmp0 (sd_values_get (target->before, id), sd_values_get (target->after, id)) != 0;
}

/* Slurm applies what it can, and answers with one code for all nodes and all fields. */
static void
review_refusal (const SdAct *act, SdActTarget *target)
{
  g_autoptr (GString) changed = g_string_new (NULL);
  g_autofree char *message = NULL;
  GVariantIter iter;
  const char *id;

  g_variant_iter_init (&iter, act->values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, NULL))
    if (has_changed (target, id))
      sd_append_item (changed, ", ", "%s", id);
  if (act->handler->argument != NO_VAL && has_changed (target, "Out"))
    settle (target, SD_OUTCOME_DONE, "");
  else if (changed->len)
    settle (target, SD_OUTCOME_REFUSED,
            message
            = g_strdup_printf (_ ("%s. These did change: %s"), target->message, changed->str));
}

/* Slurm answers "success" for fields that it ignores, such as a WCKey where none are tracked. */
static void
review_edit (const SdAct *act, SdActTarget *target)
{
  g_autoptr (GString) ignored = g_string_new (NULL);
  g_autofree char *message = NULL;
  gboolean any_taken = FALSE;
  const char *id, *value;
  GVariantIter iter;

  g_variant_iter_init (&iter, act->values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, &value))
    {
      const char *now = sd_values_get (target->after, id);

      if (now && strcmp (now, value) != 0 && !has_changed (target, id))
        sd_append_item (ignored, ", ", "%s", id);
      else
        any_taken = TRUE;
    }
  if (ignored->len)
    settle (target, any_taken ? SD_OUTCOME_DONE : SD_OUTCOME_SKIPPED,
            message
            = g_strdup_printf (_ ("Slurm did not object, but did not change %s"), ignored->str));
}

static void
perform (SdAct *act, GPtrArray *targets, GVariant *expectations)
{
  const SdHandler *handler = act->handler;

  if (handler->read && !handler->creates)
    check_targets (act, targets, expectations);
  if (!targets->len || (!handler->send && !handler->send_all))
    return;
  (handler->send_all ? handler->send_all : send_each) (act, targets);
  if (!handler->read || ((SdActTarget *) targets->pdata[0])->outcome >= SD_OUTCOME_UNKNOWN)
    return;
  read_values (act, targets, TRUE, NULL);
  for (guint i = 0; i < targets->len; i++)
    {
      SdActTarget *target = targets->pdata[i];

      if (target->outcome == SD_OUTCOME_REFUSED && target->before && target->after)
        review_refusal (act, target);
      else if (target->outcome == SD_OUTCOME_DONE && handler->edits)
        review_edit (act, target);
    }
}

/* The journal keeps a target's state, and the fields that were set. NULL stands for all. */
static GHashTable *
list_reported (const SdAct *act)
{
  static const char *const state[] = { "State", "Out", "Reason", "ReasonTime", "Held" };
  const SdHandler *handler = act->handler;
  GHashTable *ids;
  GVariantIter iter;
  char *id;

  if (handler->creates || (!handler->send && !handler->send_all))
    return NULL;
  ids = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < G_N_ELEMENTS (state); i++)
    g_hash_table_add (ids, (char *) state[i]);
  if (handler->edits)
    g_hash_table_add (ids, "ActiveFeatures");
  for (g_variant_iter_init (&iter, act->values); g_variant_iter_next (&iter, "{&s&s}", &id, NULL);)
    g_hash_table_add (ids, id);
  return ids;
}

static GVariant *
report (GVariant *values, GHashTable *ids)
{
  GVariantBuilder kept;

  g_variant_builder_init (&kept, G_VARIANT_TYPE ("a{ss}"));
  for (gsize i = 0; values && i < g_variant_n_children (values); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (values, i);
      g_autoptr (GVariant) id = g_variant_get_child_value (entry, 0);

      if (!ids || g_hash_table_contains (ids, g_variant_get_string (id, NULL)))
        g_variant_builder_add_value (&kept, entry);
    }
  return g_variant_builder_end (&kept);
}

static void
add_result (GVariantBuilder *results, SdActTarget *target, GHashTable *ids)
{
  g_variant_builder_add (results, "(sus@a{ss}@a{ss})", target->name, target->outcome,
                         sd_or_empty (target->message), report (target->before, ids),
                         report (target->after, ids));
  g_clear_pointer (&target->before, g_variant_unref);
  g_clear_pointer (&target->after, g_variant_unref);
  g_free (target->message);
}

gboolean
sd_act_serve (int fd, GVariant *request, GError **error)
{
  g_autoptr (GPtrArray) keep = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  g_autoptr (GHashTable) reported = NULL;
  g_autoptr (GVariant) values = NULL;
  g_autoptr (GVariant) expectations = NULL;
  g_autofree const char **names = NULL;
  g_autofree SdActTarget *targets = NULL;
  GVariantBuilder results;
  const char *id;
  SdAct act;

  g_variant_get (request, "(&s^a&s@a{ss}@a{sa{ss}})", &id, &names, &values, &expectations);
  act = (SdAct){ find_handler (id), values, keep };
  if (!act.handler)
    return sd_fail (error, SD_ERROR_INVALID, _ ("The agent does not know this request."));
  targets = g_new0 (SdActTarget, g_strv_length ((GStrv) names) + 1);
  for (guint i = 0; names[i]; i++)
    {
      targets[i].name = names[i];
      g_ptr_array_add (open, &targets[i]);
    }
  perform (&act, open, expectations);
  reported = list_reported (&act);
  g_variant_builder_init (&results, G_VARIANT_TYPE ("a" SD_RESULT_TYPE));
  for (guint i = 0; names[i]; i++)
    add_result (&results, &targets[i], reported);
  return sd_message_write (fd, SD_MESSAGE_RESULTS, g_variant_builder_end (&results), error);
}
