/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/snapshot.h"

#include "core/bounds.h"
#include "core/gres.h"
#include "core/hostlist.h"
#include "core/job.h"
#include "core/text.h"

#include <string.h>

void
sd_fetched_clear (SdFetched *self)
{
  g_clear_pointer (&self->records, g_ptr_array_unref);
  g_clear_error (&self->error);
}

void
sd_fetched_copy (SdFetched *to, const SdFetched *from)
{
  *to = *from;
  if (from->records)
    g_ptr_array_ref (from->records);
  if (from->error)
    to->error = g_error_copy (from->error);
}

static void
add_resources (SdResources *sum, const SdResources *more)
{
  sum->cpus += more->cpus;
  sum->memory += more->memory;
  sum->gpus += more->gpus;
}

void
sd_totals_add_node (SdTotals *totals, const SdNode *node)
{
  add_resources (&totals->usage.total, &node->usage.total);
  add_resources (&totals->usage.used, &node->usage.used);
  add_resources (&totals->usage.free, &node->usage.free);
  totals->nodes[node->condition]++;
}

guint
sd_totals_needing_attention (const SdTotals *totals)
{
  guint count = 0;

  for (int condition = 0; condition < SD_N_CONDITIONS; condition++)
    count += SD_CONDITION_NEEDS_ATTENTION (condition) ? totals->nodes[condition] : 0;
  return count;
}

static SdUsage
node_usage (const SdNode *node)
{
  SdUsage usage = {
    .total = { node->cpus, node->memory, sd_gres_count (node->gres, "gpu", NULL) },
    .used = { node->cpus_used, node->memory_used, sd_gres_count (node->gres_used, "gpu", NULL) },
  };

  if (SD_CONDITION_ACCEPTS_JOBS (node->condition))
    usage.free = (SdResources){
      MAX (node->cpus - node->cpus_reserved - node->cpus_used, 0),
      MAX (node->memory - node->memory_reserved - node->memory_used, 0),
      MAX (usage.total.gpus - usage.used.gpus, 0),
    };
  return usage;
}

static void
join_nodes (SdSnapshot *self, GPtrArray *records)
{
  self->n_nodes = records ? records->len : 0;
  self->nodes = g_new0 (SdNode, self->n_nodes + 1);
  for (guint i = 0; i < self->n_nodes; i++)
    {
      SdNode *node = memcpy (&self->nodes[i], records->pdata[i], sizeof (SdNodeRecord));

      node->condition = i && strcmp (node->state, node[-1].state) == 0
                            ? node[-1].condition
                            : sd_node_condition (node->state);
      node->usage = node_usage (node);
      node->partitions = sd_snapshot_has (self, SD_SOURCE_PARTITIONS) ? "" : NULL;
      node->reservations = sd_snapshot_has (self, SD_SOURCE_RESERVATIONS) ? "" : NULL;
      node->switches = sd_snapshot_has (self, SD_SOURCE_SWITCHES) ? "" : NULL;
      node->stands_for = 0;
      sd_totals_add_node (&self->totals, node);
    }
}

/* Adds @name to the list of each node of @hostlist, and returns those nodes. @lists has a GString
 * or NULL per node. */
static GPtrArray *
label_nodes (SdSnapshot *self, GString **lists, const char *hostlist, const char *name)
{
  GPtrArray *nodes = g_ptr_array_new ();

  sd_snapshot_add_nodes (self, hostlist, nodes);
  for (guint i = 0; i < nodes->len; i++)
    {
      GString **list = &lists[(const SdNode *) nodes->pdata[i] - self->nodes];

      if (!*list)
        *list = g_string_new (name);
      else if ((*list)->len < SD_LONGEST_LABELS)
        g_string_append (g_string_append_c (*list, ','), name);
    }
  return nodes;
}

/* Moves @lists to the member at @offset of each node. Most are equal, and then share one text. */
static void
keep_labels (SdSnapshot *self, GString **lists, gsize offset)
{
  for (guint i = 0; i < self->n_nodes; i++)
    if (lists[i])
      {
        G_STRUCT_MEMBER (const char *, &self->nodes[i], offset)
            = g_string_chunk_insert_const (self->texts, lists[i]->str);
        g_string_free (g_steal_pointer (&lists[i]), TRUE);
      }
}

