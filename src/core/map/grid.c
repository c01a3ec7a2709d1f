/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/map/grid.h"

#include <math.h>

#define SMALLEST_STEP 2
#define LARGEST_SQUARE 30
#define TALLEST_TILE 46

static int
count_rows (const SdGrid *self, const SdBand *band)
{
  return (band->count + self->columns - 1) / self->columns;
}

static SdGrid
lay_out (SdGrid grid, int width, int step_x, int step_y, gboolean tiles)
{
  grid.columns = MAX (width / step_x, 1);
  grid.step_x = tiles ? MAX (width / grid.columns, 1) : step_x;
  grid.step_y = step_y;
  grid.tiles = tiles;
  grid.gap = tiles ? 3 : step_y >= 12 ? 2 : step_y > SMALLEST_STEP;
  grid.height = 0;
  for (guint i = 0; i < grid.n_bands; i++)
    {
      grid.bands[i].top = grid.height + grid.heading;
      grid.height = grid.bands[i].top + count_rows (&grid, &grid.bands[i]) * step_y;
    }
  return grid;
}

static SdGrid
fit (SdGrid grid, const SdGridRoom *room)
{
  for (int step = MAX (TALLEST_TILE, room->tile_height); step >= room->tile_height; step--)
    if ((grid = lay_out (grid, room->width, MAX (room->tile_width, step * 3 / 2), step, TRUE))
            .height
        <= room->height)
      return grid;
  for (int step = LARGEST_SQUARE; step >= SMALLEST_STEP; step--)
    if ((grid = lay_out (grid, room->width, step, step, FALSE)).height <= room->height)
      break;
  return grid;
}

SdGrid
sd_grid_fit (SdBand *bands, guint n_bands, const SdGridRoom *room)
{
  SdGrid grid = fit ((SdGrid){ bands, n_bands, .heading = room->heading }, room);
  int step = ceil (grid.step_y * room->zoom);

  if (room->zoom <= 1)
    return grid;
  if (step <= LARGEST_SQUARE)
    return lay_out (grid, room->width, step, step, FALSE);
  step = CLAMP (step, room->tile_height, 2 * TALLEST_TILE);
  return lay_out (grid, room->width, MAX (room->tile_width, step * 3 / 2), step, TRUE);
}

static const SdBand *
band_of (const SdGrid *self, guint cell)
{
  guint low = 0, high = self->n_bands - 1;

  while (low < high)
    {
      guint middle = (low + high + 1) / 2;

      if (self->bands[middle].first <= cell)
        low = middle;
      else
        high = middle - 1;
    }
  return &self->bands[low];
}

SdBox
sd_grid_cell (const SdGrid *self, guint cell)
{
  const SdBand *band = band_of (self, cell);
  int index = cell - band->first;

  return (SdBox){ index % self->columns * self->step_x,
                  band->top + index / self->columns * self->step_y, self->step_x - self->gap,
                  self->step_y - self->gap };
}

int
sd_grid_at (const SdGrid *self, int x, int y)
{
  for (guint i = 0; x >= 0 && x < self->columns * self->step_x && i < self->n_bands; i++)
    {
      const SdBand *band = &self->bands[i];
      gint64 index = (gint64) (y - band->top) / self->step_y * self->columns + x / self->step_x;

      if (y >= band->top && index < band->count)
        return band->first + index;
    }
  return -1;
}

guint
sd_grid_move (const SdGrid *self, guint cell, int columns, int rows)
{
  const SdBand *band = band_of (self, cell), *last = &self->bands[self->n_bands - 1];
  int index = cell - band->first, row = index / self->columns + rows;

  if (!rows)
    return CLAMP ((int) cell + columns, 0, (int) (last->first + last->count) - 1);
  if (row < 0 ? band == self->bands : row >= count_rows (self, band) && band == last)
    return cell;
  if (row < 0)
    row = count_rows (self, --band) - 1;
  else if (row >= count_rows (self, band))
    {
      band++;
      row = 0;
    }
  return band->first + MIN ((guint) (row * self->columns + index % self->columns), band->count - 1);
}

void
sd_grid_rows (const SdGrid *self, const SdBand *band, int top, int bottom, int *first, int *end)
{
  *first = MAX (top - band->top, 0) / self->step_y;
  *end = bottom < band->top
             ? 0
             : MIN ((bottom - band->top) / self->step_y + 1, count_rows (self, band));
}
