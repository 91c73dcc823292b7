"""Keeps one device's process running: starts it, notices when its audio stops, kills it and starts another."""

import queue
import threading
import time
from collections.abc import Callable

from voice_host.events import Condition, Health, Part, Post
from voice_host.sound.devices import NO_ANSWER
from voice_host.sound.messages import Block, Failed, Listening
from voice_host.worker import Worker

# Patience is counted in empty waits of one tick, not read off the clock. So time in which this process itself was
# suspended or starved is never held against the device.
TICK = 0.1
STALLED_TICKS = 10
OPENING_TICKS = 60
WAKING_SECONDS = 3.0
HEARTBEAT = 0.5
RETRY_PAUSES = (0.1, 0.5, 1, 1, 2, 2, 3, 3, 3, 5)  # each try costs about 0.15 s of CPU


class Reporter:
    """Posts a part's health when it changes."""

    def __init__(self, part: Part, post: Post) -> None:
        self.part = part
        self.condition: Condition | None = None
        self._post = post

    def report(self, condition: Condition, detail: str = "", since: float | None = None) -> None:
        if condition != self.condition:
            self.condition = condition
            self._post(Health(self.part, condition, detail, since))

    def failed(self, detail: str, since: float | None = None) -> None:
        never_worked = self.condition in (None, Condition.MISSING)
        self.report(Condition.MISSING if never_worked else Condition.LOST, detail, since)


class Link:
    """Calls `take` with each block, and `fail` with the cause and the time of the last block, on its own thread."""

    def __init__(
        self, part: Part, device: str | None, take: Callable[[Block], None], fail: Callable[[str, float | None], None]
    ) -> None:
        self._part, self._device, self._take, self._fail = part, device, take, fail
        self._worker: Worker | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=part, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def send(self, message: object) -> None:
        if worker := self._worker:
            worker.send(message)

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1)

    def _run(self) -> None:
        failures = 0
        while not self._closed.is_set():
            began = time.monotonic()
            detail, last_block = self._run_child()
            if self._closed.is_set():
                return
            self._fail(detail, last_block)
            # Only a good while of work forgives failures: a device that opens and dies at once must back off too.
            failures = 0 if last_block and last_block > began + 3 else failures + 1
            self._closed.wait(RETRY_PAUSES[min(failures, len(RETRY_PAUSES) - 1)])

    def _run_child(self) -> tuple[str, float | None]:
        inbox: queue.SimpleQueue[Block | Failed] = queue.SimpleQueue()
        try:
            worker = Worker(f"voice_host.sound.{self._part}_process", inbox.put)
        except OSError as error:
            return f"The {self._part} could not be started ({error}). Close other programs.", None
        try:
            worker.send(self._device)
            self._worker = worker
            return self._follow(worker, inbox)
        finally:
            self._worker = None
            worker.kill()

    def _follow(self, worker: Worker, inbox: queue.SimpleQueue[Block | Failed]) -> tuple[str, float | None]:
        # A dead sound server only ends the callbacks, and on a frozen one the stream still claims to be active.
        # So the one sign of trouble is that no blocks come.
        last_block: float | None = None
        patience, grace_ends = OPENING_TICKS, 0.0
        heartbeat, wall_clock = 0.0, time.time()
        while (patience > 0 or time.monotonic() < grace_ends) and not self._closed.is_set():
            if time.monotonic() > heartbeat + HEARTBEAT:
                heartbeat = time.monotonic()
                worker.send(Listening())
            try:
                message = inbox.get(timeout=TICK)
            except queue.Empty:
                if not worker.alive:
                    break
                patience -= 1
            else:
                if isinstance(message, Failed):
                    return message.detail, last_block
                patience, last_block = STALLED_TICKS, time.monotonic()
                self._take(message)
            # Devices need a moment after a laptop's sleep, which only the wall clock shows.
            before, wall_clock = wall_clock, time.time()
            if wall_clock - before > 2:
                grace_ends = time.monotonic() + WAKING_SECONDS
        if last_block is None and worker.alive:
            return NO_ANSWER, None
        return f"The {self._part} has stopped. Check its cable and the system's sound settings.", last_block
