"""Vosk as one stream all evening. Long pauses are left out of it, so that a quiet room costs nothing."""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import GRACE, LEAD, Hit, Schedule, Targets
from voice_host.hearing.engines.kaldi import Lexicon, Recogniser
from voice_host.hearing.engines.vosk_hits import VoskScoring
from voice_host.hearing.frontend import PAUSE, STEP, Frame, Recent
from voice_host.hearing.thresholds import USUAL, Thresholds
from voice_host.words.language import Language

# Seconds.
_LOOK_AHEAD = 0.8  # that the decoder needs before it gives the last word
_LOOK_EVERY = 0.25
_LONG, _LONGEST = 4.0, 8.0  # talk is cut at a gap after the first, and anywhere after the second
# A recogniser's cache of the graph grows with what it hears, and is freed only with the recogniser.
_WORN, _WORN_OUT = 15.0, 45.0  # of speech after which it is renewed: between rounds, and at any time
_WARMING = 4.0


class VoskEngine:
    def __init__(self, language: Language, folder: Path) -> None:
        self.lexicon = Lexicon(language, folder)
        self.scoring = VoskScoring(language, self.lexicon)
        self.warming = ThreadPoolExecutor(1, "vosk")

    def open(self, thresholds: Thresholds = USUAL) -> "VoskStream":
        return VoskStream(self)

    def lacks(self, texts: Iterable[str]) -> list[str]:
        return [text for text in texts if not self.lexicon.spelled(text)]


class VoskStream:
    def __init__(self, engine: VoskEngine) -> None:
        self._engine, self._lexicon = engine, engine.lexicon
        self._schedule, self._recent = Schedule(Targets()), Recent()
        self._targets = Targets()  # that `_guided` was made for
        self._free, self._guided = Recogniser(self._lexicon.model), self._guided_for(self._targets)
        self._fresh: Future[Recogniser] | None = None
        self._since: float | None = None  # the start of the speech whose words have not been taken
        self._from_pause = True
        self._now = self._looked = -math.inf

    @property
    def settled(self) -> float:
        return self._now if self._since is None else self._since - LEAD - _LOOK_AHEAD * (not self._from_pause)

    def expect(self, targets: Targets, at: float) -> None:
        self._schedule.change(targets, at)

    def feed(self, frames: Sequence[Frame], proposals: Sequence[Hit] = ()) -> list[Hit]:
        hits: list[Hit] = []
        for frame in frames:
            self._recent.add(frame)
            self._now, utterance = frame.until, frame.utterance
            if self._since is not None:
                self._hear(frame.samples)
            elif utterance and utterance.counts and utterance.quiet < PAUSE:
                self._begin(utterance.start, from_pause=True)
            if self._since is None:
                continue
            if not utterance or utterance.quiet == PAUSE:
                hits += self._end(frame)
            elif self._is_outdated(frame):
                hits += self._end(frame)
                self._begin(max(self._schedule.since(frame.at) + LEAD, frame.at - GRACE), from_pause=False)
            elif self._is_ripe(frame):
                hits += self._take(whole=False)
                self._since, self._from_pause = frame.at, False
        return hits

    def _begin(self, at: float, from_pause: bool) -> None:
        self._since, self._from_pause = at, from_pause
        if self._fresh and self._fresh.done():
            self._free, self._fresh = self._fresh.result(), None
        targets = self._schedule.at(at + 2 * STEP)
        if targets != self._targets or (self._guided and self._guided.seconds > _WORN_OUT):
            self._targets, self._guided = targets, self._guided_for(targets)
        self._hear(self._recent.sound(at - LEAD, self._now), at - LEAD)

    def _hear(self, samples: Samples, at: float | None = None) -> None:
        for recogniser in filter(None, (self._free, self._guided)):
            recogniser.feed(samples, at)

    def _is_outdated(self, frame: Frame) -> bool:
        """The targets have changed in mid-speech, or a fresh recogniser is waiting and no pause comes."""
        assert self._since is not None
        has_changed = self._schedule.at(frame.at - GRACE) != self._targets and self._since < frame.at - GRACE
        is_waiting = self._fresh is not None and self._fresh.done() and frame.at - self._since > _LONG
        return (has_changed and self._schedule.at(frame.at) != self._targets) or is_waiting

    def _is_ripe(self, frame: Frame) -> bool:
        """Times and confidences come only with a result, and running talk must not hold back a guess."""
        assert self._since is not None
        if frame.at - self._since > (_LONGEST if frame.speech or not self._targets.in_round else _LONG):
            return True
        if not self._targets.in_round or not frame.speech or frame.at < self._looked + _LOOK_EVERY:
            return False
        self._looked = frame.at
        cards = Targets(tuple(target for target in self._targets.each if target.purpose.is_on_card))
        return self._engine.scoring.may_hold(cards, self._free.so_far())

    def _end(self, frame: Frame) -> list[Hit]:
        """The room's own quiet is repeated, so that the decoder need not wait for more of it."""
        quiet = self._recent.sound(frame.until - 3 * STEP, frame.until) * (not frame.speech)
        self._hear(np.resize(quiet, round(_LOOK_AHEAD * RATE)))
        hits = self._take(whole=self._from_pause and not frame.speech)
        self._since = None
        return hits

    def _take(self, whole: bool) -> list[Hit]:
        free, guided = self._free.take(), self._guided.take() if self._guided else None
        if not self._fresh and self._free.seconds > (_WORN_OUT if self._targets.in_round else _WORN):
            self._fresh = self._engine.warming.submit(self._warmed, self._recent.sound(self._now - _WARMING, self._now))
        return self._engine.scoring.hits(self._targets, free, guided, whole)

    def _warmed(self, talk: Samples) -> Recogniser:
        """A cold recogniser stalls for a second. The latest talk fills its cache, and adapts it to the table."""
        recogniser = Recogniser(self._lexicon.model)
        recogniser.feed(np.pad(talk, (0, round(_LOOK_AHEAD * RATE))))
        recogniser.take()
        return recogniser

    def _guided_for(self, targets: Targets) -> Recogniser | None:
        if not (targets.each and self._lexicon.takes_grammars):
            return None
        texts = [text for target in targets.each for text in (*target.texts, *target.rivals)]
        return Recogniser(self._lexicon.model, self._lexicon.grammar([*texts, *sorted(targets.vocabulary)]))
