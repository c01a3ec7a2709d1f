# SPDX-License-Identifier: GPL-2.0-or-later
"""Find room and the suggestions under limits, against what a real scheduler starts."""

import json

import pytest
from harness import Cluster, needs_root, wait_until

QOS = {
    "few": "MaxTRESPerUser=cpu=5 MaxTRESPerJob=cpu=3,mem=1500 MaxWall=60",
    "wide": "MaxTRESPerUser=cpu=8",
    "own": "MaxTRESPerUser=cpu=3 MaxSubmitJobsPerUser=9 Flags=OverPartQOS",
    "tight": "MaxTRESPerNode=cpu=1 MaxJobsPerUser=3",
}
CHANGES = [
    "user alice set qos=few", "user dave set qos=normal,own defaultqos=own",
    "account biology set GrpTRES=cpu=6", "user carol set MaxJobs=2 MaxTRESMins=cpu=100",
]


@pytest.fixture(scope="module")
def limited():
    needs_root()
    conf = ["AccountingStorageEnforce=associations,limits,qos", "PartitionName=wide Nodes=n[1-3]",
            "PartitionName=tight Nodes=n[1-3]", "PartitionName=one Nodes=n4"]
    with Cluster.running(conf=conf, accounting=True) as cluster:
        for name, limits in QOS.items():
            cluster.run("sacctmgr", "-i", "add", "qos", name, *limits.split())
        for change in CHANGES:
            cluster.run("sacctmgr", "-i", "modify", *change.split())
        wait_until(lambda: "MaxJobs=2"
                   in cluster.out("scontrol", "show", "assoc_mgr", "users=carol"))
        for name in ("wide", "tight"):
            cluster.run("scontrol", "update", f"PartitionName={name}", f"QOS={name}")
        yield cluster


@pytest.fixture
def empty(limited):
    yield limited
    limited.run("scancel", "--state=PENDING", check=False)
    limited.run("scancel", "--state=RUNNING", check=False)
    wait_until(lambda: not limited.out("squeue", "-ah"), "an empty queue")


def starts(cluster, user, *options):
    """Whether the scheduler starts it. One that waits is taken out again."""
    result = cluster.run("sbatch", "--parsable", "-o/dev/null", *options, "--wrap=sleep 600",
                         user=user, check=False)
    if result.returncode:
        assert "QOS policy" in result.stderr, result.stderr
        return False
    job = result.stdout.strip()
    wait_until(lambda: cluster.out("squeue", "-hj", job, "-o", "%T %r") != "PENDING None")
    if cluster.states(job) == {"PENDING"}:
        cluster.run("scancel", job)
        return False
    return True


@pytest.mark.parametrize("user, partition, cpus, memory, minutes, count, words", [
    ("alice", "a", 2, 100, 30, 2, "CPUs for user alice in QOS few is 5, of which 4 is in use"),
    ("alice", "a", 4, 100, 30, 0, "CPUs per job for QOS few is 3, and this job needs 4"),
    ("alice", "a", 1, 2000, 30, 0, "memory per job"),
    ("alice", "a", 1, 100, 90, 0, "run time per job"),
    ("alice", "wide", 2, 100, 30, 4, "QOS wide is 8"),
    ("dave", "wide", 2, 100, 30, 1, "QOS own is 3"),
    ("bob", "a", 2, 100, 30, 3, "account biology is 6"),
    ("bob", "tight", 2, 100, 30, 0, "CPUs per node"),
    ("carol", "a", 1, 100, 30, 2, "running jobs for user carol in account chemistry is 2"),
    ("carol", "tight", 1, 100, 30, 3, "running jobs for user carol in QOS tight is 3"),
    ("carol", "a", 4, 100, 30, 0, "CPUs × minutes per job"),
])
def test_find_room_counts_what_starts(empty, sdeck, user, partition, cpus, memory, minutes, count,
                                      words):
    def room():
        rows = sdeck.export("room", "--shape", f"cpus={cpus} memory={memory} time={minutes}",
                            user=user, cluster=empty)
        return next(row for row in rows if row["partition"] == partition)

    options = (f"-p{partition}", f"-c{cpus}", f"--mem={memory}", f"-t{minutes}")
    for left in range(count, -1, -1):
        found = room()
        assert found["fits"] == left, found
        assert starts(empty, user, *options) == (left > 0)
    assert words in found["verdict"]


def test_suggestions_stay_within_limits(empty, sdeck):
    def why(job):
        return json.loads(sdeck.run("--why", job, "--format", "json", user="alice",
                                    cluster=empty).stdout)

    empty.submit("-pone", "-c2", "--mem=100", wait="RUNNING")
    options = ("-pone", "-c3", "--mem=100", "-t30")
    job = empty.submit(*options, user="alice")
    wait_until(lambda: empty.show("job", job)["Reason"] == "Resources")
    remedies = [remedy["options"] for remedy in why(job)["remedies"]]
    empty.run("scancel", job)
    assert remedies == ["--cpus-per-task=2", "--partition=a", "--partition=b", "--partition=wide"]
    assert not starts(empty, "alice", *options, "--partition=tight")

    for _ in range(2):
        empty.submit("-pa", "-wn1", "-c2", "--mem=100", "-t30", user="alice", wait="RUNNING")
    assert not starts(empty, "alice", *options, "--partition=a")
    held = empty.submit(*options, "-H", "--partition=a", user="alice")
    assert "of which 4 is in use" in json.dumps(why(held)["evidence"])
    assert starts(empty, "alice", *options, "--partition=wide")
