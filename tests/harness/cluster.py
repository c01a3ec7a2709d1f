# SPDX-License-Identifier: GPL-2.0-or-later
"""A real Slurm cluster for tests: the sandbox's "empty" profile.

It has n[1-4] with 4 CPUs and 4000 MiB each, partitions a = n[1-3] (the default) and b = n[2-4],
and gpu:a100:2,gpu:t4:1 on n1. Its users are alice and dave (account physics), bob and erin
(biology) and carol (chemistry). Passing user= skips the test unless it runs as root; without it,
commands run as the caller, who is the cluster's administrator.

    job = cluster.submit("-c2", user="alice", wait="RUNNING")     # runs "sleep 600"
    cluster.submit(script="exit 1", wait="FAILED")
    cluster.submit("-H", "-n1", ":", "-n2")
    cluster.out("squeue", "-h", "-o", "%i").split()
    cluster.run("scancel", job, user="bob", check=False).returncode
    cluster.show("job", job)["JobState"]
    cluster.freeze("slurmctld")                                   # also thaw, stop, start
"""

import contextlib
import re
import shutil
import signal
import tempfile
from pathlib import Path

import sandboxlib
from sandboxlib import processes

from .support import needs_root, public_folder, wait_equal, wait_until

FIELD = re.compile(r"(?:^|\s)([A-Za-z][\w:/]*)=")
# Free text, which takes the rest of its line and may itself hold "=".
TEXT_FIELD = re.compile(r"(?:^|\s)(JobName|Comment|Command|WorkDir|OS)=(.*)|^\s*(Reason)=(.*)")


def parse_record(text):
    record = {}
    for line in text.splitlines():
        if match := TEXT_FIELD.search(line):
            key, value = match.group(1, 2) if match[1] else match.group(3, 4)
            record[key], line = value.strip(), line[:match.start()]
        words = FIELD.split(line)[1:]
        record.update(zip(words[::2], map(str.strip, words[1::2])))
    return record


class Cluster(sandboxlib.Sandbox):
    """Daemons are "munged", "mariadb", "slurmdbd", "slurmctld" and, for each slurmd, its node."""

    def __init__(self, home):
        super().__init__(home)
        self.first_conf = ""
        self.resets = 0

    @classmethod
    @contextlib.contextmanager
    def running(cls, profile="empty", **options):
        with public_folder() as home:
            cluster = cls(home)
            sandboxlib.up(cluster, sandboxlib.Options(profile, **options))
            try:
                cluster.first_conf = (home / "slurm.conf").read_text()
                yield cluster
            finally:
                cluster.kill()

    def run(self, *command, user=None, **options):
        if user:
            needs_root()
        return super().run(*command, user=user, **options)

    def out(self, *command, user=None):
        return self.run(*command, user=user).stdout.rstrip("\n")

    def submit(self, *options, user=None, script="sleep 600", wait=None):
        """Returns the job's id as a string, once all its records are in the state "wait"."""
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            Path(folder).chmod(0o755)
            path = Path(folder, "job")
            path.write_text(f"#!/bin/sh\n{script}\n")
            wrapped = any(str(option).startswith("--wrap") for option in options)
            job = self.out("sbatch", "--parsable", *options, *([] if wrapped else [path]),
                           user=user)
        if wait:
            self.wait_for_state(job, wait)
        return job

    def states(self, job):
        """The states of a job's records; an array or a heterogeneous job has several."""
        return set(self.out("squeue", "-ah", "-t", "all", "-j", job, "-o", "%T").split())

    def wait_for_state(self, job, state):
        __tracebackhide__ = True
        wait_equal(lambda: self.states(job), {state})

    def show(self, kind, name):
        """The first record of "scontrol show job|node|partition|reservation", as strings."""
        return parse_record(self.out("scontrol", "-a", "show", kind, name).split("\n\n")[0])

    def forget_jobs(self, conf=""):
        """A cold start of the controller, with more lines in slurm.conf."""
        self.stop("slurmctld")
        with (self.home / "slurm.conf").open("a") as file:
            file.write(conf)
        for state in (self.home / "state").glob("job_state*"):
            state.unlink()
        self.start("slurmctld", "-c")

    def federate(self, sibling):
        self.run("sacctmgr", "-i", "add", "federation", "all", "clusters=" + ",".join(
            self.out("sacctmgr", "-nP", "show", "cluster", "format=cluster").split()))
        for cluster in (self, sibling):
            wait_until(lambda: "Send/Recv:Yes/Yes Synced:Yes" in cluster.out(
                "scontrol", "show", "federation"), "the federation")

    def freeze(self, daemon):
        processes.send(self.pids(daemon), signal.SIGSTOP)

    def thaw(self, daemon):
        processes.send(self.pids(daemon), signal.SIGCONT)

    def reset(self):
        """Back to no jobs, not even finished ones, and the first nodes and partitions.

        A cold start does that, whatever the test left frozen or stopped, and sooner than
        cancelling would. Only the accounting database is kept, so job ids are not reused.
        """
        kept = [name for name in self.daemons() if name in ("munged", "mariadb", "slurmdbd")]
        spared = {pid for name in kept for pid in self.pids(name)}
        processes.send(spared, signal.SIGCONT)
        processes.kill(lambda: self.all_pids() - spared)
        for name in ("state", "spool", "work"):
            shutil.rmtree(self.home / name)
            (self.home / name).mkdir()
        self.work.chmod(0o1777)
        self.resets += 1
        first_job = f"FirstJobId={self.resets * 10000 + 1}\n"
        (self.home / "slurm.conf").write_text(self.first_conf + first_job)
        sandboxlib.up(self, sandboxlib.Options())
