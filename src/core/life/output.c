/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/output.h"

#include "core/hostlist.h"
#include "core/text.h"

#include <string.h>

#define WIDEST_PADDING 10
#define REPLACEMENT "\xef\xbf\xbd"

SdOutputNames
sd_job_output_names (const SdJob *job)
{
  const char *task = strchr (job->key, '_');

  return (SdOutputNames){ job->job_id,
                          job->family,
                          task && g_ascii_isdigit (task[1]) ? g_ascii_strtoll (task + 1, NULL, 10)
                                                            : SD_UNKNOWN,
                          job->name,
                          job->user,
                          job->work_dir,
                          job->nodelist,
                          job->std_out,
                          job->std_err };
}

SdOutputNames
sd_run_output_names (const SdRun *run)
{
  return (SdOutputNames){ run->job_id,   run->family,   run->task,    run->name,   run->user,
                          run->work_dir, run->nodelist, run->std_out, run->std_err };
}

typedef struct
{
  GString *path, *glob;
  gboolean uncertain;
} Expansion;

/* Each byte that was not UTF-8 has been replaced on its way here. In the agent's C locale, no such
 * byte is printable. */
static void
append_literal (Expansion *out, const char *text, gsize length)
{
  g_string_append_len (out->path, text, length);
  for (const char *end = text + length; text < end; text++)
    if (g_str_has_prefix (text, REPLACEMENT))
      {
        g_string_append (out->glob, "[![:print:]]");
        out->uncertain = TRUE;
        text += strlen (REPLACEMENT) - 1;
      }
    else
      g_string_append_printf (out->glob, strchr ("*?[\\", *text) ? "\\%c" : "%c", *text);
}

/* Returns FALSE for a letter that stands for nothing. */
static gboolean
append_symbol (Expansion *out, char letter, int width, const SdOutputNames *names)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint32 task = names->task < 0 ? G_MAXUINT32 - 1 : (guint32) names->task;

  if (strchr ("jJAabnt", letter))
    g_string_printf (
        text, "%0*u", width,
        letter == 'a'   ? task
        : letter == 'b' ? task % 10
        : strchr ("nt", letter)
            ? 0
            : (guint32) (letter == 'A' && names->task >= 0 ? names->family : names->job_id));
  else if (strchr ("sux%", letter))
    g_string_assign (text, letter == 's'   ? "batch"
                           : letter == 'u' ? names->user
                           : letter == 'x' ? names->name
                                           : "%");
  else if (strchr ("NrS", letter))
    {
      /* The host's own name, the restart count and the SLUID are not in the record. */
      g_autofree char *node = letter == 'N' ? sd_hostlist_first (names->nodelist) : NULL;

      g_string_append (out->path, sd_or_empty (node));
      g_string_append_c (out->glob, '*');
      return out->uncertain = TRUE;
    }
  else
    return FALSE;
  append_literal (out, text->str, text->len);
  return TRUE;
}

static void
expand (Expansion *out, const char *pattern, const SdOutputNames *names)
{
  /* A backslash anywhere turns all symbols off, and two stand for one. */
  gboolean literal = strchr (pattern, '\\') != NULL;

  while (*pattern)
    {
      gsize plain = strcspn (pattern, literal ? "\\" : "%"), digits;

      append_literal (out, pattern, plain);
      if (!*(pattern += plain) || literal)
        {
          pattern += *pattern != '\0';
          if (*pattern == '\\')
            append_literal (out, pattern++, 1);
          continue;
        }
      digits = strspn (pattern + 1, G_CSET_DIGITS);
      if (pattern[1 + digits]
          && append_symbol (out, pattern[1 + digits],
                            MIN (g_ascii_strtoull (pattern + 1, NULL, 10), WIDEST_PADDING), names))
        pattern += digits + 2;
      else
        append_literal (out, pattern++, 1);
    }
}

char *
sd_output_path (const SdOutputNames *names, gboolean error_stream, char **glob)
{
  const char *pattern = error_stream && *names->std_err ? names->std_err
                        : *names->std_out               ? names->std_out
                        : names->task >= 0              ? "slurm-%A_%a.out"
                                                        : "slurm-%j.out";
  Expansion out = { g_string_new (NULL), g_string_new (NULL) };

  if (*pattern != '/')
    {
      append_literal (&out, names->work_dir, strlen (names->work_dir));
      append_literal (&out, "/", !g_str_has_suffix (names->work_dir, "/"));
    }
  expand (&out, pattern, names);
  *glob = g_string_free (g_string_truncate (out.glob, out.uncertain ? out.glob->len : 0), FALSE);
  return g_string_free (out.path, FALSE);
}
