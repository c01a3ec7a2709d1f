/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/match.h"

#include "core/gres.h"
#include "core/text.h"

#include <string.h>

#define PLENTY G_MAXINT32
#define UNLIMITED_RUN (365 * SD_DAY)
/* No node holds more tasks or GPUs than this. */
#define LARGEST_SHARE 4096

/* How many times the node has what @request lists, or with @amounts how much of its first entry. */
static void
count_gres (const char *request, const SdNode *node, gboolean amounts, gint32 counts[2])
{
  SdGres wanted;

  counts[0] = counts[1] = PLENTY;
  while (sd_gres_next (&request, &wanted))
    {
      const char *type = *wanted.type ? wanted.type : NULL;
      gint64 total, unit = amounts ? 1 : wanted.count;

      /* Newer controllers list a task's CPUs here too. */
      if (!wanted.count || strcmp (wanted.name, "cpu") == 0)
        continue;
      total = sd_gres_count (node->gres, wanted.name, type);
      counts[1] = MIN (counts[1], total / unit);
      counts[0] = MIN (
          counts[0],
          total ? MAX (total - sd_gres_count (node->gres_used, wanted.name, type), 0) / unit : 0);
    }
}

static void
offer_gres (SdOffer *offer, const SdOffer *previous, const SdShape *shape)
{
  const SdNode *node = offer->node;

  if (previous
      && ((!*shape->node_gres && !*shape->job_gres && !*shape->task_gres)
          || (strcmp (node->gres, previous->node->gres) == 0
              && strcmp (node->gres_used, previous->node->gres_used) == 0)))
    {
      memcpy (offer->node_gres, previous->node_gres, sizeof offer->node_gres);
      memcpy (offer->task_gres, previous->task_gres, sizeof offer->task_gres);
      memcpy (offer->job_gres, previous->job_gres, sizeof offer->job_gres);
      return;
    }
  count_gres (shape->node_gres, node, FALSE, offer->node_gres);
  count_gres (shape->task_gres, node, FALSE, offer->task_gres);
  count_gres (shape->job_gres, node, TRUE, offer->job_gres);
}

static void
offer_cpus (SdOffer *offer, const SdShape *shape, const SdPartition *partition, int site)
{
  const SdNode *node = offer->node;
  /* A site can count cores as CPUs, whatever threads they have. */
  int threads
      = node->threads > 1 && node->cpus == (double) node->sockets * node->cores * node->threads
            ? node->threads
            : 1;
  int usable = shape->threads_per_core ? MIN (shape->threads_per_core, threads) : threads,
      all = node->cpus - node->cpus_reserved;
  int most = partition->max_cpus_per_node > 0 ? partition->max_cpus_per_node : PLENTY;

  offer->cpu_unit = site & SD_SITE_WHOLE_SOCKETS ? MAX (node->cores, 1) * usable
                    : site & SD_SITE_WHOLE_CORES ? usable
                                                 : 1;
  offer->cpus[1]
      = shape->threads_per_core > MAX (node->threads, 1) ? 0 : MIN (all / threads * usable, most);
  offer->cpus[0] = shape->exclusive && node->cpus_used
                       ? 0
                       : MIN (MAX (all - node->cpus_used, 0) / threads * usable, offer->cpus[1]);
}

static gboolean
is_in_service (const SdNode *node)
{
  return node->condition <= SD_NODE_MAINTENANCE
         && (node->condition != SD_NODE_MAINTENANCE
             || !sd_node_state_has (node->state, "NOT_RESPONDING"));
}

static void
make_offer (SdMatch *self, SdOffer *offer, const SdPartition *partition, int site)
{
  const SdOffer *previous = offer > self->offers ? offer - 1 : NULL;
  const SdShape *shape = &self->shape;
  const SdNode *node = offer->node;
  gboolean like_previous
      = previous && node->tmp_disk == previous->node->tmp_disk
        && (!*shape->features || strcmp (node->features, previous->node->features) == 0);
  gboolean featured = like_previous ? previous->meets & SD_NEED_FEATURES
                                    : node->tmp_disk >= shape->tmp_disk
                                          && sd_features_match (shape->features, node->features);
  /* A reservation that the caller cannot see still shows in the node's state. */
  gboolean unreserved = !*shape->reservation && node->condition != SD_NODE_RESERVED
                        && node->condition != SD_NODE_MAINTENANCE;

  offer->meets = SD_NEED_NAMES | (is_in_service (node) ? SD_NEED_SERVICE : 0)
                 | (featured ? SD_NEED_FEATURES : 0) | (unreserved ? SD_NEED_RESERVATION : 0);
  offer->memory[1] = node->memory - node->memory_reserved;
  offer->memory[0] = offer->memory[1] - (self->counts_memory ? node->memory_used : 0);
  offer_cpus (offer, shape, partition, site);
  offer_gres (offer, previous, shape);
}

