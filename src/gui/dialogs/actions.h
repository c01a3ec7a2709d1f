/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starting an action: from a menu, or directly. */
#pragma once

#include "core/actions/pick.h"
#include "gui/context.h"

/* Opens the confirmation. @proposal is an optional a{ss} to put into its form. */
void sd_action_start (GtkWidget *parent, SdContext *context, const SdAction *action, SdPick *pick,
                      GVariant *proposal);

/* Offers to take back those of @deeds that can be. */
void sd_undo_start (GtkWidget *parent, SdContext *context, GPtrArray *deeds);
/* Why none of them can, in a few words; or NULL. */
const char *sd_undo_refusal (SdContext *context, GPtrArray *deeds);

/* Adds an item for each action on @pick's kind of target. The items keep @pick. */
void sd_menu_add_actions (GtkWidget *menu, GtkWidget *parent, SdContext *context, SdPick *pick);
/* The same for one action, or for undo if that is NULL. @refusal overrides its own. */
void sd_menu_add_action (GtkWidget *menu, GtkWidget *parent, SdContext *context, SdPick *pick,
                         const SdAction *action, const char *label, const char *refusal);
