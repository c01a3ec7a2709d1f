/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/units.h"

#include <glib/gi18n.h>
#include <math.h>
#include <time.h>

gboolean
sd_append_whole (GString *out, double number, double below)
{
  char text[24], *end = text + sizeof text, *start = end;

  if (!(number >= 0 && number < below) || number != floor (number))
    return FALSE;
  for (guint64 left = number; left || start == end; left /= 10)
    *--start = '0' + left % 10;
  g_string_append_len (out, start, end - start);
  return TRUE;
}

void
sd_append_duration (GString *out, gint64 seconds)
{
  /* Translators: very short units of time, as in "2d 4h" or "5m 30s". */
  static const char *const units[] = { N_ ("%dd"), N_ ("%dh"), N_ ("%dm"), N_ ("%ds") };
  const int parts[]
      = { seconds / SD_DAY, seconds / SD_HOUR % 24, seconds / SD_MINUTE % 60, seconds % 60 };
  int first = 0;

  while (first < 3 && !parts[first])
    first++;
  g_string_append_printf (out, _ (units[first]), parts[first]);
  if (first < 3 && parts[first + 1])
    {
      g_string_append_c (out, ' ');
      g_string_append_printf (out, _ (units[first + 1]), parts[first + 1]);
    }
}

void
sd_append_clock (GString *out, gint64 seconds)
{
  if (seconds >= SD_DAY)
    g_string_append_printf (out, "%d-", (int) (seconds / SD_DAY));
  g_string_append_printf (out, "%02d:%02d:%02d", (int) (seconds / SD_HOUR % 24),
                          (int) (seconds / SD_MINUTE % 60), (int) (seconds % 60));
}

void
sd_append_size (GString *out, double mib)
{
  const char *unit = "MGTPE";
  double tenths;

  if (mib > 0 && mib < 1)
    {
      g_string_append_printf (out, "%.0fK", mib * 1024);
      return;
    }
  for (; round (mib) >= 1024 && unit[1]; unit++)
    mib /= 1024;
  tenths = round (mib * 10);
  if (!sd_append_whole (out, mib, 1024))
    g_string_append_printf (out, "%.*f", mib < 100 && fmod (tenths, 10) != 0, mib);
  g_string_append_len (out, unit, mib > 0);
}

static struct tm
local_time (gint64 time)
{
  time_t seconds = time;
  struct tm parts = { 0 };

  localtime_r (&seconds, &parts);
  return parts;
}

static void
append_strftime (GString *out, const char *format, const struct tm *parts)
{
  char text[128];

  g_string_append_len (out, text, strftime (text, sizeof text, format, parts));
}

void
sd_append_time (GString *out, gint64 time, gint64 now)
{
  struct tm then = local_time (time), today = local_time (now);

  if (ABS (time - now) > 300 * SD_DAY)
    append_strftime (out, "%Y-%m-%d", &then);
  else if (then.tm_yday == today.tm_yday)
    append_strftime (out, "%H:%M", &then);
  else
    /* Translators: a strftime format, such as "Jan 31 14:00". */
    append_strftime (out, _ ("%b %-d %H:%M"), &then);
}

void
sd_append_timestamp (GString *out, gint64 time)
{
  struct tm then = local_time (time);

  append_strftime (out, "%Y-%m-%dT%H:%M:%S", &then);
}

char *
sd_format_duration (gint64 seconds)
{
  GString *out = g_string_new (NULL);

  sd_append_duration (out, seconds);
  return g_string_free (out, FALSE);
}

char *
sd_format_size (double mib)
{
  GString *out = g_string_new (NULL);

  sd_append_size (out, mib);
  return g_string_free (out, FALSE);
}

char *
sd_format_time (gint64 time, gint64 now)
{
  GString *out = g_string_new (NULL);

  sd_append_time (out, time, now);
  return g_string_free (out, FALSE);
}
