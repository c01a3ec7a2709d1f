# SPDX-License-Identifier: GPL-2.0-or-later
"""The kinds of cluster that the sandbox can be."""

from pathlib import Path
from typing import Dict

from . import demo, users
from .config import WORKER_SHAPE, Profile
from .folder import Folder, find_program

LOAD_SOURCE = Path(__file__).resolve().parents[2] / "tests" / "bench" / "load.c"

EMPTY = Profile(
    conf=[
        "JobAcctGatherFrequency=1",
        # Only backfill starts heterogeneous jobs, or any in the first 3 s of a controller.
        "SchedulerParameters=batch_sched_delay=0,bf_interval=1",
        "DefMemPerCPU=100",
        f"NodeName=n[1-4] {WORKER_SHAPE}",
        "NodeName=n1 Gres=gpu:a100:2,gpu:t4:1",
        "PartitionName=a Nodes=n[1-3] Default=YES",
        "PartitionName=b Nodes=n[2-4]",
    ],
    workers=["n[1-4]"],
    people=users.PEOPLE,
)


def build_load_generator(folder: Folder) -> None:
    prefix = Path(find_program("scontrol")).resolve().parents[1]
    libraries = [f"{flag}{prefix}/{name}"
                 for name in ("lib64", "lib") for flag in ("-L", "-Wl,-rpath,")]
    folder.run("cc", "-O2", f"-I{prefix}/include", "-o", folder.home / "load", LOAD_SOURCE,
               *libraries, "-lslurm")


def benchmark(nodes: int, running: int, pending: int, widest_job: int) -> Profile:
    """Only w[1-4] execute anything. A job cancelled elsewhere can stay COMPLETING."""
    gpus = nodes // 10
    cpus = nodes - gpus
    shape = "Sockets=2 CoresPerSocket=32 ThreadsPerCore=1 State=IDLE"

    def populate(folder: Folder) -> None:
        build_load_generator(folder)
        folder.run(folder.home / "load", "fill", running, pending, widest_job, timeout=None)
        folder.run("scontrol", "update", "NodeName=c00003,c00017", "State=drain", "Reason=bad DIMM")
        folder.run("scontrol", "update", f"NodeName=c{nodes * 88 // 100:05}", "State=down",
                   "Reason=PSU")

    conf = [
        "SlurmctldDebug=error",
        "SlurmdTimeout=0",
        "DefMemPerCPU=2000",
        # Backfill over a long queue would take the CPU from the program being measured.
        "SchedulerParameters=batch_sched_delay=0" + (",bf_interval=-1" if nodes > 100 else ""),
        "NodeName=spare,w[1-4] CPUs=8 RealMemory=16000",
        f"NodeName=c[00001-{cpus:05}] {shape} RealMemory=256000 Features=milan,ib",
        f"NodeName=g[0001-{gpus:04}] {shape} RealMemory=512000 Features=milan,a100 Gres=gpu:a100:4",
        "PartitionName=work Nodes=w[1-4] Default=YES MaxTime=1:00:00",
        f"PartitionName=cpu Nodes=c[00001-{cpus:05}] MaxTime=7-0",
        f"PartitionName=short Nodes=c[00001-{cpus // 2:05}] MaxTime=4:00:00",
        f"PartitionName=gpu Nodes=g[0001-{gpus:04}] MaxTime=7-0",
    ]
    return Profile(conf, ["spare", "w[1-4]"], users.CROWD, populate, stand_in="spare")


def odd(base: Profile) -> Profile:
    """Adds 500 partitions, 20,000 running jobs and an array of 100,000 tasks, with long names."""
    node = "hall-b-row-12-liquid-cooled-compute-"
    partition = "institute-for-computational-materials-science-"

    def populate(folder: Folder) -> None:
        base.populate(folder)
        folder.run(folder.home / "load", "spread", 20000, 500, partition, timeout=None)
        array = folder.run("sbatch", "--parsable", "--array=0-99999", "--partition=cpu",
                           "--begin=now+30days", f"--job-name={'parameter-sweep-' * 12}",
                           "--wrap=true").stdout.strip()
        # A task that is changed gets a record of its own. The rest remain one, full of gaps.
        tasks = ",".join(["0-79999", *map(str, range(80001, 100000, 2))])
        folder.run("scontrol", "update", f"JobId={array}_[{tasks}]", "TimeLimit=60", timeout=None)

    conf = [
        *base.conf,
        f"NodeName={node}[0000-1999] CPUs=64 RealMemory=256000 State=IDLE",
        *(f"PartitionName={partition}{n} Nodes={node}[{4 * n:04}-{4 * n + 3:04}]"
          for n in range(500)),
    ]
    return base._replace(conf=conf, populate=populate)


SMALL = benchmark(60, 70, 230, 3)
PROFILES: Dict[str, Profile] = {
    "demo": demo.PROFILE,
    "empty": EMPTY,
    "small": SMALL,
    "medium": benchmark(1000, 1200, 8800, 3),
    "large": benchmark(10000, 4000, 96000, 22),
    "odd": odd(SMALL),
}
