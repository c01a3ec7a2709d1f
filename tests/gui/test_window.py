# SPDX-License-Identifier: GPL-2.0-or-later
"""The frame around the tables: the top strip, the tabs, the View menu and the settings."""

import re

from harness import wait_equal, wait_until


def brightness(widget):
    return sum(widget.pixels()[1][1]) / 3


def test_strip_figures_open_the_rows_behind_them(gui, cluster):
    running = cluster.submit("-c4", "--gres=gpu:2", "--mem=2000", wait="RUNNING")
    waiting = cluster.submit("-H", "-a1-7")
    cluster.run("scontrol", "update", "nodename=n[3-4]", "state=drain", "reason=bad fan")
    window = gui()
    for figure, page, column, rows in (
            ("CPUs 25 %", "Nodes", "Node", ["n1"]),
            ("1 running", "Jobs", "Job", [running]),
            ("Memory 13 %", "Nodes", "Node", ["n1"]),
            ("7 waiting", "Jobs", "Job", [f"{waiting}_[1-7]"]),
            ("GPUs 2 / 3", "Nodes", "Node", ["n1"]),
            ("▲ 2 nodes need attention", "Needs attention", "Node", ["n[3-4]"])):
        window.find("push button", figure).click()
        wait_equal(lambda: window.table(page).column(column), rows)
    assert window.title.startswith("sandbox") and window.find("label", "Sandbox")


def test_every_page_opens_and_says_when_it_is_empty(gui, cluster):
    window = gui()
    window.wait_for_text("No jobs are in the queue")
    for tab, button, sign in (
            ("Nodes", None, r"· 4 nodes"), (None, "Needs attention", "No node needs attention"),
            ("Partitions", None, "2 partitions"), (None, "Find room", "Describe a job"),
            ("Users", None, r"\d+ rows"), (None, "Limits", "No QOS or account sets a limit"),
            ("History", None, r"No job ran in this time|\d+ jobs?"),
            ("Reservations", None, "no reservations"), ("Journal", None, "will be listed here"),
            ("Cluster", None, r"\d+ figures"), (None, "Requests", r"\d+ rows"),
            (None, "Configuration", r"\d+ settings"), (None, "Licences", "no licences"),
            (None, "Burst buffers", "no burst buffers"), (None, "Health", r"\d+ figures")):
        (window.find("page tab", tab) if tab else window.find("toggle button", button)).click()
        window.wait_for_text(sign)
    window.key("F1")
    assert any("state:" in text for text in window.dialog().texts())


def test_view_settings_persist_over_the_sites(gui, cluster, sdeck):
    site = sdeck.folder / "site" / "sdeck" / "site.ini"
    site.parent.mkdir(parents=True)
    site.write_text("[sdeck]\nmin_refresh=10\ndetails=no\n")
    window = gui()
    assert brightness(window.find("menu bar")) > 128
    assert not window.find_all("label", re.compile("to see its details"))
    window.choose("View", "Dark Theme")
    wait_until(lambda: brightness(window.find("menu bar")) < 128, "the dark theme")
    window.key("F9", "F4")
    wait_equal(lambda: window.find_all("drawing area", "Node map"), [])
    window.key("ctrl+q")
    assert window.process.wait() == 0

    window = gui()
    window.wait_for_text("to see its details")
    assert not window.find_all("drawing area", "Node map")
    wait_until(lambda: brightness(window.find("menu bar")) < 128, "the dark theme")
    window.choose("View", "Refresh Every")
    assert window.find(None, "10s").has("checked")
    assert not window.find(None, re.compile("^5s")).has("sensitive")
    window.key("Escape", "Escape")
    wait_equal(lambda: window.find_all(None, "Dark Theme"), [])


def test_damaged_settings_are_reported(gui, cluster, sdeck):
    path = sdeck.home() / ".config" / "sdeck" / "settings.ini"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"\xff\xfe not a key file\n")
    window = gui("--page", "nodes")
    window.wait_for_text("Settings are ignored.*settings.ini")
    wait_equal(window.table("Nodes").row_count, 4)


def test_pane_sizes_outlast_a_restart(gui, cluster):
    window = gui()
    area = window.find("drawing area", "Node map")
    before = area.box().width
    area.drag((-1, 100), (-120, 100))
    wait_until(lambda: area.box().width >= before + 118, "the map to widen")
    width = area.box().width
    assert window.close() == 0
    area = gui().find("drawing area", "Node map")
    wait_until(lambda: abs(area.box().width - width) <= 1, "the same width, but for the handle")
