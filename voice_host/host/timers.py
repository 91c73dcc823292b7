"""Countdowns that can be held, on a clock that is moved from outside."""

from collections.abc import Collection
from enum import Enum, auto


class Timer(Enum):
    SAND = auto()
    LIMIT = auto()  # of memorising, showing or confirming
    PEEK = auto()  # of "show card"
    QUESTION = auto()  # until an unanswered question lapses
    CONTRADICTION = auto()  # while a fresh ruling can be reopened by a shout
    CALL = auto()  # after a lone "host", while the rest is awaited
    PATIENCE = auto()  # until the host asks once more
    DECODING = auto()  # the longest wait for the recogniser, after another timer has run out


class Timers:
    def __init__(self, now: float) -> None:
        self.now = now
        self._left: dict[Timer, float] = {}
        self._since: dict[Timer, float] = {}  # of those that run

    def __contains__(self, timer: Timer) -> bool:
        return timer in self._left

    def set(self, timer: Timer, seconds: float) -> None:
        """It is held until `run_only` names it."""
        self._left[timer] = seconds
        self._since.pop(timer, None)

    def drop(self, *timers: Timer) -> None:
        for timer in timers:
            self._left.pop(timer, None)
            self._since.pop(timer, None)

    def left(self, timer: Timer) -> float:
        return self._left_at(timer, self.now)

    def runs(self, timer: Timer) -> bool:
        return timer in self._since

    def run_only(self, timers: Collection[Timer]) -> None:
        """Holds all others."""
        for timer in list(self._left):
            if timer in timers:
                self._since.setdefault(timer, self.now)
            else:
                self.set(timer, self.left(timer))

    def hold_since(self, moment: float) -> None:
        """Holds them all, and gives them back the time since."""
        for timer in list(self._since):
            self.set(timer, self._left_at(timer, moment))

    def next(self) -> tuple[float, Timer] | None:
        due = [(since + self._left[timer], timer) for timer, since in self._since.items()]
        return min(due, key=lambda pair: pair[0], default=None)

    def _left_at(self, timer: Timer, moment: float) -> float:
        return max(0.0, self._left.get(timer, 0.0) - max(0.0, moment - self._since.get(timer, moment)))
