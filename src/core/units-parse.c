/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/error.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A comma is a decimal one too, but not before three digits, where it may group thousands. */
#define DECIMAL "(\\d{1,12}(?:\\.\\d+|,\\d\\d?(?!\\d))?|\\.\\d+)"
#define LONGEST_DURATION (100.0 * 365 * SD_DAY)

/* Group @index of a match; groups that took no part are empty. */
typedef struct
{
  GStrv groups;
} Match;

static void
match_clear (Match *self)
{
  g_clear_pointer (&self->groups, g_strfreev);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Match, match_clear)

/* Lower case, with plain spaces for the no-break and narrow ones of pasted text. */
static char *
simplify (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *plain = g_string_new (NULL);

  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    g_string_append_unichar (plain,
                             g_unichar_isspace (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at));
  return g_string_free (g_string_ascii_down (plain), FALSE);
}

static gboolean
match (Match *self, const char *pattern, const char *text)
{
  g_autofree char *whole = g_strconcat ("^\\s*(?:", pattern, ")\\s*$", NULL);
  g_autofree char *lower = simplify (text);
  g_autoptr (GRegex) regex = g_regex_new (whole, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) info = NULL;

  match_clear (self);
  if (g_regex_match (regex, lower, 0, &info))
    self->groups = g_match_info_fetch_all (info);
  return self->groups != NULL;
}

static const char *
group (const Match *self, guint index)
{
  return index < g_strv_length (self->groups) ? self->groups[index] : "";
}

static double
number (const Match *self, guint index)
{
  g_autofree char *text = g_strdelimit (g_strdup (group (self, index)), ",", '.');

  return g_ascii_strtod (text, NULL);
}

/* "1h 30m", "2 days". Returns -1 for anything else. */
static double
spelled_seconds (const char *text)
{
  static const struct
  {
    const char *pattern;
    int seconds;
  } units[] = {
    { "w|weeks?", 7 * SD_DAY },        { "d|days?", SD_DAY },     { "h|hrs?|hours?", SD_HOUR },
    { "m|mins?|minutes?", SD_MINUTE }, { "s|secs?|seconds?", 1 },
  };
  g_autoptr (GString) pattern = g_string_new ("(?=\\S)");
  g_auto (Match) found = { 0 };
  double seconds = 0;

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    g_string_append_printf (pattern, "(?:" DECIMAL "\\s*(?:%s)\\s*)?", units[i].pattern);
  if (!match (&found, pattern->str, text))
    return -1;
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    seconds += number (&found, i + 1) * units[i].seconds;
  return seconds;
}

gboolean
sd_parse_duration (const char *text, gint64 *seconds, GError **error)
{
  g_auto (Match) found = { 0 };
  double total;

  if (match (&found, "unlimited|infinite", text))
    {
      *seconds = SD_UNLIMITED;
      return TRUE;
    }
  if (match (&found, "(\\d+)-(\\d+)(?::(\\d+)(?::(\\d+))?)?", text)
      || match (&found, "()(\\d+):(\\d+):(\\d+)", text)
      || match (&found, "()()(\\d+)(?::(\\d+))?", text))
    total = number (&found, 1) * SD_DAY + number (&found, 2) * SD_HOUR
            + number (&found, 3) * SD_MINUTE + number (&found, 4);
  else if ((total = spelled_seconds (text)) < 0)
    return sd_fail (
        error, SD_ERROR_INVALID,
        _ ("“%s” is not a duration. Try 90 (minutes), 1:30:00, 2-0 (days-hours) or 2h."), text);
  if (total > LONGEST_DURATION)
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is more than 100 years."), text);
  *seconds = llround (total);
  return TRUE;
}

gboolean
sd_parse_size (const char *text, double *mib, GError **error)
{
  static const char units[] = "kmgtp";
  g_auto (Match) found = { 0 };

  if (!match (&found, DECIMAL "\\s*(?:([kmgtp])(?:i?b)?)?", text))
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not a size. Try 500M, 4G or 1.5T."), text);
  *mib = number (&found, 1);
  if (*group (&found, 2))
    *mib *= pow (1024, strchr (units, *group (&found, 2)) - units - 1);
  return *mib < 1e12 || sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is too large."), text);
}

