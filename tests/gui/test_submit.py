# SPDX-License-Identifier: GPL-2.0-or-later
"""Submitting: from a template, a file or an earlier job, and what a refusal leaves."""

import os
import re

from driver.dialogs import closed, press, says, scrolled_to
from harness import wait_equal, wait_until


def open_editor(window):
    window.table("Jobs").click()
    window.key("ctrl+n")
    dialog = window.dialog()
    script = dialog.find("text", "Script")
    wait_until(lambda: "#SBATCH" in script.text, "the first template")
    return dialog, script


def append(window, script, text):
    script.click()
    window.key("ctrl+End")
    window.type(text.replace("\n", "\r"))
    wait_until(lambda: script.text.endswith(text))


def choose_file(window, path):
    chooser = window.dialog(re.compile("Script$"))
    window.key("ctrl+l", "ctrl+a")
    # It opens in the right folder. GTK's completion trips over a path that is typed this fast.
    window.type(path.name)
    wait_until(lambda: path.name in chooser.texts())
    window.key("Return")


def submit(window, dialog):
    press(dialog, "Submit")
    closed(window)
    return re.search(r"\d+", says(window, r"Submitted job \d+|Job \d+ \(.*\) has")).group()


def test_template_to_output_to_efficiency(gui, cluster, sdeck):
    window = gui("--refresh", "1", user="alice", env={"OWN_VARIABLE": "kept"})
    dialog, script = open_editor(window)
    press(dialog, "Template ▾")
    window.choose("OpenMP")
    wait_until(lambda: "--cpus-per-task=4" in script.text)
    says(dialog, "fits in partition a now")
    append(window, script, "env > seen; while [ ! -e done -o $SECONDS -lt 3 ]; do :; done\n")
    press(dialog, "Test")
    says(dialog, "to start at")
    assert not cluster.out("squeue", "-h")
    job = submit(window, dialog)

    wait_equal(lambda: window.table("Jobs").selected("Job"), [job])
    window.open_tab("Output")
    window.wait_for_text("4 threads on n")
    window.open_tab("Usage")
    window.wait_for_text(r"of 4 CPUs busy · .* of 2G of memory")
    seen = (sdeck.home("alice") / "seen").read_text()
    assert "OWN_VARIABLE=kept" in seen
    given = sdeck.environment("alice")
    assert [name for name in re.findall(r"(?m)^((?:GDK|GTK|SDECK|MALLOC|NO_AT)_\w+)=", seen)
            if name not in given and name not in window.desktop.variables] == []

    (sdeck.home("alice") / "done").touch()
    says(window, f"Job {job} .* has completed")
    window.open_tab("History")
    history = window.table("History")
    wait_until(lambda: "Completed" in history.cell("Job", job, "State").text)
    record = cluster.out("sacct", "-nP", "-j", job, "-oElapsedRaw,TotalCPU").split()[0]
    elapsed, minutes, seconds = map(float, re.split("[|:]", record))
    expected = 100 * int(60 * minutes + seconds + 0.5) / (4 * elapsed)
    shown = history.cell("Job", job, "CPU used").text
    assert abs(int(re.search(r"\d+", shown).group()) - expected) <= 1
    history.cell("Job", job).click()
    window.open_tab("Summary")
    last_line = f"4 threads on {cluster.out('sacct', '-nXP', '-j', job, '-oNodeList')}"
    wait_until(lambda: scrolled_to(window.find("page tab list", "Details"), last_line))
    says(window, "Copy as #SBATCH lines")


def test_refusal_keeps_the_text_and_closing_asks(gui, cluster):
    window = gui(user="alice")
    dialog, script = open_editor(window)
    text = "#!/bin/sh\n#SBATCH -p nowhere\necho '<b>&'\n"
    script.fill("")
    append(window, script, text)
    press(dialog, "Submit")
    says(dialog, "[Ii]nvalid partition")
    assert script.text == text
    press(dialog, "Close")
    press(window.find("alert"), "Keep Editing")
    assert window.dialog(re.compile("Submit")).find("text", "Script").text == text
    press(dialog, "Close")
    press(window.find("alert"), "Drop Them")
    closed(window)
    assert not cluster.out("squeue", "-h")


def test_file_with_windows_line_ends(gui, cluster, sdeck):
    path = sdeck.home("alice") / "from windows.sh"
    saved = b"\xef\xbb\xbf#!/bin/sh\r\n#SBATCH -J crlf\r\n#SBATCH -t 5\r\necho done > result\r\n"
    path.write_bytes(saved)
    window = gui(user="alice")
    dialog, script = open_editor(window)
    press(dialog, "Open…")
    choose_file(window, path)
    wait_until(lambda: "-J crlf" in script.text)
    cluster.wait_for_state(submit(window, dialog), "COMPLETED")
    assert (path.parent / "result").read_text() == "done\n"
    assert path.read_bytes() == saved


def test_saving_never_replaces_a_changed_file(gui, sdeck):
    path = sdeck.home("alice") / "mine.sh"
    window = gui(user="alice")
    dialog, script = open_editor(window)
    press(dialog, "Save")
    choose_file(window, path)
    says(dialog, "mine.sh")
    assert path.read_text() == script.text

    if os.geteuid() == 0:
        os.chown(path, -1, 0)
        path.chmod(0o660)
        append(window, script, "date\n")
        press(dialog, "Save")
        wait_until(lambda: path.read_text().endswith("date\n"))
        says(dialog, "mine.sh$")
        assert path.stat().st_mode & 0o777 == 0o600, "her own group must not gain access"

    path.write_text("from another editor\n")
    append(window, script, "true\n")
    press(dialog, "Save")
    says(dialog, "Something else has changed the file")
    assert path.read_text() == "from another editor\n"
    assert script.text.endswith("true\n")


def test_earlier_script_and_own_template(gui, cluster, sdeck):
    templates = sdeck.folder / "site/sdeck/templates"
    templates.mkdir(parents=True)
    (templates / "house.sh").write_text("#!/bin/sh\n#SBATCH -J house\n")
    first = cluster.submit("-H", user="alice", script="#SBATCH -J again\nsleep 601")
    window = gui(user="alice")
    window.table("Jobs").cell("Job", first).click()
    window.open_tab("Script")
    window.wait_for_text("sleep 601")
    press(window, "Edit and Submit Again…")
    second = submit(window, window.dialog())
    assert second != first
    assert cluster.show("job", second)["JobName"] == "again"

    dialog, script = open_editor(window)
    press(dialog, "Template ▾")
    window.choose(re.compile("(?i)house"))
    wait_until(lambda: "-J house" in script.text)
