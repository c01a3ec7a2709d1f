# SPDX-License-Identifier: GPL-2.0-or-later
"""Why a job waits, the change that starts it, and Find room."""

import re

import pytest
from driver.dialogs import closed, says
from harness import wait_equal


@pytest.mark.parametrize("taken, asked, missing", [
    ("-c2 --mem=100", "-c3 --mem=100", "CPU"),
    ("-c1 --mem=3000", "-c1 --mem=1500", "memory"),
])
def test_suggested_change_starts_the_job(gui, cluster, taken, asked, missing):
    for node in ("n1", "n2", "n3", "n4"):
        cluster.submit("-pa,b", f"-w{node}", "-t60", *taken.split(), wait="RUNNING")
    job = cluster.submit("-pa", "-t30", *asked.split(), user="alice")
    wait_equal(lambda: cluster.out("squeue", "-hj", job, "-o%r"), "Resources")
    window = gui("--refresh", "1", user="alice")
    window.table("Jobs").cell("Job", job).click()
    says(window.find("page tab list", "Details"), missing)
    window.open_tab("Why waiting")
    window.find("label", re.compile("Change the job…")).click_link("Change the job…")
    window.dialog().find("push button", re.compile("^(Change|Edit|Apply|Save)")).click()
    closed(window)
    cluster.wait_for_state(job, "RUNNING")


def test_find_room_follows_the_form(gui, cluster):
    cluster.submit("-wn2", "-c2", wait="RUNNING")
    window = gui("--page", "room", user="alice")
    table = window.table("Find room")

    def fitting():
        return dict(zip(table.column("Partition"), table.column("On these nodes, or why not")))

    cpus = window.find("text", re.compile("^CPUs"))
    cpus.fill("3")
    wait_equal(fitting, {"a": "n[1,3]", "b": "n[3-4]"})
    window.find("push button", "Ask the Controller When").click()
    wait_equal(lambda: table.column("Controller’s estimate"), ["at once", "at once"])
    cpus.fill("three")
    says(window, "three")
    assert cluster.out("squeue", "-hu", "alice") == ""
