/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Colours for light and dark themes. The ramp has one hue and falls evenly in lightness, and the
 * categories are Okabe and Ito's, so both hold for colour-blind eyes. */
#pragma once

#include "core/map/chart.h"

#include <gdk/gdk.h>

GdkRGBA sd_tone_colour (SdTone tone, gboolean dark);
const char *sd_tone_mark (SdTone tone);
/* 0xRRGGBB */
guint32 sd_shade_rgb (SdShade shade, gboolean dark);
GdkRGBA sd_colour_from_rgb (guint32 rgb);
/* @part of @colour over the rest of @base. */
GdkRGBA sd_colour_mix (GdkRGBA colour, GdkRGBA base, double part);
/* Black or white, whichever shows better on @colour. */
GdkRGBA sd_colour_contrast (GdkRGBA colour);
