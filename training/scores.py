"""Fits the logistic regressions that turn a hit's measures into log-odds.

The hits are the real stream's, on mixtures of speakers and rooms that the head never heard.
"""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression
from tqdm import trange

from training.mixtures import Mixer, Mixture
from voice_host.cards import built_in
from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Hit, Purpose, Target, Targets
from voice_host.hearing.engines.spotter import Weights
from voice_host.hearing.engines.symbols import BEGIN, END, spelling
from voice_host.hearing.engines.whisper import WhisperEngine
from voice_host.hearing.listener import frames_of
from voice_host.hearing.thresholds import USUAL
from voice_host.words.language import Language, load_language
from voice_host.words.normalising import words

_VERIFIED = ["gain", "said", "stops", "whole"]
_SPOTTED = ["spot", "length", "worst_word", "worst_sound", "pace", "certainty", "other_sounds", *_VERIFIED]
MEASURES = {
    "spotted": _SPOTTED,
    "proposed": _VERIFIED,
    "alone": ["begins", "ends", "follows", "goes_on", "sounds_before", "sounds_after", "rise", "fall"],
}
_SECONDS, _CARDS = 4.0, 40
_NO_TRANSCRIPTS = replace(USUAL, worth_transcribing=math.inf)


@dataclass(frozen=True)
class Case:
    """`kind` says how the target was chosen: called, in_talk, near, in_part or unrelated."""

    measures: Mapping[str, float]
    kind: str
    lang: str
    said: bool
    alone: bool


class _Unfitted(Weights):
    def log_odds(self, question: str, measures: Mapping[str, float]) -> float:
        """So low that no talk round a place is transcribed."""
        return -math.inf


def cases(mixer: Mixer, small: Path, head: Mapping[str, Samples], lang: str, count: int, seed: int) -> list[Case]:
    language, rng, found = load_language(lang), random.Random(seed), []
    engine = WhisperEngine(language, small, threads=1, head=_Unfitted(head, {}))
    for _ in trange(count, desc=f"hits ({lang})", mininterval=30):
        mixture = mixer.mix(_SECONDS, lang)
        frames = frames_of(mixture.samples)
        for kinds in _texts(language, mixture, rng):
            stream = engine.open(_NO_TRANSCRIPTS)
            stream.expect(Targets(tuple(Target(Purpose.WORD, (text,)) for text in kinds), in_round=True), -math.inf)
            for hit in (hit for frame in frames for hit in stream.feed([frame]) if hit.target):
                found.append(Case(hit.measures, kinds[hit.text], lang, *_truth(language, mixture, hit)))
    return found


def fitted(found: Sequence[Case]) -> dict[str, Samples]:
    arrays = {}
    for question, names in MEASURES.items():
        own = [case for case in found if (case.said or question != "alone") and case.measures.keys() >= set(names)]
        values = np.array([[case.measures[name] for name in names] for case in own])
        mean, spread = values.mean(axis=0), values.std(axis=0)
        answers = [case.alone if question == "alone" else case.said for case in own]
        model = LogisticRegression(C=0.3, max_iter=1000).fit((values - mean) / spread, answers)
        arrays[f"{question}.weight"] = (model.coef_ / spread).astype(np.float32)
        arrays[f"{question}.bias"] = (model.intercept_ - model.coef_ @ (mean / spread)).astype(np.float32)
    return arrays


def _texts(language: Language, mixture: Mixture, rng: random.Random) -> Iterator[dict[str, str]]:
    """What was said, and what was not. Each gets a stream of its own, so that neither crowds the other out."""
    inside = [piece for piece in mixture.pieces if piece.at > 0 and piece.until < _SECONDS]
    calls = [" ".join(word for word, _, _ in piece.words) for piece in inside if piece.is_call]
    talk = [word for piece in mixture.pieces if not piece.is_call for word, _, _ in piece.words if len(word) > 3]
    cards = _cards(language)
    yield dict.fromkeys(rng.sample(talk, min(2, len(talk))), "in_talk") | dict.fromkeys(calls, "called")
    unsaid = dict.fromkeys(rng.sample(list(cards), _CARDS), "unrelated")
    for call in rng.sample(calls, min(1, len(calls))):
        near = process.extract(_flat(language, call), cards, scorer=Levenshtein.distance, limit=3)
        unsaid |= {text: "near" for _, _, text in rng.sample(near, 1)}
        unsaid[" ".join(rng.sample([rng.choice(call.split()), rng.choice(list(cards)).split()[0]], 2))] = "in_part"
    yield unsaid


@cache
def _cards(language: Language) -> dict[str, tuple[int, ...]]:
    """Short phrases are the ones that are heard by mistake."""
    phrases = [words(phrase.text) for phrase in built_in(language.code)]
    texts = {word for phrase in phrases for word in phrase if len(word) > 2} | {" ".join(each) for each in phrases[::3]}
    return {text: _flat(language, text) for text in sorted(texts)}


def _flat(language: Language, text: str) -> tuple[int, ...]:
    return tuple(symbol for word in spelling(language, text) for symbol in word)


def _truth(language: Language, mixture: Mixture, hit: Hit) -> tuple[bool, bool]:
    """Whether it was said there, and whether its talker paused before and after."""
    own = _flat(language, hit.text)
    for piece in mixture.pieces:
        for first in range(len(piece.words)):
            run = piece.words[first : first + len(hit.text.split())]
            start, end = run[0][1], run[-1][2]
            is_there = piece.at + start < hit.end and hit.start < piece.at + end
            if is_there and _flat(language, " ".join(word for word, _, _ in run)) == own:
                return True, {(BEGIN, start), (END, end)} <= set(piece.symbols)
    return False, False
