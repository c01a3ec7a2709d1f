/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The user's language, and the plain English with C's numbers that programs get. */
#pragma once

#include <locale.h>

/* Finds the translations: in SDECK_LOCALE_DIR if that is set, or else where they are installed. */
void sd_language_init (void);
/* From now on, this process and the agents that it starts write plainly. */
void sd_language_drop (void);
/* Makes this thread write plainly, until the result is passed to uselocale(). */
locale_t sd_language_suspend (void);
