# SPDX-License-Identifier: GPL-2.0-or-later
"""Actions on jobs and steps. Those that take "how" run once by sdeck and once by their command."""

import pytest
from driver import Driver
from harness import wait_equal, wait_until

both_ways = pytest.mark.parametrize("how", ["done", "in_shell"])


@pytest.fixture
def act(sdeck, cluster):
    return Driver(sdeck, cluster)


def each(cluster, job, field="%T"):
    """That field of each task or component, by what follows the job's id."""
    lines = cluster.out("squeue", "-rh", "-tall", "-j", job, "-o", f"%i {field}").splitlines()
    return {name[len(job) + 1:]: value for name, value in (line.split(" ", 1) for line in lines)}


def having(cluster, job, value, field="%T"):
    return sorted(task for task, found in each(cluster, job, field).items() if found == value)


@both_ways
def test_life_of_a_job(act, cluster, how):
    do = getattr(act, how)
    bystander = cluster.submit("--begin=now+1day")
    waiting = [cluster.submit("--begin=now+1day") for _ in range(2)]
    running = cluster.submit()
    picked = "id:" + ",".join(waiting)
    do("job-hold", filter=picked)
    assert [cluster.show("job", job)["Priority"] for job in waiting] == ["0", "0"]
    do("job-release", filter=picked)
    assert "0" not in [cluster.show("job", job)["Priority"] for job in waiting]
    do("job-edit", filter=picked, Comment="both", TimeLimit="90")
    assert [cluster.show("job", job)["TimeLimit"] for job in waiting] == ["01:30:00"] * 2
    do("job-cancel", filter=picked)
    assert cluster.states(",".join(waiting)) == {"CANCELLED"}

    cluster.wait_for_state(running, "RUNNING")
    everything = act("job-cancel", filter=f"id:{running},{bystander}", dry_run=True)
    assert everything.command == f"scancel {bystander} {running}"
    do("job-suspend", filter=f"id:{running}")
    assert cluster.states(running) == {"SUSPENDED"}
    do("job-resume", filter=f"id:{running}")
    assert cluster.states(running) == {"RUNNING"}
    do("job-requeue", filter=f"id:{running}")
    wait_equal(lambda: cluster.show("job", running)["Restarts"], "1")
    untouched = cluster.show("job", bystander)
    assert (untouched["JobState"], untouched.get("Comment")) == ("PENDING", None)


def test_signals_and_steps(act, cluster):
    log = cluster.work / "log"
    log.touch()
    (cluster.work / "step").write_text(
        "trap 'echo step >>log' USR1; echo up >>log; while :; do sleep 1 & wait; done")
    job = cluster.submit("-n3", "-N1", "-a5", script="""
        trap 'echo batch >>log' USR2
        srun -n1 --exact sh step &
        until [ -s log ]; do sleep .1; done
        srun -n1 --exact sleep 600 & srun -n1 --exact sleep 600 &
        while :; do sleep 1 & wait $!; done""")

    def steps():
        ids = cluster.out("squeue", "-h", "-s", "-o", "%i").split()
        return sorted(step.split(".")[1] for step in ids)

    wait_equal(steps, ["0", "1", "2", "batch"])
    for step, do in enumerate((act.done, act.in_shell), 1):
        do("step-cancel", steps=f"{job}_5", filter=f"{job}_5.{step}")
    wait_equal(steps, ["0", "batch"])
    for count, do in enumerate((act.done, act.in_shell), 1):
        do("job-signal", filter="state:running", Signal="sigusr1")
        wait_equal(lambda: log.read_text().count("step"), count)
        do("job-signal", filter="state:running", Signal="USR2", Batch="1")
        wait_equal(lambda: log.read_text().count("batch"), count)
    assert "not a signal" in act("job-signal", filter="state:running", Signal="USR9").mistake
    assert cluster.states(job) == {"RUNNING"}


