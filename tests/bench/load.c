/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fills a benchmark cluster's queue, or keeps it changing, through libslurm.
 *
 *   load fill RUNNING PENDING [WIDEST]  allocations that run no process, then batch jobs that wait
 *   load spread RUNNING COUNT PREFIX    allocations with long names, in partitions PREFIX0 and on
 *   load churn PER_SECOND SECONDS       changes pending jobs and one node's state every second
 */
#include <slurm/slurm.h>
#include <slurm/slurm_errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#if SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(23, 11, 0)
#define GPUS "gres/gpu:"
#else
#define GPUS "gres:gpu:"
#endif
#if SLURM_VERSION_NUMBER >= SLURM_VERSION_NUM(25, 11, 0)
#define JOB_ID step_id.job_id
#else
#define JOB_ID job_id
#endif

/* As in build-aux/sandboxlib/users.py. */
enum
{
  FIRST_UID = 20000,
  USERS = 200,
  ACCOUNTS = 12
};

static const char *const programs[] = { "gromacs", "train", "wrf", "blast", "vasp", "jupyter" };

typedef struct
{
  char name[200];
  char account[16];
} job_text;

static void
describe (job_desc_msg_t *job, job_text *text, int serial)
{
  int user = rand () % USERS;

  slurm_init_job_desc_msg (job);
  snprintf (text->name, sizeof text->name, "%s-%d", programs[rand () % 6], serial);
  snprintf (text->account, sizeof text->account, "group%02d", user % ACCOUNTS);
  job->name = text->name;
  job->account = text->account;
  job->user_id = getuid () ? getuid () : (uid_t) (FIRST_UID + user);
  job->group_id = getuid () ? getgid () : (gid_t) (FIRST_UID + user % ACCOUNTS);
  job->work_dir = "/tmp";
  job->time_limit = 1440 + rand () % 8640;
  job->min_nodes = job->max_nodes = 1;
  job->num_tasks = 1;
  job->min_cpus = job->cpus_per_task = 8 * (1 + rand () % 5);
  job->partition = "cpu";
  if (serial % 12 == 0)
    {
      job->partition = "gpu";
      job->tres_per_node = rand () % 2 ? GPUS "1" : GPUS "2";
      job->min_cpus = job->cpus_per_task = 8;
    }
}

/* Newer controllers take a job's owner from the credential. Without root this does nothing. */
static void
act_as (uid_t user, gid_t group)
{
  if (getuid () == 0 && (seteuid (0) || setegid (group) || seteuid (user)))
    {
      perror ("seteuid");
      exit (1);
    }
}

static void
allocate (job_desc_msg_t *job)
{
  resource_allocation_response_msg_t *granted;

  act_as (job->user_id, job->group_id);
  if (slurm_allocate_resources (job, &granted))
    {
      slurm_perror ("allocate");
      exit (1);
    }
  slurm_free_resource_allocation_response_msg (granted);
}

static int
spread (int running, int partitions, const char *prefix)
{
  for (int i = 0; i < running; i++)
    {
      char partition[128];
      job_desc_msg_t job;
      job_text text;

      describe (&job, &text, i);
      snprintf (partition, sizeof partition, "%s%d", prefix, i % partitions);
      snprintf (text.name, sizeof text.name, "workflow-%s-sample-%0120d", prefix, i);
      job.partition = partition;
      job.tres_per_node = NULL;
      job.min_cpus = job.cpus_per_task = 4;
      allocate (&job);
    }
  return 0;
}

static int
fill (int running, int pending, int widest)
{
  static char *environment[] = { "PATH=/usr/bin" };
  job_desc_msg_t job;
  job_text text;

  for (int i = 0; i < running; i++)
    {
      describe (&job, &text, i);
      if (i % 8 == 1)
        {
          job.min_nodes = job.max_nodes = job.num_tasks = 2 + rand () % (widest - 1);
          job.cpus_per_task = 64;
          job.min_cpus = 64 * job.num_tasks;
        }
      allocate (&job);
    }
  for (int i = 0; i < pending; i++)
    {
      submit_response_msg_t *queued;

      describe (&job, &text, running + i);
      job.script = "#!/bin/sh\n";
      job.environment = environment;
      job.env_size = 1;
      job.begin_time = time (NULL) + 30 * 86400;
      job.priority = 0; /* A held job skips node selection, 30 ms on 10,000 nodes. */
      act_as (job.user_id, job.group_id);
      if (slurm_submit_batch_job (&job, &queued))
        {
          slurm_perror ("submit");
          return 1;
        }
      act_as (0, 0);
      if (i % 3)
        {
          slurm_init_job_desc_msg (&job);
          job.JOB_ID = queued->JOB_ID;
          job.priority = INFINITE;
          slurm_update_job (&job);
        }
      slurm_free_submit_response_response_msg (queued);
    }
  return 0;
}

static int
churn (int per_second, int seconds)
{
  job_info_msg_t *jobs;

  if (slurm_load_jobs (0, &jobs, SHOW_ALL) || !jobs->record_count)
    {
      slurm_perror ("load jobs");
      return 1;
    }
  puts ("ready");
  fflush (stdout);
  for (int second = 0; second < seconds; second++)
    {
      update_node_msg_t node;

      for (int i = 0; i < per_second; i++)
        {
          job_info_t *target = &jobs->job_array[rand () % jobs->record_count];
          job_desc_msg_t change;

          if (target->job_state != JOB_PENDING)
            continue;
          slurm_init_job_desc_msg (&change);
          change.JOB_ID = target->JOB_ID;
          change.time_limit = 1440 + rand () % 8640;
          slurm_update_job (&change);
        }
      slurm_init_update_node_msg (&node);
      node.node_names = "c00001";
      node.node_state = second % 14 < 7 ? NODE_STATE_DRAIN : NODE_STATE_UNDRAIN;
      node.reason = "churn";
      slurm_update_node (&node);
      sleep (1);
    }
  slurm_free_job_info_msg (jobs);
  return 0;
}

int
main (int argc, char **argv)
{
  if (argc < 4)
    {
      fputs ("usage: load fill|spread|churn ARGUMENTS, as at the top of load.c\n", stderr);
      return 2;
    }
  slurm_init (NULL);
  if (!strcmp (argv[1], "fill"))
    return fill (atoi (argv[2]), atoi (argv[3]), argc > 4 ? atoi (argv[4]) : 2);
  if (!strcmp (argv[1], "spread") && argc > 4)
    return spread (atoi (argv[2]), atoi (argv[3]), argv[4]);
  srand ((unsigned) time (NULL));
  return churn (atoi (argv[2]), atoi (argv[3]));
}
