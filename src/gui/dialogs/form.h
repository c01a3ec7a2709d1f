/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A form made from a field table. Emits "changed". */
#pragma once

#include "client/settings.h"
#include "core/actions/field.h"

#include <gtk/gtk.h>

#define SD_TYPE_FORM (sd_form_get_type ())
G_DECLARE_FINAL_TYPE (SdForm, sd_form, SD, FORM, GtkBox)

/* With @edits, only what the user changes has a value. */
void sd_form_build (SdForm *self, const SdField *fields, gboolean edits, SdSettings *settings);
/* Fills in the present values, an a{ss}, except where the user has typed already. */
void sd_form_set_present (SdForm *self, GVariant *values);
/* Types the values of an a{ss} in, as the user would. */
void sd_form_propose (SdForm *self, GVariant *values);
/* Returns the a{ss} to send. Mistakes are marked in place and left out, and make @valid FALSE. */
GVariant *sd_form_values (SdForm *self, gint64 now, gboolean *valid);
/* The translated label of the first field that sd_form_values() has marked, if More fields could
 * have put it out of sight; or NULL. */
const char *sd_form_hidden_mistake (SdForm *self);
/* The same labels' width for rows that others put above the form. */
GtkSizeGroup *sd_form_labels (SdForm *self);
void sd_form_focus (SdForm *self);
