# SPDX-License-Identifier: GPL-2.0-or-later
"""Faults that no daemon can be made to have, and ways to see what a fault has left behind.

    faults = Faults(tmp_path)
    window = gui(env=faults.variables)
    with faults.on("slow-directory"): ...

slow-directory     Naming any user but the caller takes 2 s. faults.lookups() lists the uids.
broken-directory   It fails with an input/output error.
hung-files         Reading a file whose name has "hung" in it blocks.
torn-message       The agent dies halfway through writing a message that holds "torn".
deaf-munge         Munge makes credentials, but cannot check those of the answers.
"""

import contextlib
import re
import subprocess

import pytest
from sandboxlib import processes

from .support import wait_until

SOURCE = r"""
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__ (function) *) dlsym (RTLD_NEXT, #function))
#define ON(fault) \
  (strcmp (program_invocation_short_name, "sdeck") && !access (FOLDER "/" fault, F_OK))

int getpwuid_r (uid_t uid, struct passwd *user, char *buffer, size_t size, struct passwd **found)
{
  if (uid != getuid () && ON ("broken-directory"))
    return *found = NULL, EIO;
  if (uid != getuid () && ON ("slow-directory"))
    {
      FILE *log = fopen (FOLDER "/lookups", "a");

      fprintf (log, "%u\n", uid);
      fclose (log);
      sleep (2);
    }
  return NEXT (getpwuid_r) (uid, user, buffer, size, found);
}

ssize_t pread64 (int fd, void *buffer, size_t size, off64_t offset)
{
  char link[64], path[4096] = "";

  sprintf (link, "/proc/self/fd/%d", fd);
  while (readlink (link, path, sizeof path - 1) > 0 && strstr (path, "hung") && ON ("hung-files"))
    usleep (50000);
  return NEXT (pread64) (fd, buffer, size, offset);
}

ssize_t write (int fd, const void *data, size_t size)
{
  if (memmem (data, size, "torn", 4) && ON ("torn-message"))
    {
      NEXT (write) (fd, data, size / 2);
      raise (SIGKILL);
    }
  return NEXT (write) (fd, data, size);
}

int munge_decode (void *text, void *context, void *payload, void *size, void *uid, void *gid)
{
  __typeof__ (munge_decode) *next = dlsym (dlopen ("libmunge.so.2", RTLD_LAZY), "munge_decode");

  return ON ("deaf-munge") ? 6 /* EMUNGE_SOCKET */ : next (text, context, payload, size, uid, gid);
}
"""


class Faults:
    def __init__(self, folder):
        self.folder = folder
        subprocess.run(["cc", "-shared", "-fPIC", f'-DFOLDER="{folder}"', "-xc", "-", "-o",
                        folder / "faults.so", "-ldl"], input=SOURCE, text=True, check=True)
        self.variables = {"LD_PRELOAD": f"{folder}/faults.so libnss_wrapper.so"}

    @contextlib.contextmanager
    def on(self, fault):
        assert f'"{fault}"' in SOURCE
        (self.folder / fault).touch()
        yield
        (self.folder / fault).unlink()

    def lookups(self):
        return (self.folder / "lookups").read_text().split()


@contextlib.contextmanager
def frozen(cluster, daemon):
    cluster.freeze(daemon)
    try:
        yield
    finally:
        cluster.thaw(daemon)


@contextlib.contextmanager
def stopped(cluster, daemon):
    cluster.stop(daemon)
    try:
        yield
    finally:
        cluster.start(daemon)


@contextlib.contextmanager
def small_disk(folder):
    """Yields the path of a real file system of 64 KiB, which ends with the process holding it."""
    script = 'mount -t tmpfs -o size=64k none "$0" && echo mounted && exec cat'
    with subprocess.Popen(["unshare", "-rm", "sh", "-c", script, folder], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("a file system of our own needs user namespaces")
        yield folder.joinpath(f"/proc/{holder.pid}/root", *folder.parts[1:])


def offspring(sdeck):
    """The names, by process id, of this test's sdeck and all it has started, but for jobs."""
    return {process.pid: process.name for process in processes.snapshot()
            if f"XDG_CONFIG_DIRS={sdeck.folder}/site" in process.environment
            and not any(entry.startswith("SLURMD_NODENAME=") for entry in process.environment)}


def sender(cluster, text):
    """Waits until a process whose name has the text has sent a request to the frozen controller."""
    __tracebackhide__ = True

    def look():
        port = cluster.manifest()["ports"]["slurmctld"]
        sockets = cluster.out("ss", "-Htnpi", f"dport = :{port}")
        return re.findall(rf'"[^"]*{text}[^"]*",pid=(\d+).*\n.*bytes_sent', sockets)

    return [int(pid) for pid in wait_until(look, f"{text} to send its request")]


def requests(cluster, kind):
    """How many of them the controller has served."""
    found = re.search(rf"{kind} .*count:(\d+)", cluster.out("sdiag"))
    return int(found[1]) if found else 0
