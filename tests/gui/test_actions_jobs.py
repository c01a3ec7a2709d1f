# SPDX-License-Identifier: GPL-2.0-or-later
"""Actions on jobs, with real clicks."""

import re

from driver.dialogs import closed, confirm, dismiss, offered, press, says, scrolled_to, shows
from harness import wait_equal, wait_until

LATER = "--begin=now+1day"


def live(cluster):
    return sorted(cluster.out("squeue", "-rh", "-t", "pending,running", "-o", "%i").split())


def choose_on(window, job, label):
    window.table().cell("Job", job).right_click()
    window.choose(label)
    return window.dialog()


def test_ordinary_user(gui, cluster):
    first, second = (cluster.submit(LATER, user="alice") for _ in range(2))
    running = [cluster.submit(user="alice") for _ in range(2)]
    foreign = cluster.submit(LATER, user="bob")
    window = gui("--all", "--refresh", "1", user="alice")
    for job in running:
        shows(window, "Job", job, "State", "Running")
    window.table().cell("Job", foreign).right_click()
    items = offered(window)
    assert items["Cancel…  (not yours)"] is items["Suspend…  (operators only)"] is False

    choose_on(window, first, "Hold…")
    confirm(window, "Hold")
    assert cluster.show("job", first)["Reason"] == "JobHeldUser"
    shows(window, "Job", first, "Nodes or reason", "Held")
    choose_on(window, first, "Release…")
    confirm(window, "Release")
    assert cluster.show("job", first)["Priority"] != "0"

    choose_on(window, first, "Cancel…")
    window.key("Return")
    closed(window)
    assert first in live(cluster), "Enter must be harmless"
    window.choose("Jobs", "Cancel All My Waiting Jobs…")
    confirm(window, "Cancel Jobs")
    assert live(cluster) == [*running, foreign]
    later = cluster.submit(LATER, user="alice")
    window.table().cell("Job", later)
    window.choose("Jobs", "Cancel All My Running Jobs…")
    confirm(window, "Cancel Jobs")
    assert live(cluster) == [foreign, later]
    window.choose("Jobs", "Cancel All My Jobs…")
    confirm(window, "Cancel Job")
    assert live(cluster) == [foreign] and cluster.states(second) == {"CANCELLED"}


def test_targets_are_frozen_and_each_has_a_result(gui, cluster):
    jobs = [cluster.submit("-H") for _ in range(7)]
    window = gui("--refresh", "1", "--filter", "state:waiting")
    table = window.table()
    table.cell("Job", jobs[1]).right_click()
    cluster.run("scancel", jobs[0])
    wait_equal(lambda: table.column("Job"), jobs[1:])
    window.choose("Cancel…")
    says(window.dialog(), f"Cancel job {jobs[1]}")
    confirm(window, "Cancel Job")
    assert live(cluster) == jobs[2:]

    wait_equal(lambda: table.column("Job"), jobs[2:])
    dialog = choose_on(window, jobs[2], "Cancel…")
    cluster.run("scancel", jobs[2])
    wait_equal(lambda: table.column("Job"), jobs[3:])
    press(dialog, "Cancel Job")
    says(dialog, "Left alone: It has already ended")
    dismiss(window)
    assert live(cluster) == jobs[3:] and table.selected("Job") == []

    table.cell("Job", jobs[3]).click()
    table.cell("Job", jobs[5]).click(hold="shift")
    dialog = choose_on(window, jobs[4], "Cancel…")
    cluster.run("scancel", jobs[4])
    press(dialog, "Cancel Jobs")
    says(dialog, f"2 done, 1 left alone. {jobs[4]}: It has already ended")
    wait_equal(lambda: sorted(dialog.table("Results").column("Target")), jobs[3:6])
    assert live(cluster) == jobs[6:] and not dialog.find_all("push button", "Cancel Jobs")


