/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/run.h"

#include "client/journal.h"
#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* Large enough to cost nothing, small enough for progress and Stop. Jobs can take a request each.
 */
#define NODES_AT_ONCE SD_MOST_READ
#define OTHERS_AT_ONCE 250

static GVariant *
make_request (const SdOrder *order, const char *id, guint first, guint count)
{
  const char *const *targets = (const char *const *) order->targets->pdata + first;
  GVariantBuilder expectations;

  g_variant_builder_init (&expectations, G_VARIANT_TYPE ("a{sa{ss}}"));
  for (guint i = 0; i < count; i++)
    {
      GVariant *expected = g_hash_table_lookup (order->expected, targets[i]);

      if (expected)
        g_variant_builder_add (&expectations, "{s@a{ss}}", targets[i], expected);
    }
  return g_variant_new ("(s@as@a{ss}a{sa{ss}})", id, g_variant_new_strv (targets, count),
                        order->values, &expectations);
}

static GVariant *
send_batch (SdAgent *agent, const SdOrder *order, const char *id, guint first, guint count,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) results
      = sd_agent_act (agent, make_request (order, id, first, count), cancellable, error);

  if (results && g_variant_n_children (results) != count)
    {
      sd_fail (error, SD_ERROR_NO_ANSWER, _ ("The agent sent something that is not a message."));
      return NULL;
    }
  return g_steal_pointer (&results);
}

/* @values, which may be NULL, with the state that was last seen if they have none. */
static GVariant *
with_state (GVariant *values, const char *state)
{
  GVariantBuilder all;

  if (values && (!*state || sd_values_get (values, "State")))
    return values;
  g_variant_builder_init (&all, G_VARIANT_TYPE ("a{ss}"));
  if (*state)
    g_variant_builder_add (&all, "{ss}", "State", state);
  for (gsize i = 0; values && i < g_variant_n_children (values); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (values, i);

      g_variant_builder_add_value (&all, entry);
    }
  return g_variant_builder_end (&all);
}

static void
add_unanswered (GVariantBuilder *results, const SdOrder *order, guint first, guint end,
                SdOutcome outcome, const char *message)
{
  for (guint i = first; i < end; i++)
    g_variant_builder_add (results, "(sus@a{ss}a{ss})", order->targets->pdata[i], outcome, message,
                           with_state (NULL, order->states->pdata[i]), NULL);
}

/* Returns whether the controller answered for all of them. */
static gboolean
add_answered (GVariantBuilder *results, const SdOrder *order, guint first, GVariant *batch)
{
  gboolean answered = TRUE;

  for (gsize i = 0; i < g_variant_n_children (batch); i++)
    {
      g_autoptr (GVariant) result = g_variant_get_child_value (batch, i);
      g_autoptr (GVariant) before = NULL;
      g_autoptr (GVariant) after = NULL;
      const char *target, *message;
      guint32 outcome;

      g_variant_get (result, "(&su&s@a{ss}@a{ss})", &target, &outcome, &message, &before, &after);
      g_variant_builder_add (results, "(sus@a{ss}@a{ss})", target, outcome, message,
                             with_state (before, order->states->pdata[first + i]), after);
      answered &= outcome < SD_OUTCOME_UNKNOWN;
    }
  return answered;
}

static GVariant *
send_order (SdAgent *agent, const SdOrder *order, SdProgress *progress, GCancellable *cancellable)
{
  guint at_once = order->action->target == SD_TARGET_NODE ? NODES_AT_ONCE : OTHERS_AT_ONCE,
        sent = 0;
  GVariantBuilder results;

  g_variant_builder_init (&results, G_VARIANT_TYPE ("a" SD_RESULT_TYPE));
  while (sent < order->targets->len && !g_atomic_int_get (&progress->stop))
    {
      guint count = MIN (at_once, order->targets->len - sent);
      g_autoptr (GError) error = NULL;
      g_autoptr (GVariant) batch = send_batch (
          agent, order, order->action->request ? order->action->request : order->action->id, sent,
          count, cancellable, &error);

      if (!batch)
        add_unanswered (&results, order, sent, sent + count,
                        error->code == SD_ERROR_NO_ANSWER ? SD_OUTCOME_UNKNOWN
                                                          : SD_OUTCOME_NOT_SENT,
                        error->message);
      if (!batch || !add_answered (&results, order, sent, batch))
        g_atomic_int_set (&progress->stop, TRUE);
      sent += count;
      g_atomic_int_add (&progress->sent, count);
    }
  add_unanswered (&results, order, sent, order->targets->len, SD_OUTCOME_NOT_SENT,
                  _ ("Stopped before its turn"));
  return g_variant_builder_end (&results);
}

