# SPDX-License-Identifier: GPL-2.0-or-later
"""When --export cannot print a page it names the cause, in one line."""

import re

import pytest
from harness import Cluster
from harness.oracles import by, pick


@pytest.fixture(scope="module")
def site():
    conf = ["MessageTimeout=2", "PrivateData=jobs,nodes,usage,reservations"]
    with Cluster.running(conf=conf) as cluster:
        yield cluster


def complaint(sdeck, page="jobs", **options):
    result = sdeck.run("--export", page, **options)
    assert result.returncode > 0 and result.stdout == ""
    assert re.fullmatch(r"sdeck: .*\n", result.stderr)
    return result.stderr


def test_bad_configuration(sdeck, tmp_path):
    conf = tmp_path / "slurm.conf"
    assert "slurm.conf" in complaint(sdeck, cluster=None)
    conf.write_text("ClusterName=x\nSlurmctldHost=localhost(127.0.0.1)\nNoSuchKey=1\n")
    assert "NoSuchKey" in complaint(sdeck, cluster=None, env={"SLURM_CONF": conf})


@pytest.mark.parametrize("daemon, cause", [("munged", "munge"), ("slurmctld", "cannot be reached")])
def test_daemon_is_down(sdeck, site, daemon, cause):
    site.stop(daemon)
    try:
        assert cause in complaint(sdeck, cluster=site)
    finally:
        site.start(daemon)


def test_controller_hangs(sdeck, site):
    site.freeze("slurmctld")
    try:
        assert "does not answer" in complaint(sdeck, cluster=site)
    finally:
        site.thaw("slurmctld")


def test_private_data_is_called_restricted(sdeck, site):
    hers = site.submit("-H", user="alice")
    site.submit("-H", user="bob")
    alice = dict(user="alice", cluster=site)
    assert "restricted" in complaint(sdeck, "nodes", **alice)
    assert list(by("id", sdeck.export("jobs", "--all", **alice))) == [hers]
    assert "restricted" in sdeck.run("--export", "jobs", "--all", **alice).stderr
    partition = by("name", sdeck.export("partitions", **alice))["a"]
    assert pick(partition, "cpus", "cpus_free", "pending") == (12, None, None)
    assert by("name", sdeck.export("partitions", cluster=site))["a"]["pending"] == 2


def test_live_pages_work_without_the_database(sdeck, cluster):
    job = cluster.submit("-H", user="alice")
    cluster.stop("slurmdbd")
    try:
        assert list(by("id", sdeck.export("jobs", user="alice"))) == [job]
        assert "ClusterName" in [row["name"] for row in sdeck.export("config")]
    finally:
        cluster.start("slurmdbd")
