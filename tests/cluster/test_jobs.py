# SPDX-License-Identifier: GPL-2.0-or-later
"""The Jobs page says what squeue says, for the kinds of job that break monitoring tools."""

import csv
import io
from types import SimpleNamespace

import pytest
from harness import Cluster, needs_root, wait_until
from harness.faults import Faults
from harness.oracles import by, epoch, pick, seconds, squeue

AWKWARD_NAME = 'a|b\n<b>&%s,"q"\x1b[31m'
GAPPED_TASKS = [*range(1, 401, 3), 402]


@pytest.fixture(scope="module")
def queue(shared_cluster):
    """One queue for all the tests that only look."""
    cluster = shared_cluster
    cluster.reset()
    submit = cluster.submit
    jobs = SimpleNamespace(
        cluster=cluster,
        plain=submit("-Jtrain", "-wn2", "-c2", "--mem-per-cpu=150", "-t90"),
        wide=submit("-pb", "-wn[2-3]", "-N2", "--mem=200", "-t0"),
        whole_node=submit("-pb", "-wn4", "--mem=0"),
        typed_gpu=submit("--gpus=a100:1", "--mem-per-gpu=300"),
        node_gpu=submit("--gres=gpu:t4:1"),
        failed=submit("-wn3", script="exit 1"),
        killed=submit("-wn3", script="kill -9 $$"),
        suspended=submit("-wn1", "-t10"),
        two_partitions=submit("-H", "-pa,b"),
        waiting_gpus=submit("-H", "--gpus=2", "--mem-per-gpu=100"),
        waiting_per_cpu=submit("-H", "-c3", "--mem-per-cpu=150"),
        waiting_wide=submit("-H", "-N3", "--mem=1G"),
        huge=submit("-H", "-a1-100000%5"),
        stepped=submit("-H", "-a0-999:7"),
        gapped=submit("-H", "-a", ",".join(map(str, GAPPED_TASKS))),
        heterogeneous=submit("-H", "-n1", ":", "-n2"),
        later=submit("--begin=now+1hour"),
        cancelled=submit("-H"),
    )
    cluster.run("scancel", jobs.cancelled)
    for job in (jobs.plain, jobs.wide, jobs.whole_node, jobs.typed_gpu, jobs.node_gpu,
                jobs.suspended):
        cluster.wait_for_state(job, "RUNNING")
    cluster.run("scontrol", "suspend", jobs.suspended)
    cluster.wait_for_state(jobs.failed, "FAILED")
    cluster.wait_for_state(jobs.killed, "FAILED")
    return jobs


@pytest.fixture(scope="module")
def bare():
    """Without accounting, and so without GPUs among its TRES."""
    with Cluster.running(conf=["PartitionName=h Nodes=n4 Hidden=YES"]) as cluster:
        yield cluster


@pytest.fixture
def export(sdeck, queue):
    return lambda *arguments: by("id", sdeck.export("jobs", *arguments, cluster=queue.cluster))


def test_every_job_agrees_with_squeue(queue, export):
    fields = dict(name="%j", user="%u", account="%a", partition="%P", state="%T", reason="%r",
                  nodelist="%N", qos="%q", work_dir="%Z", cpus="%C", nodes="%D")
    before = squeue(queue.cluster, elapsed="%M", limit="%l", submit="%V")
    jobs = export()
    after = squeue(queue.cluster, elapsed="%M")
    assert {job: {field: str(row[field]) for field in fields} for job, row in jobs.items()} \
        == squeue(queue.cluster, **fields)
    for job, row in jobs.items():
        assert seconds(before[job]["elapsed"]) <= row["elapsed"] <= seconds(after[job]["elapsed"])
        assert row["limit"] == seconds(before[job]["limit"])
        assert row["submit"] == epoch(before[job]["submit"])


def test_memory_and_gpus_are_those_of_the_whole_job(queue, export):
    jobs = export()
    expected = {queue.plain: (300, 0), queue.wide: (400, 0), queue.whole_node: (4000, 0),
                queue.typed_gpu: (300, 1), queue.node_gpu: (100, 1), queue.waiting_gpus: (200, 2),
                queue.waiting_per_cpu: (450, 0), queue.waiting_wide: (3072, 0)}
    assert {job: pick(jobs[job], "memory", "gpus") for job in expected} == expected
    assert [jobs[job]["gpu_type"] for job in (queue.typed_gpu, queue.node_gpu)] == ["a100", "t4"]


def test_times_that_do_not_apply_are_null(queue, export):
    jobs = export()
    assert jobs[queue.plain]["left"] + jobs[queue.plain]["elapsed"] == 90 * 60
    assert jobs[queue.suspended]["left"] + jobs[queue.suspended]["elapsed"] == 10 * 60
    assert pick(jobs[queue.wide], "limit", "left", "end") == (None, None, None)
    assert pick(jobs[queue.two_partitions], "start", "expected_start", "end", "left") == (None,) * 4
    assert pick(jobs[queue.cancelled], "elapsed", "left") == (0, None)
    begin = epoch(queue.cluster.show("job", queue.later)["StartTime"])
    assert pick(jobs[queue.later], "start", "expected_start", "elapsed") == (None, begin, 0)


def test_exit_status_is_decoded(queue, export):
    jobs = export()
    assert jobs[queue.failed]["exit"] == "exit code 1"
    assert jobs[queue.killed]["exit"].startswith("signal 9")
    assert jobs[queue.cancelled]["exit"] == ""


