/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/allowance.h"

#include "core/answers/access.h"
#include "core/answers/limits.h"
#include "core/gres.h"
#include "core/hostlist.h"
#include "core/text.h"

#include <string.h>

SdOwner
sd_owner_of_job (const SdJob *job)
{
  return (SdOwner){ job->user, job->account, job->qos, TRUE };
}

/* @usual, unless the partition bars it and takes one of the caller's others. */
static const char *
choose (const SdSession *session, const SdPartition *partition, gboolean qos, const char *usual,
        GStringChunk *texts)
{
  const char *others = qos ? session->qos : session->accounts, *name = usual;

  for (gsize length = 0;
       sd_partition_bars_caller (partition, session, qos ? NULL : name, qos ? name : NULL);
       name = g_string_chunk_insert_len (texts, others, length))
    if (!sd_list_next (&others, &length))
      return usual;
  return name;
}

SdOwner
sd_owner_of_new_job (const SdSession *session, const SdPartition *partition, const char *account,
                     const char *qos, GStringChunk *texts)
{
  return (SdOwner){
    session->user,
    *account ? account : choose (session, partition, FALSE, session->default_account, texts),
    *qos ? qos : choose (session, partition, TRUE, session->default_qos, texts),
  };
}

/* A user's association for one partition takes the place of their general one. */
static const char *
associations_partition (GPtrArray *all, const SdOwner *owner, const char *partition)
{
  for (guint i = 0; i < all->len; i++)
    {
      const SdLimit *limit = all->pdata[i];

      if (strcmp (limit->partition, partition) == 0 && strcmp (limit->user, owner->user) == 0
          && strcmp (limit->account, owner->account) == 0)
        return partition;
    }
  return "";
}

/* Of limits with the same name, that of the first QOS or association to set one counts. */
static char *
name_of (const SdLimit *limit)
{
  gboolean per_user = !*limit->qos && sd_list_has ("MaxJobs,MaxSubmitJobs", limit->rule);

  return g_strconcat (limit->rule, per_user ? "PerUser " : " ", limit->resource, NULL);
}

/* Adds those of @candidates whose names are not in @taken, and then adds their names. */
static void
add_unless_overridden (GPtrArray *limits, GPtrArray *candidates, GHashTable *taken)
{
  for (guint i = 0; i < candidates->len; i++)
    {
      g_autofree char *name = name_of (candidates->pdata[i]);

      if (!g_hash_table_contains (taken, name))
        g_ptr_array_add (limits, candidates->pdata[i]);
    }
  for (guint i = 0; i < candidates->len; i++)
    g_hash_table_add (taken, name_of (candidates->pdata[i]));
}

GPtrArray *
sd_allowance_limits (const SdSnapshot *snapshot, const SdPartition *partition, const SdOwner *owner)
{
  GPtrArray *all = snapshot->fetched[SD_SOURCE_LIMITS].records, *limits = g_ptr_array_new ();
  g_autoptr (GHashTable) taken = sd_name_set_new ();
  g_autoptr (GPtrArray) own = NULL;
  g_autoptr (GPtrArray) partitions = NULL;
  g_autoptr (GPtrArray) associations = NULL;
  SdJob job = { .user = owner->user, .account = owner->account };

  if (!all || !(snapshot->session->flags & SD_SITE_ENFORCES_LIMITS))
    return limits;
  own = sd_limits_of_qos (all, &job, owner->qos);
  partitions = sd_limits_of_qos (all, &job, partition->qos);
  associations
      = sd_limits_of_association (all, &job, associations_partition (all, owner, partition->name));
  if (own->len && ((const SdLimit *) own->pdata[0])->overrides)
    add_unless_overridden (limits, own, taken);
  add_unless_overridden (limits, partitions, taken);
  add_unless_overridden (limits, own, taken);
  add_unless_overridden (limits, associations, taken);
  for (guint i = limits->len; owner->submitted && i-- > 0;)
    if (strcmp (((const SdLimit *) limits->pdata[i])->resource, "submitted") == 0)
      g_ptr_array_remove_index (limits, i);
  return limits;
}