/* The offers for the nodes of @hostlist. @by_node has one per node of the snapshot, or NULL. */
static GPtrArray *
offers_of (const SdSnapshot *snapshot, SdOffer **by_node, const char *hostlist, guint *named)
{
  GPtrArray *offers = g_ptr_array_new ();
  guint kept = 0;

  sd_snapshot_add_nodes (snapshot, hostlist, offers);
  if (named)
    *named = offers->len;
  for (guint i = 0; i < offers->len; i++)
    if ((offers->pdata[kept] = by_node[(const SdNode *) offers->pdata[i] - snapshot->nodes]))
      kept++;
  g_ptr_array_set_size (offers, kept);
  return offers;
}

static void
apply_reservation (SdMatch *self, const SdSnapshot *snapshot, SdOffer **by_node,
                   const SdReservation *reservation, gint64 now)
{
  gboolean own = sd_list_has (self->shape.reservation, reservation->name);
  gboolean anywhere = own
                      && (!*reservation->nodelist || sd_list_has (reservation->flags, "FLEX")
                          || sd_list_has (reservation->flags, "ANY_NODES"));
  g_autoptr (GPtrArray) offers = NULL;

  if (reservation->end <= now
      || reservation->start > now
                                  + (own                     ? 0
                                     : self->shape.limit < 0 ? UNLIMITED_RUN
                                                             : self->shape.limit)
      || (!own && *self->shape.reservation))
    return;
  offers = offers_of (snapshot, by_node, reservation->nodelist, NULL);
  self->uncertain |= offers->len && (reservation->partial || anywhere);
  for (guint i = 0; i < (anywhere ? self->n_offers : offers->len); i++)
    {
      SdOffer *offer = anywhere ? &self->offers[i] : offers->pdata[i];

      if (own || reservation->partial)
        offer->meets |= !offer->obstacle ? SD_NEED_RESERVATION : 0;
      else
        {
          offer->meets &= ~SD_NEED_RESERVATION;
          offer->obstacle = offer->obstacle && offer->obstacle->start < reservation->start
                                ? offer->obstacle
                                : reservation;
        }
    }
}

static void
apply_lists (SdMatch *self, const SdSnapshot *snapshot, gint64 now)
{
  GPtrArray *reservations = snapshot->fetched[SD_SOURCE_RESERVATIONS].records;
  g_autofree SdOffer **by_node = g_new0 (SdOffer *, snapshot->n_nodes + 1);
  g_autoptr (GPtrArray) excluded = NULL;
  g_autoptr (GPtrArray) required = NULL;

  for (guint i = 0; i < self->n_offers; i++)
    by_node[self->offers[i].node - snapshot->nodes] = &self->offers[i];
  excluded = offers_of (snapshot, by_node, self->shape.excluded_nodes, NULL);
  required = offers_of (snapshot, by_node, self->shape.required_nodes, &self->required);
  for (guint i = 0; i < excluded->len; i++)
    ((SdOffer *) excluded->pdata[i])->meets &= ~SD_NEED_NAMES;
  for (guint i = 0; i < required->len; i++)
    ((SdOffer *) required->pdata[i])->required = TRUE;
  /* More names than nodes is a list to choose from. */
  for (guint i = 0; self->required > (guint) self->shape.max_nodes && i < self->n_offers; i++)
    {
      self->offers[i].meets &= self->offers[i].required ? ~0 : ~SD_NEED_NAMES;
      self->offers[i].required = FALSE;
    }
  self->required = self->required > (guint) self->shape.max_nodes ? 0 : self->required;
  for (guint i = 0; reservations && i < reservations->len; i++)
    apply_reservation (self, snapshot, by_node, reservations->pdata[i], now);
}

