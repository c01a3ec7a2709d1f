# SPDX-License-Identifier: GPL-2.0-or-later
"""What the GUI tests of actions share."""

import re

from harness import wait_until


def says(widget, pattern):
    """Waits for a label with that text, and returns the whole of it."""
    __tracebackhide__ = True
    return widget.find("label", re.compile(pattern)).name


def scrolled_to(widget, name):
    """Like find(), but AT-SPI does not hear that scrolling has brought a widget into sight."""
    if widget.name == name:
        return widget
    return next(filter(None, (scrolled_to(child, name) for child in widget.children())), None)


def closed(window):
    wait_until(lambda: not window.find_all("dialog") and window.frame.has("active"),
               "the dialog to close")


def press(dialog, label):
    button = dialog.find("push button", label)
    wait_until(lambda: button.has("sensitive"), f"{label} to be offered")
    button.click()


def confirm(window, label, **typed):
    """Fills in the open dialog and presses that button, which must close it."""
    dialog = window.dialog()
    for name, text in typed.items():
        dialog.find("text", name).fill(text)
    press(dialog, label)
    closed(window)


def dismiss(window):
    window.key("Escape")
    closed(window)


def offered(window):
    """The labels of the open context menu, each with whether it is enabled. Closes the menu."""
    items = {label: item.has("sensitive") for label, item in window.menu_items().items()}
    window.key("Escape")
    wait_until(lambda: not window.find_all("window"), "the menu to close")
    return items


def shows(window, title, text, column, pattern):
    """Waits until that column matches in the row that has the text."""
    __tracebackhide__ = True
    table = window.table()
    wait_until(lambda: re.search(pattern, table.cell(title, text, column).text),
               f"{text} to be {pattern}")
