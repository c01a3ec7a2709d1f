/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sends orders, in batches, and writes the journal. These calls block. */
#pragma once

#include "client/agent.h"
#include "core/actions/deed.h"

/* Shared with the main thread, through atomic operations. */
typedef struct
{
  gint sent;
  gint stop; /* set to send no further batch */
} SdProgress;

/* Returns an SdDeed per target. Nothing is ever sent twice. @journal_error does not stop it. */
GPtrArray *sd_run_orders (SdAgent *agent, GPtrArray *orders, const SdSession *session,
                          SdProgress *progress, GCancellable *cancellable, GError **journal_error);

/* Of more targets than this, none is read. */
#define SD_MOST_READ 1000

/* The a{ss} of the values that the targets of @order have in common. */
GVariant *sd_read_values (SdAgent *agent, const SdOrder *order, GCancellable *cancellable,
                          GError **error);
