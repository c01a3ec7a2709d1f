# SPDX-License-Identifier: GPL-2.0-or-later
"""What sdeck says fits, against what a real scheduler starts."""

import json
import os
import random
import re

import pytest
from harness import Cluster, wait_until

SHAPES = int(os.environ.get("SDECK_SHAPES", 200))
SEED = int(os.environ.get("SDECK_SEED", 1))
CONF = [
    "NodeName=n1 CPUs=8 Sockets=2 CoresPerSocket=4 RealMemory=8000 Features=ib,new",
    "NodeName=n2 CPUs=8 Sockets=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=6000 Features=ib",
    "NodeName=n3 Features=new", "NodeName=n4 CPUs=6 RealMemory=12000 Features=old",
    "PartitionName=a Nodes=n[1-4] DefaultTime=30", "Licenses=matlab:3",
]


@pytest.fixture(scope="module")
def mixed():
    with Cluster.running(conf=CONF) as cluster:
        yield cluster


def random_shape(dice):
    options = dice.choice([
        [], [], ["-N1", f"-n{dice.randint(2, 4)}"], [f"-n{dice.randint(2, 12)}"],
        [f"-N{dice.randint(2, 3)}"], [f"-N{dice.randint(1, 3)}", "--ntasks-per-node=2"],
        ["-N1-3", f"-n{dice.randint(3, 8)}"]])
    options += dice.choice([[], [f"-c{dice.randint(2, 3)}"], [f"-c{dice.randint(2, 6)}"]])
    options += dice.choice([
        [], [f"--mem={dice.randrange(500, 9000, 250)}"],
        [f"--mem={dice.randrange(500, 4000, 250)}"],
        [f"--mem-per-cpu={dice.randrange(250, 2500, 250)}"]])
    extras = [
        ["--gres=gpu:1"], ["--gres=gpu:a100:2"], ["--gpus=2"], ["--gpus-per-node=t4:1"],
        ["-C", "ib"], ["-C", "ib&new"], ["-C", "old|new"], ["-w", f"n{dice.randint(1, 4)}"],
        ["-x", f"n{dice.randint(1, 4)}"], ["--exclusive"], ["--threads-per-core=1"],
        ["-L", "matlab:2"], ["-t", "120"], ["-p", "b"], ["--mem=0"]]
    return options + dice.choice([[]] * 8 + extras)


def set_background(cluster, dice):
    cluster.run("scancel", "--state=RUNNING", check=False)
    wait_until(lambda: not cluster.out("squeue", "-h"), "an empty queue")
    cluster.run("scontrol", "delete", "ReservationName=later", check=False)
    for node in ("n1", "n2", "n3", "n4"):
        if dice.random() < 0.75:
            gpu = ["--gres=gpu:1", "-L", "matlab:2"] if node == "n1" and dice.random() < 0.6 else []
            cluster.submit("-w", node, f"-c{dice.randint(1, 3)}", *gpu,
                           f"--mem={dice.randrange(250, 3500, 250)}", wait="RUNNING")
    cluster.run("scontrol", "create", "Reservation=later", "StartTime=now+60minutes", "Duration=60",
                "Users=alice", f"Nodes=n{dice.randint(1, 4)}")


def starts_now(cluster, options):
    """The scheduler's own verdict: an allocation that may not wait, given up at once."""
    result = cluster.run("salloc", "--immediate=1", "--no-shell", *options, check=False)
    granted = re.search(r"Granted job allocation (\d+)", result.stderr)
    if granted:
        cluster.run("scancel", granted[1])
        wait_until(lambda: cluster.states(granted[1]) <= {"CANCELLED", "COMPLETED"})
    return bool(granted)


def why(sdeck, cluster, job):
    return json.loads(sdeck.run("--why", job, "--format", "json", cluster=cluster).stdout)


def test_fits_agrees_with_the_scheduler(mixed, sdeck):
    dice, verdicts = random.Random(SEED), []
    while len(verdicts) < SHAPES:
        if len(verdicts) % 25 == 0:
            set_background(mixed, dice)
        options = random_shape(dice)
        submitted = mixed.run("sbatch", "--parsable", "-H", *options, "--wrap=true", check=False)
        if submitted.returncode:
            continue
        job = submitted.stdout.strip()
        fits = why(sdeck, mixed, job)["fits"]
        mixed.run("scancel", job)
        verdicts.append((fits, starts_now(mixed, options), " ".join(options)))
    wrong = [verdict for verdict in verdicts if verdict[0] != verdict[1]]
    started = sum(verdict[1] for verdict in verdicts)
    print(f"{SHAPES - len(wrong)} of {SHAPES} agree, and {started} started; wrong: {wrong}")
    assert SHAPES / 4 < started < SHAPES * 3 / 4
    assert len(wrong) <= SHAPES // 100, wrong


