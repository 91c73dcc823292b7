"""The one wiring, with no threads and no clock: sound in, what was heard out."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import numpy as np

from voice_host.game.pieces import PlayerId
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.decision import Decider
from voice_host.hearing.engine import GRACE, Engine, Hit, Purpose, Schedule, Stream, Targets
from voice_host.hearing.frontend import STEP, Frame, Frontend, Recent
from voice_host.hearing.own_voice import OwnVoice
from voice_host.hearing.roles import RoundOfRoles
from voice_host.hearing.sources.seats import PATIENCE
from voice_host.hearing.talkers import Spotting, Talkers
from voice_host.hearing.targets import card_targets, targets_for
from voice_host.hearing.thresholds import USUAL, Thresholds
from voice_host.messages.events import CaughtUp, Heard
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language

BLOCK = 480  # samples at a time, as the microphone gives them

_LONGEST_WAIT = GRACE + 1.0  # seconds, in talk that does not pause, until what began in time has been judged
_FOUND_IN, _LATELY = 0.6, 1.0  # seconds: from a word's start until its voice is known, and since the phones were heard
_HURRIED = round(0.6 / STEP)  # frames waiting, from which the phones are only used to tell who spoke


@dataclass(frozen=True, eq=False)
class _Period:
    expectation: Expectation
    targets: Targets
    deciders: defaultdict[int | None, Decider]  # of each source
    roles: RoundOfRoles


class Listener:
    """One pass: gather, verify, choose. The last of the engines verifies, and one before it only proposes."""

    def __init__(self, language: Language, engines: Sequence[Engine], thresholds: Thresholds = USUAL) -> None:
        self._language, self._own_voice, self._recent = language, OwnVoice(language), Recent()
        self._talkers = Talkers()
        self._periods = Schedule(_Period(Expectation(), Targets(), self._deciders(), RoundOfRoles(language)))
        self._chosen: deque[tuple[Heard, int | None, _Period]] = deque()  # that wait for the phones' sound
        self._asked: list[float] = []  # for CaughtUp
        self._now = -math.inf
        self.use(engines, thresholds)

    @property
    def players(self) -> Collection[PlayerId]:
        """Who has a role now."""
        return self._periods.latest.expectation.roles.of

    def use(self, engines: Sequence[Engine], thresholds: Thresholds = USUAL) -> None:
        self._thresholds = thresholds
        self._streams: list[Stream] = [engine.open(thresholds) for engine in engines]
        self._voices: dict[int, Stream] = {}
        self._spotting = next((each for each in engines if isinstance(each, Spotting) and each.spotter), None)
        for stream in self._streams:
            stream.expect(self._periods.latest.targets, -math.inf)

    def expect(self, expectation: Expectation, at: float) -> None:
        last, targets = self._periods.latest, targets_for(self._language, expectation)
        period = replace(last, expectation=expectation, targets=targets)
        if (expectation.serial, expectation.phrase) != (last.expectation.serial, last.expectation.phrase):
            period = replace(period, deciders=self._deciders(), roles=RoundOfRoles(self._language))
        self._periods.change(period, at)
        if targets != last.targets:
            for stream in self._streams:
                stream.expect(targets, at)
            for stream in self._voices.values():
                stream.expect(_of_a_voice(targets), at)
        if expectation.upcoming:
            card_targets(self._language, expectation.upcoming, expectation.strictness)

    def host_speaks(self, text: str, at: float, until: float) -> None:
        self._own_voice.speaks(text, at, until)

    def catch_up(self, until: float) -> None:
        """CaughtUp will follow what began before `until`."""
        self._asked.append(until)

    def hear(self, frames: Sequence[Frame], stopped: bool = False) -> list[Heard | CaughtUp]:
        """The frames may be of any source. `stopped` says that no more sound is coming for now."""
        laptop = [frame for frame in frames if frame.source is None]
        for frame in frames:
            (self._recent if frame.source is None else self._talkers).add(frame)
        self._now = laptop[-1].until if laptop else self._now
        self._choose(self._laptops_hits(laptop), None)
        self._voices = {voice: stream for voice, stream in self._voices.items() if voice in self._talkers}
        for voice in self._talkers if self._spotting else ():
            own = [frame for frame in frames if frame.source == voice]
            own = [replace(frame, utterance=None) for frame in own] if len(laptop) > _HURRIED else own
            self._choose(self._stream_of(voice).feed(own), voice)
        return [*self._attributed(stopped), *self._caught_up(stopped)]

    def _laptops_hits(self, frames: Sequence[Frame]) -> list[Hit]:
        hits: list[Hit] = []
        for stream in self._streams:
            hits = stream.feed(frames, [hit for hit in hits if hit.target])
        return hits

    def _stream_of(self, voice: int) -> Stream:
        if voice not in self._voices:
            assert self._spotting
            roles, player = self._periods.latest.expectation.roles, self._talkers.owner(voice).player
            self._voices[voice] = self._spotting.open(_for_a_voice(self._thresholds, roles.may_not_talk(player)))
            self._voices[voice].expect(_of_a_voice(self._periods.latest.targets), self._periods.since(math.inf))
        return self._voices[voice]

    def _choose(self, hits: Sequence[Hit], source: int | None) -> None:
        """Each source is judged by itself, so no phone takes away from what the laptop hears."""
        for moment in _moments([self._unless_an_echo(hit) for hit in hits if not self._is_own(hit)]):
            for period, own in groupby(moment, self._period):
                counting = [hit for hit in own if hit.target is None or hit.target in period.targets.each]
                if heard := period.deciders[source].choose(counting, period.expectation):
                    self._chosen.append((_within(heard, self._periods.since(heard.started + 2 * STEP)), source, period))

    def _attributed(self, stopped: bool) -> Iterator[Heard]:
        """In order, each as soon as the phones' sound of it has come."""
        while self._chosen:
            heard, source, period = self._chosen[0]
            until = max(heard.ended, heard.started + _FOUND_IN)
            if not (period.expectation.roles.of and self._spotting and self._talkers.until > heard.started - _LATELY):
                found = heard if source is None else None
            elif stopped or self._talkers.until >= until or self._now > until + PATIENCE:
                # The phones have no echo canceller, so over the host's voice they tell nothing.
                spotting = None if self._own_voice.speaks_during(heard.started, heard.ended) else self._spotting
                who = partial(self._talkers.who, spotting, heard.started, heard.ended)
                found = period.roles.counted(heard, source, period.expectation, period.targets, who)
            else:
                return
            self._chosen.popleft()
            if found:
                yield found

    def _caught_up(self, stopped: bool) -> list[CaughtUp]:
        voices = [stream for voice, stream in self._voices.items() if self._talkers.is_speaking(voice)]
        open_since = [
            *(stream.settled for stream in self._streams[-1:] + voices),
            *(heard.started for heard, _, _ in self._chosen),
        ]
        settled = max(min(open_since, default=math.inf), self._now - _LONGEST_WAIT)
        due = [CaughtUp(until) for until in self._asked if stopped or until <= settled]
        self._asked = [until for until in self._asked if not stopped and until > settled]
        return due

    def _deciders(self) -> defaultdict[int | None, Decider]:
        return defaultdict(lambda: Decider(self._language, self._thresholds))

    def _period(self, hit: Hit) -> _Period:
        """A word that began a breath too early belongs to what follows."""
        return self._periods.at(hit.start + 2 * STEP)

    def _unless_an_echo(self, hit: Hit) -> Hit:
        """What is left of the host's "three, four or five" must not be mended into an answer."""
        return replace(hit, draft=None) if self._own_voice.speaks_during((hit.start + hit.end) / 2, hit.end) else hit

    def _is_own(self, hit: Hit) -> bool:
        return self._own_voice.said(hit, self._recent.echo(hit.start, hit.end), self._period(hit).targets)


def _of_a_voice(targets: Targets) -> Targets:
    """What a role has a say in. The laptop listens for the rest."""
    kept = [each for each in targets.each if each.purpose.is_on_card or each.purpose is Purpose.RULING]
    return replace(targets, each=tuple(kept) if targets.in_round else ())


def _for_a_voice(usual: Thresholds, is_shown: bool) -> Thresholds:
    """Its words stand out in its own sound, so less is looked at. Talk that the judges are shown is transcribed."""
    sparing = replace(usual, hop=max(usual.hop, 1.6), least=0.0, least_whole=-2.0, most_verified=2)
    return replace(sparing, worth_transcribing=None if is_shown else usual.weak)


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
