/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The way to one host: all lanes share a connection, and this decides when to make another. */
#pragma once

#include "client/connection.h"

#define SD_TYPE_LINK (sd_link_get_type ())
G_DECLARE_FINAL_TYPE (SdLink, sd_link, SD, LINK, GObject)

/* Does nothing until a connection is wanted. */
SdLink *sd_link_new (const SdLogin *login);
const SdLogin *sd_link_login (SdLink *self);

/* A reference to the connection; or why the last one ended, if it is too soon for another. */
SdConnection *sd_link_connect (SdLink *self, GError **error);
gboolean sd_link_is_up (SdLink *self);
/* The user asks for another try. */
void sd_link_retry (SdLink *self);