SdMatch *
sd_match_new (const SdSnapshot *snapshot, const SdPartition *partition, const SdShape *shape,
              gint64 now)
{
  SdMatch *self = g_new0 (SdMatch, 1);
  const char *job_gres = shape->job_gres;
  SdGres first;

  self->shape = sd_shape_in_partition (shape, partition, snapshot->session);
  self->counts_memory = (snapshot->session->flags & SD_SITE_COUNTS_MEMORY) != 0;
  self->shares_cpus = g_str_has_prefix (partition->oversubscribe, "FORCE")
                      && strcmp (partition->oversubscribe, "FORCE:1") != 0;
  self->limit_is_open = shape->limit == SD_UNKNOWN && partition->default_time == SD_UNKNOWN;
  self->uncertain = self->shape.intricate;
  self->job_gres = sd_gres_next (&job_gres, &first) ? first.count : 0;
  self->gpus[0] = sd_gres_count (shape->node_gres, "gpu", NULL);
  self->gpus[1] = sd_gres_count (shape->task_gres, "gpu", NULL);
  self->gpus[2] = self->shape.max_nodes == 1 ? self->job_gres : MIN (self->job_gres, 1);
  self->n_offers = partition->members->len;
  self->offers = g_new0 (SdOffer, self->n_offers + 1);
  for (guint i = 0; i < self->n_offers; i++)
    {
      self->offers[i].node = partition->members->pdata[i];
      make_offer (self, &self->offers[i], partition, snapshot->session->flags);
    }
  apply_lists (self, snapshot, now);
  return self;
}

void
sd_match_free (SdMatch *self)
{
  g_free (self->offers);
  g_free (self);
}

static gint64
cpus_taken (const SdMatch *self, const SdOffer *offer, int tasks)
{
  gint64 cpus = MAX ((gint64) tasks * self->shape.cpus_per_task, self->shape.min_node_cpus);

  if (self->shape.exclusive)
    return MAX (cpus, offer->cpus[1]);
  return offer->cpu_unit == 1 ? cpus
                              : (cpus + offer->cpu_unit - 1) / offer->cpu_unit * offer->cpu_unit;
}

static gint64
multiply (double a, double b)
{
  return MIN (a * b, 1e18);
}

gint64
sd_match_memory (const SdMatch *self, const SdOffer *offer, int tasks)
{
  switch (self->shape.memory_unit)
    {
    case SD_MEMORY_PER_CPU:
      return multiply (self->shape.memory, cpus_taken (self, offer, tasks));
    case SD_MEMORY_PER_GPU:
      return multiply (self->shape.memory,
                       MAX (MAX (self->gpus[0], self->gpus[1] * tasks), self->gpus[2]));
    case SD_MEMORY_PER_NODE:
      return self->shape.memory;
    default:
      return offer->memory[1];
    }
}

/* The most tasks, up to @tasks, whose memory the node has. */
static int
limit_by_memory (const SdMatch *self, const SdOffer *offer, int tasks, gint64 memory)
{
  int fitting = 0;

  if (sd_match_memory (self, offer, tasks) <= memory)
    return tasks;
  for (int too_many = tasks; too_many - fitting > 1;)
    {
      int middle = (fitting + too_many) / 2;

      *(sd_match_memory (self, offer, middle) <= memory ? &fitting : &too_many) = middle;
    }
  return fitting;
}

int
sd_match_tasks (const SdMatch *self, const SdOffer *offer, guint conditions)
{
  const SdShape *shape = &self->shape;
  int when = (conditions & SD_WHEN_EMPTY) != 0, least = sd_shape_node_tasks (shape);
  int tasks
      = MIN (shape->tasks_per_node && shape->max_nodes > 1 ? shape->tasks_per_node : shape->tasks,
             LARGEST_SHARE);

  if (conditions & ~offer->meets & (SD_NEED_ALL & ~SD_NEED_RESOURCES))
    return 0;
  if (conditions & SD_NEED_GRES)
    tasks = offer->node_gres[when] && offer->job_gres[when] >= self->gpus[2]
                ? MIN (tasks, offer->task_gres[when])
                : 0;
  if (conditions & SD_NEED_CPUS && offer->cpus[when] < (gint64) tasks * shape->cpus_per_task)
    tasks = offer->cpus[when] / shape->cpus_per_task;
  if (conditions & SD_NEED_CPUS && offer->cpus[when] < shape->min_node_cpus)
    return 0;
  if (conditions & SD_NEED_MEMORY && tasks >= least)
    tasks = limit_by_memory (self, offer, tasks, offer->memory[when]);
  return tasks >= least ? tasks : 0;
}

/* The sum of the @count largest values, given how often each occurs. */
static gint64
sum_largest (const guint *occurrences, int largest, int count)
{
  gint64 sum = 0;

  for (int value = largest; value > 0 && count > 0; value--)
    {
      sum += (gint64) value * MIN ((int) occurrences[value], count);
      count -= occurrences[value];
    }
  return sum;
}

