# SPDX-License-Identifier: GPL-2.0-or-later
"""The History page says what sacct says, and its efficiencies are seff's."""

import csv
import io
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from harness import Cluster, needs_root, wait_equal, wait_until
from harness.oracles import SEPARATOR, by, epoch, pick
from harness.support import PATIENCE_S
from sandboxlib import processes

FIELDS = ("JobID JobName User Account Partition QOS State ExitCode Submit Start End ElapsedRaw "
          "TimelimitRaw NodeList AllocTRES TotalCPU TRESUsageInTot TRESUsageInMax WorkDir "
          "TRESUsageOutTot Constraints").split()
AWKWARD_NAME = 'a|b <b>&%s,"q"'
# Holds 300 MiB in rank 0 and 10 MiB in the others, busily, for long enough to be sampled.
HOLD = f"""{sys.executable} -c '
import os, time
held = b"x" * ((10 if int(os.environ["SLURM_PROCID"]) else 300) << 20)
while time.process_time() < 0.7:
    pass
time.sleep(3)'"""


def clock(text):
    days, _, rest = text.rpartition("-")
    parts = reversed(rest.split(":"))
    return int(days or 0) * 86400 + sum(float(part) * 60 ** i for i, part in enumerate(parts))


def tres(text, name):
    return dict(pair.split("=") for pair in text.split(",") if pair).get(name)


def mib(text):
    scale = {"K": 2 ** -10, "M": 1, "G": 2 ** 10}.get(text[-1])
    return float(text[:-1]) * scale if scale else float(text) / 2 ** 20


def sacct(cluster, *options):
    """Every attempt, with its steps under "steps"."""
    text = cluster.out("sacct", "-aDnP", "--noconvert", f"--delimiter={SEPARATOR}", "-Snow-1days",
                       "-o", ",".join(FIELDS), *options)
    attempts = []
    for line in filter(None, text.split("\n")):
        record = dict(zip(FIELDS, line.split(SEPARATOR)), steps=[])
        (attempts[-1]["steps"] if "." in record["JobID"] else attempts).append(record)
    return attempts


def recorded_states(attempts):
    """A short job can end before its description arrives; until then it is root's, and blank."""
    return sorted(attempt["State"].split()[0] for attempt in attempts if attempt["WorkDir"])


def wait_for_accounting(cluster, job, *states, timeout=PATIENCE_S):
    """Until these are the states of the job's records, and their steps have reported."""
    def seen():
        attempts = sacct(cluster, "-j", job)
        unreported = [step for attempt in attempts for step in attempt["steps"]
                      if not step["TRESUsageInTot"]]
        return unreported or recorded_states(attempts)

    wait_equal(seen, sorted(states), timeout)


def stamp(moment):
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(moment))


def configure_database(cluster, line):
    cluster.stop("slurmdbd")
    with (cluster.home / "slurmdbd.conf").open("a") as conf:
        conf.write(f"{line}\n")
    cluster.start("slurmdbd")


