/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/properties.h"

#include "agent/numbers.h"
#include "core/outcome.h"
#include "core/units.h"

#include <glib/gi18n.h>
#include <string.h>

static char *
read_property (const SdProperty *property, gconstpointer info)
{
  guint64 bits;
  gint64 number;

  if (property->read || property->kind == SD_PROPERTY_CUSTOM)
    return property->read ? property->read (info) : NULL;
  if (property->kind == SD_PROPERTY_TEXT)
    {
      const char *text = G_STRUCT_MEMBER (char *, info, property->read_offset);

      return g_strdup (text ? text : property->if_null ? property->if_null : "");
    }
  bits = sd_read_bits (info, property->read_offset, property->read_size);
  number = sd_from_slurm (bits, property->read_size);
  if (property->kind == SD_PROPERTY_BIT)
    number = (bits & property->bits) != 0;
  else if (property->kind == SD_PROPERTY_TIME)
    number = sd_from_time (bits);
  else if (property->kind == SD_PROPERTY_MINUTES && number > 0)
    number *= SD_MINUTE;
  else if (property->kind == SD_PROPERTY_TAGGED)
    number = number >= 0 && (bits & property->other) == property->bits
                 ? (gint64) (bits & ~property->other)
                 : SD_UNKNOWN;
  if (number < 0)
    return number == SD_UNLIMITED ? g_strdup (SD_VALUE_UNLIMITED) : NULL;
  return g_strdup_printf ("%" G_GINT64_FORMAT, number);
}

GVariant *
sd_properties_read (const SdProperty *properties, gconstpointer info)
{
  GVariantBuilder values;

  g_variant_builder_init (&values, G_VARIANT_TYPE ("a{ss}"));
  for (const SdProperty *property = properties; property->id; property++)
    {
      g_autofree char *value = read_property (property, info);

      /* A text that cannot travel whole could not be put back either. */
      if (value && g_utf8_validate (value, -1, NULL))
        g_variant_builder_add_value (
            &values,
            g_variant_new_dict_entry (g_variant_new_string (property->id),
                                      g_variant_new_take_string (g_steal_pointer (&value))));
    }
  return g_variant_builder_end (&values);
}

static gboolean
write_number (const SdProperty *property, gpointer request, const char *value)
{
  guint64 infinite = G_MAXUINT64 >> (64 - 8 * property->write_size), number = infinite;

  if (strcmp (value, SD_VALUE_UNLIMITED) != 0)
    {
      if (!g_ascii_string_to_unsigned (value, 10, 0, G_MAXINT64, &number, NULL))
        return FALSE;
      if (property->kind == SD_PROPERTY_MINUTES)
        number = (number + SD_MINUTE - 1) / SD_MINUTE;
      if (number >= infinite - 1
          || (property->kind == SD_PROPERTY_TAGGED && number >= property->other))
        return FALSE;
    }
  if (property->kind == SD_PROPERTY_TAGGED)
    number |= property->bits;
  else if (property->kind == SD_PROPERTY_BIT)
    number = sd_read_bits (request, property->write_offset, property->write_size)
             | (number ? property->bits : property->other);
  sd_write_bits (request, property->write_offset, property->write_size, number);
  return TRUE;
}

gboolean
sd_properties_write (const SdProperty *properties, GVariant *values, gpointer request,
                     GPtrArray *keep, GError **error)
{
  const char *id, *value;
  GVariantIter iter;

  g_variant_iter_init (&iter, values);
  while (g_variant_iter_next (&iter, "{&s&s}", &id, &value))
    {
      const SdProperty *property = properties;

      while (property->id && strcmp (property->id, id) != 0)
        property++;
      if (!property->id || (!property->write && !property->write_size))
        return sd_fail (error, SD_ERROR_INVALID, _ ("This release of Slurm cannot set %s."), id);
      if (!property->write && property->kind == SD_PROPERTY_TEXT)
        G_STRUCT_MEMBER (const char *, request, property->write_offset) = value;
      else if (property->write ? !property->write (request, value, keep)
                               : !write_number (property, request, value))
        return sd_fail (error, SD_ERROR_INVALID, _ ("Slurm cannot take “%s” as %s."), value, id);
    }
  return TRUE;
}