gboolean
sd_match_fits (const SdMatch *self, guint conditions)
{
  const SdShape *shape = &self->shape;
  int most_tasks = MIN (shape->tasks, LARGEST_SHARE),
      most_gres = conditions & SD_NEED_GRES ? MIN (self->job_gres, LARGEST_SHARE) : 0;
  g_autofree guint *by_tasks = g_new0 (guint, most_tasks + most_gres + 2);
  guint *by_gres = by_tasks + most_tasks + 1, usable = 0, required = 0;
  gint64 tasks = 0, gres = 0;

  for (const SdOffer *offer = self->offers; offer < self->offers + self->n_offers; offer++)
    {
      int own_tasks = MIN (sd_match_tasks (self, offer, conditions), most_tasks),
          own_gres = MIN (offer->job_gres[(conditions & SD_WHEN_EMPTY) != 0], most_gres);

      if (!own_tasks)
        continue;
      if (shape->max_nodes == 1 && (offer->required || !self->required))
        return TRUE;
      usable++;
      required += offer->required;
      tasks += offer->required ? own_tasks : 0;
      gres += offer->required ? own_gres : 0;
      by_tasks[own_tasks] += !offer->required;
      by_gres[own_gres] += !offer->required;
    }
  return required == self->required && usable >= (guint) shape->min_nodes
         && tasks + sum_largest (by_tasks, most_tasks, shape->max_nodes - required) >= shape->tasks
         && (!most_gres
             || gres + sum_largest (by_gres, most_gres, shape->max_nodes - required)
                    >= self->job_gres);
}

GPtrArray *
sd_match_nodes (const SdMatch *self, guint conditions)
{
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < self->n_offers; i++)
    if (sd_match_tasks (self, &self->offers[i], conditions))
      g_ptr_array_add (nodes, (gpointer) self->offers[i].node);
  return nodes;
}

static gint64
count_places (const SdMatch *self, const SdOffer *offer)
{
  gint64 memory = sd_match_memory (self, offer, 1), places;

  if (!sd_match_tasks (self, offer, SD_NEED_ALL))
    return 0;
  places = MIN (offer->cpus[0] / cpus_taken (self, offer, 1), offer->node_gres[0]);
  return MAX (self->counts_memory && memory > 0 ? MIN (places, offer->memory[0] / memory) : places,
              1);
}

gint64
sd_match_count (const SdMatch *self)
{
  g_autofree gint64 *places = g_new (gint64, self->n_offers + 1);
  gint64 fitting = 0, too_many = 0;

  for (guint i = 0; i < self->n_offers; i++)
    too_many += places[i] = count_places (self, &self->offers[i]);
  /* A job's nodes all differ, so that one node serves each job once at most. */
  for (too_many = too_many / self->shape.min_nodes + 1; too_many - fitting > 1;)
    {
      gint64 jobs = (fitting + too_many) / 2, served = 0;

      for (guint i = 0; i < self->n_offers; i++)
        served += MIN (places[i], jobs);
      *(served >= jobs * self->shape.min_nodes ? &fitting : &too_many) = jobs;
    }
  return fitting;
}

SdResources
sd_match_least (const SdMatch *self)
{
  const SdShape *shape = &self->shape;
  int tasks = MIN (sd_shape_node_tasks (shape), LARGEST_SHARE);
  gint64 cpus = 0, memory = 0, gpus;

  for (const SdOffer *offer = self->offers; offer < self->offers + self->n_offers; offer++)
    if (sd_match_tasks (self, offer, SD_NEED_ALL))
      {
        memory = MIN (cpus ? memory : G_MAXINT64, sd_match_memory (self, offer, tasks));
        cpus = MIN (cpus ? cpus : G_MAXINT64, cpus_taken (self, offer, tasks));
      }
  cpus = MAX (multiply (cpus, shape->min_nodes), (gint64) shape->tasks * shape->cpus_per_task);
  gpus = MAX (
      MAX (multiply (self->gpus[0], shape->min_nodes), multiply (self->gpus[1], shape->tasks)),
      sd_gres_count (shape->job_gres, "gpu", NULL));
  return (SdResources){ cpus,
                        shape->memory_unit == SD_MEMORY_PER_CPU ? multiply (shape->memory, cpus)
                        : shape->memory_unit == SD_MEMORY_PER_GPU
                            ? multiply (shape->memory, gpus)
                            : multiply (memory, shape->min_nodes),
                        gpus };
}
