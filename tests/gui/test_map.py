# SPDX-License-Identifier: GPL-2.0-or-later
"""The node map: selecting in it, and what it shows."""

import itertools

from harness import wait_equal, wait_until

TOPOLOGY = "SwitchName=left Nodes=n[2,4]\nSwitchName=right Nodes=n[1,3]\n" \
           "SwitchName=top Switches=left,right\n"
SMALLEST_TILE = 30


def find_tiles(area):
    """A point near the upper right corner of each tile, where there is no text, in order."""
    rows = area.pixels()
    background, points = rows[-1][-1], []
    for y in range(1, len(rows)):
        edge = [above == background != here for above, here in zip(rows[y - 1], rows[y])]
        x = 0
        for is_edge, run in itertools.groupby(edge):
            x += (length := len(list(run)))
            if is_edge and length >= SMALLEST_TILE:
                points.append((x - 6, y + 6))
    return points


def wait_for_tiles(area, count):
    return wait_until(lambda: len(tiles := find_tiles(area)) == count and tiles, f"{count} tiles")


def colours(area, points):
    rows = area.pixels()
    return [rows[y][x] for x, y in points]


def choose(window, box, label):
    window.find("combo box", box).click()
    window.choose(label)


def test_mouse_and_keys_select_nodes(gui, cluster):
    window = gui("--page", "nodes")
    area, table, box = window.find("drawing area", "Node map"), window.table(), window.filter()
    n1, n2, n3, n4 = wait_for_tiles(area, 4)

    def selects(hostlist):
        __tracebackhide__ = True
        wait_equal(lambda: box.text, hostlist and f"node:{hostlist}")

    area.hover(n1)
    window.wait_for_text("GPUs 0/3")
    area.click(n2)
    selects("n2")
    wait_equal(lambda: table.column("Node"), ["n2"])
    window.wait_for_text("0 used, 4 free")
    area.click(n4, hold="shift")
    selects("n[2-4]")
    area.click(n3, hold="ctrl")
    selects("n[2,4]")
    area.right_click(n4)
    window.choose("Copy Names")
    wait_equal(window.clipboard, "n[2,4]")
    area.click((20, area.box().height - 10))
    selects("")
    area.drag(n1, n2)
    selects("n[1-2]")

    window.key("End")
    selects("n4")
    window.key("Left", "shift+Left")
    selects("n[2-3]")
    window.key("ctrl+Home", "ctrl+space")
    selects("n[1-3]")
    window.key("Escape")
    selects("")
    window.key("ctrl+a")
    selects("n[1-4]")
    window.key("Escape")

    area.scroll(-2, at=n1, hold="ctrl")
    wait_until(lambda: find_tiles(area)[-1][1] > n4[1], "the tiles to grow")
    window.key("ctrl+0")
    wait_until(lambda: find_tiles(area)[-1] == n4, "the tiles to fit again")


def test_colours_groups_and_lighting(gui, make_cluster):
    cluster = make_cluster(conf=["TopologyPlugin=topology/tree"], files={"topology.conf": TOPOLOGY})
    job = cluster.submit("-wn2", "-c4", user="alice", wait="RUNNING")
    cluster.run("scontrol", "create", "reservation", "reservationname=course", "users=alice",
                "starttime=now+1day", "duration=10", "nodes=n4")
    window = gui("--refresh", "1", cluster=cluster)
    area = window.find("drawing area", "Node map")
    tiles = wait_for_tiles(area, 4)
    idle, busy, *rest = colours(area, tiles)
    assert idle != busy and rest == [idle, idle]

    window.table("Jobs").cell("Job", job).click()
    wait_until(lambda: colours(area, tiles)[0] != idle, "the other nodes to dim")
    assert colours(area, tiles)[1] == busy
    window.key("Escape")
    cluster.run("scontrol", "update", "nodename=n3", "state=down", "reason=PSU")
    window.wait_for_text("✕.down")
    wait_until(lambda: len(set(colours(area, tiles))) == 3, "a colour for the node that is down")

    for colouring, key in (("State", "█.Allocated"), ("Load", "100.% load"),
                           ("GPU allocation", "no.GPUs"), ("User", "█.alice"),
                           ("Partition", "█.a,b"), ("Memory allocation", "100.% of memory"),
                           ("Reservation", "█.course")):
        choose(window, "Colour by", colouring)
        window.wait_for_text(key)

    for grouping, names in (("Partition", "n1 n2 n3 n2 n3 n4"), ("Switch", "n2 n4 n1 n3")):
        choose(window, "Group by", grouping)
        for point, name in zip(wait_for_tiles(area, len(names.split())), names.split()):
            area.hover(point)
            wait_equal(lambda: area.description.split()[0], name)


def test_many_nodes_fit_and_can_be_zoomed(gui, make_cluster):
    cluster = make_cluster(conf=["NodeName=x[1-3000] CPUs=1 State=IDLE", "SlurmdTimeout=0"])
    window = gui("--page", "nodes", cluster=cluster)
    area, box = window.find("drawing area", "Node map"), window.filter()
    window.wait_for_text("Click or drag")
    assert not window.find_all("scroll bar", "Node map")
    area.drag((8, 8), (area.box().width - 1, area.box().height - 1))
    wait_equal(lambda: box.text, "node:n[1-4],x[1-3000]")
    window.key(*["ctrl+plus"] * 6, "End")
    window.find("scroll bar", "Node map")
    wait_equal(lambda: box.text, "node:x3000")
    area.click((20, area.box().height - 60))
    wait_until(lambda: 2950 < int(box.text.removeprefix("node:x")) < 3000, "a node near the end")