static void
join_partitions (SdSnapshot *self, GPtrArray *records, GString **lists)
{
  self->n_partitions = records ? records->len : 0;
  self->partitions = g_new0 (SdPartition, self->n_partitions + 1);
  for (guint i = 0; i < self->n_partitions; i++)
    {
      SdPartition *partition
          = memcpy (&self->partitions[i], records->pdata[i], sizeof (SdPartitionRecord));

      partition->members = label_nodes (self, lists, partition->nodelist, partition->name);
      for (guint member = 0; member < partition->members->len; member++)
        sd_totals_add_node (&partition->totals, partition->members->pdata[member]);
    }
  keep_labels (self, lists, offsetof (SdNode, partitions));
}

static void
join_node_sets (SdSnapshot *self)
{
  GPtrArray *reservations = self->fetched[SD_SOURCE_RESERVATIONS].records,
            *switches = self->fetched[SD_SOURCE_SWITCHES].records;
  g_autofree GString **lists = g_new0 (GString *, self->n_nodes + 1);

  join_partitions (self, self->fetched[SD_SOURCE_PARTITIONS].records, lists);
  for (guint i = 0; reservations && i < reservations->len; i++)
    {
      const SdReservation *reservation = reservations->pdata[i];

      g_ptr_array_unref (label_nodes (self, lists, reservation->nodelist, reservation->name));
    }
  keep_labels (self, lists, offsetof (SdNode, reservations));
  for (guint i = 0; switches && i < switches->len; i++)
    {
      const SdPair *leaf = switches->pdata[i];

      g_ptr_array_unref (label_nodes (self, lists, leaf->value, leaf->name));
    }
  keep_labels (self, lists, offsetof (SdNode, switches));
}

static void
add_job (SdTotals *totals, const SdJob *job, const SdSession *session)
{
  totals->jobs[job->phase] += job->tasks;
  if (session && job->uid == session->uid)
    totals->own_jobs[job->phase] += job->tasks;
  if (job->phase == SD_PHASE_PENDING)
    *(sd_job_is_queued (job) ? &totals->cpus_queued : &totals->cpus_blocked)
        += (gint64) MAX (job->cpus, 0) * job->tasks;
}

static void
count_jobs (SdSnapshot *self, GPtrArray *jobs)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint i = 0; i < self->n_partitions; i++)
    g_hash_table_insert (by_name, (char *) self->partitions[i].name, &self->partitions[i]);
  for (guint i = 0; i < jobs->len; i++)
    {
      const SdJob *job = jobs->pdata[i];
      const char *item = job->partition;

      if (job->flags & SD_JOB_SIBLING)
        continue;
      add_job (&self->totals, job, self->session);
      for (gsize length = 0; sd_list_next (&item, &length);)
        {
          SdPartition *partition = g_hash_table_lookup (
              by_name, g_string_append_len (g_string_truncate (name, 0), item, length)->str);

          if (partition)
            add_job (&partition->totals, job, self->session);
        }
    }
}

static void
place_jobs (SdSnapshot *self, GPtrArray *jobs)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();
  g_autoptr (GPtrArray) owners = g_ptr_array_new (); /* the job on each of @nodes */
  const SdJob **next;

  for (guint i = 0; i < jobs->len; i++)
    if (sd_job_holds_nodes (jobs->pdata[i]))
      {
        sd_snapshot_add_nodes (self, ((const SdJob *) jobs->pdata[i])->nodelist, nodes);
        while (owners->len < nodes->len)
          g_ptr_array_add (owners, jobs->pdata[i]);
      }
  for (guint i = 0; i < nodes->len; i++)
    ((SdNode *) nodes->pdata[i])->n_jobs++;
  next = self->node_jobs = g_new (const SdJob *, nodes->len + 1);
  for (guint i = 0; i < self->n_nodes; i++)
    {
      self->nodes[i].jobs = next;
      next += self->nodes[i].n_jobs;
      self->nodes[i].n_jobs = 0;
    }
  for (guint i = 0; i < nodes->len; i++)
    {
      SdNode *node = nodes->pdata[i];

      node->jobs[node->n_jobs++] = owners->pdata[i];
    }
}

SdSnapshot *
sd_snapshot_new (const SdFetched *fetched)
{
  static gint made;
  SdSnapshot *self = g_new0 (SdSnapshot, 1);
  GPtrArray *records;

  self->references = 1;
  self->serial = g_atomic_int_add (&made, 1);
  self->texts = g_string_chunk_new (1024);
  for (int source = 0; fetched && source < SD_N_POLLED; source++)
    sd_fetched_copy (&self->fetched[source], &fetched[source]);
  if ((records = self->fetched[SD_SOURCE_SESSION].records) && records->len)
    self->session = records->pdata[0];
  join_nodes (self, self->fetched[SD_SOURCE_NODES].records);
  join_node_sets (self);
  if ((records = self->fetched[SD_SOURCE_JOBS].records))
    {
      count_jobs (self, records);
      place_jobs (self, records);
    }
  return self;
}

