# SPDX-License-Identifier: GPL-2.0-or-later
"""When a picture reached the screen."""

import mmap
import threading
import time

WINDOW = (1400, 900)


class Film(threading.Thread):
    """Records a sample of the screen's lines, to tell when a picture arrived."""

    def __init__(self, framebuffer: str) -> None:
        super().__init__(daemon=True)
        with open(framebuffer, "rb") as file:
            self.pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        self.frames, self.rolling = [(time.monotonic(), self.sample())], True
        self.start()

    def sample(self) -> bytes:
        line = WINDOW[0] * 4
        starts = range(len(self.pixels) - line * WINDOW[1], len(self.pixels), line * 13)
        return b"".join(self.pixels[start:start + line] for start in starts)

    def run(self) -> None:
        while self.rolling:
            if (frame := self.sample()) != self.frames[-1][1]:
                self.frames.append((time.monotonic(), frame))
            time.sleep(0.005)

    def seconds(self) -> float | None:
        """Stops; the time until 3/4 of the last frame's new detail was on screen."""
        self.rolling = False
        self.join()
        (began, first), (_, last) = self.frames[0], self.frames[-1]
        tiles = [slice(at, at + 80) for at in range(0, len(last), 80)]
        detail = [t for t in tiles if last[t] != first[t] and last[t] != last[t][:4] * 20]
        for when, frame in self.frames if detail else []:
            if sum(frame[t] == last[t] for t in detail) >= 0.75 * len(detail):
                return when - began
        return None