static gint64
count_allowed (const SdLimit *limit, const SdJob *job)
{
  gint64 demand = sd_limit_demand (limit, job), left = limit->value - MAX (limit->used, 0);
  gboolean adds_up = limit->kind == SD_LIMIT_TOTAL || limit->kind == SD_LIMIT_RUNNING_MINUTES;

  if (demand < 0 || limit->value < 0)
    return G_MAXINT64;
  if (limit->kind == SD_LIMIT_LEAST)
    return demand < limit->value ? 0 : G_MAXINT64;
  if (limit->kind == SD_LIMIT_BUDGET)
    return demand && left <= 0 ? 0 : G_MAXINT64;
  /* A node counts once, however many of the jobs share it. */
  if (!adds_up || !demand
      || (limit->kind == SD_LIMIT_TOTAL && strcmp (limit->resource, "node") == 0))
    return demand > limit->value ? 0 : G_MAXINT64;
  return MAX (left, 0) / demand;
}

/* Returns the count, and sets @tightest to a limit that allows no more. */
static gint64
find_tightest (GPtrArray *limits, const SdJob *job, const SdLimit **tightest)
{
  gint64 least = G_MAXINT64;

  for (guint i = 0; i < limits->len; i++)
    {
      const SdLimit *limit = limits->pdata[i];
      gint64 count = count_allowed (limit, job);

      if (count < least || (count == least && *tightest && limit->used > (*tightest)->used))
        *tightest = limit;
      least = MIN (least, count);
    }
  return least;
}

/* The least that a job of the shape would be given, which is what limits count. */
static SdJob
least_job (const SdMatch *match, GString *gpu_types)
{
  const SdShape *shape = &match->shape;
  SdResources least = sd_match_least (match);

  sd_gpu_types_add (gpu_types, shape->node_gres);
  sd_gpu_types_add (gpu_types, shape->job_gres);
  sd_gpu_types_add (gpu_types, shape->task_gres);
  return (SdJob){ .gpu_types = gpu_types->str,
                  .licenses = shape->licenses,
                  .memory = least.memory,
                  .limit = match->limit_is_open ? SD_UNKNOWN : MIN (shape->limit, G_MAXINT32),
                  .nodes = shape->min_nodes,
                  .cpus = MIN (least.cpus, G_MAXINT32),
                  .gpus = MIN (least.gpus, G_MAXINT32) };
}

gint64
sd_allowance_count (GPtrArray *limits, const SdMatch *match)
{
  g_autoptr (GString) gpu_types = g_string_new (NULL);
  SdJob job = limits->len ? least_job (match, gpu_types) : (SdJob){ 0 };
  const SdLimit *tightest = NULL;

  return find_tightest (limits, &job, &tightest);
}

gint64
sd_allowance_judge (SdVerdict *verdict, const SdSnapshot *snapshot, const SdOwner *owner)
{
  g_autoptr (GPtrArray) limits = verdict->cause == SD_CAUSE_PRIORITY
                                     ? sd_allowance_limits (snapshot, verdict->partition, owner)
                                     : g_ptr_array_new ();
  g_autoptr (GString) gpu_types = g_string_new (NULL);
  SdJob job = limits->len ? least_job (verdict->match, gpu_types) : (SdJob){ 0 };
  const SdLimit *tightest = NULL;
  gint64 count = find_tightest (limits, &job, &tightest);

  if (count > 0 || !tightest)
    return count;
  verdict->cause = SD_CAUSE_LIMIT;
  /* An administrator may have let a job in the queue off the limit. */
  verdict->never = sd_limit_explain (tightest, &job, verdict->sentence) && !owner->submitted;
  return 0;
}
