# SPDX-License-Identifier: GPL-2.0-or-later
"""What the benchmarks that set sdeck beside sview share."""

import argparse
import contextlib
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Callable

from stage import ROOT, owned, sandboxlib

OUTPUT = ROOT / "_build" / "bench"


def parse_arguments(description: str, sizes: list[str], repeats: int,
                    watch: float) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("size", choices=sizes, nargs="?", default="medium")
    add("--cluster", type=Path, metavar="DIR", help="keep the cluster here, or reuse the one here")
    add("--build", type=Path, metavar="DIR", help="a built folder; by default one is made")
    add("--only", choices=["sdeck", "sview"], help="leave the other program out")
    add("--repeats", type=int, default=repeats)
    add("--watch", type=float, default=watch, metavar="S", help="how long to watch each window")
    add("--limit", type=float, default=120, metavar="S", help="longest wait for one step")
    return parser.parse_args()


def shell(script: str, *arguments: object) -> str:
    """Runs a script that can use the functions of build-aux/common.sh."""
    command = ["bash", "-ec", f'source "$0"; find_slurm; {script}', ROOT / "build-aux/common.sh"]
    result = subprocess.run([*command, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    if result.returncode:
        raise SystemExit(result.returncode)
    return result.stdout.strip()


def prepare(args: argparse.Namespace) -> dict[str, list]:
    """Returns each program's command. Each Slurm release has a build folder of its own."""
    shell("require_groups build sandbox screenshot bench "
          + ("" if args.only == "sdeck" else "peer"))
    build = args.build or OUTPUT / shell("SLURM_CONF=/dev/null slurmctld -V").split()[-1]
    if not args.build and args.only != "sview":
        shell('build "$1" --buildtype=release', build)
    OUTPUT.mkdir(parents=True, exist_ok=True)
    commands = {"sdeck": [build.resolve() / "src" / "sdeck", "--all"], "sview": ["sview"]}
    return {args.only: commands[args.only]} if args.only else commands


@contextlib.contextmanager
def cluster(args: argparse.Namespace):
    """Leaves a reused cluster as it found it: running or stopped."""
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        sandbox = sandboxlib.Sandbox(args.cluster or Path(scratch))
        was_running = sandbox.exists() and sandbox.pids("slurmctld")
        sandboxlib.up(sandbox, sandboxlib.Options(args.size))
        try:
            yield sandbox
        finally:
            if not was_running:
                sandbox.down()


def environment_of(sandbox: sandboxlib.Sandbox) -> dict:
    return sandbox.environment() | {"LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}


def describe(sandbox: sandboxlib.Sandbox, args: argparse.Namespace) -> str:
    nodes = len(set(sandbox.run("sinfo", "-ahN", "-o", "%N").stdout.split()))
    jobs = Counter(sandbox.run("squeue", "-ah", "-o", "%T").stdout.split())
    release = sandbox.run("scontrol", "-V").stdout.split()[-1]
    return (f"Slurm {release}, {nodes:,} nodes, {jobs['RUNNING']:,} running and "
            f"{jobs['PENDING']:,} waiting jobs, {os.cpu_count()} cores. "
            f"Medians of {args.repeats}; each window is watched for {args.watch:g} s.")


def probe(title: str, command: list, environment: dict, inputs: list[str], *options: str) -> dict:
    """The title names the screenshots."""
    words = [ROOT / "tests/bench/probe", f"--shot={OUTPUT}/{title}", *options,
             *(f"--do={step}" for step in inputs), "--", *command]
    with owned(subprocess.Popen(words, env=environment, text=True,
                                stdout=subprocess.PIPE)) as process:
        output, _ = process.communicate()
    if process.returncode:
        raise SystemExit(f"bench: could not measure {title}")
    print(f"{title}: {output}", end="", file=sys.stderr)
    return json.loads(output)


def median(runs: list[dict], key: str) -> float | None:
    """A run without a figure counts as the slowest."""
    value = statistics.median(float("inf") if run.get(key) is None else run[key] for run in runs)
    return None if value == float("inf") else value


def number(value: float | None) -> str:
    if value is None:
        return "n/a"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_table(figures: dict[str, str], results: dict[str, list[dict]]) -> None:
    """With two programs, the last column is the first's figure over the second's."""
    titles = [*results, *(["Ratio"] if len(results) == 2 else [])]
    print("\n| | " + " | ".join(titles) + " |\n|---|" + "---:|" * len(titles))
    for key, label in figures.items():
        values = [median(runs, key) for runs in results.values()]
        if len(values) == 2:
            ours, theirs = values
            values.append(ours / theirs if ours is not None and theirs else None)
        print(f"| {label} | " + " | ".join(map(number, values)) + " |")


def run(main: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    try:
        main()
    except sandboxlib.SandboxError as error:
        sys.exit(f"bench: {error}")