@pytest.fixture(scope="module")
def past():
    """One set of jobs for all tests. The one that times out goes on while the others are read."""
    with Cluster.running(accounting=True) as cluster:
        configure_database(cluster, "MaxQueryTimeRange=06:00:00")
        submit = cluster.submit
        jobs = SimpleNamespace(
            cluster=cluster,
            timeout=submit("-t1", "-wn3"),
            running=submit("-wn3", script="srun true; sleep 600"),
            tasks=submit("-N2", "-n4", "-wn[1-2]", "--mem=500", "-t10", script=f"srun {HOLD}"),
            staged=submit("-wn3", "--mem=400", script=f"sleep 3; srun {HOLD}; sleep 3"),
            requeued=submit("-pb", "-wn4", "--requeue",
                            script='[ -n "$SLURM_RESTART_COUNT" ] || { : >begun; sleep 600; }'),
            quick=submit("-J", AWKWARD_NAME, "--gpus=2", script="true"),
            failed=submit(script="exit 3"),
            killed=submit(script="kill -9 $$"),
            array=submit("-a1-4", script="exit $((SLURM_ARRAY_TASK_ID % 2))"),
            mixed=submit("-n1", ":", "-n2", script="true"),
            unstarted=submit("-H", "-c2"),
            unstarted_array=submit("-H", "-a0-4,9,70"),
        )
        cluster.run("scancel", jobs.unstarted, jobs.unstarted_array)
        wait_until((cluster.work / "begun").exists)
        cluster.run("scontrol", "requeue", jobs.requeued)
        cluster.wait_for_state(jobs.requeued, "PENDING")
        # Slurm would wait two minutes; a launch in the second of the requeue is refused.
        cluster.run("scontrol", "update", f"job={jobs.requeued}", "starttime=now+3")
        for job, *states in [
                (jobs.tasks, "COMPLETED"), (jobs.staged, "COMPLETED"), (jobs.quick, "COMPLETED"),
                (jobs.failed, "FAILED"), (jobs.killed, "FAILED"), (jobs.unstarted, "CANCELLED"),
                (jobs.array, *["COMPLETED", "FAILED"] * 2), (jobs.mixed, *["COMPLETED"] * 2),
                (jobs.unstarted_array, "CANCELLED"), (jobs.requeued, "REQUEUED", "COMPLETED")]:
            wait_for_accounting(cluster, job, *states)
        yield jobs


def history(sdeck, past, *arguments, **options):
    return sdeck.export("history", *arguments, cluster=past.cluster, **options)


def attempts_of(rows, job):
    return sorted((row for row in rows if row["id"] == job), key=lambda row: row["submit"])


def assert_agrees(row, attempt):
    """Of an attempt that ran and has ended."""
    allocated, steps = attempt["AllocTRES"], attempt["steps"]
    cpus, elapsed = int(tres(allocated, "cpu")), int(attempt["ElapsedRaw"])
    assert pick(row, "name", "user", "account", "partition", "qos", "nodelist", "work_dir") == pick(
        attempt, "JobName", "User", "Account", "Partition", "QOS", "NodeList", "WorkDir")
    assert row["state"] == attempt["State"].split()[0]
    assert (row["features"], row["energy"]) == (attempt["Constraints"], None)
    for column, field in (("disk_read", "TRESUsageInTot"), ("disk_written", "TRESUsageOutTot")):
        parts = [mib(part) for step in steps if (part := tres(step[field], "fs/disk"))]
        assert row[column] == (pytest.approx(sum(parts), abs=0.01) if parts else None)
    assert pick(row, "submit", "start", "end") == tuple(
        map(epoch, pick(attempt, "Submit", "Start", "End")))
    assert pick(row, "elapsed", "cpus", "nodes", "memory", "gpus", "steps") == (
        elapsed, cpus, int(tres(allocated, "node")), mib(tres(allocated, "mem")),
        int(tres(allocated, "gres/gpu") or 0), len(steps))
    if not steps:
        assert pick(row, "cpu_used", "cpu_efficiency", "memory_efficiency") == (None, None, None)
        return

    used = clock(attempt["TotalCPU"])
    peak, task_peak = (max(mib(tres(step[field], "mem") or "0") for step in steps) or None
                       for field in ("TRESUsageInTot", "TRESUsageInMax"))
    assert row["cpu_used"] == pytest.approx(used, abs=0.01)
    assert pick(row, "memory_peak", "task_peak") == pytest.approx((peak, task_peak), abs=0.01)
    assert row["memory_efficiency"] == pytest.approx(peak and 100 * peak / row["memory"], abs=0.01)
    assert row["cpu_efficiency"] == pytest.approx(
        100 * int(row["cpu_used"] + 0.5) / elapsed / cpus if elapsed else None, abs=0.01)


def test_ended_jobs_agree_with_sacct(sdeck, past):
    ended = [attempt for attempt in sacct(past.cluster)
             if attempt["End"] != "Unknown" and attempt["AllocTRES"]]
    rows = {(row["id"], row["submit"]): row for row in history(sdeck, past)}
    assert len(ended) >= 13
    for attempt in ended:
        assert_agrees(rows[attempt["JobID"], epoch(attempt["Submit"])], attempt)


