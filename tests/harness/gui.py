# SPDX-License-Identifier: GPL-2.0-or-later
"""Drives a GTK program: it looks through AT-SPI, and acts with real input through xdotool.

    window = gui("--page", "nodes", user="alice")     # takes what Sdeck.start takes
    table = window.table()                            # or table("its accessible name")
    wait_equal(lambda: table.column("Node"), ["n1", "n2", "n3", "n4"])
    table.cell("Node", "n2").right_click()
    window.choose("Drain…")                           # from the menu bar: choose("Nodes", "Drain…")
    dialog = window.dialog()
    dialog.find("text").fill("bad fan")
    dialog.find("push button", "Drain").click()
    window.find("drawing area", "Node map").drag((5, 5), (90, 40))
    window.key("ctrl+c"); window.clipboard()
    print(window.dump())                              # the roles and names there are

find() waits, and sees only what is showing. A name is a string or a compiled pattern.
GTK renews a cell's accessible text only on "row-changed", so a program must emit that signal.
"""

import contextlib
import copy
import functools
import re
import time

import gi

from .support import PATIENCE_S, wait_until

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

TABLES = ("table", "tree table")
MENU_ITEMS = ("menu", "menu item", "check menu item", "radio menu item")
# GTK's double-click time, and the time for which a new menu ignores a button's release.
DOUBLE_CLICK_S = 0.4
MENU_DELAY_S = 0.5
FEWEST_ROWS_IN_SIGHT = 5


def may_vanish(method):
    """Turns the error about a widget that has just gone into one that wait_until retries."""
    @functools.wraps(method)
    def wrapper(*arguments, **options):
        while GLib.MainContext.default().iteration(False):
            continue
        try:
            return method(*arguments, **options)
        except GLib.Error as error:
            raise LookupError(error.message) from error
    return wrapper


def fits(pattern, text):
    if isinstance(pattern, re.Pattern):
        return bool(pattern.search(text))
    return pattern is None or pattern == text


