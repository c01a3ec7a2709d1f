/* SPDX-License-Identifier: GPL-2.0-or-later */
/* libFuzzer's way in. SDECK_FUZZ names the target. */
#include "fuzz.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GString) input = g_string_new_len ((const char *) data, size);

  for (const FuzzTarget *target = fuzz_targets; target->name; target++)
    if (g_strcmp0 (target->name, g_getenv ("SDECK_FUZZ")) == 0)
      {
        target->run (input->str, input->len);
        return 0;
      }
  g_error ("SDECK_FUZZ names no target");
}
