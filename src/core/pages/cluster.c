/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reservations, and the pages of the Cluster tab. */
#include "core/page.h"

#include <glib/gi18n.h>

#define SHOWN SD_COLUMN_SHOWN
#define MAIN (SD_COLUMN_SHOWN | SD_COLUMN_SEARCHED)
#define WIDE (MAIN | SD_COLUMN_EXPANDS)

static const SdState reservation_states[] = {
  { "ACTIVE", "active", N_ ("Active"), SD_TONE_ACTIVE },
  { "INACTIVE", "inactive", N_ ("Upcoming"), SD_TONE_WAITING },
  { "INACTIVE", "inactive", N_ ("Over"), SD_TONE_MUTED },
};

static void
get_state (gconstpointer row, SdCell *cell)
{
  const SdReservation *reservation = row;
  int index = cell->now < reservation->start ? 1 : cell->now < reservation->end ? 0 : 2;

  cell->number = index;
  cell->text = reservation_states[index].name;
}

static void
show_state (gconstpointer row, SdCell *cell)
{
  sd_cell_show_state (cell, &reservation_states[(int) cell->number]);
}

static void
get_duration (gconstpointer row, SdCell *cell)
{
  cell->number = sd_number (((const SdReservation *) row)->end)
                 - sd_number (((const SdReservation *) row)->start);
}

static void
get_mean_time (gconstpointer row, SdCell *cell)
{
  const SdRpc *rpc = row;

  cell->number = rpc->count > 0 ? round ((double) rpc->microseconds / rpc->count) : NAN;
}

static void
show_licenses_used (gconstpointer row, SdCell *cell)
{
  sd_cell_show_share (cell, SD_KIND_COUNT, ((const SdLicense *) row)->used,
                      ((const SdLicense *) row)->total);
}

/* clang-format off */
#define RESERVATION(member) SD_MEMBER (SdReservation, member)
static const SdColumn reservation_columns[] = {
  { "name", N_("Reservation"), SD_KIND_TEXT, 13, WIDE, RESERVATION (name) },
  { "state", N_("State"), SD_KIND_TEXT, 11, SHOWN | SD_COLUMN_RANKED, .get = get_state, .show = show_state },
  { "start", N_("Start"), SD_KIND_TIME, 11, SHOWN, RESERVATION (start) },
  { "end", N_("End"), SD_KIND_TIME, 11, SHOWN, RESERVATION (end) },
  { "duration", N_("Duration"), SD_KIND_DURATION, 7, 0, .get = get_duration },
  { "nodes", N_("Nodes"), SD_KIND_COUNT, 5, SHOWN, RESERVATION (nodes) },
  { "cores", N_("Cores"), SD_KIND_COUNT, 6, SHOWN, RESERVATION (cores) },
  { "nodelist", N_("Node list"), SD_KIND_HOSTS, 14, WIDE, RESERVATION (nodelist) },
  { "users", N_("Users"), SD_KIND_LIST, 9, MAIN, RESERVATION (users) },
  { "accounts", N_("Accounts"), SD_KIND_LIST, 9, MAIN, RESERVATION (accounts) },
  { "flags", N_("Flags"), SD_KIND_LIST, 16, WIDE, RESERVATION (flags) },
  { "groups", N_("Groups"), SD_KIND_LIST, 9, 0, RESERVATION (groups) },
  { "partition", N_("Partition"), SD_KIND_TEXT, 9, 0, RESERVATION (partition) },
  { "features", N_("Features"), SD_KIND_TEXT, 10, 0, RESERVATION (features) },
  { "licenses", N_("Licences"), SD_KIND_LIST, 10, 0, RESERVATION (licenses) },
  { "burst_buffer", N_("Burst buffer"), SD_KIND_TEXT, 10, 0, RESERVATION (burst_buffer) },
  { "tres", N_("TRES"), SD_KIND_LIST, 14, 0, RESERVATION (tres) },
  { 0 },
};

static const SdColumn pair_columns[] = {
  { "name", N_("Name"), SD_KIND_TEXT, 36, MAIN, SD_MEMBER (SdPair, name) },
  { "section", N_("Section"), SD_KIND_TEXT, 10, MAIN | SD_COLUMN_FACET, SD_MEMBER (SdPair, section) },
  { "value", N_("Value"), SD_KIND_TEXT, 40, WIDE, SD_MEMBER (SdPair, value) },
  { 0 },
};

static const SdColumn rpc_columns[] = {
  { "name", N_("Request or user"), SD_KIND_TEXT, 40, WIDE, SD_MEMBER (SdRpc, name) },
  { "kind", N_("Counted by"), SD_KIND_TEXT, 6, SHOWN | SD_COLUMN_FACET, SD_MEMBER (SdRpc, kind) },
  { "count", N_("Requests"), SD_KIND_COUNT, 11, SHOWN, SD_MEMBER (SdRpc, count) },
  { "mean_us", N_("Mean (µs)"), SD_KIND_COUNT, 10, SHOWN, .get = get_mean_time },
  { "total_us", N_("Total (µs)"), SD_KIND_COUNT, 15, SHOWN, SD_MEMBER (SdRpc, microseconds) },
  { 0 },
};

