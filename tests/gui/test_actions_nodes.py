# SPDX-License-Identifier: GPL-2.0-or-later
"""Actions on nodes and partitions, with real clicks."""

import re

from driver.dialogs import confirm, dismiss, offered, press, says
from harness import wait_equal, wait_until

# Within the map: its first two cells, which lie side by side under a heading.
FIRST_CELL, SECOND_CELL = (25, 40), (110, 40)


def drained(cluster):
    lines = cluster.out("sinfo", "-hN", "-t", "drain", "-o", "%N %E").splitlines()
    return dict(line.split(" ", 1) for line in lines)


def open_nodes(gui, *arguments, **options):
    window = gui("--page", "nodes", "--refresh", "1", *arguments, **options)
    window.table().cell("Node", "n4")
    return window


def test_drain_and_resume(gui, sdeck, cluster):
    site = sdeck.folder / "site/sdeck/site.ini"
    site.parent.mkdir(parents=True)
    site.write_text("[sdeck]\nreasons=bad DIMM;firmware\n")
    window = open_nodes(gui)
    window.table().cell("Node", "n2").right_click()
    window.choose("Drain…")
    dialog = window.dialog()
    says(dialog, r"Drain node n2\?")
    assert not dialog.find("push button", "Drain").has("sensitive")
    dialog.find("text", "Reason").fill("fan")
    dialog.find("push button", "Copy the command").click()
    wait_equal(window.clipboard, "scontrol update NodeName=n2 State=DRAIN Reason=fan")
    confirm(window, "Drain")
    assert drained(cluster) == {"n2": "fan"}

    window.choose("Nodes", "Drain…")
    dialog = window.dialog()
    dialog.find("text", "Nodes").fill("n[2-5]")
    says(dialog, "1 node does not exist: n5")
    dialog.find("push button", "Choices for Reason").click()
    assert list(window.menu_items()) == ["fan", "bad DIMM", "firmware"]
    window.choose("firmware")
    assert not dialog.find("push button", "Drain").has("sensitive")
    dialog.find("text", "Nodes").fill("n[2-3] n4")
    says(dialog, "1 of the selection is left alone")
    confirm(window, "Drain")
    assert drained(cluster) == {"n2": "fan", "n3": "firmware", "n4": "firmware"}

    window.find(None, "Needs attention").click()
    window.table("Needs attention").cell("Node", re.compile(r"n\[3-4\]")).right_click()
    window.choose("Resume…")
    confirm(window, "Resume")
    assert drained(cluster) == {"n2": "fan"}

    window.find("drawing area", "Node map").right_click(SECOND_CELL)
    window.choose("Resume…")
    confirm(window, "Resume")
    assert drained(cluster) == {}


def test_maintenance_round(gui, cluster):
    job = cluster.submit("-wn1", "-t60", "--no-requeue", wait="RUNNING")
    window = open_nodes(gui)
    cells = window.find("drawing area", "Node map")
    cells.drag(FIRST_CELL, SECOND_CELL)
    cells.right_click(FIRST_CELL)
    window.choose("Drain…")
    dialog = window.dialog()
    says(dialog, r"Drain 2 nodes \(n\[1-2\]\)")
    assert "Partition a loses 8 of its 12 CPUs" in says(dialog, r"1 job of \w+ runs there")
    wait_equal(lambda: dialog.table().column("Job ids"), [job, ""])
    confirm(window, "Drain", Reason="firmware")
    assert drained(cluster) == {"n1": "firmware", "n2": "firmware"}

    cells.right_click(FIRST_CELL)
    window.choose("Reserve for Maintenance…")
    confirm(window, "Reserve", Name="fw", Start="now+2hours")
    made = cluster.show("reservation", "fw")
    assert (made["Nodes"], made["Duration"]) == ("n[1-2]", "02:00:00") and "MAINT" in made["Flags"]
    press(window, "Undo…")
    says(window.dialog(), "scontrol delete ReservationName=fw")
    confirm(window, "Undo")
    assert "No reservations" in cluster.out("scontrol", "show", "res")

    window.find("page tab", "Journal").click()
    window.table("Journal").cell("Action", "node-drain").right_click()
    window.choose("Undo…")
    confirm(window, "Undo")
    assert drained(cluster) == {} and cluster.states(job) == {"RUNNING"}

    window.choose("Nodes", "Set Down…")
    dialog = window.dialog()
    dialog.find("text", "Nodes").fill("n1,n3")
    dialog.find("text", "Reason").fill("PSU")
    says(dialog, r"1 job of \w+ will be killed")
    dialog.find("text", "Count").fill("1")
    assert not dialog.find("push button", "Set Down").has("sensitive")
    confirm(window, "Set Down", Count="2")
    wait_until(lambda: "RUNNING" not in cluster.states(job))


