/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/answers/room.h"

#include "core/answers/access.h"
#include "core/answers/allowance.h"
#include "core/error.h"
#include "core/gres.h"
#include "core/outcome.h"
#include "core/summary.h"
#include "core/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MOST 1000000

const SdField sd_room_fields[] = {
  { "nodes", N_ ("Nodes"), SD_FIELD_NUMBER, .hint = "1" },
  { "cpus", N_ ("CPUs per node"), SD_FIELD_NUMBER, .hint = "1" },
  { "memory", N_ ("Memory per node"), SD_FIELD_SIZE, .hint = N_ ("default") },
  { "gpus", N_ ("GPUs per node"), SD_FIELD_NUMBER, .hint = "0" },
  { "gpu_type", N_ ("GPU type"), SD_FIELD_TEXT, .hint = N_ ("any") },
  { "features", N_ ("Features"), SD_FIELD_TEXT, .hint = N_ ("any") },
  { "time", N_ ("Time"), SD_FIELD_DURATION, .hint = N_ ("default") },
  { 0 },
};

GVariant *
sd_room_parse (const char *text, GError **error)
{
  g_auto (GVariantBuilder) values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  /* Splits into the text before the first name, and then names and values in turn. */
  g_auto (GStrv) parts = g_regex_split_simple ("(?:^|[\\s,]+)(\\w+)\\s*=", text, 0, 0);
  g_autoptr (GString) echo = g_string_new (NULL);

  for (guint i = 0; parts[i]; i += 2 - !i)
    {
      g_autofree char *id = g_ascii_strdown (g_strstrip (parts[i]), -1);
      const SdField *field = i ? sd_fields_find (sd_room_fields, id) : NULL;
      g_autofree char *value = NULL;

      if (!i && !*id)
        continue;
      if (!field)
        {
          sd_fail (error, SD_ERROR_INVALID,
                   _ ("“%s” is not part of a shape. Write it as in “nodes=2 cpus=8 memory=64G "
                      "gpus=1 gpu_type=a100 features=ib time=2h”."),
                   id);
          return NULL;
        }
      if (!(value = sd_field_parse (field, parts[i + 1] ? parts[i + 1] : "", NULL, 0, echo, error)))
        return NULL;
      g_variant_builder_add (&values, "{ss}", id, value);
      if (!parts[i + 1])
        break;
    }
  return g_variant_ref_sink (g_variant_builder_end (&values));
}

static gint64
number (GVariant *values, const char *id, gint64 usual)
{
  const char *value = sd_values_get (values, id);

  return !value                                    ? usual
         : strcmp (value, SD_VALUE_UNLIMITED) == 0 ? SD_UNLIMITED
                                                   : g_ascii_strtoll (value, NULL, 10);
}

static const char *
text (GVariant *values, const char *id)
{
  return sd_values_get (values, id) ? sd_values_get (values, id) : "";
}

/* Each GPU type or feature of the cluster, once. */
static GString *
list_known (const SdSnapshot *snapshot, gboolean types)
{
  GString *known = g_string_new (NULL);

  for (const SdNode *node = snapshot->nodes; node < snapshot->nodes + snapshot->n_nodes; node++)
    {
      const char *list = types ? node->gres : node->features;

      if (node > snapshot->nodes && strcmp (list, types ? node[-1].gres : node[-1].features) == 0)
        continue;
      if (types)
        sd_gpu_types_add (known, list);
      for (gsize length = 0; !types && sd_list_next (&list, &length);)
        {
          g_autofree char *feature = g_strndup (list, length);

          if (!sd_list_has (known->str, feature))
            sd_append_item (known, ",", "%s", feature);
        }
    }
  return known;
}

static gboolean
check_names (const char *names, const SdSnapshot *snapshot, gboolean types, GError **error)
{
  g_auto (GStrv) wanted = g_strsplit_set (names, types ? "" : "&|,()[]", -1);
  g_autoptr (GString) known = *names && snapshot->n_nodes ? list_known (snapshot, types) : NULL;

  for (guint i = 0; known && wanted[i]; i++)
    if (*wanted[i] && !sd_list_has (known->str, wanted[i]))
      return sd_fail (
          error, SD_ERROR_INVALID,
          types ? _ ("No node has GPUs of type “%s”. The types are: %s")
                : _ ("No node has the feature “%s”. Join features with & or |. There are: %s"),
          wanted[i], known->len ? known->str : _ ("none"));
  return TRUE;
}

static gboolean
is_balanced (const char *constraint)
{
  int depth = 0;

  for (; *constraint && depth >= 0; constraint++)
    depth
        += (*constraint == '(' || *constraint == '[') - (*constraint == ')' || *constraint == ']');
  return depth == 0;
}

