/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes a match: what each node of the partition has to offer. */
#include "core/answers/match.h"
#include "core/gres.h"
#include "core/text.h"

#include <string.h>

#define PLENTY G_MAXINT32
#define UNLIMITED_RUN (365 * SD_DAY)

/* How many times the node has what @request lists, or with @amounts how much of its first entry. */
static void
count_gres (const char *request, const SdNode *node, gboolean amounts, gint32 counts[2])
{
  SdGres wanted;

  counts[0] = counts[1] = PLENTY;
  while (sd_gres_next (&request, &wanted))
    {
      const char *type = *wanted.type ? wanted.type : NULL;
      gint64 total, unit = amounts ? 1 : wanted.count;

      /* Newer controllers list a task's CPUs here too. */
      if (!wanted.count || strcmp (wanted.name, "cpu") == 0)
        continue;
      total = sd_gres_count (node->gres, wanted.name, type);
      counts[1] = MIN (counts[1], total / unit);
      counts[0] = MIN (
          counts[0],
          total ? MAX (total - sd_gres_count (node->gres_used, wanted.name, type), 0) / unit : 0);
    }
}

static void
offer_gres (SdOffer *offer, const SdOffer *previous, const SdShape *shape)
{
  const SdNode *node = offer->node;

  if (previous
      && ((!*shape->node_gres && !*shape->job_gres && !*shape->task_gres)
          || (strcmp (node->gres, previous->node->gres) == 0
              && strcmp (node->gres_used, previous->node->gres_used) == 0)))
    {
      memcpy (offer->node_gres, previous->node_gres, sizeof offer->node_gres);
      memcpy (offer->task_gres, previous->task_gres, sizeof offer->task_gres);
      memcpy (offer->job_gres, previous->job_gres, sizeof offer->job_gres);
      return;
    }
  count_gres (shape->node_gres, node, FALSE, offer->node_gres);
  count_gres (shape->task_gres, node, FALSE, offer->task_gres);
  count_gres (shape->job_gres, node, TRUE, offer->job_gres);
}

static void
offer_cpus (SdOffer *offer, const SdShape *shape, const SdPartition *partition, int site)
{
  const SdNode *node = offer->node;
  /* A site can count cores as CPUs, whatever threads they have. */
  int threads
      = node->threads > 1 && node->cpus == (double) node->sockets * node->cores * node->threads
            ? node->threads
            : 1;
  int usable = shape->threads_per_core ? MIN (shape->threads_per_core, threads) : threads,
      all = node->cpus - node->cpus_reserved;
  int most = partition->max_cpus_per_node > 0 ? partition->max_cpus_per_node : PLENTY;

  offer->cpu_unit = site & SD_SITE_WHOLE_SOCKETS ? MAX (node->cores, 1) * usable
                    : site & SD_SITE_WHOLE_CORES ? usable
                                                 : 1;
  offer->cpus[1]
      = shape->threads_per_core > MAX (node->threads, 1) ? 0 : MIN (all / threads * usable, most);
  offer->cpus[0] = shape->exclusive && node->cpus_used
                       ? 0
                       : MIN (MAX (all - node->cpus_used, 0) / threads * usable, offer->cpus[1]);
}

static gboolean
is_in_service (const SdNode *node)
{
  return node->condition <= SD_NODE_MAINTENANCE
         && (node->condition != SD_NODE_MAINTENANCE
             || !sd_node_state_has (node->state, "NOT_RESPONDING"));
}

static void
make_offer (SdMatch *self, SdOffer *offer, const SdPartition *partition, int site)
{
  const SdOffer *previous = offer > self->offers ? offer - 1 : NULL;
  const SdShape *shape = &self->shape;
  const SdNode *node = offer->node;
  gboolean like_previous
      = previous && node->tmp_disk == previous->node->tmp_disk
        && (!*shape->features || strcmp (node->features, previous->node->features) == 0);
  gboolean featured = like_previous ? previous->meets & SD_NEED_FEATURES
                                    : node->tmp_disk >= shape->tmp_disk
                                          && sd_features_match (shape->features, node->features);
  /* A reservation that the caller cannot see still shows in the node's state. */
  gboolean unreserved = !*shape->reservation && node->condition != SD_NODE_RESERVED
                        && node->condition != SD_NODE_MAINTENANCE;

  offer->meets = SD_NEED_NAMES | (is_in_service (node) ? SD_NEED_SERVICE : 0)
                 | (featured ? SD_NEED_FEATURES : 0) | (unreserved ? SD_NEED_RESERVATION : 0);
  offer->memory[1] = node->memory - node->memory_reserved;
  offer->memory[0] = offer->memory[1] - (self->counts_memory ? node->memory_used : 0);
  offer_cpus (offer, shape, partition, site);
  offer_gres (offer, previous, shape);
}

