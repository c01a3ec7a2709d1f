/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/history.h"

#include "core/error.h"

#include <glib/gi18n.h>

#define FIRST_WINDOW 120
#define MOST_GROWTH 16
/* The first rows should come at once; later windows are larger, since each costs a merge. */
#define FIRST_RECORDS 1000
#define MOST_RECORDS 30000
#define LARGE_WINDOW 2000
/* The controller's reports can reach the database this much after a job's end. */
#define OVERLAP 120

static gint64
now (void)
{
  return g_get_real_time () / G_USEC_PER_SEC;
}

SdHistoryLoad *
sd_history_load_new (gint64 since, gint64 until, const char *users, const char *accounts)
{
  SdHistoryLoad *self = g_new (SdHistoryLoad, 1);

  until = MIN (until, now ());
  *self = (SdHistoryLoad){ CLAMP (since, 1, until - 1),
                           until,
                           g_strdup (users),
                           g_strdup (accounts),
                           until,
                           FIRST_WINDOW,
                           G_MAXINT32,
                           sd_records_new (0),
                           .settled = until };
  return self;
}

void
sd_history_load_free (SdHistoryLoad *self)
{
  g_clear_object (&self->second);
  g_ptr_array_unref (self->records);
  g_free (self->users);
  g_free (self->accounts);
  g_free (self);
}

gboolean
sd_history_load_is_whole (const SdHistoryLoad *self)
{
  return self->reached <= self->since;
}

/* Takes the floating @values. Returns how many records came, or -1. */
static int
load (SdHistoryLoad *self, GVariant *values, SdAgent *agent, GCancellable *cancellable,
      GError **error)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (values);
  g_autofree char *object = g_variant_print (owned, FALSE);
  g_autoptr (GPtrArray) old = NULL;
  g_autoptr (GPtrArray) more = NULL;
  SdFetched fetched = { 0 };

  if (!sd_agent_fetch (agent, &(SdRequest){ SD_SOURCE_HISTORY, .object = object }, &fetched,
                       cancellable))
    {
      g_propagate_error (error, fetched.error);
      return -1;
    }
  if ((more = fetched.records)->len)
    self->records = sd_records_merge (old = self->records, more, NULL);
  return more->len;
}

