/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the cells of the node map lie. All in whole pixels. */
#pragma once

#include <glib.h>

typedef struct
{
  int x, y, width, height;
} SdBox;

/* A run of cells under one heading. */
typedef struct
{
  const char *name;
  guint first, count;
  int top; /* of its first row; set by sd_grid_fit() */
} SdBand;

typedef struct
{
  int width, height;           /* the room there is */
  int heading;                 /* height of a band's heading */
  int tile_width, tile_height; /* the least that shows a name and bars */
  double zoom;                 /* 1 fits all cells into the room, if that can be done */
} SdGridRoom;

typedef struct
{
  SdBand *bands;
  guint n_bands;
  int columns;
  int step_x, step_y; /* from one cell to the next */
  int gap;
  int heading;
  int height;
  gboolean tiles;
} SdGrid;

/* The grid borrows @bands. */
SdGrid sd_grid_fit (SdBand *bands, guint n_bands, const SdGridRoom *room);
SdBox sd_grid_cell (const SdGrid *self, guint cell);
/* The cell at a point, or -1. */
int sd_grid_at (const SdGrid *self, int x, int y);
/* The cell that an arrow key leads to. */
guint sd_grid_move (const SdGrid *self, guint cell, int columns, int rows);
/* The rows of @band that reach between two heights: from @first up to, but without, @end. */
void sd_grid_rows (const SdGrid *self, const SdBand *band, int top, int bottom, int *first,
                   int *end);
