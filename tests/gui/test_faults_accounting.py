# SPDX-License-Identifier: GPL-2.0-or-later
"""A database that hangs or dies, and jobs that only the database knows."""

import re

import pytest
from driver.dialogs import confirm, offered, says
from harness import Cluster, wait_equal, wait_until
from harness.faults import frozen, offspring
from sandboxlib import processes

DATABASE = re.compile("accounting database")


@pytest.fixture(scope="module")
def site():
    with Cluster.running(accounting=True, conf=["MessageTimeout=2", "MinJobAge=2"]) as cluster:
        yield cluster


def recorded(cluster, job, *states):
    """A short job's end can reach the database before its owner and folder do."""
    wait_equal(lambda: cluster.out("sacct", "-aDnXP", "-j", job, "-oState,WorkDir").split(),
               [f"{state}|{cluster.work}" for state in states])


def test_database_hangs_and_is_killed(gui, sdeck, site, request):
    first = site.submit(script="true")
    recorded(site, first, "COMPLETED")
    window = gui("--page", "history", "--refresh", "1", cluster=site)
    window.table("History").cell("Job", first)
    window.find("push button", "Load")
    request.addfinalizer(lambda: site.start("slurmdbd"))
    with frozen(site, "slurmdbd"):
        says(window, r"database is slow to answer. Showing the jobs as of \d\d:\d\d")
        window.open_tab("Nodes")
        site.run("scontrol", "update", "nodename=n4", "state=drain", "reason=live")
        wait_until(lambda: "Drained" in window.table("Nodes").cell("Node", "n4", "State").text)
        window.open_tab("History")
        processes.kill(lambda: site.pids("slurmdbd"))
    says(window, r"accounting database .*Showing the jobs from")
    assert first in window.table("History").column("Job")
    site.start("slurmdbd")
    window.table("History").cell("Job", site.submit(script="true"))
    assert not window.find_all("label", DATABASE)


def test_window_can_end_while_the_database_hangs(gui, sdeck, site):
    with frozen(site, "slurmdbd"):
        window = gui("--page", "history", cluster=site)
        says(window, r"database is slow to answer\.$")
        assert window.close() == 0
        wait_equal(lambda: offspring(sdeck), {})


def test_operator(gui, site):
    job = site.submit(user="bob", wait="RUNNING")
    site.run("sacctmgr", "-i", "modify", "user", "carol", "set", "adminlevel=operator")
    wait_until(lambda: "AdminLevel=Operator" in site.out("scontrol", "show", "assoc_mgr",
                                                         "users=carol", "flags=users"))
    window = gui("--all", "--refresh", "1", "--filter", f"id:{job}", user="carol", cluster=site)
    window.table("Jobs").cell("Job", job).right_click()
    window.choose("Suspend…")
    confirm(window, "Suspend")
    assert site.states(job) == {"SUSPENDED"}
    window.table("Jobs").cell("Job", job).right_click()
    window.choose("Cancel…")
    confirm(window, "Cancel Job")
    site.wait_for_state(job, "CANCELLED")

    window.open_tab("Nodes")
    window.table("Nodes").cell("Node", "n2").right_click()
    items = offered(window)
    assert items["Reserve for Maintenance…"] and not items["Drain…  (administrators only)"]
    assert site.run("scontrol", "update", "nodename=n2", "state=drain", "reason=no", user="carol",
                    check=False).returncode
    window.table("Nodes").cell("Node", "n2").right_click()
    window.choose("Reserve for Maintenance…")
    confirm(window, "Reserve", Start="now+1day", Duration="1h")
    assert "Nodes=n2 " in site.out("scontrol", "show", "reservation")


def test_reused_job_id(gui, sdeck, site):
    old = site.submit("-Jold", "-wn1", user="alice", script=": the old script")
    recorded(site, old, "COMPLETED")
    submitted = site.out("sacct", "-anXP", "-j", old, "-oSubmit")
    wait_until(lambda: site.out("date", "+%FT%T") > submitted)
    wait_equal(lambda: site.out("squeue", "-h"), "")
    site.forget_jobs(f"FirstJobId={old}\n")
    site.wait_for_nodes()
    # The first node would refuse an id that it has just seen end, and the output file is alice's.
    (site.work / f"slurm-{old}.out").unlink()
    assert site.submit("-Jnew", "-wn3", user="bob", script="sleep 600 # new", wait="RUNNING") == old
    site.run("scontrol", "requeuehold", old)
    wait_until(lambda: "REQUEUED" in site.out("sacct", "-aDnXP", "-j", old, "-oState"))

    rows = sdeck.export("history", "--all", "--filter", f"id:{old}", cluster=site)
    ended = {(row["name"], row["user"], row["state"]) for row in rows if row["end"]}
    assert ended == {("old", "alice", "COMPLETED"), ("new", "bob", "REQUEUED")}
    window = gui("--page", "history", "--filter", f"id:{old}", cluster=site)
    window.table("History").cell("Name", "old").click()
    window.open_tab("Script")
    window.wait_for_text("controller has forgotten this job")
    window.table("History").cell("State", "Requeued").click()
    window.wait_for_text("sleep 600 # new")


def test_forgotten_job_leads_to_its_history(gui, site):
    job = site.submit("-Jbrief", "-H", script="true")
    window = gui("--refresh", "1", cluster=site)
    window.table("Jobs").cell("Name", "brief").click()
    window.wait_for_text("The job is held")
    site.run("scancel", job)
    window.find("label", re.compile("no longer in this list")).click_link("History")
    wait_equal(lambda: window.table("History").column("Name"), ["brief"])
