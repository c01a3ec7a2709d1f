/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/script.h"

#include "core/answers/access.h"
#include "core/answers/allowance.h"
#include "core/bounds.h"
#include "core/error.h"
#include "core/gres.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_PARTITIONS 6

char *
sd_script_clean (const char *text)
{
  /* Among line feeds, a lone carriage return is the script's own. Without RAW, each match would
   * validate the whole text again. */
  g_autoptr (GRegex) line_end
      = g_regex_new (strchr (text, '\n') ? "(?<!\r)\r++(?:\n|$)" : "\r", G_REGEX_RAW, 0, NULL);

  /* Windows editors start a file with U+FEFF. */
  text += g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0;
  return g_regex_replace_literal (line_end, text + strspn (text, " \t\r\n"), -1, 0, "\n", 0, NULL);
}

/* The options that decide where a job fits, each after its letter or a space. */
static const char *const known[] = { "Nnodes",
                                     "nntasks",
                                     "ccpus-per-task",
                                     "Ggpus",
                                     "Cconstraint",
                                     "ttime",
                                     "ppartition",
                                     "wnodelist",
                                     "xexclude",
                                     "Llicenses",
                                     "Aaccount",
                                     "qqos",
                                     "Bextra-node-info",
                                     "Oovercommit",
                                     "Score-spec",
                                     " ntasks-per-node",
                                     " threads-per-core",
                                     " mem",
                                     " mem-per-cpu",
                                     " mem-per-gpu",
                                     " gres",
                                     " gpus-per-node",
                                     " gpus-per-task",
                                     " reservation",
                                     " exclusive" };

static const char *
name_of_letter (char letter)
{
  for (guint i = 0; letter != ' ' && i < G_N_ELEMENTS (known); i++)
    if (*known[i] == letter)
      return known[i] + 1;
  return "";
}

/* sbatch takes any unambiguous start of a name. An ambiguous one is its business to refuse. */
static char *
complete_name (const char *start, gsize length)
{
  g_autofree char *name = g_strndup (start, length);
  const char *shortest = NULL;

  if (strcmp (name, "tasks-per-node") == 0)
    return g_strdup ("ntasks-per-node");
  for (guint i = 0; length && i < G_N_ELEMENTS (known); i++)
    if (g_str_has_prefix (known[i] + 1, name)
        && (!shortest || strlen (known[i] + 1) < strlen (shortest)))
      shortest = known[i] + 1;
  return g_strdup (shortest ? shortest : name);
}

/* Unlike in a shell, a comment can start in the middle of a word. */
static GStrv
split_directive (const char *line)
{
  g_autofree char *text = g_strdup (line);
  GStrv words = NULL;
  char quote = '\0';

  for (char *at = text; *at; at++)
    if (*at == '\\' && at[1])
      at++;
    else if (*at == quote || (!quote && strchr ("'\"", *at)))
      quote = quote ? '\0' : *at;
    else if (*at == '#' && !quote)
      {
        *at = '\0';
        break;
      }
  g_shell_parse_argv (text, NULL, &words, NULL);
  return words;
}

static void
read_directive (const char *line, GHashTable *options)
{
  g_auto (GStrv) words = split_directive (line);

  for (guint i = 0; words && words[i]; i++)
    {
      const char *word = words[i], *next = words[i + 1] && *words[i + 1] != '-' ? words[i + 1] : "";
      /* Letters that take no value can come before one that does. */
      const char *letter = *word == '-' ? word + 1 + strspn (word + 1, "HQsvW") : "";
      gsize length = strcspn (word, "=");

      if (g_str_has_prefix (word, "--"))
        g_hash_table_insert (options, complete_name (word + 2, length - 2),
                             g_strdup (word[length] ? word + length + 1 : next));
      else if (*letter)
        g_hash_table_insert (options, g_strdup (name_of_letter (*letter)),
                             g_strdup (letter[1] ? letter + 1 : next));
      else if (g_ascii_strcasecmp (word, "hetjob") == 0)
        g_hash_table_insert (options, g_strdup ("hetjob"), g_strdup (""));
    }
}

