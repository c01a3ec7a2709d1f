/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/names.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>

#define PATIENCE (300 * G_TIME_SPAN_MILLISECOND)
#define LOOKUPS_AT_ONCE 8
/* The pauses before asking again for a name that could not be had; each is twice the last. */
#define FIRST_PAUSE (2 * G_TIME_SPAN_SECOND)
#define LONGEST_PAUSE (10 * G_TIME_SPAN_MINUTE)

typedef struct
{
  guint32 id;
  gboolean group;
  char number[12];
  char *name; /* NULL until the first look-up has ended; @number if it found none */
  gint64 pause, ask_again;
} Name;

static GHashTable *names[2];
static GThreadPool *pool;
static GMutex lock;
static GCond arrived;
static gint64 patience;
static gboolean late;

/* Returns NULL for no name, and sets @broken if the directory admits that it has failed. */
static char *
look_up (const Name *name, gboolean *broken)
{
  for (gsize size = 4096;; size *= 4)
    {
      g_autofree char *buffer = g_malloc (size);
      struct passwd user, *found_user = NULL;
      struct group group, *found_group = NULL;
      int code = name->group ? getgrgid_r (name->id, &group, buffer, size, &found_group)
                             : getpwuid_r (name->id, &user, buffer, size, &found_user);

      *broken = code && code != ENOENT && code != ESRCH;
      if (code != ERANGE)
        return g_strdup (found_user ? user.pw_name : found_group ? group.gr_name : NULL);
    }
}

static void
resolve (gpointer data, gpointer unused)
{
  Name *name = data;
  gboolean broken;
  char *text = look_up (name, &broken);

  g_mutex_lock (&lock);
  /* A directory that is down may also just say that there is no such user. */
  name->pause = broken ? CLAMP (2 * name->pause, FIRST_PAUSE, LONGEST_PAUSE) : LONGEST_PAUSE;
  name->ask_again = g_get_monotonic_time () + name->pause;
  g_atomic_pointer_set (&name->name, text ? text : name->number);
  g_cond_broadcast (&arrived);
  g_mutex_unlock (&lock);
}

void
sd_names_begin (gboolean patient)
{
  if (!pool)
    {
      pool = g_thread_pool_new (resolve, NULL, LOOKUPS_AT_ONCE, FALSE, NULL);
      names[0] = g_hash_table_new (NULL, NULL);
      names[1] = g_hash_table_new (NULL, NULL);
    }
  patience = patient ? G_TIME_SPAN_HOUR : PATIENCE;
  late = FALSE;
}

gboolean
sd_names_were_late (void)
{
  return late;
}

static void
wait_for (const Name *name)
{
  gint64 began = g_get_monotonic_time ();

  g_mutex_lock (&lock);
  while (!name->name && g_cond_wait_until (&arrived, &lock, began + patience))
    continue;
  g_mutex_unlock (&lock);
  patience -= g_get_monotonic_time () - began;
}

static void
ask_again_if_due (Name *name)
{
  g_mutex_lock (&lock);
  if (name->name == name->number && name->ask_again < g_get_monotonic_time ())
    {
      name->ask_again = G_MAXINT64;
      g_thread_pool_push (pool, name, NULL);
    }
  g_mutex_unlock (&lock);
}

static const char *
get_name (guint32 id, gboolean group)
{
  Name *name = g_hash_table_lookup (names[group], GUINT_TO_POINTER (id));
  const char *text;

  if (!name)
    {
      name = g_new0 (Name, 1);
      name->id = id;
      name->group = group;
      g_snprintf (name->number, sizeof name->number, "%u", id);
      g_hash_table_insert (names[group], GUINT_TO_POINTER (id), name);
      g_thread_pool_push (pool, name, NULL);
    }
  if (!g_atomic_pointer_get (&name->name) && patience > 0)
    wait_for (name);
  text = g_atomic_pointer_get (&name->name);
  if (text == name->number)
    ask_again_if_due (name);
  late |= !text;
  return text ? text : name->number;
}

const char *
sd_user_name (guint32 uid)
{
  return get_name (uid, FALSE);
}

const char *
sd_group_name (guint32 gid)
{
  return get_name (gid, TRUE);
}
