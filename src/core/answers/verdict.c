/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/verdict.h"

#include "core/answers/access.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define FIXED (SD_NEED_NAMES | SD_NEED_FEATURES)
#define EMPTY (FIXED | SD_NEED_RESOURCES | SD_WHEN_EMPTY)

static const guint resources[] = { SD_NEED_GRES, SD_NEED_CPUS, SD_NEED_MEMORY };

const char *
sd_cause_name (SdCause cause)
{
  static const char *const names[]
      = { "priority", "cpus",      "memory", "gpus",       "license", "reservation", "nodes",
          "features", "partition", "limit",  "dependency", "held",    "begin",       "unknown" };

  return names[cause];
}

static void conclude (SdVerdict *self, SdCause cause, guint binding, const char *brief,
                      const char *format, ...) G_GNUC_PRINTF (5, 6);

static void
conclude (SdVerdict *self, SdCause cause, guint binding, const char *brief, const char *format, ...)
{
  va_list args;

  self->cause = cause;
  self->binding = binding;
  g_string_assign (self->brief, brief);
  va_start (args, format);
  g_string_vprintf (self->sentence, format, args);
  va_end (args);
}

/* The resources that are short each by itself; else the fewest that are short together. */
static guint
find_short (const SdMatch *match, guint base, gboolean *together)
{
  guint alone = 0;

  for (guint i = 0; i < G_N_ELEMENTS (resources); i++)
    alone |= sd_match_fits (match, base | resources[i]) ? 0 : resources[i];
  *together = !alone;
  for (guint i = 0; !alone && i < G_N_ELEMENTS (resources); i++)
    if (!sd_match_fits (match, base | (SD_NEED_RESOURCES & ~resources[i])))
      return SD_NEED_RESOURCES & ~resources[i];
  return alone ? alone : SD_NEED_RESOURCES;
}

static GString *
describe_all (const SdMatch *match, guint conditions)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (resources); i++)
    {
      g_autofree char *need
          = conditions & resources[i] ? sd_match_describe (match, resources[i]) : NULL;

      if (need)
        sd_append_item (text, _ (" and "), "%s", need);
    }
  return text;
}

static void
append_shortfall (const SdMatch *match, guint conditions, GString *out)
{
  g_autoptr (GPtrArray) nodes = sd_match_nodes (match, conditions);

  if ((int) nodes->len < match->shape.min_nodes)
    g_string_append_printf (out, _ ("it needs %2$'d and finds %1$'u"), nodes->len,
                            match->shape.min_nodes);
}

static void
blame_resources (SdVerdict *self, guint base)
{
  const SdMatch *match = self->match;
  gboolean together, several = match->shape.max_nodes > 1 || match->required;
  guint binding = find_short (match, base, &together);
  /* Of several that are short, the first; of a combination, the one that empties the funnel. */
  guint chief = together ? 1u << g_bit_nth_msf (binding, -1) : 1u << g_bit_nth_lsf (binding, -1);
  g_autoptr (GString) needs = describe_all (match, binding);
  g_autoptr (GString) best = g_string_new (NULL);
  g_autofree char *brief
      = g_strdup_printf (self->never ? _ ("Never: %s") : _ ("Needs %s"), needs->str);
  const char *format = self->never ? (several ? _ ("Partition %s does not have the nodes for %s.")
                                              : _ ("No node of partition %s has %s."))
                       : match->required
                           ? _ ("In partition %s, the nodes that it requires do not have %s free.")
                       : several  ? _ ("Too few nodes of partition %s have room for %s.")
                       : together ? _ ("No node of partition %s has %s free at the same time.")
                                  : _ ("No node of partition %s has %s free.");

  conclude (self,
            chief == SD_NEED_GRES   ? SD_CAUSE_GPUS
            : chief == SD_NEED_CPUS ? SD_CAUSE_CPUS
                                    : SD_CAUSE_MEMORY,
            binding, brief, format, self->partition->name, needs->str);
  if (!several && binding == chief)
    sd_match_append_best (match, chief, base, best);
  else if (several && !match->required)
    append_shortfall (match, base | binding, best);
  if (best->len)
    g_string_append_printf (g_string_truncate (self->sentence, self->sentence->len - 1), "; %s.",
                            best->str);
}

