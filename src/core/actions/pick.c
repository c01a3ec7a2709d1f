/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/actions/pick.h"

#include "core/error.h"
#include "core/hostlist.h"
#include "core/job.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

SdPick *
sd_pick_new (SdTarget target, const SdSnapshot *snapshot, GPtrArray *records, GPtrArray *items)
{
  SdPick *self = g_new0 (SdPick, 1);

  *self = (SdPick){ 1, target, items ? items : g_ptr_array_new (), sd_snapshot_ref (snapshot),
                    records ? g_ptr_array_ref (records) : NULL };
  return self;
}

SdPick *
sd_pick_ref (SdPick *self)
{
  g_atomic_int_inc (&self->references);
  return self;
}

void
sd_pick_unref (SdPick *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  g_ptr_array_unref (self->items);
  g_clear_pointer (&self->records, g_ptr_array_unref);
  sd_snapshot_unref (self->snapshot);
  g_free (self);
}

typedef struct
{
  const SdSnapshot *snapshot;
  guint8 *picked;
  GPtrArray *unknown;
  guint n_unknown;
} HostPicker;

static void
pick_host (const char *name, gpointer data)
{
  HostPicker *picker = data;
  const SdNode *node = sd_snapshot_node (picker->snapshot, name);

  if (!node)
    {
      g_autofree char *lower = g_ascii_strdown (name, -1);

      node = sd_snapshot_node (picker->snapshot, lower);
    }
  if (node)
    picker->picked[node - picker->snapshot->nodes] = TRUE;
  else if (picker->n_unknown++ < 100)
    g_ptr_array_add (picker->unknown, g_strdup (name));
}

SdPick *
sd_pick_hosts (const SdSnapshot *snapshot, const char *hostlist, GError **error)
{
  g_autofree guint8 *picked = g_malloc0 (snapshot->n_nodes + 1);
  g_autoptr (GPtrArray) unknown = g_ptr_array_new_with_free_func (g_free);
  HostPicker picker = { snapshot, picked, unknown, 0 };
  SdPick *self;

  if (!sd_hostlist_foreach (hostlist, pick_host, &picker, error))
    return NULL;
  if (unknown->len)
    {
      g_autofree char *names
          = sd_hostlist_compress ((const char *const *) unknown->pdata, unknown->len);

      sd_fail (
          error, SD_ERROR_INVALID,
          ngettext ("%'u node does not exist: %s", "%'u nodes do not exist: %s", picker.n_unknown),
          picker.n_unknown, names);
      return NULL;
    }
  self = sd_pick_new (SD_TARGET_NODE, snapshot, NULL, NULL);
  for (guint i = 0; i < snapshot->n_nodes; i++)
    if (picked[i])
      g_ptr_array_add (self->items, &snapshot->nodes[i]);
  return self;
}

static const char *
item_hosts (SdTarget target, gconstpointer item)
{
  switch (target)
    {
    case SD_TARGET_JOB:
      return ((const SdJob *) item)->nodelist;
    case SD_TARGET_STEP:
      return ((const SdStep *) item)->nodelist;
    case SD_TARGET_PARTITION:
      return ((const SdPartition *) item)->nodelist;
    case SD_TARGET_RESERVATION:
      return ((const SdReservation *) item)->nodelist;
    default:
      return "";
    }
}

gboolean
sd_pick_check_identity (const SdPick *self, const SdSnapshot *now, GError **error)
{
  for (SdSource source = SD_SOURCE_MY_JOBS; source <= SD_SOURCE_JOBS; source++)
    for (guint i = 0;
         self->target == SD_TARGET_JOB && sd_snapshot_has (now, source) && i < self->items->len;
         i++)
      {
        GPtrArray *jobs = now->fetched[source].records;
        const SdJob *picked = self->items->pdata[i];
        int index = sd_records_find (jobs, picked->key);
        const SdJob *job = index < 0 ? picked : jobs->pdata[index];

        /* Requeueing renews the time of submission too. */
        if (job->submit > picked->submit
            && (job->restarts <= picked->restarts || job->uid != picked->uid))
          return sd_fail (error, SD_ERROR_GONE,
                          _ ("The id %s now belongs to another job. Close this, and choose again."),
                          job->key);
      }
  return TRUE;
}

