/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the map's shades and marks mean, in translated words. */
#pragma once

#include "core/map/chart.h"

const char *sd_mark_label (SdMark mark);
/* What follows "100 %" in the legend; NULL for a colouring that has no ramp. */
const char *sd_ramp_subject (const char *colouring);
/* How many nodes have each shade and mark, for screen readers. */
char *sd_chart_describe (const SdChart *self, const char *colouring);
