/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/actions/field.h"

#include "core/error.h"
#include "core/hostlist.h"
#include "core/outcome.h"
#include "core/text.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <math.h>
#include <signal.h>
#include <string.h>

#define LONGEST_TEXT 1024

static char *
from_number (gint64 number)
{
  return number == SD_UNLIMITED ? g_strdup (SD_VALUE_UNLIMITED)
                                : g_strdup_printf ("%" G_GINT64_FORMAT, number);
}

static char *
invalid (GError **error, const char *format, const char *text)
{
  sd_fail (error, SD_ERROR_INVALID, format, text);
  return NULL;
}

static char *
parse_integer (const SdField *self, const char *text, GError **error)
{
  gint64 number;

  if (self->kind == SD_FIELD_LIMIT
      && (!g_ascii_strcasecmp (text, "unlimited") || !g_ascii_strcasecmp (text, "infinite")))
    return from_number (SD_UNLIMITED);
  if (!g_ascii_string_to_signed (text, 10, self->kind == SD_FIELD_SIGNED ? -G_MAXINT32 : 0,
                                 G_MAXUINT32 - 2, &number, NULL))
    return invalid (error,
                    self->kind == SD_FIELD_SIGNED
                        ? _ ("“%s” is not a whole number.")
                        : _ ("“%s” is not a whole number from 0 to about 4 billion."),
                    text);
  return g_strdup_printf ("%" G_GINT64_FORMAT, number);
}

static char *
parse_range (const char *text, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "-", 2);
  guint64 fewest, most;

  if (!g_ascii_string_to_unsigned (g_strstrip (ends[0]), 10, 1, G_MAXINT32, &fewest, NULL)
      || (ends[1]
          && !g_ascii_string_to_unsigned (g_strstrip (ends[1]), 10, fewest, G_MAXINT32, &most,
                                          NULL)))
    return invalid (error, _ ("“%s” is not a count. Try 2, or 2-4."), text);
  return g_strjoinv ("-", ends);
}

static char *
parse_duration (const char *text, GString *echo, GError **error)
{
  gint64 seconds;

  if (!sd_parse_duration (text, &seconds, error))
    return NULL;
  if (seconds == SD_UNLIMITED)
    g_string_append (echo, _ ("no limit"));
  else
    {
      /* Slurm keeps whole minutes. */
      seconds = (seconds + SD_MINUTE - 1) / SD_MINUTE * SD_MINUTE;
      sd_append_duration (echo, seconds);
      if (seconds > SD_DAY && seconds % SD_HOUR)
        sd_append_duration (g_string_append_c (echo, ' '), seconds % SD_HOUR);
    }
  return from_number (seconds);
}

static char *
parse_size (const char *text, GString *echo, GError **error)
{
  double mib;

  if (!sd_parse_size (text, &mib, error))
    return NULL;
  g_string_append_printf (echo, _ ("%'.0f MiB"), ceil (mib));
  return from_number (ceil (mib));
}

static char *
parse_time (const char *text, gint64 now, GString *echo, GError **error)
{
  g_autoptr (GDateTime) moment = NULL;
  g_autofree char *reading = NULL;
  gint64 time;

  if (!sd_parse_time (text, now, &time, error))
    return NULL;
  moment = g_date_time_new_from_unix_local (time);
  /* Translators: a strftime format, such as "Sun 31 Jan 2027, 14:00 CET". */
  reading = moment ? g_date_time_format (moment, _ ("%a %-d %b %Y, %H:%M %Z")) : NULL;
  g_string_append (echo, sd_or_empty (reading));
  return from_number (time);
}

static char *
parse_hosts (const char *text, GString *echo, GError **error)
{
  g_autoptr (GHashTable) names = sd_name_set_new ();

  if (g_ascii_strcasecmp (text, "ALL") == 0)
    return g_strdup ("ALL");
  if (!sd_hostlist_add_to (text, names, error))
    return NULL;
  g_string_append_printf (echo, ngettext ("%'u node", "%'u nodes", g_hash_table_size (names)),
                          g_hash_table_size (names));
  return sd_hostlist_from_set (names);
}

