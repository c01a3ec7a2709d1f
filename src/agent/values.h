/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the present values of an action's targets, fresh from the controller. */
#pragma once

#include <glib.h>

/* Stores an a{ss} in @values for each of @names, or NULL for one that does not exist. */
typedef gboolean SdValueReader (const char *const *names, guint count, GVariant **values,
                                GError **error);

SdValueReader sd_read_jobs, sd_read_nodes, sd_read_partitions, sd_read_reservations,
    sd_read_cluster;