char *
sd_pick_hostlist (const SdPick *self)
{
  g_autoptr (GHashTable) distinct = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  guint kept = 0;

  if (self->target == SD_TARGET_NODE)
    return sd_nodes_hostlist (self->items);
  for (guint i = 0; i < self->items->len; i++)
    if (*item_hosts (self->target, self->items->pdata[i]))
      sd_snapshot_add_nodes (self->snapshot, item_hosts (self->target, self->items->pdata[i]),
                             nodes);
  for (guint i = 0; i < nodes->len; i++)
    if (g_hash_table_add (distinct, nodes->pdata[i]))
      nodes->pdata[kept++] = nodes->pdata[i];
  g_ptr_array_set_size (nodes, kept);
  return sd_nodes_hostlist (nodes);
}

static GHashTable *
picked_arrays (const SdPick *self)
{
  GHashTable *arrays = g_hash_table_new (NULL, NULL);

  for (guint i = 0; self->target == SD_TARGET_JOB && i < self->items->len; i++)
    if (sd_job_is_array (self->items->pdata[i]))
      g_hash_table_add (arrays, GINT_TO_POINTER (((const SdJob *) self->items->pdata[i])->family));
  return arrays;
}

guint
sd_pick_count_arrays (const SdPick *self)
{
  g_autoptr (GHashTable) arrays = picked_arrays (self);

  return g_hash_table_size (arrays);
}

SdPick *
sd_pick_widen (const SdPick *self)
{
  g_autoptr (GHashTable) arrays = picked_arrays (self);
  SdPick *wide = sd_pick_new (self->target, self->snapshot, self->records, NULL);
  gboolean foreign = FALSE;
  GPtrArray *jobs;

  for (guint i = 0; i < self->items->len; i++)
    {
      const SdJob *job = self->items->pdata[i];

      foreign |= job->uid != self->snapshot->session->uid;
      if (!sd_job_is_array (job))
        g_ptr_array_add (wide->items, (gpointer) job);
    }
  jobs = sd_snapshot_jobs (self->snapshot, foreign)->records;
  for (guint i = 0; jobs && i < jobs->len; i++)
    if (g_hash_table_contains (arrays, GINT_TO_POINTER (((const SdJob *) jobs->pdata[i])->family)))
      g_ptr_array_add (wide->items, jobs->pdata[i]);
  return wide;
}

/* The tasks of @job that are reached; NULL for a record that is not a list of tasks. */
static char *
reached_tasks (const SdJob *job, const char *range)
{
  if (!*job->task_list)
    return NULL;
  return range ? sd_task_lists_intersect (job->task_list, range)
               : g_strndup (job->task_list, strcspn (job->task_list, "%"));
}

/* @named holds the families that one target already stands for. */
static void
reach_job (SdReach *reach, const SdJob *job, int uid, SdScope scope, const char *range,
           GHashTable *named)
{
  gboolean array = sd_job_is_array (job);
  g_autofree char *tasks = reached_tasks (job, scope == SD_SCOPE_RANGE ? range : NULL);
  g_autofree char *target = NULL;
  gint64 count = tasks ? sd_task_list_count (tasks) : 1;

  if (count <= 0
      || (array && scope == SD_SCOPE_RANGE && !tasks
          && !sd_task_list_has (range, g_ascii_strtoull (strchr (job->key, '_') + 1, NULL, 10))))
    return;
  g_ptr_array_add (reach->items, (gpointer) job);
  reach->count += count;
  reach->others += job->uid == uid ? 0 : count;
  if (array && scope == SD_SCOPE_WHOLE)
    target = g_hash_table_add (named, GINT_TO_POINTER (job->family))
                 ? g_strdup_printf ("%d", job->family)
                 : NULL;
  else if (tasks)
    target = g_strdup_printf ("%d_[%s]", job->family, tasks);
  else if (!g_hash_table_contains (named, GINT_TO_POINTER (job->family)))
    target = g_strdup (job->key);
  else if (g_str_has_suffix (job->key, "+0"))
    target = g_strdup_printf ("%d", job->family);
  if (target)
    sd_order_add (reach->order, target, job->state, NULL);
}

static void
reach_jobs (SdReach *reach, const SdPick *self, GPtrArray *jobs, SdScope scope, const char *range)
{
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  for (guint i = 0; reach->order->action->flags & SD_ACTION_FAMILY && i < jobs->len; i++)
    {
      const SdJob *job = jobs->pdata[i];

      if (job->flags & SD_JOB_HETEROGENEOUS && job->job_id == job->family)
        g_hash_table_add (named, GINT_TO_POINTER (job->family));
    }
  /* Waiting jobs go first, or they would start on the nodes that the others leave. */
  for (int waiting = TRUE; waiting >= FALSE; waiting--)
    for (guint i = 0; i < jobs->len; i++)
      if ((((const SdJob *) jobs->pdata[i])->phase == SD_PHASE_PENDING) == waiting)
        reach_job (reach, jobs->pdata[i], self->snapshot->session->uid, scope, range, named);
}

