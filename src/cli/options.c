/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/options.h"

#include "client/history.h"
#include "client/settings.h"
#include "core/answers/room.h"
#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

/* As given. They are taken as bytes, so that they mean the same in every locale. */
typedef struct
{
  char *page, *export, *format, *refresh, *shape, *since, *until;
  char *host, *agent, *conf, *cluster;
} Words;

static void
words_clear (Words *words)
{
  g_free (words->page);
  g_free (words->export);
  g_free (words->format);
  g_free (words->refresh);
  g_free (words->shape);
  g_free (words->since);
  g_free (words->until);
  g_free (words->host);
  g_free (words->agent);
  g_free (words->conf);
  g_free (words->cluster);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Words, words_clear)

static char *
describe (void)
{
  g_autoptr (GString) pages = g_string_new (NULL);

  for (const SdPage *const *page = sd_pages; *page; page++)
    sd_append_item (pages, ", ", "%s", (*page)->id);
  return g_strdup_printf (
      _ ("Pages: %s.\n\n"
         "Examples:\n"
         "  sdeck --page nodes --filter 'state:idle gpus_free>0'\n"
         "  sdeck --export jobs --all --filter 'state:running memory>64G' --format csv\n"),
      pages->str);
}

/* Slurm's commands take -Mname, which GLib does not. */
static GStrv
spell_out (int argc, char **argv)
{
  GStrv words = g_new0 (char *, argc + 1);

  for (int i = 0; i < argc; i++)
    words[i] = g_str_has_prefix (argv[i], "-M") && argv[i][2] && i
                       && !g_str_equal (argv[i - 1], "--filter")
                   ? g_strconcat ("--cluster=", argv[i] + 2, NULL)
                   : g_strdup (argv[i]);
  return words;
}

static gboolean
read_words (SdOptions *self, Words *words, int argc, char **argv, GError **error)
{
  const GOptionEntry entries[] = {
    { "page", 0, 0, G_OPTION_ARG_FILENAME, &words->page, _ ("Open this page"), _ ("PAGE") },
    { "filter", 0, 0, G_OPTION_ARG_FILENAME, &self->filter, _ ("Show only the rows that match"),
      _ ("TEXT") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &self->all, _ ("Show everyone’s jobs, and hidden partitions"),
      NULL },
    { "refresh", 0, 0, G_OPTION_ARG_FILENAME, &words->refresh, _ ("Refresh this often"),
      _ ("SECONDS") },
    { "read-only", 0, 0, G_OPTION_ARG_NONE, &self->read_only,
      _ ("Offer nothing that changes the cluster"), NULL },
    { "cluster", 'M', 0, G_OPTION_ARG_FILENAME, &words->cluster,
      _ ("Show this cluster, which slurmdbd knows"), _ ("NAME") },
    { "slurm-conf", 0, 0, G_OPTION_ARG_FILENAME, &words->conf,
      _ ("Show the cluster of this slurm.conf"), _ ("FILE") },
    { "ssh", 0, 0, G_OPTION_ARG_FILENAME, &words->host,
      _ ("Reach Slurm by logging in to this host"), _ ("HOST") },
    { "agent", 0, 0, G_OPTION_ARG_FILENAME, &words->agent,
      _ ("With --ssh: where sdeck-agent is on that host"), _ ("PATH") },
    { "export", 0, 0, G_OPTION_ARG_FILENAME, &words->export,
      _ ("Print this page, without a window"), _ ("PAGE") },
    { "columns", 0, 0, G_OPTION_ARG_FILENAME, &self->columns, _ ("Print these columns"),
      _ ("ID,…") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &words->format, _ ("Print in this format"),
      "table|csv|json" },
    { "since", 0, 0, G_OPTION_ARG_FILENAME, &words->since,
      _ ("With --export history: from then, not from 7 days ago"), _ ("TIME") },
    { "until", 0, 0, G_OPTION_ARG_FILENAME, &words->until,
      _ ("With --export history: until then, not until now"), _ ("TIME") },
    { "shape", 0, 0, G_OPTION_ARG_FILENAME, &words->shape,
      _ ("With --export room: the job to find room for"), _ ("SHAPE") },
    { "why", 0, 0, G_OPTION_ARG_FILENAME, &self->why,
      _ ("Say why this job waits, without a window"), _ ("JOB") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &self->version, _ ("Print the version"), NULL },
    { 0 },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *description = describe ();
  g_auto (GStrv) given = spell_out (argc, argv);
  g_autofree char **rest = g_new (char *, argc + 1);

  g_option_context_set_summary (context, _ ("Watch and manage a Slurm cluster."));
  g_option_context_set_description (context, description);
  g_option_context_add_main_entries (context, entries, NULL);
  for (int i = 1; i < argc; i++)
    if (!g_utf8_validate (argv[i], -1, NULL))
      return sd_fail (error, SD_ERROR_INVALID, _ ("Argument %d is not UTF-8 text."), i);
  argv = memcpy (rest, given, (argc + 1) * sizeof *rest);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  return argc < 2
         || sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not an option. See sdeck --help."),
                     argv[1]);
}

