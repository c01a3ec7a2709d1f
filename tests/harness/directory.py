# SPDX-License-Identifier: GPL-2.0-or-later
"""A directory service that takes a second to name any user but the caller."""

import subprocess

SOURCE = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int getpwuid_r (uid_t uid, struct passwd *user, char *buffer, size_t size, struct passwd **found)
{
  __typeof__ (getpwuid_r) *next = dlsym (RTLD_NEXT, "getpwuid_r");

  if (uid != getuid ())
    {
      FILE *log = fopen (getenv ("LOOKUP_LOG"), "a");

      fprintf (log, "%u\n", uid);
      fclose (log);
      sleep (1);
    }
  return next (uid, user, buffer, size, found);
}
"""


def slow_directory(folder):
    """Returns the variables that put it in place. It lists the uids asked for in folder/log."""
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", folder / "slow.so", "-ldl"],
                   input=SOURCE, text=True, check=True)
    return {"LD_PRELOAD": f"{folder}/slow.so libnss_wrapper.so", "LOOKUP_LOG": folder / "log"}
