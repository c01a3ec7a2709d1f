/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "gui/palette.h"

/* clang-format off */
static const struct { guint32 light, dark; const char *mark; } tones[SD_N_TONES] = {
  [SD_TONE_PLAIN] =   { 0x2b7bd0, 0x62a0ea, "" },
  [SD_TONE_ACTIVE] =  { 0x2b7bd0, 0x62a0ea, "●" },
  [SD_TONE_WAITING] = { 0x6b7280, 0xa8adb5, "○" },
  [SD_TONE_PAUSED] =  { 0x8a5cb8, 0xc49be8, "◐" },
  [SD_TONE_GOOD] =    { 0x16875a, 0x4cc38a, "✓" },
  [SD_TONE_WARNING] = { 0xc77700, 0xf0a92e, "▲" },
  [SD_TONE_BAD] =     { 0xcc2f2f, 0xff7066, "✕" },
  [SD_TONE_MUTED] =   { 0x8b9099, 0x8b9099, "–" },
};

static const guint32 shades[2][SD_N_SHADES] = {
  { 0xdde7f1, 0xb1cfe9, 0x7fb2dd, 0x4f92cc, 0x2a6fb2, 0x124a85,
    0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0xf0e442, 0x44396b,
    0x9aa0a6, 0xebebe9, 0xc9b3e0, 0xf5b73d, 0xd43d3d },
  { 0x37404b, 0x2f5478, 0x336ea6, 0x4a8fd0, 0x78b3ea, 0xb5dafb,
    0x2b8fd0, 0xe69f00, 0x009e73, 0xcc79a7, 0x8fd0f5, 0xd55e00, 0xf0e442, 0x8674d6,
    0x7c8288, 0x383838, 0x80619f, 0xe0a030, 0xe04f4f },
};
/* clang-format on */

GdkRGBA
sd_colour_from_rgb (guint32 rgb)
{
  return (GdkRGBA){ (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0, 1 };
}

GdkRGBA
sd_tone_colour (SdTone tone, gboolean dark)
{
  return sd_colour_from_rgb (dark ? tones[tone].dark : tones[tone].light);
}

const char *
sd_tone_mark (SdTone tone)
{
  return tones[tone].mark;
}

guint32
sd_shade_rgb (SdShade shade, gboolean dark)
{
  return shades[dark != FALSE][shade];
}

GdkRGBA
sd_colour_mix (GdkRGBA colour, GdkRGBA base, double part)
{
  return (GdkRGBA){ base.red + (colour.red - base.red) * part,
                    base.green + (colour.green - base.green) * part,
                    base.blue + (colour.blue - base.blue) * part, 1 };
}

GdkRGBA
sd_colour_contrast (GdkRGBA colour)
{
  return sd_colour_from_rgb (
      0.3 * colour.red + 0.59 * colour.green + 0.11 * colour.blue > 0.52 ? 0x15181c : 0xffffff);
}
