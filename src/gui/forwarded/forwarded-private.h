/* SPDX-License-Identifier: GPL-2.0-or-later */
#pragma once

#include "gui/forwarded/forwarded.h"

#include <dlfcn.h>
#include <gdk/gdkx.h>

/* The library's own function of that name. */
#define SD_REAL(name) ((__typeof__ (&(name))) dlsym (RTLD_NEXT, #name))

/* Whether that is GTK's connection, open and forwarded. */
gboolean sd_forwarded_is (Display *display);
void sd_forwarded_follow_pointer (void);
void sd_forwarded_follow_root (void);
