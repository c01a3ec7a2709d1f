/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A small made-up cluster, and helpers that several unit tests share. */
#pragma once

#include "core/view.h"

/* 2027-01-15T08:00:00Z, a Friday. */
#define NOW 1800000000
/* Random inputs are the same in every run. */
#define SEED 20270115

/* Evaluates @call, which appends to the GString "out", and checks what it wrote. */
#define assert_appends(call, expected)             \
  G_STMT_START                                     \
  {                                                \
    g_autoptr (GString) out = g_string_new (NULL); \
    call;                                          \
    g_assert_cmpstr (out->str, ==, expected);      \
  }                                                \
  G_STMT_END

/* Frees @text. */
#define assert_takes(text, expected) assert_appends (sample_append_taken (out, text), expected)
void sample_append_taken (GString *out, char *text);

/* Makes the table @fetched[@source] of the array @drafts, which is in key order. */
void sample_fill (SdFetched *fetched, SdSource source, gconstpointer drafts, guint count);
/* Its jobs and nodes are listed in samples.c. The caller is ann. */
SdSnapshot *sample_snapshot (void);
/* The keys of the view's rows, between spaces. */
char *sample_keys (const SdView *view);
/* Valid UTF-8: up to a dozen of the @pieces, which are separated by "|", and of random bytes. */
char *sample_noise (GRand *random, const char *pieces);
