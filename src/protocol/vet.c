/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "protocol/vet.h"

#include "core/bounds.h"
#include "core/records.h"
#include "core/text.h"

/* Far above any real value, and low enough to add up and to multiply by a duration. */
#define LARGEST_COUNT (1 << 27)
/* In MiB it is 128 PiB, and as a time the year 6325. */
#define LARGEST_AMOUNT (G_GINT64_CONSTANT (1) << 37)
#define LARGEST_SUM (G_GINT64_CONSTANT (1) << 61)

/* The first that names a field applies. */
static const struct
{
  SdStore store;
  const char *names; /* NULL for all others */
  SdRule rule;
} rules[] = {
  { SD_STORE_INT, "phase", { 0, SD_N_PHASES - 1, SD_PHASE_FINISHED } },
  { SD_STORE_INT, "role", { SD_ROLE_USER, SD_ROLE_ADMIN, SD_ROLE_USER } },
  { SD_STORE_INT, "kind", { SD_LIMIT_SHARE, SD_LIMIT_BUDGET, SD_LIMIT_SHARE } },
  { SD_STORE_INT, "flags", { 0, G_MAXINT32, 0 } },
  { SD_STORE_INT, "uid,job_id,family,nice", { G_MININT32, G_MAXINT32 } },
  { SD_STORE_INT,
    "ran,elapsed,limit,max_time,default_time,memory_request,tmp_disk,total,used,free,reserved",
    { SD_UNLIMITED, G_MAXINT32, SD_UNKNOWN } },
  { SD_STORE_INT, "cpus,cpus_used,gpus,tasks", { SD_UNKNOWN, LARGEST_COUNT, SD_UNKNOWN } },
  { SD_STORE_INT, NULL, { SD_UNLIMITED, LARGEST_COUNT, SD_UNKNOWN } },
  { SD_STORE_LONG,
    "cpu_ms,peak_kib,task_kib,read_bytes,written_bytes,joules,value,used,count,microseconds",
    { SD_UNLIMITED, LARGEST_SUM, SD_UNKNOWN } },
  { SD_STORE_LONG, "memory,memory_used", { SD_UNKNOWN, LARGEST_AMOUNT, SD_UNKNOWN } },
  { SD_STORE_LONG, NULL, { SD_UNLIMITED, LARGEST_AMOUNT, SD_UNKNOWN } },
  { SD_STORE_TEXT,
    "nodelist,required_nodes,excluded_nodes,planned_nodes,task_list,dependency,submit_line,value,"
    "users,accounts,groups,coordinates,allow_accounts,deny_accounts,allow_groups",
    { 0, G_MAXINT32 } },
  { SD_STORE_TEXT, "site_file", { 0, SD_LARGEST_SETTINGS } },
  { SD_STORE_TEXT, NULL, { 0, SD_LONGEST_FIELD } },
};

SdRule
sd_vet_rule (const SdRecordType *type, const SdRecordField *field)
{
  gboolean of_job
      = type == sd_source_type (SD_SOURCE_JOBS) || type == sd_source_type (SD_SOURCE_HISTORY);
  guint i = 0;
  SdRule rule;

  while (rules[i].store != field->store
         || (rules[i].names && !sd_list_has (rules[i].names, field->name)))
    i++;
  rule = rules[i].rule;
  /* A row with this flag is taken for a larger struct than a record is. */
  if (of_job && g_str_equal (field->name, "flags"))
    rule.forbidden = SD_JOB_GROUP;
  return rule;
}
