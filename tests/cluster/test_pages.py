# SPDX-License-Identifier: GPL-2.0-or-later
"""Reservations and the pages of the Cluster tab say what scontrol and sdiag say."""

import csv
import io
import re

import pytest
from harness import Cluster, wait_until
from harness.oracles import by, epoch, pick
from sandboxlib import users

PAGES = ["jobs", "nodes", "attention", "partitions", "reservations", "cluster", "rpcs", "config",
         "licenses", "burst_buffers", "room", "users", "journal"]


@pytest.fixture(scope="module")
def site():
    with Cluster.running(conf=["Licenses=matlab:10,ansys:2"]) as cluster:
        for words in (["reservationname=now", "starttime=now", "nodes=n4", "flags=maint"],
                      ["reservationname=later", "starttime=now+2days", "nodes=n[2-3]"]):
            cluster.run("scontrol", "create", "reservation", *words, "duration=90",
                        f"users={users.caller()}")
        cluster.submit("-L", "matlab:3", "-t5", wait="RUNNING")
        yield cluster


def settings_in(text):
    return dict(re.findall(r"^(\S+) *= (.*?) *$", text, re.MULTILINE))


@pytest.mark.parametrize("page", PAGES)
def test_page_has_the_same_rows_in_every_format(sdeck, site, page):
    def printed(form):
        result = sdeck.run("--export", page, "--format", form, cluster=site)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    # The first run adds its own kinds of request to those that are counted.
    printed("table")
    rows = sdeck.export(page, cluster=site)
    header, *lines = csv.reader(io.StringIO(printed("csv")))
    assert len(lines) == len(rows) == len(printed("table").splitlines()) - 1
    assert all(list(row) == header for row in rows)


def test_reservations_agree_with_scontrol(sdeck, site):
    rows = by("name", sdeck.export("reservations", cluster=site))
    assert list(rows) == ["now", "later"]
    for name, row in rows.items():
        shown = site.show("reservation", name)
        assert pick(row, "nodelist", "users", "state", "flags") \
            == pick(shown, "Nodes", "Users", "State", "Flags")
        assert pick(row, "start", "end", "duration", "nodes", "cores") == (
            epoch(shown["StartTime"]), epoch(shown["EndTime"]), 5400, int(shown["NodeCnt"]),
            int(shown["CoreCnt"]))
    wait_until(lambda: "MAINT" in site.show("node", "n4")["State"])
    node = by("name", sdeck.export("nodes", cluster=site))["n4"]
    assert node["cpus_free"] == 0 and "MAINTENANCE" in node["state"]


def test_licenses(sdeck, site):
    rows = sdeck.export("licenses", cluster=site)
    assert [pick(row, "name", "total", "used", "free") for row in rows] \
        == [("ansys", 2, 0, 2), ("matlab", 10, 3, 7)]


def test_config_has_every_setting_of_scontrol(sdeck, site):
    ours = {row["name"]: row["value"] for row in sdeck.export("config", cluster=site)}
    theirs = settings_in(site.out("scontrol", "show", "config"))
    assert len(theirs) > 100
    assert {name: ours.get(name) or "(null)" for name in theirs} \
        == {name: value or "(null)" for name, value in theirs.items()}


def test_config_includes_the_database(sdeck, cluster):
    ours = {row["name"]: row["value"] for row in sdeck.export("config")}
    theirs = settings_in(cluster.out("sacctmgr", "show", "config"))
    assert pick(ours, "DbdPort", "StorageType") == pick(theirs, "DbdPort", "StorageType")


def test_health_and_requests_agree_with_sdiag(sdeck, site):
    report = site.out("sdiag")
    health = {row["name"]: row["value"] for row in sdeck.export("cluster", cluster=site)}
    for name in ("Submitted", "Started"):
        assert health[name] == re.search(rf"Jobs {name.lower()}: *(\d+)", report)[1] == "1"
    assert site.out("sinfo", "--version").split()[-1] in " ".join(health.values())
    requests = by("name", sdeck.export("rpcs", cluster=site))
    for name in ("REQUEST_SUBMIT_BATCH_JOB", "REQUEST_CREATE_RESERVATION"):
        figures = re.search(rf"{name} .*count:(\d+) .*total_time:(\d+)", report).groups()
        assert pick(requests[name], "count", "total_us") == tuple(map(int, figures))
    assert requests[users.caller()]["count"] > 3
