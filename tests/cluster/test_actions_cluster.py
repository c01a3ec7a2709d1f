# SPDX-License-Identifier: GPL-2.0-or-later
"""Actions on nodes, partitions, reservations and the controller, their undo, and the journal."""

import re
import stat
from pathlib import Path

import pytest
from driver import Driver
from harness import wait_equal, wait_until

both_ways = pytest.mark.parametrize("how", ["done", "in_shell"])


@pytest.fixture
def cluster(make_cluster):
    """Otherwise a node's report, which a resume asks for, could revive it after it is set down."""
    return make_cluster(conf=["ReturnToService=0"])


@pytest.fixture
def act(sdeck, cluster):
    return Driver(sdeck, cluster)


def state(cluster, node):
    return set(cluster.show("node", node)["State"].split("+"))


def out(cluster, node):
    """What keeps the node out of service, and why. Slurm 24.11 can keep a reason beyond that."""
    record = cluster.show("node", node)
    marks = sorted(set(record["State"].split("+")) & {"DOWN", "DRAIN", "FAIL"})
    return "+".join(marks), record.get("Reason", "").split(" [")[0] if marks else ""


def take_out(cluster, nodes, mark, reason):
    cluster.run("scontrol", "update", f"node={nodes}", f"state={mark}", f"reason={reason}")


def test_every_action_has_a_test(sdeck):
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_actions_*.py"))
    assert [action for action in vars(Driver(sdeck, None)()) if f'"{action}"' not in tests] == []


@both_ways
def test_node_states(act, cluster, how):
    do = getattr(act, how)
    take_out(cluster, "n3", "drain", "theirs")
    report = do("node-drain", hosts="n1, N2\nn3", Reason="it's $HOME; *")
    assert "1 of the selection is left alone" in report.preview
    assert [out(cluster, f"n{number}") for number in range(1, 5)] == [
        ("DRAIN", "it's $HOME; *"), ("DRAIN", "it's $HOME; *"), ("DRAIN", "theirs"), ("", "")]
    for action, options, expected in [
        ("node-drain", {"Reason": "mine", "Replace": "1"}, ("DRAIN", "mine")),
        ("node-undrain", {}, ("", "")),
        ("node-fail", {"Reason": "disk"}, ("FAIL", "disk")),
        ("node-resume", {}, ("", "")),
        ("node-down", {"Reason": "PSU"}, ("DOWN", "PSU")),
        ("node-idle", {}, ("", "")),
    ]:
        do(action, hosts="n3", **options)
        assert out(cluster, "n3") == expected, action
    do("node-edit", hosts="n[3-4]", Weight="9")
    assert [cluster.show("node", node)["Weight"] for node in ("n2", "n3", "n4")] == ["1", "9", "9"]
    assert "n[5-6]" in act("node-drain", hosts="n[4-6]", Reason="typo").mistake
    assert "needs a value" in act("node-drain", hosts="n4", Reason=" ").mistake
    assert act("node-drain", hosts="n4").outcomes == {"n4": "refused"}
    assert "RebootProgram" in act("node-reboot", hosts="n4").message
    assert act("node-power-up", hosts="n4", dry_run=True).refusal == "no power saving here"


def test_preview_of_nodes(act, cluster):
    job = cluster.submit("-wn1", "-t120", "--no-requeue", user="alice", wait="RUNNING")
    drain = act("node-drain", hosts="n[1-2]", Reason="fan", dry_run=True)
    assert (drain.title, drain.must_type) == ("Drain 2 nodes (n[1-2])?", 0)
    assert re.search(r"1 job of alice runs there.* ended in (2h|1h 59m)", drain.preview)
    assert "Partition a loses 8 of its 12 CPUs in service, and 3 of 3 GPUs." in drain.preview
    assert "Partition b loses 4 of its 12 CPUs in service." in drain.preview

    with act.paused("node-down", hosts="n2", Reason="PSU") as report:
        late = cluster.submit("-wn2", wait="RUNNING")
    assert (report.must_type, report.outcomes) == (0, {"n2": "skipped"})
    assert cluster.states(late) == {"RUNNING"}

    down = act.done("node-down", hosts="n1,n3", Reason="PSU")
    assert down.must_type == 2 and "1 job of alice will be killed" in down.preview
    wait_until(lambda: "RUNNING" not in cluster.states(job))
    assert act("undo").refusal == "this cannot be taken back"