gboolean
sd_room_check (GVariant *values, const SdSnapshot *snapshot, GError **error)
{
  if (number (values, "nodes", 1) < 1 || number (values, "cpus", 1) < 1)
    return sd_fail (error, SD_ERROR_INVALID, _ ("A job needs at least one node and one CPU."));
  if (number (values, "nodes", 1) > MOST || number (values, "cpus", 1) > MOST
      || number (values, "gpus", 0) > MOST)
    return sd_fail (error, SD_ERROR_INVALID, _ ("No count can be above %'d."), MOST);
  if (*text (values, "gpu_type") && number (values, "gpus", 1) == 0)
    return sd_fail (error, SD_ERROR_INVALID, _ ("A GPU type needs at least one GPU."));
  if (!is_balanced (text (values, "features")))
    return sd_fail (error, SD_ERROR_INVALID, _ ("The brackets in the features do not match."));
  return check_names (text (values, "gpu_type"), snapshot, TRUE, error)
         && check_names (text (values, "features"), snapshot, FALSE, error);
}

static char *
gres_of (GVariant *values)
{
  const char *type = text (values, "gpu_type");
  int gpus = number (values, "gpus", *type != '\0');

  return gpus ? g_strdup_printf ("gpu:%s%s%d", type, *type ? ":" : "", gpus) : g_strdup ("");
}

static void
room_free (gpointer data)
{
  SdRoom *room = data;

  g_free (room->nodelist);
  g_free (room->verdict);
  g_free (room->funnel);
  g_free ((char *) room->estimate);
  g_free (room);
}

static char *
remark (const SdVerdict *verdict, gboolean limited)
{
  return g_strdup (verdict->cause != SD_CAUSE_PRIORITY ? verdict->sentence->str
                   : verdict->match->uncertain
                       ? _ ("Rules that sdeck cannot check may still be in the way.")
                   : limited ? _ ("The nodes have room for more than your limits allow.")
                             : "");
}

static SdRoom *
search_partition (const SdSnapshot *snapshot, const SdPartition *partition, const SdShape *shape)
{
  g_autoptr (SdVerdict) verdict
      = sd_verdict_new (snapshot, partition, shape, sd_snapshot_now (snapshot));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (64);
  SdOwner owner = sd_owner_of_new_job (snapshot->session, partition, "", "", texts);
  gint64 allowed = sd_allowance_judge (verdict, snapshot, &owner);
  gboolean fits = verdict->cause == SD_CAUSE_PRIORITY;
  GString *funnel = g_string_new (NULL);
  g_autofree char *nodes = sd_verdict_append_funnel (verdict, funnel);
  gint64 places = fits ? sd_match_count (verdict->match) : 0;
  SdRoom *room = g_new0 (SdRoom, 1);

  *room = (SdRoom){ partition->name,
                    partition,
                    verdict->cause == SD_CAUSE_UNKNOWN ? SD_UNKNOWN : MIN (places, allowed),
                    fits ? g_steal_pointer (&nodes) : g_strdup (""),
                    remark (verdict, allowed < places),
                    g_string_free (funnel, FALSE),
                    sd_partition_preemption (partition, snapshot) };
  return room;
}

GPtrArray *
sd_room_search (const SdSnapshot *snapshot, GVariant *values)
{
  GPtrArray *rooms = g_ptr_array_new_with_free_func (room_free);
  g_autofree char *gres = gres_of (values);
  SdShape shape = sd_shape_plain ();

  shape.min_nodes = shape.max_nodes = shape.tasks = number (values, "nodes", 1);
  shape.tasks_per_node = 1;
  shape.cpus_per_task = number (values, "cpus", 1);
  shape.memory = number (values, "memory", SD_UNKNOWN);
  shape.memory_unit = shape.memory > 0 ? SD_MEMORY_PER_NODE
                      : shape.memory   ? SD_MEMORY_DEFAULT
                                       : SD_MEMORY_ALL;
  shape.limit
      = number (values, "time", SD_UNKNOWN) ? number (values, "time", SD_UNKNOWN) : SD_UNLIMITED;
  shape.node_gres = gres;
  shape.features = text (values, "features");
  shape.intricate = shape.max_nodes > 1 && !sd_features_are_local (shape.features);
  for (guint i = 0; snapshot->session && sd_snapshot_has (snapshot, SD_SOURCE_NODES)
                    && i < snapshot->n_partitions;
       i++)
    if (!sd_partition_bars_caller (&snapshot->partitions[i], snapshot->session, NULL, NULL))
      {
        g_autofree char *id = g_strconcat ("estimate ", snapshot->partitions[i].name, NULL);
        SdRoom *room = search_partition (snapshot, &snapshot->partitions[i], &shape);

        room->estimate = g_strdup (text (values, id));
        g_ptr_array_add (rooms, room);
      }
  return rooms;
}

char *
sd_room_request (GVariant *values, const char *partition)
{
  g_autofree char *gres = gres_of (values);
  const char *const pairs[][2] = {
    { "Partition", partition },
    { "NumNodes", *text (values, "nodes") ? text (values, "nodes") : "1" },
    { "CPUsPerTask", *text (values, "cpus") ? text (values, "cpus") : "1" },
    { "MinMemoryNode", text (values, "memory") },
    { "TresPerNode", gres },
    { "Features", text (values, "features") },
    { "TimeLimit", text (values, "time") },
  };
  g_autoptr (GVariant) request = NULL;
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (*pairs[i][1])
      g_variant_builder_add (&builder, "{ss}", pairs[i][0], pairs[i][1]);
  request = g_variant_ref_sink (g_variant_builder_end (&builder));
  return g_variant_print (request, FALSE);
}
