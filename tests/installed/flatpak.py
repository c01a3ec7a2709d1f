# SPDX-License-Identifier: GPL-2.0-or-later
"""What build-aux/test-flatpak asks of the Flatpak in FLATPAK_USER_DIR, with a real agent."""

import json
import os
import shutil

import pytest
from gi.repository import Atspi
from harness import Window, wait_equal, wait_until
from harness.oracles import squeue
from harness.runner import BUILD
from harness.support import public_folder

# The file portal works only from there. The script has made that folder a private one.
USUAL = {"XDG_RUNTIME_DIR": "/run/user/0"}
LAUNCHER = """#!/bin/sh
export FLATPAK_USER_DIR='{}'
exec flatpak run --die-with-parent $PERMISSION org.sdeck.Sdeck "$@"
"""


def application_with(role):
    """AT-SPI knows only the process id of Flatpak's proxy, so this goes by the first window."""
    def children(node):
        return [node.get_child_at_index(index) for index in range(node.get_child_count())]

    return next((node for node in children(Atspi.get_desktop(0))
                 if [child.get_role_name() for child in children(node)][:1] == [role]), None)


def start_service(desktop, program, name, **variables):
    desktop.spawn(f"/usr/libexec/{program}", **variables)
    wait_until(lambda: f'"org.freedesktop.{name}"' in desktop.run(
        "dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
        "org.freedesktop.DBus.ListNames"), program)


@pytest.fixture(autouse=True)
def through_the_proxy(monkeypatch):
    monkeypatch.setattr(Window, "application", lambda self, role="frame": application_with(role))


@pytest.fixture(scope="session")
def programs():
    with public_folder() as folder:
        shutil.copy(BUILD / "src/sdeck-agent", folder)
        (folder / "sdeck").write_text(LAUNCHER.format(os.environ["FLATPAK_USER_DIR"]))
        (folder / "sdeck").chmod(0o755)
        yield folder


@pytest.fixture
def serve(sdeck, sshd):
    """Starts a server. The sandbox sees only ~/.ssh, so the client's files go there."""
    def start(**options):
        server, folder = sshd(**options), sdeck.home() / ".ssh"
        folder.mkdir()
        for name in ("key", "known_hosts"):
            shutil.copy(server.folder / name, folder)
        (folder / "config").write_text(
            (server.folder / "ssh_config").read_text().replace(str(server.folder), str(folder)))

    return start


@pytest.fixture
def job(cluster):
    return cluster.submit("-Jtrain", "-c2", user="alice", wait="RUNNING")


def test_export_over_ssh_agrees_with_squeue(sdeck, serve, cluster, job):
    serve()
    assert {row["id"]: {"name": row["name"], "state": row["state"]}
            for row in sdeck.export("jobs", "--ssh", "login", cluster=None)} \
        == squeue(cluster, name="%j", state="%T")


def test_window_asks_for_the_passphrase_and_shows_the_jobs(gui, serve, job):
    serve(passphrase="open sesame")
    window = gui("--ssh", "login", cluster=None, focused=False)
    question = Window.of_child(window, "dialog")
    question.find("password text").click()
    question.type("open sesame\r")
    wait_equal(lambda: window.table("Jobs").column("Job"), [job])


def test_an_export_leaves_the_sandbox(gui, sdeck, desktop, serve, job):
    for program, name in (("xdg-permission-store", "impl.portal.PermissionStore"),
                          ("xdg-document-portal", "portal.Documents"),
                          ("xdg-desktop-portal-gtk", "impl.portal.desktop.gtk"),
                          ("xdg-desktop-portal", "portal.Desktop")):
        start_service(desktop, program, name, GSETTINGS_BACKEND="memory", **USUAL)
    serve()
    window = gui("--ssh", "login", cluster=None, env=USUAL)
    wait_equal(lambda: window.table("Jobs").column("Job"), [job])
    window.choose("File", "Export as JSON…")
    path = sdeck.home() / "queue.json"
    wait_until(lambda: application_with("file chooser"), "the portal's file chooser")
    wait_equal(lambda: window.xdotool("getactivewindow", "getwindowname"), "Export\n")
    window.key("ctrl+a")
    window.type(f"{path}\r")
    window.wait_for_text("Exported 1 job")
    assert [row["id"] for row in json.loads(path.read_text())] == [job]


def test_the_hosts_agent_is_an_opt_in(sdeck, desktop, job):
    def export(**variables):
        return sdeck.run("--export", "jobs", "--all", "--format", "json", cluster=None,
                         env=desktop.variables | variables)

    profile = sdeck.environment() | {"PATH": f"{sdeck.programs}:/usr/bin"}
    (sdeck.home() / ".profile").write_text(f"PATH={profile['PATH']}\n")
    start_service(desktop, "flatpak-session-helper", "Flatpak", **profile | desktop.variables)

    refused = export()
    assert refused.returncode == 1 and "--talk-name=org.freedesktop.Flatpak" in refused.stderr
    allowed = export(PERMISSION="--talk-name=org.freedesktop.Flatpak")
    assert allowed.returncode == 0, allowed.stderr
    assert [row["id"] for row in json.loads(allowed.stdout)] == [job]