@both_ways
def test_reboot_and_power(sdeck, make_cluster, how):
    cluster = make_cluster(conf=[
        "RebootProgram=/bin/true", "SuspendProgram=/bin/true", "ResumeProgram=/bin/true",
        "SuspendTime=86400", "SuspendTimeout=1", "ResumeTimeout=600",
        "SlurmctldParameters=power_save_interval=1"])
    do = getattr(Driver(sdeck, cluster), how)
    job = cluster.submit("-w", "n[1-2]", "--no-requeue", wait="RUNNING")
    do("node-reboot", hosts="n1", Reason="new kernel", Resume="1")
    node = cluster.show("node", "n1")
    assert "REBOOT_REQUESTED" in node["State"] and "DRAIN" not in node["State"]
    assert node["NextState"] == "RESUME"
    do("node-cancel-reboot", hosts="n1")
    assert "REBOOT_REQUESTED" not in state(cluster, "n1")
    do("node-reboot-asap", hosts="n1")
    assert {"REBOOT_REQUESTED", "DRAIN"} <= state(cluster, "n1")

    do("node-power-down-asap", hosts="n2")
    assert {"POWER_DOWN", "DRAIN"} <= state(cluster, "n2")
    assert cluster.states(job) == {"RUNNING"}
    assert do("node-power-down-force", hosts="n[2-3]").must_type == 2
    wait_until(lambda: "RUNNING" not in cluster.states(job))
    wait_until(lambda: "POWERED_DOWN" in state(cluster, "n3"))
    do("node-power-up", hosts="n3")
    wait_until(lambda: state(cluster, "n3") & {"POWER_UP", "POWERING_UP"})


@both_ways
def test_partitions_reservations_and_controller(act, cluster, how):
    def setting(name):
        return re.search(rf"^{name} *= (.*)", cluster.out("scontrol", "show", "config"), re.M)[1]

    do = getattr(act, how)
    for name in "cd":
        do("partition-create", PartitionName=name, Nodes="n1 n4", MaxTime="2-0", Hidden="1")
    made = cluster.show("partition", "c")
    assert (made["Nodes"], made["MaxTime"], made["Hidden"]) in [
        (nodes, "2-00:00:00", "YES") for nodes in ("n[1,4]", "n1,n4")]
    assert act("partition-create", PartitionName="c").outcomes == {"c": "refused"}
    do("partition-state", filter="name:c,d", State="inactive")
    do("partition-edit", filter="name:c,d", MaxTime="unlimited")
    assert [cluster.show("partition", "d")[key] for key in ("State", "MaxTime")] == [
        "INACTIVE", "UNLIMITED"]
    do("partition-delete", filter="name:c,d")
    assert cluster.out("sinfo", "-aho", "%R").split() == ["a", "b"]
    cluster.submit("-H", "-pb")
    assert "still has jobs" in act("partition-delete", filter="name:b").message

    do("reservation-create", ReservationName="r", StartTime="tomorrow", Duration="1:30:00",
       NodeCnt="2", Accounts="physics", Flags="flex daily")
    made = cluster.show("reservation", "r")
    assert (made["Duration"], made["NodeCnt"], made["Accounts"]) == ("01:30:00", "2", "physics")
    do("reservation-edit", filter="name:r", Flags="daily magnetic")
    assert set(cluster.show("reservation", "r")["Flags"].split(",")) == {"DAILY", "MAGNETIC"}
    do("reservation-delete", filter="name:r")
    do("node-reserve", hosts="n[2-3]", StartTime="now", Duration="2h", Users="root",
       Flags="MAINT,IGNORE_JOBS")
    assert re.findall(r" Nodes=(\S+)", cluster.out("scontrol", "show", "res")) == ["n[2-3]"]
    wait_until(lambda: "MAINTENANCE" in state(cluster, "n2"))

    do("cluster-debug-level", SlurmctldDebug="debug2")
    assert setting("SlurmctldDebug") == "debug2"
    for flags in ("Gres,Steps", "Steps", "Backfill"):
        do("cluster-debug-flags", DebugFlags=flags)
        assert setting("DebugFlags") == flags
    with open(cluster.home / "slurm.conf", "a") as conf:
        conf.write("PartitionName=added Nodes=n1\n")
    do("cluster-reconfigure")
    wait_until(lambda: "added" in cluster.run("sinfo", check=False).stdout)


def test_undo_restores_the_earlier_state_and_reason(act, cluster):
    for marks, action, options in [
        ([], "node-drain", {"Reason": "new"}),
        ([], "node-fail", {"Reason": "new"}),
        (["drain"], "node-drain", {"Reason": "new", "Replace": "1"}),
        (["drain"], "node-fail", {"Reason": "new"}),
        (["drain"], "node-undrain", {}),
        (["drain"], "node-resume", {}),
        (["drain"], "node-idle", {}),
        (["fail"], "node-resume", {}),
        (["fail"], "node-drain", {"Reason": "new", "Replace": "1"}),
        (["down"], "node-resume", {}),
        (["down"], "node-drain", {"Reason": "new", "Replace": "1"}),
        (["down", "drain"], "node-resume", {}),
        (["down", "drain"], "node-undrain", {}),
    ]:
        for node in ("n1", "n2"):
            cluster.run("scontrol", "update", f"node={node}", "state=idle")
            for mark in marks:
                take_out(cluster, node, mark, f"old {node}")
        before = [out(cluster, "n1"), out(cluster, "n2")]
        act.done(action, hosts="n[1-2]", **options)
        assert out(cluster, "n1") != before[0]
        act.done("undo")
        assert [out(cluster, "n1"), out(cluster, "n2")] == before, (marks, action)


