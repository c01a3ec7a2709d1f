/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "core/life/site-link.h"

#include "samples.h"

static const SdLinkValues job = { "big", "12+1", "a&b=c/é #{job}%s", NULL, NOW, NOW + 5 };

static void
test_fill (void)
{
  assert_takes (
      sd_site_link_fill ("https://x.example/{cluster}?j={JOB}&f={start_ms}&t={end}", &job),
      "https://x.example/big?j=12%2B1&f=1800000000000&t=1800000005");
  assert_takes (sd_site_link_fill ("http://x.example/?q={\"a\":1}", &job),
                "http://x.example/?q={\"a\":1}");
}

static void
test_text_stays_text (void)
{
  assert_takes (sd_site_link_fill ("mailto:help@x.example?subject={user}", &job),
                "mailto:help@x.example?subject=a%26b%3Dc%2F%C3%A9%20%23%7Bjob%7D%25s");
}

static void
test_no_link (void)
{
  static const char *const templates[] = { "https://x.example/{node}",
                                           "https://x.example/{endpoint}",
                                           "file:///{job}",
                                           "{user}://x.example",
                                           "x.example",
                                           "" };

  for (guint i = 0; i < G_N_ELEMENTS (templates); i++)
    assert_takes (sd_site_link_fill (templates[i], &job), "(null)");
  assert_takes (
      sd_site_link_fill ("https://x.example/{start}", &(SdLinkValues){ .start = SD_UNKNOWN }),
      "(null)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/site-link/fill", test_fill);
  g_test_add_func ("/site-link/text-stays-text", test_text_stays_text);
  g_test_add_func ("/site-link/no-link", test_no_link);
  return g_test_run ();
}
