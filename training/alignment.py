"""Finds when each sound of each recording is spoken, so that the mixtures can cut words out of them.

A small head on Whisper tiny learns this from the texts alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from training.manifest import Recording
from training.network import Example, Label, trained
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.network import FirstLayers
from voice_host.hearing.engines.spotter import WINDOW, Weights
from voice_host.hearing.engines.symbols import BEGIN, BETWEEN, BLANK, END, symbols
from voice_host.words.language import available, load_language
from voice_host.words.normalising import words
from voice_host.words.sounds import phonemes

FRAME = RATE // 50
_LONGEST = 24.0  # seconds
_GAP, _PAUSE = 6, 11  # quiet frames that part two words, and that end an utterance
_WORST = 0.06  # the share of each language's recordings that is dropped, for a text that does not fit the sound
_CZECH = replace(load_language("pl"), code="cs", voice="cs")
_CZECH_AS_POLISH = str.maketrans({"e": "ɛ", "o": "ɔ", "ʊ": "w", "\u031d": "ʒ"})


@dataclass(frozen=True)
class TimedWord:
    """All times are in frames."""

    text: str
    symbols: tuple[int, ...]
    last: bool  # before a pause
    times: tuple[int, ...] = ()
    start: int = 0
    stop: int = 0


@dataclass(frozen=True)
class Aligned:
    recording: Recording
    samples: Samples
    words: tuple[TimedWord, ...]


def align(recordings: Sequence[Recording], tiny: Path) -> list[Aligned]:
    encoder = FirstLayers(tiny)
    spoken = [Aligned(each, _trimmed(each.read()), _words(each)) for each in recordings if each.text]
    spoken = [each for each in spoken if each.words and 2 * len(_symbols(each)) < len(each.samples) / FRAME]
    spoken = [each for each in spoken if len(each.samples) < _LONGEST * RATE]
    examples = []
    for each in spoken:
        frames = len(each.samples) // FRAME // 2 * 2
        features = encoder.features(each.samples, max(3.0, frames / 50 + 0.4))[:frames].astype(np.float16)
        examples.append(Example(features, [Label(0, frames, _symbols(each))]))
    head = trained(examples, examples[::50], width=128, blocks=3, epochs=5)
    timed = [_timed(each, head.odds(example.features)) for each, example in zip(spoken, examples, strict=True)]
    return _well_fitting(timed)


def align_by_spotter(recordings: Sequence[Recording], encoder: FirstLayers, head: Weights) -> list[Aligned]:
    """Once there is a spotter. It is slower than `align`, but needs no training."""
    timed = []
    for spoken in (Aligned(each, _trimmed(each.read()), _words(each)) for each in recordings):
        if spoken.words:
            frames = len(spoken.samples) // FRAME
            odds = head.odds(encoder.features(spoken.samples, max(WINDOW, frames // 2 / 25 + 0.2)))[:frames]
            odds[:, BETWEEN] += odds[:, END]
            odds[:, BLANK] += odds[:, BEGIN]
            timed.append(_timed(spoken, np.log(odds + 1e-9)))
    return _well_fitting(timed)


def cut_blindly(recording: Recording) -> Aligned:
    """Into nameless words, at its quietest places. A recording of a word stays whole."""
    samples = _trimmed(recording.read())
    levels = _levels(samples)
    first, last = np.flatnonzero(levels > 5)[[0, -1]]
    cuts = [max(0, int(first) - 3)]
    while recording.kind == "sentence" and cuts[-1] + 35 < last:
        cuts.append(cuts[-1] + 12 + int(levels[cuts[-1] + 12 : cuts[-1] + 30].argmin()))
    spans = list(pairwise([*cuts, int(last) + 4]))
    found = (TimedWord("", (BLANK,), span == spans[-1], span[:1], *span) for span in spans)
    return Aligned(recording, samples, tuple(found))


def _well_fitting(timed: Sequence[tuple[float, Aligned]]) -> list[Aligned]:
    kept = []
    for lang in sorted({each.recording.lang for _, each in timed}):
        ranked = sorted((pair for pair in timed if pair[1].recording.lang == lang), key=lambda pair: pair[0])
        kept += [each for _, each in ranked[int(_WORST * len(ranked)) :]]
    return kept


def _words(recording: Recording) -> tuple[TimedWord, ...]:
    def sounds(word: str) -> str:
        if recording.lang in available():
            return phonemes(load_language(recording.lang), word) or ""
        return (phonemes(_CZECH, word) or "").translate(_CZECH_AS_POLISH) if recording.lang == "cs" else ""

    items = map(words, re.split("[!.?,]", recording.text) if recording.kind == "list" else [recording.text])
    found = [
        TimedWord(word, symbols(sounds(word)), at == len(item)) for item in items for at, word in enumerate(item, 1)
    ]
    return tuple(found) if all(word.symbols and not word.text.isdigit() for word in found) else ()


def _symbols(spoken: Aligned) -> tuple[int, ...]:
    return tuple(symbol for word in spoken.words for symbol in (BETWEEN, *word.symbols))[1:]


def _levels(samples: Samples) -> Samples:
    """In dB over what counts as quiet. Rumble is left out, which also favours the hiss of an s or an f."""
    sharp = samples[1:] - 0.9 * samples[:-1]
    levels = 10 * np.log10(np.square(np.resize(sharp, (len(samples) // FRAME, FRAME))).mean(axis=1) + 1e-10)
    quiet = np.clip(np.percentile(levels, 8) + 6, levels.max() - 42, levels.max() - 25)
    return np.asarray(levels - quiet, np.float32)


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(_levels(samples) > 5)
    return np.pad(samples[max(0, loud[0] - 8) * FRAME : (loud[-1] + 8) * FRAME], 4 * FRAME)


def _path(odds: Samples, said: Sequence[int]) -> tuple[float, list[int]]:
    """The best path's log-probability for each symbol, and the frame in which it first gives each."""
    states = np.full(2 * len(said) + 1, BLANK)
    states[1::2] = said
    no_skip = np.where(np.roll(states, 2) == states, -np.inf, 0)
    scores, moves = np.full(len(states) + 2, -np.inf), []
    scores[2] = 0
    for frame in odds[:, states]:
        options = np.stack([scores[2:], scores[1:-1], scores[:-2] + no_skip])
        moves.append(options.argmax(axis=0))
        scores[2:] = options.max(axis=0) + frame
    state, times = len(states) - 1 - int(scores[-2] > scores[-1]), [0] * len(said)
    for at in reversed(range(len(odds))):
        if state % 2:
            times[state // 2] = at
        state -= moves[at][state]
    return float(scores[-2:].max()) / len(said), times


def _timed(spoken: Aligned, odds: Samples) -> tuple[float, Aligned]:
    fit, times = _path(odds, _symbols(spoken))
    levels, found = _levels(spoken.samples), []
    for word in spoken.words:
        found.append(replace(word, times=tuple(times[: len(word.symbols)])))
        del times[: len(word.symbols) + 1]
    gaps = [_gap(levels, one.times[-1], other.times[0]) for one, other in pairwise(found)]
    gaps = [_gap(levels, -1, found[0].times[0], edge=True), *gaps, _gap(levels, found[-1].times[-1], len(levels), True)]
    timed = (
        replace(word, start=before.stop, stop=after.start, last=word.last or len(after) >= _PAUSE)
        for word, (before, after) in zip(found, pairwise(gaps), strict=True)
    )
    return fit, replace(spoken, words=tuple(timed))


def _gap(levels: Samples, last: int, first: int, edge: bool = False) -> range:
    """The longest quiet between two words' sounds, or else the empty place where they are best cut apart."""
    loud = [last, *(at for at in range(last + 1, first) if levels[at] > 0), first]
    before, after = max(pairwise(loud), key=lambda pair: pair[1] - pair[0])
    if after - before > _GAP or edge:
        return range(min(before + 2, after), max(after - 1, min(before + 2, after)))
    cut = min(range((last + first + 1) // 2, first + 1), key=lambda at: float(levels[at]))
    return range(cut, cut)