def test_arrays_and_the_filter(gui, cluster):
    array = cluster.submit("-a1-5", "-Jsweep", wait="RUNNING")
    window = gui("--refresh", "1")
    window.choose("Jobs")
    assert not window.find("menu item", re.compile(r"Match.*\(needs a filter\)")).has("sensitive")
    window.key("Escape")
    window.find("text", "Filter").fill(f"id:{array}_5")
    choose_on(window, f"{array}_5", "Cancel…")
    confirm(window, "Cancel Job")
    assert live(cluster) == [f"{array}_{task}" for task in range(1, 5)]

    window.find("text", "Filter").fill(f"id:{array}_1")
    choose_on(window, f"{array}_1", "Cancel…")
    confirm(window, "Cancel Jobs", Tasks="2-3")
    assert live(cluster) == [f"{array}_1", f"{array}_4"]
    dialog = choose_on(window, f"{array}_1", "Cancel…")
    dialog.find("radio button", "The whole array").click()
    says(dialog, f"^scancel {array}$")
    confirm(window, "Cancel Jobs")
    assert live(cluster) == []

    kept = cluster.submit("-H", "-Jkept", user="bob")
    cluster.submit("-H", "-a1-11", "-Jstray", user="bob")
    window.find("text", "Filter").fill("stray")
    wait_equal(lambda: window.table().column("Name"), ["stray"])
    window.choose("Jobs", "Cancel All That Match the Filter…")
    dialog = window.dialog()
    says(dialog, "type 11")
    assert not dialog.find("push button", "Cancel Jobs").has("sensitive")
    confirm(window, "Cancel Jobs", Count="11")
    says(window, "^Cancel: 11 done$")
    assert live(cluster) == [kept]


def test_form(gui, cluster):
    job = cluster.submit("-H", "-Jold", "-t10", "--nice=5", user="alice")
    other = cluster.submit("-H", "--no-requeue", user="alice")
    window = gui("--refresh", "1", user="alice")
    dialog = choose_on(window, job, "Edit…")
    limit = dialog.find("text", "Time limit")
    wait_equal(lambda: limit.text, "00:10:00")
    dialog.find("text", "Memory per node").fill("1 GB")
    says(dialog, "^1,?024 MiB$")
    limit.fill("soon")
    says(dialog, "“soon” is not a duration")
    says(dialog, "mistake in “Time limit”")
    assert not dialog.find("push button", "Save").has("sensitive")
    limit.fill("90")
    says(dialog, "^1h 30m$")
    dialog.find("text", "Partition").fill("nowhere")
    press(dialog, "Save")
    says(dialog, "Refused: Invalid partition")
    assert limit.text == "90" and cluster.show("job", job)["TimeLimit"] == "00:10:00"
    limit.fill("5")
    confirm(window, "Save", Partition="a")
    says(window, "^The changes were saved$")
    saved = cluster.show("job", job)
    assert [saved[key] for key in ("TimeLimit", "MinMemoryNode", "Nice", "JobName")] == [
        "00:05:00", "1G", "5", "old"]

    window.table().cell("Job", other).click(hold="ctrl")
    dialog = choose_on(window, job, "Edit…")
    wait_equal(lambda: dialog.find("text", "Account").text, "physics")
    dialog.find(None, "More fields").click((30, 8))
    dialog.find("text", "Deadline").fill("2037-01-31 9am")
    says(dialog, "^Sat 31 Jan 2037, 09:00")
    dialog.find("text", "Deadline").fill("")
    dialog.find("text", "Nice").fill("7")
    dialog.find("label", "Nice").scroll(40)
    for expected in ("Requeue=1$", "Requeue=0$", "Nice=7$"):
        scrolled_to(dialog, "May be requeued").click()
        says(dialog, expected)
    box = dialog.box()
    assert box.y >= 0 and box.y + box.height <= 720
    confirm(window, "Save")
    records = [cluster.show("job", each) for each in (job, other)]
    assert [(record["Nice"], record["Requeue"]) for record in records] == [("7", "1"), ("7", "0")]


def test_progress_and_stop(gui, make_cluster):
    cluster = make_cluster(conf=["MessageTimeout=100"])
    cluster.run("sh", "-c", "for i in $(seq 260); do sbatch -H --wrap=true; done")
    window = gui("--refresh", "1", cluster=cluster)
    says(window, "260 jobs")
    window.choose("Jobs", "Cancel All My Jobs…")
    dialog = window.dialog()
    cluster.freeze("slurmctld")
    press(dialog, "Cancel Jobs")
    dialog.find("progress bar", "Progress")
    press(dialog, "Stop")
    wait_until(lambda: not dialog.find("push button", "Stop").has("sensitive"))
    cluster.thaw("slurmctld")
    says(dialog, "250 done, 10 not sent")
    assert len(live(cluster)) == 10
