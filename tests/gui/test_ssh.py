# SPDX-License-Identifier: GPL-2.0-or-later
"""The window on a machine without Slurm, with its agent behind a real sshd."""

import contextlib
import re
import signal
from pathlib import Path

from driver.dialogs import closed, confirm, offered, press, says, shows
from harness import wait_equal, wait_until
from harness.gui import Window
from sandboxlib import processes


def connect(gui, server, **env):
    return gui("--ssh", "login", "--refresh", "1", cluster=None, env=server.variables | env,
               focused=server.known_hosts.exists())


def own_processes(sdeck):
    return [process for process in processes.snapshot()
            if f"HOME={sdeck.home()}" in process.environment]


def question(sdeck, window, words):
    """ssh asks through a second sdeck."""
    def asks(pid):
        with contextlib.suppress(OSError):
            return words in Path(f"/proc/{pid}/cmdline").read_text()

    def find():
        return [process.pid for process in own_processes(sdeck)
                if "SDECK_ASKPASS=login" in process.environment and process.name == "sdeck"
                and asks(process.pid)]

    return Window.of_child(window, wait_until(find, f"a question about {words}")[0])


def test_a_jobs_life_with_one_login(gui, sdeck, sshd, cluster):
    foreign = cluster.submit("-H", user="bob")
    site = sdeck.folder / "theirs/sdeck"
    (site / "templates").mkdir(parents=True)
    (site / "site.ini").write_text("[sdeck]\nlinks=Charts https://example.org/{job}\n")
    (site / "templates/Theirs.sh").write_text("#!/bin/sh\necho from $USER\nsleep 600\n")
    terminal = sdeck.home() / "terminal"
    terminal.write_text('#!/bin/sh\nshift\necho hostname exit | tr " " "\\n" | "$@" > "$0.out"\n')
    terminal.chmod(0o755)
    server = sshd(env={"XDG_CONFIG_DIRS": site.parent})
    window = connect(gui, server, TERMINAL=terminal)
    wait_equal(lambda: window.title, "sandbox via login — sdeck")
    assert window.table("Jobs").row_count() == 0

    window.table("Jobs").click()
    window.key("ctrl+n")
    dialog = window.dialog()
    press(dialog, "Template ▾")
    window.choose("Theirs")
    wait_until(lambda: "echo from" in dialog.find("text", "Script").text)
    press(dialog, "Save")
    press(window.dialog("Save the Script"), "Save")
    says(dialog, re.escape(str(server.home / "job.sh")))
    assert "echo from" in (server.home / "job.sh").read_text()
    press(dialog, "Submit")
    closed(window)
    job = cluster.out("squeue", "-hu", "alice", "-o", "%i")
    assert cluster.show("job", job)["WorkDir"] == str(server.home)
    shows(window, "Job", job, "State", "Running")
    window.table().cell("Job", job).click()
    window.open_tab("Summary")
    window.wait_for_text("Charts")
    window.open_tab("Output")
    window.wait_for_text("from alice")
    window.open_tab("Processes")
    press(window, "List Processes")
    window.wait_for_text("sleep 600")

    window.find(None, "Everyone").click()
    window.filter().fill("id>0")
    window.table().cell("Job", foreign).right_click()
    assert offered(window)["Cancel…  (not yours)"] is False
    assert server.logins() == 1

    window.table().cell("Job", job).click()
    window.open_tab("Processes")
    steps = len(cluster.out("sacct", "-nj", job).splitlines())
    press(window, "Open a Terminal on This Node")
    wait_until(lambda: len(cluster.out("sacct", "-nj", job).splitlines()) > steps, "a new step")
    window.table().cell("Job", job).right_click()
    window.choose("Cancel…")
    confirm(window, "Cancel Job")
    window.open_tab("History")
    shows(window, "Job", job, "State", "Cancelled")
    assert server.logins() == 2
    assert "clusters=login" in (sdeck.home() / ".config/sdeck/settings.ini").read_text()


def test_dropped_link_keeps_the_data_and_repeats_nothing(gui, sdeck, sshd, cluster):
    job = cluster.submit("--begin=now+1day", user="alice")
    server = sshd()
    window = connect(gui, server)
    window.table().cell("Job", job).right_click()
    window.choose("Cancel…")
    dialog = window.dialog()
    wait_until(lambda: dialog.find("push button", "Cancel Job").has("sensitive"))
    # The request then waits in the connection, and is lost with it.
    processes.send(server.sessions(), signal.SIGSTOP)
    press(dialog, "Cancel Job")
    says(window, "The controller, or the link to login, is slow")
    processes.kill(server.sessions)
    server.stop()
    says(window, r"Could not log in to login: .*Connection refused\. Showing data from .* old")
    assert window.table().column("Job") == [job]

    later = cluster.submit("-H", user="alice")
    server.start()
    wait_equal(lambda: sorted(window.table().column("Job")), [job, later])
    assert cluster.states(job) == {"PENDING"}
    [deed] = sdeck.export("journal", cluster=None)
    assert deed["outcome"] in ("unknown", "not_sent")

    window.process.kill()
    wait_until(lambda: not own_processes(sdeck) and not server.sessions(), "all to end with sdeck")


def test_questions_are_asked_once_and_not_again_after_a_refusal(gui, sdeck, sshd, cluster):
    job = cluster.submit("-H", user="alice")
    server = sshd(passphrase="open sesame")
    server.known_hosts.unlink()
    window = connect(gui, server)
    press(question(sdeck, window, "fingerprint"), "Yes")
    asking = question(sdeck, window, "passphrase")
    asking.find("password text").click()
    asking.type("open sesame\r")
    window.table().cell("Job", job).click()
    window.open_tab("Script")
    window.wait_for_text("sleep 600")
    assert server.logins() == 1

    server.drop()
    press(question(sdeck, window, "passphrase"), "Cancel")
    says(window, r"The login to login was cancelled\. Showing data from .* Choose Try Now")
    connections = server.log.read_text().count("\n")
    ages = set()
    wait_until(lambda: ages.add(says(window, "was cancelled")) or len(ages) > 1, "another poll")
    assert server.log.read_text().count("\n") == connections

    press(window, "Try Now")
    question(sdeck, window, "passphrase")
    window.process.kill()
    wait_until(lambda: not own_processes(sdeck), "ssh and its question to end with sdeck")
