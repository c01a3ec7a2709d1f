# SPDX-License-Identifier: GPL-2.0-or-later
"""A private desktop: Xvfb at 1280x720, openbox, and a bus for both the session and AT-SPI.

libatspi connects once per process, so there is one desktop per test process.
"""

import contextlib
import os
import subprocess

from sandboxlib import users

from .support import PATIENCE_S, public_folder, wait_until

# The usual buses admit one user only.
BUS = """<busconfig>
  <type>session</type>
  <listen>unix:path={folder}/bus</listen>
  <auth>EXTERNAL</auth>
  <policy context="default">
    {admitted}
    <allow own="*"/>
    <allow send_destination="*" eavesdrop="true"/>
    <allow eavesdrop="true"/>
  </policy>
</busconfig>
"""


class Desktop:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        # What a program needs in order to show up here. Given a runtime folder that it can write,
        # it would move AT-SPI from the bus to a socket that admits its own user only.
        self.variables = {"XDG_RUNTIME_DIR": str(folder)}

    @classmethod
    @contextlib.contextmanager
    def running(cls):
        with public_folder() as folder, contextlib.ExitStack() as stack:
            desktop = cls(folder, stack)
            desktop.start_display()
            desktop.start_bus()
            yield desktop

    def environment(self):
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8",
                **self.variables}

    def spawn(self, *command, **variables):
        process = self.stack.enter_context(subprocess.Popen(
            command, env=self.environment() | variables, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.stack.callback(process.terminate)
        return process

    def run(self, *command, check=True):
        return subprocess.run([str(word) for word in command], env=self.environment(), check=check,
                              capture_output=True, encoding="utf-8", timeout=PATIENCE_S).stdout

    def start_display(self):
        server = self.spawn("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24",
                            "-noreset", "-nolisten", "tcp")
        self.variables["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.spawn("openbox", "--sm-disable")
        wait_until(lambda: self.run("xdotool", "get_num_desktops", check=False), "openbox")

    def start_bus(self):
        admitted = [users.caller(), *(user.name for user in users.PEOPLE if users.is_root())]
        rules = "".join(f'<allow user="{name}"/>' for name in admitted)
        (self.folder / "bus.conf").write_text(BUS.format(folder=self.folder, admitted=rules))
        users.write_databases(self.folder, users.PEOPLE)
        bus = self.spawn("dbus-daemon", f"--config-file={self.folder}/bus.conf", "--print-address",
                         **users.database_variables(self.folder))
        address = bus.stdout.readline().strip()
        self.variables |= {"DBUS_SESSION_BUS_ADDRESS": address, "AT_SPI_BUS_ADDRESS": address}
        os.environ["AT_SPI_BUS_ADDRESS"] = address
        self.spawn("/usr/libexec/at-spi2-registryd")
        wait_until(lambda: "org.a11y.atspi.Registry" in self.run(
            "dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
            "org.freedesktop.DBus.ListNames"), "the AT-SPI registry")
