/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/shape.h"

#include <string.h>

#define DEEPEST 16

SdShape
sd_shape_plain (void)
{
  return (SdShape){ .min_nodes = 1,
                    .max_nodes = 1,
                    .tasks = 1,
                    .cpus_per_task = 1,
                    .limit = SD_UNKNOWN,
                    .node_gres = "",
                    .job_gres = "",
                    .task_gres = "",
                    .features = "",
                    .required_nodes = "",
                    .excluded_nodes = "",
                    .reservation = "",
                    .licenses = "" };
}

static SdMemoryUnit
memory_unit (const SdJob *job)
{
  if (job->memory_request <= 0)
    return job->memory_request ? SD_MEMORY_DEFAULT : SD_MEMORY_ALL;
  return job->flags & SD_JOB_MEMORY_PER_GPU   ? SD_MEMORY_PER_GPU
         : job->flags & SD_JOB_MEMORY_PER_CPU ? SD_MEMORY_PER_CPU
                                              : SD_MEMORY_PER_NODE;
}

SdShape
sd_shape_of_job (const SdJob *job)
{
  gboolean per_task = job->flags & SD_JOB_GRES_PER_TASK;
  SdShape shape = {
    .min_nodes = MAX (job->min_nodes, 1),
    .tasks_per_node = job->processes_per_node,
    .cpus_per_task = MAX (job->cpus_per_process, 1),
    .min_node_cpus = job->min_node_cpus,
    .threads_per_core = job->threads_per_core,
    .memory = job->memory_request,
    .memory_unit = memory_unit (job),
    .tmp_disk = job->tmp_disk,
    .limit = job->limit,
    .node_gres = job->node_gres,
    .job_gres = per_task ? "" : job->job_gres,
    .task_gres = per_task ? job->job_gres : "",
    .features = job->features,
    .required_nodes = job->required_nodes,
    .excluded_nodes = job->excluded_nodes,
    .reservation = job->reservation,
    .licenses = job->licenses,
    .exclusive = (job->flags & SD_JOB_EXCLUSIVE) != 0,
    .intricate = (job->flags & SD_JOB_INTRICATE) != 0,
  };

  /* Where no count of tasks was given, the controller reports that of the nodes. */
  shape.tasks = job->processes > shape.min_nodes
                    ? job->processes
                    : MIN ((gint64) shape.min_nodes * MAX (shape.tasks_per_node, 1), G_MAXINT32);
  /* With --overcommit, tasks share CPUs. */
  if (job->cpus > 0 && (gint64) shape.tasks * shape.cpus_per_task > job->cpus
      && job->cpus <= shape.min_nodes * (gint64) shape.cpus_per_task)
    shape.tasks = shape.min_nodes;
  /* GPUs that are asked for in all can spread a job over more nodes than it has tasks. */
  shape.max_nodes = job->max_nodes ? MAX (job->max_nodes, shape.min_nodes)
                                   : MAX (shape.tasks, *shape.job_gres ? job->gpus : 0);
  shape.intricate |= strchr (shape.features, '*')
                     || (shape.max_nodes > 1 && !sd_features_are_local (shape.features));
  return shape;
}

