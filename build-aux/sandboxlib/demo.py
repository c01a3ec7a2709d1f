# SPDX-License-Identifier: GPL-2.0-or-later
"""The demonstration cluster. Every node has a slurmd, and every job is a real "sleep".

Throttled arrays of short tasks, some of which fail, keep the queue moving for a day or more.
"""

import shlex
import time

from . import users
from .config import Profile
from .folder import Folder, SandboxError

SHAPE = "Sockets=2 ThreadsPerCore=1"
CONF = [
    "JobAcctGatherFrequency=60",
    "SchedulerParameters=batch_sched_delay=0,bf_interval=3",
    "MinJobAge=900",
    "DefMemPerCPU=2000",
    "Licenses=matlab:2",
    f"NodeName=cpu[01-20] {SHAPE} CoresPerSocket=16 RealMemory=128000 TmpDisk=400000 Weight=1",
    "NodeName=cpu[01-12] Features=milan,ib",
    "NodeName=cpu[13-20] Features=icelake,ib",
    f"NodeName=mem[01-02] {SHAPE} CoresPerSocket=32 RealMemory=1024000 Features=milan Weight=10",
    f"NodeName=gpu[01-08] {SHAPE} CoresPerSocket=16 RealMemory=256000 TmpDisk=1600000 Weight=20",
    "NodeName=gpu[01-05] Gres=gpu:a100:4 Features=milan,a100,ib",
    "NodeName=gpu[06-08] Gres=gpu:t4:2 Features=icelake,t4",
    "PartitionName=cpu Nodes=cpu[01-20] Default=YES MaxTime=7-0 DefaultTime=1:00:00",
    "PartitionName=short Nodes=cpu[13-20] MaxTime=1:00:00",
    "PartitionName=bigmem Nodes=mem[01-02] MaxTime=2-0",
    "PartitionName=gpu Nodes=gpu[01-08] MaxTime=3-0",
]

# Stops a minute short of the time limit, which is in minutes in the script's first argument.
LONG = 'echo "$SLURM_JOB_NAME started on $SLURM_JOB_NODELIST"; sleep $(($1 * 60 - 60))'
STEP = "srun --nodes=1 --ntasks=1 --job-name=solver sleep $(($1 * 60 - 60))"
TASK = "sleep $((40 + SLURM_ARRAY_TASK_ID * 37 % 200)); [ $((SLURM_ARRAY_TASK_ID % 7)) != 0 ]"

# Owner (None is the caller), name, minutes, sbatch options, script.
JOBS = [
    ("alice", "mesh-check", 10, "", "echo 'mesh is valid'"),
    ("bob", "fetch-reads", 10, "", "echo 'reads.fastq: no such file' >&2; exit 2"),
    (None, "compile", 20, "-c8", "echo 'build finished'"),
    (None, "unit-tests", 20, "-c2", "echo '3 tests failed'; exit 1"),
    ("carol", "relax", 30, "-c4", "kill -9 $$"),
    ("alice", "climate", 2880, "-N6 --ntasks-per-node=32 -C milan", STEP),
    ("dave", "lattice-qcd", 1440, "-N3 --ntasks-per-node=32", LONG),
    ("carol", "vasp-slab", 720, "-N2 --ntasks-per-node=24 --mem=100G", STEP),
    ("carol", "gaussian", 240, "-c16 --mem=64G", LONG),
    (None, "notebook", 480, "-c4 --mem=16G", LONG),
    (None, "simulation", 45, "-c24", STEP),
    ("erin", "matlab-fit", 360, "-c8 -L matlab:2", LONG),
    ("bob", "assembly", 1800, "-p bigmem -c48 --mem=900G", LONG),
    ("erin", "pangenome", 600, "-p bigmem -c16 --mem=300G", LONG),
    ("dave", "train-llm", 2880, "-p gpu -N2 --gres=gpu:a100:4 -c24 --mem=200G", LONG),
    ("bob", "alphafold", 420, "-p gpu --gres=gpu:a100:2 -c16 --mem=120G", LONG),
    (None, "finetune", 300, "-p gpu --gres=gpu:a100:3 -c12 --mem=96G", LONG),
    ("erin", "segment", 90, "-p gpu --gres=gpu:t4:1 -c8", LONG),
    ("carol", "gromacs", 1200, "-p gpu --gres=gpu:t4:2 -c16", LONG),
    ("alice", "coupled", 900, "-c16 : -p gpu -t 900 --gres=gpu:a100:1 -c4", LONG),
    ("bob", "blast", 10, "-p short -c4 -a 1-4000%6", TASK),
    (None, "sweep", 10, "-p gpu --gres=gpu:1 -c2 -a 1-2000%2", TASK),
    ("alice", "climate", 2880, "-N6 --ntasks-per-node=32 -d singleton", LONG),
    ("dave", "scaling-test", 120, "-N16 --exclusive --nice=5000", LONG),
    ("dave", "train-vision", 1440, "-p gpu -N4 --gres=gpu:a100:4 -c16 --nice=5000", LONG),
    ("carol", "matlab-plot", 60, "-L matlab:1 --nice=6000", LONG),
    ("erin", "nightly-backup", 60, "--begin=now+12hours", LONG),
    (None, "post-process", 30, "-c8 --hold", LONG),
    ("bob", "too-long", 180, "-p short -c2", LONG),
]


def wait_for_states(folder: Folder) -> None:
    """So that the first look at the cluster finds it busy, with some jobs already over."""
    wanted = {"RUNNING", "PENDING", "COMPLETED", "FAILED"}
    deadline = time.monotonic() + 120
    while not wanted <= set(folder.run("squeue", "-h", "-t", "all", "-o", "%T").stdout.split()):
        if time.monotonic() > deadline:
            raise SandboxError(f"jobs do not run; see {folder.home}/log")
        time.sleep(0.2)


def populate(folder: Folder) -> None:
    folder.run("scontrol", "update", "NodeName=cpu12", "State=drain", "Reason=ECC errors, DIMM B2")
    for number, (owner, name, minutes, options, text) in enumerate(JOBS):
        script = folder.work / f"{number:02}-{name}.sh"
        script.write_text(f"#!/bin/sh\n{text}\n")
        account = users.BY_NAME[owner].group if owner else users.PEOPLE[0].group
        folder.run("sbatch", "-J", name, "-A", account, "-t", minutes, *shlex.split(options),
                   script, minutes, user=owner if users.is_root() else None)
    wait_for_states(folder)


PROFILE = Profile(CONF, ["cpu[01-20],mem[01-02],gpu[01-08]"], users.PEOPLE, populate,
                  accounting=True)
