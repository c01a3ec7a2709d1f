# SPDX-License-Identifier: GPL-2.0-or-later
"""The details pane: a summary with links, the steps, and all that scontrol shows."""

import re

from harness import wait_equal, wait_until

# These change between two looks.
MOVING = {"RunTime", "LastSchedEval", "CPULoad", "FreeMem", "LastBusyTime", "Scheduler"}
# Slurm's many words for "not set", which sdeck leaves blank.
UNSET = {"(null)", "N/A", "None", "Unknown", "*", ""}


def all_fields(window, key, value):
    """Read through the clipboard, once the field that names the object has arrived."""
    window.open_tab("All fields")
    table = window.table("All fields")
    wait_equal(lambda: (table.at(0, 0).text, table.at(0, 1).text), (key, value))
    table.at(0, 0).click()
    window.key("ctrl+a", "ctrl+c")
    wait_until(lambda: f"{key}\t{value}\n" in window.clipboard())
    return dict(line.split("\t") for line in window.clipboard().splitlines())


def differences(ours, theirs):
    def plain(value):
        return "" if value in UNSET else value

    # Newer releases have split TRES in two and dropped Power, and sdeck follows them.
    ours = {"TRES": ours.get("AllocTRES") or ours.get("ReqTRES"), "Power": "", **ours}
    return {name: (ours.get(name), value) for name, value in theirs.items()
            if name not in ours or (name not in MOVING and plain(ours[name]) != plain(value))}


def test_summary_links_and_steps(gui, cluster):
    job = cluster.submit("--comment=<b>&%s", "-wn2", "-t30", script="srun -Jsolve sleep 600",
                         wait="RUNNING")
    cluster.submit("-wn3", wait="RUNNING")
    window = gui("--refresh", "1")
    window.table("Jobs").cell("Job", job).click()
    window.find("label", "<b>&%s")
    window.open_tab("Steps")
    steps = window.table("Steps")
    wait_equal(lambda: sorted(steps.column("Step")), [f"{job}.0", f"{job}.batch"])
    assert steps.cell("Step", f"{job}.0", "Name").text == "solve"

    window.open_tab("Summary")
    details = window.find("page tab list", "Details")
    details.find("label", "n2").click_link("n2")
    wait_equal(lambda: window.table("Nodes").column("Node"), ["n2"])
    details.find("label", re.compile(job)).click_link(job)
    wait_equal(lambda: window.table("Jobs").column("Job"), [job])
    details.find("label", "a").click_link("a")
    details.find("label", re.compile("2 running")).click_link("2 running")
    wait_equal(window.table("Jobs").row_count, 2)


def test_all_fields_are_those_of_scontrol(gui, cluster):
    running = cluster.submit("-Jtwo words", "--gres=gpu:t4:1", "-c2", "-t30", "--comment=x=1 y",
                             "--mail-type=END", "--mem=1G", wait="RUNNING")
    waiting = cluster.submit("-H", "-N1-2", "--nice=5", f"-dafterok:{running}", "-a1-9%2",
                             "--switches=1@10")
    cluster.run("scontrol", "update", "nodename=n1", "comment=rack 4, x=1")
    cluster.run("scontrol", "update", "nodename=n1", "state=drain", "reason=bad fan")
    window = gui()
    found = {}
    for page, kind, key, name in (("Jobs", "Job", "JobId", running),
                                  ("Jobs", "Job", "JobId", waiting),
                                  ("Nodes", "Node", "NodeName", "n1"),
                                  ("Partitions", "Partition", "PartitionName", "b")):
        window.open_tab(page)
        window.table(page).cell(kind, re.compile(f"^{name}")).click()
        found[name] = differences(all_fields(window, key, name), cluster.show(kind.lower(), name))
    assert found == dict.fromkeys(found, {})

    window.find("text", "Search the fields").fill("totalcpu")
    wait_equal(window.table("All fields").rows, [{"Field": "TotalCPUs", "Value": "12"}])


def test_open_node_is_deleted(gui, make_cluster):
    cluster = make_cluster(conf=["MaxNodeCount=16", "NodeName=f1 State=FUTURE"])
    job = cluster.submit("-wn4", "-pb", wait="RUNNING")
    cluster.run("scontrol", "create", "nodename=d1", "cpus=3", "state=future", "nodeaddr=127.0.0.1")
    cluster.run("scontrol", "update", "nodename=d1", "state=resume")
    window = gui("--page", "nodes", "--refresh", "1", "--all", cluster=cluster)
    table = window.table("Nodes")
    table.cell("Node", "d1").click()
    assert all_fields(window, "NodeName", "d1")["CPUTot"] == "3"
    cluster.run("scontrol", "delete", "nodename=d1")
    window.wait_for_text("d1 is no longer in this list")
    cluster.run("scontrol", "reconfigure")
    table.cell("Node", "n4").click()
    window.open_tab("Summary")
    window.wait_for_text(rf"^{job} \(")
