# SPDX-License-Identifier: GPL-2.0-or-later
"""The X11 connection of the program being measured."""

import asyncio
import contextlib
import socket
import threading
import time


class Link(threading.Thread):
    """Stands in for ssh -X: forwards a loopback display to Xvfb, late and at a capped rate."""

    def __init__(self, server: int, rtt_ms: float, mbit: float) -> None:
        super().__init__(daemon=True)
        self.server, self.delay, self.rate = server, rtt_ms / 2000, mbit * 125000
        self.bytes, self.last = 0, 0.0
        for self.number in range(200, 400):
            with contextlib.suppress(OSError):
                self.listener = socket.create_server(("127.0.0.1", 6000 + self.number))
                break
        # Or small packets would wait 40 ms for an acknowledgement, which looks like a stall.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    async def pump(self, source, sink, to_server: bool) -> None:
        queue: asyncio.Queue = asyncio.Queue(64)

        async def deliver() -> None:
            while item := await queue.get():
                await asyncio.sleep(item[0] - time.monotonic())
                sink.write(item[1])
                if to_server:
                    self.bytes += len(item[1])
                    self.last = time.monotonic()
            sink.close()

        task, free = asyncio.create_task(deliver()), 0.0
        with contextlib.suppress(ConnectionError):
            while data := await source.read(65536):
                free = max(free, time.monotonic()) + (len(data) / self.rate if self.rate else 0)
                await queue.put((free + self.delay, data))
        await queue.put(None)
        await task

    async def serve(self) -> None:
        async def accept(reader, writer) -> None:
            back, forth = await asyncio.open_unix_connection(f"/tmp/.X11-unix/X{self.server}")
            await asyncio.gather(self.pump(reader, forth, True), self.pump(back, writer, False))

        await (await asyncio.start_server(accept, sock=self.listener)).serve_forever()

    def run(self) -> None:
        asyncio.run(self.serve())
