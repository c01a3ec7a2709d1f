# SPDX-License-Identifier: GPL-2.0-or-later
"""The X11 connection of the program being measured."""

import asyncio
import contextlib
import socket
import threading
import time

REPLY, GENERIC_EVENT = 1, 35


class Replies:
    """Tells the replies from the events in what a little-endian X server sends."""

    def __init__(self) -> None:
        self.rest, self.greeted = b"", False

    def next_size(self) -> int:
        if not self.greeted:
            return 8 + 4 * int.from_bytes(self.rest[6:8], "little")
        extended = self.rest[0] & 127 in (REPLY, GENERIC_EVENT)
        return 32 + 4 * extended * int.from_bytes(self.rest[4:8], "little")

    def end_in(self, data: bytes) -> bool:
        self.rest, found = self.rest + data, False
        while len(self.rest) >= 8 and len(self.rest) >= (size := self.next_size()):
            found |= self.rest[0] == REPLY
            self.rest, self.greeted = self.rest[size:], True
        return found


class Link(threading.Thread):
    """Stands in for ssh -X: forwards a loopback display to Xvfb, late and at a capped rate.

    It counts the bytes that the program sends, and its round trips. Replies to requests that were
    sent together are one round trip.
    """

    # The answer to a window manager's ping.
    ping_bytes = 44

    def __init__(self, server: int, rtt_ms: float, mbit: float) -> None:
        super().__init__(daemon=True)
        self.server, self.delay, self.rate = server, rtt_ms / 2000, mbit * 125000
        self.bytes, self.last = 0, 0.0
        self.round_trips, self.answered = 0, 0.0
        for number in range(200, 400):
            with contextlib.suppress(OSError):
                self.listener = socket.create_server(("127.0.0.1", 6000 + number))
                self.display = f"127.0.0.1:{number}"
                break
        # Or small packets would wait 40 ms for an acknowledgement, which looks like a stall.
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def count_request(self, data: bytes) -> None:
        self.bytes += len(data)
        self.last = time.monotonic()

    def count_answer(self, replies: Replies, data: bytes) -> None:
        if replies.end_in(data) and time.monotonic() - self.answered >= 2 * self.delay:
            self.round_trips += 1
            self.answered = time.monotonic()

    async def pump(self, source, sink, count) -> None:
        queue: asyncio.Queue = asyncio.Queue(64)

        async def deliver() -> None:
            while item := await queue.get():
                await asyncio.sleep(item[0] - time.monotonic())
                count(item[1])
                sink.write(item[1])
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
            replies = Replies()
            await asyncio.gather(
                self.pump(reader, forth, self.count_request),
                self.pump(back, writer, lambda data: self.count_answer(replies, data)))

        await (await asyncio.start_server(accept, sock=self.listener)).serve_forever()

    def run(self) -> None:
        asyncio.run(self.serve())
