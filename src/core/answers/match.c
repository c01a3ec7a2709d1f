/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/match.h"

#include "core/gres.h"

/* No node holds more tasks or GPUs than this. */
#define LARGEST_SHARE 4096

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