static void
run_order (SdAgent *agent, const SdOrder *order, const SdSession *session, SdProgress *progress,
           GCancellable *cancellable, GPtrArray *deeds, GError **journal_error)
{
  g_autofree char *id = g_uuid_string_random ();
  g_autofree char *prefix = sd_place_command_prefix (sd_agent_place (agent), session);
  g_autofree char *command = sd_order_command (order, prefix);
  gint64 now = g_get_real_time () / G_USEC_PER_SEC;

  /* The first entry stands if sdeck does not live to write the second. It has one row for all
   * targets, which its command names. */
  for (int sent = FALSE; sent <= TRUE; sent++)
    {
      GVariant *results
          = sent ? send_order (agent, order, progress, cancellable)
                 : g_variant_new_parsed (
                     "[(%s, %u, %s, @a{ss} {}, @a{ss} {})]",
                     order->targets->len == 1 ? (char *) order->targets->pdata[0] : "…",
                     SD_OUTCOME_UNKNOWN, _ ("No outcome was recorded"));
      g_autoptr (GVariant) entry = g_variant_ref_sink (
          g_variant_new ("(sxsss@a{ss}@a" SD_RESULT_TYPE ")", id, now, session->cluster,
                         order->action->id, command, order->values, results));

      sd_journal_append (entry, *journal_error ? NULL : journal_error);
      if (sent)
        sd_deeds_add_entry (deeds, entry);
    }
}

GPtrArray *
sd_run_orders (SdAgent *agent, GPtrArray *orders, const SdSession *session, SdProgress *progress,
               GCancellable *cancellable, GError **journal_error)
{
  GPtrArray *deeds = sd_deeds_new ();

  for (guint i = 0; i < orders->len; i++)
    run_order (agent, orders->pdata[i], session, progress, cancellable, deeds, journal_error);
  return deeds;
}

GVariant *
sd_read_values (SdAgent *agent, const SdOrder *order, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) batch = NULL;
  GVariant *common = NULL;

  /* What a few have in common says nothing about the rest, so many start from an empty form. */
  if (order->targets->len
      > (order->action->target == SD_TARGET_NODE ? NODES_AT_ONCE : OTHERS_AT_ONCE))
    return g_variant_ref_sink (g_variant_new ("a{ss}", NULL));
  if (!(batch = send_batch (agent, order, sd_target_read_request (order->action->target), 0,
                            order->targets->len, cancellable, error)))
    return NULL;
  for (gsize i = 0; i < g_variant_n_children (batch); i++)
    {
      g_autoptr (GVariant) result = g_variant_get_child_value (batch, i);
      g_autoptr (GVariant) values = NULL;
      const char *message;
      guint32 outcome;

      g_variant_get (result, "(&su&s@a{ss}@a{ss})", NULL, &outcome, &message, &values, NULL);
      if (outcome == SD_OUTCOME_DONE)
        {
          g_autoptr (GVariant) so_far = common;

          common = sd_values_common (values, so_far ? so_far : values);
        }
      else if (!common && i + 1 == g_variant_n_children (batch))
        sd_fail (error, outcome == SD_OUTCOME_NOT_SENT ? SD_ERROR_UNREACHABLE : SD_ERROR_FAILED,
                 "%s", message);
    }
  return common;
}