def test_waiting_array_is_one_row_with_all_its_tasks(queue, export):
    tasks = {job.partition("_")[0]: row["tasks"] for job, row in export().items() if "_" in job}
    assert tasks == {queue.huge: 100000, queue.stepped: 143, queue.gapped: len(GAPPED_TASKS)}
    assert [row["tasks"] for row in export("--filter", f"id:{queue.gapped}_402").values()] \
        == [len(GAPPED_TASKS)]
    assert not export("--filter", f"id:{queue.stepped}_8")


def test_filter_finds_what_squeue_finds(queue, export):
    def found(text):
        return set(export("--filter", text))

    def listed(*options):
        return set(queue.cluster.out("squeue", "-h", "-o", "%i", *options).split())

    assert found("state:r") == listed("-t", "R")
    assert found("partition:b") == listed("-p", "b")
    assert queue.two_partitions in found("partition:a")
    assert found("node:n[3-4] state:running") == listed("-w", "n[3-4]", "-t", "R")
    assert found(f"{queue.heterogeneous}+1") == {f"{queue.heterogeneous}+1"}
    assert found(f"id:{queue.heterogeneous}") == listed("-j", queue.heterogeneous)
    assert found("TRAIN left<2h memory>0.2 GB") == {queue.plain}


def test_awkward_names_stay_one_literal_row(sdeck, bare):
    awkward = bare.submit("-H", "-J", AWKWARD_NAME)
    latin = bare.submit("-H", "-J", b"caf\xe9")
    formula = bare.submit("-H", "-J", "=1+1")
    options = ["--filter", f"id:{awkward},{latin},{formula}", "--columns", "id,name"]
    rows = sdeck.export("jobs", *options, cluster=bare, env={"LANG": "C"})
    assert [row["name"] for row in rows] == [AWKWARD_NAME, "caf\ufffd", "=1+1"]
    table = sdeck.run("--export", "jobs", *options, cluster=bare).stdout
    assert len(table.splitlines()) == 4 and "\x1b" not in table and '<b>&%s,"q"' in table
    text = sdeck.run("--export", "jobs", "--format", "csv", *options, cluster=bare).stdout
    assert [row["name"] for row in csv.DictReader(io.StringIO(text))] \
        == [AWKWARD_NAME.replace("\x1b", "␛"), "caf\ufffd", "'=1+1"]


def test_gpus_count_where_they_are_no_tres(sdeck, bare):
    running = bare.submit("--gres=gpu:1", wait="RUNNING")
    per_node = bare.submit("-H", "--gres=gpu:a100:2")
    per_task = bare.submit("-H", "-n3", "--gpus-per-task=1")
    jobs = by("id", sdeck.export("jobs", cluster=bare))
    assert [jobs[job]["gpus"] for job in (running, per_node, per_task)] == [1, 2, 3]
    assert by("name", sdeck.export("nodes", cluster=bare))["n1"]["gpus_used"] == 1


def test_own_job_in_a_hidden_partition_is_listed(sdeck, bare):
    hers = bare.submit("-H", "-ph", user="alice")
    his = bare.submit("-H", user="bob")

    def keys(page, key, *arguments):
        return set(by(key, sdeck.export(page, *arguments, user="alice", cluster=bare)))

    assert keys("jobs", "id") == {hers}
    assert keys("jobs", "id", "--all") >= {hers, his}
    assert keys("partitions", "name") == {"a", "b"}
    assert keys("partitions", "name", "--all") == {"a", "b", "h"}


def test_slow_or_unknown_users_are_looked_up_once(sdeck, bare, tmp_path):
    needs_root()
    jobs = [bare.submit("-H", user=user) for user in ("carol", "carol", "dave", "dave", "erin")]
    known = [line for line in (bare.home / "passwd").read_text().splitlines(keepends=True)
             if not line.startswith(("dave:", "erin:"))]
    (tmp_path / "passwd").write_text("".join(known))
    faults = Faults(tmp_path)
    env = faults.variables | {"NSS_WRAPPER_PASSWD": tmp_path / "passwd"}
    with faults.on("slow-directory"):
        rows = by("id", sdeck.export("jobs", "--all", cluster=bare, env=env))
    assert [rows[job]["user"] for job in jobs] == ["carol", "carol", "21004", "21004", "21005"]
    lookups = faults.lookups()
    assert "21004" in lookups and len(lookups) == len(set(lookups))


def test_elapsed_time_leaves_out_a_suspension(sdeck, bare):
    job = bare.submit("-wn2", wait="RUNNING")
    bare.run("scontrol", "suspend", job)
    since = epoch(bare.show("job", job)["SuspendTime"])
    wait_until(lambda: int(bare.out("date", "+%s")) >= since + 2)
    bare.run("scontrol", "resume", job)
    row, = sdeck.export("jobs", "--filter", f"id:{job}", cluster=bare)
    assert 0 <= row["elapsed"] <= seconds(bare.show("job", job)["RunTime"])


def test_long_queue_takes_one_request(sdeck):
    def job_requests():
        rows = sdeck.export("rpcs", cluster=cluster)
        return sum(row["count"] for row in rows if row["name"].startswith("REQUEST_JOB_"))

    with Cluster.running("medium") as cluster:
        before = job_requests()
        jobs = by("id", sdeck.export("jobs", "--all", "--columns", "id,state", cluster=cluster))
        assert job_requests() == before + 1
        assert len(jobs) >= 9000 and set(jobs) == set(squeue(cluster))
