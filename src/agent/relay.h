/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sdeck-agent --relay: runs the lanes of a window that is elsewhere, all over one connection. */
#pragma once

/* Returns when standard input closes. */
void sd_relay_run (int out);
