/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two panes of text about a job: its script, and its processes on a node. */
#pragma once

#include "gui/details/text-pane.h"

SdTextPane *sd_script_pane_new (SdContext *context);
/* @job_id is 0 for no job. */
void sd_script_pane_show (SdTextPane *pane, int job_id, gint64 submit, const char *work_dir);

SdTextPane *sd_processes_pane_new (SdContext *context);
/* @job is NULL for none. */
void sd_processes_pane_show (SdTextPane *pane, const SdJob *job);
