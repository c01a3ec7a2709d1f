# SPDX-License-Identifier: GPL-2.0-or-later
"""File systems that hang or are full, damaged files, and files that two windows share."""

import contextlib
import re

import pytest
from driver.dialogs import confirm, says
from harness import Cluster, wait_equal, wait_until
from harness.faults import Faults, offspring, small_disk

STALL = re.compile(r"file system has not answered since \d\d:\d\d")


@pytest.fixture(scope="module")
def site():
    with Cluster.running() as cluster:
        yield cluster


def release(window, job):
    window.table("Jobs").cell("Job", job).right_click()
    window.choose("Release…")
    confirm(window, "Release")


def held(cluster):
    return cluster.submit("-H", "--begin=now+1day")


def test_output_on_a_file_system_that_hangs(gui, sdeck, site, tmp_path):
    hung, sound = (site.submit(f"-o{name}", script=f"echo {name}; sleep 600", wait="RUNNING")
                   for name in ("hung", "sound"))
    faults = Faults(tmp_path)
    window = gui("--refresh", "1", "--filter", f"id>={hung}", cluster=site, env=faults.variables)
    table = window.table("Jobs")
    table.cell("Job", hung).click()
    window.open_tab("Output")
    output = window.find("text", "Output")
    wait_equal(lambda: output.text, "hung\n")
    with faults.on("hung-files"):
        window.find("label", STALL)
        assert output.text == "hung\n"
        (site.work / "hung").write_text("hung\nno more\n")
    wait_equal(lambda: output.text, "hung\nno more\n")
    assert not window.find_all("label", STALL)

    with faults.on("hung-files"):
        window.find("label", STALL)
        table.cell("Job", sound).click()
        wait_equal(lambda: output.text, "sound\n")
        assert not window.find_all("label", STALL)

        site.run("scancel", hung)
        table.cell("Job", hung).click()
        wait_equal(lambda: table.cell("Job", hung, "State").text, "Cancelled")
        table.cell("Job", sound).click()
        wait_equal(lambda: output.text, "sound\n")
        table.cell("Job", hung).click()
        wait_equal(lambda: output.text, "")
        assert window.close() == 0
        wait_equal(lambda: offspring(sdeck), {})


def test_full_disk(gui, sdeck, site, tmp_path):
    first, second = held(site), held(site)
    with small_disk(tmp_path) as disk:
        env = {"XDG_CONFIG_HOME": disk, "XDG_STATE_HOME": disk}
        settings = disk / "sdeck/settings.ini"
        settings.parent.mkdir()
        settings.write_text("[sdeck]\nrefresh=1\n")
        with contextlib.suppress(OSError):
            (disk / "filler").write_bytes(bytes(1 << 20))
        window = gui("--filter", f"id>={first}", cluster=site, env=env)
        window.key("F9")
        says(window, "settings could not be saved.*No space left")
        assert settings.read_text() == "[sdeck]\nrefresh=1\n"
        release(window, first)
        says(window, "1 done. Could not write the journal.*No space left")
        assert site.show("job", first)["Priority"] != "0"

        (disk / "filler").unlink()
        release(window, second)
        assert window.close() == 0
        assert {"refresh=1", "map=false"} <= set(settings.read_text().split())
        assert [row["target"] for row in sdeck.export("journal", cluster=None, env=env)] == [second]


def test_damaged_journal_shows_the_rest(gui, sdeck, site):
    first, second = held(site), held(site)
    window = gui("--filter", f"id>={first}", cluster=site)
    release(window, first)
    with (sdeck.home() / ".local/state/sdeck/journal").open("ab") as journal:
        journal.write(bytes(4096) + b"\xff\n1 ('cut', 17")
    release(window, second)
    window.open_tab("Journal")
    wait_equal(lambda: sorted(window.table("Journal").column("Target"), key=int), [first, second])
    says(window, "2 lines of .*journal are damaged")


@pytest.mark.parametrize("text, words", [
    ("[map]\ncolour=load.", "“colour”.*“load.” is not one of .*load,"),
    ('[page jobs]\nsort="-name"', "“sort”.*no column"),
    ("[page jobs]\ncolumns=id, nmae", "“columns”.*no column “nmae”"),
])
def test_mistyped_setting_is_named(gui, sdeck, site, text, words):
    path = sdeck.home() / ".config/sdeck/settings.ini"
    path.parent.mkdir(parents=True)
    path.write_text(text)
    says(gui(cluster=site), words)


def test_two_windows_share_settings_and_journal(gui, sdeck, site):
    jobs = [held(site), held(site)]
    windows = [gui("--filter", f"id:{job}", cluster=site) for job in jobs]
    for window, job, key in reversed(list(zip(windows, jobs, ("F9", "F4")))):
        wait_until(lambda: window.frame.has("active"), "the focus")
        release(window, job)
        window.key(key)
        window.xdotool("getactivewindow", "windowminimize")
    for window in windows:
        window.process.terminate()
    assert [window.process.wait() for window in windows] == [0, 0]
    settings = (sdeck.home() / ".config/sdeck/settings.ini").read_text()
    assert {"map=false", "details=false"} <= set(settings.split())
    assert {row["target"] for row in sdeck.export("journal", cluster=None)} == set(jobs)
