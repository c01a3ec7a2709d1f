# SPDX-License-Identifier: GPL-2.0-or-later
"""The window follows a controller that changes, moves, forgets or hands over."""

import contextlib
import re

from driver.dialogs import confirm, press, says
from harness import wait_equal, wait_until
from harness.faults import requests, stopped
from sandboxlib import config, processes

TROUBLE = re.compile("keeps trying")


def edit_conf(cluster, pattern, replacement):
    path = cluster.home / "slurm.conf"
    path.write_text(re.sub(pattern, replacement, path.read_text(), count=1))


def cancel(window, job):
    window.table("Jobs").cell("Job", job).right_click()
    window.choose("Cancel…")
    confirm(window, "Cancel Job")


def test_reconfigured_with_more_and_fewer_nodes(gui, make_cluster):
    cluster = make_cluster(conf=["MessageTimeout=2", "NodeName=m[1-2] CPUs=2"])
    job = cluster.submit("-wn2", wait="RUNNING")
    window = gui("--page", "nodes", "--refresh", "1", cluster=cluster)
    table = window.table("Nodes")
    table.cell("Node", "m2").click()
    table.cell("Node", "n2").click(hold="ctrl")
    table.cell("Node", "n2").right_click()
    window.choose("Drain…")
    dialog = window.dialog()
    dialog.find("text", "Reason").fill("moved")
    with stopped(cluster, "slurmctld"):
        edit_conf(cluster, "NodeName=m2", "NodeName=a1")
        edit_conf(cluster, "NodeName=m1", "NodeName=a2")
    wait_equal(lambda: table.column("Node"), ["a1", "a2", "n1", "n2", "n3", "n4"])
    assert table.selected("Node") == ["n2"]
    says(dialog, "does not exist: m2")
    assert not dialog.find("push button", "Drain").has("sensitive")
    confirm(window, "Drain", Nodes="n2")
    assert cluster.out("sinfo", "-hR", "-o%N") == "n2"
    window.wait_for_text(rf"^{job} \(")

    window.open_tab("Partitions")
    edit_conf(cluster, "PartitionName=b", "PartitionName=new")
    cluster.run("scontrol", "reconfigure")
    wait_equal(lambda: window.table("Partitions").column("Partition"), ["a", "new"])


def test_controller_moves_to_another_port(gui, make_cluster):
    cluster = make_cluster(conf=["MessageTimeout=2"])
    first, second = cluster.submit("-H"), cluster.submit("-H")
    window = gui("--refresh", "1", cluster=cluster)
    cancel(window, first)
    with contextlib.ExitStack() as claims, stopped(cluster, "slurmctld"):
        port = str(config.free_ports(["new"], claims)["new"])
        old = str(cluster.manifest()["ports"]["slurmctld"])
        edit_conf(cluster, f"SlurmctldPort={old}", f"SlurmctldPort={port}")
        cluster.manifest_path.write_text(
            cluster.manifest_path.read_text().replace(f": {old}", f": {port}"))
    window.table("Jobs").cell("Job", cluster.submit("-H"))
    window.table("Jobs").cell("Job", second).right_click()
    window.choose("Cancel…")
    press(window.dialog(), "Cancel Job")
    says(window.dialog(), "^Not sent")
    confirm(window, "Cancel Job")
    assert cluster.states(second) == {"CANCELLED"}


def start_backup(cluster, monkeypatch):
    """Each controller has a host name and a loopback address of its own."""
    hosts, command = cluster.home / "hosts", cluster.command("slurmctld")
    hosts.write_text("127.0.0.1 slurmctld\n127.0.0.2 backup\n")
    monkeypatch.setattr(cluster, "command", lambda daemon: [
        "env", f"NSS_WRAPPER_HOSTNAME={daemon}", f"NSS_WRAPPER_HOSTS={hosts}", *command])
    with stopped(cluster, "slurmctld"):
        edit_conf(cluster, "SlurmctldHost=.*",
                  "SlurmctldHost=slurmctld(127.0.0.1)\nSlurmctldHost=backup(127.0.0.2)")
    # Or the backup would take the primary for an earlier self, and end it.
    (cluster.home / "slurmctld.pid").unlink()
    cluster.launch("backup")
    wait_until(lambda: cluster.run("scontrol", "ping", check=False).stdout.count("is UP") == 2)


def test_backup_takes_over_and_hands_back(gui, make_cluster, monkeypatch):
    cluster = make_cluster(conf=["MessageTimeout=2", "SlurmctldTimeout=4"])
    first, second = cluster.submit("-H"), cluster.submit("-H")
    start_backup(cluster, monkeypatch)
    window = gui("--refresh", "1", "--filter", "state:waiting", cluster=cluster)
    table = window.table("Jobs")
    table.cell("Job", second).right_click()
    window.choose("Tell Me When It Starts or Ends")

    processes.kill(lambda: cluster.pids("slurmctld"))
    third = wait_until(lambda: cluster.run("sbatch", "--parsable", "-H", "--wrap=true",
                                           check=False).stdout.strip())
    wait_equal(lambda: table.column("Job"), [first, second, third])
    assert not window.find_all("label", re.compile(f"Job {second} .*has "))
    cancel(window, first)
    assert requests(cluster, "REQUEST_KILL_JOB") == 1

    (cluster.home / "slurmctld.pid").unlink()
    cluster.start("slurmctld")
    fourth = cluster.submit("-H")
    wait_equal(lambda: table.column("Job"), [second, third, fourth])
    wait_equal(lambda: window.find_all("label", TROUBLE), [])
    cancel(window, third)
    assert cluster.states(third) == {"CANCELLED"}
