/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "agent/numbers.h"

#include "agent/compat.h"
#include "core/units.h"

gint64
sd_from_slurm (guint64 value, gsize size)
{
  guint64 infinite = G_MAXUINT64 >> (64 - 8 * size);

  return value == infinite       ? SD_UNLIMITED
         : value == infinite - 1 ? SD_UNKNOWN
                                 : (gint64) MIN (value, G_MAXINT64);
}

gint64
sd_from_minutes (guint32 minutes)
{
  gint64 number = SD_NUMBER (minutes);

  return number < 0 ? number : MIN (number * SD_MINUTE, G_MAXINT32);
}

gint64
sd_from_time (time_t time)
{
  return time > 0 && time < NO_VAL ? time : SD_UNKNOWN;
}

gint64
sd_from_memory_rule (guint64 rule, gint32 *flags, int per_cpu)
{
  if (rule >= NO_VAL64 || !(rule & ~MEM_PER_CPU))
    return SD_UNKNOWN;
  *flags |= rule & MEM_PER_CPU ? per_cpu : 0;
  return rule & ~MEM_PER_CPU;
}

guint64
sd_read_bits (gconstpointer base, gsize offset, gsize size)
{
  switch (size)
    {
    case 1:
      return G_STRUCT_MEMBER (guint8, base, offset);
    case 2:
      return G_STRUCT_MEMBER (guint16, base, offset);
    case 4:
      return G_STRUCT_MEMBER (guint32, base, offset);
    default:
      return G_STRUCT_MEMBER (guint64, base, offset);
    }
}

void
sd_write_bits (gpointer base, gsize offset, gsize size, guint64 bits)
{
  if (size == 1)
    G_STRUCT_MEMBER (guint8, base, offset) = bits;
  else if (size == 2)
    G_STRUCT_MEMBER (guint16, base, offset) = bits;
  else if (size == 4)
    G_STRUCT_MEMBER (guint32, base, offset) = bits;
  else
    G_STRUCT_MEMBER (guint64, base, offset) = bits;
}
