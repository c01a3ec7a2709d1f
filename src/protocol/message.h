/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the window and the agent say to each other. On the wire a message is its length and its
 * kind, as two little-endian 32-bit words, and then a GVariant of that kind's type. */
#pragma once

#include <glib.h>

/* Anything larger is refused before it is read. */
#define SD_MESSAGE_MAX (64 << 20)
#define SD_MESSAGE_HEADER 8
/* Starts the line, with the version and the digest, that ends whatever a login has printed. */
#define SD_RELAY_GREETING "sdeck-relay "

typedef enum
{
  /* From the agent, once: its version and sd_protocol_digest(). */
  SD_MESSAGE_HELLO,
  /* From the agent, in place of any answer: an SdError and its text. */
  SD_MESSAGE_ERROR,
  /* An SdSource; whether to include hidden partitions; whether to wait for slow user names; the
   * object, for a source that describes one. Answered by any number of RECORDS and one FETCHED. */
  SD_MESSAGE_FETCH,
  /* New and changed records: their INT fields, their LONG fields and their texts. */
  SD_MESSAGE_RECORDS,
  /* The agent's time; whether these were all records; the keys that are gone. */
  SD_MESSAGE_FETCHED,
  /* An action's id, its targets, its values, and per target the values that it must still have. */
  SD_MESSAGE_ACT,
  /* One SD_RESULT_TYPE per target, in their order. */
  SD_MESSAGE_RESULTS,
  /* A file's path; a glob to try if there is none; an offset, or -1 for the end; a size. */
  SD_MESSAGE_READ,
  /* The path that was found, the file's inode and size, the offset, and the bytes from there. */
  SD_MESSAGE_BYTES,
  /* A batch script; its file, which is used if it holds the same; the folder to run in; whether to
     only test. */
  SD_MESSAGE_SUBMIT,
  /* Whether sbatch succeeded, and its standard output and error. */
  SD_MESSAGE_SUBMITTED,
  /* A script's path; its text; the text that the file must still hold, if that is known. */
  SD_MESSAGE_WRITE,
  /* The path that was written, without a tilde. */
  SD_MESSAGE_WRITTEN,

  /* The rest pass between a window and a relay, and start with the number of a lane. */
  /* Start an agent with these further variables. */
  SD_MESSAGE_OPEN,
  /* The kind and body of a message for it. */
  SD_MESSAGE_FORWARD,
  /* Whether this is from its standard error, and the bytes. */
  SD_MESSAGE_OUTPUT,
  /* Kill it; or from the relay: it has ended, with this wait status. */
  SD_MESSAGE_CLOSE,
  SD_N_MESSAGES
} SdMessage;

/* Differs between any two builds that would misread each other. */
char *sd_protocol_digest (void);

gboolean sd_write_all (int fd, const void *data, gsize size, GError **error);
/* Blocks. Takes a floating @body. */
gboolean sd_message_write (int fd, SdMessage kind, GVariant *body, GError **error);

/* Must fill all of @buffer, or fail. */
typedef gboolean (*SdReadFunc) (gpointer source, void *buffer, gsize size, GError **error);

GVariant *sd_message_read (SdReadFunc read, gpointer source, SdMessage *kind, GError **error);