def test_exit_codes_and_signals(sdeck, past):
    rows = history(sdeck, past)
    assert [pick(attempts_of(rows, job)[0], "state", "exit", "ended_by")
            for job in (past.quick, past.failed, past.killed)] == [
        ("COMPLETED", "exit code 0", ""), ("FAILED", "exit code 3", ""),
        ("FAILED", "signal 9 (Killed)", "")]


def test_memory_of_many_tasks_is_their_sum(sdeck, past):
    [row] = attempts_of(history(sdeck, past), past.tasks)
    assert pick(row, "nodes", "cpus", "memory", "limit") == (2, 4, 1000, 600)
    assert 300 < row["task_peak"] < row["memory_peak"] - 30 < 2 * row["task_peak"]
    assert row["time_efficiency"] == pytest.approx(row["elapsed"] / 6, abs=0.01)


@pytest.mark.parametrize("edge", ["start", "end"])
def test_steps_outside_the_range_count(sdeck, past, edge):
    [attempt] = sacct(past.cluster, "-j", past.staged)
    start, end = epoch(attempt["Start"]), epoch(attempt["End"])
    since, until = (end - 1, end) if edge == "end" else (start - 5, start + 1)
    rows = history(sdeck, past, "--since", stamp(since), "--until", stamp(until))
    assert_agrees(*attempts_of(rows, past.staged), attempt)


def test_each_attempt_is_listed(sdeck, past):
    attempts = attempts_of(history(sdeck, past), past.requeued)
    assert [pick(row, "state", "steps") for row in attempts] == [("REQUEUED", 1), ("COMPLETED", 1)]


def test_what_was_not_measured_is_not_zero(sdeck, past):
    rows = history(sdeck, past, "--since", "now-2")
    [running] = attempts_of(rows, past.running)
    assert pick(running, "state", "end", "steps") == ("RUNNING", None, 2)
    [unstarted] = attempts_of(history(sdeck, past), past.unstarted)
    assert pick(unstarted, "state", "start", "waited", "nodelist", "cpus", "time_efficiency") == (
        "CANCELLED", None, None, "", 2, None)
    for row in running, unstarted:
        assert pick(row, "cpu_used", "cpu_efficiency", "memory_peak", "memory_efficiency") == (
            None, None, None, None)


def test_tasks_that_never_started_are_counted(sdeck, past):
    [row] = attempts_of(history(sdeck, past), f"{past.unstarted_array}_[0-4,9,70]")
    assert pick(row, "state", "tasks") == ("CANCELLED", 7)


def test_who_cancelled_and_whose_jobs_are_listed(sdeck, past):
    cluster = past.cluster
    own, others = (cluster.submit(user="alice", wait="RUNNING") for _ in range(2))
    cluster.run("scancel", own, user="alice")
    cluster.run("scancel", others)
    wait_equal(lambda: recorded_states(sacct(cluster, "-j", f"{own},{others}")), ["CANCELLED"] * 2)
    hers = by("id", history(sdeck, past, "--since", "1 hour", user="alice"))
    assert {job: row["ended_by"] for job, row in hers.items()} == {own: "alice", others: "root"}
    assert not attempts_of(history(sdeck, past), own)
    assert attempts_of(history(sdeck, past, "--all"), own)


def test_a_range_wider_than_the_site_allows(sdeck, past):
    needs_root()
    refusal = past.cluster.run("sacct", "-Snow-2days", user="bob", check=False)
    assert "Too wide" in refusal.stderr
    jobs = [sorted(pick(row, "id", "submit") for row in history(sdeck, past, "--all", user=user))
            for user in ("bob", None)]
    assert jobs[0] == jobs[1] != []


def test_columns_and_formats(sdeck, past):
    def printed(*arguments):
        return sdeck.run("--export", "history", *arguments, cluster=past.cluster).stdout

    rows = list(csv.reader(io.StringIO(printed("--format=csv", "--columns=id,name,state"))))
    [attempt] = sacct(past.cluster, "-j", past.quick)
    assert rows[0] == ["id", "name", "state"]
    assert [past.quick, attempt["JobName"], "COMPLETED"] in rows
    [line] = [line for line in printed("--columns=id,cpu_efficiency,memory_efficiency").split("\n")
              if line.split()[:1] == [past.running]]
    assert "%" not in line


