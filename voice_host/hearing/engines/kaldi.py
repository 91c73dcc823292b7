"""Vosk's recognisers, and the traps in them."""

import contextlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voice_host.hearing.audio import RATE, Samples
from voice_host.words.language import Language
from voice_host.words.normalising import readings
from voice_host.words.sounds import sound

_UNKNOWN = ("[unk]", "<UNK>", "<unk>")  # models differ, and in the Polish one it matches nothing
_SHORTEST_PIECE = 3  # letters in a part of a compound
_BLOCK = RATE // 5


@dataclass(frozen=True)
class VoskWord:
    text: str = field(repr=False)
    start: float
    end: float
    confidence: float


class Recogniser:
    """One stream of sound. It never asks for alternatives, since words then come with no confidence."""

    def __init__(self, model: Any, grammar: Iterable[str] | None = None) -> None:
        # A new one for each grammar: SetGrammar can abort the process, and macOS's wheel lacks it.
        # Vosk's JSON reader does not understand \u escapes.
        listed = [] if grammar is None else [json.dumps(list(grammar), ensure_ascii=False)]
        self._recogniser = vosk.KaldiRecognizer(model, RATE, *listed)
        self._recogniser.SetWords(True)  # not SetPartialWords, which delays the partial results
        self._words: list[VoskWord] = []
        self._origin = 0.0
        self.seconds = 0.0  # fed so far

    def feed(self, samples: Samples, at: float | None = None) -> None:
        """`at` is given where the sound does not follow on from the last. Take the words before that."""
        self._origin = self._origin if at is None else at - self.seconds
        pcm = (np.clip(samples, -1, 1) * 32767).astype("<i2")
        for start in range(0, len(pcm), _BLOCK):
            if self._recogniser.AcceptWaveform(pcm[start : start + _BLOCK].tobytes()):
                self._gather()  # Vosk ends utterances when it sees fit
        self.seconds += len(pcm) / RATE

    def so_far(self) -> list[str]:
        rest: list[str] = json.loads(self._recogniser.PartialResult()).get("partial", "").split()
        return [word.text for word in self._words] + rest

    def take(self) -> list[VoskWord]:
        """The words decoded since the last call. Unlike FinalResult, this keeps the adaptation to the speakers."""
        self._gather()
        words, self._words = self._words, []
        return words

    def _gather(self) -> None:
        self._words += [
            VoskWord(word["word"], word["start"] + self._origin, word["end"] + self._origin, word["conf"])
            for word in json.loads(self._recogniser.Result()).get("result", ())
            if word["word"] not in _UNKNOWN
        ]


class Lexicon:
    """A loaded model, and the words that it knows."""

    def __init__(self, language: Language, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        # On Windows a path with letters outside ASCII fails. And with no path at all Vosk goes to the network.
        with contextlib.chdir(folder):
            self.model = vosk.Model(".")
        self._language = language
        # Large models have a fixed graph, and ignore grammars without a word.
        self.takes_grammars = (folder / "graph" / "Gr.fst").exists() or (folder / "Gr.fst").exists()
        self.decoys = [word for word in language.hearing.decoys.split() if self.knows(word)]

    def knows(self, word: str) -> bool:
        return bool(self.model.vosk_model_find_word(word) >= 0)

    def spelled(self, text: str) -> str:
        """The text in the model's own words, or nothing. Vosk would silently drop the others from a grammar."""
        words = [self._in_vocabulary(word.spelled) for word in readings(self._language, text)[0]]
        return " ".join(words) if all(words) else ""

    def grammar(self, texts: Iterable[str]) -> list[str]:
        """With decoys, or any sound would be forced onto the texts, and with one word for each sound, as homophones
        would split the confidence."""
        first: dict[str, str] = {}
        sentences = [*filter(None, map(self.spelled, texts)), *self.decoys]
        kept = (
            " ".join(first.setdefault(sound(self._language, word), word) for word in each.split()) for each in sentences
        )
        return [*dict.fromkeys(kept), *filter(self.knows, _UNKNOWN)]

    def _in_vocabulary(self, word: str) -> str:
        """The word itself, or else two that make it up: "snow boy"."""
        if self.knows(word):
            return word
        cuts = sorted(range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1), key=lambda at: abs(2 * at - len(word)))
        return next((f"{word[:at]} {word[at:]}" for at in cuts if self.knows(word[:at]) and self.knows(word[at:])), "")