def test_undo_leaves_later_changes_alone(act, cluster):
    act.done("node-drain", hosts="n[1-3]", Reason="mine")
    take_out(cluster, "n2", "drain", "theirs")
    take_out(cluster, "n3", "down", "mine")
    undo = act("undo")
    assert undo.command == "scontrol update 'NodeName=n[1-3]' State=UNDRAIN"
    assert undo.outcomes == {"n1": "done", "n2": "skipped", "n3": "skipped"}
    assert [out(cluster, node)[0] for node in ("n1", "n2", "n3")] == ["", "DRAIN", "DOWN+DRAIN"]

    take_out(cluster, "n1", "down", "PSU")
    act.done("node-resume", hosts="n1")
    cluster.stop("n1")
    cluster.start("n1")
    job = cluster.submit("-wn1", wait="RUNNING")
    assert act("undo").outcomes == {"n1": "skipped"}
    assert cluster.states(job) == {"RUNNING"}

    act.done("partition-create", PartitionName="c", Nodes="n1")
    cluster.run("scontrol", "update", "partition=c", "MaxTime=5")
    assert act("undo").outcomes == {"c": "skipped"}
    act.done("partition-create", PartitionName="d", Nodes="n1")
    act.done("undo")
    assert cluster.out("sinfo", "-aho", "%R").split() == ["a", "b", "c"]
    assert act("undo").refusal == "this cannot be taken back"

    act.done("node-reserve", hosts="n4", StartTime="now", Duration="60", Users="root")
    act.done("undo")
    assert "No reservations" in cluster.out("scontrol", "show", "res")
    config = cluster.out("scontrol", "show", "config").split("\n", 1)[1]
    for action, values in (("cluster-debug-level", {"SlurmctldDebug": "debug3"}),
                           ("cluster-debug-flags", {"DebugFlags": "Gres"})):
        act.done(action, **values)
        act.done("undo")
    assert cluster.out("scontrol", "show", "config").split("\n", 1)[1] == config


def test_journal(act, sdeck, cluster):
    path = sdeck.home() / ".local/state/sdeck/journal"
    take_out(cluster, "n2", "drain", "old")
    drain = act.done("node-drain", hosts="n[1-2]", Reason="ünï 'x'", Replace="1")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    assert {line[:2] for line in path.read_text().splitlines()} == {"", "1 "}
    rows = sdeck.export("journal", cluster=None)
    assert sorted((row["target"], row["earlier"]) for row in rows) == [
        ("n1", "IDLE"), ("n2", "IDLE+DRAIN (old)")]
    assert {(row["cluster"], row["action"], row["outcome"], row["command"]) for row in rows} == {
        ("sandbox", "node-drain", "done", drain.command)}

    damaged = path.read_bytes() + b"2 ('from', 'the future')\n\xff\0,\n1 ('cut', 17"
    path.write_bytes(damaged)
    act.done("undo")
    assert path.read_bytes().startswith(damaged)
    result = sdeck.run("--export", "journal", cluster=None)
    assert result.returncode == 0 and "3 lines" in result.stderr
    assert len(result.stdout.splitlines()) == 5

    # What is written before sending is all that a crash would leave.
    path.write_bytes(damaged.splitlines()[1])
    assert [(row["outcome"], row["command"]) for row in sdeck.export("journal")] == [
        ("unknown", drain.command)]
    path.write_bytes(damaged.replace(b"'sandbox'", b"'other'"))
    assert act("undo").refusal == "done on another cluster"

    path.unlink()
    path.mkdir()
    assert "Could not write the journal" in act.done("node-resume", hosts="n2").journal_error


def test_journal_does_not_repeat_a_long_command_for_each_target(act, sdeck, cluster):
    cluster.run("sh", "-c", "for i in $(seq 300); do sbatch -H --wrap=true; done")
    act.done("job-cancel", filter="state:waiting")
    wait_equal(lambda: cluster.out("squeue", "-h"), "")
    rows = sdeck.export("journal")
    assert len(rows) == 300 and all(row["command"] == f"scancel {row['target']}" for row in rows)
