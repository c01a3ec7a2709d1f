/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The site's links to its own pages about a job or a node. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *cluster, *job, *user, *node; /* NULL for those that do not apply */
  gint64 start, end;                       /* epoch seconds; not above 0 for none */
} SdLinkValues;

/* Fills in {cluster}, {job}, {user}, {node}, {start}, {end}, {start_ms} and {end_ms}. NULL if the
 * template needs one that does not apply, or is not a web address. */
char *sd_site_link_fill (const char *template, const SdLinkValues *values);
