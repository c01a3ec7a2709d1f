# SPDX-License-Identifier: GPL-2.0-or-later
"""A viewer for a desktop that sends pixels."""

import contextlib
import socket
import struct
import threading
import time

COPY_RECT, ZRLE = 1, 16


class Viewer(threading.Thread):
    """Asks a VNC server for each change, losslessly compressed, and counts as a Link does."""

    round_trips, ping_bytes = 0, 0

    def __init__(self, server: int, path: str) -> None:
        super().__init__(daemon=True)
        self.display, self.bytes, self.last = f":{server}", 0, 0.0
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(path)
        self.stream = connection.makefile("rwb")
        self.size = self.shake_hands()
        self.update(incremental=False)
        self.bytes = 0

    def send(self, layout: str, *values: object) -> None:
        self.stream.write(struct.pack(">" + layout, *values))
        self.stream.flush()

    def receive(self, layout: str) -> tuple:
        data = self.stream.read(struct.calcsize(">" + layout))
        if not data:
            raise ConnectionError("the VNC server has gone")
        self.bytes += len(data)
        self.last = time.monotonic()
        return struct.unpack(">" + layout, data)

    def shake_hands(self) -> tuple[int, int]:
        """As RFC 6143 has it, with no password. Returns the screen's size."""
        self.receive("12x")
        self.send("12s", b"RFB 003.008\n")
        self.receive(f"{self.receive('B')[0]}x")
        self.send("B", 1)
        self.receive("4x")
        self.send("B", 1)
        width, height, name_length = self.receive("HH16xI")
        self.receive(f"{name_length}x")
        self.send("BxHii", 2, 2, COPY_RECT, ZRLE)
        return width, height

    def update(self, incremental: bool) -> None:
        self.send("B?HHHH", 3, incremental, 0, 0, *self.size)
        kind, rectangles = self.receive("BxH")
        assert kind == 0, f"VNC message {kind}"
        for _ in range(rectangles):
            encoding, length = self.receive("8xiI")
            assert encoding in (COPY_RECT, ZRLE), f"VNC encoding {encoding}"
            if encoding == ZRLE:
                self.receive(f"{length}x")

    def run(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                self.update(incremental=True)
