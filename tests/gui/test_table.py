# SPDX-License-Identifier: GPL-2.0-or-later
"""What every table can do: filter, sort, choose columns, fold, select, scroll, copy and export."""

import csv
import json
import re

from harness import wait_equal, wait_until


def test_scope_filter_and_drop_downs(gui, cluster):
    train = cluster.submit("-Jtrain", "--mem=2G", user="alice", wait="RUNNING")
    sweep = cluster.submit("-H", "-Jmy sweep", "-pb", user="alice")
    other = cluster.submit("-H", "-Jfold", user="bob")
    window = gui("--refresh", "1", user="alice")
    table, box = window.table("Jobs"), window.filter()

    def shows(*jobs):
        __tracebackhide__ = True
        wait_equal(lambda: table.column("Job"), list(jobs))

    shows(train, sweep)
    window.find("toggle button", "Everyone").click()
    shows(train, sweep, other)

    box.fill("memory>1G")
    shows(train)
    window.wait_for_text("1 of 3 jobs")
    window.type(" colour:red")
    window.wait_for_text("no column “colour”")
    window.key("Escape")
    shows(train, sweep, other)
    box.fill("nothing-like-it")
    window.wait_for_text("Nothing matches the filter")
    window.key("Escape")

    window.find("push button", "State ▾").click()
    window.choose("Waiting (2)")
    shows(sweep, other)
    window.find("push button", "Partition ▾").click()
    window.choose("b (1)")
    shows(sweep)
    window.find("push button", "Partition ▾").click()
    window.choose("All")
    shows(sweep, other)
    table.cell("Name", "my sweep").right_click()
    window.choose(re.compile("^Show Only This"))
    shows(sweep)
    assert box.text.lower() == 'state:pending name:"my sweep"'


def test_sorting_and_columns_outlast_a_restart(gui, cluster):
    for name, memory in (("run10", "900M"), ("Run9", "2G"), ("run100", "1G")):
        cluster.submit("-H", "-J", name, f"--mem={memory}")
    window = gui()
    table = window.table("Jobs")
    table.cell("Name", "run100")
    assert window.find("toggle button", "Everyone").has("checked")
    table.header("Name").click()
    wait_equal(lambda: table.column("Name"), ["Run9", "run10", "run100"])
    table.header("Memory").click()
    wait_equal(lambda: table.column("Memory"), ["900M", "1G", "2G"])
    table.header("Memory").click()
    wait_equal(lambda: table.column("Memory"), ["2G", "1G", "900M"])

    window.find(None, "Columns").click()
    window.find("check box", "Account").click()
    window.find("check box", "User").click()
    wait_until(lambda: "Account" in table.titles() and "User" not in table.titles())
    window.key("Escape")
    wait_equal(lambda: window.find_all("check box", "User"), [])
    header = table.header("Job")
    before = header.box().width
    header.drag((before - 1, 8), (before + 50, 8))
    wait_until(lambda: header.box().width > before + 40, "the column to widen")
    titles, width = table.titles(), header.box().width
    assert window.close() == 0

    window = gui()
    table = window.table("Jobs")
    wait_equal(lambda: table.column("Memory"), ["2G", "1G", "900M"])
    assert (table.titles(), table.header("Job").box().width) == (titles, width)
    table.header("Name").right_click()
    window.find("push button", "Reset").click()
    wait_until(lambda: "User" in table.titles() and "Account" not in table.titles())
    wait_equal(lambda: table.column("Name"), ["run10", "Run9", "run100"])


def test_arrays_and_heterogeneous_jobs_fold(gui, cluster):
    array = cluster.submit("-a1-10%2")
    mixed = cluster.submit("-H", "-n1", ":", "-n2")
    wait_equal(lambda: cluster.out("squeue", "-h", "-tR", "-o%K").split(), ["1", "2"])
    window = gui("--refresh", "1")
    table = window.table("Jobs")
    folded = [f"{array}_*", f"{mixed}+*"]
    members = [f"{array}_1", f"{array}_2", f"{array}_[3-10%2]"]
    wait_equal(lambda: table.column("Job"), folded)
    assert table.cell("Job", folded[0], "Nodes or reason").text == "2 running, 8 waiting"
    assert table.cell("Job", folded[1], "CPUs").text == "3"

    table.cell("Job", folded[0]).click(at=(8, 8))
    wait_equal(lambda: table.column("Job"), [folded[0], *members, folded[1]])
    window.key("Down", "Down", "Left")
    wait_equal(lambda: table.column("Job"), folded)
    assert table.selected("Job") == folded[:1]
    table.cell("Job", folded[1], "Name").click(count=2)
    wait_equal(lambda: table.column("Job"), [*folded, f"{mixed}+0", f"{mixed}+1"])
    cluster.run("scancel", members[0])
    wait_until(lambda: "1 cancelled" in table.column("Nodes or reason")[0])
    assert table.row_count() == 4


