"""Vosk, streaming. A free recogniser and one with a grammar hear the same sound, and each checks the other.

A grammar is only a bigram model over its words: it forces any sound onto them, at full confidence. So it gets decoys,
and a hit must also win a second pass against what the free recogniser heard.
"""

import contextlib
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import Support, Transcript
from voice_host.hearing.segments import Stage, Stretch
from voice_host.words.language import Language
from voice_host.words.normalising import readings

_UNKNOWN = "[unk]"
_ALTERNATIVES = 4
_BLOCK = RATE // 5
_SHORTEST_PIECE = 3  # letters in a part of a compound
_AROUND = 0.3  # seconds heard again on each side of a contested place


@dataclass(frozen=True)
class _Word:
    text: str
    start: float = 0.0
    end: float = 0.0
    confidence: float = 1.0


class _Stream:
    """One recogniser. Vosk ends utterances when it sees fit, or not for 20 s, so the pieces are gathered here."""

    def __init__(self, recogniser: Any) -> None:
        self._recogniser = recogniser
        self._recogniser.SetWords(True)  # not SetPartialWords, which delays the partial results
        self._pieces: list[list[list[_Word]]] = []
        self._origin = self._fed = 0  # Vosk's times count on from one utterance to the next

    def feed(self, samples: Samples) -> None:
        pcm = (np.clip(samples, -1, 1) * 32767).astype("<i2")
        for start in range(0, len(pcm), _BLOCK):
            if self._recogniser.AcceptWaveform(pcm[start : start + _BLOCK].tobytes()):
                self._gather(self._recogniser.Result())
        self._fed += len(pcm)

    def partial(self) -> list[_Word]:
        rest = json.loads(self._recogniser.PartialResult()).get("partial", "")
        return [word for piece in self._pieces for word in piece[0]] + [_Word(text) for text in rest.split()]

    def finish(self) -> list[list[_Word]]:
        """The readings of all that was fed, the best first."""
        self._gather(self._recogniser.FinalResult())
        pieces, self._pieces, self._origin = self._pieces, [], self._fed
        ranks = range(max(map(len, pieces)))
        return [[word for piece in pieces for word in piece[min(rank, len(piece) - 1)]] for rank in ranks]

    def _gather(self, answer: str) -> None:
        result, origin = json.loads(answer), self._origin / RATE
        self._pieces.append(
            [
                [
                    _Word(word["word"], word["start"] - origin, word["end"] - origin, word.get("conf", 1.0))
                    for word in reading.get("result", ())
                ]
                for reading in result.get("alternatives") or [result]  # SetMaxAlternatives changes the shape
            ]
        )


