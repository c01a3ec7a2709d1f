/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/log.h"

#include <string.h>

void
sd_log_init (SdLog *self)
{
  *self = (SdLog){ g_string_new (NULL) };
}

void
sd_log_clear (SdLog *self)
{
  g_string_free (self->unfinished, TRUE);
}

/* The end of the escape sequence that starts at @at. */
static const char *
skip_escape (const char *at, const char *end)
{
  if (++at < end && *at == '[')
    while (++at < end && (*at < '@' || *at > '~'))
      continue;
  else if (at < end && *at == ']')
    while (++at < end && *at != '\a' && !(*at == '\\' && at[-1] == '\033'))
      continue;
  else if (at < end && *at == '(')
    at++;
  return MIN (at + 1, end);
}

/* Of a line that was drawn several times, only the last drawing is kept. */
static const char *
last_drawing (const char *start, const char *end)
{
  const char *found;

  while (end > start && end[-1] == '\r')
    end--;
  found = end > start ? memrchr (start, '\r', end - start) : NULL;
  return found ? found + 1 : start;
}

static gboolean
continues_character (char byte)
{
  return (byte & 0xc0) == 0x80;
}

static void
rub_out (GString *bytes)
{
  gsize length = MAX (bytes->len, 1) - 1;

  while (length > 0 && continues_character (bytes->str[length]))
    length--;
  g_string_truncate (bytes, length);
}

static void
append_line (GString *out, const char *start, const char *end, gboolean overlong)
{
  g_autoptr (GString) bytes = g_string_sized_new (end - start);
  g_autofree char *text = NULL;

  /* The cut may have gone through a character. */
  for (int left = 3; overlong && left && start < end && continues_character (*start); left--)
    start++;
  for (const char *at = last_drawing (start, end); at < end;)
    if (*at == '\033')
      at = skip_escape (at, end);
    else if (*at++ == '\b')
      rub_out (bytes);
    else if ((guchar) at[-1] >= ' ' || at[-1] == '\t')
      g_string_append_c (bytes, at[-1]);
  text = g_utf8_make_valid (bytes->str, bytes->len);
  g_string_append (out, overlong ? "…" : "");
  g_string_append (out, text);
}

void
sd_log_feed (SdLog *self, const char *bytes, gsize length, GString *lines)
{
  GString *line = self->unfinished;

  for (const char *end = bytes + length; bytes < end;)
    {
      const char *stop = memchr (bytes, '\n', end - bytes);
      gsize drawn;

      g_string_append_len (line, bytes, (stop ? stop : end) - bytes);
      drawn = last_drawing (line->str, line->str + line->len) - line->str;
      self->overlong = (self->overlong && !drawn) || line->len - drawn > SD_LONGEST_LOG_LINE;
      g_string_erase (line, 0,
                      MAX (drawn, MAX (line->len, SD_LONGEST_LOG_LINE) - SD_LONGEST_LOG_LINE));
      if (!stop)
        return;
      append_line (lines, line->str, line->str + line->len, self->overlong);
      g_string_append_c (lines, '\n');
      g_string_truncate (line, 0);
      self->overlong = FALSE;
      bytes = stop + 1;
    }
}

void
sd_log_append_unfinished (const SdLog *self, GString *out)
{
  const char *start = self->unfinished->str, *end = start + self->unfinished->len;
  const char *last = g_utf8_find_prev_char (start, end);

  /* The rest of a character may come with the next read. */
  if (last && g_utf8_get_char_validated (last, end - last) == (gunichar) -2)
    end = last;
  append_line (out, start, end, self->overlong);
}
