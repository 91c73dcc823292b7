"""Tells whose voice said a word: of the voices that spoke then, the one whose own sound holds it."""

import math
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Protocol, runtime_checkable

from voice_host.hearing.engine import Engine, Target
from voice_host.hearing.engines.search import Search
from voice_host.hearing.engines.spotter import WINDOW, Spotter
from voice_host.hearing.frontend import PAUSE, STEP, Frame, Recent, Talker
from voice_host.hearing.sources.seats import NOBODY
from voice_host.hearing.sources.voices import REMEMBERED

_BEFORE, _AFTER = 0.5, 0.3  # seconds heard round the word
_SPOKE = 0.2  # the share of the word's time in which a voice must have
_ABSENT = -4.0  # the spotter's score
_THERE = -1.0  # the least at which a voice holds the word
_FOR_SHARE = 1.5  # what twice as much of the sound adds to it
_USUAL_SHARE = 0.15  # a voice with more has left little room for another, and need not hold the word as plainly
_SURE, _CERTAIN = 1.5, 2.5  # over the next voice


@runtime_checkable
class Spotting(Engine, Protocol):
    @property
    def spotter(self) -> Spotter | None: ...

    @property
    def search_for(self) -> Callable[[tuple[Target, ...]], Search]: ...


class Talkers:
    """Keeps the last seconds of each voice's own sound."""

    def __init__(self) -> None:
        self._recent: dict[int, Recent] = {}
        self._last: dict[int, Frame] = {}
        self.until = -math.inf  # how far the phones have been heard

    def __iter__(self) -> Iterator[int]:
        return iter(self._last)

    def owner(self, voice: int) -> Talker:
        return self._last[voice].talker

    def is_speaking(self, voice: int) -> bool:
        utterance = self._last[voice].utterance
        return utterance is not None and utterance.quiet < PAUSE

    def add(self, frame: Frame) -> None:
        assert frame.source is not None
        if frame.source == NOBODY:
            self.until = frame.until
            return
        if frame.source not in self:
            self._last = {voice: last for voice, last in self._last.items() if last.at > frame.at - REMEMBERED}
            self._recent = {voice: self._recent[voice] for voice in self._last} | {frame.source: Recent()}
        self._recent[frame.source].add(frame)
        self._last[frame.source] = frame

    def who(self, engine: Spotting | None, start: float, end: float, targets: Sequence[Target]) -> Talker:
        """With no targets to look for, it names only a voice that spoke alone, and is never certain."""
        frames = {voice: recent.between(start, end) for voice, recent in self._recent.items()}
        voices = [
            voice for voice, own in frames.items() if STEP * sum(each.speech for each in own) > _SPOKE * (end - start)
        ]
        if not voices or engine is None:
            return Talker()
        if not targets:
            talker = self.owner(voices[0])
            return Talker(talker.player, talker.sure) if len(voices) == 1 else Talker()
        spots = {voice: self._spot(engine, voice, start, end, tuple(targets)) for voice in voices}
        shares = {voice: max(0.01, fmean(each.share for each in frames[voice])) for voice in voices}
        scores = {voice: spots[voice] + _FOR_SHARE * math.log2(shares[voice]) for voice in voices}
        best = max(voices, key=lambda voice: scores[voice])
        talker = self.owner(best)
        rivals = [scores[each] for each in voices if each != best and self.owner(each).player != talker.player]
        margin = scores[best] - max(rivals, default=-math.inf)
        if max(spots[best], scores[best] - _FOR_SHARE * math.log2(_USUAL_SHARE)) < _THERE:
            return Talker()
        return Talker(talker.player, talker.sure and margin > _SURE, talker.certain and margin > _CERTAIN)

    def _spot(self, engine: Spotting, voice: int, start: float, end: float, targets: tuple[Target, ...]) -> float:
        assert engine.spotter
        first = end + _AFTER - WINDOW
        odds = engine.spotter.odds(self._recent[voice].sound(first, first + WINDOW, since=start - _BEFORE))
        spots = engine.search_for(targets).spots(odds, first, _ABSENT)
        return max((spot.score for spot in spots if spot.start < end and start < spot.end), default=_ABSENT)
