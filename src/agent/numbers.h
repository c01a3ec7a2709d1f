/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's numbers, whose "unset" and "unlimited" depend on their width, and ours. */
#pragma once

#include <glib.h>
#include <time.h>

gint64 sd_from_slurm (guint64 value, gsize size);
#define SD_NUMBER(member) sd_from_slurm (member, sizeof (member))
gint64 sd_from_minutes (guint32 minutes);
gint64 sd_from_time (time_t time);
/* A default or a limit of memory, SD_UNKNOWN for none. Adds @per_cpu to @flags if it is per CPU. */
gint64 sd_from_memory_rule (guint64 rule, gint32 *flags, int per_cpu);

/* The unsigned member of @size bytes at @offset. */
guint64 sd_read_bits (gconstpointer base, gsize offset, gsize size);
void sd_write_bits (gpointer base, gsize offset, gsize size, guint64 bits);
#define sd_read_number(base, offset, size) sd_from_slurm (sd_read_bits (base, offset, size), size)
