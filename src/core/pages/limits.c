/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The limits of QOS and associations, beside their use. */
#include "core/answers/limits.h"
#include "core/page.h"

#include <glib/gi18n.h>

static void
get_holder (gconstpointer row, SdCell *cell)
{
  g_autofree char *holder = sd_limit_holder (row);

  cell->text = g_string_assign (cell->scratch, holder)->str;
}

static void
get_subject (gconstpointer row, SdCell *cell)
{
  g_autofree char *subject = sd_limit_subject (row);

  cell->text = g_string_assign (cell->scratch, subject)->str;
}

static void
show_used (gconstpointer row, SdCell *cell)
{
  const SdLimit *limit = row;

  g_string_truncate (cell->label, 0);
  sd_cell_show_share (cell, sd_limit_unit (limit), limit->used, limit->value);
  cell->tone = limit->used >= limit->value ? SD_TONE_WARNING : SD_TONE_PLAIN;
}

static void
show_value (gconstpointer row, SdCell *cell)
{
  sd_append_number (g_string_truncate (cell->label, 0), sd_limit_unit (row), cell->number, 0);
}

static void
collect_limits (const SdSnapshot *snapshot, gboolean everyone, GPtrArray *rows)
{
  GPtrArray *limits = snapshot->fetched[SD_SOURCE_LIMITS].records;

  for (guint i = 0; limits && i < limits->len; i++)
    if (((const SdLimit *) limits->pdata[i])->kind != SD_LIMIT_SHARE)
      g_ptr_array_add (rows, limits->pdata[i]);
}

#define SHOWN SD_COLUMN_SHOWN
#define MAIN (SD_COLUMN_SHOWN | SD_COLUMN_SEARCHED)

/* clang-format off */
static const SdColumn columns[] = {
  { "holder", N_("For"), SD_KIND_TEXT, 28, MAIN | SD_COLUMN_EXPANDS, .get = get_holder },
  { "subject", N_("Limit on"), SD_KIND_TEXT, 20, MAIN, .get = get_subject },
  { "value", N_("Limit"), SD_KIND_COUNT, 9, SHOWN, SD_MEMBER (SdLimit, value), .show = show_value },
  { "used", N_("In use"), SD_KIND_COUNT, 16, SHOWN, SD_MEMBER (SdLimit, used), .show = show_used },
  { "rule", N_("Rule"), SD_KIND_TEXT, 20, MAIN | SD_COLUMN_FACET, SD_MEMBER (SdLimit, rule) },
  { "resource", N_("Resource"), SD_KIND_TEXT, 10, 0, SD_MEMBER (SdLimit, resource) },
  { "qos", N_("QOS"), SD_KIND_TEXT, 10, 0, SD_MEMBER (SdLimit, qos) },
  { "account", N_("Account"), SD_KIND_TEXT, 10, 0, SD_MEMBER (SdLimit, account) },
  { "user", N_("User"), SD_KIND_TEXT, 10, 0, SD_MEMBER (SdLimit, user) },
  { "partition", N_("Partition"), SD_KIND_TEXT, 10, 0, SD_MEMBER (SdLimit, partition) },
  { 0 },
};
/* clang-format on */

const SdPage sd_limits_page = {
  "limits",
  N_ ("Limits"),
  SD_PLURAL ("%'u limit", "%'u limits"),
  N_ ("No QOS or account sets a limit"),
  .tab = &sd_users_page,
  .source = SD_SOURCE_LIMITS,
  .fields = SD_SOURCE_NONE,
  .columns = columns,
  .collect = collect_limits,
};
