/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How fresh the data on a page is, and what is wrong, in words. */
#pragma once

#include "core/view.h"

/* "Refreshed every 5s · 2 of 10,000 jobs", or "Updated 12:03:44" once a poll is overdue. @view may
 * be NULL. @intervals has the seconds between polls, by source. */
char *sd_status_line (const SdPage *page, const SdSnapshot *snapshot, const SdView *view,
                      gboolean everyone, guint selected, const guint *intervals);
/* The cause of a failed or overdue poll, with the age of the data; NULL when all is well.
 * @delay says what an overdue poll waits for, and is otherwise NULL. */
char *sd_status_trouble (const SdPage *page, const SdSnapshot *snapshot, gboolean everyone,
                         const char *delay);
