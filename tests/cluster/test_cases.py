# SPDX-License-Identifier: GPL-2.0-or-later
"""Those states of tests/cases.md that no other test comes by, and a check of that table."""

import re

import pytest
from driver import Driver
from harness import Cluster
from harness.oracles import by, squeue
from harness.support import ROOT

ODD_NAMES = "bigmem,node15,node052,rack01-chassis02-blade[01-02],gpu-east-wing-7"


@pytest.fixture(scope="module")
def site():
    conf = [f"PartitionName=h Nodes={ODD_NAMES} Hidden=YES"]
    with Cluster.running(nodes=[ODD_NAMES], conf=conf) as cluster:
        yield cluster


def test_table_names_tests_that_exist():
    table = (ROOT / "tests/cases.md").read_text()
    rows = [line for line in table.splitlines() if re.match(r"\| (?!State|Figure|Fault)", line)]
    assert rows
    for row in rows:
        names = re.findall(r"`([^`]+)`", row.split("|")[2])
        assert names, row
        for name in names:
            _, unit, test = name.split("/")
            path, words = ((f"unit/{unit}.c", f'"{name}"') if name.startswith("/") else
                           (f"{name.split('/')[0]}/test_{unit}.py", f"def test_{test}("))
            assert words in (ROOT / "tests" / path).read_text(), name


def test_job_on_oddly_named_nodes(sdeck, site):
    job = site.submit("-ph", "-N6", wait="RUNNING")
    nodelist = by("id", sdeck.export("jobs", cluster=site))[job]["nodelist"]
    hosts = site.out("scontrol", "show", "hostnames", nodelist).split()
    assert sorted(hosts) == sorted(site.out("scontrol", "show", "hostnames", ODD_NAMES).split())
    busy = [row["name"] for row in sdeck.export("nodes", "--all", cluster=site) if row["job_ids"]]
    assert sorted(busy) == sorted(hosts)
    Driver(sdeck, site).in_shell("node-drain", hosts=nodelist, Reason="odd")
    assert sorted(site.out("sinfo", "-ahNtdrain", "-o%N").split()) == sorted(hosts)


def test_nodes_of_a_hidden_partition_come_with_it(sdeck, site):
    counts = [len(sdeck.export("nodes", *scope, user="alice", cluster=site))
              for scope in ([], ["--all"])]
    assert counts == [4, 10]


def test_action_reaches_the_end_of_a_long_task_list(sdeck, site):
    tasks = [*range(1, 401, 3), 402]
    array = site.submit("-H", "-a", ",".join(map(str, tasks)))
    act = Driver(sdeck, site)
    act.done("job-cancel", filter=f"id:{array}", tasks="399-402")
    assert site.out("squeue", "-h", "-tPD", "-j", array, "-o%K") == "1-397:3"
    rest = act.done("job-cancel", filter=f"id:{array} state:waiting")
    assert f"{len(tasks) - 2} jobs" in rest.title
    assert site.states(array) == {"CANCELLED"}


@pytest.mark.parametrize("how", ["done", "in_shell"])
def test_awkward_name_is_set_and_a_negative_nice_stays(sdeck, site, how):
    name = "a|b <b>&%s,\"q\" '$(id)'"
    job = site.submit("-H", "--nice=-5")
    getattr(Driver(sdeck, site), how)("job-edit", filter=f"id:{job}", Name=name)
    assert squeue(site, name="%j", nice="%y")[job] == {"name": name, "nice": "-5"}


def test_private_partitions(sdeck, make_cluster):
    cluster = make_cluster(conf=["PrivateData=partitions"])
    job = cluster.submit("-H", user="alice")
    alice = dict(user="alice", cluster=cluster)
    assert "restricted" in sdeck.run("--export", "partitions", **alice).stderr
    assert list(by("id", sdeck.export("jobs", **alice))) == [job]
    assert len(sdeck.export("nodes", **alice)) == 4
