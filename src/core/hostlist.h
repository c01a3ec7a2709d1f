/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's host lists, such as c[001-064],gpu7, and the ranges of array tasks. */
#pragma once

#include <glib.h>

typedef void (*SdHostFunc) (const char *name, gpointer data);

/* How many names there are, or -1 for a list with a mistake or beyond core/bounds.h. Commas, spaces
 * and line ends separate. */
int sd_hostlist_count (const char *list, GError **error);
/* Visits each name, or none if the list is refused. */
gboolean sd_hostlist_foreach (const char *list, SdHostFunc func, gpointer data, GError **error);
/* NULL if the list is empty or refused. */
char *sd_hostlist_first (const char *list);
/* Adds the names to a set that owns its keys. */
gboolean sd_hostlist_add_to (const char *list, GHashTable *set, GError **error);
GHashTable *sd_name_set_new (void);

/* Sorts a copy of @names and folds it into ranges. */
char *sd_hostlist_compress (const char *const *names, guint count);
char *sd_hostlist_from_set (GHashTable *set);

/* How many tasks "1-99:2,120%4" names, or -1 if that is no task list. */
gint64 sd_task_list_count (const char *list);
gboolean sd_task_list_has (const char *list, guint64 task);
/* The tasks that are in both; empty for none. */
char *sd_task_lists_intersect (const char *a, const char *b);
