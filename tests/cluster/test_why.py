# SPDX-License-Identifier: GPL-2.0-or-later
"""Waiting situations with a known cause, built on real daemons."""

import json
import re

import pytest
from harness import Cluster, needs_root, wait_until

CONF = [
    "NodeName=n1 Features=fast,ib", "NodeName=n2 Features=ib", "NodeName=n3 Features=old",
    "PartitionName=short Nodes=n[1-4] MaxTime=10 MaxNodes=2",
    "PartitionName=closed Nodes=n4 State=DOWN",
    "PartitionName=club Nodes=n4",
    "Licenses=matlab:2",
    "AccountingStorageEnforce=associations,limits,qos",
]
QOS = {
    "onejob": "MaxJobsPerUser=1", "twocpus": "GrpTRES=cpu=2", "brief": "MaxWall=5",
    "small": "MaxTRESPerJob=mem=100", "onegpu": "MaxTRESPerUser=gres/gpu=1",
    "big": "MinTRESPerJob=cpu=3", "shared": "MaxTRESPerAccount=cpu=1",
}


@pytest.fixture(scope="module")
def limited():
    needs_root()
    with Cluster.running(conf=CONF, accounting=True) as cluster:
        for name, limit in QOS.items():
            cluster.run("sacctmgr", "-i", "add", "qos", name, limit)
        cluster.run("sacctmgr", "-i", "modify", "user", "alice,dave", "set",
                    "qos+=" + ",".join(QOS))
        cluster.run("sacctmgr", "-i", "modify", "account", "biology", "set", "GrpTRES=cpu=3")
        cluster.run("sacctmgr", "-i", "modify", "user", "carol", "set", "MaxJobs=1")
        wait_until(lambda: "MaxJobs=1"
                   in cluster.out("scontrol", "show", "assoc_mgr", "users=carol"))
        yield cluster


@pytest.fixture
def stage(limited, sdeck):
    yield Stage(limited, sdeck)
    limited.run("scancel", "--state=PENDING", check=False)
    limited.run("scancel", "--state=RUNNING", check=False)
    wait_until(lambda: not limited.out("squeue", "-ah"), "an empty queue")
    for name in re.findall(r"ReservationName=(\S+)", limited.out("scontrol", "show", "res")):
        limited.run("scontrol", "delete", f"ReservationName={name}")
    limited.run("scontrol", "update", "NodeName=n[1-4]", "State=UNDRAIN", check=False)
    wait_until(lambda: limited.out("sinfo", "-h", "-p", "short", "-o", "%t") == "idle")


class Stage:
    def __init__(self, cluster, sdeck):
        self.cluster, self.sdeck = cluster, sdeck

    def run(self, *options, user="alice"):
        return self.cluster.submit("-t60", *options, user=user, wait="RUNNING")

    def reserve(self, *words):
        self.cluster.run("scontrol", "create", "reservation", "Duration=60", *words)

    def why(self, job, user="alice"):
        result = self.sdeck.run("--why", job, "--format", "json", user=user, cluster=self.cluster)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def check(self, options, cause, *words, reason=None, never=False, user="alice", keep=False):
        """Submits a job that must wait, and judges the answer. reason is a pattern to wait for."""
        job = self.cluster.submit("-t30", *options.split(), user=user)
        if reason:
            wait_until(lambda: re.search(reason, self.cluster.out("squeue", "-hj", job, "-o%r")))
        answer = self.why(job, user)
        assert "PENDING" in self.cluster.states(job)
        assert (answer["cause"], answer["never"]) == (cause, never), answer
        assert all(str(word) in answer["summary"] for word in words), answer
        if not keep:
            self.cluster.run("scancel", job)
        return answer | {"id": job}


def evidence(answer, label):
    return [line["text"] for line in answer["evidence"] if line["label"] == label]


def test_cpus(stage):
    for node in ("n1", "n2", "n3"):
        stage.run("-w", node, "-c2" if node == "n2" else "-c3")
    answer = stage.check("-c4", "cpus", "4 CPUs", "the most is 2, on n2")
    assert evidence(answer, "Partition") == [
        "a: 3 nodes → 3 in service → 0 with 4 CPUs free; the most is 2, on n2"]
    assert [remedy["options"] for remedy in answer["remedies"]] == [
        "--cpus-per-task=2", "--partition=b", "--partition=club"]
    stage.check("-n5", "cpus", "5 CPUs in all")
    stage.check("-N2 --ntasks-per-node=2", "cpus", "2 × 2 CPUs")
    stage.check("--exclusive", "cpus", "1 whole node")
    stage.check("-c2 -w n1", "cpus", "requires")
    stage.check("-c2 -x n2", "cpus", "the most is 1")
    stage.check("-c2 -C old|fast", "cpus", "the most is 1")


