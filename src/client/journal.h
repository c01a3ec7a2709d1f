/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The journal file: private to the user, and only ever appended to. These calls block. */
#pragma once

#include "core/actions/deed.h"

/* A later entry with the same id replaces the earlier one. */
gboolean sd_journal_append (GVariant *entry, GError **error);
/* Returns the SdDeeds, newest first, even with @error set: that then counts the damaged lines. */
GPtrArray *sd_journal_read (GError **error);
/* Adds the SdDeeds of a journal's text, which a NUL follows. Returns how many lines are damaged. */
guint sd_journal_parse (const char *text, gsize length, GPtrArray *deeds);
