/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Keeps the root window's properties until they change. GTK reads the work area eight times to
 * place one menu. */
#include "gui/forwarded/forwarded-private.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  long length;
  Atom wanted, type;
  int format;
  unsigned long count;
  unsigned char *data;
} Property;

static GHashTable *properties; /* by atom */

static void
property_free (gpointer property)
{
  free (((Property *) property)->data);
  g_free (property);
}

/* For XFree(). Xlib keeps 32 bits in a long, and adds a zero byte. */
static unsigned char *
copy_data (const unsigned char *data, int format, unsigned long count)
{
  size_t size = count * (format == 32 ? sizeof (long) : (size_t) format / 8) + 1;
  unsigned char *copy = data ? malloc (size) : NULL;

  return copy ? memcpy (copy, data, size) : NULL;
}

int
XGetWindowProperty (Display *display, Window window, Atom name, long offset, long length,
                    Bool delete, Atom wanted, Atom *type, int *format, unsigned long *count,
                    unsigned long *left, unsigned char **data)
{
  gboolean keep
      = sd_forwarded_is (display) && window == DefaultRootWindow (display) && !offset && !delete;
  Property *kept = keep ? g_hash_table_lookup (properties, GSIZE_TO_POINTER (name)) : NULL;
  int status;

  if (kept && kept->length == length && kept->wanted == wanted)
    {
      *type = kept->type;
      *format = kept->format;
      *count = kept->count;
      *left = 0;
      *data = copy_data (kept->data, kept->format, kept->count);
      return Success;
    }
  status = SD_REAL (XGetWindowProperty) (display, window, name, offset, length, delete, wanted,
                                         type, format, count, left, data);
  if (keep && status == Success && !*left)
    {
      kept = g_new (Property, 1);
      *kept = (Property){
        length, wanted, *type, *format, *count, copy_data (*data, *format, *count)
      };
      g_hash_table_insert (properties, GSIZE_TO_POINTER (name), kept);
    }
  return status;
}

/* GDK has no use for the event, and would ask for the atom's name. */
static GdkFilterReturn
on_root_event (GdkXEvent *native, GdkEvent *unused, gpointer data)
{
  const XEvent *event = native;

  if (event->type != PropertyNotify)
    return GDK_FILTER_CONTINUE;
  g_hash_table_remove (properties, GSIZE_TO_POINTER (event->xproperty.atom));
  return GDK_FILTER_REMOVE;
}

void
sd_forwarded_follow_root (void)
{
  GdkWindow *root = gdk_get_default_root_window ();

  properties = g_hash_table_new_full (NULL, NULL, NULL, property_free);
  XSelectInput (GDK_WINDOW_XDISPLAY (root), GDK_WINDOW_XID (root),
                StructureNotifyMask | PropertyChangeMask);
  gdk_window_add_filter (root, on_root_event, NULL);
}
