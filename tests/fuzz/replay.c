/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs each target on its seeds, and on random changes of them that are the same in every run.
 * With --corpus TARGET FOLDER it writes the seeds and a dictionary for libFuzzer instead. */
#include "fuzz.h"
#include "protocol/message.h"

#include <string.h>
#include <unistd.h>

static void
string_free (gpointer string)
{
  g_string_free (string, TRUE);
}

static void
add_message (GPtrArray *seeds, SdSource source, SdMessage kind, GVariant *body)
{
  char bytes[16384] = { source };
  int ends[2];

  g_assert_cmpint (pipe (ends), ==, 0);
  g_assert_true (sd_message_write (ends[1], kind, body, NULL));
  g_ptr_array_add (seeds,
                   g_string_new_len (bytes, 1 + read (ends[0], bytes + 1, sizeof bytes - 1)));
  close (ends[0]);
  close (ends[1]);
}

static void
add_messages (GPtrArray *seeds)
{
  g_autoptr (GPtrArray) bodies = fuzz_cluster_encode ("");

  for (guint source = 0; source < bodies->len; source++)
    add_message (seeds, source, SD_MESSAGE_RECORDS, bodies->pdata[source]);
  add_message (seeds, 0, SD_MESSAGE_FETCHED,
               g_variant_new_parsed ("(%x, false, ['8', '8', ''])", G_MAXINT64));
}

/* GStrings. A file has one seed a line, with C's escapes. */
static GPtrArray *
read_seeds (const char *target)
{
  g_autofree char *path = g_build_filename (FUZZ_FOLDER, "seeds", target, NULL);
  GPtrArray *seeds = g_ptr_array_new_with_free_func (string_free);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (strcmp (target, "message") == 0)
    {
      add_messages (seeds);
      return seeds;
    }
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  for (GStrv line = lines = g_strsplit (text, "\n", -1); *line; line++)
    {
      g_autofree char *seed = g_strcompress (*line);

      g_ptr_array_add (seeds, g_string_new (seed));
    }
  return seeds;
}

static GPtrArray *
list_words (const char *target)
{
  static const char *const common[]
      = { "[", "]", ",", "-", " ", "\"", "0", "99999999999", "é", "\xff" };
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < G_N_ELEMENTS (common); i++)
    g_ptr_array_add (words, g_strdup (common[i]));
  if (strcmp (target, "records") == 0)
    fuzz_cluster_words (words);
  return words;
}

#define BELOW(end) g_rand_int_range (random, 0, end)

static void
mutate (GString *input, GPtrArray *seeds, GPtrArray *words, GRand *random)
{
  const GString *other = seeds->pdata[BELOW (seeds->len)];
  gsize at = BELOW (input->len + 1), from = BELOW (other->len + 1);

  switch (BELOW (5))
    {
    case 0:
      g_string_erase (input, at, BELOW (MIN (input->len - at, 8) + 1));
      break;
    case 1:
      g_string_insert_len (input, at, other->str + from, BELOW (other->len - from + 1));
      break;
    case 2:
      g_string_overwrite_len (input, at, &(char){ BELOW (256) }, 1);
      break;
    default:
      g_string_insert (input, at, words->pdata[BELOW (words->len)]);
    }
}

static void
test_target (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds = read_seeds (target->name);
  g_autoptr (GPtrArray) words = list_words (target->name);
  g_autoptr (GRand) random = g_rand_new_with_seed (NOW);

  for (guint round = 0; round < seeds->len + target->rounds; round++)
    {
      const GString *seed = seeds->pdata[round % seeds->len];
      g_autoptr (GString) input = g_string_new_len (seed->str, seed->len);
      g_autofree char *shown = NULL;

      for (int left = round < seeds->len ? 0 : 1 + BELOW (6); left; left--)
        mutate (input, seeds, words, random);
      if (g_test_verbose ())
        g_test_message ("%s", shown = g_strescape (input->str, NULL));
      target->run (input->str, input->len);
    }
}

static void
write_corpus (const char *target, const char *folder)
{
  g_autoptr (GPtrArray) seeds = read_seeds (target);
  g_autoptr (GPtrArray) words = list_words (target);

  for (guint i = 0; i < seeds->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);
      const GString *seed = seeds->pdata[i];

      g_assert_true (g_file_set_contents (path, seed->str, seed->len, NULL));
    }
  for (guint i = 0; i < words->len; i++)
    {
      g_print ("\"");
      for (const guchar *byte = words->pdata[i]; *byte; byte++)
        g_print ("\\x%02x", *byte);
      g_print ("\"\n");
    }
}

int
main (int argc, char **argv)
{
  if (argc == 4 && strcmp (argv[1], "--corpus") == 0)
    {
      write_corpus (argv[2], argv[3]);
      return 0;
    }
  g_test_init (&argc, &argv, NULL);
  for (const FuzzTarget *target = fuzz_targets; target->name; target++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", target->name, NULL);

      g_test_add_data_func (path, target, test_target);
    }
  return g_test_run ();
}
