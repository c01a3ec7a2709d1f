# SPDX-License-Identifier: GPL-2.0-or-later
"""Following a running job: its output, its processes, and word of its end."""

import os

from driver.dialogs import press, says
from harness import wait_equal, wait_until
from harness.gui import Atspi


def open_job(gui, job, tab, **options):
    window = gui("--refresh", "1", user="alice", **options)
    window.table("Jobs").cell("Job", job).click()
    window.open_tab(tab)
    return window


def ends_in_sight(view):
    last = Atspi.Text.get_character_extents(view.node, len(view.text) - 1, Atspi.CoordType.SCREEN)
    return view.box().y <= last.y < view.box().y + view.box().height


def test_output_follows_grows_and_is_replaced(gui, cluster):
    job = cluster.submit("-Jfit", "-o%x-%j.out", "-e%x.err", user="alice", wait="RUNNING",
                         script=r"printf '\033[32mgreen\033[0m\n10%%\r90%%'; echo oops >&2;"
                                "sleep 600")
    log = cluster.work / f"fit-{job}.out"
    window = open_job(gui, job, "Output")
    window.wait_for_text("green\n90%")
    output = window.find("text", "Output")
    with log.open("ab") as file:
        file.write(b"\r100%\n<b>\xff\n")
    wait_equal(lambda: output.text, "green\n100%\n<b>\N{REPLACEMENT CHARACTER}\n")

    log.unlink()
    window.wait_for_text("No such file")
    log.write_text("anew\n")
    wait_equal(lambda: output.text, "anew\n")
    log.chmod(0)
    window.wait_for_text("Permission denied")
    log.unlink()
    os.mkfifo(log)
    window.wait_for_text("not a regular file")

    # A wide message must not take the clicks that are meant for the controls above it.
    window.find("text", "File").fill(str(cluster.work / ("wide" * 30)))
    window.key("Return")
    window.wait_for_text("No such file")
    window.find("check box", "Errors").click()
    wait_equal(lambda: output.text, "oops\n")


def test_huge_output_opens_at_its_end(gui, cluster):
    job = cluster.submit("-ohuge.out", user="alice", wait="RUNNING", script="echo up; sleep 600")
    log = cluster.work / "huge.out"
    wait_until(lambda: log.exists() and log.read_text())
    with log.open("r+b") as file:
        file.seek(20 << 30)
        file.write(b"".join(b"\nstep %d" % step for step in range(40000)))
    window = open_job(gui, job, "Output")
    output = window.find("text", "Output")
    wait_until(lambda: output.text.endswith("step 39999"))
    wait_until(lambda: ends_in_sight(output), "the last line to be in sight")
    first = len(output.text.splitlines())
    press(window, "Earlier Text")
    wait_until(lambda: len(output.text.splitlines()) > first)
    lines = output.text.splitlines()
    assert lines == [f"step {step}" for step in range(40000 - len(lines), 40000)]
    log.unlink()


def test_processes_and_terminal(gui, cluster, sdeck):
    job = cluster.submit("-wn2", user="alice", wait="RUNNING", script="sleep 602")
    terminal = sdeck.home("alice") / "terminal"
    terminal.write_text('#!/bin/sh\necho "$@" > "$0.called"\n')
    terminal.chmod(0o755)
    window = open_job(gui, job, "Processes", env={"TERMINAL": terminal})
    press(window, "List Processes")
    window.wait_for_text("sleep 602")
    press(window, "Open a Terminal on This Node")
    called = terminal.with_suffix(".called")
    wait_until(lambda: called.exists()
               and f"/srun --overlap --jobid={job} --nodelist='n2' " in called.read_text())


def test_watched_job_and_site_link(gui, cluster, sdeck):
    site = sdeck.folder / "site/sdeck/site.ini"
    site.parent.mkdir(parents=True)
    site.write_text("[sdeck]\nlinks=Dashboards https://example.org/d?job={job}\n")
    job = cluster.submit("-H", "-Jwatched", user="alice",
                         script="until [ -e stop$SLURM_JOB_ID ]; do sleep 0.1; done; exit 3")
    window = gui("--refresh", "1", user="alice")
    window.table("Jobs").cell("Job", job).right_click()
    window.choose("Tell Me When It Starts or Ends")
    cluster.run("scontrol", "release", job)
    says(window, rf"Job {job} \(watched\) has started")
    says(window, "Dashboards")
    (cluster.work / f"stop{job}").touch()
    says(window, rf"Job {job} \(watched\) has ended: [Ff]ailed")


def test_past_events_of_a_node(gui, cluster):
    cluster.run("scontrol", "update", "nodename=n3", "state=drain", "reason=loose <cable>")
    wait_until(lambda: "loose" in cluster.out("sacctmgr", "-nP", "show", "event", "nodes=n3"))
    cluster.run("scontrol", "update", "nodename=n3", "state=resume")
    window = gui("--page", "nodes")
    window.table("Nodes").cell("Node", "n3").click()
    window.open_tab("Events")
    window.table("Events").cell("Reason", "loose <cable>")
