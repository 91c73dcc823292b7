"""Countdowns that can be held, on a clock that is moved from outside."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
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


@dataclass(frozen=True)
class Timers:
    now: float
    seconds: Mapping[Timer, float] = field(default_factory=dict)  # that each had left when it was last held
    since: Mapping[Timer, float] = field(default_factory=dict)  # of those that run
    decoding: tuple[Timer, float] | None = None  # the timer that waits for the recogniser, and when it ran out

    def __contains__(self, timer: Timer) -> bool:
        return timer in self.seconds

    def set(self, timer: Timer, seconds: float | None) -> "Timers":
        """It is held until `running` names it. None sets no timer."""
        rest = self.without(timer)
        return rest if seconds is None else replace(rest, seconds={**rest.seconds, timer: seconds})

    def without(self, *timers: Timer) -> "Timers":
        if self.decoding and self.decoding[0] in timers:
            return replace(self, decoding=None).without(*timers, Timer.DECODING)
        seconds, since = ({t: at for t, at in each.items() if t not in timers} for each in (self.seconds, self.since))
        return replace(self, seconds=seconds, since=since)

    def left(self, timer: Timer, at: float | None = None) -> float:
        at = self.now if at is None else at
        return max(0.0, self.seconds.get(timer, 0.0) - max(0.0, at - self.since.get(timer, at)))

    def running(self, timers: Collection[Timer]) -> "Timers":
        """Holds all others. For one that waits for the recogniser, that wait runs."""
        timers = [Timer.DECODING if self.decoding and timer is self.decoding[0] else timer for timer in timers]
        since = {timer: self.since.get(timer, self.now) for timer in self.seconds if timer in timers}
        seconds = {timer: left if timer in since else self.left(timer) for timer, left in self.seconds.items()}
        return replace(self, seconds=seconds, since=since)

    def held_since(self, moment: float) -> "Timers":
        """Holds them all, and gives them back the time since."""
        return replace(self, seconds={timer: self.left(timer, moment) for timer in self.seconds}, since={})

    def next(self) -> tuple[float, Timer] | None:
        due = [(since + self.seconds[timer], timer) for timer, since in self.since.items()]
        return min(due, key=lambda pair: pair[0], default=None)
