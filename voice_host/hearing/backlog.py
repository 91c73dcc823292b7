"""The stretches that wait for the engine, and which of them to give up when it cannot keep pace."""

import math
import threading
from collections import deque

from voice_host.events import CaughtUp
from voice_host.hearing.segments import Piece, Stage, Stretch

_STALE = 1.0  # seconds of waiting after which a window of running talk gives way to a newer stretch
_STALE_WHOLE = 2.0  # a lone word is likelier to be a guess or a command
_MOST = 64


class Backlog:
    def __init__(self) -> None:
        self._pieces: deque[Piece] = deque()
        self._changed = threading.Condition()
        self._now = -math.inf
        self.skipped = 0

    def put(self, pieces: list[Piece], now: float) -> None:
        with self._changed:
            self._now = now
            for piece in pieces:
                if isinstance(piece, Stretch):  # it holds all that an unfinished one before it does
                    self._drop([old for old in self._stretches() if old.stage is not Stage.DONE])
                self._pieces.append(piece)
            self._drop(self._stretches()[:-_MOST])
            if pieces:
                self._changed.notify()

    def take(self, timeout: float) -> Piece | None:
        with self._changed:
            if not self._pieces:
                self._changed.wait(timeout)
            done = [stretch for stretch in self._stretches() if stretch.stage is Stage.DONE]
            stale = [each for each in done[:-1] if self._now - each.ready > (_STALE_WHOLE if each.whole else _STALE)]
            self.skipped += len(stale)
            self._drop(stale)
            return self._pieces.popleft() if self._pieces else None

    @property
    def waiting(self) -> bool:
        """Whether a finished stretch is in line."""
        with self._changed:
            return any(stretch.stage is Stage.DONE for stretch in self._stretches())

    def wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def abandon(self) -> list[CaughtUp]:
        """Nothing can be decoded, and the host must not wait for it."""
        with self._changed:
            marks = [piece for piece in self._pieces if isinstance(piece, CaughtUp)]
            self._pieces.clear()
            return marks

    def _stretches(self) -> list[Stretch]:
        return [piece for piece in self._pieces if isinstance(piece, Stretch)]

    def _drop(self, stretches: list[Stretch]) -> None:
        for stretch in stretches:
            self._pieces.remove(stretch)
