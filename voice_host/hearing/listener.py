"""The one wiring, with no threads and no clock: sound in, what was heard out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.decision import Decider
from voice_host.hearing.engine import GRACE, Engine, Hit, Schedule, Stream, Targets
from voice_host.hearing.frontend import STEP, Frame, Frontend, Recent
from voice_host.hearing.own_voice import OwnVoice
from voice_host.hearing.targets import card_targets, targets_for
from voice_host.hearing.thresholds import USUAL, Thresholds
from voice_host.messages.events import CaughtUp, Heard
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language

BLOCK = 480  # samples at a time, as the microphone gives them

_LONGEST_WAIT = GRACE + 1.0  # seconds, in talk that does not pause, until what began in time has been judged


@dataclass(frozen=True, eq=False)
class _Period:
    expectation: Expectation
    targets: Targets
    decider: Decider


class Listener:
    """One pass: gather, verify, choose. The last of the engines verifies, and one before it only proposes."""

    def __init__(self, language: Language, engines: Sequence[Engine], thresholds: Thresholds = USUAL) -> None:
        self._language, self._own_voice, self._recent = language, OwnVoice(language), Recent()
        self._periods = Schedule(_Period(Expectation(), Targets(), Decider(language, thresholds)))
        self._asked: list[float] = []  # for CaughtUp
        self._now = -math.inf
        self.use(engines, thresholds)

    def use(self, engines: Sequence[Engine], thresholds: Thresholds = USUAL) -> None:
        self._thresholds = thresholds
        self._streams: list[Stream] = [engine.open(self._thresholds) for engine in engines]
        for stream in self._streams:
            stream.expect(self._periods.latest.targets, -math.inf)

    def expect(self, expectation: Expectation, at: float) -> None:
        last, targets = self._periods.latest, targets_for(self._language, expectation)
        same_round = (expectation.serial, expectation.phrase) == (last.expectation.serial, last.expectation.phrase)
        decider = last.decider if same_round else Decider(self._language, self._thresholds)
        self._periods.change(_Period(expectation, targets, decider), at)
        if targets != last.targets:
            for stream in self._streams:
                stream.expect(targets, at)
        if expectation.upcoming:
            card_targets(self._language, expectation.upcoming, expectation.strictness)

    def host_speaks(self, text: str, at: float, until: float) -> None:
        self._own_voice.speaks(text, at, until)

    def catch_up(self, until: float) -> None:
        """CaughtUp will follow what began before `until`."""
        self._asked.append(until)

    def hear(self, frames: Sequence[Frame], stopped: bool = False) -> list[Heard | CaughtUp]:
        """`stopped` says that no more sound is coming for now."""
        for frame in frames:
            self._recent.add(frame)
            self._now = frame.until
        events: list[Heard | CaughtUp] = []
        hits = [hit for hit in self._hits(frames) if not self._is_own(hit)]
        for moment in _moments(hits):
            for period, own in groupby(moment, self._period):
                counting = [hit for hit in own if hit.target is None or hit.target in period.targets.each]
                if heard := period.decider.choose(counting, period.expectation):
                    events.append(_within(heard, self._periods.since(heard.started + 2 * STEP)))
        settled = max(self._streams[-1].settled if self._streams else math.inf, self._now - _LONGEST_WAIT)
        events += [CaughtUp(until) for until in self._asked if stopped or until <= settled]
        self._asked = [until for until in self._asked if not stopped and until > settled]
        return events

    def _hits(self, frames: Sequence[Frame]) -> list[Hit]:
        hits: list[Hit] = []
        for stream in self._streams:
            hits = stream.feed(frames, [hit for hit in hits if hit.target])
        return [replace(hit, source=frames[0].source) for hit in hits]

    def _period(self, hit: Hit) -> _Period:
        """A word that began a breath too early belongs to what follows."""
        return self._periods.at(hit.start + 2 * STEP)

    def _is_own(self, hit: Hit) -> bool:
        return self._own_voice.said(hit, self._recent.echo(hit.start, hit.end), self._period(hit).targets)


def _moments(hits: Sequence[Hit]) -> list[list[Hit]]:
    """Hits that overlap, in the order of speaking."""
    moments: list[list[Hit]] = []
    for hit in sorted(hits, key=lambda hit: hit.start):
        if moments and hit.start < max(each.end for each in moments[-1]):
            moments[-1].append(hit)
        else:
            moments.append([hit])
    return moments


def _within(heard: Heard, since: float) -> Heard:
    return replace(heard, started=max(heard.started, since))


def frames_of(samples: Samples) -> list[Frame]:
    """A recording as the live game would take it: in small blocks, with a silent speaker, and then a pause."""
    frontend, silence = Frontend(), np.zeros(BLOCK, np.float32)
    padded = np.pad(samples, (0, RATE // 2 + -(len(samples) + RATE // 2) % BLOCK))
    blocks = (frontend.feed(padded[at : at + BLOCK], silence, at / RATE) for at in range(0, len(padded), BLOCK))
    return [*(frame for block in blocks for frame in block), *frontend.flush()]