@both_ways
def test_array_task_range_and_whole(act, cluster, how):
    do = getattr(act, how)
    running = cluster.submit("-a1-3", wait="RUNNING")
    assert each(cluster, running, "%A")["3"] == running
    do("job-edit", filter=f"id:{running}_3", Comment="last")
    assert having(cluster, running, "last", "%k") == ["3"]
    assert do("job-cancel", filter=f"id:{running}_3").command == f"scancel {running}_3"
    wait_equal(lambda: having(cluster, running, "RUNNING"), ["1", "2"])
    assert "2 jobs" in do("job-cancel", filter=f"id:{running}_1", whole=True).title
    cluster.wait_for_state(running, "CANCELLED")

    waiting = cluster.submit("-a1-9%2", "--begin=now+1day")
    do("job-hold", filter="state:waiting", tasks="2-3,7,40")
    assert having(cluster, waiting, "0", "%Q") == ["2", "3", "7"]
    do("job-release", filter="state:waiting", whole=True)
    assert having(cluster, waiting, "0", "%Q") == []
    assert "4 jobs" in do("job-cancel", filter="state:waiting", tasks="3-5,9").title
    assert having(cluster, waiting, "PENDING") == ["1", "2", "6", "7", "8"]
    do("job-cancel", filter="state:waiting")
    assert having(cluster, waiting, "PENDING") == []


def test_heterogeneous_jobs(act, cluster):
    running = cluster.submit("-n1", ":", "-n1", ":", "-n1")
    waiting = cluster.submit("--begin=now+1day", "-n1", ":", "-n1")
    for do, part in ((act.done, "0"), (act.in_shell, "1")):
        do("job-edit", filter=f"id:{waiting}+{part}", Comment=f"part{part}")
        assert having(cluster, waiting, f"part{part}", "%k") == [part]
    refused = act("job-cancel", filter=f"id:{waiting}+1")
    assert "only all of it can be cancelled" in refused.message
    assert cluster.states(waiting) == {"PENDING"}
    assert "all its components" in act.done("job-cancel", filter=f"id:{waiting}+0").preview
    assert cluster.states(waiting) == {"CANCELLED"}

    cluster.wait_for_state(running, "RUNNING")
    act.done("job-cancel", filter=f"id:{running}+2")
    wait_equal(lambda: having(cluster, running, "RUNNING"), ["0", "1"])
    assert act.done("job-cancel", filter="state:running").command == f"scancel {running}"
    cluster.wait_for_state(running, "CANCELLED")


def test_each_job_gets_its_own_result(act, cluster):
    first, ended, last = (cluster.submit("-H", user="alice") for _ in range(3))
    foreign = cluster.submit("-H", user="bob")
    with act.paused("job-cancel", filter="state:waiting", user="alice") as report:
        cluster.run("scancel", ended)
    assert report.outcomes == {first: "done", ended: "skipped", last: "done", foreign: "refused"}
    assert "already ended" in report.message and "do not have the right" in report.message
    assert cluster.states(f"{first},{last}") == {"CANCELLED"}
    assert cluster.states(foreign) == {"PENDING"}

    cluster.submit("-H", "-a1-9", user="bob")
    assert act("job-cancel", filter="user:bob", dry_run=True).must_type == 0
    cluster.submit("-H", user="bob")
    bulk = act("job-cancel", filter="user:bob", dry_run=True)
    assert bulk.must_type == 11 and "jobs of bob" in bulk.preview
    assert act("job-cancel", filter="user:bob", dry_run=True, user="bob").must_type == 0


