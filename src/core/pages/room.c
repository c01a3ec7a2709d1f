/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The "Find room" page. */
#include "core/answers/room.h"
#include "core/summary.h"

#include <glib/gi18n.h>

static const SdPartition *
partition (gconstpointer row)
{
  return ((const SdRoom *) row)->partition;
}

static void
get_nodelist (gconstpointer row, SdCell *cell)
{
  cell->text = ((const SdRoom *) row)->nodelist;
}
static void
get_verdict (gconstpointer row, SdCell *cell)
{
  cell->text = ((const SdRoom *) row)->verdict;
}
static void
get_max_time (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (partition (row)->max_time);
}

static void
get_queued (gconstpointer row, SdCell *cell)
{
  if (sd_snapshot_has_all_jobs (cell->snapshot))
    cell->number = partition (row)->totals.cpus_queued;
}

static void
explain_queued (gconstpointer row, const SdCell *cell, GString *out)
{
  g_string_append (out, _ ("Jobs that wait already may get the room first, unless yours ends "
                           "before they can start."));
}

static void
get_where (gconstpointer row, SdCell *cell)
{
  const SdRoom *room = row;

  cell->text = room->fits > 0 ? room->nodelist : room->verdict;
}

static void
show_fits (gconstpointer row, SdCell *cell)
{
  cell->marked = !isnan (cell->number);
  cell->tone = cell->number > 0 ? SD_TONE_GOOD : SD_TONE_MUTED;
}

#define SHOWN SD_COLUMN_SHOWN

/* clang-format off */
static const SdColumn columns[] = {
  { "partition", N_("Partition"), SD_KIND_TEXT, 9, SHOWN | SD_COLUMN_SEARCHED, SD_MEMBER (SdRoom, name) },
  { "fits", N_("Jobs that fit"), SD_KIND_COUNT, 7, SHOWN, SD_MEMBER (SdRoom, fits), .show = show_fits },
  { "where", N_("On these nodes, or why not"), SD_KIND_TEXT, 30, SHOWN | SD_COLUMN_EXPANDS, .get = get_where },
  { "nodelist", N_("Node list"), SD_KIND_HOSTS, 20, SD_COLUMN_SEARCHED, .get = get_nodelist },
  { "verdict", N_("Why not"), SD_KIND_TEXT, 30, 0, .get = get_verdict },
  { "cpus_queued", N_("CPUs queued"), SD_KIND_COUNT, 7, SHOWN, .get = get_queued, .explain = explain_queued },
  { "max_time", N_("Time limit"), SD_KIND_DURATION, 8, SHOWN, .get = get_max_time },
  { "preemption", N_("Preemption"), SD_KIND_TEXT, 8, SHOWN, SD_MEMBER (SdRoom, preemption) },
  { "estimate", N_("Controller’s estimate"), SD_KIND_TEXT, 12, SHOWN, SD_MEMBER (SdRoom, estimate) },
  { 0 },
};
/* clang-format on */

static void
summarize (gconstpointer row, SdSummary *summary)
{
  const SdRoom *room = row;

  g_string_printf (summary->title, _ ("Room in partition %s"), room->name);
  sd_summary_column (summary, "fits");
  sd_summary_column (summary, "nodelist");
  sd_summary_column (summary, "verdict");
  g_string_append (sd_summary_line (summary, _ ("Nodes")), room->funnel);
  sd_summary_column (summary, "cpus_queued");
  sd_summary_column (summary, "preemption");
  sd_summary_column (summary, "estimate");
}

const SdPage sd_room_page = {
  "room",
  N_ ("Find room"),
  SD_PLURAL ("%'u partition", "%'u partitions"),
  N_ ("No partition is open to you"),
  .tab = &sd_partitions_page,
  .source = SD_SOURCE_NODES,
  .also_needs = SD_SOURCE_BIT (SD_SOURCE_PARTITIONS) | SD_SOURCE_BIT (SD_SOURCE_JOBS)
                | SD_SOURCE_BIT (SD_SOURCE_RESERVATIONS) | SD_SOURCE_BIT (SD_SOURCE_LIMITS),
  .fields = SD_SOURCE_NONE,
  .columns = columns,
  .sort = "-fits",
  .hosts = "nodelist",
  .derive = sd_room_search,
  .summarize = summarize,
};
