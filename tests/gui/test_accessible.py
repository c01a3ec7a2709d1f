# SPDX-License-Identifier: GPL-2.0-or-later
"""What a screen reader finds on every page and pane, and in every menu and dialog."""

import math
import re
from collections import Counter

import pytest
from driver.dialogs import dismiss
from gi.repository import Atspi
from harness import wait_until
from harness.gui import MENU_ITEMS

PICTURES = ("chart", "drawing area")


@pytest.fixture(autouse=True)
def leaky_mnemonics(gui, sdeck):
    """GTK loses the text of each mnemonic that it is asked for."""
    sdeck.tolerated_leaks = math.inf


def mnemonic(widget):
    if "Action" not in widget.node.get_interfaces() or not Atspi.Action.get_n_actions(widget.node):
        return ""
    return (Atspi.Action.get_key_binding(widget.node, 0) or "").split(";")[0]


def clashes(widgets):
    keys = Counter(filter(None, map(mnemonic, widgets)))
    return [f"{count} controls with the mnemonic {key}" for key, count in keys.items() if count > 1]


def takes_focus(widget):
    """A scrolled window does so only if nothing in it does."""
    return widget.has("focusable") and not (
        widget.role == "scroll pane" and any(part.has("focusable") for _, part in widget.walk()))


def faults(root):
    """Of all that is showing. A label's text is its name, and a link is part of its label."""
    widgets = [widget for widget in root.find_all() if widget.role not in ("label", "link")]
    return [
        *(f"{widget.role} without a name" for widget in widgets
          if takes_focus(widget) and not re.search(r"\w", widget.name)),
        *(f"{widget.name} without a description" for widget in widgets
          if widget.role in PICTURES and not widget.description),
        *clashes(widgets)]


def check(root):
    __tracebackhide__ = True

    def is_sound():
        if found := faults(root):
            raise LookupError(found, root.dump())
        return True

    wait_until(is_sound, "names and descriptions")


def check_menu(menu):
    """With its submenus."""
    items = [item for item in menu.children() if item.role in MENU_ITEMS]
    assert not clashes(items), [item.name for item in items]
    for item in items:
        check_menu(item)


def check_context_menu(window):
    window.key("Menu")
    menu = window.find("window").find("menu")
    assert len(menu.children()) > 1
    check_menu(menu)


def visit(window, control, state):
    """A page's buttons are its own, so the one that was pressed may be gone."""
    role, name = control.role, control.name
    control.click()
    wait_until(lambda: window.find(role, name).has(state), f"{name} to open")
    check(window)


def visit_details(window):
    details = window.find("page tab list", "Details")
    tabs = [tab for tab in details.children() if tab.role == "page tab" and tab.has("showing")]
    window.key("F6")
    for tab in tabs:
        wait_until(lambda: tab.has("selected"), f"{tab.name} to open")
        check(details)
        window.key("Right")
    window.key("F6", "F6")
    return {tab.name for tab in tabs}


def test_pages_and_panes(gui, cluster):
    ended = cluster.submit("-a1-2", script="true", wait="COMPLETED")
    running, waiting = cluster.submit(wait="RUNNING"), cluster.submit("-H")
    window = gui("--refresh", "1")
    panes = set()
    for tab, column, row in (("Jobs", "Job", running), ("Jobs", "Job", waiting),
                             ("Nodes", "Node", "n1"), ("History", "Job", f"{ended}_*")):
        window.open_tab(tab)
        window.table(tab).cell(column, row).click()
        window.find("panel", re.compile(rf"^\w+ {row.rstrip('_*')}"))
        panes |= visit_details(window)
    assert panes >= {"Summary", "Why waiting", "Usage", "Output", "Script", "Processes", "Steps",
                     "Events", "Tasks", "All fields"}

    window.find("check box", "Charts").click()
    assert "Completed, in all" in window.find("chart", "Outcomes").description
    for tab in window.find("page tab list", "Pages").children():
        visit(window, tab, "selected")
        for name in [button.name for button in tab.find_all("toggle button")]:
            visit(window, window.find("toggle button", name), "checked")
    window.choose("View", "Columns…")
    window.find("push button", "Reset")
    check(window)


def test_menus_and_dialogs(gui, cluster):
    job = cluster.submit("-a1-12", "-H")
    cluster.run("scontrol", "create", "reservation", "reservationname=course", "nodes=n4",
                "start=now+1day", "duration=60", "users=root")
    window = gui()
    for tab, column, row, letters in (
            ("Jobs", "Job", re.compile(job), "ce"), ("Nodes", "Node", "n1", "dmb"),
            ("Partitions", "Partition", "a", "sn"), ("Reservations", "Reservation", "course", "e")):
        window.open_tab(tab)
        window.table(tab).cell(column, row).click()
        for letter in letters:
            check_context_menu(window)
            window.key(letter)
            check(window.dialog())
            dismiss(window)
    for opener in "fevjnch":
        window.key(f"alt+{opener}")
        window.find("menu item")
        check_menu(window.find("menu bar"))
        window.key("Escape")
        wait_until(lambda: not window.find_all("menu item"), "the menu to close")
    for key in ("ctrl+n", "ctrl+k", "F1"):
        window.key(key)
        check(window.dialog())
        dismiss(window)
