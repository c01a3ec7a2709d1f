# SPDX-License-Identifier: GPL-2.0-or-later
"""The CPU time and memory of a process together with its descendants."""

import contextlib
import os
import re
from pathlib import Path


def family(first: int, name: str):
    """Yields each member's id and the text of its file of that name in /proc."""
    pids = [first]
    for pid in pids:
        with contextlib.suppress(OSError):
            text = Path(f"/proc/{pid}/{name}").read_text()
            yield pid, text
            for children in Path(f"/proc/{pid}/task").glob("*/children"):
                pids += map(int, children.read_text().split())


def cpu_seconds(pid: int) -> float:
    """Includes the children that have ended."""
    ticks = (text.rsplit(")", 1)[1].split()[11:15] for _, text in family(pid, "stat"))
    return sum(sum(map(int, four)) for four in ticks) / os.sysconf("SC_CLK_TCK")


def peaks_mb(pid: int) -> dict[int, float]:
    """The highest resident memory so far, by process id."""
    return {member: int(match[1]) / 1024 for member, text in family(pid, "status")
            if (match := re.search(r"VmHWM:\s*(\d+)", text))}