static int
load_window (SdHistoryLoad *self, gint64 since, gint64 until, gboolean running, SdAgent *agent,
             GCancellable *cancellable, GError **error)
{
  g_autofree char *from = g_strdup_printf ("%" G_GINT64_FORMAT, since);
  g_autofree char *to = g_strdup_printf ("%" G_GINT64_FORMAT, until);
  const char *const pairs[][2] = { { "since", from },
                                   { "until", to },
                                   { "running", running ? "1" : NULL },
                                   { "users", self->users },
                                   { "accounts", self->accounts } };
  GVariantBuilder values;

  g_variant_builder_init (&values, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (pairs[i][1])
      g_variant_builder_add (&values, "{ss}", pairs[i][0], pairs[i][1]);
  return load (self, g_variant_builder_end (&values), agent, cancellable, error);
}

/* The site's MaxQueryTimeRange is not told to everyone, so it is found by trying. */
static gboolean
narrow (SdHistoryLoad *self, const GError *failure, gint64 width)
{
  if (!g_error_matches (failure, SD_ERROR, SD_ERROR_TOO_WIDE) || width <= 1)
    return FALSE;
  self->widest = width / 2;
  self->window = MIN (self->window, self->widest);
  return TRUE;
}

/* The window before the one that is being loaded. slurmdbd makes one query for each job's steps
 * and mostly waits for the answers, so two windows take little longer than one. */
typedef struct
{
  SdHistoryLoad *load;
  SdAgent *agent;
  GCancellable *cancellable;
} Twin;

static gpointer
load_twin (gpointer data)
{
  Twin *twin = data;

  return GINT_TO_POINTER (load_window (twin->load, twin->load->since, twin->load->until, FALSE,
                                       twin->agent, twin->cancellable, NULL)
                          >= 0);
}

gboolean
sd_history_load_earlier (SdHistoryLoad *self, SdAgent *agent, GCancellable *cancellable,
                         GError **error)
{
  gint64 left = self->reached - self->since;
  gint64 width = MIN (self->window, self->second ? (left + 1) / 2 : left),
         since = self->reached - width,
         wanted = CLAMP (2 * self->records->len, FIRST_RECORDS, MOST_RECORDS);
  g_autoptr (SdHistoryLoad) before = self->second && since > self->since
                                         ? sd_history_load_new (MAX (since - width, self->since),
                                                                since, self->users, self->accounts)
                                         : NULL;
  Twin twin = { before, self->second, cancellable };
  GThread *thread = before ? g_thread_new ("history", load_twin, &twin) : NULL;
  g_autoptr (GError) failure = NULL;
  g_autoptr (GPtrArray) old = NULL;
  int count = load_window (self, since, self->reached, self->reached == self->until, agent,
                           cancellable, &failure);
  /* If only the twin fails, its window is simply the next. */
  gboolean both = thread && g_thread_join (thread);

  if (narrow (self, failure, width))
    return TRUE;
  if (failure)
    {
      g_clear_object (&self->second);
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (both)
    self->records = sd_records_merge (old = self->records, before->records, NULL);
  self->reached = both ? before->since : since;
  self->window
      = CLAMP (MIN (width * MOST_GROWTH, width * wanted / MAX (count, 1)), 1, self->widest);
  if (count < LARGE_WINDOW || sd_history_load_is_whole (self))
    g_clear_object (&self->second);
  else if (!self->second)
    self->second = sd_agent_new (sd_agent_place (agent));
  return TRUE;
}

gboolean
sd_history_load_later (SdHistoryLoad *self, SdAgent *agent, GCancellable *cancellable,
                       GError **error)
{
  gint64 since = MAX (self->settled - MIN (OVERLAP, self->widest / 2), self->since),
         until = MIN (now (), since + self->widest);
  g_autoptr (GError) failure = NULL;

  load_window (self, since, until, TRUE, agent, cancellable, &failure);
  if (narrow (self, failure, until - since))
    return sd_history_load_later (self, agent, cancellable, error);
  if (failure)
    {
      self->failed = now ();
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  self->until = MAX (self->until, until);
  /* After an outage the controller has yet to deliver the jobs that ended during it. */
  if (now () > self->failed + OVERLAP)
    self->settled = until;
  return TRUE;
}

gboolean
sd_history_load_job (SdHistoryLoad *self, const char *id, SdAgent *agent, GCancellable *cancellable,
                     GError **error)
{
  return load (self, g_variant_new_parsed ("{'job': %s}", id), agent, cancellable, error) >= 0;
}

static gboolean
parse_past_time (const char *text, gint64 moment, gint64 *time, GError **error)
{
  g_autoptr (GRegex) span = g_regex_new ("^\\s*(\\d.*[a-z])(?<!am|pm)(?<!ago)(?:\\s+ago)?\\s*$",
                                         G_REGEX_CASELESS, 0, NULL);
  g_autofree char *relative = g_regex_replace (span, text, -1, 0, "now-\\1", 0, NULL);

  if (sd_parse_time (relative, moment, time, NULL) && *time <= moment)
    return TRUE;
  if (!sd_parse_time (text, moment, time, error))
    return FALSE;
  /* A bare time of day is the latest such, and not the next. */
  return !g_regex_match_simple ("^\\s*(\\d\\d?(:|\\s*[ap]m)|noon|midnight)", text, G_REGEX_CASELESS,
                                0)
         || sd_parse_time (text, moment - SD_DAY, time, error);
}

gboolean
sd_parse_range (const char *since_text, const char *until_text, gint64 *since, gint64 *until,
                GError **error)
{
  *until = now ();
  if (until_text && !parse_past_time (until_text, now (), until, error))
    return FALSE;
  *since = MIN (*until, now ()) - 7 * SD_DAY;
  if (since_text && !parse_past_time (since_text, now (), since, error))
    return FALSE;
  return *since <= MIN (*until, now ())
         || sd_fail (error, SD_ERROR_INVALID,
                     _ ("The range starts after its end, or in the future."));
}
