# SPDX-License-Identifier: GPL-2.0-or-later
"""The History page: ranges, owners, arrays, charts, and a database that goes away."""

import re

from driver.dialogs import press, says
from harness import wait_equal, wait_until


def recorded(cluster, job, states):
    """A short job's end can reach the database before its owner and folder do."""
    wait_equal(lambda: cluster.out("sacct", "-anXP", "-j", job, "-oState,WorkDir").split(),
               [f"{state}|{cluster.work}" for state in states])


def test_array_owners_and_charts(gui, cluster):
    array = cluster.submit("-a1-5", "-Jtasks", user="erin",
                           script="case $SLURM_ARRAY_TASK_ID in 2|3|5) exit 1; esac")
    other = cluster.submit(user="dave", script="true")
    recorded(cluster, array, ["COMPLETED", "FAILED", "FAILED", "COMPLETED", "FAILED"])
    recorded(cluster, other, ["COMPLETED"])
    window = gui("--page", "history", user="erin")
    table = window.table("History")
    table.cell("Job", f"{array}_*").click()
    assert other not in table.column("Job")
    failed = window.find("label", re.compile("2-3,5"))
    failed.click_link("Copy")
    wait_until(lambda: window.clipboard().endswith("2-3,5"))
    window.find("check box", "Charts").click()
    window.find(None, re.compile("Core-hours per day"))

    window.find("text", "Users").fill(" dave ")
    window.key("Return")
    table.cell("Job", other)
    assert set(table.column("User")) == {"dave"}
    window.filter().fill(f"id:{array}_2")
    wait_until(lambda: "erin" in table.column("User"))


def test_stays_current(gui, cluster):
    window = gui("--page", "history", "--refresh", "1", user="carol")
    table = window.table("History")
    job = cluster.submit(user="carol", script="true")
    wait_until(lambda: "Completed" in table.cell("Job", job, "State").text)
    table.header("Name").click()
    window.key("ctrl+f")
    wait_until(lambda: window.filter().has("focused"))


def test_database_goes_and_returns(gui, make_cluster):
    cluster = make_cluster(accounting=True)
    first = cluster.submit(script="true")
    recorded(cluster, first, ["COMPLETED"])
    window = gui("--page", "history", "--refresh", "1", cluster=cluster)
    window.table("History").cell("Job", first)
    cluster.stop("slurmdbd")
    press(window, "Load")
    says(window, "(?i)accounting|slurmdbd")
    second = cluster.submit(script="true")
    window.open_tab("Nodes")
    wait_equal(window.table("Nodes").row_count, 4)
    cluster.start("slurmdbd")
    window.open_tab("History")
    window.table("History").cell("Job", second)
