/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The start: no probing for extensions that are of no use, and all atoms in one request. */
#include "gui/forwarded/forwarded-private.h"

#include <X11/extensions/XShm.h>
#include <X11/extensions/Xcomposite.h>
#include <X11/extensions/Xdamage.h>
#include <X11/extensions/sync.h>

static Display *forwarded;
static GHashTable *atoms; /* by name */

gboolean
sd_forwarded_is (Display *display)
{
  return display == forwarded;
}

gboolean
sd_display_is_forwarded (void)
{
  const char *display = g_getenv ("DISPLAY");

  return display && *display && *display != ':' && *display != '/';
}

/* Two machines share no memory. */
Bool
XShmQueryExtension (Display *display)
{
  return !sd_display_is_forwarded () && SD_REAL (XShmQueryExtension) (display);
}

/* With it, each frame would wait for the compositor's answer to the last. */
Status
XSyncQueryExtension (Display *display, int *events, int *errors)
{
  return !sd_display_is_forwarded () && SD_REAL (XSyncQueryExtension) (display, events, errors);
}

/* This and the next serve only gdk_window_set_composited(). */
Bool
XCompositeQueryExtension (Display *display, int *events, int *errors)
{
  return !sd_display_is_forwarded ()
         && SD_REAL (XCompositeQueryExtension) (display, events, errors);
}

Bool
XDamageQueryExtension (Display *display, int *events, int *errors)
{
  return !sd_display_is_forwarded () && SD_REAL (XDamageQueryExtension) (display, events, errors);
}

/* Xlib's own cache has 64 places, and the two atoms of the work area take the same one. */
Atom
XInternAtom (Display *display, const char *name, Bool only_if_exists)
{
  Atom atom
      = sd_forwarded_is (display) ? GPOINTER_TO_SIZE (g_hash_table_lookup (atoms, name)) : None;

  return atom ? atom : SD_REAL (XInternAtom) (display, name, only_if_exists);
}

/* GDK would ask for each of these by itself. */
static void
fetch_atoms (void)
{
  static char *names[] = {
    "_GTK_EDGE_CONSTRAINTS",
    "_GTK_HIDE_TITLEBAR_WHEN_MAXIMIZED",
    "_GTK_THEME_VARIANT",
    "_GTK_WORKAREAS",
    "_NET_CURRENT_DESKTOP",
    "_NET_SUPPORTED",
    "_NET_SUPPORTING_WM_CHECK",
    "_NET_WM_FRAME_DRAWN",
    "_NET_WM_FRAME_TIMINGS",
    "_NET_WM_OPAQUE_REGION",
    "_NET_WORKAREA",
    "CLIPBOARD",
    "COMPOUND_TEXT",
    "GDK_TIMESTAMP_PROP",
    "Hyper",
    "Meta",
    "Super",
    "WM_PROTOCOLS",
    "WM_STATE",
    "XdndAware",
    "XdndProxy",
  };
  Atom found[G_N_ELEMENTS (names)] = { None };

  atoms = g_hash_table_new (g_str_hash, g_str_equal);
  XInternAtoms (forwarded, names, G_N_ELEMENTS (names), False, found);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_hash_table_insert (atoms, names[i], GSIZE_TO_POINTER (found[i]));
}

void
sd_forwarded_start (void)
{
  GdkDisplay *display = gdk_display_get_default ();

  if (!sd_display_is_forwarded () || !GDK_IS_X11_DISPLAY (display))
    return;
  forwarded = GDK_DISPLAY_XDISPLAY (display);
  fetch_atoms ();
  sd_forwarded_follow_pointer ();
  sd_forwarded_follow_root ();
}
