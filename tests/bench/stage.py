# SPDX-License-Identifier: GPL-2.0-or-later
"""What the benchmarks share: the programs, a private cluster, and a window to measure."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator, Optional

from link import Link
from program import Program
from Xlib import X

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "build-aux"))
import sandboxlib  # noqa: E402

LIMIT_S = 300


@contextlib.contextmanager
def owned(process: subprocess.Popen) -> Iterator[subprocess.Popen]:
    with process:
        try:
            yield process
        finally:
            process.terminate()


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
        xvfb = stack.enter_context(owned(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)))
        assert xvfb.stdout
        server = int(xvfb.stdout.readline())
        os.environ["DISPLAY"] = f":{server}"
        link = Link(server, 0, 0)
        link.start()
        # Past the link, whose threads would compete with the pings for this interpreter.
        app = Program(["env", f"DISPLAY=:{server}", *map(str, command)], server, link, home)
        stack.enter_context(owned(app.process))
        app.find_window(LIMIT_S)
        app.window.configure(x=0, y=0, width=1400, height=900)
        app.window.set_input_focus(X.RevertToParent, X.CurrentTime)
        app.x.sync()
        app.settle(20)
        yield app, Path(home)
