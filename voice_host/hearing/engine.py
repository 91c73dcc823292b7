"""What Vosk and Whisper have in common: frames in, hits out. An engine scores, and `decision` decides."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

from voice_host.hearing.audio import Samples
from voice_host.hearing.frontend import Frame
from voice_host.hearing.thresholds import Thresholds

GRACE = 1.6  # seconds for a word that began in time to end
LEAD = 0.35  # seconds heard before an utterance, since voice activity is noticed late

_Held = TypeVar("_Held")


class Purpose(Enum):
    PHRASE = auto()
    WORD = auto()  # one of a phrase's several
    RULING = auto()  # it ends a round
    ANSWER = auto()  # that the host is waiting for
    ASIDE = auto()  # any other command
    HOST = auto()  # the word that calls the host

    @property
    def is_on_card(self) -> bool:
        return self in (Purpose.PHRASE, Purpose.WORD)

    @property
    def is_command(self) -> bool:
        return self in (Purpose.RULING, Purpose.ANSWER, Purpose.ASIDE)


@dataclass(frozen=True)
class Target:
    """Something to listen for. Any of its `texts` counts, and the first is the likeliest."""

    purpose: Purpose
    texts: tuple[str, ...] = field(repr=False)
    rivals: tuple[str, ...] = field(default=(), repr=False)  # that sound much the same, and do not count


@dataclass(frozen=True)
class Targets:
    each: tuple[Target, ...] = ()
    in_round: bool = False
    vocabulary: frozenset[str] = frozenset()  # every word of what may be said
    likely: tuple[str, ...] = ()  # names and wordings that a transcript should lean to


@dataclass(frozen=True, eq=False)
class Draft:
    """A transcript as the engine made it, however garbled. `weigh` gives the log-probability of any text instead."""

    text: str = field(repr=False)
    score: float
    weigh: Callable[[str], float] = field(repr=False)
    odds: Samples = field(repr=False)  # the spotter's, for each frame and symbol
    clear: bool  # the room is quiet


@dataclass(frozen=True)
class Hit:
    """A target that may have been said or, with None, the transcript of an utterance.

    `score` is the log-odds that the target was said, and `alone` that its talker said no more than that.
    `talk` is the transcript of the talk round it, and `sure` the same with "…" for each word that the engine doubts.
    """

    target: Target | None
    text: str = field(repr=False)
    start: float
    end: float
    score: float = -math.inf
    alone: float = 0.0
    whole: bool = False  # it is all there was between two pauses
    sure: str = field(default="", repr=False)
    talk: str = field(default="", repr=False)
    measures: Mapping[str, float] = field(default_factory=dict, repr=False)  # from which the scores were made
    draft: Draft | None = field(default=None, compare=False)  # where there is time to weigh other wordings

    @property
    def purpose(self) -> Purpose | None:
        return self.target.purpose if self.target else None

    def overlaps(self, other: "Hit") -> bool:
        shared = min(self.end, other.end) - max(self.start, other.start)
        return shared > 0.3 * min(self.end - self.start, other.end - other.start)


class Stream(Protocol):
    """One stream of sound through an engine."""

    @property
    def settled(self) -> float:
        """No later hit will begin before this."""

    def expect(self, targets: Targets, at: float) -> None:
        """These count in what is begun from `at` on."""

    def feed(self, frames: Sequence[Frame], proposals: Sequence[Hit] = ()) -> list[Hit]:
        """Each frame is sent once. Many at a time show that the engine is behind, and should spare work.

        `proposals` are another engine's hits. They say where to look, and nothing else of them is believed.
        """


class Engine(Protocol):
    """A loaded model."""

    def open(self, thresholds: Thresholds) -> Stream: ...


class Schedule(Generic[_Held]):
    """What held at each moment of the recent past."""

    def __init__(self, first: _Held) -> None:
        self._changes = deque([(-math.inf, first)], maxlen=16)

    @property
    def latest(self) -> _Held:
        return self._changes[-1][1]

    def change(self, held: _Held, at: float) -> None:
        self._changes.append((at, held))

    def at(self, moment: float) -> _Held:
        return next((held for at, held in reversed(self._changes) if at <= moment), self._changes[0][1])

    def since(self, moment: float) -> float:
        """When what held at that moment began to."""
        return next((at for at, _ in reversed(self._changes) if at <= moment), -math.inf)

    def during(self, start: float, end: float) -> list[_Held]:
        return [self.at(start), *(held for at, held in self._changes if start < at <= end)]
