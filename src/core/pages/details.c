/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tables of the details pane: a job's steps, a node's events, and all fields of one object. */
#include "core/page.h"

#include <glib/gi18n.h>

#define MAIN (SD_COLUMN_SHOWN | SD_COLUMN_SEARCHED)

static void
get_duration (gconstpointer row, SdCell *cell)
{
  const SdEvent *event = row;

  cell->number = MAX ((event->end > 0 ? event->end : cell->now) - event->start, 0);
}

static void
show_end (gconstpointer row, SdCell *cell)
{
  if (isnan (cell->number))
    g_string_assign (cell->label, _ ("still"));
}

/* clang-format off */
static const SdColumn event_columns[] = {
  { "start", N_("From"), SD_KIND_TIME, 11, SD_COLUMN_SHOWN, SD_MEMBER (SdEvent, start) },
  { "end", N_("Until"), SD_KIND_TIME, 11, SD_COLUMN_SHOWN, SD_MEMBER (SdEvent, end), .show = show_end },
  { "duration", N_("Duration"), SD_KIND_DURATION, 8, SD_COLUMN_SHOWN, .get = get_duration },
  { "state", N_("State"), SD_KIND_TEXT, 12, MAIN, SD_MEMBER (SdEvent, state) },
  { "user", N_("Set by"), SD_KIND_TEXT, 9, MAIN, SD_MEMBER (SdEvent, user) },
  { "reason", N_("Reason"), SD_KIND_TEXT, 30, MAIN | SD_COLUMN_EXPANDS, SD_MEMBER (SdEvent, reason) },
  { 0 },
};

static const SdColumn step_columns[] = {
  { "id", N_("Step"), SD_KIND_TEXT, 16, MAIN, SD_MEMBER (SdStep, key) },
  { "name", N_("Name"), SD_KIND_TEXT, 16, MAIN, SD_MEMBER (SdStep, name) },
  { "state", N_("State"), SD_KIND_TEXT, 11, MAIN, SD_MEMBER (SdStep, state), .show = sd_column_show_job_state },
  { "start", N_("Started"), SD_KIND_TIME, 11, SD_COLUMN_SHOWN, SD_MEMBER (SdStep, start) },
  { "elapsed", N_("Time"), SD_KIND_DURATION, 8, SD_COLUMN_SHOWN, SD_MEMBER (SdStep, elapsed) },
  { "tasks", N_("Tasks"), SD_KIND_COUNT, 5, SD_COLUMN_SHOWN, SD_MEMBER (SdStep, tasks) },
  { "cpus", N_("CPUs"), SD_KIND_COUNT, 5, SD_COLUMN_SHOWN, SD_MEMBER (SdStep, cpus) },
  { "nodelist", N_("Node list"), SD_KIND_HOSTS, 16, MAIN | SD_COLUMN_EXPANDS, SD_MEMBER (SdStep, nodelist) },
  { 0 },
};

static const SdColumn field_columns[] = {
  { "name", N_("Field"), SD_KIND_TEXT, 22, MAIN, SD_MEMBER (SdPair, name) },
  { "value", N_("Value"), SD_KIND_TEXT, 40, MAIN | SD_COLUMN_EXPANDS, SD_MEMBER (SdPair, value) },
  { 0 },
};
/* clang-format on */

const SdPage sd_steps_page = {
  "steps",
  N_ ("Steps"),
  SD_PLURAL ("%'u step", "%'u steps"),
  N_ ("No steps are running"),
  .target = SD_TARGET_STEP,
  .source = SD_SOURCE_STEPS,
  .fields = SD_SOURCE_NONE,
  .columns = step_columns,
};

const SdPage sd_events_page = {
  "events",
  N_ ("Events"),
  SD_PLURAL ("%'u event", "%'u events"),
  N_ ("It has not been out of service in the last year"),
  .source = SD_SOURCE_EVENTS,
  .fields = SD_SOURCE_NONE,
  .columns = event_columns,
  .sort = "-start",
};

const SdPage sd_fields_page = {
  "fields",
  N_ ("All fields"),
  SD_PLURAL ("%'u field", "%'u fields"),
  N_ ("No fields"),
  .source = SD_SOURCE_NONE,
  .fields = SD_SOURCE_NONE,
  .columns = field_columns,
};