gboolean
sd_parse_number (const char *text, double *value, GError **error)
{
  g_auto (Match) found = { 0 };

  if (!match (&found, "([-+]?" DECIMAL ")\\s*%?", text))
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not a number."), text);
  *value = number (&found, 1);
  return TRUE;
}

gboolean
sd_parse_flag (const char *text, gboolean *flag, GError **error)
{
  g_auto (Match) found = { 0 };

  if (!match (&found, "(yes|true|on|1)|no|false|off|0", text))
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is neither yes nor no."), text);
  *flag = *group (&found, 1) != '\0';
  return TRUE;
}

/* Seconds into the day, or -1. */
static int
time_of_day (const char *text)
{
  g_auto (Match) found = { 0 };
  int hour;

  if (match (&found, "|midnight|(noon)", text))
    return *group (&found, 1) ? 12 * SD_HOUR : 0;
  if (!match (&found, "(1[0-2]|0?[1-9])(?::([0-5]\\d)(?::([0-5]\\d))?)?\\s*([ap])m", text)
      && !match (&found, "([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?", text))
    return -1;
  hour = number (&found, 1);
  if (*group (&found, 4))
    hour = hour % 12 + (*group (&found, 4) == 'p' ? 12 : 0);
  return hour * SD_HOUR + (int) number (&found, 2) * SD_MINUTE + (int) number (&found, 3);
}

static gboolean
at_time_of_day (const GDate *date, const char *text, gint64 *time)
{
  int seconds = time_of_day (text);
  g_autoptr (GDateTime) moment
      = seconds < 0 ? NULL
                    : g_date_time_new_local (g_date_get_year (date), g_date_get_month (date),
                                             g_date_get_day (date), seconds / SD_HOUR,
                                             seconds / SD_MINUTE % 60, seconds % 60);

  if (moment)
    *time = g_date_time_to_unix (moment);
  return moment != NULL;
}

static gboolean
parse_calendar_time (const char *text, gint64 now, gint64 *time)
{
  g_auto (Match) found = { 0 };
  GDate date;

  g_date_clear (&date, 1);
  g_date_set_time_t (&date, now);
  if (match (&found, "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)(?:(?:t|\\s+)(.+))?", text))
    {
      if (number (&found, 1) < 1970
          || !g_date_valid_dmy (number (&found, 3), number (&found, 2), number (&found, 1)))
        return FALSE;
      g_date_set_dmy (&date, number (&found, 3), number (&found, 2), number (&found, 1));
      return at_time_of_day (&date, group (&found, 4), time);
    }
  if (match (&found, "(?:today|(tomorrow)|(yesterday))\\s*(.*)", text))
    {
      g_date_add_days (&date, *group (&found, 1) != '\0');
      g_date_subtract_days (&date, *group (&found, 2) != '\0');
      return at_time_of_day (&date, group (&found, 3), time);
    }
  if (match (&found, "", text) || !at_time_of_day (&date, text, time))
    return FALSE;
  /* As in Slurm, a time of day that has passed means tomorrow's. */
  g_date_add_days (&date, *time < now);
  return at_time_of_day (&date, text, time);
}

gboolean
sd_parse_time (const char *text, gint64 now, gint64 *time, GError **error)
{
  g_auto (Match) found = { 0 };

  if (match (&found, "now(?:\\s*([-+])\\s*(?:(\\d+)|(.+)))?", text))
    {
      double offset = *group (&found, 3) ? spelled_seconds (group (&found, 3)) : number (&found, 2);

      if (offset >= 0 && offset <= LONGEST_DURATION)
        {
          *time = MAX (now + llround (*group (&found, 1) == '-' ? -offset : offset), 1);
          return TRUE;
        }
    }
  else if (parse_calendar_time (text, now, time))
    return TRUE;
  else if (match (&found, "\\d\\d?[/.]\\d\\d?([/.]\\d+)?.*", text))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("In “%s” the day and the month could be either way round. Write the year "
                       "first, as in 2027-01-31."),
                    text);
  return sd_fail (error, SD_ERROR_INVALID,
                  _ ("“%s” is not a time. Try now+2hours, tomorrow, 14:30 or 2027-01-31 14:30."),
                  text);
}