SdShape
sd_shape_in_partition (const SdShape *shape, const SdPartition *partition, const SdSession *session)
{
  gboolean own_default = partition->default_memory > 0, own_limit = partition->max_memory > 0;
  gint64 usual = own_default ? partition->default_memory : session->default_memory,
         most = own_limit ? partition->max_memory : session->max_memory;
  SdShape adjusted = *shape;

  if (shape->limit == SD_UNKNOWN)
    adjusted.limit
        = partition->default_time != SD_UNKNOWN ? partition->default_time : partition->max_time;
  if (shape->memory_unit == SD_MEMORY_DEFAULT)
    {
      adjusted.memory = usual;
      adjusted.memory_unit = usual <= 0 ? SD_MEMORY_ALL
                             : (own_default ? partition->flags : session->flags)
                                     & SD_PARTITION_DEFAULT_MEMORY_PER_CPU
                                 ? SD_MEMORY_PER_CPU
                                 : SD_MEMORY_PER_NODE;
    }
  /* A job that wants more memory than its CPUs entitle it to is given more CPUs. */
  if (most > 0 && (own_limit ? partition->flags : session->flags) & SD_PARTITION_MAX_MEMORY_PER_CPU
      && adjusted.memory_unit == SD_MEMORY_PER_NODE)
    adjusted.min_node_cpus
        = MAX (shape->min_node_cpus, MIN ((adjusted.memory + most - 1) / most, G_MAXINT32));
  adjusted.exclusive |= session->flags & SD_SITE_WHOLE_NODES
                        || strcmp (partition->oversubscribe, "EXCLUSIVE") == 0;
  adjusted.intricate |= (partition->flags & SD_PARTITION_ONE_USER_PER_NODE) != 0
                        || partition->max_cpus_per_node > 0;
  adjusted.min_nodes = MAX (shape->min_nodes, MIN (partition->min_nodes, shape->max_nodes));
  if (partition->max_nodes > 0)
    adjusted.max_nodes = MAX (MIN (shape->max_nodes, partition->max_nodes), adjusted.min_nodes);
  return adjusted;
}

int
sd_shape_node_tasks (const SdShape *self)
{
  return self->max_nodes == 1 ? self->tasks : MAX (self->tasks_per_node, 1);
}

int
sd_shape_node_cpus (const SdShape *self)
{
  return MIN (MAX ((gint64) sd_shape_node_tasks (self) * self->cpus_per_task, self->min_node_cpus),
              G_MAXINT32);
}

void
sd_shape_append_key (const SdShape *self, GString *key)
{
  g_string_append_printf (key,
                          "%d %d %d %d %d %d %d %d %d %d %" G_GINT64_FORMAT " %" G_GINT64_FORMAT
                          " %" G_GINT64_FORMAT "\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s",
                          self->min_nodes, self->max_nodes, self->tasks, self->tasks_per_node,
                          self->cpus_per_task, self->min_node_cpus, self->threads_per_core,
                          self->memory_unit, self->exclusive, self->intricate, self->memory,
                          self->tmp_disk, self->limit, self->node_gres, self->job_gres,
                          self->task_gres, self->features, self->required_nodes,
                          self->excluded_nodes, self->reservation, self->licenses);
}

static gboolean
has_feature (const char *features, const char *name, gsize length)
{
  for (const char *at = features; at; at = strchr (at, ','))
    {
      at += *at == ',';
      if (strncmp (at, name, length) == 0 && (!at[length] || at[length] == ','))
        return TRUE;
    }
  return FALSE;
}

/* Slurm reads a constraint from left to right; & does not bind tighter than |. */
static gboolean
evaluate (const char **at, const char *features, int depth)
{
  gboolean result = TRUE, either = FALSE;

  while (**at && **at != ')' && **at != ']')
    {
      gsize length = strcspn (*at, "&|,()[]*");
      gboolean holds;

      if (strchr ("&|,", **at))
        {
          either = *(*at)++ == '|';
          continue;
        }
      if (**at == '(' || **at == '[')
        {
          ++*at;
          holds = depth >= DEEPEST || evaluate (at, features, depth + 1);
          *at += **at != '\0';
        }
      else
        holds = has_feature (features, *at, length);
      *at += length;
      /* Only some of the job's nodes need a feature that has a count. */
      if (**at == '*')
        {
          *at += 1 + strspn (*at + 1, G_CSET_DIGITS);
          holds = TRUE;
        }
      result = either ? result || holds : result && holds;
    }
  return result;
}

gboolean
sd_features_match (const char *constraint, const char *features)
{
  return evaluate (&constraint, features, 0);
}

gboolean
sd_features_are_local (const char *constraint)
{
  return !strpbrk (constraint, "[*");
}
