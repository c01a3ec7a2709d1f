/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Durations, sizes and times, as people read and type them. */
#pragma once

#include <glib.h>

/* Numbers in records are never negative, except for these two. */
#define SD_UNKNOWN (-1)
#define SD_UNLIMITED (-2)

#define SD_MINUTE 60
#define SD_HOUR 3600
#define SD_DAY 86400

/* Appends a whole number from 0 to under @below, at most 1e18, much faster than printf would.
 * Returns FALSE for any other. */
gboolean sd_append_whole (GString *out, double number, double below);
/* "2h 10m": the two largest units. */
void sd_append_duration (GString *out, gint64 seconds);
/* "1-02:03:04", as Slurm writes it. */
void sd_append_clock (GString *out, gint64 seconds);
/* "1.5G", in powers of 1024 like Slurm's own. */
void sd_append_size (GString *out, double mib);
/* As short as is unambiguous at @now. */
void sd_append_time (GString *out, gint64 time, gint64 now);
/* "2027-01-31T14:00:00", local time. */
void sd_append_timestamp (GString *out, gint64 time);

/* The same as new strings, for use in sentences. */
char *sd_format_duration (gint64 seconds);
char *sd_format_size (double mib);
char *sd_format_time (gint64 time, gint64 now);

/* Slurm's forms (90, 1:30:00, 2-0, unlimited) and spelled units (1h 30m, 2 days). */
gboolean sd_parse_duration (const char *text, gint64 *seconds, GError **error);
/* 500, 4g, 4 GB, 1.5GiB. A bare number is MiB. */
gboolean sd_parse_size (const char *text, double *mib, GError **error);
/* now, now+2hours, tomorrow, 14:30, 2027-01-31, 2027-01-31 14:30, tomorrow 9am, ... */
gboolean sd_parse_time (const char *text, gint64 now, gint64 *time, GError **error);
gboolean sd_parse_number (const char *text, double *number, GError **error);
/* yes, true, on, 1 and their opposites. */
gboolean sd_parse_flag (const char *text, gboolean *flag, GError **error);
