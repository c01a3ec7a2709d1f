# SPDX-License-Identifier: GPL-2.0-or-later
"""Times one input to a window: until its picture, and the main loop's worst stall meanwhile."""

import contextlib
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from film import Film
from program import Program
from usage import family
from Xlib import X, error

LIMIT_S = 30
LOOK_S = 0.05
# Of one core. Answering the pings takes less.
BUSY = 0.2


class Timing(NamedTuple):
    picture_ms: float | None
    stall_ms: float
    # The main thread's most CPU time from one answered ping to the next; load matters less.
    stall_cpu_ms: float


def wanted_seconds(pid: int) -> float:
    """How long the threads of a process's family have run, or waited for a core."""
    total = 0
    for member, _ in family(pid, "comm"):
        with contextlib.suppress(OSError):
            for thread in Path(f"/proc/{member}/task").iterdir():
                total += sum(map(int, (thread / "schedstat").read_text().split()[:2]))
    return total / 1e9


class Stopwatch:
    """A step is over when the screen and the processes have rested for quiet seconds."""

    def __init__(self, app: Program, framebuffer: str, rtt_ms: float, quiet: float,
                 others: list[int]) -> None:
        self.app, self.framebuffer, self.rtt_ms, self.quiet = app, framebuffer, rtt_ms, quiet
        self.pids = [app.process.pid, *others]
        self.used = 0

    def main_thread_ms(self) -> float:
        """Its CPU time since the last call."""
        before = self.used
        self.used = int(Path(f"/proc/{self.pids[0]}/schedstat").read_text().split()[0])
        return (self.used - before) / 1e6

    def ping_for(self, seconds: float) -> list[tuple[float, float]]:
        stalls, end = [], time.monotonic() + seconds
        while time.monotonic() < end:
            waited = self.app.ping(LIMIT_S) * 1000 - self.rtt_ms
            stalls.append((waited, self.main_thread_ms()))
            time.sleep(0.001)
        return stalls

    def time(self, *words: str) -> Timing:
        """The words are xdotool's, whose own start is in the time."""
        film, stalls = Film(self.framebuffer), []
        self.main_thread_ms()
        began = busy = time.monotonic()
        with subprocess.Popen(["xdotool", *words]) as hand:
            while time.monotonic() - max(busy, film.frames[-1][0]) < self.quiet:
                if self.app.process.poll() is not None or busy - began > LIMIT_S:
                    raise SystemExit(f"bench: the window ended or stayed busy after {words}")
                looked, used = time.monotonic(), sum(map(wanted_seconds, self.pids))
                stalls += self.ping_for(LOOK_S)
                used = abs(sum(map(wanted_seconds, self.pids)) - used)
                stalled = stalls[-1][0] > LOOK_S * 1000
                if hand.poll() is None or stalled or used > BUSY * (time.monotonic() - looked):
                    busy = time.monotonic()
        seconds = film.seconds()
        return Timing(seconds and seconds * 1000, *map(max, zip(*stalls)))

    def focus_top(self) -> int:
        """Does a window manager's job. Returns how many windows and dialogs there are."""
        shown = []
        for window in self.app.root.query_tree().children:
            with contextlib.suppress(error.XError):
                attributes = window.get_attributes()
                if attributes.map_state == X.IsViewable and not attributes.override_redirect:
                    shown.append(window)
        shown[-1].set_input_focus(X.RevertToParent, X.CurrentTime)
        self.app.x.sync()
        return len(shown)
