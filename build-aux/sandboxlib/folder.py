# SPDX-License-Identifier: GPL-2.0-or-later
"""A sandbox's folder, and running Slurm's commands against it."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any, Dict, List, Optional

from . import users

# Any of these could redirect a command to another cluster or change what it does.
SLURM_VARIABLES = ("SLURM", "SACCT", "SALLOC_", "SBATCH_", "SCANCEL_", "SCONTROL_", "SINFO_",
                   "SPRIO_", "SQUEUE_", "SRUN_")


class SandboxError(Exception):
    pass


def search_path() -> str:
    return os.environ.get("PATH", os.defpath) + ":/usr/sbin:/sbin:/usr/libexec"


def find_program(*names: str) -> str:
    for name in names:
        path = shutil.which(name, path=search_path())
        if path:
            return path
    raise SandboxError(f"{names[0]} is not installed; build-aux/run --sandbox installs it")


class Folder:
    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self.manifest_path = self.home / "sandbox.json"
        # Where jobs start and write their output.
        self.work = self.home / "work"

    def exists(self) -> bool:
        return self.manifest_path.exists()

    def manifest(self) -> Dict[str, Any]:
        """Has "token", "ports" by daemon, and "workers": the nodes that have a slurmd."""
        return dict(json.loads(self.manifest_path.read_text()))

    def variables(self) -> Dict[str, str]:
        """What a program needs in order to use this cluster and know its users."""
        return dict(users.database_variables(self.home),
                    SLURM_CONF=f"{self.home}/slurm.conf", SDECK_SANDBOX="1")

    def environment(self) -> Dict[str, str]:
        """The whole environment of daemons and commands: of the caller's, only the paths."""
        kept = {name: os.environ[name] for name in ("LD_LIBRARY_PATH", "TZ") if name in os.environ}
        # Told not to listen everywhere, Slurm listens on the address of the host's name.
        return dict(kept, PATH=search_path(), HOME=str(self.work),
                    NSS_WRAPPER_HOSTNAME="localhost", **self.variables())

    def run(self, *command: Any, user: Optional[str] = None, check: bool = True,
            timeout: Optional[float] = 120) -> "subprocess.CompletedProcess[str]":
        words: List[str] = users.switch_to(user) if user else []
        words += [os.fsdecode(word) if isinstance(word, bytes) else str(word) for word in command]
        result = subprocess.run(
            words, env=self.environment(), cwd=str(self.work), timeout=timeout,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            encoding="utf-8", errors="surrogateescape")
        if check and result.returncode:
            raise SandboxError(f"{' '.join(words)}: {(result.stderr or result.stdout).strip()}")
        return result
