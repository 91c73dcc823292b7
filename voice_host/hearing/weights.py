"""Turns an engine's measures into one score."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# Beyond these limits a measure says nothing new, and would only outvote the others. One not taken is at its lowest.
_LIMITS = {"gain": (-5, 20), "free": (-10, 0), "margin": (-12, 2), "prompted": (-15, 0)}


@dataclass(frozen=True)
class Weights:
    worth_weighing: float  # the least promise for which the engine is asked
    sure: float  # the log-probability from which a transcript's word is taken as it stands
    garbled: float  # and that under which a transcript is not passed on
    tests: Mapping[str, Mapping[str, float]]
    answer: Mapping[str, float]  # the one test for a command that the host is waiting for
    doubt: Sequence[float] = ()  # between these scores a stretch is worth hearing again, closely

    def doubts(self, score: float) -> bool:
        return bool(self.doubt) and self.doubt[0] < score < self.doubt[1]

    def score(self, measures: Mapping[str, float]) -> float:
        """Log-odds over the threshold, in the test that goes worst."""
        return min(_weighted(test, measures) for test in self.tests.values())

    def as_answer(self, measures: Mapping[str, float]) -> float:
        return _weighted(self.answer, measures)


def _weighted(test: Mapping[str, float], measures: Mapping[str, float]) -> float:
    return sum(weight * limited(measures, name) for name, weight in test.items())


def limited(measures: Mapping[str, float], name: str) -> float:
    if name not in _LIMITS:
        return measures.get(name, float(name == "bias"))
    low, high = _LIMITS[name]
    return min(max(measures.get(name, low), low), high)


@cache
def weights_for(engine: str) -> Weights:
    return Weights(**tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[engine])
