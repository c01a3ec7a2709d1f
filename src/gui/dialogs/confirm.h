/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one dialog through which every change goes: it says what will happen, sends the orders, and
 * reports on each target. Emits "sending" just before it does. */
#pragma once

#include "core/actions/preview.h"
#include "gui/context.h"

#define SD_TYPE_CONFIRM (sd_confirm_get_type ())
G_DECLARE_FINAL_TYPE (SdConfirm, sd_confirm, SD, CONFIRM, GtkDialog)

/* @name, translated, is for the title bar and the status bar. */
SdConfirm *sd_confirm_new (GtkWidget *parent, SdContext *context, const char *name,
                           gboolean destructive);
/* Puts the caller's own controls under the title. */
void sd_confirm_set_controls (SdConfirm *self, GtkWidget *controls, gboolean shown);
/* Takes @orders, SdOrders. Unless @ready they are shown but cannot be sent. */
void sd_confirm_set_orders (SdConfirm *self, const SdPreview *preview, GPtrArray *orders,
                            gboolean ready);
/* Lists @items, rows of @page in the @columns named. @snapshot must keep them alive. */
void sd_confirm_list (SdConfirm *self, const SdPage *page, const char *columns,
                      const SdSnapshot *snapshot, GPtrArray *items);
void sd_confirm_complain (SdConfirm *self, const char *text);
/* Whether orders are under way or have taken effect, so that there is nothing left to change. */
gboolean sd_confirm_is_committed (SdConfirm *self);
