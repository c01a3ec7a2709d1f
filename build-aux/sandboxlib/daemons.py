# SPDX-License-Identifier: GPL-2.0-or-later
"""Starting, finding and stopping a sandbox's daemons.

A daemon is named munged, mariadb, slurmdbd or slurmctld, or after its node if it is a slurmd.
It is found by a random token in its environment, which, unlike a pid file, cannot go stale.
"""

import signal
import socket
import subprocess
import time
from typing import Callable, List, Set

from . import processes, users
from .folder import Folder, SandboxError, find_program

MARKER = "SDECK_SANDBOX_DAEMON"
START_LIMIT_S = 300
STOP_LIMIT_S = 60


class Sandbox(Folder):
    def daemons(self) -> List[str]:
        """In the order in which they start."""
        manifest = self.manifest()
        accounting = ["mariadb", "slurmdbd"] if "slurmdbd" in manifest["ports"] else []
        return ["munged", *accounting, "slurmctld", *manifest["workers"]]

    def pids(self, daemon: str) -> List[int]:
        marker = f"{MARKER}={self.manifest()['token']}:{daemon}"
        return [process.pid for process in processes.snapshot()
                if marker in process.environment and process.name != "slurmstepd"]

    def all_pids(self) -> Set[int]:
        """Daemons, step daemons and jobs; not a program that merely uses the cluster."""
        marker = f"{MARKER}={self.manifest()['token']}:"
        conf = f"SLURM_CONF={self.home}/slurm.conf"

        def belongs(process: processes.Process) -> bool:
            if process.name == "slurmstepd":
                # It overwrites its environment with its title.
                return processes.has_open(process.pid, self.home)
            starts = (marker, "SLURMD_NODENAME=") if conf in process.environment else (marker,)
            return any(entry.startswith(starts) for entry in process.environment)

        return processes.families(belongs)

    def database_options(self) -> List[str]:
        return ["--no-defaults", f"--datadir={self.home}/db", f"--tmpdir={self.home}/tmp",
                f"--user={users.caller()}", "--innodb-log-file-size=8M",
                "--innodb-flush-log-at-trx-commit=0"]

    def command(self, daemon: str) -> List[str]:
        home = self.home
        if daemon == "munged":
            return [find_program("munged"), "--foreground", "--force",
                    f"--key-file={home}/munge.key", f"--socket={home}/munge.sock",
                    f"--pid-file={home}/munged.pid", f"--seed-file={home}/munge.seed"]
        if daemon == "mariadb":
            return [find_program("mariadbd", "mysqld"), *self.database_options(),
                    f"--socket={home}/db.sock", f"--pid-file={home}/mariadb.pid",
                    f"--init-file={home}/grant.sql", "--loose-innodb-snapshot-isolation=OFF",
                    "--bind-address=127.0.0.1", f"--port={self.manifest()['ports'][daemon]}"]
        if daemon in ("slurmctld", "slurmdbd"):
            return [find_program(daemon), "-D"]
        return [find_program("slurmd"), "-D", "-N", daemon]

    def launch(self, daemon: str, *arguments: str) -> None:
        environment = self.environment()
        environment[MARKER] = f"{self.manifest()['token']}:{daemon}"
        with (self.home / "log" / f"{daemon}.out").open("w") as log:
            subprocess.run(["setsid", "--fork", *self.command(daemon), *arguments], check=True,
                           env=environment, cwd=str(self.home / "log"),
                           stdin=subprocess.DEVNULL, stdout=log, stderr=log)

    def listens(self, daemon: str) -> bool:
        if daemon == "munged":
            munge = self.run("munge", "--no-input", f"--socket={self.home}/munge.sock", check=False)
            return munge.returncode == 0
        if daemon == "slurmctld":
            # It opens its port before it has read its state, and may yet give up.
            return self.accepts(daemon) and self.run("sinfo", check=False).returncode == 0
        return self.accepts(daemon)

    def accepts(self, daemon: str) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.manifest()["ports"][daemon])) == 0

    def wait_for(self, daemon: str, ready: Callable[[], bool]) -> None:
        """Fails with the end of the daemon's output if it dies or takes too long."""
        began = time.monotonic()
        while not ready():
            waited = time.monotonic() - began
            if waited > START_LIMIT_S or (waited > 1 and not (self.pids(daemon) or ready())):
                output = (self.home / "log" / f"{daemon}.out").read_text(errors="replace")
                raise SandboxError("\n".join([f"{daemon} did not start:",
                                              *output.splitlines()[-10:]]))
            time.sleep(0.03)

    def start(self, daemon: str, *arguments: str) -> None:
        if not self.pids(daemon):
            self.launch(daemon, *arguments)
        self.wait_for(daemon, lambda: self.listens(daemon))

    def wait_for_nodes(self) -> None:
        """Until every slurmd has registered with the controller."""
        waiting = set(self.manifest()["workers"])

        def has_registered(node: str) -> bool:
            if node in waiting:
                report = self.run("scontrol", "-a", "-o", "show", "node", ",".join(waiting))
                waiting.difference_update(
                    line.split()[0].partition("=")[2] for line in report.stdout.splitlines()
                    if "SlurmdStartTime=" in line and "SlurmdStartTime=None" not in line)
            return node not in waiting

        for worker in sorted(waiting):
            self.wait_for(worker, lambda: has_registered(worker))

    def stop(self, daemon: str) -> None:
        """Lets it save its state, even if it was frozen."""
        pids = self.pids(daemon)
        processes.send(pids, signal.SIGTERM)
        processes.send(pids, signal.SIGCONT)
        deadline = time.monotonic() + STOP_LIMIT_S
        while self.pids(daemon) and time.monotonic() < deadline:
            time.sleep(0.03)
        processes.kill(lambda: self.pids(daemon))

    def kill(self) -> None:
        """Ends everything at once, for a sandbox that will not be started again."""
        processes.kill(self.all_pids)

    def down(self) -> None:
        try:
            for daemon in ("slurmctld", "slurmdbd", "mariadb"):
                self.stop(daemon)
        finally:
            self.kill()