static void
blame_reservation (SdVerdict *self, gint64 now)
{
  const SdReservation *first = NULL;
  g_autofree char *start = NULL;
  g_autofree char *end = NULL;

  for (const SdOffer *offer = self->match->offers;
       offer < self->match->offers + self->match->n_offers; offer++)
    if (offer->obstacle && (!first || offer->obstacle->start > first->start)
        && sd_match_tasks (self->match, offer, EMPTY | SD_NEED_SERVICE))
      first = offer->obstacle;
  if (*self->match->shape.reservation)
    conclude (self, SD_CAUSE_RESERVATION, SD_NEED_RESERVATION, _ ("Waits for its reservation"),
              _ ("Reservation %s has not begun, or does not hold the nodes that it needs."),
              self->match->shape.reservation);
  else if (!first)
    conclude (self, SD_CAUSE_RESERVATION, SD_NEED_RESERVATION, _ ("Nodes are reserved"),
              _ ("The nodes that it needs in partition %s are reserved."), self->partition->name);
  else if (first->start > now)
    conclude (self, SD_CAUSE_RESERVATION, SD_NEED_RESERVATION, _ ("Too long before a reservation"),
              _ ("It would still run when reservation %s takes its nodes at %s, so it waits until "
                 "that ends at %s."),
              first->name, start = sd_format_time (first->start, now),
              end = sd_format_time (first->end, now));
  else
    conclude (self, SD_CAUSE_RESERVATION, SD_NEED_RESERVATION, _ ("Nodes are reserved"),
              _ ("Reservation %s holds the nodes that it needs until %s."), first->name,
              end = sd_format_time (first->end, now));
}

static void
blame_service (SdVerdict *self)
{
  g_autoptr (GPtrArray) out = g_ptr_array_new ();
  g_autofree char *names = NULL;
  gboolean required = FALSE;

  for (guint i = 0; i < self->match->n_offers; i++)
    required
        |= self->match->offers[i].required && !(self->match->offers[i].meets & SD_NEED_SERVICE);
  for (const SdOffer *offer = self->match->offers;
       offer < self->match->offers + self->match->n_offers; offer++)
    if (!(offer->meets & SD_NEED_SERVICE)
        && (required ? offer->required : sd_match_tasks (self->match, offer, EMPTY) > 0))
      g_ptr_array_add (out, (gpointer) offer->node);
  names = sd_nodes_hostlist (out);
  if (required)
    conclude (self, SD_CAUSE_NODES, SD_NEED_SERVICE, _ ("Required node is out of service"),
              _ ("It requires %s, which is out of service."), names);
  else
    conclude (self, SD_CAUSE_NODES, SD_NEED_SERVICE, _ ("Nodes are out of service"),
              _ ("Too few suitable nodes of partition %s are in service; %s would do, but cannot "
                 "take jobs."),
              self->partition->name, names);
}

static void
blame_hardware (SdVerdict *self)
{
  const SdMatch *match = self->match;
  g_autofree char *features = sd_match_describe (match, SD_NEED_FEATURES);

  self->never = TRUE;
  if (!sd_match_fits (match, SD_NEED_NAMES))
    conclude (self, SD_CAUSE_NODES, SD_NEED_NAMES, _ ("Never: too few nodes"),
              _ ("Partition %s does not have the nodes that it asks for."), self->partition->name);
  else if (!sd_match_fits (match, FIXED))
    conclude (self, SD_CAUSE_FEATURES, SD_NEED_FEATURES, _ ("Never: features missing"),
              _ ("Too few nodes of partition %s have the features %s."), self->partition->name,
              features);
  else
    blame_resources (self, FIXED | SD_WHEN_EMPTY);
}

