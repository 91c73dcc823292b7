"""The recogniser with no threads: sound in, utterances out, on the audio's own time."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from voice_host.events import CaughtUp, Heard
from voice_host.game.pieces import State
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.command_finder import hosted
from voice_host.hearing.decision import Decider, Decision
from voice_host.hearing.engine import Engine, load_engine, streams
from voice_host.hearing.evidence import Inquiry
from voice_host.hearing.models import Model
from voice_host.hearing.own_voice import OwnVoice
from voice_host.hearing.segments import GRACE, Piece, Segmenter, Stage, Stretch
from voice_host.hearing.weights import weights_for
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.normalising import words
from voice_host.words.understanding import expectation as expectation_in

BLOCK = 480

_WEAK = -0.7  # a score from which a second one of its kind makes a guess
_WEAK_LASTS = 6.0  # seconds
_HOST_LASTS = 1.5  # seconds from a lone "host" to its command
_TALK_LASTS = 20.0  # seconds for which running talk is likely to go on


@dataclass
class _Period:
    """The time in which one expectation holds."""

    expectation: Expectation
    start: float
    stop: float = math.inf
    decider: Decider | None = None


@dataclass
class _Memory:
    """What earlier stretches leave for later ones."""

    acted_on: str | None = ""  # a command, or None for a guess
    acted_in: Stretch | None = None
    weak_hit: tuple[int, float] = (-1, -math.inf)  # serial and time
    host_called: float = -math.inf
    talk_ran: float = -math.inf


def cut_for(old: Expectation, new: Expectation) -> float | None:
    """The grace with which speech is cut at this change. None if it does not matter to the speaker."""
    if old.phrase and not new.phrase:
        return GRACE
    same = (old.commands, old.after_host, old.phrase, old.serial) == (
        new.commands,
        new.after_host,
        new.phrase,
        new.serial,
    )
    return None if same else 0.0


class Interpreter:
    """Turns stretches into utterances, each by the expectation that held when it was spoken."""

    def __init__(self, language: Language, model: Model, engine: Engine) -> None:
        self._language, self._engine = language, engine
        self._weights, self._streams = weights_for(model.engine), streams(model)
        self._periods = deque([_Period(Expectation(), -math.inf)], maxlen=16)
        self._prepared: _Period | None = None
        self._own_voice = OwnVoice(language)
        self._memory = _Memory()

    def expect(self, expectation: Expectation, at: float) -> None:
        last = self._periods[-1]
        if cut_for(last.expectation, expectation) is None and last.expectation.strictness is expectation.strictness:
            last.expectation = expectation
        else:
            last.stop = at
            self._periods.append(_Period(expectation, at))
        self._prepared = None

    def host_speaks(self, text: str, at: float, until: float) -> None:
        self._own_voice.speaks(text, at, until)

    def prepare(self) -> None:
        """Do the fixed work for the newest expectation, while nobody is waiting for an answer."""
        self._decider(self._periods[-1])

    def hear(self, stretch: Stretch, hurried: bool = False) -> Heard | None:
        """At PAUSING the work is only done ahead, for the engine to remember. `hurried` rules out a second hearing."""
        if stretch.stage is not Stage.DONE and self._streams:
            stretch = replace(stretch, stage=Stage.GROWING)
        period = next((each for each in reversed(self._periods) if each.start <= stretch.started), None)
        if period is None or (stretch.stage is Stage.GROWING and not self._streams):
            return None
        decider = self._decider(period)
        inquiry = Inquiry(self._language, self._engine, stretch)
        called = stretch.started - self._memory.host_called < _HOST_LASTS
        decision = decider.decide(inquiry, called)
        if stretch.stage is Stage.PAUSING or self._own_voice.said(inquiry, decision):
            return None
        if not stretch.whole:
            self._memory.talk_ran = stretch.ended
        elif decision.doubtful and not hurried and self._has_time(inquiry):
            inquiry = Inquiry(self._language, self._engine, stretch, closely=True)
            decision = decider.decide(inquiry, called)
            if self._own_voice.said(inquiry, decision):
                return None
        if decision.guess.score > 0 or self._adds_up(decision, inquiry, period.expectation.serial):
            started = inquiry.onset(decision.guess.place)
            in_time = started < period.stop and self._is_new(None, started, stretch)
            return Heard(decision.text, started, stretch.ended, guess=True) if in_time else None
        if stretch.stage is Stage.GROWING or (
            decision.command and not self._is_new(decision.text, stretch.started, stretch)
        ):
            return None
        text = self._after_lone_host(decision, stretch, called)
        return Heard(text, stretch.started, stretch.ended) if text else None

    def _decider(self, period: _Period) -> Decider:
        expectation = period.expectation
        period.decider = period.decider or Decider(self._language, self._weights, expectation)
        if period is not self._prepared:
            soon: tuple[str, ...] = ()
            if phrase := expectation.phrase or expectation.upcoming:
                in_round = expectation_in(self._language, State.PERFORMING, phrase, expectation.strictness)
                soon = Decider(self._language, self._weights, in_round).wanted
            self._engine.prepare(period.decider.wanted, soon)
            self._prepared = period
        return period.decider

    def _has_time(self, inquiry: Inquiry) -> bool:
        """A gap in running talk leaves only enough for a second hearing of a word or two."""
        return inquiry.short or inquiry.stretch.started - self._memory.talk_ran > _TALK_LASTS

    def _is_new(self, act: str | None, started: float, stretch: Stretch) -> bool:
        """Windows overlap, and a partial result comes again as a final one."""
        last = self._memory.acted_in
        if last and act == self._memory.acted_on and (last.key == stretch.key or started < last.ended):
            return False
        self._memory.acted_on, self._memory.acted_in = act, stretch
        return True

    def _adds_up(self, decision: Decision, inquiry: Inquiry, serial: int) -> bool:
        """A guesser who was not heard says it again."""
        stretch = inquiry.stretch
        if not (stretch.whole and inquiry.short and decision.guess.score > _WEAK):
            return False
        (earlier, at), self._memory.weak_hit = self._memory.weak_hit, (serial, stretch.ended)
        return earlier == serial and stretch.started - at < _WEAK_LASTS

    def _after_lone_host(self, decision: Decision, stretch: Stretch, called: bool) -> str:
        """People wait a moment after "host"."""
        host, text = self._language.host_word, decision.text
        if set(words(text)) == {host}:
            self._memory.host_called = stretch.ended
        elif called and decision.command and not text.startswith(host):
            self._memory.host_called = -math.inf
            return hosted(self._language, text)
        return text


class Listener:
    """Both halves of the recogniser in one thread. Pass an `engine` to share one between listeners."""

    def __init__(self, language: Language, model: Model, engine: Engine | None = None) -> None:
        self._interpreter = Interpreter(language, model, engine or load_engine(language, model))
        self._segmenter = Segmenter()
        self._streams = streams(model)
        self._expectation = Expectation()

    @property
    def level(self) -> float:
        return self._segmenter.level

    def expect(self, expectation: Expectation, at: float) -> None:
        if (grace := cut_for(self._expectation, expectation)) is not None:
            self._segmenter.cut(at, grace)
        self._expectation = expectation
        self._interpreter.expect(expectation, at)

    def host_speaks(self, text: str, at: float, until: float) -> None:
        self._interpreter.host_speaks(text, at, until)

    def catch_up(self, until: float) -> None:
        self._segmenter.catch_up(until)

    def feed(self, near: Samples, far: Samples, at: float) -> list[Heard | CaughtUp]:
        return list(self._events(self._segmenter.feed(near, far, at)))

    def flush(self) -> list[Heard | CaughtUp]:
        """The sound has ended."""
        return list(self._events(self._segmenter.flush(math.inf)))

    def _events(self, pieces: Iterable[Piece]) -> Iterator[Heard | CaughtUp]:
        for piece in pieces:
            if isinstance(piece, CaughtUp):
                yield piece
            elif (self._streams or piece.stage is Stage.DONE) and (heard := self._interpreter.hear(piece)):
                yield heard


def stretches(samples: Samples, growing: bool = False) -> list[Stretch]:
    """A recording as the live game would cut it: fed in small blocks, with a silent speaker, and then a pause."""
    segmenter, silence = Segmenter(), np.zeros(BLOCK, np.float32)
    padded = np.pad(samples, (0, RATE // 2 + -(len(samples) + RATE // 2) % BLOCK))
    pieces = [
        piece
        for start in range(0, len(padded), BLOCK)
        for piece in segmenter.feed(padded[start : start + BLOCK], silence, start / RATE)
    ] + segmenter.flush(math.inf)
    return [piece for piece in pieces if isinstance(piece, Stretch) and (growing or piece.stage is Stage.DONE)]