def test_memory_and_combinations(stage):
    stage.run("-w", "n1", "--mem=3500")
    stage.run("-w", "n2", "--mem=3000")
    stage.run("-w", "n3", "-c3", "--mem=1500")
    answer = stage.check("--mem=3000", "memory", "the most is 2.4G, on n3")
    assert answer["remedies"][0]["options"] == "--mem=2500M"
    assert "killed" in answer["remedies"][0]["price"]
    stage.check("-c2 --mem=2000", "memory", "2 CPUs and 2G of memory", "at the same time")
    stage.check("-c3 --mem-per-cpu=900", "memory", "2.6G")
    stage.check("--mem=0", "memory", "all of its memory")
    stage.check("--gpus=1 --mem-per-gpu=1000", "memory", "1000M")


def test_gpus_and_licences(stage):
    stage.run("--gres=gpu:a100:2", "-L", "matlab:2")
    answer = stage.check("--gres=gpu:a100:1", "gpus", "1 a100 GPU")
    assert answer["nodes"] == "n[1-3]" and not answer["remedies"]
    stage.check("--gpus=2", "gpus", "2 GPUs")
    stage.check("-N1 -n2 --gpus-per-task=1", "gpus", "2 GPUs", "the most is 1, on n1")
    stage.check("-L matlab", "license", "matlab", "0 of 2", reason="Licenses")


def test_nodes_out_of_service(stage):
    stage.cluster.run("scontrol", "update", "NodeName=n3", "State=DRAIN", "Reason=fan")
    stage.check("-w n3", "nodes", "requires n3")
    stage.check("-N3", "nodes", "n3 would do")
    stage.check("-C old", "nodes", "n3")


def test_reservations(stage):
    stage.reserve("Reservation=soon", "StartTime=now+20minutes", "Nodes=n[1-3]", "Users=root")
    answer = stage.check("", "reservation", "soon", "would still run")
    assert re.fullmatch(r"--time=00:1[5-8]:00", answer["remedies"][0]["options"])
    assert "only an administrator" in answer["remedies"][0]["price"]
    stage.reserve("Reservation=busy", "StartTime=now", "Nodes=n4", "Users=root")
    stage.check("-p club", "reservation", "busy holds")
    stage.reserve("Reservation=mine", "StartTime=now+2hours", "Nodes=n1", "Users=alice")
    stage.check("--reservation=mine", "reservation", "mine")


def test_partitions_and_the_impossible(stage):
    stage.check("-p closed", "partition", "closed")
    answer = stage.check("-p short", "partition", "at most 10m", never=True)
    assert answer["remedies"][0]["options"] == "--time=00:10:00"
    stage.check("-p short -t5 -N3", "partition", "at most 2 nodes", never=True)
    # Slurm 24.11 would refuse the job if the partition were too small from the start.
    stage.cluster.run("scontrol", "update", "PartitionName=club", "Nodes=n[3-4]", "State=DOWN")
    job = stage.cluster.submit("-t30", "-pclub", "-N2", user="alice")
    stage.cluster.run("scontrol", "update", "PartitionName=club", "Nodes=n4", "State=UP")
    wait_until(lambda: stage.why(job)["cause"] == "nodes")
    assert stage.why(job)["never"] and "never start" in stage.why(job)["summary"]
    job = stage.cluster.submit("-C", "old", "-b", "now+1hour", user="alice")
    stage.cluster.run("scontrol", "update", "NodeName=n3", "AvailableFeatures=new",
                      "ActiveFeatures=new")
    try:
        assert "Too few nodes of partition a have the features old" \
            in evidence(stage.why(job), "Apart from that")[0]
        stage.cluster.run("scontrol", "update", f"JobId={job}", "StartTime=now")
        wait_until(lambda: stage.why(job)["cause"] == "features")
        assert stage.why(job)["never"]
    finally:
        stage.cluster.run("scontrol", "update", "NodeName=n3", "AvailableFeatures=old",
                          "ActiveFeatures=old")


