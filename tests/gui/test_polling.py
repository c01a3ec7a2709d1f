# SPDX-License-Identifier: GPL-2.0-or-later
"""What an open window asks of the controller, as sdiag counts it."""

import re

from harness import wait_until


def requests(cluster, user):
    match = re.search(rf"{user}\s+\(.*count:(\d+)", cluster.out("sdiag"))
    return int(match[1]) if match else 0


def test_minimised_window_asks_nothing(gui, cluster):
    def outlast_polls(count):
        """Bob's window is the clock."""
        goal = requests(cluster, "bob") + count
        wait_until(lambda: requests(cluster, "bob") >= goal, "bob's polls")

    gui("--refresh", "1", user="bob").table()
    job = cluster.submit("-H", user="alice")
    window = gui("--refresh", "1", user="alice")
    window.table().cell("Job", job)
    identity = window.xdotool("getactivewindow").strip()
    window.xdotool("windowminimize", "--sync", identity)
    outlast_polls(3)
    before = requests(cluster, "alice")
    outlast_polls(6)
    assert requests(cluster, "alice") == before
    window.xdotool("windowactivate", "--sync", identity)
    wait_until(lambda: requests(cluster, "alice") > before, "polling to go on")