/* The offers for the nodes of @hostlist. @by_node has one per node of the snapshot, or NULL. */
static GPtrArray *
offers_of (const SdSnapshot *snapshot, SdOffer **by_node, const char *hostlist, guint *named)
{
  GPtrArray *offers = g_ptr_array_new ();
  guint kept = 0;

  sd_snapshot_add_nodes (snapshot, hostlist, offers);
  if (named)
    *named = offers->len;
  for (guint i = 0; i < offers->len; i++)
    if ((offers->pdata[kept] = by_node[(const SdNode *) offers->pdata[i] - snapshot->nodes]))
      kept++;
  g_ptr_array_set_size (offers, kept);
  return offers;
}

static void
apply_reservation (SdMatch *self, const SdSnapshot *snapshot, SdOffer **by_node,
                   const SdReservation *reservation, gint64 now)
{
  gboolean own = sd_list_has (self->shape.reservation, reservation->name);
  gboolean anywhere = own
                      && (!*reservation->nodelist || sd_list_has (reservation->flags, "FLEX")
                          || sd_list_has (reservation->flags, "ANY_NODES"));
  g_autoptr (GPtrArray) offers = NULL;

  if (reservation->end <= now
      || reservation->start > now
                                  + (own                     ? 0
                                     : self->shape.limit < 0 ? UNLIMITED_RUN
                                                             : self->shape.limit)
      || (!own && *self->shape.reservation))
    return;
  offers = offers_of (snapshot, by_node, reservation->nodelist, NULL);
  self->uncertain |= offers->len && (reservation->partial || anywhere);
  for (guint i = 0; i < (anywhere ? self->n_offers : offers->len); i++)
    {
      SdOffer *offer = anywhere ? &self->offers[i] : offers->pdata[i];

      if (own || reservation->partial)
        offer->meets |= !offer->obstacle ? SD_NEED_RESERVATION : 0;
      else
        {
          offer->meets &= ~SD_NEED_RESERVATION;
          offer->obstacle = offer->obstacle && offer->obstacle->start < reservation->start
                                ? offer->obstacle
                                : reservation;
        }
    }
}

static void
apply_lists (SdMatch *self, const SdSnapshot *snapshot, gint64 now)
{
  GPtrArray *reservations = snapshot->fetched[SD_SOURCE_RESERVATIONS].records;
  g_autofree SdOffer **by_node = g_new0 (SdOffer *, snapshot->n_nodes + 1);
  g_autoptr (GPtrArray) excluded = NULL;
  g_autoptr (GPtrArray) required = NULL;

  for (guint i = 0; i < self->n_offers; i++)
    by_node[self->offers[i].node - snapshot->nodes] = &self->offers[i];
  excluded = offers_of (snapshot, by_node, self->shape.excluded_nodes, NULL);
  required = offers_of (snapshot, by_node, self->shape.required_nodes, &self->required);
  for (guint i = 0; i < excluded->len; i++)
    ((SdOffer *) excluded->pdata[i])->meets &= ~SD_NEED_NAMES;
  for (guint i = 0; i < required->len; i++)
    ((SdOffer *) required->pdata[i])->required = TRUE;
  /* More names than nodes is a list to choose from. */
  for (guint i = 0; self->required > (guint) self->shape.max_nodes && i < self->n_offers; i++)
    {
      self->offers[i].meets &= self->offers[i].required ? ~0 : ~SD_NEED_NAMES;
      self->offers[i].required = FALSE;
    }
  self->required = self->required > (guint) self->shape.max_nodes ? 0 : self->required;
  for (guint i = 0; reservations && i < reservations->len; i++)
    apply_reservation (self, snapshot, by_node, reservations->pdata[i], now);
}

SdMatch *
sd_match_new (const SdSnapshot *snapshot, const SdPartition *partition, const SdShape *shape,
              gint64 now)
{
  SdMatch *self = g_new0 (SdMatch, 1);
  const char *job_gres = shape->job_gres;
  SdGres first;

  self->shape = sd_shape_in_partition (shape, partition, snapshot->session);
  self->counts_memory = (snapshot->session->flags & SD_SITE_COUNTS_MEMORY) != 0;
  self->shares_cpus = g_str_has_prefix (partition->oversubscribe, "FORCE")
                      && strcmp (partition->oversubscribe, "FORCE:1") != 0;
  self->limit_is_open = shape->limit == SD_UNKNOWN && partition->default_time == SD_UNKNOWN;
  self->uncertain = self->shape.intricate;
  self->job_gres = sd_gres_next (&job_gres, &first) ? first.count : 0;
  self->gpus[0] = sd_gres_count (shape->node_gres, "gpu", NULL);
  self->gpus[1] = sd_gres_count (shape->task_gres, "gpu", NULL);
  self->gpus[2] = self->shape.max_nodes == 1 ? self->job_gres : MIN (self->job_gres, 1);
  self->n_offers = partition->members->len;
  self->offers = g_new0 (SdOffer, self->n_offers + 1);
  for (guint i = 0; i < self->n_offers; i++)
    {
      self->offers[i].node = partition->members->pdata[i];
      make_offer (self, &self->offers[i], partition, snapshot->session->flags);
    }
  apply_lists (self, snapshot, now);
  return self;
}

void
sd_match_free (SdMatch *self)
{
  g_free (self->offers);
  g_free (self);
}
