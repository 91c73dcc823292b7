"""Tells "foul" from "fall", "owl" and "fala": small networks on the spotter's odds, trained on that one word.

Three sounds are too few for the search, and Whisper's decoder hardly knows the word by itself. The networks get only
the odds of phonemes, which say little of whose voice it is, since they have heard the word from synthetic voices alone.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Purpose, Target
from voice_host.hearing.engines.search import Spot
from voice_host.hearing.engines.spotter import FRAME

WORDS = ("foul", "faul")  # they sound alike
TAPS = 7
STRIDES = {"near": 1, "far": 3}  # of the two convolutions, in pairs of frames

_FLOOR = -8.0


def inputs(odds: Samples) -> Samples:
    """A row for every two frames."""
    pairs = odds[: len(odds) // 2 * 2].reshape(len(odds) // 2, -1)
    return np.asarray((np.maximum(np.log(pairs + 1e-9), _FLOOR) - _FLOOR) / 3, np.float32)


def is_for(target: Target) -> bool:
    return target.purpose is Purpose.RULING and target.texts[0] in WORDS


def detected(fired: Samples) -> float:
    """Each network fires at its own moment of the word."""
    return float(fired.max(axis=1).mean())


def with_detected(spot: Spot, fired: Samples, at: float) -> Spot:
    """A place of the word gets the measure "detected". `at` is the time of the first frame."""
    if not (is_for(spot.target) and spot.text.endswith(WORDS)):
        return spot
    first, last = (max(0, int((each - at) / FRAME / 2)) for each in (spot.start, spot.end))
    return replace(spot, measures=spot.measures | {"detected": detected(fired[:, first : last + 1])})


def firing(arrays: Mapping[str, Samples], odds: Samples) -> Samples:
    """The log-odds that the word is being said, with a row for each network and a column for every two frames."""

    def linear(name: str, values: Samples) -> Samples:
        return np.asarray(values @ arrays[f"foul.{name}.weight"].mT + arrays[f"foul.{name}.bias"][:, None], np.float32)

    def convolved(name: str, values: Samples) -> Samples:
        stride, kernel = STRIDES[name], arrays[f"foul.{name}.weight"]
        padded = np.pad(values, ((0, 0), (TAPS // 2 * stride,) * 2, (0, 0)))
        taps = np.stack([padded[:, at * stride :][:, : values.shape[1]] for at in range(TAPS)], axis=-1)
        sums = taps.reshape(*values.shape[:2], -1) @ kernel.reshape(*kernel.shape[:2], -1).mT
        return np.asarray(np.maximum(sums + arrays[f"foul.{name}.bias"][:, None], 0), np.float32)

    state = np.maximum(linear("first", inputs(odds)), 0)
    return linear("last", convolved("far", state + convolved("near", state)))[..., 0]
