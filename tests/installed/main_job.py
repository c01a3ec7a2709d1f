# SPDX-License-Identifier: GPL-2.0-or-later
"""What build-aux/test-packages asks of the sdeck in SDECK_PREFIX.

It writes to that prefix and to the folder SDECK_SITE, so it belongs in a tree that is thrown away.
"""

import os
import shutil
import struct
from pathlib import Path

import pytest
from harness import wait_equal
from harness.oracles import squeue

PREFIX = Path(os.environ["SDECK_PREFIX"])


@pytest.fixture(scope="session")
def programs():
    return PREFIX / "bin"


@pytest.fixture
def site_file():
    path = Path(os.environ["SDECK_SITE"], "sdeck", "site.ini")
    path.parent.mkdir(parents=True)
    yield path
    shutil.rmtree(path.parent)


def test_window_and_export_show_what_squeue_does(cluster, sdeck, gui, site_file):
    site_file.write_text("[page jobs]\ncolumns=id,name,account\n")
    running = cluster.submit("-Jfirst", "-c2", user="alice", wait="RUNNING")
    cluster.submit("-Jsecond", "-H", user="bob")
    exported = {job["id"]: {column: str(job[column]) for column in ("user", "state", "cpus")}
                for job in sdeck.export("jobs", "--all", user="alice")}
    assert len(exported) == 2 and exported == squeue(cluster, user="%u", state="%T", cpus="%C")

    table = gui("--all", user="alice").table()
    wait_equal(lambda: sorted(table.column("Name")), ["first", "second"])
    assert running in table.column("Job")
    # Only the site file shows this column.
    assert sorted(table.column("Account")) == ["biology", "physics"]


def test_translations_are_read_from_the_prefix(sdeck):
    texts = [b"Print the version", b"Presi la version"]
    catalog = PREFIX / "share/locale/eo/LC_MESSAGES/sdeck.mo"
    catalog.parent.mkdir(parents=True, exist_ok=True)
    # The header of a catalogue with one message, and where its two texts are.
    catalog.write_bytes(struct.pack("=11I", 0x950412DE, 0, 1, 28, 36, 0, 0, len(texts[0]), 44,
                                    len(texts[1]), 45 + len(texts[0])) + b"\0".join([*texts, b""]))
    usage = sdeck.run("--help", cluster=None, env={"LANGUAGE": "eo"}).stdout
    catalog.unlink()
    assert "Presi la version" in usage
