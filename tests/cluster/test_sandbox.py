# SPDX-License-Identifier: GPL-2.0-or-later
"""The sandbox keeps its promises: lively, private, usable without root, and gone after "down"."""

import os
import pwd
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import AUX, Cluster, needs_root, wait_equal, wait_until
from harness.support import public_folder
from sandboxlib import SandboxError, processes, users


def sandbox(*arguments, program=(AUX / "sandbox",), **variables):
    return subprocess.run([*program, *arguments], env=os.environ | variables, cwd="/",
                          capture_output=True, text=True)


def working_in(home):
    """Finds processes by their working folder, which is not how "down" finds them."""
    found = []
    for process in processes.snapshot():
        try:
            if Path(os.readlink(f"/proc/{process.pid}/cwd")).is_relative_to(home):
                found.append(process)
        except OSError:
            continue
    return found


@pytest.fixture
def home():
    with public_folder() as folder:
        yield folder / "cluster"
        if (cluster := Cluster(folder / "cluster")).exists():
            cluster.kill()


@pytest.fixture(scope="module")
def demo():
    with Cluster.running("demo") as cluster:
        yield cluster


def test_demo_is_lively(demo):
    def queue(field):
        return set(demo.out("squeue", "-h", "-t", "all", "-o", field).split())

    assert queue("%T") >= {"RUNNING", "PENDING", "COMPLETED", "FAILED"}
    assert any("_[" in job for job in queue("%i")) and any("+1" in job for job in queue("%i"))
    assert len(queue("%u")) == (6 if users.is_root() else 1)
    assert len(queue("%a")) == 3
    assert len(set(demo.out("sinfo", "-hN", "-o", "%N").split())) == 30
    assert set(re.findall(r"gpu:(\w+):", demo.out("sinfo", "-h", "-o", "%G"))) == {"a100", "t4"}
    assert demo.out("sinfo", "-hN", "-t", "drained", "-o", "%N") == "cpu12"
    wait_until(lambda: "FAILED" in demo.out("sacct", "-aXn", "-o", "state"))


def test_cancelled_demo_job_really_ends(demo):
    job = wait_until(lambda: demo.out("squeue", "-h", "-t", "R", "-n", "notebook", "-o", "%i"))

    def its_processes():
        return [p for p in working_in(demo.home) if f"SLURM_JOB_ID={job}" in p.environment]

    wait_until(its_processes)
    demo.run("scancel", job)
    demo.wait_for_state(job, "CANCELLED")
    wait_equal(its_processes, [])


def test_only_loopback_is_listened_on(demo):
    wait_until(lambda: "solver" in demo.out("squeue", "-hs", "-o", "%j"), "a job to start srun")
    ours = {str(process.pid) for process in working_in(demo.home)}
    lines = subprocess.check_output(["ss", "-Hltunp"], text=True).splitlines()
    addresses = [line.split()[4] for line in lines if ours & set(re.findall(r"pid=(\d+)", line))]
    assert len(addresses) >= len(demo.daemons()) - 1
    assert [address for address in addresses if not address.startswith("127.0.0.1:")] == []


def test_down_leaves_nothing_and_up_resumes(home):
    assert sandbox("up", home, "--profile", "empty").stderr == ""
    cluster = Cluster(home)
    held = cluster.submit("-H")
    cluster.submit("-N2", script="trap '' TERM; (setsid sleep 600 &); srun sleep 600")
    wait_until(lambda: [p.name for p in working_in(home)].count("sleep") == 3)
    cluster.freeze("n2")
    assert sandbox("down", home).returncode == 0
    assert working_in(home) == []
    assert sandbox("up", home).stderr == ""
    assert cluster.states(held) == {"PENDING"}


def test_demo_works_without_root(home):
    needs_root()
    # Slurm 26.05 does not run as "nobody".
    uid = pwd.getpwnam("daemon").pw_uid
    # The checkout may be where that user cannot read.
    copy = shutil.copytree(AUX, home.with_name("build-aux"))
    os.chown(home.parent, uid, uid)
    program = ["setpriv", f"--reuid={uid}", f"--regid={uid}", "--clear-groups",
               copy / "sandbox"]
    assert sandbox("up", home, program=program).stderr == ""
    assert set(Cluster(home).out("squeue", "-h", "-t", "R", "-o", "%U").split()) == {str(uid)}
    assert sandbox("down", home, program=program).stderr == ""
    assert working_in(home) == []


def test_callers_slurm_variables_are_ignored(home):
    foreign = {"SLURM_CONF": "/nonexistent", "SBATCH_PARTITION": "other", "SINFO_FORMAT": "%a"}
    assert sandbox("up", home, "--profile", "empty", **foreign).stderr == ""
    script = 'eval "$("$0" env "$1")"; cd "$1/work"; sbatch -QH --wrap true; squeue -ho %P'
    assert sandbox(home, program=["sh", "-c", script, AUX / "sandbox"], **foreign).stdout == "a\n"


def test_folder_with_other_files_is_refused(home):
    home.mkdir()
    (home / "notes").touch()
    result = sandbox("up", home)
    assert result.returncode == 1 and "neither empty nor a sandbox" in result.stderr
    assert os.listdir(home) == ["notes"]


def test_failed_start_says_why_and_leaves_nothing(home):
    result = sandbox("up", home, "--profile", "empty", "--conf", "NoSuchKey=1")
    assert result.returncode == 1 and "NoSuchKey" in result.stderr
    assert working_in(home) == []


def test_configuration_can_be_changed(make_cluster):
    cluster = make_cluster(
        conf=["NodeName=n2 CPUs=8", "NodeName=absent[1-2] CPUs=2", "KillWait=7",
              "PartitionName=a Nodes=n[1-3],big", "TopologyPlugin=topology/tree"],
        nodes=["big"], files={"topology.conf": "SwitchName=top Nodes=n[1-4],big,absent[1-2]"})
    assert cluster.show("node", "n2")["CPUTot"] == "8"
    assert cluster.show("node", "absent2")["SlurmdStartTime"] == "None"
    assert re.search(r"KillWait += 7", cluster.out("scontrol", "show", "config"))
    assert "SwitchName=top" in cluster.out("scontrol", "show", "topology")
    cluster.submit("-w", "big", script="true", wait="COMPLETED")


def test_ordinary_user_has_ordinary_rights(cluster):
    job = cluster.submit("--gpus=t4:1", "-J", "a b=c", user="alice", wait="RUNNING")
    record = cluster.show("job", job)
    assert (record["JobName"], record["Account"], record["NodeList"]) == ("a b=c", "physics", "n1")
    with pytest.raises(SandboxError, match="denied"):
        cluster.run("scancel", job, user="bob")


def test_reset_undoes_a_test(cluster):
    first = cluster.submit(wait="RUNNING")
    cluster.run("scontrol", "update", "nodename=n2", "state=drain", "reason=test")
    cluster.run("scontrol", "create", "partitionname=extra")
    cluster.freeze("slurmctld")
    cluster.stop("munged")
    cluster.reset()
    assert cluster.out("squeue", "-h", "-t", "all") == ""
    assert cluster.out("sinfo", "-h", "-o", "%R %T %N").splitlines() == [
        "a idle n[1-3]", "b idle n[2-4]"]
    assert cluster.submit(script="true", wait="COMPLETED") != first