class VoskEngine:
    def __init__(self, language: Language, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        # On Windows a path with letters outside ASCII fails. And with no path at all Vosk goes to the network.
        with contextlib.chdir(folder):
            self._model = vosk.Model(".")
        self._language = language
        # Large models have a fixed graph, and ignore grammars without a word.
        self._takes_grammars = (folder / "graph" / "Gr.fst").exists() or (folder / "Gr.fst").exists()
        decoys = language.data.get("hearing", {}).get("decoys", "").split()
        self._decoys = [word for word in (*decoys, _UNKNOWN) if self._knows(word)]
        recogniser = vosk.KaldiRecognizer(self._model, RATE)
        recogniser.SetMaxAlternatives(_ALTERNATIVES)
        self._free = _Stream(recogniser)
        self._grammar_for = lru_cache(maxsize=3)(self._grammar)
        self._wanted: tuple[str, ...] = ()
        self._guided: _Stream | None = None
        self._key: int | None = None
        self._fed = 0
        self._samples: Samples = np.zeros(0, np.float32)
        self._final = False
        self._words: list[_Word] = []
        self._guided_words: list[_Word] = []
        self._last_partial: list[str] = []

    def prepare(self, wanted: Sequence[str], soon: Sequence[str]) -> None:
        self._wanted = tuple(wanted)
        for texts in (soon, wanted):
            self._grammar_for(tuple(texts))

    def transcribe(self, stretch: Stretch, closely: bool = False) -> Transcript:
        guided = self._grammar_for(self._wanted)
        if stretch.key != self._key or guided is not self._guided:
            if self._key is not None:  # what was streamed never became an utterance
                self._finish()
            self._key, self._guided, self._fed, self._last_partial = stretch.key, guided, 0, []
        for stream in filter(None, (self._free, self._guided)):
            stream.feed(stretch.samples[self._fed :])
        self._samples, self._fed = stretch.samples, max(self._fed, len(stretch.samples))
        self._final = stretch.stage is Stage.DONE
        others = self._finish() if self._final else self._so_far()
        return Transcript(
            tuple(word.text for word in self._words),
            tuple(math.log(max(word.confidence, 1e-3)) for word in self._words),
            others,
        )

    def glance(self, texts: Sequence[str]) -> list[list[float]]:
        return [[3.0 * bool(self._found(text, self._guided_words))] * max(1, len(self._words)) for text in texts]

    def weigh(self, text: str, places: Sequence[range]) -> Support:
        spelled = self._spelled(text)
        if spelled is None:
            return Support(places[0], {"unknown": 1.0})
        hit = self._found(text, self._guided_words)
        measures = {"grammar": min((word.confidence for word in hit), default=0.0)}
        if hit and self._final:
            measures["duel"] = self._duel(text, spelled, hit[0].start, hit[-1].end)
        return Support(places[0], measures)

    def onsets(self) -> tuple[float, ...]:
        # A partial result has no times. Its settled words were spoken within the last second or so.
        late = max(0.0, len(self._samples) / RATE - 1.0)
        return tuple(word.start if word.end else late for word in self._words)

    def _finish(self) -> tuple[str, ...]:
        best, *others = self._free.finish()
        self._words = [word for word in best if word.text != _UNKNOWN]
        self._guided_words = self._guided.finish()[0] if self._guided else []
        self._key = None
        return tuple(" ".join(word.text for word in reading if word.text != _UNKNOWN) for reading in others)

    def _so_far(self) -> tuple[str, ...]:
        """A partial result can still change. Keep what two in a row agree on, less a last word that may grow."""
        partial = [word for word in self._free.partial() if word.text != _UNKNOWN]
        before, self._last_partial = self._last_partial, [word.text for word in partial]
        self._words = []
        for word, earlier in zip(partial[:-1], before, strict=False):
            if word.text != earlier:
                break
            self._words.append(word)
        self._guided_words = self._guided.partial() if self._guided else []
        return ()

    def _duel(self, text: str, spelled: str, start: float, end: float) -> float:
        """Hear the place again with only the text and its rivals, which then have no language model behind them."""
        rivals = [word.text for word in self._words if word.end > start and word.start < end]
        stream = self._stream([spelled, " ".join(rivals), *self._decoys[-1:]])
        stream.feed(self._samples[max(0, round((start - _AROUND) * RATE)) : round((end + _AROUND) * RATE)])
        return min((word.confidence for word in self._found(text, stream.finish()[0])), default=0.0)

    def _found(self, text: str, words: Sequence[_Word]) -> Sequence[_Word]:
        own = (self._spelled(text) or "").split()
        runs = (words[start : start + len(own)] for start in range(len(words)))
        return next((run for run in runs if own and [word.text for word in run] == own), ())

    def _grammar(self, wanted: tuple[str, ...]) -> _Stream | None:
        spelled = [each for each in map(self._spelled, wanted) if each]
        return self._stream(spelled + self._decoys) if spelled else None

    def _stream(self, sentences: Sequence[str]) -> _Stream:
        # A new recogniser each time: SetGrammar can abort the process, and macOS's wheel lacks it.
        # Vosk's JSON reader does not understand \u escapes.
        grammar = json.dumps(list(dict.fromkeys(filter(None, sentences))), ensure_ascii=False)
        return _Stream(vosk.KaldiRecognizer(self._model, RATE, grammar))

    def _spelled(self, text: str) -> str | None:
        """The text in the model's own words, if it has them. It would silently drop the others from a grammar."""
        if not self._takes_grammars:
            return None
        words = [self._in_vocabulary(word.spelled) for word in readings(self._language, text)[0]]
        return " ".join(words) if words and all(words) else None

    def _in_vocabulary(self, word: str) -> str:
        """The word itself, or else two that make it up: "snow boy"."""
        if self._knows(word):
            return word
        cuts = sorted(range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1), key=lambda at: abs(2 * at - len(word)))
        return next(
            (f"{word[:at]} {word[at:]}" for at in cuts if self._knows(word[:at]) and self._knows(word[at:])), ""
        )

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)
