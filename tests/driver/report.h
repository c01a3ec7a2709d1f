/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the driver prints. Each function adds members to the JSON object that @out has open. */
#pragma once

#include "core/actions/deed.h"
#include "core/actions/preview.h"

/* A NULL @text is null. */
void report_text (GString *out, const char *key, const char *text);
void report_number (GString *out, const char *key, double number);
void report_plan (GString *out, const SdPreview *preview, GPtrArray *orders);
void report_deeds (GString *out, GPtrArray *deeds);
/* The ids of all actions, each with those of its fields. */
void report_actions (GString *out);