def test_partition_form_sends_only_what_changed(gui, cluster):
    before = cluster.show("partition", "b")
    window = gui("--page", "partitions", "--refresh", "1")
    window.table().cell("Partition", "b").right_click()
    window.choose("Edit…")
    dialog = window.dialog()
    wait_equal(lambda: dialog.find("text", "Nodes").text, "n[2-4]")
    dialog.find("check box", "Hidden").click()
    says(dialog, "Hidden=YES")
    dialog.find("check box", "Hidden").click()
    says(dialog, "^scontrol update PartitionName=b$")
    assert not dialog.find("push button", "Save").has("sensitive")
    dialog.find("text", "Time limit").fill("2-0")
    says(dialog, "^scontrol update PartitionName=b MaxTime=2-00:00:00$")
    confirm(window, "Save")
    assert cluster.show("partition", "b") == before | {"MaxTime": "2-00:00:00"}

    window.table().cell("Partition", "b").right_click()
    # GTK leaks the timer's data if a click opens a submenu before hovering has.
    window.find("menu", "Its Nodes").hover()
    window.choose("Drain…")
    confirm(window, "Drain", Reason="move")
    assert list(drained(cluster)) == ["n2", "n3", "n4"]


def test_controller_has_the_last_word(gui, cluster):
    def make_dave(level):
        cluster.run("sacctmgr", "-i", "modify", "user", "dave", "set", f"adminlevel={level}")
        wait_until(lambda: f"AdminLevel={level}" in cluster.out(
            "scontrol", "show", "assoc_mgr", "users=dave", "flags=users"))

    def menu():
        window.table().cell("Node", "n1").right_click()
        return offered(window)

    make_dave("Administrator")
    try:
        window = open_nodes(gui, user="dave")
        window.table().cell("Node", "n1").right_click()
        window.choose("Drain…")
        dialog = window.dialog()
    finally:
        make_dave("None")
    dialog.find("text", "Reason").fill("mine")
    press(dialog, "Drain")
    says(dialog, "Refused: You do not have the right to do this")
    assert dialog.find("text", "Reason").text == "mine" and drained(cluster) == {}
    dismiss(window)
    wait_equal(lambda: menu().get("Drain…  (administrators only)"), False)
    window.find("drawing area", "Node map").right_click(FIRST_CELL)
    assert offered(window)["Resume…  (administrators only)"] is False


def test_read_only_has_no_actions(gui, cluster):
    cluster.submit("-H", "-Jheld")
    window = open_nodes(gui, "--read-only")
    assert not window.find_all("menu", re.compile("^(Jobs|Nodes|Cluster)$"))
    labels = []
    for page, title, text in (("Partitions", "Partition", "a"), ("Jobs", "Name", "held"),
                              ("Nodes", "Node", "n1")):
        window.find("page tab", page).click()
        window.table(page).cell(title, text).right_click()
        labels += offered(window)
    window.find("drawing area", "Node map").right_click(FIRST_CELL)
    labels += offered(window)
    assert "Copy Rows" in labels and "Copy Names" in labels
    assert not [label for label in labels
                if re.match("Drain|Cancel|Release|Edit|Delete|New|Its Nodes", label)]
