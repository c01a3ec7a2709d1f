# SPDX-License-Identifier: GPL-2.0-or-later
"""Two real clusters on one slurmdbd, apart and as a federation."""

from harness import wait_equal


def names(sdeck, cluster, *arguments, page="jobs", **env):
    rows = sdeck.export(page, "--all", *arguments, cluster=cluster, env=env)
    return [row["name"] for row in rows]


def test_choosing_a_cluster(sdeck, two_clusters):
    north, south = two_clusters
    assert north.submit("-Jcold", script="true") == south.submit("-Jwarm", script="true")
    for arguments, env, name in [
        ([], {}, "cold"),
        (["-M", "south"], {}, "warm"),
        (["-Msouth"], {}, "warm"),
        (["--cluster", " South "], {"SLURM_CLUSTERS": "north"}, "warm"),
        ([], {"SLURM_CLUSTERS": "south"}, "warm"),
        ([], {"SLURM_CLUSTERS": "south,north"}, "cold"),
        ([], {"SLURM_CLUSTERS": "all"}, "cold"),
        (["--slurm-conf", south.home / "slurm.conf"], {"SLURM_CLUSTERS": "north"}, "warm"),
    ]:
        assert names(sdeck, north, *arguments, **env) == [name]
    wait_equal(lambda: names(sdeck, north, "-M", "south", page="history"), ["warm"])
    wait_equal(lambda: names(sdeck, north, page="history"), ["cold"])

    for name, status, words in [("west", 1, "no cluster “west”. The clusters are: north,south"),
                                ("north,south", 2, "one cluster at a time")]:
        result = sdeck.run("--export", "jobs", "-M", name, cluster=north)
        assert result.returncode == status and words in result.stderr

    north.stop("slurmctld")
    assert names(sdeck, north, "-M", "south") == ["warm"]


def test_another_cluster_needs_accounting(sdeck, make_cluster):
    alone = make_cluster()
    assert sdeck.export("nodes", "-M", "sandbox", cluster=alone)
    result = sdeck.run("--export", "nodes", "-M", "south", cluster=alone)
    assert result.returncode == 1 and "no accounting database" in result.stderr


def test_federation(sdeck, two_clusters):
    north, south = two_clusters
    south.submit("-H", "-Jbefore")
    north.federate(south)
    here = north.submit("-Mnorth", "-Jhere", "-wn1").split(";")[0]
    north.run("scontrol", "update", "nodename=n2", "state=drain", "reason=elsewhere")
    sent = north.submit("-Jsent", "-wn2", "-c2")
    both = north.submit("-Jboth", "--begin=now+1day")
    theirs = south.submit("-Msouth", "-Jtheirs", "--begin=now+1day").split(";")[0]
    wait_equal(lambda: south.out("squeue", "--local", "-htr", "-o%i"), sent)
    north.wait_for_state(here, "RUNNING")

    def jobs():
        return {job["id"]: job for job in sdeck.export("jobs", "--all", cluster=north)}

    assert sorted(jobs()) == sorted([here, sent, both, theirs]) == sorted(
        north.out("squeue", "--federation", "-ho", "%i").split())
    assert [jobs()[sent][key] for key in ("cluster", "state", "nodelist")] == [
        "south", "RUNNING", "south:n2"]
    [partition] = sdeck.export("partitions", "--filter", "name:a", cluster=north)
    assert (partition["running"], partition["pending"]) == (1, 1)
    assert "Switch to cluster south" in sdeck.run("--why", theirs, cluster=north).stdout

    south.stop("slurmctld")
    silent = jobs()
    assert (silent[sent]["state"], silent[here]["state"]) == ("UNKNOWN", "RUNNING")
