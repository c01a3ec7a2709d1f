/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Generic resources (gpu:a100:4(S:0-1)) and trackable resources (cpu=4,gres/gpu=1). */
#pragma once

#include <glib.h>

typedef struct
{
  char name[64];
  char type[128]; /* empty when untyped */
  gint64 count;
  gboolean consumable;
} SdGres;

/* Reads the next entry of a node's or a job's GRES list, and moves @list past it. */
gboolean sd_gres_next (const char **list, SdGres *gres);
/* How many of @name there are in @list: of one @type, or of all when that is NULL. */
gint64 sd_gres_count (const char *list, const char *name, const char *type);

/* The amount of @name, memory in MiB, or SD_UNKNOWN. */
gint64 sd_tres_count (const char *list, const char *name);
/* The untyped total where there is one, else the sum of the types, else SD_UNKNOWN. */
gint64 sd_tres_gpus (const char *list);
/* Appends the GPU types that a GRES or TRES list names, unless @types has them. */
void sd_gpu_types_add (GString *types, const char *list);
