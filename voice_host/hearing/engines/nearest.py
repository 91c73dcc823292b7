"""Finds the wordings that best spell a whole utterance: a beam search through the templates."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from voice_host.hearing.audio import Samples
from voice_host.hearing.engines.symbols import END, symbols
from voice_host.words.commands import Context
from voice_host.words.language import Language
from voice_host.words.normalising import readings
from voice_host.words.sentences import ANY_NAME, Sentences, as_in, capitalised, passed_over, sentences, spellings_in
from voice_host.words.sounds import foresee_sounds, phonemes

# Costs are in nats.
_OTHER_SOUND, _LOST, _ADDED = 6.0, 5.5, 5.0  # the most that each costs
_BLANK = 0.12  # the share of its odds that it keeps. The spotter leans to it, having learnt on several talkers at once
_PROGRESS = 0.4  # the share of its cost that a sound is worth, where sentences have got unequally far
_FOR_A_CHOICE = 0.5  # of each nat of the words that might have come, for one that the transcript lacks
_PASSED_OVER, _UNWRITTEN, _STRANGE_NAME = 2.0, 4.0, 3.0
_HOPELESS = 12.0  # behind the best
_SILENT = 0.03  # a frame with less sound than this is left out
_MOST_KNOWN = 20_000  # spellings
_FOLLOWED = 400  # words, beyond their first two sounds
_BEAM, _ALIKE, _MOST_WORDS = 24, 4, 20  # of the beam, only so many may have the same words ahead


@dataclass(frozen=True)
class Near:
    text: str
    misfit: float  # by which it spells the sound worse than the spotter's own likeliest symbols do
    rarity: float  # of its words, among those that might have stood in their places

    @property
    def cost(self) -> float:
        return self.misfit + self.rarity


@dataclass(frozen=True)
class _Begun:
    words: tuple[str, ...]
    ahead: Sentences
    costs: Samples  # of its being the first so many frames
    rarity: float = 0.0


class Spoken:
    """One utterance as the spotter heard it. A text is laid on it as by edit distance, with the odds for costs."""

    def __init__(self, language: Language, odds: Samples) -> None:
        odds = odds[odds[:, END + 1 :].sum(axis=1) > _SILENT]
        blank = _BLANK * odds[:, : END + 1].sum(axis=1)
        best = np.maximum(odds[:, END + 1 :].max(axis=1), blank)

        def summed(own: Samples, most: float) -> Samples:
            costs = -np.log(np.maximum(own / best, math.exp(-most)))
            return np.insert(np.cumsum(costs, axis=-1), 0, 0, axis=-1).astype(np.float32)

        # Costs are kept less those of passing over all frames so far. Passing over more is then a running minimum.
        self._language, self._unspelled = language, summed(blank, _ADDED)
        self._held = summed(odds.T, _OTHER_SOUND) - self._unspelled
        self._start = np.zeros_like(self._unspelled)
        self.sounds = float(self._unspelled[-1]) / _ADDED

    def misfit(self, text: str) -> float:
        spelled = _spelling(self._language, text)
        return float(self._extended(self._start[None], [spelled])[0, -1] + self._unspelled[-1])

    def nearest(self, context: Context, transcript: str, worst: float) -> Iterator[Near]:
        """The best first, up to the `worst` misfit. Not each is a command: a number may be out of range."""
        written, small = passed_over(self._language, transcript)
        anywhere = dict.fromkeys(written, _PASSED_OVER) | dict.fromkeys(small, _PASSED_OVER + _UNWRITTEN)
        beam, ended = [_Begun((), sentences(self._language, context), self._start)], list[_Begun]()
        while beam and len(beam[0].words) < _MOST_WORDS:
            bar = min(map(self._whole, ended), default=math.inf) + _HOPELESS
            further = self._further(beam, anywhere, transcript)
            so_far = [(each, float((each.costs + self._unspelled).min())) for each in further]
            ended += [each for each in further if self._whole(each) - each.rarity < worst and each.ahead.may_end]
            beam = _varied(each for each, cost in so_far if cost < min(bar, worst + each.rarity))
        for each in sorted(ended, key=self._whole):
            yield Near(as_in(self._language, each.words, transcript), self._whole(each) - each.rarity, each.rarity)

    def _further(self, beam: Sequence[_Begun], anywhere: Mapping[str, float], transcript: str) -> list[_Begun]:
        """The most promising, with one more word."""
        names, written = capitalised(transcript), spellings_in(transcript)
        words: list[str] = []
        labels: list[str | None] = []  # in the graph
        rarities: list[float] = []
        counts: list[int] = []
        for begun in beam:
            listed = [word for word in begun.ahead.words if word != ANY_NAME]
            strange = names if len(listed) < len(begun.ahead.words) else ()
            choice = _FOR_A_CHOICE * math.log(len(listed) or 1)
            words += [*listed, *strange, *anywhere]
            labels += [*listed, *[ANY_NAME] * len(strange), *[None] * len(anywhere)]
            rarities += [0.0 if word in written else choice for word in listed]
            rarities += [*[choice + _STRANGE_NAME] * len(strange), *anywhere.values()]
            counts.append(len(words) - sum(counts))
        owners = np.repeat(np.arange(len(beam)), counts)
        before = np.array([begun.costs for begun in beam])[owners] + np.array(rarities, np.float32)[:, None]
        costs = self._extended(before, _spellings(self._language, words))
        promise, found = self._promise(costs), []
        for place in np.argsort(promise, kind="stable")[: 3 * _BEAM]:
            if promise[place] < promise.min() + _HOPELESS:
                begun, label = beam[owners[place]], labels[place]
                ahead = begun.ahead.after(label) if label else begun.ahead
                found.append(_Begun((*begun.words, words[place]), ahead, costs[place], begun.rarity + rarities[place]))
        return found

    def _whole(self, begun: _Begun) -> float:
        return float(begun.costs[-1] + self._unspelled[-1])

    def _promise(self, costs: Samples) -> Samples:
        return np.asarray((costs + (1 - _PROGRESS) * self._unspelled).min(axis=1))

    def _extended(self, costs: Samples, words: Sequence[bytes]) -> Samples:
        """Each row of costs, a word further."""
        spelled = np.array(words).view(np.uint8).reshape(len(words), -1)
        costs = costs.copy()
        for count, column in enumerate(spelled.T):
            going = np.flatnonzero(column)
            if count == 2 and len(going) > _FOLLOWED:
                dropped = going[np.argsort(self._promise(costs[going]))[_FOLLOWED:]]
                costs[dropped], spelled[dropped] = np.inf, 0
                going = np.flatnonzero(column)
            last, held = costs[going], self._held[column[going]]
            then = last + _LOST
            np.minimum(then[:, 1:], np.minimum.accumulate(last - held, axis=1)[:, :-1] + held[:, 1:], out=then[:, 1:])
            costs[going] = np.minimum.accumulate(then, axis=1)
        return costs


def _varied(ranked: Iterable[_Begun]) -> list[_Begun]:
    taken, beam = Counter[Sentences](), []
    for begun in ranked:
        taken[begun.ahead] += 1
        beam += [begun] * (taken[begun.ahead] <= _ALIKE)
    return beam[:_BEAM]


@cache
def _known(language: Language) -> dict[str, bytes]:
    return {}


def _spellings(language: Language, texts: Sequence[str]) -> list[bytes]:
    if len(known := _known(language)) > _MOST_KNOWN:
        known.clear()
    if new := set(texts) - known.keys():
        foresee_sounds(language, new)
        known.update({text: _spelling(language, text) for text in new})
    return [known[text] for text in texts]


def _spelling(language: Language, text: str) -> bytes:
    def own(word: str) -> str:
        if len(word) > 1:
            return phonemes(language, word) or ""
        # By itself, the Polish "z" would be read as the letter's name.
        host = language.host_word
        return (phonemes(language, f"{word} {host}") or "").removesuffix(phonemes(language, host) or "")

    words = [text] if text.isalpha() else [each.spelled for each in readings(language, text)[0]]
    return bytes(symbols("".join(map(own, words))))
