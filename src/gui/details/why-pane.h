/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why the selected job waits. Emits "answered" when there is a new answer. */
#pragma once

#include "core/answers/why.h"
#include "gui/context.h"

#define SD_TYPE_WHY_PANE (sd_why_pane_get_type ())
G_DECLARE_FINAL_TYPE (SdWhyPane, sd_why_pane, SD, WHY_PANE, GtkScrolledWindow)

SdWhyPane *sd_why_pane_new (SdContext *context);
/* @job is a waiting record of @snapshot, or NULL for none. */
void sd_why_pane_show (SdWhyPane *self, const SdJob *job, const SdSnapshot *snapshot);
/* NULL until the present job's is known. */
const SdWhy *sd_why_pane_answer (SdWhyPane *self);
/* Shows the sentence of @why, which may be NULL, loudly if the job will never start. */
void sd_why_label_set (GtkLabel *label, const SdWhy *why);
