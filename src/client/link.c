/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "client/link.h"

#include "core/error.h"

#define LONGEST_PAUSE 15
/* A connection that ends sooner has not been worth its password. */
#define BRIEF G_TIME_SPAN_MINUTE

struct _SdLink
{
  GObject parent;
  SdLogin login;

  GMutex lock; /* for the rest */
  SdConnection *connection;
  guint failures;     /* in a row, before this connection */
  gboolean was_brief; /* the last one that was made */
  gboolean wanted;
};

G_DEFINE_TYPE (SdLink, sd_link, G_TYPE_OBJECT)

const SdLogin *
sd_link_login (SdLink *self)
{
  return &self->login;
}

static gboolean
is_brief (const SdConnectionState *state)
{
  return state->made && state->ended - state->made < BRIEF;
}

static SdConnectionState
get_state (SdLink *self)
{
  return self->connection ? sd_connection_state (self->connection) : (SdConnectionState){ 0 };
}

static gboolean
may_replace (SdLink *self, const SdConnectionState *state, GError **error)
{
  gint64 pause = MIN (1 << MIN (self->failures, 4), LONGEST_PAUSE) * G_TIME_SPAN_SECOND;

  if (self->wanted)
    return TRUE;
  if (state->end->code == SD_ERROR_LOGIN || (state->asked && is_brief (state) && self->was_brief))
    return sd_fail (error, SD_ERROR_LOGIN, "%s", state->end->message);
  return g_get_monotonic_time () - state->ended >= pause
         || sd_fail (error, state->end->code, "%s", state->end->message);
}

SdConnection *
sd_link_connect (SdLink *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  SdConnectionState state = get_state (self);

  if (state.end && !may_replace (self, &state, error))
    return NULL;
  if (state.end)
    {
      self->failures = state.made && !is_brief (&state) ? 0 : self->failures + 1;
      self->was_brief = state.made ? is_brief (&state) : self->was_brief;
      g_clear_object (&self->connection);
    }
  if (!self->connection)
    self->connection = sd_connection_new (&self->login);
  self->wanted = FALSE;
  return g_object_ref (self->connection);
}

gboolean
sd_link_is_up (SdLink *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  SdConnectionState state = get_state (self);

  return state.made && !state.end;
}

void
sd_link_retry (SdLink *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->wanted = get_state (self).end != NULL;
}

static void
sd_link_finalize (GObject *object)
{
  SdLink *self = SD_LINK (object);

  g_clear_object (&self->connection);
  g_free (self->login.host);
  g_free (self->login.agent);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (sd_link_parent_class)->finalize (object);
}

static void
sd_link_class_init (SdLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = sd_link_finalize;
}

static void
sd_link_init (SdLink *self)
{
  g_mutex_init (&self->lock);
}

SdLink *
sd_link_new (const SdLogin *login)
{
  SdLink *self = g_object_new (SD_TYPE_LINK, NULL);

  self->login = (SdLogin){ g_strdup (login->host), g_strdup (login->agent), login->graphical };
  return self;
}
