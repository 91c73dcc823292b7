"""Countdowns that can be held. The time is always handed in."""

from collections.abc import Collection
from enum import Enum, auto


class Timer(Enum):
    SAND = auto()
    LIMIT = auto()  # of memorising, showing or confirming
    DECODING = auto()  # the longest wait for the recogniser before an outcome stands
    PEEK = auto()  # of "show card"
    QUESTION = auto()  # until an unanswered yes-or-no question is dropped
    PATIENCE = auto()  # until the host asks once more


class Timers:
    def __init__(self) -> None:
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

    def left(self, timer: Timer, now: float) -> float:
        return max(0.0, self._left.get(timer, 0.0) - max(0.0, now - self._since.get(timer, now)))

    def runs(self, timer: Timer) -> bool:
        return timer in self._since

    def run_only(self, timers: Collection[Timer], now: float) -> None:
        """Holds all others. A `now` in the past gives them back the time since."""
        for timer in list(self._left):
            if timer in timers:
                self._since.setdefault(timer, now)
            else:
                self.set(timer, self.left(timer, now))

    def next(self) -> tuple[float, Timer] | None:
        due = [(since + self._left[timer], timer) for timer, since in self._since.items()]
        return min(due, key=lambda pair: pair[0], default=None)