/* Long name → value. sbatch reads up to the first command. */
static GHashTable *
read_options (const char *script)
{
  GHashTable *options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_auto (GStrv) lines = g_strsplit (script, "\n", -1);

  for (guint i = 0; lines[i] && strchr ("#", lines[i][strspn (lines[i], " \t")]); i++)
    if (g_str_has_prefix (lines[i], "#SBATCH"))
      read_directive (lines[i] + strlen ("#SBATCH"), options);
  return options;
}

static const char *
get (GHashTable *options, const char *name)
{
  const char *value = g_hash_table_lookup (options, name);

  return sd_or_empty (value);
}

static int
get_count (GHashTable *options, const char *name)
{
  return CLAMP (g_ascii_strtoll (get (options, name), NULL, 10), 0, G_MAXINT32);
}

/* The option's value, such as a100:2, as a GRES that @options keeps. */
static const char *
get_gpus (GHashTable *options, const char *name)
{
  if (*get (options, name))
    g_hash_table_insert (options, g_strdup (name), g_strconcat ("gpu:", get (options, name), NULL));
  return get (options, name);
}

static gboolean
read_amounts (GHashTable *options, SdJob *job, GError **error)
{
  static const struct
  {
    const char *name;
    int flag;
  } units[] = { { "mem", 0 },
                { "mem-per-cpu", SD_JOB_MEMORY_PER_CPU },
                { "mem-per-gpu", SD_JOB_MEMORY_PER_GPU } };
  gint64 limit = SD_UNKNOWN;
  double mib;

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (*get (options, units[i].name))
      {
        if (!sd_parse_size (get (options, units[i].name), &mib, error))
          return FALSE;
        job->memory_request = MIN (ceil (mib), G_MAXINT32);
        job->flags |= units[i].flag;
      }
  if (*get (options, "time") && !sd_parse_duration (get (options, "time"), &limit, error))
    return FALSE;
  job->limit = limit ? MIN (limit, G_MAXINT32) : SD_UNLIMITED;
  return TRUE;
}

/* @job borrows from @options. */
static gboolean
read_job (GHashTable *options, SdJob *job, GError **error)
{
  static const char *const intricate[] = { "hetjob",
                                           "contiguous",
                                           "switches",
                                           "core-spec",
                                           "extra-node-info",
                                           "sockets-per-node",
                                           "cores-per-socket",
                                           "ntasks-per-socket",
                                           "ntasks-per-core",
                                           "ntasks-per-gpu",
                                           "gpus-per-socket",
                                           "cpus-per-gpu",
                                           "hint",
                                           "overcommit",
                                           "tmp",
                                           "mincpus",
                                           "time-min" };
  const char *most_nodes = strchr (get (options, "nodes"), '-');
  gboolean per_task = *get (options, "gpus-per-task") != '\0';

  *job = (SdJob){
    .min_nodes = get_count (options, "nodes"),
    .max_nodes = most_nodes ? strtol (most_nodes + 1, NULL, 10) : get_count (options, "nodes"),
    .processes = get_count (options, "ntasks"),
    .processes_per_node = get_count (options, "ntasks-per-node"),
    .cpus_per_process = get_count (options, "cpus-per-task"),
    .threads_per_core = get_count (options, "threads-per-core"),
    .memory_request = SD_UNKNOWN,
    .node_gres
    = *get (options, "gres") ? get (options, "gres") : get_gpus (options, "gpus-per-node"),
    .job_gres = get_gpus (options, per_task ? "gpus-per-task" : "gpus"),
    .features = get (options, "constraint"),
    .required_nodes = get (options, "nodelist"),
    .excluded_nodes = get (options, "exclude"),
    .reservation = get (options, "reservation"),
    .licenses = get (options, "licenses"),
    .flags = (per_task ? SD_JOB_GRES_PER_TASK : 0)
             | (g_hash_table_contains (options, "exclusive") ? SD_JOB_EXCLUSIVE : 0),
  };
  job->gpus = MIN (sd_gres_count (job->job_gres, "gpu", NULL), G_MAXINT32);
  for (guint i = 0; i < G_N_ELEMENTS (intricate); i++)
    job->flags |= g_hash_table_contains (options, intricate[i]) ? SD_JOB_INTRICATE : 0;
  return read_amounts (options, job, error);
}

