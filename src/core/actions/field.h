/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The fields of forms: how what is typed becomes a value (see core/outcome.h), and back. */
#pragma once

#include <glib.h>

typedef enum
{
  SD_FIELD_TEXT, /* its choices are suggestions */
  SD_FIELD_LIST, /* commas or spaces between names */
  SD_FIELD_HOSTS,
  SD_FIELD_NUMBER,
  SD_FIELD_SIGNED,
  SD_FIELD_LIMIT, /* a number, or unlimited */
  SD_FIELD_RANGE, /* 2, or 2-4 */
  SD_FIELD_DURATION,
  SD_FIELD_SIZE,
  SD_FIELD_TIME,
  SD_FIELD_FLAG,
  SD_FIELD_CHOICE,
  SD_FIELD_SET, /* any number of its choices */
} SdFieldKind;

enum
{
  SD_FIELD_REQUIRED = 1 << 0,
  SD_FIELD_RARE = 1 << 1,    /* under "More fields" */
  SD_FIELD_REASON = 1 << 2,  /* offers recent and site-defined reasons */
  SD_FIELD_NO_UNDO = 1 << 3, /* setting the old value would not bring the old state back */
  SD_FIELD_ONE_WAY = 1 << 4, /* only an operator could change it back */
  SD_FIELD_DIGIT = 1 << 5,   /* a flag that scontrol wants as 0 or 1 */
  SD_FIELD_SIGNAL = 1 << 6,  /* a text that must name a signal */
  SD_FIELD_GRES = 1 << 7,    /* a list whose members need the session's GRES prefix */
};

typedef struct
{
  const char *id;    /* scontrol's keyword */
  const char *label; /* untranslated, like the hint */
  SdFieldKind kind;
  guint flags;
  const char *choices; /* separated by | */
  const char *hint;
  const char *preset;  /* as typed */
  const char *keyword; /* on the command line, if not "id="; a flag's stands alone; "" for none */
} SdField;

/* Returns the value, and appends how it was read to @echo, where that adds something.
 * @earlier is the present value, or NULL. */
char *sd_field_parse (const SdField *self, const char *text, const char *earlier, gint64 now,
                      GString *echo, GError **error);
/* The value as one would type it; for a set, this must be the whole set. */
char *sd_field_format (const SdField *self, const char *value);
/* Appends the words that set @value on a command line. */
void sd_field_append_argument (const SdField *self, const char *value, GString *command);
const SdField *sd_fields_find (const SdField *fields, const char *id);

/* Of USR1, sigusr1 or 10; 0 for what is no signal. */
int sd_signal_number (const char *name);
/* What turns one comma-separated set into another, as in "A,-B". */
char *sd_set_changes (const char *from, const char *to);

/* Each ends with a NULL id. */
extern const SdField sd_drain_fields[], sd_reason_fields[], sd_reboot_fields[], sd_node_fields[];
extern const SdField sd_signal_fields[], sd_job_fields[];
extern const SdField sd_partition_fields[], sd_partition_state_fields[], sd_reservation_fields[],
    sd_maintenance_fields[];
extern const SdField sd_debug_level_fields[], sd_debug_flag_fields[];