/* The spelling that the field's choices have for @text, or NULL. */
static char *
find_choice (const SdField *self, const char *text)
{
  g_auto (GStrv) choices = g_strsplit (sd_or_empty (self->choices), "|", -1);

  for (guint i = 0; choices[i]; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      return g_strdup (choices[i]);
  return NULL;
}

static char *
parse_list (const SdField *self, const char *text)
{
  g_auto (GStrv) members = g_strsplit_set (text, ", \t\r\n", -1);
  GString *list = g_string_new (NULL);

  for (guint i = 0; members[i]; i++)
    {
      g_autofree char *choice = find_choice (self, members[i]);

      if (*members[i])
        sd_append_item (list, ",", "%s", choice ? choice : members[i]);
    }
  return g_string_free (list, FALSE);
}

static void
append_missing (GString *changes, const char *from, const char *in, const char *sign)
{
  for (gsize length = 0; sd_list_next (&from, &length);)
    {
      g_autofree char *member = g_strndup (from, length);

      if (!sd_list_has (in, member))
        sd_append_item (changes, ",", "%s%s", sign, member);
    }
}

char *
sd_set_changes (const char *from, const char *to)
{
  GString *changes = g_string_new (NULL);

  append_missing (changes, to, from, "");
  append_missing (changes, from, to, "-");
  return g_string_free (changes, FALSE);
}

static char *
parse_set (const SdField *self, const char *text, const char *earlier)
{
  g_autofree char *list = parse_list (self, text);

  return sd_set_changes (sd_or_empty (earlier), list);
}

static char *
parse_choice (const SdField *self, const char *text, GError **error)
{
  char *choice = find_choice (self, text);

  return choice ? choice : invalid (error, _ ("“%s” is not one of the choices."), text);
}

int
sd_signal_number (const char *name)
{
  static const struct
  {
    const char *name;
    int number;
  } signals[] = {
    { "HUP", SIGHUP },   { "INT", SIGINT },   { "QUIT", SIGQUIT }, { "ABRT", SIGABRT },
    { "KILL", SIGKILL }, { "ALRM", SIGALRM }, { "TERM", SIGTERM }, { "USR1", SIGUSR1 },
    { "USR2", SIGUSR2 }, { "URG", SIGURG },   { "CONT", SIGCONT }, { "STOP", SIGSTOP },
    { "TSTP", SIGTSTP }, { "TTIN", SIGTTIN }, { "TTOU", SIGTTOU }, { "XCPU", SIGXCPU },
  };
  const char *bare = g_ascii_strncasecmp (name, "SIG", 3) == 0 ? name + 3 : name;
  guint64 number;

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    if (g_ascii_strcasecmp (signals[i].name, bare) == 0)
      return signals[i].number;
  return g_ascii_string_to_unsigned (name, 10, 1, NSIG - 1, &number, NULL) ? (int) number : 0;
}

char *
sd_field_parse (const SdField *self, const char *typed, const char *earlier, gint64 now,
                GString *echo, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));
  gboolean clearable = self->kind <= SD_FIELD_HOSTS || self->kind == SD_FIELD_SET;

  if (!*text && (self->flags & SD_FIELD_REQUIRED || !clearable))
    return invalid (error, "%s", _ ("This needs a value."));
  if (self->kind == SD_FIELD_TEXT && strlen (text) > LONGEST_TEXT)
    return invalid (error, _ ("This is longer than %s bytes."), G_STRINGIFY (LONGEST_TEXT));
  if (self->flags & SD_FIELD_SIGNAL && !sd_signal_number (text))
    return invalid (error, _ ("“%s” is not a signal."), text);
  switch (self->kind)
    {
    case SD_FIELD_LIST:
      return parse_list (self, text);
    case SD_FIELD_HOSTS:
      return *text ? parse_hosts (text, echo, error) : g_strdup ("");
    case SD_FIELD_NUMBER:
    case SD_FIELD_SIGNED:
    case SD_FIELD_LIMIT:
      return parse_integer (self, text, error);
    case SD_FIELD_RANGE:
      return parse_range (text, error);
    case SD_FIELD_DURATION:
      return parse_duration (text, echo, error);
    case SD_FIELD_SIZE:
      return parse_size (text, echo, error);
    case SD_FIELD_TIME:
      return parse_time (text, now, echo, error);
    case SD_FIELD_CHOICE:
      return parse_choice (self, text, error);
    case SD_FIELD_SET:
      return parse_set (self, text, earlier);
    default:
      return g_strdelimit (g_steal_pointer (&text), "\r\n", ' ');
    }
}

char *
sd_field_format (const SdField *self, const char *value)
{
  gint64 number = g_ascii_strtoll (value, NULL, 10);
  GString *text = g_string_new (NULL);

  if (self->kind > SD_FIELD_HOSTS && strcmp (value, SD_VALUE_UNLIMITED) == 0)
    g_string_append (text, "UNLIMITED");
  else if (self->kind == SD_FIELD_DURATION)
    sd_append_clock (text, number);
  else if (self->kind == SD_FIELD_TIME)
    sd_append_timestamp (text, number);
  else if (self->kind == SD_FIELD_SIZE && number)
    g_string_printf (text, "%" G_GINT64_FORMAT "%c", number % 1024 ? number : number / 1024,
                     number % 1024 ? 'M' : 'G');
  else
    g_string_append (text, value);
  return g_string_free (text, FALSE);
}

void
sd_field_append_argument (const SdField *self, const char *value, GString *command)
{
  gboolean on = strcmp (value, "1") == 0;
  g_autofree char *text
      = self->kind == SD_FIELD_SIZE ? g_strdup (value) : sd_field_format (self, value);
  g_autofree char *word = NULL;

  if (self->kind == SD_FIELD_FLAG && self->keyword)
    word = on && *self->keyword ? g_strdup (self->keyword) : NULL;
  else if (self->kind == SD_FIELD_FLAG && !(self->flags & SD_FIELD_DIGIT))
    word = g_strconcat (self->id, on ? "=YES" : "=NO", NULL);
  else if (self->kind == SD_FIELD_SET && self->keyword)
    for (gsize length = 0; sd_list_next (&value, &length);)
      {
        g_autofree char *change
            = g_strdup_printf ("%s%.*s", *value == '-' ? "" : "+", (int) length, value);

        sd_append_shell_word (command, change);
      }
  else
    word = self->keyword ? g_strconcat (self->keyword, text, NULL)
                         : g_strconcat (self->id, "=", text, NULL);
  if (word)
    sd_append_shell_word (command, word);
}

const SdField *
sd_fields_find (const SdField *fields, const char *id)
{
  for (; fields && fields->id; fields++)
    if (strcmp (fields->id, id) == 0)
      return fields;
  return NULL;
}
