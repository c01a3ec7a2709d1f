# SPDX-License-Identifier: GPL-2.0-or-later
"""Runs the built sdeck, with a private home for each user.

    sdeck.export("jobs", "--all", user="alice")       # the parsed JSON
    sdeck.run("--export", "nonsense").returncode      # also .stdout and .stderr
    sdeck.run("--version", cluster=None)              # SLURM_CONF then names no file
    sdeck.export("nodes", cluster=make_cluster(...), env={"LANG": "C"})
    sdeck.home("alice") / ".config"                   # lasts for the test

The programs come from the build folder SDECK_BUILD, by default _build/test. A test fails if sdeck
or its agent made a sanitizer report or a GLib or GTK warning, or if an agent outlives sdeck.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from sandboxlib import processes, users

from .support import PATIENCE_S, ROOT, needs_root, wait_until

BUILD = ROOT / os.environ.get("SDECK_BUILD", "_build/test")
SHARED = object()
COMPLAINT = re.compile(r"(WARNING|CRITICAL|ERROR) \*\*|runtime error:|\w+Sanitizer")
LEAKS = re.compile(r"leaked in (\d+) allocation")


def install(folder):
    """Copies the programs to where every user can run them."""
    for name in ("sdeck", "sdeck-agent"):
        if not (BUILD / "src" / name).exists():
            pytest.fail(f"{BUILD}/src/{name} is not built; run build-aux/test", pytrace=False)
        Path(shutil.copy(BUILD / "src" / name, folder)).chmod(0o755)
    Path(shutil.copy(Path(__file__).with_name("leaks.supp"), folder)).chmod(0o644)


class Sdeck:
    def __init__(self, programs, folder, shared_cluster):
        self.programs, self.folder, self.shared_cluster = programs, folder, shared_cluster
        self.reports = folder / "reports"
        self.reports.mkdir()
        self.reports.chmod(0o1777)
        self.started = []
        self.tolerated_leaks = 0

    def home(self, user=None):
        if user:
            needs_root()
        path = self.folder / (user or "caller")
        path.mkdir(mode=0o700, exist_ok=True)
        if user in users.BY_NAME:
            os.chown(path, users.BY_NAME[user].uid, users.BY_NAME[user].gid)
        return path

    def environment(self, user=None, cluster=SHARED):
        home = self.home(user)
        cluster = self.shared_cluster() if cluster is SHARED else cluster
        log = f"log_path={self.reports}/sanitizer"
        return {
            **{name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH", "TZ")
               if name in os.environ},
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "XDG_CONFIG_DIRS": f"{self.folder}/site",
            "XDG_RUNTIME_DIR": str(home),
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "G_DEBUG": "fatal-warnings",
            "G_SLICE": "always-malloc",
            # nss_wrapper is loaded before the sanitizer, which cannot bear RTLD_DEEPBIND.
            "ASAN_OPTIONS": f"verify_asan_link_order=0:{log}",
            "NSS_WRAPPER_DISABLE_DEEPBIND": "1",
            "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:{log}",
            "LSAN_OPTIONS": f"suppressions={self.programs}/leaks.supp:print_suppressions=0"
                            + (":exitcode=0" if self.tolerated_leaks else ""),
            # Left unset, libslurm would look for the site's cluster.
            "SLURM_CONF": f"{self.folder}/missing/slurm.conf",
            **(cluster.variables() if cluster else {}),
        }

    def start(self, *arguments, user=None, cluster=SHARED, env=None, stdout=subprocess.DEVNULL):
        """Returns the Popen, whose .log is its stderr file. None in env removes a variable."""
        variables = self.environment(user, cluster) | (env or {})
        assert variables["SLURM_CONF"], "without SLURM_CONF a test could reach a site's cluster"
        command = [*(users.switch_to(user) if user else []), self.programs / "sdeck", *arguments]
        descriptor, log = tempfile.mkstemp(prefix="stderr.", dir=self.reports)
        with open(descriptor, "wb") as stderr:
            process = subprocess.Popen(
                command, cwd=self.home(user), stdin=subprocess.DEVNULL, stdout=stdout,
                stderr=stderr, encoding="utf-8",
                env={name: str(value) for name, value in variables.items() if value is not None})
        process.log = Path(log)
        self.started.append(process)
        return process

    def run(self, *arguments, **options):
        process = self.start(*arguments, stdout=subprocess.PIPE, **options)
        stdout, _ = process.communicate(timeout=2 * PATIENCE_S)
        return subprocess.CompletedProcess(
            process.args, process.returncode, stdout, process.log.read_text(errors="replace"))

    def export(self, page, *arguments, **options):
        result = self.run("--export", page, "--format", "json", *arguments, **options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def agents(self):
        """The process ids of this test's living agents."""
        return [process.pid for process in processes.snapshot()
                if process.name == "sdeck-agent"
                and f"XDG_CONFIG_DIRS={self.folder}/site" in process.environment]

    def is_complaint(self, report):
        leaks = LEAKS.search(report)
        return int(leaks[1]) > self.tolerated_leaks if leaks else bool(COMPLAINT.search(report))

    def finish(self):
        """Ends what still runs, and fails the test for anything that was reported."""
        try:
            for process in self.started:
                process.terminate()
                process.wait(PATIENCE_S)
            wait_until(lambda: not self.agents(), "the agents to end with sdeck")
        finally:
            for process in self.started:
                process.kill()
                process.wait()
            processes.kill(self.agents)
        texts = (path.read_text(errors="replace") for path in sorted(self.reports.iterdir()))
        if complaints := [text for text in texts if self.is_complaint(text)]:
            pytest.fail("\n".join(complaints), pytrace=False)
