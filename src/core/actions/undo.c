/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which deeds can truthfully be taken back, and the orders that do it. */
#include "core/actions/deed.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* One order's worth for one target. The variants are a{ss}; @values may be NULL. */
typedef struct
{
  const char *action;
  GVariant *values, *expected;
} Step;

#define MOST_STEPS 2

typedef struct
{
  Step steps[MOST_STEPS];
  guint count;
} Way;

static void
way_clear (Way *way)
{
  for (guint i = 0; i < way->count; i++)
    {
      g_clear_pointer (&way->steps[i].values, g_variant_unref);
      g_variant_unref (way->steps[i].expected);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Way, way_clear)

static void
add_step (Way *way, const char *action, GVariant *values, GVariant *expected)
{
  way->steps[way->count++] = (Step){ action, values ? g_variant_ref_sink (values) : NULL,
                                     g_variant_ref_sink (expected) };
}

/* The entries of @values whose ids are in the list @ids. */
static GVariant *
select_values (GVariant *values, const char *ids)
{
  const char *id, *value;
  GVariantBuilder chosen;
  GVariantIter iter;

  g_variant_builder_init (&chosen, G_VARIANT_TYPE ("a{ss}"));
  g_variant_iter_init (&iter, values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, &value))
    if (sd_list_has (ids, id))
      g_variant_builder_add (&chosen, "{ss}", id, value);
  return g_variant_builder_end (&chosen);
}

/* Brings back the marks that kept a node out of service, and their reason. */
static gboolean
restore_node (const SdDeed *deed, Way *way)
{
  const char *was = sd_values_get (deed->before, "Out"), *is = sd_values_get (deed->after, "Out"),
             *reason = sd_values_get (deed->before, "Reason");
  gboolean down, was_down;

  if (!was || !is || !reason || (*was && !*reason)
      || (!*was && !strstr (is, "DRAIN") && !strstr (is, "FAIL")))
    return FALSE;
  down = strstr (is, "DOWN") != NULL;
  was_down = strstr (was, "DOWN") != NULL;
  if (was_down && !down)
    /* Not under a job that has started since. */
    add_step (way, "node-down", g_variant_new_parsed ("{'Reason': %s}", reason),
              g_variant_new_parsed ("{'Out': %s, 'Busy': '0'}", is));
  if (strstr (was, "DRAIN") || strstr (was, "FAIL"))
    add_step (way, strstr (was, "FAIL") ? "node-fail" : "node-drain",
              strstr (was, "FAIL")
                  ? g_variant_new_parsed ("{'Reason': %s}", reason)
                  : g_variant_new_parsed ("{'Reason': %s, 'Replace': '1'}", reason),
              way->count ? g_variant_new_parsed ("{'Out': 'DOWN', 'Reason': %s}", reason)
                         : select_values (deed->after, "Out,Reason,ReasonTime"));
  else if (!way->count && strstr (is, "FAIL") && was_down)
    return FALSE;
  else if (!way->count)
    {
      /* Not resume for a drain, which would also revive a node that has gone down. */
      add_step (way, strstr (is, "FAIL") ? "node-resume" : "node-undrain", NULL,
                select_values (deed->after, "Out,Reason,ReasonTime"));
      if (was_down)
        add_step (way, "node-edit", g_variant_new_parsed ("{'Reason': %s}", reason),
                  g_variant_new_parsed ("{'Out': 'DOWN'}"));
    }
  return TRUE;
}

