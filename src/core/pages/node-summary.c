/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/gres.h"
#include "core/pages/usage.h"
#include "core/summary.h"

#include <glib/gi18n.h>

#define MOST_JOB_LINKS 12

static void
summarize_jobs (SdSummary *summary, const SdNode *node)
{
  GString *line = sd_summary_line (summary, _ ("Jobs"));

  for (guint i = 0; i < MIN (node->n_jobs, MOST_JOB_LINKS); i++)
    {
      sd_markup_append_link (line, ", ", node->jobs[i]->key, &sd_jobs_page, "id",
                             node->jobs[i]->key);
      sd_markup_append (line, " ", "(%s)", node->jobs[i]->user);
    }
  if (node->n_jobs > 1)
    sd_markup_append_link (line, " · ", _ ("show all"), &sd_jobs_page, "node", node->name);
  if (!sd_snapshot_has_all_jobs (summary->cell.snapshot))
    sd_markup_append (line, " · ", "%s", _ ("other people’s jobs are not known"));
  else if (!node->n_jobs)
    sd_markup_append (line, "", "%s", _ ("none"));
}

void
sd_node_summarize (gconstpointer row, SdSummary *summary)
{
  static const char *const plain[] = { "flags",    "load",   "system_free", "layout", "features",
                                       "tmp_disk", "weight", "boot_time",   "comment" };
  const SdNode *node = row;
  g_autoptr (GString) gres = g_string_new (NULL);

  g_string_printf (summary->title, _ ("Node %s"), node->name);
  sd_summary_column (summary, "state");
  sd_summary_column (summary, "reason");
  sd_summary_links (summary, _ ("Partitions"), node->partitions, &sd_partitions_page, "name");
  sd_summary_links (summary, _ ("Reservations"), node->reservations, &sd_reservations_page, "name");
  if (node->stands_for)
    return;
  summarize_jobs (summary, node);
  sd_summarize_usage (summary, &node->usage);
  sd_append_gres_use (gres, &node, 1, TRUE);
  sd_markup_append (sd_summary_line (summary, _ ("By type")), "", "%s", gres->str);
  for (guint i = 0; i < G_N_ELEMENTS (plain); i++)
    sd_summary_column (summary, plain[i]);
}
