# SPDX-License-Identifier: GPL-2.0-or-later
"""The window forwarded by a real sshd, from a login node that has next to nothing."""

import contextlib
import csv
import re

import pytest
from harness import wait_until
from harness.desktop import Desktop
from harness.forwarding import Login
from harness.support import public_folder

# Within the window: the first row, and the first item of the menu that a click there opens.
ROW, FIRST_ITEM = (150, 152), (190, 168)
# Left to itself, GTK makes more than 40 for a context menu.
MOST_ROUND_TRIPS = 20


@pytest.fixture
def server(sshd, sdeck):
    # As the gui fixture does.
    sdeck.tolerated_leaks = 4
    return sshd()


@pytest.fixture
def log_in(server):
    with contextlib.ExitStack() as stack:
        yield lambda desktop, flag, **options: Login(
            server, desktop, stack, flag, "--refresh", "1", **options)


def polls(cluster):
    return sum(map(int, re.findall(r"REQUEST_JOB_(?:USER_)?INFO +\(.*?count:(\d+)",
                                   cluster.out("sdiag"))))


def wait_for_silence(login, cluster, count=1):
    """Until sdeck has polled that often, and once more, and sent not a byte to the display."""
    since = {}

    def silent():
        now = polls(cluster)
        return now - since.setdefault(login.link.bytes, now) > count

    wait_until(silent, "silence")


@pytest.mark.parametrize("flag", ["-Y", "-X"])
def test_silent_until_a_job_is_cancelled(log_in, desktop, cluster, flag):
    job = cluster.submit("-H", user="alice")
    login = log_in(desktop, flag)
    wait_for_silence(login, cluster, 2)
    assert (login.link.bytes > 1e6) == (flag == "-X"), "only an untrusted client sends pixels"

    before = login.link.round_trips
    login.click(*ROW, button=3)
    wait_until(lambda: len(login.windows()) > 1, "the menu")
    wait_for_silence(login, cluster)
    assert login.link.round_trips - before <= MOST_ROUND_TRIPS

    login.click(*FIRST_ITEM)
    login.wait_for_dialog()
    wait_for_silence(login, cluster)
    login.key("Tab", "space")
    cluster.wait_for_state(job, "CANCELLED")
    assert login.quit() == ""


def test_two_logins_and_gtks_own_dialogs(log_in, server, desktop, cluster):
    """They share a session bus, through which a unique application would hand its window over."""
    job = cluster.submit("-H", user="alice")
    bus = {"DBUS_SESSION_BUS_ADDRESS": desktop.variables["DBUS_SESSION_BUS_ADDRESS"]}
    with public_folder() as folder, contextlib.ExitStack() as stack:
        elsewhere = Desktop(folder, stack)
        elsewhere.start_display()
        other, login = log_in(elsewhere, "-Y", env=bus), log_in(desktop, "-Y", env=bus)
        assert (other.windows(), login.windows()) == ([other.window], [login.window])
        assert other.quit() == ""

    for keys in (["alt+h", "a"], ["ctrl+s"]):
        login.key(*keys)
        login.wait_for_dialog()
        wait_for_silence(login, cluster)
        assert not login.shows_broken_icon()
        if keys != ["ctrl+s"]:
            login.key("Escape")
            login.wait_for_focus(login.window)
    login.key("Return")
    export = server.home / "jobs.csv"
    wait_until(export.exists, "the export")
    assert [row[0] for row in csv.reader(export.read_text().splitlines())][1:] == [job]
    assert login.quit() == ""
