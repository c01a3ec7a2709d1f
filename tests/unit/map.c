/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/map/chart.h"
#include "core/text.h"
#include "samples.h"

static const SdGridRoom room = { 260, 500, 18, 60, 30, 1 };

static void
test_cells_fit_and_are_hit (void)
{
  static const guint counts[] = { 4, 30, 1000, 10000 };

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++)
    {
      SdBand bands[] = { { "c", 0, counts[i] - 3 }, { "g", counts[i] - 3, 3 } };
      SdGrid grid = sd_grid_fit (bands, 2, &room);

      g_assert_cmpint (grid.tiles, ==, counts[i] <= 30);
      for (guint cell = 0; cell < counts[i]; cell++)
        {
          SdBox box = sd_grid_cell (&grid, cell);

          g_assert_cmpint (box.x + box.width, <=, room.width);
          g_assert_cmpint (box.y + box.height, <=, room.height);
          g_assert_cmpint (sd_grid_at (&grid, box.x, box.y), ==, cell);
          g_assert_cmpint (sd_grid_at (&grid, box.x + box.width - 1, box.y + box.height - 1), ==,
                           cell);
        }
      g_assert_cmpint (sd_grid_at (&grid, 0, bands[1].top - 1), ==, -1);
      g_assert_cmpint (sd_grid_at (&grid, -1, bands[0].top), ==, -1);
      g_assert_cmpint (sd_grid_at (&grid, 0, grid.height), ==, -1);
    }
}

static void
test_zoom_ends_in_tiles (void)
{
  SdBand band = { "c", 0, 10000 };
  SdGridRoom closer = room;
  SdGrid grid = { 0 };

  for (; closer.zoom < 26; closer.zoom *= 1.5)
    {
      int before = grid.step_y;

      grid = sd_grid_fit (&band, 1, &closer);
      g_assert_cmpint (grid.step_y, >, before);
    }
  g_assert_true (grid.tiles);
}

static void
test_arrow_keys (void)
{
  SdBand bands[] = { { "c", 0, 5 }, { "g", 5, 2 } };
  SdGrid grid = sd_grid_fit (bands, 2, &room);

  g_assert_cmpint (grid.columns, ==, 3);
  g_assert_cmpuint (sd_grid_move (&grid, 0, -1, 0), ==, 0);
  g_assert_cmpuint (sd_grid_move (&grid, 1, 0, -1), ==, 1);
  g_assert_cmpuint (sd_grid_move (&grid, 2, 0, 1), ==, 4);
  g_assert_cmpuint (sd_grid_move (&grid, 4, 0, 1), ==, 6);
  g_assert_cmpuint (sd_grid_move (&grid, 5, 0, -1), ==, 3);
  g_assert_cmpuint (sd_grid_move (&grid, 6, 1, 0), ==, 6);
}

static char *
describe_bands (const char *grouping)
{
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autoptr (SdChart) chart = sd_chart_new (snapshot, "cpus", grouping);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < chart->bands->len; i++)
    sd_append_item (text, ", ", "%s %u", g_array_index (chart->bands, SdBand, i).name,
                    g_array_index (chart->bands, SdBand, i).count);
  return g_string_free (text, FALSE);
}

static void
test_groups (void)
{
  assert_takes (describe_bands ("name"), "c 5, g 1");
  assert_takes (describe_bands ("partition"), "cpu 4, gpu 2, no partition 1");
  assert_takes (describe_bands ("switch"), "no switch 6");
}

static void
test_shades (void)
{
  const guint8 expected[] = { SD_SHADE_RAMP + SD_RAMP_STEPS - 1,
                              SD_SHADE_RAMP + 3,
                              SD_SHADE_WARNING,
                              SD_SHADE_BAD,
                              SD_SHADE_RAMP,
                              SD_SHADE_RAMP + 3 };
  g_autoptr (SdSnapshot) snapshot = sample_snapshot ();
  g_autoptr (SdChart) cpus = sd_chart_new (snapshot, "cpus", "name");
  g_autoptr (SdChart) load = sd_chart_new (snapshot, "load", "name");
  g_autoptr (SdChart) users = sd_chart_new (snapshot, "user", "name");

  g_assert_cmpmem (cpus->shades, snapshot->n_nodes, expected, sizeof expected);
  g_assert_cmpstr (load->legend[load->shades[4]], ==, "unknown");
  g_assert_cmpstr (users->legend[users->shades[0]], ==, "bob");
  g_assert_cmpstr (users->legend[users->shades[1]], ==, "several users");
  g_assert_true (users->marks[SD_MARK_DOWN] && users->marks[SD_MARK_DRAINED]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/map/cells-fit-and-are-hit", test_cells_fit_and_are_hit);
  g_test_add_func ("/map/zoom-ends-in-tiles", test_zoom_ends_in_tiles);
  g_test_add_func ("/map/arrow-keys", test_arrow_keys);
  g_test_add_func ("/map/groups", test_groups);
  g_test_add_func ("/map/shades", test_shades);
  return g_test_run ();
}
