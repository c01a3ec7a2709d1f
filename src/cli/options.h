/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command line. */
#pragma once

#include "client/place.h"
#include "core/export.h"

typedef struct
{
  const SdPage *page; /* to open or to export */
  gboolean export;
  gboolean version;
  gboolean all;
  gboolean read_only;
  char *filter; /* never NULL, and valid for the page */
  char *columns;
  gint64 since, until; /* for the page "history" */
  char *why;           /* the job to explain */
  GVariant *shape;     /* for the page "room" */
  SdPlace *place;
  SdFormat format;
  int refresh; /* 0 where not given */
} SdOptions;

/* Prints the help and exits for --help. */
gboolean sd_options_parse (SdOptions *self, int argc, char **argv, GError **error);
void sd_options_clear (SdOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SdOptions, sd_options_clear)