SdSnapshot *
sd_snapshot_ref (const SdSnapshot *self)
{
  SdSnapshot *shared = (SdSnapshot *) self;

  g_atomic_int_inc (&shared->references);
  return shared;
}

void
sd_snapshot_unref (SdSnapshot *self)
{
  if (!g_atomic_int_dec_and_test (&self->references))
    return;
  for (guint i = 0; i < self->n_partitions; i++)
    g_ptr_array_unref (self->partitions[i].members);
  for (int source = 0; source < SD_N_POLLED; source++)
    sd_fetched_clear (&self->fetched[source]);
  g_string_chunk_free (self->texts);
  g_free (self->partitions);
  g_free (self->node_jobs);
  g_free (self->nodes);
  g_free (self);
}

const SdNode *
sd_snapshot_node (const SdSnapshot *self, const char *name)
{
  int index = self->n_nodes ? sd_records_find (self->fetched[SD_SOURCE_NODES].records, name) : -1;

  return index < 0 ? NULL : &self->nodes[index];
}

const SdPartition *
sd_snapshot_partition (const SdSnapshot *self, const char *name)
{
  int index = self->n_partitions
                  ? sd_records_find (self->fetched[SD_SOURCE_PARTITIONS].records, name)
                  : -1;

  return index < 0 ? NULL : &self->partitions[index];
}

typedef struct
{
  const SdSnapshot *snapshot;
  GPtrArray *nodes;
  const SdNode *last;
} Finder;

static void
find_node (const char *name, gpointer data)
{
  Finder *finder = data;
  const SdSnapshot *snapshot = finder->snapshot;

  /* Within a range the next name is nearly always the next node. */
  if (finder->last && finder->last + 1 < snapshot->nodes + snapshot->n_nodes
      && strcmp (finder->last[1].name, name) == 0)
    finder->last++;
  else
    finder->last = sd_snapshot_node (snapshot, name);
  if (finder->last)
    g_ptr_array_add (finder->nodes, (gpointer) finder->last);
}

void
sd_snapshot_add_nodes (const SdSnapshot *self, const char *hostlist, GPtrArray *nodes)
{
  Finder finder = { self, nodes, NULL };

  sd_hostlist_foreach (hostlist, find_node, &finder, NULL);
}

char *
sd_nodes_hostlist (GPtrArray *nodes)
{
  g_autofree const char **names = g_new0 (const char *, nodes->len + 1);

  for (guint i = 0; i < nodes->len; i++)
    names[i] = sd_row_key (nodes->pdata[i]);
  return sd_hostlist_compress (names, nodes->len);
}

gboolean
sd_snapshot_has (const SdSnapshot *self, SdSource source)
{
  return self->fetched[source].records != NULL;
}

gboolean
sd_snapshot_has_all_jobs (const SdSnapshot *self)
{
  return sd_snapshot_has (self, SD_SOURCE_JOBS) && self->session && !self->session->private_jobs;
}

const SdFetched *
sd_snapshot_jobs (const SdSnapshot *self, gboolean everyone)
{
  const SdFetched *all = &self->fetched[SD_SOURCE_JOBS], *mine = &self->fetched[SD_SOURCE_MY_JOBS];

  return everyone || all->received > mine->received ? all : mine;
}

gint64
sd_node_empty_in (const SdNode *node, const SdSnapshot *snapshot)
{
  gint64 longest = 0;

  if (node->cpus_used > 0 && (!node->n_jobs || !sd_snapshot_has_all_jobs (snapshot)))
    return SD_UNKNOWN;
  for (guint i = 0; i < node->n_jobs; i++)
    {
      gint64 left = sd_job_left (node->jobs[i], sd_snapshot_now (snapshot));

      if (left == SD_UNLIMITED)
        return left;
      longest = MAX (longest, left);
    }
  return longest;
}

gint64
sd_snapshot_now (const SdSnapshot *self)
{
  gint64 now = 0;

  for (int source = 0; source < SD_N_POLLED; source++)
    now = MAX (now, self->fetched[source].taken);
  return now;
}
