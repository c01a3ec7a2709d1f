/* SPDX-License-Identifier: GPL-2.0-or-later */
/* sdeck --why */
#include "core/answers/why.h"
#include "cli/print.h"
#include "core/error.h"
#include "core/job.h"
#include "core/text.h"
#include "core/view.h"

#include <glib/gi18n.h>

/* Of an array or a heterogeneous job, the first part that waits. */
static const SdJob *
find_job (const SdSnapshot *snapshot, const char *id, GError **error)
{
  g_autofree char *text = sd_filter_text_set (&sd_jobs_page, "", "id", id);
  g_autoptr (SdFilter) filter = sd_filter_new (&sd_jobs_page, text, 0, NULL);
  g_autoptr (SdView) view
      = sd_view_new (snapshot, &(SdQuery){ &sd_jobs_page, TRUE, filter, .flat = TRUE });
  const SdJob *job = NULL;

  for (guint i = 0; i < view->matches->len; i++)
    if ((job = view->matches->pdata[i])->phase == SD_PHASE_PENDING)
      return job;
  if (job)
    sd_fail (error, SD_ERROR_INVALID, _ ("Job %s is not waiting: it is %s."), id, job->state);
  else
    sd_fail (
        error, SD_ERROR_GONE,
        sd_snapshot_has_all_jobs (snapshot)
            ? _ ("The controller knows no job %s. Jobs that have ended are in --export history.")
            : _ ("You have no job %s, and other people’s are restricted."),
        id);
  return NULL;
}

static void
append_member (GString *out, const char *before, const char *name, const char *text)
{
  g_string_append_printf (out, "%s\"%s\": ", before, name);
  sd_append_json_string (out, text);
}

static void
append_json (GString *out, const char *id, const SdJob *job, const SdWhy *why)
{
  append_member (out, "{\n ", "job", id);
  append_member (out, ",\n ", "reason", job->reason);
  append_member (out, ",\n ", "cause", sd_cause_name (why->cause));
  append_member (out, ",\n ", "summary", why->sentence->str);
  g_string_append_printf (out, ",\n \"never\": %s,\n \"fits\": %s", why->never ? "true" : "false",
                          why->fits == SD_UNKNOWN ? "null"
                          : why->fits             ? "true"
                                                  : "false");
  append_member (out, ",\n ", "nodes", sd_or_empty (why->nodes));
  g_string_append (out, ",\n \"evidence\": [");
  for (guint i = 0; i < why->evidence->lines->len; i++)
    {
      const SdSummaryLine *line = &g_array_index (why->evidence->lines, SdSummaryLine, i);
      g_autofree char *text = sd_markup_to_text (line->markup->str);

      append_member (out, i ? ",\n  {" : "\n  {", "label", line->label);
      append_member (out, ", ", "text", text);
      g_string_append_c (out, '}');
    }
  g_string_append (out, "],\n \"remedies\": [");
  for (guint i = 0; i < why->remedies->len; i++)
    {
      const SdRemedy *remedy = why->remedies->pdata[i];

      append_member (out, i ? ",\n  {" : "\n  {", "change", remedy->change);
      append_member (out, ", ", "price", remedy->price);
      append_member (out, ", ", "options", remedy->options);
      g_string_append_c (out, '}');
    }
  g_string_append (out, "]\n}\n");
}

static void
append_text (GString *out, const char *id, const SdWhy *why)
{
  g_string_printf (out, _ ("Job %s: "), id);
  sd_append_line (out, why->sentence->str);
  g_string_append (out, "\n\n");
  for (guint i = 0; i < why->evidence->lines->len; i++)
    {
      const SdSummaryLine *line = &g_array_index (why->evidence->lines, SdSummaryLine, i);
      g_autofree char *text = sd_markup_to_text (line->markup->str);

      g_string_append_printf (out, "  %s: %s\n", line->label, text);
    }
  for (guint i = 0; i < why->remedies->len; i++)
    {
      const SdRemedy *remedy = why->remedies->pdata[i];

      g_string_append_printf (out, "%s  %s: %s (%s). %s\n", i ? "" : "\n",
                              i ? _ ("or") : _ ("Would fit now"), remedy->change, remedy->options,
                              remedy->price);
    }
}

gboolean
sd_print_why (const SdOptions *options, GError **error)
{
  g_autoptr (SdAgent) agent = sd_agent_new (options->place);
  g_autoptr (SdSnapshot) first
      = sd_print_fetch (agent, NULL, SD_SOURCE_JOBS, SD_WHY_SOURCES, TRUE, error);
  const SdJob *job = first ? find_job (first, options->why, error) : NULL;
  g_autoptr (SdSnapshot) snapshot
      = job ? sd_print_fetch (agent, first, SD_SOURCE_JOBS, sd_why_sources (job), TRUE, error)
            : NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (GString) id = g_string_new (NULL);
  g_autoptr (SdWhy) why = NULL;
  SdFetched factors = { 0 };

  if (!snapshot)
    return FALSE;
  g_string_printf (id, "%d", job->job_id);
  if (sd_job_is_queued (job))
    sd_agent_fetch (agent, &(SdRequest){ SD_SOURCE_PRIORITY, .object = id->str }, &factors, NULL);
  why = sd_why_new (snapshot, job, factors.records);
  sd_fetched_clear (&factors);
  if (options->format == SD_FORMAT_JSON)
    append_json (out, sd_job_id (job, id), job, why);
  else
    append_text (out, sd_job_id (job, id), why);
  return sd_print (out, error);
}
