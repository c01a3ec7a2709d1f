# SPDX-License-Identifier: GPL-2.0-or-later
"""An X11 program, seen from outside."""

import contextlib
import os
import subprocess
import time

from film import WINDOW
from link import Link
from usage import cpu_seconds
from vnc import Viewer
from Xlib import X, display, error
from Xlib.protocol import event

QUIET_S = 2.0


class Program:
    def __init__(self, command: list[str], server: int, link: Link | Viewer, home: str) -> None:
        self.x, self.link, self.window, self.pings = display.Display(f":{server}"), link, None, 0
        self.root = self.x.screen().root
        self.root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self.x.sync()
        env = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "DBUS_"))}
        env |= {"DISPLAY": link.display, "HOME": home}
        self.started = time.monotonic()
        self.process = subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL)

    def cpu(self) -> float:
        return cpu_seconds(self.process.pid)

    def find_window(self, limit: float) -> None:
        while not self.window:
            if self.process.poll() is not None or time.monotonic() - self.started > limit:
                raise SystemExit("probe: no window appeared")
            for window in self.root.query_tree().children:
                with contextlib.suppress(error.XError):
                    shown = window.get_attributes().map_state == X.IsViewable
                    if shown and window.get_geometry().width > 300:
                        self.window = window
            time.sleep(0.005)

    def fill_screen(self) -> None:
        """And gives it the focus, as there is no window manager to do so."""
        self.window.configure(x=0, y=0, width=WINDOW[0], height=WINDOW[1])
        self.window.set_input_focus(X.RevertToParent, X.CurrentTime)
        self.x.sync()

    def ping(self, limit: float) -> float:
        """Seconds until the main loop answers the window manager's ping."""
        sent = time.monotonic()
        self.pings += 1
        data = [self.x.intern_atom("_NET_WM_PING"), self.pings, self.window.id, 0, 0]
        protocols = self.x.intern_atom("WM_PROTOCOLS")
        self.window.send_event(
            event.ClientMessage(window=self.window, client_type=protocols, data=(32, data)))
        self.x.flush()
        while time.monotonic() - sent < limit:
            if not self.x.pending_events():
                time.sleep(0.001)
                continue
            reply = self.x.next_event()
            if reply.type == X.ClientMessage and list(reply.data[1][:2]) == data[:2]:
                break
        return time.monotonic() - sent

    def settle(self, limit: float, quiet: float = QUIET_S) -> bool:
        """Waits until it has been quiet, in CPU and on the wire, for that many seconds."""
        began = busy = time.monotonic()
        used = self.cpu()
        while time.monotonic() - began < limit:
            time.sleep(0.1)
            before, used = used, self.cpu()
            if used - before > 0.015:
                busy = time.monotonic()
            if time.monotonic() - max(busy, self.link.last) > quiet:
                return True
        return False