/* The values of a new object: without its name, which is its target, and with any picked nodes. */
static GVariant *
values_to_create (const SdAction *action, GVariant *values, GPtrArray *nodes)
{
  g_autofree char *hostlist = sd_nodes_hostlist (nodes);
  const char *id, *value;
  GVariantBuilder all;
  GVariantIter iter;

  g_variant_builder_init (&all, G_VARIANT_TYPE ("a{ss}"));
  if (action->target == SD_TARGET_NODE)
    g_variant_builder_add (&all, "{ss}", "Nodes", hostlist);
  g_variant_iter_init (&iter, values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, &value))
    if (strcmp (id, action->fields->id) != 0)
      g_variant_builder_add (&all, "{ss}", id, value);
  return g_variant_builder_end (&all);
}

/* People write gpu:2, and the controller wants its release's prefix before that. */
static char *
with_gres_prefix (const char *value, const char *prefix)
{
  GString *text = g_string_new (NULL);

  for (gsize length = 0; sd_list_next (&value, &length);)
    {
      gboolean bare = !g_str_has_prefix (value, "gres:") && !memchr (value, '/', length)
                      && !g_str_has_prefix (value, "cpu");

      sd_append_item (text, ",", "%s%.*s", bare ? prefix : "", (int) length, value);
    }
  return g_string_free (text, FALSE);
}

/* @values, which may be NULL, as both the controller and scontrol take them. */
static GVariant *
values_to_send (const SdAction *action, GVariant *values, const SdSession *session)
{
  g_autoptr (GVariant) owned = values ? g_variant_ref_sink (values) : NULL;
  const char *id, *value;
  GVariantBuilder all;
  GVariantIter iter;

  if (!values)
    return NULL;
  g_variant_builder_init (&all, G_VARIANT_TYPE ("a{ss}"));
  g_variant_iter_init (&iter, values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, &value))
    {
      const SdField *field = sd_fields_find (action->fields, id);
      g_autofree char *gres = field && field->flags & SD_FIELD_GRES
                                  ? with_gres_prefix (value, session->gres_prefix)
                                  : NULL;

      g_variant_builder_add (&all, "{ss}", id, gres ? gres : value);
    }
  return g_variant_builder_end (&all);
}

static gboolean
spares_nodes_out (const SdAction *action, GVariant *values)
{
  return sd_fields_find (action->fields, "Replace")
         && g_strcmp0 (sd_values_get (values, "Replace"), "1") != 0;
}

SdReach *
sd_pick_reach (const SdPick *self, const SdAction *action, GVariant *values, SdScope scope,
               const char *range)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  SdReach *reach = g_new0 (SdReach, 1);
  gboolean creates = action->flags & SD_ACTION_CREATES, spares = spares_nodes_out (action, values);
  const char *name = creates ? sd_values_get (values, action->fields->id) : NULL;

  for (guint i = 0; sd_action_takes_items (action) && i < self->items->len; i++)
    if (spares ? !sd_node_state_is_out (((const SdNode *) self->items->pdata[i])->state)
               : sd_action_applies (action, self->items->pdata[i]))
      g_ptr_array_add (items, self->items->pdata[i]);
    else
      reach->left_out += scope == SD_SCOPE_PICKED;
  reach->order
      = sd_order_new (action, creates ? values_to_create (action, values, items)
                                      : values_to_send (action, values, self->snapshot->session));
  if (action->target == SD_TARGET_JOB)
    {
      reach->items = g_ptr_array_new ();
      reach_jobs (reach, self, items, scope, range);
      return reach;
    }
  reach->count = sd_action_takes_items (action) ? items->len : 1;
  if (creates || action->target == SD_TARGET_CLUSTER)
    sd_order_add (reach->order, creates ? sd_or_empty (name) : self->snapshot->session->cluster, "",
                  NULL);
  for (guint i = 0; !creates && i < items->len; i++)
    sd_order_add (reach->order, sd_row_key (items->pdata[i]), "", NULL);
  reach->items = g_steal_pointer (&items);
  return reach;
}

void
sd_reach_free (SdReach *self)
{
  g_clear_pointer (&self->order, sd_order_free);
  g_ptr_array_unref (self->items);
  g_free (self);
}
