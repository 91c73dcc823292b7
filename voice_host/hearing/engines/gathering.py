"""Finds the places in one stream's sound that are worth the verifier's time."""

import math
from collections import deque
from collections.abc import Callable, Iterable

from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Hit, Purpose, Schedule, Target, Targets
from voice_host.hearing.engines import detector
from voice_host.hearing.engines.leaning import extra_sounds
from voice_host.hearing.engines.places import SLACK, covers, is_at, surroundings
from voice_host.hearing.engines.search import Search, Spot, Track
from voice_host.hearing.engines.spotter import FRAME, WINDOW, Spotter, Weights
from voice_host.hearing.frontend import STEP, Frame, Recent, Utterance
from voice_host.hearing.thresholds import Thresholds

_SEARCHED = 3.6  # seconds
_AFTERMATH = 0.2  # seconds of sound after a place, before it is judged


class Gatherer:
    def __init__(
        self,
        spotter: Spotter | None,
        weights: Weights,
        search_for: Callable[[tuple[Target, ...]], Search],
        thresholds: Thresholds,
        schedule: Schedule[Targets],
        recent: Recent,
    ) -> None:
        self._spotter, self._weights, self._search_for = spotter, weights, search_for
        self._at, self._schedule, self._recent = thresholds, schedule, recent
        self._verified: deque[Hit] = deque(maxlen=32)
        self._left: deque[Utterance] = deque(maxlen=8)
        self.proposed: deque[Hit] = deque(maxlen=16)  # by another engine
        self.track, self.until = Track(), -math.inf  # the end of the last window

    def spot(self, frame: Frame) -> None:
        self.until = frame.until
        if self._spotter:
            self.track.add(self._spotter.odds(self._recent.sound(frame.until - WINDOW, frame.until)), frame.until)

    def leave(self, utterance: Utterance) -> None:
        """It was judged before its pause was over."""
        self._left.append(utterance)

    def is_left(self, start: float, end: float) -> bool:
        return any(each.start - SLACK[0] < start and end < each.end + SLACK[1] for each in self._left)

    def worth_verifying(self, frame: Frame, ended: Utterance | None) -> list[Hit]:
        """The best places, each once unless it has risen since. `ended` is the utterance that is now over."""
        chosen: list[Hit] = []
        for spot in self._spots(frame, ended):
            whole = ended is not None and covers(spot, ended)
            if any(is_at(spot, each) and each.whole >= whole for each in chosen):
                continue  # the same word, with a looser edge
            if self._is_too_faint(spot, whole or any(is_at(spot, each) for each in self.proposed)):
                continue
            measures = spot.measures | surroundings(spot, self._recent, frame) | {"whole": float(whole)}
            alone = self._weights.log_odds("alone", measures)
            hit = Hit(spot.target, spot.text, spot.start, spot.end, alone=alone, whole=whole, measures=measures)
            earlier = [each for each in self._verified if is_at(spot, each)]
            is_new = whole or all(spot.score > each.measures["spot"] + self._at.better for each in earlier)
            if is_new and (alone > self._at.in_a_sentence or not spot.target.purpose.is_command):
                chosen.append(hit)
        self._verified += chosen[: self._at.most_verified]
        return chosen[: self._at.most_verified]

    def _spots(self, frame: Frame, ended: Utterance | None) -> list[Spot]:
        """The best first."""
        if not self._spotter:
            return []
        start, found = frame.until - _SEARCHED, []
        odds = self.track.odds(start, round(_SEARCHED / FRAME))
        is_open = ended or any(each.end > start for each in self.proposed)
        least = self._at.least_whole if is_open else self._at.least
        for targets in dict.fromkeys(each.each for each in self._schedule.during(start, frame.until)):
            for spot in self._searched(targets, odds, start, least):
                counts = spot.target in self._schedule.at(spot.start + 2 * STEP).each
                if not counts or self.is_left(spot.start, spot.end):
                    continue
                is_found = spot.score > self._at.least or "detected" in spot.measures
                is_likely = is_found or any(is_at(spot, each) for each in self.proposed)
                is_over = ended or spot.end < frame.until - _AFTERMATH
                is_speech = any(each.speech for each in self._recent.between(spot.start, spot.end))
                if (ended and covers(spot, ended)) or (is_likely and is_over and is_speech):
                    found.append(spot)
        return sorted(found, key=lambda spot: -spot.score)

    def _searched(self, targets: tuple[Target, ...], odds: Samples, start: float, least: float) -> Iterable[Spot]:
        """Of the places of "foul", those that its detector bears out, however faintly the search found them."""
        search = self._search_for(targets)
        if not any(map(detector.is_for, targets)):
            return search.spots(odds, start, least)
        fired, enough = detector.firing(self._weights.arrays, odds), self._at.least_detected
        spots = search.spots(odds, start, self._at.least_whole if detector.detected(fired) > enough else least)
        measured = (detector.with_detected(spot, fired, start) for spot in spots)
        return [spot for spot in measured if spot.measures.get("detected", math.inf) > enough]

    def _is_too_faint(self, spot: Spot, is_likely: bool) -> bool:
        """What is listened for all evening must be spotted plainly, or verifying it would be most of the work."""
        purpose, in_round = spot.target.purpose, self._schedule.at(spot.start).in_round
        is_unasked = purpose in (Purpose.RULING, Purpose.ASIDE) or (purpose is Purpose.HOST and in_round)
        longer = self._at.for_a_sound * extra_sounds(spot.measures) * (purpose is Purpose.RULING)
        return (
            is_unasked and "detected" not in spot.measures and spot.score < self._at.least_unasked[is_likely] + longer
        )
