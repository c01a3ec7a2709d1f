# SPDX-License-Identifier: GPL-2.0-or-later
"""Waiting, and other small things that all of the harness needs.

Tests wait for conditions, never for a time, and assert no timings:

    wait_until(lambda: "DRAIN" in cluster.show("node", "n1")["State"])
    wait_equal(lambda: table.column("Job"), [first, second])
"""

import contextlib
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
AUX = ROOT / "build-aux"
# Only a failing test waits this long.
PATIENCE_S = float(os.environ.get("SDECK_TEST_PATIENCE", 45))


def wait_until(condition, what="", timeout=PATIENCE_S):
    """Returns the condition's first true value. A LookupError from it means "not yet"."""
    __tracebackhide__ = True
    deadline = time.monotonic() + timeout
    while True:
        try:
            if last := condition():
                return last
        except LookupError as error:
            last = error
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what or 'the condition'}; last: {last!r}")
        time.sleep(0.05)


def wait_equal(get, expected, timeout=PATIENCE_S):
    """Like wait_until, but a failure shows the value that was seen last."""
    __tracebackhide__ = True

    def matches():
        if (value := get()) != expected:
            raise LookupError(value)
        return True

    wait_until(matches, repr(expected), timeout)


def needs_root():
    """Skips the calling test unless it can act as several users."""
    if os.getuid() != 0:
        pytest.skip("acting as several users needs root")


@contextlib.contextmanager
def public_folder():
    """Unlike pytest's tmp_path, other users can enter it, and it is short enough for sockets."""
    parent = os.environ.get("SDECK_TEST_TMP", "/tmp")
    path = Path(tempfile.mkdtemp(prefix="sdeck-test-", dir=parent))
    path.chmod(0o755)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)
