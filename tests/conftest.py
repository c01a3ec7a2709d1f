# SPDX-License-Identifier: GPL-2.0-or-later
"""The fixtures. The modules of harness/ say how to use what they return."""

import contextlib
import os
import re

import pytest
from harness import Cluster, Sdeck, Window, runner
from harness.desktop import Desktop
from harness.sshd import Sshd
from harness.support import ROOT, public_folder
from sandboxlib.folder import SLURM_VARIABLES


def pytest_configure():
    """Even a command that a test runs without the harness must not reach a site's cluster."""
    for name in [name for name in os.environ if name.startswith(SLURM_VARIABLES)]:
        del os.environ[name]
    os.environ["SLURM_CONF"] = os.devnull
    # Other users must be able to read what a test writes for them.
    os.umask(0o022)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """Saves the screen of a failed GUI test, and lists its widgets."""
    report = (yield).get_result()
    windows = getattr(item, "windows", [])
    if report.when == "call" and report.failed and windows:
        path = ROOT / "_build" / "failures" / (re.sub(r"\W", "_", item.name) + ".png")
        with contextlib.suppress(LookupError, OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            windows[-1].screenshot(path)
            report.sections.append((f"widgets, as in {path}", windows[-1].dump()))


@pytest.fixture(scope="session")
def shared_cluster():
    with Cluster.running(accounting=True) as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    """The session's cluster, with accounting, as good as new."""
    shared_cluster.reset()
    return shared_cluster


@pytest.fixture
def make_cluster():
    """make_cluster(conf=[LINE], accounting=False, nodes=[NAMES], files={NAME: TEXT}, name=...)

    These are the options of build-aux/sandbox; beside=CLUSTER shares its slurmdbd. The cluster
    lasts for the test.
    """
    with contextlib.ExitStack() as stack:
        yield lambda **options: stack.enter_context(Cluster.running(**options))


@pytest.fixture
def two_clusters(make_cluster):
    """Clusters north and south, on one slurmdbd. Their job ids both start at 1."""
    north = make_cluster(name="north", accounting=True)
    return north, make_cluster(name="south", beside=north)


@pytest.fixture(scope="session")
def programs():
    with public_folder() as folder:
        runner.install(folder)
        yield folder


@pytest.fixture
def sdeck(programs, request):
    with public_folder() as folder:
        program = Sdeck(programs, folder, lambda: request.getfixturevalue("cluster"))
        yield program
        program.finish()


@pytest.fixture
def sshd(sdeck):
    """sshd(cluster=..., env={}, shell=PATH, passphrase=TEXT) starts a server for the test."""
    with contextlib.ExitStack() as stack:
        def start(cluster=runner.SHARED, env=None, **options):
            variables = sdeck.environment(cluster=cluster)
            variables["PATH"] = f"{sdeck.programs}:{variables['PATH']}"
            return stack.enter_context(Sshd.running(variables | (env or {}), **options))

        yield start


@pytest.fixture(scope="session")
def desktop():
    with Desktop.running() as running:
        yield running


@pytest.fixture
def gui(desktop, sdeck, request):
    """gui(*arguments, user=None, cluster=..., env={}) starts sdeck and returns its Window."""
    request.node.windows = []
    # GTK loses a block or two in popovers, submenus and the file chooser. Naming them in leaks.supp
    # would take full stacks (fast_unwind_on_malloc=0), which double the time of these tests.
    sdeck.tolerated_leaks = 4

    def start(*arguments, env=None, focused=True, **options):
        process = sdeck.start(*arguments, env=desktop.variables | (env or {}), **options)
        request.node.windows.append(Window(desktop, process, focused))
        return request.node.windows[-1]

    # Where the last test left the pointer, a tooltip could open.
    desktop.run("xdotool", "mousemove", 1279, 719)
    return start