static const char *
restore_fields (const SdDeed *deed, const SdAction *action, const SdSession *session, Way *way)
{
  g_auto (GVariantBuilder) values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  g_autoptr (GString) ids = g_string_new (NULL);
  GVariantIter iter;
  const char *id;

  g_variant_iter_init (&iter, deed->values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, NULL))
    sd_append_item (ids, ",", "%s", id);
  /* Setting a node's features sets its active ones too. */
  if (sd_list_has (ids->str, "AvailableFeatures"))
    g_string_append (ids, ",ActiveFeatures");
  for (const SdField *field = action->fields; field->id; field++)
    {
      g_autofree char *changes = NULL;
      const char *was, *is;

      if (!sd_list_has (ids->str, field->id))
        continue;
      was = sd_values_get (deed->before, field->id);
      is = sd_values_get (deed->after, field->id);
      if (!was || !is || field->flags & SD_FIELD_NO_UNDO
          || (field->flags & SD_FIELD_REASON && !*was))
        return _ ("the earlier value cannot be set again");
      if (field->flags & SD_FIELD_ONE_WAY && session->role < SD_ROLE_OPERATOR)
        return _ ("operators only");
      g_variant_builder_add (&values, "{ss}", field->id,
                             field->kind == SD_FIELD_SET ? (changes = sd_set_changes (is, was))
                                                         : was);
    }
  add_step (way, action->id, g_variant_builder_end (&values),
            select_values (deed->after, ids->str));
  return NULL;
}

static const char *
find_way (const SdDeed *deed, const SdSession *session, Way *way)
{
  const SdAction *action = sd_action_find (deed->action);
  const char *no_way = _ ("this cannot be taken back");

  if (!session || strcmp (session->cluster, deed->cluster) != 0)
    return _ ("done on another cluster");
  if (deed->outcome != SD_OUTCOME_DONE)
    return _ ("nothing is known to have changed");
  if (!action || !g_variant_n_children (deed->after))
    return no_way;
  if ((SdRole) session->role < action->role)
    return action->role == SD_ROLE_ADMIN ? _ ("administrators only") : _ ("operators only");
  if (action->flags & SD_ACTION_EDITS)
    return restore_fields (deed, action, session, way);
  if (sd_list_has ("node-drain,node-fail,node-resume,node-undrain,node-idle", action->id))
    return restore_node (deed, way) ? NULL : no_way;
  if (action->flags & SD_ACTION_CREATES)
    add_step (way,
              action->target == SD_TARGET_PARTITION ? "partition-delete" : "reservation-delete",
              NULL, deed->after);
  else if (strcmp (action->id, "job-hold") == 0
           && g_strcmp0 (sd_values_get (deed->before, "Held"), "") == 0
           && sd_values_get (deed->after, "Held"))
    add_step (way, "job-release", NULL, select_values (deed->after, "Held"));
  return way->count ? NULL : no_way;
}

const char *
sd_deed_undo_refusal (const SdDeed *deed, const SdSession *session)
{
  g_auto (Way) way = { 0 };

  return find_way (deed, session, &way);
}

/* Targets that need the same step share an order. */
static void
add_to_order (GPtrArray *orders, GHashTable *by_content, const Step *step, const char *target)
{
  g_autofree char *values = step->values ? g_variant_print (step->values, FALSE) : NULL;
  g_autofree char *content = g_strconcat (step->action, values, NULL);
  SdOrder *order = g_hash_table_lookup (by_content, content);

  if (!order)
    {
      g_ptr_array_add (orders, order = sd_order_new (sd_action_find (step->action), step->values));
      g_hash_table_insert (by_content, g_steal_pointer (&content), order);
    }
  sd_order_add (order, target, "", step->expected);
}

GPtrArray *
sd_deeds_undo (GPtrArray *deeds, const SdSession *session)
{
  GPtrArray *orders = g_ptr_array_new_with_free_func ((GDestroyNotify) sd_order_free);

  for (guint round = 0; round < MOST_STEPS; round++)
    {
      g_autoptr (GHashTable) by_content
          = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      for (guint i = 0; i < deeds->len; i++)
        {
          const SdDeed *deed = deeds->pdata[i];
          g_auto (Way) way = { 0 };

          if (!find_way (deed, session, &way) && round < way.count)
            add_to_order (orders, by_content, &way.steps[round], deed->target);
        }
    }
  return orders;
}
