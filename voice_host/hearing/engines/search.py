"""Finds the places where the spotter's odds best spell a target: Viterbi, with a free start and end."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Target
from voice_host.hearing.engines.spotter import FRAME, WINDOW
from voice_host.hearing.engines.symbols import ALPHABET, BEGIN, BETWEEN, BLANK, END, spelling
from voice_host.words.language import Language

_PASSING = 0.3  # the share of other sounds that may pass for a blank, since others talk too
_DAWDLING = 0.03  # what a blank frame costs
_MISSING_SOUND, _MISSING_EDGE, _MISSING_SPACE = 9.0, 5.0, 2.0  # the most that each costs
_FOR_A_SYMBOL, _LENGTH = 2.2, 0.35  # score = (log p + 2.2 n) / n^0.35
_SHORT, _LONG, _FOR_LENGTH = 7, 16, 0.6  # by chance, a text scores so much less for each symbol between those lengths
_OTHER_WAY, _RIVAL = 1.3, 0.4  # what a text costs for not being its target's first
_OPENS, _PARTS, _CLOSES = range(len(ALPHABET), len(ALPHABET) + 3)  # any symbol that can open, part or close words
_BESIDE = 15  # frames


@dataclass(frozen=True)
class Spot:
    target: Target
    text: str = field(repr=False)
    start: float
    end: float
    score: float
    measures: dict[str, float]


class Track:
    """The odds over the last seconds. Where windows overlap they are averaged, and each counts least at its edges."""

    def __init__(self) -> None:
        self._windows: deque[tuple[int, Samples]] = deque(maxlen=8)
        frames = np.arange(round(WINDOW / FRAME))
        self._trust = np.minimum(1, np.minimum(frames + 1, frames[::-1] + 1) / 25)[:, None].astype(np.float32) ** 2

    def add(self, odds: Samples, until: float) -> None:
        self._windows.append((round(until / FRAME) - len(odds), odds))

    def odds(self, start: float, frames: int) -> Samples:
        total = np.zeros((frames, len(ALPHABET)), np.float32)
        total[:, BLANK] = 1e-6
        for first, odds in self._windows:
            at = first - round(start / FRAME)
            part = total[max(0, at) : max(0, at + len(odds))]
            part += (odds * self._trust)[max(0, -at) :][: len(part)]
        return np.asarray(total / total.sum(axis=1, keepdims=True), np.float32)


class Search:
    """The texts of all targets lie end to end in one row of states: a symbol, a blank, a symbol…"""

    def __init__(self, language: Language, targets: Sequence[Target]) -> None:
        self._texts: dict[Target, dict[range, str]] = {}
        states: list[int] = []
        for target in targets:
            spelled = {spelling(language, text): text for text in reversed((*target.texts, *target.rivals))}
            for words, text in reversed(spelled.items()):
                if words:
                    symbols = [_OPENS, *[symbol for word in words for symbol in (_PARTS, *word)][1:], _CLOSES]
                    own = [state for symbol in symbols for state in (BLANK, symbol)][1:]
                    self._texts.setdefault(target, {})[range(len(states), len(states) + len(own))] = text
                    states += own
        self._states = np.array(states, int)
        opens = self._states == _OPENS
        self._fresh, self._step = np.where(opens, 0, -np.inf), np.where(opens, -np.inf, 0)
        self._skip = np.where(opens | (self._states == BLANK), -np.inf, 0)

    def spots(self, odds: Samples, at: float, least: float) -> Iterator[Spot]:
        """Each target's best two places, if they score so much. `at` is the time of the first frame."""
        costs = _costs(odds)
        table = np.full((len(odds) + 1, len(self._states) + 2), -np.inf)
        for frame, row in enumerate(costs[:, self._states]):
            last = table[frame]
            best = np.maximum(
                np.maximum(last[2:], self._fresh), np.maximum(last[1:-1] + self._step, last[:-2] + self._skip)
            )
            table[frame + 1, 2:] = best + row
        for target, texts in self._texts.items():
            places = list(texts)
            counts = np.array([len(place) // 2 + 1 for place in places])
            scores = (table[1:, [place[-1] + 2 for place in places]] + _FOR_A_SYMBOL * counts) / counts**_LENGTH
            scores -= [_handicap(target, texts[place]) for place in places]
            scores += _FOR_LENGTH * (np.clip(counts.min(), _SHORT, _LONG) - _SHORT)
            for _ in range(2):
                frame, which = divmod(int(scores.argmax()), len(places))
                if (score := float(scores[frame, which])) < least:
                    break
                path = self._path(table, frame, places[which])
                scores[path[0][0] : frame + (frame - path[0][0]) // 2 + 1] = -np.inf
                if (text := texts[places[which]]) in target.texts:
                    measures = _measures(odds, costs, path) | {"spot": score}
                    yield Spot(target, text, *_span(path, at), score, measures)

    def _path(self, table: Samples, frame: int, place: range) -> list[tuple[int, int]]:
        """Each frame with its symbol."""
        path, state = [], place[-1]
        while state > place[0]:
            path.append((frame, int(self._states[state])))
            before = table[frame, state : state + 3]
            state -= int(np.argmax([before[2], before[1], before[0] + self._skip[state]]))
            frame -= 1
        return [(frame, _OPENS), *reversed(path)]


def _handicap(target: Target, text: str) -> float:
    return 0.0 if text == target.texts[0] else _OTHER_WAY if text in target.texts else _RIVAL


def _costs(odds: Samples) -> Samples:
    edges = [
        odds[:, list(symbols)].sum(axis=1) for symbols in ((BETWEEN, BEGIN), (BETWEEN, BEGIN, END), (BETWEEN, END))
    ]
    least = [-_MISSING_SOUND] * len(ALPHABET) + [-_MISSING_EDGE, -_MISSING_SPACE, -_MISSING_EDGE]
    costs = np.maximum(np.log(np.column_stack([odds, *edges]) + 1e-9), least)
    costs[:, BLANK] = np.log(_PASSING + (1 - _PASSING) * odds[:, BLANK]) - _DAWDLING
    return np.asarray(costs, np.float32)


def _span(path: list[tuple[int, int]], at: float) -> tuple[float, float]:
    """From edge to edge, but no further than a little from the sounds, as an edge may be another talker's."""
    sounds = [frame for frame, symbol in path if BLANK < symbol < _OPENS]
    return at + max(path[0][0], sounds[0] - 7) * FRAME, at + (min(path[-1][0], sounds[-1] + 14) + 1) * FRAME


def _measures(odds: Samples, costs: Samples, path: list[tuple[int, int]]) -> dict[str, float]:
    (first, _), (last, _) = path[0], path[-1]
    runs = [
        (symbol, max(costs[frame, symbol] for frame, _ in run)) for symbol, run in groupby(path, lambda step: step[1])
    ]
    words = [
        [float(cost) for symbol, cost in word if symbol != BLANK]
        for is_word, word in groupby(runs, lambda run: run[0] < _OPENS)
        if is_word
    ]
    words = [word for word in words if word]
    sounds = [cost for word in words for cost in word]
    spoken = odds[:, END + 1 :].sum(axis=1)

    def edge(frame: int, symbol: int) -> float:
        return math.log(odds[max(0, frame - 3) : frame + 4, symbol].sum() + 1e-3)

    return {
        "length": math.log(len(sounds)),
        "mean_sound": sum(sounds) / len(sounds),
        "worst_sound": min(sounds),
        "worst_word": min(sum(word) / len(word) for word in words) - sum(sounds) / len(sounds),
        "edges": float(runs[0][1] + runs[-1][1]),
        "other_sounds": float(sum(spoken[frame] for frame, symbol in path if symbol == BLANK)) / len(sounds),
        "certainty": float(np.log(odds[first : last + 1].max(axis=1)).sum()) / len(sounds),
        "pace": math.log((last - first) / (len(sounds) + 1)),
        "begins": edge(first, BEGIN),
        "ends": edge(last, END),
        "follows": edge(first, BETWEEN),
        "goes_on": edge(last, BETWEEN),
        "sounds_before": float(spoken[max(0, first - _BESIDE) : first].sum()),
        "sounds_after": float(spoken[last + 1 :][:_BESIDE].sum()),
    }