def test_ordinary_user_is_refused_in_plain_words(act, cluster):
    own = cluster.submit("-t10", user="alice", wait="RUNNING")
    foreign = cluster.submit("--begin=now+1day", user="bob")
    running = cluster.submit(user="carol", wait="RUNNING")
    cluster.run("scontrol", "create", "reservation=r", "start=now+1day", "duration=9", "nodes=n4",
                "users=bob")
    for action, refusal, options in [
        ("job-cancel", "not yours", {"filter": f"id:{foreign}"}),
        ("job-hold", "not yours", {"filter": f"id:{foreign}"}),
        ("job-edit", "not yours", {"filter": f"id:{foreign}", "Name": "mine"}),
        ("job-edit", None, {"filter": f"id:{own}", "TimeLimit": "20"}),
        ("job-suspend", "operators only", {"filter": f"id:{running}"}),
        ("node-drain", "administrators only", {"hosts": "n1", "Reason": "mine"}),
        ("partition-state", "administrators only", {"filter": "name:a", "State": "DOWN"}),
        ("reservation-delete", "operators only", {"filter": "name:r"}),
        ("cluster-reconfigure", "administrators only", {}),
        ("cluster-debug-flags", "administrators only", {"DebugFlags": "Steps"}),
    ]:
        report = act(action, user="alice", **options)
        assert report.refusal == refusal, action
        assert set(report.outcomes.values()) == {"refused"}, report
        assert "You do not have the right" in report.message, report
    assert cluster.show("job", own)["TimeLimit"] == "00:10:00"
    assert "DRAIN" not in cluster.show("node", "n1")["State"]

    cluster.run("sacctmgr", "-i", "add", "coordinator", "account=biology", "names=erin")
    try:
        wait_until(lambda: not act("job-hold", filter="user:bob", user="erin",
                                   dry_run=True).refusal)
        act.done("job-cancel", filter="user:bob", user="erin")
    finally:
        cluster.run("sacctmgr", "-i", "delete", "coordinator", "account=biology", "names=erin")


def test_undo_of_jobs(act, cluster):
    job = cluster.submit("--begin=now+1day", "-t10", "-Jold", user="alice")
    mine = {"filter": f"id:{job}", "user": "alice"}
    act.done("job-hold", **mine)
    act.done("undo", user="alice")
    assert cluster.show("job", job)["Priority"] != "0"

    act.done("job-edit", Name="new", **mine)
    cluster.run("scontrol", "update", f"job={job}", "name=theirs")
    assert act("undo", user="alice").outcomes == {job: "skipped"}
    assert cluster.show("job", job)["JobName"] == "theirs"

    act.done("job-edit", TimeLimit="5", **mine)
    assert act("undo", user="alice").refusal == "operators only"

    act.done("job-hold", **mine)
    cluster.run("scontrol", "hold", job)
    assert act("undo", user="alice").outcomes == {job: "skipped"}

    act.done("job-cancel", **mine)
    assert act("undo", user="alice").refusal == "this cannot be taken back"

    array = cluster.submit("-H", "-a1-3", "--comment=old")
    act.done("job-edit", filter="state:waiting", tasks="2", Comment="new")
    act.done("undo")
    assert having(cluster, array, "old", "%k") == ["1", "2", "3"]
    cluster.run("scontrol", "update", f"job={array}_1", "comment=odd")
    act.done("job-edit", filter="state:waiting", whole=True, Comment="new")
    assert act("undo").refusal == "the earlier value cannot be set again"


def test_frozen_controller_gives_unknown_and_nothing_is_resent(sdeck, make_cluster):
    cluster = make_cluster(conf=["MessageTimeout=2"])
    act = Driver(sdeck, cluster)
    jobs = [cluster.submit("-H", "-a1") for _ in range(3)]
    with act.paused("job-cancel", filter="state:waiting") as report:
        cluster.freeze("slurmctld")
    cluster.thaw("slurmctld")
    assert list(report.outcomes.values()) == ["unknown", "not_sent", "not_sent"]
    assert act("undo").refusal == "nothing is known to have changed"
    wait_equal(lambda: [cluster.states(job) for job in jobs],
               [{"CANCELLED"}, {"PENDING"}, {"PENDING"}])
    counts = [line for line in cluster.out("sdiag").splitlines() if "REQUEST_KILL_JOB" in line]
    assert len(counts) == 1 and "count:1 " in counts[0]

    with act.paused("node-drain", hosts="n1", Reason="late") as report:
        cluster.freeze("slurmctld")
    cluster.thaw("slurmctld")
    assert report.outcomes == {"n1": "not_sent"}
    assert "DRAIN" not in cluster.show("node", "n1")["State"]
