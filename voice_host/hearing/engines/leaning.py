"""What the regressions cannot know: they were fitted on any word of any talk, and not on a game."""

import math
from collections.abc import Mapping

import numpy as np

from voice_host.hearing.engine import Hit, Purpose

_OTHER_FORM = 1.4  # people mostly say what is printed, and a rare form gains over noise too easily
_PLAINLY_SPOTTED, _FOR_PLAIN = 4.0, 0.3
_BETWEEN_PAUSES = 0.4  # at a party every wrong guess is, too
_IN_A_LULL = 1.2  # a quiet table gives few chances to err
_CLEAR, _MISFIT, _FOR_A_MISFIT = (
    2.6,
    -4.5,
    0.25,
)  # where nothing drowns a sound, one that does not fit tells of a near word
_USUAL_SPOT, _FOR_A_COMMAND = 3.0, 0.5  # the spotter has heard the commands far more often than any other word
_LONG, _FOR_A_SOUND = 6, 0.35  # a long card is seldom heard by chance, but a ruling is listened for all night
_FOR_DETECTED, _FOR_FOUL = 1.5, 0.6  # a mean of several networks is more timid than its evidence
_IN_NOISE, _DROWNED = 0.6, -1.0  # the share of the regression's score that counts beside it, and the least that is
_BESIDE_DETECTOR = ((-4.0, 1.5, 3.0, 5.0), (-1.65, 0.0, 0.0, 1.0))  # the spotter's scores, and what they add
_FOR_A_RIVAL, _USUAL_RIVAL, _OVER_SPOTTER, _GARBLED = 0.7, 1.0, 0.3, -4.0
_IN_TALK = ((4.5, 6.5, 9.0), (0.0, 1.5, 4.5))


def leaning(hit: Hit, caution: Mapping[str, float]) -> float:
    """Log-odds to add. `caution` is what the language takes off some of its rulings."""
    assert hit.target
    purpose, measures = hit.target.purpose, hit.measures
    wary = caution.get(hit.target.texts[0], 0.0) * (purpose is Purpose.RULING)
    if "spot" not in measures:
        return -wary
    if "detected" in measures:
        return _by_detector(hit) - hit.score - wary
    if purpose.is_on_card:
        plain = _FOR_PLAIN * max(0.0, measures["spot"] - _PLAINLY_SPOTTED)
        return plain - _OTHER_FORM * (hit.text != hit.target.texts[0]) + (_by_itself(measures) if hit.whole else 0.0)
    spotted = _FOR_A_COMMAND * (float(np.clip(measures["spot"], -1, 6)) - _USUAL_SPOT)
    if purpose is Purpose.RULING:
        return spotted - wary - _FOR_A_SOUND * extra_sounds(measures)
    return max(spotted, 0.0) if purpose is Purpose.ANSWER and hit.whole else spotted


def for_a_rival(measures: Mapping[str, float]) -> float:
    """Log-odds to take off, for a transcript that is likelier than the phrase. A doubtful one counts for little."""
    over = measures["over_whisper"] + _OVER_SPOTTER * float(np.clip(measures["over_spotter"], -30, 10))
    return _FOR_A_RIVAL * max(0.0, over - _USUAL_RIVAL) * max(0.0, 1 - measures["rival"] / _GARBLED)


def for_talk(gain: float) -> float:
    """Log-odds to add, for what a text gains over noise as part of the talk round it."""
    return float(np.interp(gain, *_IN_TALK))


def is_in_quiet(measures: Mapping[str, float]) -> bool:
    return measures.get("clarity", 0.0) > _CLEAR


def extra_sounds(measures: Mapping[str, float]) -> float:
    return max(0.0, math.exp(measures["length"]) - _LONG)


def _by_detector(hit: Hit) -> float:
    """In noise Whisper's decoder seldom makes out so short a word, so it has less say there."""
    is_lone = hit.whole and is_in_quiet(hit.measures) and not hit.measures["talk"]
    verified = hit.score + _IN_A_LULL if is_lone else _IN_NOISE * max(hit.score, _DROWNED)
    spotted = float(np.interp(hit.measures["spot"], *_BESIDE_DETECTOR))
    return _FOR_DETECTED * hit.measures["detected"] + _FOR_FOUL + verified + spotted


def _by_itself(measures: Mapping[str, float]) -> float:
    misfit = min(0.0, measures["said"] - _MISFIT) + min(0.0, measures["worst_sound"] - _MISFIT)
    return _IN_A_LULL * (not measures["talk"]) - _BETWEEN_PAUSES + _FOR_A_MISFIT * misfit * is_in_quiet(measures)
