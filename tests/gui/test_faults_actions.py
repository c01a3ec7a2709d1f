# SPDX-License-Identifier: GPL-2.0-or-later
"""Whatever befalls an action, it is sent once, reported as it was, and leaves no process."""

import signal

import pytest
from driver.dialogs import confirm, dismiss, press, says
from harness import Cluster, wait_equal, wait_until
from harness.faults import Faults, frozen, offspring, requests, sender, stopped
from sandboxlib import processes
from sandboxlib.config import slurm_release


@pytest.fixture(scope="module")
def site():
    """Nothing here ends by a time-out."""
    with Cluster.running(conf=["MessageTimeout=100"]) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def hasty():
    with Cluster.running(conf=["MessageTimeout=2"]) as cluster:
        yield cluster


def open_on(gui, cluster, job, label, **options):
    """It polls only at its start, so that the action's is the only request under way."""
    window = gui("--refresh", "3600", "--filter", f"id:{job}", cluster=cluster, **options)
    window.table("Jobs").cell("Job", job).right_click()
    window.choose(label)
    return window, window.dialog()


def open_submit(window):
    window.key("ctrl+n")
    dialog = window.dialog()
    dialog.wait_for_text("#SBATCH")
    return dialog


def outcomes(sdeck):
    return [row["outcome"] for row in sdeck.export("journal", cluster=None)]


@pytest.mark.parametrize("victim", ["agent", "window"])
def test_killed_in_mid_action(gui, sdeck, site, victim):
    job = site.submit("-H")
    before = requests(site, "REQUEST_KILL_JOB")
    window, dialog = open_on(gui, site, job, "Cancel…")
    with frozen(site, "slurmctld"):
        press(dialog, "Cancel Job")
        agents = sender(site, "sdeck-agent")
        if victim == "agent":
            processes.send(agents, signal.SIGKILL)
            says(dialog, "^Unknown: sdeck-agent ended unexpectedly\nIt may have been done")
            assert not dialog.find_all("push button", "Cancel Job")
        else:
            window.process.kill()
            wait_equal(lambda: offspring(sdeck), {})
    site.wait_for_state(job, "CANCELLED")
    assert outcomes(sdeck) == ["unknown"] and requests(site, "REQUEST_KILL_JOB") == before + 1


@pytest.mark.parametrize("daemon, cause", [("slurmctld", "cannot be reached"), ("munged", "munge")])
def test_what_was_not_sent_waits_for_the_user(gui, sdeck, hasty, daemon, cause):
    job = hasty.submit("-H")
    window, dialog = open_on(gui, hasty, job, "Cancel…")
    with stopped(hasty, daemon):
        press(dialog, "Cancel Job")
        says(dialog, f"^Not sent: .*{cause}")
    assert hasty.states(job) == {"PENDING"}
    confirm(window, "Cancel Job")
    assert hasty.states(job) == {"CANCELLED"} and outcomes(sdeck) == ["done", "not_sent"]


def test_munge_fails_between_request_and_answer(gui, site, tmp_path):
    if slurm_release(site) > (22, 5):
        pytest.skip("later releases can answer without a credential")
    job = site.submit("-H")
    faults = Faults(tmp_path)
    window, dialog = open_on(gui, site, job, "Cancel…", env=faults.variables)
    with faults.on("deaf-munge"):
        press(dialog, "Cancel Job")
        says(dialog, "^Unknown: ")
        dismiss(window)
        dialog = open_submit(window)
        press(dialog, "Submit")
        says(dialog, "may have been submitted")
    assert site.states(job) == {"CANCELLED"}


def test_form_and_script_fill_when_the_controller_is_back(gui, hasty):
    job = hasty.submit("-H", "-t10")
    window = gui("--refresh", "1", "--filter", f"id:{job}", cluster=hasty)
    window.table("Jobs").cell("Job", job).click()
    with frozen(hasty, "slurmctld"):
        window.open_tab("Script")
        window.table("Jobs").cell("Job", job).right_click()
        window.choose("Edit…")
        dialog = window.dialog()
        complaint = says(dialog, "does not answer")
        dialog.find("text", "Name").fill("typed")
    wait_equal(lambda: dialog.find("text", "Time limit").text, "00:10:00")
    assert complaint not in dialog.texts()
    confirm(window, "Save")
    assert hasty.show("job", job)["JobName"] == "typed"
    window.wait_for_text("sleep 600")


@pytest.mark.parametrize("victim", ["sbatch", "slurmctld"])
def test_submission_without_an_answer_is_not_called_a_refusal(gui, site, request, victim):
    window = gui("--refresh", "3600", cluster=site)
    window.wait_for_text("4 nodes")
    dialog = open_submit(window)
    request.addfinalizer(lambda: site.start("slurmctld"))
    with frozen(site, "slurmctld"):
        press(dialog, "Submit")
        sbatch = sender(site, "sbatch")
        processes.send(sbatch if victim == "sbatch" else site.pids(victim), signal.SIGKILL)
        says(dialog, r"\w.*\nThe job may have been submitted")


@pytest.mark.parametrize("command", ["sstat", "srun", "sbatch"])
def test_no_command_outlives_a_killed_window(gui, sdeck, site, command):
    job = site.submit(wait="RUNNING")
    window = gui("--refresh", "3600", "--filter", f"id:{job}", cluster=site)
    window.table("Jobs").cell("Job", job).click()
    window.open_tab("Processes")
    with frozen(site, "slurmctld"):
        if command == "sstat":
            window.open_tab("Usage")
        elif command == "srun":
            press(window, "List Processes")
        else:
            press(open_submit(window), "Submit")
        sender(site, command)
        window.process.kill()
        wait_equal(lambda: offspring(sdeck), {})


def test_no_agent_outlives_a_window_whose_configuration_hangs(gui, sdeck, site):
    """libslurm waits a minute for a file to appear."""
    conf = sdeck.folder / "slurm.conf"
    conf.write_text(f"Include {sdeck.folder}/missing\n")
    window = gui(cluster=site, env={"SLURM_CONF": conf})
    window.wait_for_text("slow to answer")
    assert sdeck.agents()
    window.process.kill()
    wait_equal(lambda: offspring(sdeck), {})


def test_id_goes_to_another_job_while_its_dialog_is_open(gui, make_cluster):
    cluster = make_cluster()
    job = cluster.submit("-H", "-Jold")
    window = gui("--refresh", "1", cluster=cluster)
    window.table("Jobs").cell("Job", job).right_click()
    window.choose("Cancel…")
    dialog = window.dialog()
    submitted = cluster.show("job", job)["SubmitTime"]
    wait_until(lambda: cluster.out("date", "+%FT%T") > submitted)
    cluster.forget_jobs()
    assert cluster.submit("-H", "-Jnew") == job
    window.table("Jobs").cell("Name", "new")
    press(dialog, "Cancel Job")
    says(dialog, f"The id {job} now belongs to another job")
    assert cluster.states(job) == {"PENDING"}
