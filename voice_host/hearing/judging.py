"""Hears a text or a recording as a fresh round would."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.audio import Samples
from voice_host.hearing.engine import Engine, load_engine, streams
from voice_host.hearing.listener import Interpreter, stretches
from voice_host.hearing.models import Model
from voice_host.hearing.trials import Trial, read_audio
from voice_host.words.language import Language
from voice_host.words.matching import Guesses
from voice_host.words.understanding import Verdict, expectation, in_round


@dataclass(frozen=True)
class Ruling:
    heard: Verdict
    text: str


class Judge:
    def __init__(self, language: Language, strictness: Strictness, find_model: Callable[[], Model]) -> None:
        """`find_model` is called for the first recording, since text needs no model."""
        self._language, self._strictness, self._find_model = language, strictness, find_model

    @cached_property
    def _model(self) -> Model:
        return self._find_model()

    @cached_property
    def _engine(self) -> Engine:
        return load_engine(self._language, self._model)

    def rule(self, trials: Sequence[Trial]) -> Iterator[Ruling]:
        """In order. Rows with the same sound are heard one after another, while the engine still has it encoded."""
        sharing: defaultdict[bytes, list[int]] = defaultdict(list)
        for row, trial in enumerate(trials):
            if trial.audio:  # this also finds a broken file before anything is printed
                sharing[hashlib.blake2b(read_audio(trial).tobytes()).digest()].append(row)
        if sharing:
            self._engine  # noqa: B018
        groups = {rows[0]: rows for rows in sharing.values()}
        ruled: dict[int, Ruling] = {}
        for row, trial in enumerate(trials):
            if rows := groups.get(row):
                rulings = self.hear(read_audio(trial), [trials[each].phrase for each in rows])
                ruled |= zip(rows, rulings, strict=True)
            yield ruled.pop(row) if trial.audio else self._first(trial.phrase, [(trial.text, False)])

    def hear(self, samples: Samples, phrases: Iterable[Phrase]) -> Iterator[Ruling]:
        """One recording, under each of these cards."""
        cut = stretches(samples, growing=streams(self._model))
        for phrase in phrases:
            interpreter = Interpreter(self._language, self._model, self._engine)
            interpreter.expect(expectation(self._language, State.PERFORMING, phrase, self._strictness), -math.inf)
            yield self._first(phrase, ((each.text, each.guess) for each in map(interpreter.hear, cut) if each))

    def _first(self, phrase: Phrase, utterances: Iterable[tuple[str, bool]]) -> Ruling:
        guesses, texts = Guesses(self._language, phrase, self._strictness), []
        verdict: Verdict = "none"
        for text, guess in utterances:
            texts.append(text)
            if (verdict := in_round(self._language, guesses, text, guess)) != "none":
                break
        return Ruling(verdict, " ".join(filter(None, texts)))
