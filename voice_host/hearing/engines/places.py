"""How a place that the spotter found lies in the talk round it."""

import math
from collections.abc import Iterable
from statistics import fmean

import numpy as np

from voice_host.hearing.engine import Hit, Purpose
from voice_host.hearing.engines.search import Spot
from voice_host.hearing.frontend import STEP, Frame, Recent, Utterance

SLACK = (0.35, 0.55)  # seconds by which a place may fall short of an utterance's start and end, and still be all of it
_LULL = 3.0  # seconds before a place, in which other talk is counted


def covers(spot: Spot, utterance: Utterance) -> bool:
    inside = utterance.start < spot.end and spot.start < utterance.end
    return inside and spot.start - utterance.start < SLACK[0] and utterance.end - spot.end < SLACK[1]


def is_at(spot: Spot, hit: Hit) -> bool:
    return spot.target == hit.target and hit.overlaps(Hit(spot.target, spot.text, spot.start, spot.end))


def whole_phrase(spots: Iterable[Spot], utterance: Utterance) -> Spot | None:
    return next((spot for spot in spots if spot.target.purpose is Purpose.PHRASE and covers(spot, utterance)), None)


def is_obvious(spot: Spot) -> bool:
    """Every sound is there, and hardly any other."""
    measures = spot.measures
    is_clean = measures["other_sounds"] < 0.45 and measures["sounds_before"] + measures["sounds_after"] < 0.5
    is_clean &= spot.text == spot.target.texts[0]
    return is_clean and spot.score > 4 and measures["worst_sound"] > -4 and measures["edges"] > -2


def surroundings(spot: Spot, recent: Recent, now: Frame) -> dict[str, float]:
    """How far its level stands over what is round it, in tens of dB, and the seconds of talk before it."""

    def levels(first: float, last: float) -> list[float]:
        return [math.log10(each.power[1] + 1e-9) for each in recent.between(first, last)] or [-9.0]

    start, end = spot.start, spot.end
    own = float(np.percentile(levels(start, end), 80))
    return {
        "rise": min(own - fmean(levels(start - 0.35, start - 0.08)), 2.5),
        "fall": min(own - fmean(levels(min(end + 0.1, now.at), end + 0.35)), 2.5),
        "talk": STEP * sum(each.speech for each in recent.between(start - _LULL, start - SLACK[0])),
        "clarity": min(own - float(np.percentile(levels(start - 0.6, end + 0.35), 15)), 3.5),
    }
