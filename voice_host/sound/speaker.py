"""The host's end of the output stream. It outlives the processes that hold the device, and briefs each new one."""

import threading
import time
from collections.abc import Callable

from voice_host.messages.events import Condition, Part, Post
from voice_host.sound.link import DeviceLink, Reporter
from voice_host.sound.messages import BLOCK_SECONDS, Block, Order, Private, RunSand, Volume
from voice_host.sound.timeline import Playback


class Speaker:
    """`on_change` is called when it starts or stops working, and when a clip with a ticket is about to end."""

    def __init__(self, device: str | Private | None, post: Post, on_change: Callable[[], None]) -> None:
        self.played = Playback()
        self.stream: object | None = None  # stands for the stream that works now
        self.opening = True  # until the first try has succeeded or failed
        self.latency = 0.0
        self.finished = (-1, 0.0)  # the latest ticket, and when its last sample sounds
        self._on_change = on_change
        self._standing: dict[type, Order] = {}
        self._lock = threading.Lock()
        self._health = Reporter(Part.SPEAKER, post)
        self._link = DeviceLink(Part.SPEAKER, device, self._take, self._fail)
        self._link.start()

    def send(self, order: Order) -> None:
        """Without a stream, sounds are dropped: a chime that comes seconds late would only mislead."""
        with self._lock:
            if isinstance(order, RunSand | Volume):
                self._standing[type(order)] = order
            if self.stream:
                self._link.send(order)

    def close(self) -> None:
        self._link.close()
        self.played.end()

    def _take(self, block: Block) -> None:
        self.played.add(block)
        self.latency = max(0, block.at - time.monotonic())
        if not self.stream:
            with self._lock:
                for order in self._standing.values():
                    self._link.send(order)
                self.stream, self.opening = object(), False
            self._health.report(Condition.WORKING)
            self._on_change()
        if block.finished:
            self.finished = (max(block.finished), block.at + BLOCK_SECONDS)
            self._on_change()

    def _fail(self, detail: str, since: float | None) -> None:
        self.stream, self.opening = None, False
        self.played.end()
        self._health.failed(detail, since)
        self._on_change()