static const SdColumn license_columns[] = {
  { "name", N_("Licence"), SD_KIND_TEXT, 24, WIDE, SD_MEMBER (SdLicense, name) },
  { "used", N_("Used"), SD_KIND_COUNT, 16, SHOWN, SD_MEMBER (SdLicense, used), .show = show_licenses_used },
  { "free", N_("Free"), SD_KIND_COUNT, 7, SHOWN, SD_MEMBER (SdLicense, free) },
  { "reserved", N_("Reserved"), SD_KIND_COUNT, 7, SHOWN, SD_MEMBER (SdLicense, reserved) },
  { "total", N_("Total"), SD_KIND_COUNT, 7, SHOWN, SD_MEMBER (SdLicense, total) },
  { "remote", N_("From the database"), SD_KIND_FLAG, 4, SHOWN, SD_MEMBER (SdLicense, remote) },
  { 0 },
};

#define BUFFER(member) SD_MEMBER (SdBurstBuffer, member)
static const SdColumn buffer_columns[] = {
  { "name", N_("Name or job"), SD_KIND_TEXT, 16, WIDE, BUFFER (name) },
  { "pool", N_("Pool"), SD_KIND_TEXT, 10, MAIN, BUFFER (pool) },
  { "size", N_("Size"), SD_KIND_SIZE, 7, SHOWN, BUFFER (size) },
  { "state", N_("State"), SD_KIND_TEXT, 12, MAIN | SD_COLUMN_FACET, BUFFER (state) },
  { "user", N_("User"), SD_KIND_TEXT, 9, MAIN, BUFFER (user) },
  { "created", N_("Created"), SD_KIND_TIME, 11, SHOWN, BUFFER (created) },
  { "plugin", N_("Plugin"), SD_KIND_TEXT, 9, 0, BUFFER (plugin) },
  { "account", N_("Account"), SD_KIND_TEXT, 9, 0, BUFFER (account) },
  { "partition", N_("Partition"), SD_KIND_TEXT, 9, 0, BUFFER (partition) },
  { "qos", N_("QOS"), SD_KIND_TEXT, 9, 0, BUFFER (qos) },
  { 0 },
};
/* clang-format on */

const SdPage sd_reservations_page = {
  "reservations",
  N_ ("Reservations"),
  SD_PLURAL ("%'u reservation", "%'u reservations"),
  N_ ("There are no reservations"),
  .target = SD_TARGET_RESERVATION,
  .source = SD_SOURCE_RESERVATIONS,
  .fields = SD_SOURCE_RESERVATION_FIELDS,
  .columns = reservation_columns,
  .sort = "start",
  .hosts = "nodelist",
};

const SdPage sd_cluster_page = {
  "cluster",
  N_ ("Cluster"),
  SD_PLURAL ("%'u figure", "%'u figures"),
  N_ ("The controller gave no figures"),
  .subtitle = N_ ("Health"),
  .source = SD_SOURCE_HEALTH,
  .fields = SD_SOURCE_NONE,
  .columns = pair_columns,
  .shown = "section,name,value",
};

const SdPage sd_rpcs_page = {
  "rpcs",
  N_ ("Requests"),
  SD_PLURAL ("%'u row", "%'u rows"),
  N_ ("The controller has counted no requests"),
  .tab = &sd_cluster_page,
  .source = SD_SOURCE_RPCS,
  .fields = SD_SOURCE_NONE,
  .columns = rpc_columns,
  .sort = "-total_us",
};

const SdPage sd_config_page = {
  "config",
  N_ ("Configuration"),
  SD_PLURAL ("%'u setting", "%'u settings"),
  N_ ("The controller gave no settings"),
  .tab = &sd_cluster_page,
  .source = SD_SOURCE_CONFIG,
  .fields = SD_SOURCE_NONE,
  .columns = pair_columns,
  .shown = "section,name,value",
};

const SdPage sd_licenses_page = {
  "licenses",
  N_ ("Licences"),
  SD_PLURAL ("%'u licence", "%'u licences"),
  N_ ("Slurm manages no licences here"),
  .tab = &sd_cluster_page,
  .source = SD_SOURCE_LICENSES,
  .fields = SD_SOURCE_NONE,
  .columns = license_columns,
  .sort = "name",
};

const SdPage sd_burst_buffers_page = {
  "burst_buffers",
  N_ ("Burst buffers"),
  SD_PLURAL ("%'u buffer", "%'u buffers"),
  N_ ("There are no burst buffers"),
  .tab = &sd_cluster_page,
  .source = SD_SOURCE_BURST_BUFFERS,
  .fields = SD_SOURCE_NONE,
  .columns = buffer_columns,
  .sort = "name",
};
