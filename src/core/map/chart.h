/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the node map shows: which cells, in which bands, and the shade of each. */
#pragma once

#include "core/map/grid.h"
#include "core/snapshot.h"

#define SD_RAMP_STEPS 6
#define SD_CATEGORIES 8

typedef enum
{
  SD_SHADE_RAMP, /* SD_RAMP_STEPS of them, from none to all */
  SD_SHADE_CATEGORY = SD_SHADE_RAMP + SD_RAMP_STEPS,
  SD_SHADE_OTHER = SD_SHADE_CATEGORY + SD_CATEGORIES,
  SD_SHADE_NOTHING, /* does not apply, or is not known */
  SD_SHADE_RESERVED,
  SD_SHADE_WARNING,
  SD_SHADE_BAD,
  SD_N_SHADES
} SdShade;

/* So that colour is never the only sign of trouble. */
typedef enum
{
  SD_MARK_NONE,
  SD_MARK_RESERVED,
  SD_MARK_DRAINED,
  SD_MARK_DOWN,
  SD_N_MARKS
} SdMark;

typedef struct
{
  const char *id;
  const char *title; /* untranslated */
} SdChartChoice;

/* Each ends with a NULL id; the first is the default. */
extern const SdChartChoice sd_chart_colourings[], sd_chart_groupings[];

typedef struct
{
  SdSnapshot *snapshot;
  GPtrArray *cells; /* SdNodes; one in several partitions can be there more than once */
  GArray *bands;
  guint8 *shades;                  /* by the node's place in the snapshot */
  const char *legend[SD_N_SHADES]; /* NULL for those not in use */
  gboolean marks[SD_N_MARKS];      /* which are in use */
  GStringChunk *texts;
} SdChart;

SdChart *sd_chart_new (const SdSnapshot *snapshot, const char *colouring, const char *grouping);
void sd_chart_free (SdChart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SdChart, sd_chart_free)

SdMark sd_node_mark (const SdNode *node);
/* Two lines, for the pointer's place. */
char *sd_node_describe (const SdNode *node);