def test_holds_times_and_dependencies(stage):
    assert stage.check("-H", "held", "owner")["fits"] is True
    stage.check("--begin=now+1hour", "begin", "may not start before")
    first = stage.run("-J", "first")
    answer = stage.check(f"-d afterok:{first}", "dependency", first)
    assert evidence(answer, "Waits for") == [f"{first} (first, Running) to succeed"]
    stage.check("-d singleton -J first", "dependency")
    held = stage.cluster.submit("-b", "now+1hour", user="alice")
    stage.cluster.run("scontrol", "hold", held)
    assert "administrator" in stage.why(held)["summary"]
    doomed = stage.cluster.submit("-d", f"afterok:{first}", user="alice")
    stage.cluster.run("scancel", first)
    wait_until(lambda: stage.why(doomed)["never"])
    assert stage.why(doomed)["cause"] == "dependency"
    stage.check("-a 1-4%1", "limit", "only 1 of its tasks", reason="JobArrayTaskLimit")


def test_priority(stage):
    stage.run("-w", "n1", "-c4")
    ahead = stage.cluster.submit("-N3", "--exclusive", "-t60", user="dave")
    wait_until(lambda: stage.cluster.show("job", ahead)["SchedNodeList"])
    answer = stage.check("--nice=100000 -t120", "priority", "fits", "1 job is ahead",
                         reason="Priority")
    assert evidence(answer, "In the queue") == [f"Number 2 in its partition, behind {ahead} (dave)"]
    top = stage.why(ahead)
    assert top["cause"] == "cpus"
    assert re.match(r"\S.* · the scheduler’s estimate", evidence(top, "Estimated start")[0])
    share = stage.cluster.out("sprio", "-hj", ahead, "-o", "%F").strip()
    assert f"fair share {share}" in evidence(top, "Priority")[0]


def test_qos_limits(stage):
    stage.run("-q", "onejob")
    stage.check("-q onejob", "limit", "running jobs for user alice in QOS onejob is 1",
                reason="QOS")
    stage.run("-q", "twocpus", "-c2", user="dave")
    stage.check("-q twocpus", "limit", "CPUs for QOS twocpus is 2, of which 2", reason="QOS")
    stage.run("-q", "onegpu", "--gres=gpu:1")
    stage.check("-q onegpu --gres=gpu:1", "limit", "GPUs for user alice", reason="QOS")
    stage.run("-q", "shared", user="dave")
    stage.check("-q shared", "limit", "account physics in QOS shared", reason="PerAccount")
    stage.check("-q brief", "limit", "is 5m", "needs 30m", reason="QOS", never=True)
    stage.check("-q small --mem=200", "limit", "is 100M", "needs 200M", reason="QOS", never=True)
    stage.check("-q big", "limit", "least CPUs per job", reason="QOS", never=True)


def test_association_limits(stage):
    stage.run("-c2", user="erin")
    stage.check("-c2", "limit", "account biology is 3, of which 2", reason="Assoc", user="bob")
    stage.check("-c4", "limit", "needs 4", reason="Assoc", user="bob", never=True)
    stage.run(user="carol")
    stage.check("", "limit", "user carol in account chemistry", reason="Assoc", user="carol")

    limits = stage.sdeck.export("limits", "--filter", "account:biology", cluster=stage.cluster)
    assert [(row["rule"], row["value"], row["used"]) for row in limits] == [("GrpTRES", 3, 2)]
    users = stage.sdeck.export("users", "--all", cluster=stage.cluster)
    assert next(row for row in users if row["user"] == "carol")["limits"] == "running jobs 1 / 1"


def test_restricted_data_is_admitted(make_cluster, sdeck):
    cluster = make_cluster(conf=["PrivateData=jobs,nodes"])
    cluster.submit("-N3", "--exclusive", user="bob", wait="RUNNING")
    job = cluster.submit(user="alice")
    wait_until(lambda: cluster.show("job", job)["Reason"] == "Resources")
    answer = Stage(cluster, sdeck).why(job)
    assert (answer["cause"], answer["fits"]) == ("unknown", None)
    assert "cannot tell" in answer["summary"]
    assert "restricted" in evidence(answer, "In the queue")[0]


def test_command_line(cluster, sdeck):
    held, running = cluster.submit("-H", "-a", "1-9"), cluster.submit(wait="RUNNING")
    assert sdeck.run("--why", f"{held}_7").stdout.startswith(f"Job {held}_[1-9]: The job is held")
    for job, words in ((running, "is RUNNING"), ("999999", "no job 999999"), ("x", "not a job id")):
        result = sdeck.run("--why", job)
        assert result.returncode and words in result.stderr and not result.stdout
