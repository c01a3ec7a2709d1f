# SPDX-License-Identifier: GPL-2.0-or-later
"""Carries out sdeck's actions without a display, through driver.c.

    act = Driver(sdeck, cluster)
    act("node-drain", hosts="n[1-2]", Reason="bad fan").outcomes    # {"n1": "done", ...}
    act("job-cancel", filter=f"id:{job}", whole=True, user="alice").command
    act("undo").refusal                                             # of the user's latest action
    with act.paused("job-cancel", filter="state:waiting") as report:
        ...                                       # happens between the preview and the sending

Capitalised arguments are what is typed into the form; the others are the driver's options.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile

from harness.support import PATIENCE_S, ROOT
from sandboxlib import users


class Report:
    """Has the members of the driver's JSON object."""

    mistake = None
    results = ()

    def __repr__(self):
        return repr(vars(self))

    @property
    def outcomes(self):
        return {result["target"]: result["outcome"] for result in self.results}

    @property
    def done(self):
        return set(self.outcomes.values()) == {"done"}

    @property
    def message(self):
        return "\n".join(result["message"] for result in self.results)


class Driver:
    def __init__(self, sdeck, cluster):
        self.sdeck, self.cluster = sdeck, cluster
        self.program = sdeck.programs / "sdeck-driver"
        if not self.program.exists():
            build = ROOT / os.environ.get("SDECK_BUILD", "_build/test")
            shutil.copy(build / "tests/driver/sdeck-driver", self.program)
            self.program.chmod(0o755)

    @contextlib.contextmanager
    def running(self, *words, user=None, **options):
        for name, value in options.items():
            word = name if name[0].isupper() else "--" + name.replace("_", "-")
            words += (word if value is True else f"{word}={value}",)
        with tempfile.NamedTemporaryFile(dir=self.sdeck.reports, delete=False) as stderr:
            process = subprocess.Popen(
                [*(users.switch_to(user) if user else []), self.program, *words],
                env=self.sdeck.environment(user, self.cluster), cwd=self.sdeck.home(user),
                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr)
        report = Report()
        with process:
            try:
                yield process, report
                vars(report).update(json.loads(process.communicate(timeout=2 * PATIENCE_S)[0]))
            finally:
                process.kill()

    def __call__(self, *words, **options):
        with self.running(*words, **options) as (_, report):
            return report

    @contextlib.contextmanager
    def paused(self, action, **options):
        with self.running(action, pause=True, **options) as (process, report):
            os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
            yield report
            process.send_signal(signal.SIGCONT)

    def done(self, action, **options):
        """Insists that the action is offered, and succeeds on every target."""
        __tracebackhide__ = True
        report = self(action, **options)
        assert report.done and not report.refusal, report
        return report

    def in_shell(self, action, **options):
        """Runs the equivalent command in place of the action."""
        __tracebackhide__ = True
        report = self(action, dry_run=True, **options)
        assert not report.mistake and report.command, report
        self.cluster.run("sh", "-ec", report.command, user=options.get("user"))
        return report
