# SPDX-License-Identifier: GPL-2.0-or-later
"""What the benchmarks share: the programs, a private cluster, and a window to measure."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator, Optional

from film import WINDOW
from link import Link
from program import Program

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "build-aux"))
import sandboxlib  # noqa: E402

LIMIT_S = 300
XVFB = ["Xvfb", "-screen", "0", "{}x{}x24".format(*WINDOW)]


@contextlib.contextmanager
def owned(process: subprocess.Popen) -> Iterator[subprocess.Popen]:
    """Ends the process afterwards, by force if it will not go."""
    with process:
        try:
            yield process
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(3)
            process.kill()


@contextlib.contextmanager
def display(*command: str) -> Iterator[int]:
    """Runs an X server. Yields its number, which DISPLAY then names."""
    with owned(subprocess.Popen([*command, "-displayfd", "1", "-noreset", "-nolisten", "tcp"],
                                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)) as server:
        if not (number := server.stdout.readline()):
            raise SystemExit(f"bench: {command[0]} did not start")
        os.environ["DISPLAY"] = f":{int(number)}"
        yield int(number)


@contextlib.contextmanager
def installed(build: Optional[Path]) -> Iterator[Path]:
    """A folder with the programs side by side. Each Slurm release has its own build folder."""
    script = """source "$0"; find_slurm; require_groups build sandbox screenshot bench >&2
        build=${1:-$ROOT/_build/bench/$(SLURM_CONF=/dev/null slurmctld -V | cut -d' ' -f2)}
        [[ $1 ]] || build "$build" --buildtype=release >&2
        cp "$build"/{src/sdeck{,-agent},tests/driver/sdeck-driver,tests/bench/sdeck-bench-*s} "$2"
        """
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        if subprocess.run(["bash", "-ec", script, ROOT / "build-aux/common.sh", build or "",
                           folder]).returncode:
            raise SystemExit("bench: could not build sdeck")
        yield Path(folder)


@contextlib.contextmanager
def cluster(folder: Path, options: sandboxlib.Options) -> Iterator[sandboxlib.Sandbox]:
    """Starts one, and makes it this process's own."""
    sandbox = sandboxlib.Sandbox(folder / "cluster")
    sandboxlib.up(sandbox, options)
    try:
        environment = sandbox.environment() | {"LANG": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        os.environ.clear()
        os.environ.update(environment)
        yield sandbox
    finally:
        sandbox.kill()


@contextlib.contextmanager
def window(*command: object) -> Iterator[tuple[Program, Path]]:
    """The program, settled and focused on a display that DISPLAY then names, and its home."""
    with contextlib.ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        server = stack.enter_context(display(*XVFB))
        link = Link(server, 0, 0)
        link.start()
        # Past the link, whose threads would compete with the pings for this interpreter.
        app = Program(["env", f"DISPLAY=:{server}", *map(str, command)], server, link, home)
        stack.enter_context(owned(app.process))
        app.find_window(LIMIT_S)
        app.fill_screen()
        app.settle(20)
        yield app, Path(home)


@contextlib.contextmanager
def login(programs: Path, user: str) -> Iterator:
    """Makes the host "login" lead to the cluster. Yields the server."""
    sys.path.insert(0, str(ROOT / "tests"))
    from harness.sshd import Sshd

    class Server(Sshd):
        def __init__(self, *arguments: object) -> None:
            super().__init__(*arguments)
            self.user = user

    with Server.running(dict(os.environ, PATH=f"{programs}:{os.environ['PATH']}")) as server:
        os.environ.update(server.variables)
        yield server


@contextlib.contextmanager
def churn(per_second: int, seconds: float):
    if not per_second:
        yield
        return
    generator = Path(os.environ.get("SLURM_CONF", "slurm.conf")).with_name("load")
    if "SDECK_SANDBOX" not in os.environ or not generator.exists():
        raise SystemExit("bench: churn changes jobs, so it needs a benchmark sandbox")
    command = [generator, "churn", str(per_second), str(int(seconds) + 600)]
    with owned(subprocess.Popen(command, stdout=subprocess.PIPE)) as load:
        if not load.stdout.readline():
            raise SystemExit("bench: the load generator failed")
        yield
