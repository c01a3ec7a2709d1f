# SPDX-License-Identifier: GPL-2.0-or-later
"""The main tasks, with no use of the mouse."""

from driver.dialogs import closed, says, shows
from harness import wait_equal, wait_until


def focus_is_on(widget):
    __tracebackhide__ = True
    wait_until(lambda: widget.has("focused"), f"the focus on {widget.name!r}")


def choose(window, opener, letter):
    """Opens a menu with one key, and a dialog with the letter of one of its items."""
    window.key(opener)
    window.find("menu item")
    window.key(letter)
    return window.dialog()


def send(window, dialog, label, *route):
    """The keys of the route lead to the dialog's button."""
    button = dialog.find("push button", label)
    wait_until(lambda: button.has("sensitive"), f"{label} to be offered")
    window.key(*route)
    focus_is_on(button)
    window.key("Return")
    closed(window)


def search(window, text):
    window.key("ctrl+f")
    focus_is_on(window.filter())
    window.type(text)


def test_a_job_from_submitting_to_cancelling(gui, cluster):
    other = cluster.submit("-H", "-J", "other")
    window = gui("--refresh", "1")
    table = window.table("Jobs")
    table.cell("Job", other)
    window.key("Down", "ctrl+n")
    script = window.dialog().find("text", "Script")
    wait_until(lambda: "#SBATCH" in script.text, "the first template")
    focus_is_on(script)
    window.key("ctrl+Home", "Down")
    window.type("#SBATCH --begin=now+1day\r")
    window.key("alt+s")
    closed(window)
    job = says(window, r"Submitted job \d+").split()[2].rstrip(".")
    wait_equal(lambda: table.selected("Job"), [job])

    window.key("F6")
    focus_is_on(window.find("page tab list", "Details"))
    window.key("Right")
    says(window, "Slurm says")
    window.key("F6", "F6")
    focus_is_on(table)

    dialog = choose(window, "Menu", "e")
    name = dialog.find("text", "Name")
    wait_equal(lambda: name.text, "single")
    window.key("Tab")
    window.type("soon")
    wait_until(lambda: "soon" in dialog.find("text", "Time limit").description, "the mistake")
    window.key("ctrl+a")
    window.type("25")
    says(dialog, "TimeLimit=00:25:00")
    send(window, dialog, "Save", "Return")
    assert cluster.show("job", job)["TimeLimit"] == "00:25:00"

    window.key("alt+1")
    search(window, "other")
    wait_equal(lambda: table.column("Job"), [other])
    window.key("Return", "Home")
    wait_equal(lambda: table.selected("Job"), [other])
    send(window, choose(window, "shift+F10", "c"), "Cancel Job", "Tab")
    assert (cluster.states(other), cluster.states(job)) == ({"CANCELLED"}, {"PENDING"})


def test_draining_from_the_map_and_undoing(gui, cluster):
    def drained():
        return cluster.out("sinfo", "-h", "-t", "drain", "-o", "%N")

    window = gui("--page", "nodes")
    table, area = window.table("Nodes"), window.find("drawing area", "Node map")
    wait_equal(table.row_count, 4)
    window.key("F6")
    focus_is_on(area)
    window.key("Right", "shift+Right")
    wait_equal(lambda: table.column("Node"), ["n2", "n3"])
    assert area.description.startswith("n3 · Idle")
    dialog = choose(window, "Menu", "d")
    window.type("bad fan")
    says(dialog, "Reason=bad fan")
    send(window, dialog, "Drain", "Return")
    assert drained() == "n[2-3]"
    shows(window, "Node", "n2", "State", "Drained")
    wait_until(lambda: "drained: 2 nodes" in area.description, "the map's description")

    window.key("alt+u")
    dialog = window.dialog()
    dialog.table().cell("Target", "n[2-3]")
    send(window, dialog, "Undo", "Tab")
    assert drained() == ""


def test_sorting_columns_colours_and_room(gui, cluster):
    window = gui("--page", "nodes")
    table = window.table("Nodes")
    wait_equal(lambda: table.column("Node"), ["n1", "n2", "n3", "n4"])
    window.key("shift+Tab", "space")
    wait_equal(lambda: table.column("Node"), ["n4", "n3", "n2", "n1"])

    window.key("alt+v", "c")
    focus_is_on(window.find("check box", "Node"))
    window.key("Down", "space", "Escape")
    wait_until(lambda: "State" not in table.titles(), "the column to go")

    window.key("alt+b", "Down")
    area = window.find("drawing area", "Node map")
    wait_until(lambda: "Idle: 4 nodes" in area.description, "the colouring by state")

    window.key("alt+3", "ctrl+f", "shift+Tab", "shift+Tab")
    focus_is_on(window.find("toggle button", "Find room"))
    window.key("space")
    cpus = window.find("text", "CPUs per node")
    window.key("ctrl+f", "Tab", "Tab", "Tab")
    focus_is_on(cpus)
    window.type("2")
    shows(window, "Partition", "b", "Jobs that fit", "^6$")


def test_one_value_is_copied_and_filtered_by(gui, cluster):
    cluster.submit("-H", "-J", "first")
    cluster.submit("-H", "-J", "second")
    window = gui()
    table = window.table("Jobs")
    table.cell("Name", "second")
    window.key("Home")
    wait_equal(lambda: table.selected("Name"), ["first"])
    for submenu, item in ((["Up", "Up"], "Name"), (["Up"] * 3, "Show Only This (Name: first)")):
        window.key("Menu")
        window.find("menu item")
        window.key("Home", *submenu, "Right")
        window.find("menu item", item)
        window.key("Down", "Return")
        wait_until(lambda: not window.find_all("window"), "the menu to close")
    assert window.clipboard().strip() == "first"
    wait_equal(lambda: table.column("Name"), ["first"])
