# SPDX-License-Identifier: GPL-2.0-or-later
"""The pages of nodes and partitions say what sinfo and scontrol say."""

from types import SimpleNamespace

import pytest
from harness import Cluster, wait_equal
from harness.oracles import by, epoch, pick, seconds, sinfo_nodes, sinfo_partitions
from sandboxlib import users

ODD_NAMES = "bigmem,node15,node052,rack01-chassis02-blade[01-02],gpu-east-wing-7"
POWER_SAVING = ["SuspendProgram=/bin/true", "ResumeProgram=/bin/true", "SuspendTime=86400"]
CONF = [
    "GresTypes=gpu,tmp,bw",
    "MaxNodeCount=32",
    *POWER_SAVING,
    "NodeName=n2 Gres=tmp:800G,bw:lustre:no_consume:4M Features=fast,ib Weight=7 TmpDisk=900",
    "NodeName=n4 MemSpecLimit=500",
    f"NodeName={ODD_NAMES} Sockets=2 CoresPerSocket=3 ThreadsPerCore=2 RealMemory=1000",
    "NodeName=f1 State=FUTURE",
    "NodeName=c1 State=CLOUD",
    "PartitionName=b MaxTime=2-12 DefaultTime=30",
    f"PartitionName=odd Nodes={ODD_NAMES.replace('bigmem,', '')},f1,c1 State=DOWN",
]


@pytest.fixture(scope="module")
def site():
    """n1 runs a GPU job, n2 half fills, n3 is draining and n4 is idle; the rest have no slurmd."""
    with Cluster.running(conf=CONF) as cluster:
        jobs = [cluster.submit("--gres=gpu:t4:1"), cluster.submit("-wn2", "-c2", "--mem=1000"),
                cluster.submit("-wn3", "-t60")]
        cluster.submit("-H", "-pa,b")
        cluster.submit("-H", "-pb", "-a1-50")
        for job in jobs:
            cluster.wait_for_state(job, "RUNNING")
        cluster.run("scontrol", "update", "nodename=n3", "state=drain", "reason=bad fan, x=1")
        cluster.run("scontrol", "update", "nodename=node15,node052", "state=down", "reason=PSU")
        cluster.run("scontrol", "create", "partitionname=empty")
        cluster.run("scontrol", "create", "reservation", "reservationname=work", "starttime=now",
                    "duration=30", f"users={users.caller()}", "flags=maint", "nodes=node15")
        yield SimpleNamespace(cluster=cluster, jobs=jobs)


@pytest.fixture
def export(sdeck, site):
    return lambda page, *words: by("name", sdeck.export(page, *words, cluster=site.cluster))


def test_nodes_agree_with_sinfo_and_scontrol(site, export):
    nodes = export("nodes")
    listed = sinfo_nodes(site.cluster, cpus="%c", memory="%m", layout="%z", weight="%w",
                         tmp_disk="%d")
    assert set(nodes) - {"c1"} == {*listed, "bigmem"} - {"c1"}
    for name, fields in listed.items():
        assert {field: str(nodes[name][field]) for field in fields} == fields
    for name in set(nodes) - {"c1"}:
        shown = site.cluster.show("node", name)
        assert pick(nodes[name], "cpus_used", "memory_used", "partitions") \
            == (int(shown["CPUAlloc"]), int(shown["AllocMem"]), shown.get("Partitions", ""))
        if name in ("n1", "n2", "n3", "n4", "node15"):
            assert set(nodes[name]["state"].split("+")) == set(shown["State"].split("+"))
    assert [name for name in nodes if name.startswith("node")] == ["node15", "node052"]


def test_free_is_what_a_new_job_could_get(site, export):
    nodes = export("nodes")
    free = {name: pick(row, "cpus_free", "memory_free", "gpus_free") for name, row in nodes.items()}
    assert [free[name] for name in ("n1", "n2", "n3", "n4", "node15")] \
        == [(3, 3900, 2), (2, 3000, 0), (0, 0, 0), (4, 3500, 0), (0, 0, 0)]
    assert nodes["n1"]["gpus_by_type"] == "a100 2 of 2 free, t4 0 of 1 free"
    assert pick(nodes["n2"], "gpus", "features", "job_ids", "users") \
        == (0, "fast,ib", site.jobs[1], users.caller())
    assert pick(nodes["bigmem"], "load", "system_free", "boot_time") == (None, None, None)
    assert nodes["n4"]["load"] >= 0 and nodes["node15"]["reservations"] == "work"


