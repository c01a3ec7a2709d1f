/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The column table. One entry drives cells, sorting, the filter, the chooser and export. */
#pragma once

#include "core/snapshot.h"

#include <math.h>

typedef enum
{
  SD_KIND_TEXT,
  SD_KIND_LIST,  /* comma-separated */
  SD_KIND_HOSTS, /* a host list */
  /* The rest are numbers. */
  SD_KIND_COUNT,
  SD_KIND_DECIMAL,
  SD_KIND_PERCENT,
  SD_KIND_SIZE,     /* MiB */
  SD_KIND_DURATION, /* seconds */
  SD_KIND_TIME,     /* epoch seconds */
  SD_KIND_FLAG,
} SdKind;

#define SD_KIND_IS_NUMBER(kind) ((kind) >= SD_KIND_COUNT)

/* One row's value in one column. It is reused from row to row, by one thread. */
typedef struct
{
  const SdSnapshot *snapshot;
  gint64 now;
  struct SdBriefs *briefs; /* optional: what is known of why jobs wait */
  gboolean brief;          /* labels are for the screen, so that very long ones can be cut */

  /* Set by sd_cell_get(), in no language: filters and exports are the same for everyone. */
  double number;    /* NAN is unknown, INFINITY unlimited; the order of a ranked text */
  const char *text; /* NULL is unknown */
  const char *term; /* what the filter calls this value, where that is not the text */
  GString *scratch; /* room for a text that no record holds */

  /* Also set by sd_cell_show(), which has all texts in the user's language. */
  GString *label;
  double fraction; /* of a bar; NAN for none */
  SdTone tone;
  gboolean marked; /* the tone's mark comes before the label */
} SdCell;

enum
{
  SD_COLUMN_SHOWN = 1 << 0,    /* by default */
  SD_COLUMN_SEARCHED = 1 << 1, /* by the filter's plain words */
  SD_COLUMN_RANKED = 1 << 2,   /* a text that sorts by the cell's number */
  SD_COLUMN_FACET = 1 << 3,    /* has a drop-down beside the filter */
  SD_COLUMN_EXPANDS = 1 << 4,  /* takes spare width */
};

typedef struct
{
  const char *id;
  const char *title; /* untranslated */
  SdKind kind;
  int width; /* in digits */
  guint flags;

  /* The value is either a member of the row, named with SD_MEMBER, or computed by @get. */
  gsize offset;
  SdStore store;
  void (*get) (gconstpointer row, SdCell *cell);

  /* Optional. @show amends the usual label; @explain writes a tooltip; @match accepts further
   * names for the value. All three find the value in the cell. */
  void (*show) (gconstpointer row, SdCell *cell);
  void (*explain) (gconstpointer row, const SdCell *cell, GString *out);
  gboolean (*match) (gconstpointer row, const char *folded);
  /* Optional, where the values are a fixed set: a filter for any other is a mistake. */
  gboolean (*knows) (const char *folded);
} SdColumn;

/* clang-format off */
#define SD_MEMBER(Type, member) \
  .offset = offsetof (Type, member), \
  .store = _Generic (((Type *) NULL)->member, \
                     const char *: SD_STORE_TEXT, gint64: SD_STORE_LONG, gint32: SD_STORE_INT)
/* clang-format on */

void sd_cell_init (SdCell *cell, const SdSnapshot *snapshot, gint64 now);
void sd_cell_clear (SdCell *cell);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SdCell, sd_cell_clear)

void sd_cell_get (SdCell *cell, const SdColumn *column, gconstpointer row);
/* Gets the value and makes its label: one line of plain text. */
void sd_cell_show (SdCell *cell, const SdColumn *column, gconstpointer row);

/* The value that is in the cell, as the filter takes it; NULL where it is unknown or empty. */
char *sd_cell_term (const SdCell *cell, const SdColumn *column);

/* For getters: a record's number, with SD_UNKNOWN and SD_UNLIMITED turned into the cell's own. */
double sd_number (gint64 value);
void sd_append_number (GString *out, SdKind kind, double number, gint64 now);
/* For @show: "12 / 64" over a bar, or nothing where there is none of the resource. */
void sd_cell_show_share (SdCell *cell, SdKind kind, double part, gint64 whole);
void sd_cell_show_state (SdCell *cell, const SdState *state);
/* For a column whose text is a job's state. */
void sd_column_show_job_state (gconstpointer row, SdCell *cell);
/* For @show: leaves a zero or an unknown value blank, where it only means "does not apply". */
void sd_cell_show_if_any (gconstpointer row, SdCell *cell);
