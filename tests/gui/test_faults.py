# SPDX-License-Identifier: GPL-2.0-or-later
"""In any trouble the window stays usable, keeps its data, names the cause and recovers."""

import os
import re
import shutil
import signal

import pytest
from harness import Cluster, wait_equal, wait_until
from harness.faults import Faults, frozen, stopped

TROUBLE = re.compile("keeps trying")


@pytest.fixture(scope="module")
def site():
    with Cluster.running(conf=["MessageTimeout=2", "PrivateData=jobs,nodes"]) as cluster:
        yield cluster


def test_missing_then_faulty_then_good_configuration(gui, sdeck, site):
    conf = sdeck.folder / "slurm.conf"
    window = gui("--page", "nodes", "--refresh", "1", cluster=site, env={"SLURM_CONF": conf})
    window.wait_for_text("Cannot read .*slurm.conf")
    window.wait_for_text("Nothing could be loaded")
    conf.write_text(f"Include {site.home}/slurm.conf\nNoSuchKey=1\n")
    window.find("push button", "Try Now").click()
    window.wait_for_text("NoSuchKey")
    shutil.copy(site.home / "slurm.conf", conf)
    wait_equal(window.table("Nodes").row_count, 4)
    wait_equal(lambda: window.find_all("label", TROUBLE), [])


@pytest.mark.parametrize("daemon, harmed, cause", [
    ("munged", stopped, "munge"),
    ("slurmctld", stopped, "cannot be reached"),
    ("slurmctld", frozen, "does not answer"),
])
def test_outage(gui, site, daemon, harmed, cause):
    first, second = site.submit("-H", "-Jfirst"), site.submit("-H", "-Jsecond")
    window = gui("--refresh", "1", cluster=site)
    table = window.table("Jobs")
    table.cell("Job", second).right_click()
    window.choose("Tell Me When It Starts or Ends")
    with harmed(site, daemon):
        window.wait_for_text(rf"{cause}.*Showing data from \d\d:\d\d:\d\d, \d+s old")
        window.filter().fill(f"id>={first}")
        wait_equal(lambda: table.rows("Job", "State"),
                   [{"Job": job, "State": "Waiting"} for job in (first, second)])
    table.cell("Job", site.submit("-H"))
    wait_equal(lambda: window.find_all("label", TROUBLE), [])
    assert not window.find_all("label", re.compile(f"Job {second} .*has "))


def test_agent_is_replaced_and_never_outlives_the_window(gui, sdeck, site):
    gone = site.submit("-H")
    window = gui("--refresh", "1", "--filter", f"id>={gone} state:waiting", cluster=site)
    table = window.table("Jobs")
    table.cell("Job", gone)
    for agent in sdeck.agents():
        os.kill(agent, signal.SIGKILL)
    site.run("scancel", gone)
    new = site.submit("-H")
    wait_equal(lambda: table.column("Job"), [new])
    assert sdeck.agents()
    window.process.kill()
    wait_equal(sdeck.agents, [])


@pytest.mark.parametrize("killed", [False, True])
def test_window_can_end_while_the_controller_hangs(gui, sdeck, make_cluster, killed):
    cluster = make_cluster(conf=["MessageTimeout=100"])
    cluster.freeze("slurmctld")
    window = gui(cluster=cluster)
    window.wait_for_text("slow to answer")
    if killed:
        window.process.kill()
    else:
        assert window.close() == 0
    wait_equal(sdeck.agents, [])


def test_private_data(gui, site):
    hers = site.submit("-H", user="alice")
    site.submit("-H", user="bob")
    window = gui("--all", user="alice", cluster=site)
    wait_equal(lambda: window.table("Jobs").column("Job"), [hers])
    window.find("push button", "1 of yours waiting")
    window.wait_for_text("other people’s jobs are restricted")
    window.open_tab("Nodes")
    window.find("label", "Restricted")
    window.open_tab("Partitions")
    wait_until(lambda: window.table("Partitions").column("Waiting") == ["–", "–"])
    assert not window.find_all("label", TROUBLE)


def test_slow_user_names_arrive_without_a_change_in_the_queue(gui, site, tmp_path):
    job = site.submit("-H", user="carol")
    faults = Faults(tmp_path)
    with faults.on("slow-directory"):
        window = gui("--refresh", "1", "--filter", f"id:{job}", cluster=site, env=faults.variables)
        wait_equal(lambda: window.table("Jobs").column("User"), ["carol"])


def test_user_names_return_with_their_directory(gui, site, tmp_path):
    job = site.submit("-H", user="carol")
    faults = Faults(tmp_path)
    with faults.on("broken-directory"):
        window = gui("--refresh", "1", "--filter", f"id:{job}", cluster=site, env=faults.variables)
        table = window.table("Jobs")
        wait_equal(lambda: table.column("User"), ["21003"])
    wait_until(lambda: site.run("scontrol", "update", f"job={job}", "comment=busy")
               and table.column("User") == ["carol"])


def test_agent_dies_in_mid_message(gui, site, tmp_path):
    first = site.submit("-H")
    faults = Faults(tmp_path)
    window = gui("--refresh", "1", "--filter", f"id>={first} state:waiting", cluster=site,
                 env=faults.variables)
    table = window.table("Jobs")
    table.cell("Job", first)
    with faults.on("torn-message"):
        second = site.submit("-H", "-Jtorn")
        window.wait_for_text("sdeck-agent ended unexpectedly. Showing data from")
        site.run("scancel", first)
        assert table.column("Job") == [first]
    wait_equal(lambda: table.rows("Job", "Name"), [{"Job": second, "Name": "torn"}])
    wait_equal(lambda: window.find_all("label", TROUBLE), [])
