/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Paints on this side where the server cannot: it hides RENDER from an untrusted ssh -X. Cairo
 * would fetch the pixels under each word, a round trip each time. */
#include "gui/forwarded/forwarded-private.h"

#include <cairo-xlib-xrender.h>
#include <cairo-xlib.h>

cairo_surface_t *
cairo_surface_create_similar (cairo_surface_t *other, cairo_content_t content, int width,
                              int height)
{
  cairo_surface_t *image;
  double x_scale, y_scale;

  if (cairo_surface_get_type (other) != CAIRO_SURFACE_TYPE_XLIB
      || !sd_forwarded_is (cairo_xlib_surface_get_display (other))
      || cairo_xlib_surface_get_xrender_format (other))
    return SD_REAL (cairo_surface_create_similar) (other, content, width, height);
  cairo_surface_get_device_scale (other, &x_scale, &y_scale);
  image = cairo_image_surface_create (content == CAIRO_CONTENT_COLOR   ? CAIRO_FORMAT_RGB24
                                      : content == CAIRO_CONTENT_ALPHA ? CAIRO_FORMAT_A8
                                                                       : CAIRO_FORMAT_ARGB32,
                                      width * x_scale, height * y_scale);
  cairo_surface_set_device_scale (image, x_scale, y_scale);
  return image;
}
