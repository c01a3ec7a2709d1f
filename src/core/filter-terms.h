/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cuts a filter's text into terms, without judging their values. */
#pragma once

#include "core/page.h"

typedef enum
{
  SD_IS,
  SD_ABOVE,
  SD_BELOW,
  SD_AT_LEAST,
  SD_AT_MOST
} SdRelation;

typedef struct
{
  gsize start, end; /* in the text */
  gboolean negated;
  const SdColumn *column; /* NULL for a plain word */
  gboolean hosts;         /* the values are host lists */
  SdRelation relation;
  GPtrArray *values; /* without their quotes */
} SdTerm;

/* An array of SdTerms. After a mistake it holds those before it. */
GArray *sd_terms_parse (const SdPage *page, const char *text, GError **error);
