"""Keeps one device's process running, and tells when its audio stops."""

import time
from collections.abc import Callable

from voice_host.messages.events import Condition, Health, Part, Post
from voice_host.sound.messages import Block, Listening, Private
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Child, Hung, Supervisor
from voice_host.words.texts import localised

OPENING, STALLED = 6.0, 1.0  # seconds without a block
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


class DeviceLink(Supervisor):
    """Calls `take` with each block, and `fail` with the cause and the time of the last block, on its own thread."""

    def __init__(
        self,
        part: Part,
        device: str | Private | None,
        take: Callable[[Block], None],
        fail: Callable[[str, float | None], None],
    ) -> None:
        super().__init__(f"voice_host.sound.{part}_process:serve", part, self._follow, self._lost, pauses=RETRY_PAUSES)
        self._part, self._device, self._take, self._fail = part, device, take, fail
        self._last_block: float | None = None

    def _follow(self, child: Child) -> None:
        # A dead sound server only ends the callbacks, and on a frozen one the stream still claims to be active.
        # So the one sign of trouble is that no blocks come.
        child.send(self._device)
        heartbeat = 0.0
        while True:
            block = child.receive(STALLED if self._last_block else OPENING)
            self._last_block = time.monotonic()
            if self._last_block > heartbeat + HEARTBEAT:
                heartbeat = self._last_block
                child.send(Listening())
            self._take(block)

    def _lost(self, error: Unavailable) -> bool:
        since, self._last_block = self._last_block, None
        silence = f"devices.stopped_{self._part}" if since else "devices.no_answer"
        self._fail(localised(silence) if isinstance(error, Hung) else str(error), since)
        return True