class Widget:
    def __init__(self, window, node):
        if node is None:
            raise LookupError("the widget is gone")
        self.window, self.node = window, node

    @property
    @may_vanish
    def role(self):
        return self.node.get_role_name()

    @property
    @may_vanish
    def name(self):
        return self.node.get_name() or ""

    @property
    @may_vanish
    def description(self):
        return self.node.get_description() or ""

    @property
    @may_vanish
    def text(self):
        """Its own text; for a cell with several renderers, theirs joined by spaces."""
        if "Text" in self.node.get_interfaces():
            return Atspi.Text.get_text(self.node, 0, -1)
        parts = self.children() if self.role == "table cell" else []
        return " ".join(filter(None, (part.text for part in parts))) or self.name

    @may_vanish
    def has(self, state):
        """Such as "sensitive", "checked", "selected", "focused" or "showing"."""
        return self.node.get_state_set().contains(getattr(Atspi.StateType, state.upper()))

    @may_vanish
    def children(self):
        # A table would report every cell of every row.
        count = 0 if self.role in TABLES else self.node.get_child_count()
        nodes = (self.node.get_child_at_index(index) for index in range(count))
        return [Widget(self.window, node) for node in nodes if node]

    def walk(self, depth=0):
        for child in self.children():
            if child.has("showing"):
                yield depth, child
                yield from child.walk(depth + 1)

    def matching(self, role, name):
        roles = (role,) if isinstance(role, str) else role
        return (widget for _, widget in self.walk()
                if (not roles or widget.role in roles) and fits(name, widget.name))

    def find_all(self, role=None, name=None):
        """What is showing now, perhaps nothing. The role may be a tuple of roles."""
        return wait_until(lambda: [list(self.matching(role, name))], "the widgets to settle")[0]

    def find(self, role=None, name=None):
        __tracebackhide__ = True

        def look():
            self.window.check_alive()
            return next(self.matching(role, name), None)

        return wait_until(look, f"{role} {name!r}")

    def table(self, name=None):
        return Table(self.window, self.find(TABLES, name).node)

    def texts(self):
        """The text of every label, entry and text view that is showing."""
        return [widget.text for widget in self.find_all(("label", "text"))]

    def wait_for_text(self, pattern):
        """Returns the first showing text in which the regular expression is found."""
        __tracebackhide__ = True

        def look():
            self.window.check_alive()
            for text in (texts := self.texts()):
                if re.search(pattern, text):
                    return text
            raise LookupError(texts)

        return wait_until(look, f"a text with {pattern!r}")

    def pixels(self):
        """Its picture on the screen: a list of rows of (red, green, blue)."""
        box = self.box()
        _, width, _, _, *values = self.window.desktop.run(
            "import", "-silent", "-window", "root", "-crop",
            f"{box.width}x{box.height}+{box.x}+{box.y}", "-depth", 8, "-compress", "none",
            "ppm:-").split()
        colours = list(zip(*[map(int, values)] * 3))
        return [colours[at:at + int(width)] for at in range(0, len(colours), int(width))]

    def dump(self):
        return "\n".join(f"{'  ' * depth}{widget.role} {widget.name!r}"
                         for depth, widget in self.walk())

    @may_vanish
    def box(self):
        """Has x, y, width and height, on the screen."""
        return Atspi.Component.get_extents(self.node, Atspi.CoordType.SCREEN)

    def point(self, at=None):
        box = self.box()
        x, y = at or (box.width / 2, box.height / 2)
        return round(box.x + x), round(box.y + y)

    def hover(self, at=None):
        self.window.xdotool("mousemove", *self.point(at))

    def click_link(self, text):
        """Clicks those words of a label."""
        start = self.text.index(text)
        box = Atspi.Text.get_character_extents(self.node, start + len(text) // 2,
                                               Atspi.CoordType.SCREEN)
        self.window.click_at((box.x + box.width // 2, box.y + box.height // 2))

    def click(self, at=None, button=1, hold=None, count=1):
        """at is (x, y) within the widget, by default its centre; hold is "ctrl" or "shift"."""
        self.window.click_at(self.point(at), button, hold, count)

    def right_click(self, at=None):
        self.click(at, button=3)

    def drag(self, start, end, hold=None):
        first, last = self.point(start), self.point(end)
        middle = [(a + b) // 2 for a, b in zip(first, last)]
        with self.window.holding(hold):
            self.window.xdotool("mousemove", *first, "mousedown", 1, "mousemove", *middle,
                                "mousemove", *last, "mouseup", 1)

    def scroll(self, notches, at=None, hold=None):
        """Downwards if positive."""
        self.click(at, 5 if notches > 0 else 4, hold, abs(notches))

    def fill(self, text):
        """Replaces an entry's text by typing."""
        self.click()
        wait_until(lambda: self.has("focused"), "the entry to take the focus")
        self.window.key("ctrl+a", "BackSpace")
        self.window.type(text)
        wait_until(lambda: self.text == text, f"the entry to hold {text!r}")


class Table(Widget):
    """A GtkTreeView, whose columns go by their titles."""

    @may_vanish
    def titles(self):
        return [Atspi.Table.get_column_description(self.node, index)
                for index in range(Atspi.Table.get_n_columns(self.node))]

    @may_vanish
    def row_count(self):
        return Atspi.Table.get_n_rows(self.node)

    def index(self, title):
        if title not in (titles := self.titles()):
            raise LookupError(f"no column {title!r} among {titles}")
        return titles.index(title)

    @may_vanish
    def at(self, row, column):
        return Widget(self.window, Atspi.Table.get_accessible_at(self.node, row, column))

    def column(self, title):
        index = self.index(title)
        return [self.at(row, index).text for row in range(self.row_count())]

    def rows(self, *titles):
        """One dictionary per row, of those columns or of all."""
        titles = titles or self.titles()
        return [dict(zip(titles, cells)) for cells in zip(*map(self.column, titles))]

    @may_vanish
    def selected(self, title):
        """That column's text in the selected rows."""
        index = self.index(title)
        return [self.at(row, index).text for row in Atspi.Table.get_selected_rows(self.node)]

    @may_vanish
    def header(self, title):
        return Widget(self.window, Atspi.Table.get_column_header(self.node, self.index(title)))

    @may_vanish
    def top(self):
        """The text of the first cell that is in sight."""
        header = self.header(self.titles()[0]).box()
        edge = header.y + header.height + 5
        # Asking GTK for the cell at a point makes it leak. Cells out of sight have no position.
        for row in range(0, self.row_count(), FEWEST_ROWS_IN_SIGHT):
            if (box := self.at(row, 0).box()).y >= 0:
                pitch = self.at(row + 1, 0).box().y - box.y
                pitch = pitch if pitch > 0 else box.height
                return self.at(row + (edge - box.y) // pitch, 0).text
        raise LookupError("no row is in sight")

    def cell(self, title, text, column=None):
        """Waits for the row with that text; returns its cell there, or in another column."""
        __tracebackhide__ = True

        def look():
            texts = self.column(title)
            for row, found in enumerate(texts):
                if fits(text, found):
                    return self.at(row, self.index(column or title))
            raise LookupError(texts)

        return wait_until(look, f"a row with {title} {text!r}")


class Window(Widget):
    """A whole program, with its dialogs and menus."""

    def __init__(self, desktop, process, focused=True):
        self.desktop, self.process = desktop, process
        self.last_click, self.frame = (None, 0.0), None
        super().__init__(self, wait_until(self.application, "the program to reach AT-SPI"))
        self.frame = self.find("frame")
        if focused:
            wait_until(lambda: self.find_all("frame") and self.frame.has("active"), "the focus")

    @classmethod
    def of_child(cls, parent, pid):
        """The dialog of a program that the parent has started."""
        child = copy.copy(parent)
        Widget.__init__(child, child, wait_until(lambda: parent.application(pid), "AT-SPI"))
        child.frame = child.find("dialog")
        return child

    def titles(self):
        return [child.name for child in super().children() if child.role == "frame"]

    def follow(self, title):
        """Whether one of its windows with that title has the focus. find() then looks there."""
        for child in super().children():
            if child.role == "frame" and child.name == title and child.has("active"):
                self.frame = child
                return True
        return False

    def children(self):
        """Leaves out its other windows."""
        return [child for child in super().children()
                if not self.frame or child.node == self.frame.node or child.role != "frame"]

    @may_vanish
    def application(self, pid=None):
        self.check_alive()
        Atspi.set_timeout(int(PATIENCE_S * 1000), -1)
        root = Atspi.get_desktop(0)
        for index in range(root.get_child_count()):
            with contextlib.suppress(GLib.Error):
                node = root.get_child_at_index(index)
                if node and node.get_process_id() == (pid or self.process.pid):
                    return node
        return None

    def check_alive(self):
        assert self.process.poll() is None, f"it ended: {self.process.log.read_text()}"

    @property
    def title(self):
        return self.frame.name

    def xdotool(self, *words):
        return self.desktop.run("xdotool", *words)

    @contextlib.contextmanager
    def holding(self, key):
        if key:
            self.xdotool("keydown", key)
        try:
            yield
        finally:
            if key:
                self.xdotool("keyup", key)

    def outlast_last_click(self, seconds):
        time.sleep(max(0.0, self.last_click[1] + seconds - time.monotonic()))

    def click_at(self, point, button=1, hold=None, count=1):
        assert min(point) >= 0, "the widget is off the screen; scroll to it first"
        if (point, button) == self.last_click[0]:
            self.outlast_last_click(DOUBLE_CLICK_S)
        with self.holding(hold):
            self.xdotool("mousemove", *point, "click", "--repeat", count, "--delay", 20, button)
        self.last_click = ((point, button), time.monotonic())

    def key(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def menu_items(self):
        """Of the context menu that is open, by label."""
        items = wait_until(lambda: [item for popup in self.find_all("window")
                                    for item in popup.find_all(MENU_ITEMS)], "a context menu")
        return {item.name: item for item in items if item.name}

    def choose(self, *labels):
        """Clicks each menu item in turn, in the open context menu or from the menu bar."""
        __tracebackhide__ = True
        for label in labels:
            item = self.find(MENU_ITEMS, label)
            assert item.has("sensitive"), f"the menu item {label!r} is disabled"
            self.outlast_last_click(MENU_DELAY_S)
            item.click()

    def filter(self):
        """The open page's filter box."""
        return self.find("text", "Filter")

    def open_tab(self, name):
        self.find("page tab", name).click()

    def dialog(self, name=None):
        """Waits until a dialog has the focus."""
        roles = ("dialog", "alert", "file chooser")
        return wait_until(lambda: next(
            (child for child in self.children()
             if child.role in roles and child.has("active") and fits(name, child.name)), None),
            "a dialog")

    def clipboard(self):
        return self.desktop.run("xclip", "-o", "-selection", "clipboard", check=False)

    def screenshot(self, path):
        self.desktop.run("import", "-window", "root", path)

    def close(self):
        """As the title bar's button does. Returns the exit status."""
        self.key("alt+F4")
        return self.process.wait(PATIENCE_S)