static gboolean
read_format (char *word, SdFormat *format, GError **error)
{
  static const char *const names[]
      = { [SD_FORMAT_TABLE] = "table", [SD_FORMAT_CSV] = "csv", [SD_FORMAT_JSON] = "json" };

  for (*format = 0; *format < G_N_ELEMENTS (names); ++*format)
    if (!word || g_ascii_strcasecmp (g_strstrip (word), names[*format]) == 0)
      return TRUE;
  return sd_fail (error, SD_ERROR_INVALID,
                  _ ("There is no format “%s”. The formats are: table, csv, json."), word);
}

static gboolean
read_refresh (char *word, int *refresh, GError **error)
{
  gint64 seconds = 0;

  if (word
      && !g_ascii_string_to_signed (g_strstrip (word), 10, 1, SD_LONGEST_REFRESH, &seconds, NULL))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("--refresh takes a whole number of seconds, from 1 to %d."),
                    SD_LONGEST_REFRESH);
  *refresh = seconds;
  return TRUE;
}

static gboolean
read_question (SdOptions *self, const char *shape, GError **error)
{
  if (self->why && !g_regex_match_simple ("^\\d+([_+]\\S+)?$", g_strstrip (self->why), 0, 0))
    return sd_fail (error, SD_ERROR_INVALID, _ ("“%s” is not a job id, such as 1234 or 1234_7."),
                    self->why);
  if (self->why && self->format == SD_FORMAT_CSV)
    return sd_fail (error, SD_ERROR_INVALID, _ ("--why prints a table or JSON."));
  if (shape && (!self->export || self->page != &sd_room_page))
    return sd_fail (error, SD_ERROR_INVALID, _ ("--shape goes with --export room."));
  return !shape || (self->shape = sd_room_parse (shape, error));
}

static gboolean
read_range (SdOptions *self, const Words *words, GError **error)
{
  if ((words->since || words->until) && (!self->export || self->page != &sd_history_page))
    return sd_fail (error, SD_ERROR_INVALID, _ ("--since and --until go with --export history."));
  return sd_parse_range (words->since, words->until, &self->since, &self->until, error);
}

static gboolean
read_place (SdOptions *self, const Words *words, GError **error)
{
  g_autoptr (SdSettings) settings = words->host && !words->agent ? sd_settings_new () : NULL;
  g_autofree char *agent = settings ? sd_place_saved_agent (settings, words->host) : NULL;
  g_autoptr (GFile) file = words->conf && !words->host ? g_file_new_for_path (words->conf) : NULL;
  g_autofree char *conf = file ? g_file_get_path (file) : NULL;

  if (words->host && !*g_strstrip (words->host))
    return sd_fail (error, SD_ERROR_INVALID, _ ("--ssh needs the name of a host."));
  if (words->agent && !words->host)
    return sd_fail (error, SD_ERROR_INVALID, _ ("--agent goes with --ssh."));
  self->place = sd_place_new (&(SdAddress){ words->host, agent ? agent : words->agent,
                                            conf ? conf : words->conf, words->cluster },
                              !self->export && !self->why, NULL, error);
  return self->place != NULL;
}

gboolean
sd_options_parse (SdOptions *self, int argc, char **argv, GError **error)
{
  g_auto (Words) words = { 0 };
  g_autoptr (SdFilter) filter = NULL;
  g_autoptr (GPtrArray) columns = NULL;

  if (!read_words (self, &words, argc, argv, error))
    return FALSE;
  self->export = words.export != NULL;
  if (!self->filter)
    self->filter = g_strdup ("");
  if (words.export && words.page)
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("--export names its page itself, so leave out --page."));
  if (!self->export && (self->columns || (words.format && !self->why)))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("--columns goes with --export, and --format with that or --why."));
  if (self->why && (words.export || words.page || *self->filter))
    return sd_fail (error, SD_ERROR_INVALID,
                    _ ("--why does not go with --export, --page or --filter."));
  return (self->page = sd_page_find (words.export ? words.export
                                     : words.page ? words.page
                                                  : sd_jobs_page.id,
                                     error))
         && read_format (words.format, &self->format, error)
         && read_refresh (words.refresh, &self->refresh, error) && read_place (self, &words, error)
         && read_question (self, words.shape, error) && read_range (self, &words, error)
         && (columns = sd_page_columns (self->page, self->columns, error))
         && (filter = sd_filter_new (self->page, self->filter, g_get_real_time () / G_USEC_PER_SEC,
                                     error));
}

void
sd_options_clear (SdOptions *self)
{
  g_free (self->filter);
  g_free (self->columns);
  g_free (self->why);
  g_clear_object (&self->place);
  g_clear_pointer (&self->shape, g_variant_unref);
}
