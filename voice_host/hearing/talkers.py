"""Tells whose voice said a word: whose phone led then, and still holds the word once the other voices are taken out."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Protocol, runtime_checkable

from voice_host.game.pieces import PlayerId
from voice_host.hearing.engine import Engine, Target
from voice_host.hearing.engines.search import Search
from voice_host.hearing.engines.spotter import WINDOW, Spotter
from voice_host.hearing.frontend import Frame, Recent
from voice_host.hearing.sources.seats import NOBODY

_LATELY = 1.0  # seconds, for which a phone that gives no frames still counts as lent
_AFTER = 0.3  # seconds of the window that follow the word
_ASKED = 3  # phones at most, since each costs a window
_LEADS, _HELD = 0.12, 0.5  # dB of lead from which a phone's owner may have spoken, and surely did
_ABSENT = -4.0  # the spotter's score
_FOR_LEAD = 1.5  # what twice the lead adds to it
_THERE, _PLAIN = 0.0, 3.0
_FAR_AHEAD = 3.0  # times the next phone's lead
_SURE, _CERTAIN = 1.5, 2.5  # over the next
_ITS_ALONE = 8.0  # the same, from which a small lead will do


@runtime_checkable
class Spotting(Engine, Protocol):
    @property
    def spotter(self) -> Spotter | None: ...

    @property
    def search_for(self) -> Callable[[tuple[Target, ...]], Search]: ...


@dataclass(frozen=True)
class Talker:
    """The likeliest. It is `sure` enough to be named, and `certain` enough for a role to take the word away."""

    player: PlayerId | None = None
    sure: bool = False
    certain: bool = False


class Talkers:
    """Keeps the last seconds of each seat's own sound."""

    def __init__(self) -> None:
        self._recent: defaultdict[PlayerId, Recent] = defaultdict(Recent)
        self._until: dict[PlayerId, float] = {}

    @property
    def until(self) -> float:
        return max(self._until.values(), default=-math.inf)

    def add(self, frame: Frame) -> None:
        assert frame.source is not None
        self._recent[frame.source].add(frame)
        self._until[frame.source] = frame.until

    def lending(self, since: float) -> list[PlayerId]:
        return [player for player, until in self._until.items() if player != NOBODY and until > since - _LATELY]

    def who(self, engine: Spotting | None, start: float, end: float, targets: Sequence[Target]) -> Talker:
        """With no targets it goes by the lead alone, and is never certain."""
        leads = {player: self._lead(player, start, end) for player in self.lending(start)}
        asked = [player for player in sorted(leads, key=lambda each: -leads[each]) if leads[player] > _LEADS][:_ASKED]
        if not asked or engine is None:
            return Talker()
        if not targets:
            return Talker(asked[0], sure=[leads[player] > _HELD for player in asked].count(True) == 1)
        first, spots = asked[0], {asked[0]: self._spot(engine, asked[0], start, end, tuple(targets))}
        if spots[first] > _PLAIN and leads[first] > _FAR_AHEAD * max([_HELD, *(leads[each] for each in asked[1:])]):
            return Talker(first, sure=True, certain=True)  # the chime need not wait for the other phones' windows
        spots |= {source: self._spot(engine, source, start, end, tuple(targets)) for source in (*asked[1:], NOBODY)}
        scores = {source: spots[source] + _FOR_LEAD * math.log2(leads.get(source, _LEADS) / _LEADS) for source in spots}
        best, second = sorted(scores, key=lambda source: -scores[source])[:2]
        if best == NOBODY or spots[best] < _THERE:
            return Talker()
        margin = scores[best] - scores[second]
        return Talker(best, sure=margin > _SURE, certain=margin > (_CERTAIN if leads[best] > _HELD else _ITS_ALONE))

    def _lead(self, player: PlayerId, start: float, end: float) -> float:
        return fmean([frame.lead for frame in self._recent[player].between(start, end)] or [0.0])

    def _spot(self, engine: Spotting, source: PlayerId, start: float, end: float, targets: tuple[Target, ...]) -> float:
        assert engine.spotter
        first = end + _AFTER - WINDOW
        spots = engine.search_for(targets).spots(
            engine.spotter.odds(self._recent[source].sound(first, first + WINDOW)), first, _ABSENT
        )
        return max((spot.score for spot in spots if spot.start < end and start < spot.end), default=_ABSENT)
