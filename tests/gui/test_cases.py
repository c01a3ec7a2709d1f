# SPDX-License-Identifier: GPL-2.0-or-later
"""Those states of tests/cases.md that need a window, and that no other test comes by."""

import os

from harness import wait_equal


def test_where_output_is_and_why_there_is_none(gui, cluster):
    waiting = cluster.submit("-H")
    latin = cluster.submit("-J", b"caf\xe9", "-o%x.out", script="echo latin; sleep 600")
    (cluster.work / "cafeteria.out").write_text("another job's\n")
    (cluster.work / "logs").mkdir()
    patterned = cluster.submit("-a7", "-Jfit", "-ologs/%x-%A_%3a-%N-%%j.out",
                               script="echo patterned; sleep 600")
    default = cluster.submit("-a8", script="echo default; sleep 600")
    cluster.run("srun", "-Jterminal", "true")
    window = gui("--refresh", "1")
    table = window.table("Jobs")
    table.cell("Job", waiting).click()
    window.open_tab("Output")
    window.wait_for_text("has not started yet")
    table.cell("Name", "terminal").click()
    window.wait_for_text("writes to the terminal")
    output = window.find("text", "Output")
    for job, text in (latin, "latin"), (f"{patterned}_7", "patterned"), (f"{default}_8", "default"):
        table.cell("Job", job).click()
        wait_equal(lambda: output.text, f"{text}\n")

    log = cluster.work / f"slurm-{default}_8.out"
    for text in "new\n", "as long\n", "AS LONG\n":
        log.write_text(text)
        wait_equal(lambda: output.text, text)
    (cluster.work / "other").write_text("renamed over it\n")
    os.rename(cluster.work / "other", log)
    wait_equal(lambda: output.text, "renamed over it\n")
    table.cell("Job", f"{default}_8").click(hold="ctrl")
    window.wait_for_text("Select a row")
    assert "renamed over it\n" not in window.texts()


def test_what_the_summary_and_dialogs_say_of_odd_jobs(gui, cluster):
    asked = {cluster.submit("-H", *options): words for *options, words in [
        ("-c2", "--mem-per-cpu=100", r"200M of memory \(100M per CPU\)"),
        ("--gpus=3", "--mem-per-gpu=100", r"300M of memory \(100M per GPU\)"),
        ("--mem=0", "all of each node’s memory")]}
    later = cluster.submit("--begin=now+1hour", "-pa,b", "-J", "<b>&%s")
    window = gui()
    table = window.table("Jobs")
    window.find("push button", "4 waiting")
    for job, words in asked.items():
        table.cell("Job", job).click()
        window.wait_for_text(words)
    table.cell("Job", later).click()
    window.find("label", "Est. start")
    table.cell("Job", later).right_click()
    window.choose("Cancel…")
    wait_equal(lambda: window.dialog().table().column("Name"), ["<b>&%s"])