static void
judge_nodes (SdVerdict *self, gint64 now)
{
  const SdMatch *match = self->match;

  if (sd_match_fits (match, SD_NEED_ALL))
    conclude (self, SD_CAUSE_PRIORITY, 0, _ ("Fits; others are ahead"),
              _ ("It fits in partition %s now."), self->partition->name);
  else if (!sd_match_fits (match, EMPTY))
    blame_hardware (self);
  else if (!sd_match_fits (match, EMPTY | SD_NEED_SERVICE))
    blame_service (self);
  else if (sd_match_fits (match, SD_NEED_ALL & ~SD_NEED_RESERVATION)
           || !sd_match_fits (match, SD_NEED_ALL | SD_WHEN_EMPTY))
    blame_reservation (self, now);
  else
    blame_resources (self, SD_NEED_ALL & ~SD_NEED_RESOURCES);
  if (self->cause != SD_CAUSE_PRIORITY && (int) match->n_offers < self->partition->nodes
      && (self->never || !match->n_offers))
    {
      self->never = FALSE;
      conclude (self, SD_CAUSE_UNKNOWN, 0, "",
                _ ("sdeck cannot tell, because it does not see all nodes of partition %s."),
                self->partition->name);
    }
  else if (match->shares_cpus && !self->never && self->binding & SD_NEED_CPUS)
    conclude (self, SD_CAUSE_UNKNOWN, 0, "",
              _ ("sdeck cannot tell, because partition %s lets jobs share CPUs."),
              self->partition->name);
}

static void
judge_licenses (SdVerdict *self, const SdSnapshot *snapshot, const char *wanted)
{
  GPtrArray *licenses = snapshot->fetched[SD_SOURCE_LICENSES].records;

  /* One of several will do, which is not modelled. */
  self->match->uncertain |= *wanted && (!licenses || strchr (wanted, '|'));
  for (gsize length = 0; licenses && !strchr (wanted, '|') && sd_list_next (&wanted, &length);)
    {
      g_autofree char *name = g_strndup (wanted, MIN (strcspn (wanted, ":*="), length));
      g_autofree char *brief = g_strdup_printf (_ ("Needs licence %s"), name);
      gint64 count
          = strlen (name) < length ? g_ascii_strtoll (wanted + strlen (name) + 1, NULL, 10) : 1;
      int index = sd_records_find (licenses, name);
      const SdLicense *license = index < 0 ? NULL : licenses->pdata[index];
      int free
          = license ? MAX (license->total - license->used
                               - (*self->match->shape.reservation ? 0 : MAX (license->reserved, 0)),
                           0)
                    : 0;

      if (!license || count <= free)
        continue;
      self->never = count > license->total;
      conclude (self, SD_CAUSE_LICENSE, 0, brief,
                _ ("It needs %'d of licence %s, and %'d of %'d are free."), (int) count, name, free,
                license->total);
      return;
    }
}

SdVerdict *
sd_verdict_new (const SdSnapshot *snapshot, const SdPartition *partition, const SdShape *shape,
                gint64 now)
{
  SdVerdict *self = g_new0 (SdVerdict, 1);
  g_autofree char *rule = sd_partition_bars_shape (partition, snapshot->session, shape);

  *self = (SdVerdict){ partition, sd_match_new (snapshot, partition, shape, now),
                       .sentence = g_string_new (NULL), .brief = g_string_new (NULL) };
  if (rule)
    {
      self->never = TRUE;
      conclude (self, SD_CAUSE_PARTITION, 0, _ ("Never: partition’s limit"), "%s", rule);
    }
  else if (strcmp (partition->state, "DOWN") == 0 || strcmp (partition->state, "INACTIVE") == 0)
    conclude (self, SD_CAUSE_PARTITION, 0, _ ("Partition is down"),
              _ ("Partition %s starts no jobs at present."), partition->name);
  else
    {
      judge_nodes (self, now);
      if (!self->never)
        judge_licenses (self, snapshot, shape->licenses);
    }
  return self;
}

void
sd_verdict_free (SdVerdict *self)
{
  sd_match_free (self->match);
  g_string_free (self->sentence, TRUE);
  g_string_free (self->brief, TRUE);
  g_free (self);
}
