# SPDX-License-Identifier: GPL-2.0-or-later
"""The inputs that open each page, pane, dialog and map mode of a 1400x900 window."""

from typing import Iterator, NamedTuple


class Step(NamedTuple):
    """One without a title only prepares the next. None of them confirms a dialog."""

    title: str
    xdotool: str
    dialogs: int = 0


class Guest(NamedTuple):
    """Who makes the tour, and what there is to see."""

    admin: bool
    accounting: bool
    running: str
    waiting: str
    array: str


def click(x: int, y: int, button: int = 1) -> str:
    return f"mousemove {x} {y} click {button} mousemove 700 12"


def key(*keys: str) -> str:
    return "key --delay 0 " + " ".join(keys)


def find(text: str) -> Step:
    return Step("", f"{key('ctrl+f', 'Escape')} type --delay 0 -- {text}")


ESCAPE = Step("", key("Escape"))
FIRST_ROW = click(200, 155)
SUMMARY_TAB = Step("", click(50, 640))


def dialog(title: str, *keys: str) -> list[Step]:
    return [Step(f"Dialog: {title}", key(*keys), dialogs=1), ESCAPE]


def menu(title: str, xdotool: str) -> list[Step]:
    return [Step(f"Menu: {title}", xdotool), ESCAPE]


def refresh(title: str, job: str) -> list[Step]:
    """With something new to fetch."""
    return [Step("", f"exec --sync scancel {job}"), Step(title, key("F5"))]


def panes(kind: str, *titles: str) -> Iterator[Step]:
    yield Step(f"Details: {kind}", FIRST_ROW)
    yield SUMMARY_TAB
    for title in filter(None, titles):
        yield Step(f"Details: {kind}, {title}", key("ctrl+alt+Next"))
    yield SUMMARY_TAB


def jobs(guest: Guest) -> Iterator[Step]:
    yield from refresh("Jobs: refresh", f"{guest.array}_9")
    yield Step("Jobs: sort", click(160, 133))
    yield Step("Jobs: last row", key("alt+1", "End"))
    yield from menu("partitions to filter by", click(220, 102))
    yield Step("Jobs: select all", key("alt+1", "ctrl+a"))
    yield from refresh("Jobs: refresh with all selected", f"{guest.array}_8")
    yield Step("Jobs: copy all", key("ctrl+c"))
    yield from menu("all jobs", key("alt+j"))
    yield from dialog("cancel all jobs", "alt+j", "c")
    yield from dialog("edit all jobs", "alt+j", "e")
    yield Step("Jobs: select none", key("Escape"))
    yield Step("Jobs: filter", key("ctrl+f", "v"))


def job_details(guest: Guest) -> Iterator[Step]:
    yield find("sweep")
    yield Step("Details: array", FIRST_ROW)
    yield Step("Jobs: unfold an array", key("Right"))
    yield find(f"id:{guest.waiting}")
    yield from panes("waiting job", "why")
    yield find(f"id:{guest.running}")
    yield from panes("running job", "usage", "output", "script", "processes", "steps", "all fields")
    yield Step("", key("ctrl+f", "Escape"))
    yield Step("Jobs: mine", key("ctrl+m"))
    yield Step("Jobs: everyone's", key("ctrl+e"))


def nodes(guest: Guest) -> Iterator[Step]:
    yield Step("Page: nodes", key("alt+2"))
    yield from panes("node", "events" * guest.accounting, "all fields")
    yield Step("Nodes: select all", key("alt+2", "ctrl+a"))
    if guest.admin:
        for title, letter in (("drain", "d"), ("edit", "e"), ("reserve", "m"), ("set down", "w")):
            yield from dialog(f"{title} all nodes", "alt+n", letter)
    yield ESCAPE
    yield Step("Page: attention", click(150, 102))


def pages(guest: Guest) -> Iterator[Step]:
    yield Step("Page: partitions", key("alt+3"))
    yield from panes("partition", "all fields")
    if guest.admin:
        yield from dialog("edit a partition", "alt+c", "p", "e")
        yield from dialog("new reservation", "alt+c", "r", "n")
    yield Step("Page: room", click(150, 102))
    yield Step("Page: users", key("alt+4"))
    yield Step("Page: limits", click(100, 102))
    yield Step("Page: history", key("alt+5") + " sleep 1" * guest.accounting)
    yield Step("Page: reservations", key("alt+6"))
    yield Step("Page: cluster", key("alt+7"))
    for name, x in (("rpcs", 130), ("config", 230), ("licenses", 340), ("burst_buffers", 440)):
        yield Step(f"Page: {name}", click(x, 102))
    yield Step("Page: journal", key("alt+8"))
    yield Step("Page: jobs", key("alt+1"))


def map_modes(guest: Guest) -> Iterator[Step]:
    for colour in "state load memory gpus flags user partition reservation".split():
        yield Step(f"Map: colour by {colour}", key("alt+b", "Down"))
    yield Step("Map: colour by cpus", key("Home"))
    for group in ("partition", "switch"):
        yield Step(f"Map: group by {group}", key("alt+g", "Down"))
    yield Step("Map: group by name", key("Home"))
    yield Step("Map: zoom", key("ctrl+plus"))
    yield Step("Map: select", "mousemove 1160 160 mousedown 1 mousemove 1380 500 mouseup 1")
    yield Step("", key("ctrl+f", "Escape", "alt+1"))


def dialogs(guest: Guest) -> Iterator[Step]:
    yield from menu("columns", key("alt+v", "c"))
    yield from dialog("submit", "ctrl+n")
    yield from dialog("export", "ctrl+s")
    yield from dialog("clusters", "ctrl+k")
    yield from dialog("help", "F1")


PARTS = {part.__name__: part for part in (jobs, job_details, nodes, pages, map_modes, dialogs)}