def test_spellings_of_a_range(sdeck, past):
    [attempt] = sacct(past.cluster, "-j", past.failed)
    end = epoch(attempt["End"])

    def spelled(moment, pattern):
        return time.strftime(pattern, time.localtime(moment))

    def is_listed(*arguments):
        return bool(attempts_of(history(sdeck, past, *arguments), past.failed))

    for since in ["yesterday", "now-1hours", "now-3600", "3 days", "2 Weeks ago", "1d", " 90 min ",
                  stamp(end), spelled(end, "%Y-%m-%d"), spelled(end, "%Y/%m/%d %H:%M"),
                  spelled(end, "%H:%M"), spelled(end, "%I:%M %p")]:
        assert is_listed("--since", since), since
    assert is_listed("--until", "tomorrow") and is_listed("--until", stamp(end))
    assert not is_listed("--since", stamp(end + 1))
    assert not is_listed("--until", "1 hour ago")
    assert history(sdeck, past, "--since", "2020-01-01", "--until", "2020-01-02") == []


@pytest.mark.parametrize("arguments, cause", [
    (["--since", "soonish"], "“soonish” is not a time"),
    (["--since", ""], "is not a time"),
    (["--since", b"3 d\xe9ys"], "is not UTF-8"),
    (["--until", "2026-02-30"], "is not a time"),
    (["--since", "01/02/2026"], "either way round"),
    (["--since", "tomorrow"], "in the future"),
    (["--since", "2026-02-02", "--until", "2026-02-01"], "after its end"),
])
def test_bad_ranges(sdeck, arguments, cause):
    result = sdeck.run("--export", "history", *arguments, cluster=None)
    assert result.returncode > 0 and result.stdout == "" and cause in result.stderr


def assert_only_history_fails(sdeck, cluster, cause):
    result = sdeck.run("--export", "history", cluster=cluster)
    assert result.returncode > 0 and result.stdout == "" and cause in result.stderr
    assert len(sdeck.export("nodes", cluster=cluster)) == 4


def test_accounting_is_absent(sdeck, make_cluster):
    assert_only_history_fails(sdeck, make_cluster(accounting=False), "keeps no accounting")


@pytest.mark.parametrize("daemon", ["slurmdbd", "mariadb"])
def test_accounting_is_down(sdeck, cluster, daemon):
    cluster.stop(daemon)
    try:
        assert_only_history_fails(sdeck, cluster, "database cannot be reached")
    finally:
        cluster.start(daemon)


def test_accounting_is_lost_in_mid_query(sdeck, cluster):
    def sql(statement):
        return ["mariadb", "--no-defaults", f"--socket={cluster.home}/db.sock", "-Nne",
                statement]

    # The query waits for this lock, and so is certain to be under way.
    lock = subprocess.Popen(sql("lock tables slurm_acct_db.sandbox_job_table write; "
                                "select connection_id(); do sleep(600)"), stdout=subprocess.PIPE)
    lock_id = int(lock.stdout.readline())
    try:
        export = sdeck.start("--export", "history", stdout=subprocess.PIPE)
        wait_until(lambda: any("Waiting for table" in line and "select t1.account" in line
                               for line in cluster.out(*sql("show processlist")).split("\n")))
        processes.kill(lambda: cluster.pids("slurmdbd"))
        assert export.communicate(timeout=PATIENCE_S)[0] == "" and export.returncode > 0
        assert "accounting database" in export.log.read_text()
        assert len(sdeck.export("nodes")) == 4
    finally:
        cluster.run(*sql(f"kill {lock_id}"))
        lock.wait()
        cluster.start("slurmdbd")


def test_a_job_that_timed_out(sdeck, past):
    wait_for_accounting(past.cluster, past.timeout, "TIMEOUT", timeout=90 + PATIENCE_S)
    [row] = attempts_of(history(sdeck, past, "--filter", "state:timeout"), past.timeout)
    assert_agrees(row, *sacct(past.cluster, "-j", past.timeout))
    assert pick(row, "ended_by", "limit") == ("", 60) and row["time_efficiency"] >= 100
