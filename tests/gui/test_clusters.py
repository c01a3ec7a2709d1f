# SPDX-License-Identifier: GPL-2.0-or-later
"""Switching between two real clusters, on which the same job id means different jobs."""

from driver.dialogs import closed, confirm, dismiss, press, says, shows
from harness import wait_equal, wait_until


def switch(window, name, button="Switch"):
    window.find("push button", "Switch Cluster").click()
    dialog = window.dialog()
    dialog.table("Clusters").cell("Cluster", name).click()
    press(dialog, button)
    wait_until(lambda: window.follow(f"{name} — sdeck"), f"a window on {name}")


def test_actions_go_where_their_target_was_picked(gui, sdeck, two_clusters):
    north, south = two_clusters
    job = north.submit("-Jcold", "--begin=now+1day")
    assert south.submit("-Jwarm", "--begin=now+1day") == job
    window = gui("--refresh", "1", cluster=north)
    shows(window, "Job", job, "Name", "cold")

    switch(window, "south")
    shows(window, "Job", job, "Name", "warm")
    wait_equal(window.titles, ["south — sdeck"])
    window.table().cell("Job", job).right_click()
    window.choose("Hold…")
    assert window.dialog().name == "Hold — south"
    says(window.dialog(), f"^env SLURM_CLUSTERS=south scontrol u?hold {job}$")
    confirm(window, "Hold")
    assert [cluster.show("job", job)["Priority"] == "0" for cluster in two_clusters] == [
        False, True]

    window.key("ctrl+n")
    dialog = window.dialog("Submit a Job — south")
    wait_until(lambda: "#SBATCH" in dialog.find("text", "Script").text, "the first template")
    press(dialog, "Submit")
    closed(window)
    assert [len(cluster.out("squeue", "-h", "-tall").splitlines()) for cluster in two_clusters] == [
        1, 2]

    running = south.submit(script="sleep 603", wait="RUNNING")
    window.filter().fill(f"id:{running}")
    shows(window, "Job", running, "State", "Running")
    window.table().cell("Job", running).click()
    window.open_tab("Usage")
    window.wait_for_text("only on the cluster of its slurm.conf")
    window.open_tab("Processes")
    press(window, "List Processes")
    window.wait_for_text("sleep 603")

    switch(window, "north", "New Window")
    shows(window, "Job", job, "Name", "cold")
    assert sorted(window.titles()) == ["north — sdeck", "south — sdeck"]
    [deed] = sdeck.export("journal", cluster=None)
    assert deed["cluster"] == "south"


def test_commands_are_not_misled_by_the_users_variable(gui, sdeck, two_clusters):
    north, _ = two_clusters
    job = north.submit("-Jcold", wait="RUNNING")
    terminal = sdeck.home() / "terminal"
    terminal.write_text('#!/bin/sh\nshift; SHELL=/usr/bin/env "$@" > "$0.out" 2>&1\n')
    terminal.chmod(0o755)
    window = gui("-M", "north", cluster=north,
                 env={"SLURM_CLUSTERS": "south", "TERMINAL": terminal})
    window.table().cell("Job", job).click()
    window.open_tab("Processes")
    press(window, "Open a Terminal on This Node")
    out = terminal.with_suffix(".out")
    wait_until(lambda: out.exists() and "SLURM_STEP_ID=0" in out.read_text(), "a step on north")
    window.table().cell("Job", job).right_click()
    window.choose("Cancel…")
    says(window.dialog(), f"^env -u SLURM_CLUSTERS scancel .*{job}$")
    dismiss(window)


def test_another_slurm_conf_is_remembered(gui, sdeck, cluster, make_cluster):
    other = make_cluster(name="other")
    window = gui("--page", "nodes")
    window.table().cell("Node", "n1").click()
    window.key("ctrl+k")
    dialog = window.dialog()
    dialog.find("text", "slurm.conf").fill("slurm.conf")
    press(dialog, "Switch")
    says(dialog, "not a whole path")
    dialog.find("text", "slurm.conf").fill(str(other.home / "slurm.conf"))
    press(dialog, "Switch")
    wait_until(lambda: window.follow("other — sdeck"))
    settings = sdeck.home() / ".config/sdeck/settings.ini"
    wait_until(lambda: settings.exists() and str(other.home) in settings.read_text())
    window.key("ctrl+k")
    press(window.dialog(), "Forget")
    wait_until(lambda: str(other.home) not in settings.read_text())
    dismiss(window)


def test_siblings_job_is_shown_and_cancelled(gui, two_clusters):
    north, south = two_clusters
    north.federate(south)
    job = north.submit("-Msouth", "-Jsent", "-wn2").split(";")[0]
    south.wait_for_state(job, "RUNNING")
    other = north.submit("-Msouth", "-wn3").split(";")[0]
    window = gui("--refresh", "1", cluster=north)
    shows(window, "Job", job, "Nodes or reason", "south:n2")
    window.table().cell("Job", job).click()
    window.open_tab("Script")
    window.wait_for_text("sleep 600")
    window.table().cell("Job", job).right_click()
    window.choose("Cancel…")
    confirm(window, "Cancel Job")
    south.wait_for_state(job, "CANCELLED")

    shows(window, "Job", other, "State", "Running")
    south.stop("slurmctld")
    shows(window, "Job", other, "State", "(?i)unknown")
