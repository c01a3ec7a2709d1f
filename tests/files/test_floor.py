# SPDX-License-Identifier: GPL-2.0-or-later
"""The .ui files work on GTK 3.22. No compiler checks them, as one does the C code."""

import functools
from xml.etree import ElementTree

import pytest
from harness.support import ROOT

FLOOR = (3, 22, 0)
# Newer than the floor, though GTK's own description does not say so.
UNMARKED = {"enable-emoji-completion", "show-emoji-icon"}


def is_too_new(element):
    return (tuple(map(int, element.get("version", "0").split("."))) > FLOOR
            or element.get("name") in UNMARKED)


@functools.cache
def gtk_classes():
    gir = ElementTree.parse("/usr/share/gir-1.0/Gtk-3.0.gir")
    return {element.get("name"): element for element in gir.iterfind(".//{*}class")}


def too_new_in(name):
    """The names of the class, its properties and its signals that came after the floor."""
    if (gtk_class := gtk_classes().get(name)) is None:
        return set()
    members = [gtk_class, *gtk_class.findall("{*}property"), *gtk_class.findall("{*}signal")]
    return ({member.get("name") for member in members if is_too_new(member)}
            | too_new_in(gtk_class.get("parent")))


def too_new(interface):
    found = set()
    for widget in [*interface.iter("object"), *interface.iter("template")]:
        name = widget.get("parent", widget.get("class")).removeprefix("Gtk")
        used = {name, *(child.get("name", "").replace("_", "-") for child in widget)}
        found |= used & too_new_in(name)
    return found


@pytest.mark.parametrize("path", sorted(ROOT.glob("ui/*.ui")), ids=lambda path: path.name)
def test_ui_file_keeps_to_the_floor(path):
    interface = ElementTree.parse(path)
    assert interface.find("requires").attrib == {"lib": "gtk+", "version": "3.22"}
    assert not too_new(interface)


def test_the_check_sees_a_newer_property():
    assert too_new(ElementTree.fromstring("""<interface>
        <object class="GtkModelButton"><property name="use_markup"/><property name="text"/></object>
        <object class="GtkSearchEntry"><signal name="insert-emoji"/></object>
        </interface>""")) == {"use-markup", "insert-emoji"}
