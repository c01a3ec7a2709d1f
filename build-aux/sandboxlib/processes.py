# SPDX-License-Identifier: GPL-2.0-or-later
"""Looking at processes through /proc, and ending them."""

import contextlib
import os
import signal
import time
from pathlib import Path
from typing import Callable, Dict, Iterable, List, NamedTuple, Set


class Process(NamedTuple):
    pid: int
    parent: int
    name: str
    environment: List[str]


def snapshot() -> List[Process]:
    """The living processes. The environment is empty where it may not be read."""
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            head, _, tail = os.fsdecode(Path(f"/proc/{pid}/stat").read_bytes()).rpartition(")")
            state, parent = tail.split()[:2]
            environment = []
            with contextlib.suppress(PermissionError):
                environment = os.fsdecode(Path(f"/proc/{pid}/environ").read_bytes()).split("\0")
            if state not in "ZX":
                found.append(Process(int(pid), int(parent), head.partition("(")[2], environment))
    return found


def has_open(pid: int, folder: Path) -> bool:
    """Whether the process holds a file of that folder open."""
    with contextlib.suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with contextlib.suppress(OSError):
                if os.readlink(str(descriptor)).startswith(f"{folder}/"):
                    return True
    return False


def families(is_ancestor: Callable[[Process], bool]) -> Set[int]:
    """The matching processes and all that descend from them."""
    children: Dict[int, List[int]] = {}
    members = []
    for process in snapshot():
        children.setdefault(process.parent, []).append(process.pid)
        if is_ancestor(process):
            members.append(process.pid)
    for pid in members:
        members += children.pop(pid, [])
    return set(members) - {os.getpid()}


def send(pids: Iterable[int], number: int) -> None:
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


def kill(find: Callable[[], Iterable[int]]) -> None:
    """Looks again after each round, since a process may have forked meanwhile."""
    pids = list(find())
    while pids:
        send(pids, signal.SIGKILL)
        time.sleep(0.02)
        pids = list(find())