def test_states_filter_as_in_sinfo(site, export):
    for state in ("draining", "drain", "down"):
        listed = site.cluster.out("sinfo", "-hN", "-t", state, "-o", "%N").split()
        assert listed and set(export("nodes", "--filter", f"state:{state}")) == set(listed)
    assert not export("nodes", "--filter", "state:drained")
    assert list(export("nodes", "--filter", "state:idle node:n[1-4]")) == ["n4"]
    assert len(export("nodes", "--filter", "rack01-chassis02-blade[01-02]")) == 2


def test_attention_has_reason_author_and_time_until_empty(site, export):
    troubled = export("attention")
    listed = sinfo_nodes(site.cluster, reason="%E", since="%H")
    assert {"n3", "node15", "node052"} <= set(troubled) and not {"n1", "n4", "c1"} & set(troubled)
    for name in ("n3", "node15"):
        assert pick(troubled[name], "reason", "reason_user", "reason_time") \
            == (listed[name]["reason"], users.caller(), epoch(listed[name]["since"]))
    assert 0 < troubled["n3"]["empty_in"] <= 3600 and troubled["node15"]["empty_in"] == 0


def test_partitions_agree_with_sinfo(site, export):
    partitions = export("partitions")
    listed = sinfo_partitions(site.cluster, state="%a", limit="%l", default="%L", cpus="%C")
    assert set(partitions) == set(listed) == {"a", "b", "odd", "empty"}
    for name, row in partitions.items():
        shown = site.cluster.show("partition", name)
        assert pick(row, "state", "max_time", "default_time", "nodes", "cpus", "default") == (
            listed[name]["state"].upper(), seconds(listed[name]["limit"]),
            seconds(listed[name]["default"]), int(shown["TotalNodes"]), int(shown["TotalCPUs"]),
            shown["Default"] == "YES")
    for name in ("a", "b", "empty"):
        used, idle = map(int, listed[name]["cpus"].split("/")[:2])
        assert pick(partitions[name], "cpus_used", "cpus_free") == (used, idle)


def test_partition_counts_its_own_jobs_and_all_use_of_its_nodes(export):
    partitions = export("partitions")
    figures = ("running", "pending", "cpus_free", "gpus", "gpus_free")
    assert pick(partitions["a"], *figures) == (3, 1, 5, 3, 2)
    assert pick(partitions["b"], *figures) == (0, 51, 6, 0, 0)
    assert pick(partitions["empty"], *figures) == (0, 0, 0, 0, 0)
    assert partitions["b"]["node_states"] == "1 idle, 1 mixed, 1 draining"


def test_nodes_come_and_go(site, export):
    site.cluster.run("scontrol", "create", "nodename=d[1-2]", "cpus=2", "state=future",
                     "nodeaddr=127.0.0.1")
    site.cluster.run("scontrol", "update", "nodename=d2", "state=resume")
    site.cluster.run("scontrol", "delete", "nodename=d1")
    shown = site.cluster.out("scontrol", "-o", "show", "nodes").splitlines()
    wait_equal(lambda: set(export("nodes")), {line.split()[0].partition("=")[2] for line in shown})
    assert "d2" in export("nodes") and export("nodes")["n2"]["job_ids"] == site.jobs[1]


def test_cloud_nodes_that_are_shown_count_as_room(sdeck, make_cluster):
    cluster = make_cluster(conf=[*POWER_SAVING, "PrivateData=cloud", "NodeName=c1 State=CLOUD"])
    row = by("name", sdeck.export("nodes", cluster=cluster))["c1"]
    assert "POWERED_DOWN" in row["state"] and pick(row, "cpus_free", "load") == (1, None)
    assert sdeck.export("attention", cluster=cluster) == []


def test_switches(sdeck, make_cluster):
    tree = "SwitchName=left Nodes=n[2,4]\nSwitchName=right Nodes=n[1,3]\n" \
           "SwitchName=top Switches=left,right\n"
    cluster = make_cluster(conf=["TopologyPlugin=topology/tree"], files={"topology.conf": tree})
    rows = sdeck.export("nodes", "--columns", "name,switch", cluster=cluster)
    assert [row["switch"] for row in rows] == ["right", "left", "right", "left"]
