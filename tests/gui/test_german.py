# SPDX-License-Identifier: GPL-2.0-or-later
"""In a real German locale, people get German, and programs get what they get anywhere."""

import json
import re
import subprocess

import pytest
from driver.dialogs import confirm, press, says, shows
from harness import wait_equal, wait_until
from harness.runner import BUILD
from harness.support import public_folder

# Pages with fractions or with words of sdeck's own, and those of their columns that stand still.
EXPORTS = {"jobs": "id,state,reason,where,memory,limit", "limits": "holder,subject,value",
           "partitions": "name,access,shapes,gpus_by_type", "room": "partition,where",
           "history": "id,state,exit,core_hours", "cluster": "section,name"}


@pytest.fixture(scope="module")
def german():
    with public_folder() as folder:
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"],
                       check=True)
        yield {"LANG": "de_DE.UTF-8", "LOCPATH": folder, "SDECK_LOCALE_DIR": BUILD / "po"}


@pytest.fixture
def a_limit(cluster):
    """The accounting database outlasts a test."""
    cluster.run("sacctmgr", "-i", "modify", "qos", "normal", "set", "MaxTRESPerUser=mem=1536G")
    yield
    cluster.run("sacctmgr", "-i", "modify", "qos", "normal", "set", "MaxTRESPerUser=mem=-1")


def test_the_command_line(sdeck, cluster, german, a_limit):
    def both(*arguments):
        results = [sdeck.run(*arguments, env=env) for env in ({}, german)]
        assert [result.returncode for result in results] == [0, 0], results
        return [result.stdout for result in results]

    failed = cluster.submit(script="sleep 1; exit 3", wait="FAILED")
    job = cluster.submit("-H", "--mem=1536M")
    options = {"room": ["--shape", "cpus=999"], "history": ["--filter", f"id:{failed} state:F"]}
    wait_until(lambda: sdeck.export("history", *options["history"]), "accounting")
    for number, (page, columns) in enumerate(EXPORTS.items()):
        english, translated = both("--export", page, "--columns", columns, *options.get(page, []),
                                   "--format", ("json", "csv")[number % 2])
        assert translated == english and english.count("\n") > 1, page

    table = both("--export", "jobs", "--filter", "state:waiting memory>1,4G memory<1.6G",
                 "--columns", "id,state,memory")[1]
    assert table.split() == ["Job", "Zustand", "Speicher", job, "Wartend", "1,5G"]
    assert both("--export", "partitions", "--filter", "name:a access:yes", "--columns",
                "access")[1].split()[-1] == "ja"
    assert "Slurm-Version" in both("--export", "cluster")[1]  # The agent words this.
    refused = sdeck.run("--export", "jobs", "--filter", "memory:1,5G", env=german)
    assert refused.returncode == 2 and "„1,5G“ kann ein Wert sein oder zwei" in refused.stderr

    english, translated = map(json.loads, both("--why", job, "--format", "json"))
    assert "zurückgehalten" in translated["summary"]
    assert translated | {key: english[key] for key in ("summary", "evidence")} == english
    assert {key for line in translated["evidence"] for key in line} == {"label", "text"}


def test_the_window(gui, sdeck, cluster, german):
    job = cluster.submit("-H", "--mem=100M")
    window = gui("--refresh", "1", "--filter", "state:waiting", env=german)
    shows(window, "Job", job, "Zustand", "Wartend")
    window.table().cell("Job", job).right_click()
    window.choose("Bearbeiten…")
    dialog = window.dialog()
    dialog.find("text", "Speicher pro Knoten").fill("1,5G")
    dialog.find("text", "Zeitlimit").fill("1,5h")
    says(dialog, r"1\.536 MiB")
    command = f"scontrol update JobId={job} TimeLimit=01:30:00 MinMemoryNode=1536"
    press(dialog, "Befehl kopieren")
    wait_equal(window.clipboard, command)
    confirm(window, "Speichern")
    assert cluster.show("job", job)["MinMemoryNode"] == "1.50G"
    [deed] = sdeck.export("journal")
    assert (deed["action"], deed["outcome"], deed["command"]) == ("job-edit", "done", command)

    window.open_tab("Partitionen")
    window.table().header("Zeitlimit").click()
    window.table().cell("Partition", "a")
    window.choose("Ansicht", "Spalten…")
    window.find("check box", "Knotentypen").click()
    window.key("Escape")
    wait_until(lambda: "Knotentypen" in window.table().titles(), "the column")
    window.key("ctrl+s")
    press(window.dialog(), "Exportieren")
    says(window, "exportiert")
    [exported] = [path.read_text() for path in sdeck.home().glob("*.csv")]
    assert sorted(exported.splitlines()) == sorted(sdeck.run(
        "--export", "partitions", "--format", "csv", "--columns", exported.split()[0]
    ).stdout.splitlines())

    assert window.close() == 0
    settings = (sdeck.home() / ".config/sdeck/settings.ini").read_text()
    assert re.search(r"sort=-?max_time", settings) and "shapes" in settings
    assert not re.search(r"Zeitlimit|Knoten|Partitionen", settings)
