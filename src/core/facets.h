/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The values that a column has, for the drop-downs beside the filter. */
#pragma once

#include "core/view.h"

typedef struct
{
  char *term; /* for the filter */
  char *label;
  guint count;
} SdFacet;

/* SdFacets in the order of their labels, over all rows of the query's page, unfiltered. */
GPtrArray *sd_facets_count (const SdQuery *query, const SdSnapshot *snapshot,
                            const SdColumn *column);