static void
describe (GString *out, const SdVerdict *verdict, gboolean chosen)
{
  g_autoptr (GPtrArray) nodes
      = verdict->cause == SD_CAUSE_PRIORITY ? sd_match_nodes (verdict->match, SD_NEED_ALL) : NULL;

  if (!nodes)
    sd_append_item (out, "\n", "%s %s", verdict->never ? "✕" : "○", verdict->sentence->str);
  else
    sd_append_item (
        out, "\n",
        chosen ? ngettext ("✓ It fits in partition %s now: %'u node has room.",
                           "✓ It fits in partition %s now: %'u nodes have room.", nodes->len)
               : ngettext ("✓ It would also fit in partition %s: %'u node has room.",
                           "✓ It would also fit in partition %s: %'u nodes have room.", nodes->len),
        verdict->partition->name, nodes->len);
  if (nodes && verdict->match->uncertain)
    sd_append_item (out, " ", "%s", _ ("Not all of its options could be checked."));
}

static void
name_unknown_partitions (GString *out, const char *list, const SdSnapshot *snapshot)
{
  for (gsize length = 0; snapshot->n_partitions && sd_list_next (&list, &length);)
    {
      g_autofree char *name = g_strndup (list, length);

      if (!sd_snapshot_partition (snapshot, name))
        sd_append_item (out, "\n", _ ("✕ You can see no partition “%s”."), name);
    }
}

static SdVerdict *
judge (const SdSnapshot *snapshot, const SdPartition *partition, const SdShape *shape,
       GHashTable *options)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (64);
  SdOwner owner = sd_owner_of_new_job (snapshot->session, partition, get (options, "account"),
                                       get (options, "qos"), texts);
  SdVerdict *verdict = sd_verdict_new (snapshot, partition, shape, sd_snapshot_now (snapshot));

  sd_allowance_judge (verdict, snapshot, &owner);
  return verdict;
}

char *
sd_script_outlook (const char *script, const SdSnapshot *snapshot)
{
  gboolean too_large = strlen (script) > SD_LARGEST_SCRIPT;
  g_autoptr (GHashTable) options = read_options (too_large ? "" : script);
  const char *wanted = get (options, "partition");
  g_autoptr (GError) error = NULL;
  GString *out = g_string_new (NULL);
  guint others = 0;
  SdShape shape;
  SdJob job;

  if (too_large)
    sd_fail (&error, SD_ERROR_INVALID, _ ("✕ The script is larger than %d MiB."),
             SD_LARGEST_SCRIPT >> 20);
  if (error || !read_job (options, &job, &error))
    return g_string_free (g_string_assign (out, error->message), FALSE);
  shape = sd_shape_of_job (&job);
  name_unknown_partitions (out, wanted, snapshot);
  for (int chosen = TRUE; snapshot->session && snapshot->n_nodes && chosen >= FALSE; chosen--)
    for (const SdPartition *partition = snapshot->partitions;
         partition < snapshot->partitions + snapshot->n_partitions && others < MOST_PARTITIONS;
         partition++)
      {
        const char *refusal
            = sd_partition_bars_caller (partition, snapshot->session,
                                        *get (options, "account") ? get (options, "account") : NULL,
                                        *get (options, "qos") ? get (options, "qos") : NULL);
        g_autoptr (SdVerdict) verdict = NULL;

        if (chosen
            != (*wanted ? sd_list_has (wanted, partition->name)
                        : (partition->flags & SD_PARTITION_DEFAULT) != 0))
          continue;
        if (refusal && chosen && !*shape.reservation)
          sd_append_item (out, "\n", _ ("✕ Partition %s: %s."), partition->name, refusal);
        else if ((chosen || !refusal)
                 && ((verdict = judge (snapshot, partition, &shape, options))->cause
                         == SD_CAUSE_PRIORITY
                     || chosen))
          {
            describe (out, verdict, chosen);
            others += !chosen;
          }
      }
  return g_string_free (out, FALSE);
}