def test_selection_follows_its_jobs_and_is_copied(gui, cluster, sdeck):
    jobs = [cluster.submit("-H", f"-Jjob {i}") for i in range(5)]
    window = gui("--refresh", "1", "--filter", "state:waiting")
    table = window.table("Jobs")
    table.cell("Job", jobs[1]).click()
    table.cell("Job", jobs[4]).click(hold="shift")
    table.cell("Job", jobs[2]).click(hold="ctrl")
    chosen = [jobs[1], jobs[3], jobs[4]]
    wait_equal(lambda: table.selected("Job"), chosen)
    cluster.run("scancel", jobs[0])
    wait_equal(lambda: table.column("Job"), jobs[1:])
    assert table.selected("Job") == chosen

    window.key("ctrl+c")
    wait_equal(lambda: [line.split("\t")[0] for line in window.clipboard().splitlines()],
               ["Job", *chosen])
    table.cell("Name", "job 3").right_click()
    window.choose("Copy Value")
    wait_equal(window.clipboard, "job 1\njob 3\njob 4")

    table.cell("Job", jobs[2]).click()
    wait_equal(lambda: table.selected("Job"), [jobs[2]])
    cluster.run("scancel", jobs[2])
    window.wait_for_text(f"{jobs[2]} is no longer in this list")
    assert table.selected("Job") == []
    window.filter().fill("")
    window.wait_for_text("Select a row")
    window.type("state:waiting")
    wait_equal(lambda: table.column("Job"), chosen)

    def export(label, path):
        window.choose("File", label)
        dialog = window.dialog("Export")
        window.key("ctrl+a")
        window.type(path.name)
        wait_until(lambda: path.name in dialog.texts())
        dialog.find("push button", "Export").click()
        window.wait_for_text(f"Exported 3 jobs to .*{path.name}")
        return path.read_text()

    rows = json.loads(export("Export as JSON…", sdeck.home() / "queue.json"))
    assert [row["id"] for row in rows] == chosen
    rows = csv.DictReader(export("Export as CSV…", sdeck.home() / "queue.csv").splitlines())
    assert [row["name"] for row in rows] == ["job 1", "job 3", "job 4"]


def test_long_table_scrolls_and_keeps_its_place(gui, make_cluster):
    """It has more rows than the list store has slots."""
    cluster = make_cluster(conf=["NodeName=x[1-1000] CPUs=1 State=IDLE", "SlurmdTimeout=0"])
    window = gui("--page", "nodes", "--refresh", "1", "--filter", "node:x[1-1000] -reason:gone",
                 cluster=cluster)
    table = window.table("Nodes")

    def top():
        return int(table.top()[1:])

    def selected():
        return [int(name[1:]) for name in table.selected("Node")]

    wait_equal(table.top, "x1")
    window.filter().click()
    bar = window.find("scroll bar", "Rows")
    middle, bottom = bar.box().width / 2, bar.box().height
    bar.drag((middle, 10), (middle, bottom / 2))
    wait_until(lambda: top() > 400, "the scroll bar to move the rows")
    window.key("Down", "Down")
    assert 400 < top() <= wait_until(selected)[0] <= top() + 1
    window.key("End")
    wait_equal(selected, [1000])
    page = 1000 - top()
    assert 5 < page < 40
    window.key("Home")
    wait_equal(lambda: (top(), selected()), (1, [1]))
    window.key("Next")
    step = wait_until(lambda: selected()[0] - 1)
    assert page - 1 <= step <= page + 1
    window.key(*["Next"] * 29)
    wait_equal(selected, [1 + 30 * step])
    assert top() <= 1 + 30 * step <= top() + page

    place = top()
    cluster.run("scontrol", "update", "nodename=x[1-250]", "state=drain", "reason=gone")
    window.wait_for_text("750 of 1,?004 nodes")
    assert (top(), selected()) == (place, [1 + 30 * step])

    table.scroll(2)
    notch = wait_until(lambda: top() - place) / 2
    table.scroll(int(320 / notch))
    wait_until(lambda: top() > place + 200, "the wheel to pass the end of the slots")
    bar.drag((middle, bottom / 2), (middle, bottom + 20))
    wait_equal(top, 1000 - page)
    bar.drag((middle, bottom - 10), (middle, -20))
    wait_equal(top, 251)
    table.at(0, 0).click(hold="shift")
    window.wait_for_text(f"{1 + 30 * step - 250} rows selected")
    window.key("ctrl+a", "ctrl+c")
    wait_equal(lambda: len(window.clipboard().splitlines()), 751)

    window.key("End")
    cluster.run("scontrol", "update", "nodename=x[254-1000]", "state=drain", "reason=gone")
    wait_equal(lambda: (table.top(), table.column("Node")), ("x251", ["x251", "x252", "x253"]))


def test_awkward_names_and_tooltips_in_the_c_locale(gui, cluster):
    cluster.submit("-H", "-J", "a|b\n<b>&%s")
    cluster.submit("-H", "-J", b"caf\xe9")
    window = gui(env={"LANG": "C"})
    table = window.table("Jobs")
    wait_equal(lambda: table.column("Name"), ["a|b␊<b>&%s", "caf\ufffd"])
    table.cell("Name", "a|b␊<b>&%s").right_click()
    window.choose("Show Only This (Name: a|b␊<b>&%s)")
    wait_equal(table.row_count, 1)
    table.cell("State", "Waiting").hover()
    window.wait_for_text(r"in the queue. \(PENDING\)$")
    window.filter().fill("CAF")
    wait_equal(lambda: table.column("Name"), ["caf\ufffd"])
