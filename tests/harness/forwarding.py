# SPDX-License-Identifier: GPL-2.0-or-later
"""sdeck as it runs on a bare login node, with its window forwarded by ssh.

There is no bus, no icon theme and no home to write in. Without a bus there is no AT-SPI, so tests
click at fixed places, and look at the windows there are and at Slurm.

    login = Login(sshd(), desktop, stack, "-Y", "--page", "nodes")     # or "-X", untrusted
    login.click(40, 150); login.key("ctrl+s")
    login.link.bytes, login.link.round_trips
    login.quit()                                                       # returns its stderr
"""

import shlex
import subprocess
import tempfile
from pathlib import Path

from bench.link import Link

from .support import PATIENCE_S, wait_until

TRUST = {"-X": "no", "-Y": "yes"}
UNSET = ("XDG_RUNTIME_DIR", "GSETTINGS_BACKEND", "GIO_USE_VFS")
# The theme's only icon is the one that GTK draws for a missing one, in a colour that gives it away.
BROKEN = "#FF00FF"
THEME = "[Icon Theme]\nName=Bare\nDirectories=16\n[16]\nSize=16\n"


class Login:
    def __init__(self, server, desktop, stack, flag, *arguments, env=None):
        self.desktop = desktop
        self.link = Link(int(desktop.variables["DISPLAY"][1:]), 0, 0)
        self.link.start()
        self.folder = Path(tempfile.mkdtemp(dir=server.folder))
        self.folder.chmod(0o755)
        self.stderr = server.home / f"{self.folder.name}.stderr"
        variables = self.bare_node(server) | (env or {})
        command = shlex.join(["env", *(f"-u{name}" for name in UNSET),
                              *(f"{key}={value}" for key, value in variables.items()),
                              "sdeck", *arguments])
        self.process = stack.enter_context(subprocess.Popen(
            [server.ssh, flag, "-o", f"ForwardX11Trusted={TRUST[flag]}", "login",
             f". ./.profile; exec {command} 2>{self.stderr}"],
            env=desktop.environment() | {"DISPLAY": self.link.display}, stdin=subprocess.DEVNULL))
        stack.callback(self.process.kill)
        self.window = wait_until(lambda: self.windows("--name", " sdeck$"), "the window")[0]
        self.wait_for_focus(self.window)

    def bare_node(self, server):
        for name in ("home", "share"):
            (self.folder / name).mkdir()
        (self.folder / "home").chmod(0o555)
        for name in ("mime", "glib-2.0"):
            (self.folder / "share" / name).symlink_to(f"/usr/share/{name}")
        theme = self.folder / "share/icons/Adwaita"
        (theme / "16").mkdir(parents=True)
        (theme / "index.theme").write_text(THEME)
        self.desktop.run("convert", "-size", "16x16", f"xc:{BROKEN}",
                         theme / "16/image-missing.png")
        return {"HOME": self.folder / "home", "XAUTHORITY": server.home / ".Xauthority",
                "XDG_DATA_DIRS": self.folder / "share"}

    def xdotool(self, *words):
        assert self.process.poll() is None, f"it ended: {self.stderr.read_text()}"
        return self.desktop.run("xdotool", *words, check=False)

    def windows(self, *how):
        """The ids of those that are showing."""
        return self.xdotool("search", "--onlyvisible", *how or ("--class", "sdeck")).split()

    def wait_for_focus(self, window):
        wait_until(lambda: self.xdotool("getactivewindow").strip() == window, "the focus")

    def wait_for_dialog(self):
        """Until one has the focus."""
        wait_until(lambda: self.xdotool("getactivewindow").strip() in
                   set(self.windows()) - {self.window}, "a dialog")

    def shows_broken_icon(self):
        return BROKEN in self.desktop.run("import", "-silent", "-window", "root", "-depth", 8,
                                          "-format", "%c", "histogram:info:-")

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", button)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def quit(self):
        self.wait_for_focus(self.window)
        self.key("ctrl+q")
        assert self.process.wait(PATIENCE_S) == 0, self.stderr.read_text()
        return self.stderr.read_text()