def test_each_suggestion_starts_the_job(mixed, sdeck):
    dice, tried = random.Random(SEED), []
    while len(tried) < 12:
        set_background(mixed, dice)
        for _ in range(12):
            options = [f"-c{dice.randint(2, 8)}", f"--mem={dice.randrange(2000, 8000, 500)}",
                       "-t120", "-p", dice.choice("ab")]
            submitted = mixed.run("sbatch", "--parsable", *options, "--wrap=sleep 600", check=False)
            if submitted.returncode:
                continue
            job = submitted.stdout.strip()
            wait_until(lambda: mixed.out("squeue", "-hj", job, "-o", "%T %r") != "PENDING None")
            waits = mixed.states(job) == {"PENDING"}
            remedies = why(sdeck, mixed, job)["remedies"] if waits else []
            mixed.run("scancel", job)
            mixed.wait_for_state(job, "CANCELLED")
            for remedy in remedies:
                assert starts_now(mixed, [*options, remedy["options"]]), (options, remedy)
                tried.append(remedy["options"].split("=")[0])
    assert len(set(tried)) >= 3


def test_find_room_counts_the_jobs_that_start(cluster, sdeck):
    def room(shape):
        return {row["partition"]: row for row in sdeck.export("room", "--shape", shape)}

    cluster.submit("-w", "n2", "-c3", wait="RUNNING")
    assert {name: row["fits"] for name, row in room("cpus=2").items()} == {"a": 4, "b": 4}
    found = room("GPUS = 1, gpu_type=a100")
    assert (found["a"]["fits"], found["a"]["nodelist"], found["b"]["fits"]) == (2, "n1", 0)
    assert room("nodes=2 cpus=1 memory=1.5 GB")["a"]["fits"] == 2
    jobs = [cluster.submit("-N2", "--mem=1536") for _ in range(3)]
    wait_until(lambda: cluster.show("job", jobs[-1])["Reason"] == "Resources")
    running = sum(cluster.states(job) == {"RUNNING"} for job in jobs)
    assert running == 2 and room("nodes=2 memory=1536")["a"]["fits"] == 0

    for shape, words in (("cpus=0", "at least one"), ("memory=lots", "not a size"),
                         ("8", "not part"), ("gpu_type=h100", "a100,t4"),
                         ("gpus=0 gpu_type=t4", "at least one GPU")):
        result = sdeck.run("--export", "room", "--shape", shape)
        assert result.returncode and words in result.stderr, result.stderr


def test_partitions_and_users_count_as_squeue_does(make_cluster, sdeck):
    cluster = make_cluster(accounting=True, conf=[
        "PreemptType=preempt/partition_prio", "PreemptMode=REQUEUE",
        "PartitionName=urgent Nodes=n4 PriorityTier=5 AllowAccounts=chemistry"])
    cluster.submit("-N3", "-c3", user="alice", wait="RUNNING")
    cluster.submit("--gres=gpu:1", user="dave", wait="RUNNING")
    cluster.submit("-c2", "-a", "1-5", user="bob")
    cluster.submit("-c4", "-H", user="alice")

    rows = {row["name"]: row for row in sdeck.export("partitions", user="alice", cluster=cluster)}
    assert [rows["a"][key] for key in ("cpus_queued", "cpus_blocked", "my_running", "my_pending")] \
        == [10, 4, 1, 1]
    assert rows["a"]["largest"].startswith("1 CPU,") and rows["b"]["largest"].startswith("4 CPUs,")
    assert rows["a"]["shapes"] == "1 × 4 CPUs, 3.9G, 3 GPUs; 2 × 4 CPUs, 3.9G"
    assert [rows[name]["preemption"] for name in ("a", "b", "urgent")] == ["", "requeue", ""]
    assert [rows[name]["access"] for name in ("a", "urgent")] == ["yes", "not for your accounts"]
    rooms = sdeck.export("room", user="alice", cluster=cluster)
    assert "urgent" not in [row["partition"] for row in rooms]

    users = sdeck.export("users", "--all", user="alice", cluster=cluster)
    keys = ("account", "user", "running", "running_cpus", "running_gpus", "pending", "pending_cpus")
    assert [tuple(row[key] for key in keys) for row in users] == [
        (None, None, 2, 10, 1, 6, 14), ("physics", None, 2, 10, 1, 1, 4),
        ("physics", "alice", 1, 9, 0, 1, 4), ("physics", "dave", 1, 1, 1, 0, 0),
        ("biology", None, 0, 0, 0, 5, 10), ("biology", "bob", 0, 0, 0, 5, 10)]
    share = cluster.out("sshare", "-nPU", "-u", "bob", "-o", "FairShare")
    assert users[-1]["fair_share"] == pytest.approx(float(share), abs=1e-5)
