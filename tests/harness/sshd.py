# SPDX-License-Identifier: GPL-2.0-or-later
"""A real sshd on loopback, to which the host "login" leads. It serves alice, or without root the
caller, in a home of its own.

    server = sshd()                                    # her profile provides Slurm and the agent
    sdeck.run("--ssh", "login", ..., cluster=None, env=server.variables)
    [server.ssh, "-X", "login", "command"]             # ssh with the server's client configuration
    server.logins()                                    # how often somebody has authenticated
    server.drop(); server.stop(); server.start()

The client's configuration sends every host name to this server, so no test can reach another.
"""

import contextlib
import os
import shlex
import signal
import socket
import subprocess

from sandboxlib import config, processes, users
from sandboxlib.folder import find_program

from .support import public_folder, wait_until

SERVER = """ListenAddress 127.0.0.1:{port}
HostKey {folder}/host-key
AuthorizedKeysFile {folder}/key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
MaxSessions 1
X11Forwarding yes
AddressFamily inet
SetEnv SLURM_CONF=/dev/null
"""
CLIENT = """Host *
  HostName 127.0.0.1
  Port {port}
  User {user}
  IdentityFile {folder}/key
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile {folder}/known_hosts
  GlobalKnownHostsFile /dev/null
"""


class Sshd:
    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.user = "alice" if users.is_root() else users.caller()
        self.home = folder / "home"
        self.ssh = folder / "bin" / "ssh"
        self.log = folder / "log"
        self.known_hosts = folder / "known_hosts"
        # For a program that runs "ssh".
        self.variables = {"PATH": f"{self.ssh.parent}:{os.environ['PATH']}"}
        self.process = None

    @classmethod
    @contextlib.contextmanager
    def running(cls, environment, shell="/bin/sh", passphrase=""):
        """The login shell exports environment."""
        with public_folder() as folder, contextlib.ExitStack() as stack:
            server = cls(folder, config.free_ports(["sshd"], stack)["sshd"])
            server.write_keys(passphrase)
            server.write_configuration()
            server.write_account(environment | {"HOME": str(server.home)}, shell)
            server.start()
            stack.callback(server.stop)
            yield server

    def write_keys(self, passphrase):
        for name, secret in (("host-key", ""), ("key", passphrase)):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", secret, "-f",
                            self.folder / name], check=True)
        self.known_hosts.write_text(
            f"[127.0.0.1]:{self.port} {(self.folder / 'host-key.pub').read_text()}")

    def write_configuration(self):
        for name, text in (("sshd_config", SERVER), ("ssh_config", CLIENT)):
            (self.folder / name).write_text(text.format(**vars(self)))
        self.ssh.parent.mkdir()
        self.ssh.write_text(
            f'#!/bin/sh\nexec {find_program("ssh")} -F {self.folder}/ssh_config "$@"\n')
        self.ssh.chmod(0o755)

    def write_account(self, environment, shell):
        self.home.mkdir()
        self.log.touch()
        for name, line in ((".profile", "export {}={}\n"), (".zprofile", "export {}={}\n"),
                           (".login", "setenv {} {}\n")):
            (self.home / name).write_text("".join(
                line.format(key, shlex.quote(str(value))) for key, value in environment.items()))
        uid, gid = os.getuid(), os.getgid()
        if users.is_root():
            uid, gid = users.BY_NAME[self.user].uid, users.BY_NAME[self.user].gid
        (self.folder / "passwd").write_text(f"{self.user}:x:{uid}:{gid}::{self.home}:{shell}\n")
        (self.folder / "group").write_text(f"{self.user}:x:{gid}:\n")
        for path in (self.home, self.log, self.folder / "host-key"):
            os.chown(path, uid, gid)

    def listens(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        self.process = subprocess.Popen(
            [*users.switch_to(self.user), find_program("sshd"), "-D", "-E", self.log,
             "-f", self.folder / "sshd_config"],
            env={"PATH": os.environ["PATH"], **users.database_variables(self.folder)},
            stdin=subprocess.DEVNULL)
        wait_until(self.listens, "sshd")

    def sessions(self):
        """The processes of the connections, and all that runs in them."""
        return processes.families(lambda process: process.parent == self.process.pid)

    def drop(self):
        """Cuts the connections, and leaves what runs in them to notice."""
        sessions = self.sessions()
        processes.send((process.pid for process in processes.snapshot()
                        if process.pid in sessions and process.name.startswith("sshd")),
                       signal.SIGKILL)

    def stop(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)
            self.drop()
            self.process.kill()
            self.process.wait()

    def logins(self):
        return self.log.read_text().count("Accepted publickey")
