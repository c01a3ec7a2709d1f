# SPDX-License-Identifier: GPL-2.0-or-later
"""--ssh from the command line, through a real sshd."""

import shutil

import pytest
from harness import wait_until
from sandboxlib import processes


def over(sdeck, server, *arguments):
    return sdeck.run("--ssh", "login", *arguments, cluster=None, env=server.variables)


def refusal(sdeck, server, *arguments):
    result = over(sdeck, server, "--export", "nodes", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1), result
    return result.stderr


def add_to_profile(server, text):
    for name in (".profile", ".login"):
        with (server.home / name).open("a") as profile:
            profile.write(text + "\n")


def fake_agent(server, script):
    path = server.home / "fake agent"
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return "--agent", "~/fake agent"


@pytest.mark.parametrize("shell", ["sh", "bash", "tcsh"])
def test_jobs_are_the_remote_users_whatever_the_login_prints(sdeck, sshd, cluster, shell):
    own = cluster.submit("-H", user="alice")
    cluster.submit("-H", user="bob")
    server = sshd(shell=shutil.which(shell))
    add_to_profile(server, r"printf 'Welcome\n\0\377 no newline'; ls /missing")
    jobs = sdeck.export("jobs", "--ssh", " login ", cluster=None, env=server.variables)
    assert [job["id"] for job in jobs] == [own]
    assert jobs == sdeck.export("jobs", user="alice")
    assert "held" in over(sdeck, server, "--why", own).stdout
    assert server.logins() == 2
    wait_until(lambda: not server.sessions(), "the relay to end")


def test_profile_that_starts_another_shell(sdeck, sshd):
    server = sshd()
    add_to_profile(server, "exec bash")
    assert "n4" in over(sdeck, server, "--export", "nodes").stdout


def test_jump_host(sdeck, sshd):
    server = sshd()
    config = server.folder / "ssh_config"
    config.write_text("Host login\n  ProxyJump gate\n" + config.read_text())
    assert "n4" in over(sdeck, server, "--export", "nodes").stdout
    assert server.logins() == 2


def test_missing_agent_and_the_setting_for_its_path(sdeck, sshd):
    server = sshd(env={"PATH": "/usr/bin:/bin"})
    assert "login has no program sdeck-agent" in (message := refusal(sdeck, server))
    assert "meson setup -Dwindow=false --prefix ~/.local" in message

    (server.home / "it's $here").symlink_to(sdeck.programs)
    settings = sdeck.home() / ".config/sdeck/settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[SSH Login]\r\nAgent = ~/it's $here/sdeck-agent\r\n")
    assert "n4" in over(sdeck, server, "--export", "nodes").stdout

    settings.unlink()
    (server.home / ".local").mkdir()
    (server.home / ".local/bin").symlink_to(sdeck.programs)
    assert "n4" in over(sdeck, server, "--export", "nodes").stdout


def test_agent_that_does_not_fit(sdeck, sshd):
    server = sshd()
    for script, words in [
        ("echo; echo sdeck-relay 9.9.9 digest; cat", "another build of sdeck (9.9.9)"),
        ("echo 'sdeck-agent 0.0.1, for Slurm 22.05'", "another build of sdeck"),
        ("echo 'x: error while loading shared libraries: libslurm.so.37: cannot' >&2; exit 127",
         "needs libslurm.so.37"),
    ]:
        message = refusal(sdeck, server, *fake_agent(server, script))
        assert words in message and "meson install" in message


def test_agent_that_talks_nonsense(sdeck, sshd):
    server = sshd()
    greet = "sdeck-agent --relay </dev/null; "
    for script, words in [
        ("yes", "printed more than 1 MiB"),
        (greet + r"printf '\377\377\377\177\0\0\0\0'; cat >/dev/null", "more than 64 MiB"),
        (greet + "yes", "not a message"),
        (greet + r"printf '\20\0\0\0\2\0\0\0half'", "connection to login was lost"),
    ]:
        assert words in refusal(sdeck, server, *fake_agent(server, script))


def test_refused_logins_name_their_cause(sdeck, sshd):
    server = sshd()
    (server.folder / "key.pub").write_text("")
    assert "Permission denied" in refusal(sdeck, server)
    server.known_hosts.write_text(server.known_hosts.read_text()[:-20] + "\n")
    with (server.folder / "ssh_config").open("a") as config:
        config.write("  StrictHostKeyChecking yes\n")
    assert "Host key verification failed" in refusal(sdeck, server)
    server.stop()
    assert "Connection refused" in refusal(sdeck, server)
    assert not [process for process in processes.snapshot()
                if process.name == "ssh" and f"HOME={sdeck.home()}" in process.environment]


@pytest.mark.parametrize("host", ["-oProxyCommand=touch x", "-V", "a b", "$(id)", "me@-x", " "])
def test_host_is_never_an_option(sdeck, host):
    tools = sdeck.folder / "bin"
    tools.mkdir()
    (tools / "ssh").write_text('#!/bin/sh\n: > "$0.called"\n')
    (tools / "ssh").chmod(0o755)
    result = sdeck.run(f"--ssh={host}", "--export", "jobs", cluster=None, env={"PATH": tools})
    assert result.returncode == 2 and "host" in result.stderr
    assert not (tools / "ssh.called").exists()
