/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells where the pointer and our windows are from the latest event. The server's answer would be
 * as old by the time it arrived, and the events that follow correct either. */
#include "gui/forwarded/forwarded-private.h"

#define ORIGIN "sd-origin"

static struct
{
  gboolean known; /* since the server has answered GDK's first question */
  GdkPoint place; /* on the screen */
  unsigned int state;
  Window over; /* one of ours, or None */
} pointer;

static GdkWindow *
own_toplevel (Display *display, Window id)
{
  GdkWindow *window = sd_forwarded_is (display)
                          ? gdk_x11_window_lookup_for_display (gdk_display_get_default (), id)
                          : NULL;

  return window && !gdk_window_is_destroyed (window) && GDK_WINDOW_XID (window) == id
                 && (gdk_window_get_window_type (window) == GDK_WINDOW_TOPLEVEL
                     || gdk_window_get_window_type (window) == GDK_WINDOW_TEMP)
             ? window
             : NULL;
}

/* No window manager moves a menu or a tooltip, so it is where GDK has put it. */
static gboolean
popup_area (GdkWindow *window, GdkRectangle *area)
{
  int scale;

  if (!window || gdk_window_get_window_type (window) != GDK_WINDOW_TEMP)
    return FALSE;
  scale = gdk_window_get_scale_factor (window);
  gdk_window_get_position (window, &area->x, &area->y);
  *area = (GdkRectangle){ area->x * scale, area->y * scale, gdk_window_get_width (window) * scale,
                          gdk_window_get_height (window) * scale };
  return TRUE;
}

static gboolean
find_origin (Display *display, Window id, GdkPoint *origin)
{
  GdkWindow *window = own_toplevel (display, id);
  const GdkPoint *noted = window ? g_object_get_data (G_OBJECT (window), ORIGIN) : NULL;
  GdkRectangle area;

  if (popup_area (window, &area))
    *origin = (GdkPoint){ area.x, area.y };
  else if (noted)
    *origin = *noted;
  else
    return FALSE;
  return TRUE;
}

/* @origin is NULL where it is no longer known. */
static void
note_origin (Display *display, Window id, const GdkPoint *origin)
{
  GdkWindow *window = own_toplevel (display, id);
  GdkPoint *copy;

  if (!window)
    return;
  copy = origin ? g_new (GdkPoint, 1) : NULL;
  if (copy)
    *copy = *origin;
  g_object_set_data_full (G_OBJECT (window), ORIGIN, copy, g_free);
}

/* The events of buttons, motion and crossing are alike up to y_root. */
static void
note_pointer (const XEvent *event, unsigned int state)
{
  const XMotionEvent *motion = &event->xmotion;

  pointer.place = (GdkPoint){ motion->x_root, motion->y_root };
  pointer.state = state;
  note_origin (motion->display, motion->window,
               &(GdkPoint){ motion->x_root - motion->x, motion->y_root - motion->y });
}

/* A grab makes up crossings, of which only the return to a window is true. */
static void
note_crossing (const XCrossingEvent *event)
{
  if (event->type == EnterNotify && event->mode != NotifyGrab)
    pointer.over = event->window;
  else if (event->mode == NotifyNormal && event->detail != NotifyInferior)
    pointer.over = None;
}

static unsigned int
button_mask (const XButtonEvent *event)
{
  return event->button <= Button5 ? Button1Mask << (event->button - Button1) : 0;
}

static GdkFilterReturn
on_event (GdkXEvent *native, GdkEvent *unused, gpointer data)
{
  const XEvent *event = native;

  if (event->type == MotionNotify)
    note_pointer (event, event->xmotion.state);
  else if (event->type == ButtonPress)
    note_pointer (event, event->xbutton.state | button_mask (&event->xbutton));
  else if (event->type == ButtonRelease)
    note_pointer (event, event->xbutton.state & ~button_mask (&event->xbutton));
  else if (event->type == EnterNotify || event->type == LeaveNotify)
    {
      note_pointer (event, event->xcrossing.state);
      note_crossing (&event->xcrossing);
    }
  else if (event->type == ConfigureNotify || event->type == ReparentNotify)
    note_origin (event->xany.display, event->xany.window, NULL);
  return GDK_FILTER_CONTINUE;
}

Bool
XQueryPointer (Display *display, Window window, Window *root, Window *child, int *root_x,
               int *root_y, int *x, int *y, unsigned int *state)
{
  gboolean is_root = window == DefaultRootWindow (display);
  GdkPoint origin = { 0 };

  if (!sd_forwarded_is (display) || !pointer.known
      || !(is_root || find_origin (display, window, &origin)))
    {
      if (!SD_REAL (XQueryPointer) (display, window, root, child, root_x, root_y, x, y, state))
        return False;
      pointer.known |= is_root;
      pointer.place = (GdkPoint){ *root_x, *root_y };
      return True;
    }
  *root = DefaultRootWindow (display);
  *child = is_root && own_toplevel (display, pointer.over) ? pointer.over : None;
  *root_x = pointer.place.x;
  *root_y = pointer.place.y;
  *x = pointer.place.x - origin.x;
  *y = pointer.place.y - origin.y;
  *state = pointer.state;
  return True;
}

/* GDK asks about its own windows only for their place, and never looks at @child. */
Bool
XTranslateCoordinates (Display *display, Window from, Window to, int x, int y, int *to_x, int *to_y,
                       Window *child)
{
  gboolean to_root = to == DefaultRootWindow (display);
  GdkPoint origin;

  if (to_root && find_origin (display, from, &origin))
    {
      *to_x = origin.x + x;
      *to_y = origin.y + y;
      *child = None;
      return True;
    }
  if (!SD_REAL (XTranslateCoordinates) (display, from, to, x, y, to_x, to_y, child))
    return False;
  if (to_root)
    note_origin (display, from, &(GdkPoint){ *to_x - x, *to_y - y });
  return True;
}

Status
XGetGeometry (Display *display, Drawable id, Window *root, int *x, int *y, unsigned int *width,
              unsigned int *height, unsigned int *border, unsigned int *depth)
{
  GdkWindow *window = own_toplevel (display, id);
  GdkRectangle area;

  if (!popup_area (window, &area))
    return SD_REAL (XGetGeometry) (display, id, root, x, y, width, height, border, depth);
  *root = DefaultRootWindow (display);
  *x = area.x;
  *y = area.y;
  *width = area.width;
  *height = area.height;
  *border = 0;
  *depth = gdk_window_is_input_only (window)
               ? 0
               : gdk_visual_get_depth (gdk_window_get_visual (window));
  return True;
}

/* GTK asks whenever a widget appears. GDK would hold up the user's whole desktop for a round trip
 * to find out. */
GdkWindow *
gdk_device_get_window_at_position (GdkDevice *device, int *x, int *y)
{
  GdkWindow *window;

  if (!sd_display_is_forwarded ())
    return SD_REAL (gdk_device_get_window_at_position) (device, x, y);
  window = gdk_device_get_last_event_window (device);
  if (!window || !gdk_window_is_viewable (window))
    return NULL;
  gdk_window_get_device_position (window, device, x, y, NULL);
  return window;
}

void
sd_forwarded_follow_pointer (void)
{
  gdk_window_add_filter (NULL, on_event, NULL);
}
