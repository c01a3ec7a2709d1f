/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "samples.h"

#define REFUSED (-99)
#define MIDNIGHT (NOW - 8 * SD_HOUR)

typedef struct
{
  const char *text;
  double value;
} Reading;

static void
check (const Reading *reading, double value, const GError *error)
{
  if (reading->value != (error ? REFUSED : value))
    g_error ("“%s” gave %f, not %f", reading->text, error ? REFUSED : value, reading->value);
}

static void
test_parse_duration (void)
{
  /* clang-format off */
  static const Reading readings[] = {
    { "90", 5400 }, { "1:30", 90 }, { "1:30:00", 5400 }, { "2-0", 2 * SD_DAY },
    { "1-2:03", SD_DAY + 7380 }, { "1-02:03:04", SD_DAY + 7384 }, { " 48:00:00 ", 2 * SD_DAY },
    { "UNLIMITED", SD_UNLIMITED }, { "1h30m", 5400 }, { "1.5 Hours", 5400 }, { "45 min", 2700 },
    { "2 days", 2 * SD_DAY }, { "1w", 7 * SD_DAY }, { "0", 0 },
    { "", REFUSED }, { " ", REFUSED }, { "-5", REFUSED }, { "1.5", REFUSED }, { "1,5h", 5400 },
    { "1:2:3:4", REFUSED }, { "2 months", REFUSED }, { "99999999999999999999", REFUSED },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    {
      g_autoptr (GError) error = NULL;
      gint64 seconds = 0;

      sd_parse_duration (readings[i].text, &seconds, &error);
      check (&readings[i], seconds, error);
    }
}

static void
test_parse_size (void)
{
  /* clang-format off */
  static const Reading readings[] = {
    { "500", 500 }, { "4g", 4096 }, { "4 GB", 4096 }, { "1.5GiB", 1536 }, { ".5T", 524288 },
    { "512k", 0.5 }, { "4\u00a0GB", 4096 },
    { "", REFUSED }, { "G", REFUSED }, { "-1G", REFUSED }, { "1,500", REFUSED }, { "4GG", REFUSED },
    { "1e3", REFUSED }, { "10²", REFUSED }, { "999999999P", REFUSED },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    {
      g_autoptr (GError) error = NULL;
      double mib = 0;

      sd_parse_size (readings[i].text, &mib, &error);
      check (&readings[i], mib, error);
    }
}

static void
test_parse_time (void)
{
  /* clang-format off */
  static const Reading readings[] = {
    { "now", NOW }, { "now+2hours", NOW + 7200 }, { "Now - 1 day", NOW - SD_DAY },
    { "now+90", NOW + 90 }, { "tomorrow", MIDNIGHT + SD_DAY }, { "noon", NOW + 4 * SD_HOUR },
    { "tomorrow 9am", NOW + 25 * SD_HOUR }, { "14:30", NOW + 23400 }, { "12 AM", MIDNIGHT + SD_DAY },
    { "7:00", NOW + 23 * SD_HOUR }, { "2027-01-15", MIDNIGHT }, { "2027/1/15 8:00", NOW },
    { "2027-01-15T08:00:01", NOW + 1 },
    { "", REFUSED }, { "01/02/2027", REFUSED }, { "2027-02-30", REFUSED }, { "25:00", REFUSED },
    { "now+", REFUSED }, { "soon", REFUSED },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    {
      g_autoptr (GError) error = NULL;
      gint64 time = 0;

      sd_parse_time (readings[i].text, NOW, &time, &error);
      check (&readings[i], time, error);
    }
}

static void
test_format (void)
{
  assert_takes (sd_format_duration (0), "0s");
  assert_takes (sd_format_duration (7830), "2h 10m");
  assert_takes (sd_format_duration (SD_DAY + 59), "1d");
  assert_appends (sd_append_clock (out, SD_DAY + 7384), "1-02:03:04");
  assert_takes (sd_format_size (0), "0");
  assert_takes (sd_format_size (0.5), "512K");
  assert_takes (sd_format_size (1000), "1000M");
  assert_takes (sd_format_size (1536), "1.5G");
  assert_takes (sd_format_size (256000), "250G");
  assert_takes (sd_format_size (1024 * 1024 - 1), "1T");
  assert_takes (sd_format_time (NOW + 60, NOW), "08:01");
  assert_takes (sd_format_time (NOW - SD_DAY, NOW), "Jan 14 08:00");
  assert_takes (sd_format_time (NOW + 365 * SD_DAY, NOW), "2028-01-15");
  assert_appends (sd_append_timestamp (out, NOW), "2027-01-15T08:00:00");
}

int
main (int argc, char **argv)
{
  g_setenv ("TZ", "UTC", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/units/parse-duration", test_parse_duration);
  g_test_add_func ("/units/parse-size", test_parse_size);
  g_test_add_func ("/units/parse-time", test_parse_time);
  g_test_add_func ("/units/format", test_format);
  return g_test_run ();
}
