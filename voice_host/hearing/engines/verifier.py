"""Whisper's decoder on short cuts of sound. It transcribes, and it scores a given text."""

import hashlib
from collections import OrderedDict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.encoder import encode, load_whisper
from voice_host.words.language import Language

# The cost grows with the window. Under 3 s, or with no silence after the words, Whisper stutters.
_SHORTEST_WINDOW, _PADDING = 3.0, 0.5
_LONG_WINDOW = 8.0  # nearer to what Whisper was trained on. It tells like words apart better, at thrice the work
_STOPS, _MARKS = (".", "!", "?"), ".,!?…-"
_REMEMBERED = 16  # several targets may share a cut, and `judge` may ask one recording about many phrases

_Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Transcript:
    """`sureness` is each word's log-probability."""

    words: tuple[str, ...] = field(repr=False)
    sureness: tuple[float, ...]

    def once(self) -> "Transcript":
        """Whisper may write a short sentence over and over, until it is cut off: "Just start. Just start. Just"."""
        bare = [word.strip(_MARKS).casefold() for word in self.words]
        for size in range(1, len(bare) // 2 + 1):
            is_loop = self.words[size - 1].endswith(_STOPS) or len(bare) >= 3 * size
            if is_loop and bare[size:] == bare[:-size]:
                return Transcript(self.words[:size], self.sureness[:size])
        return self


@dataclass
class _Cut:
    encoded: Any
    seconds: float
    transcripts: dict[_Tokens, Transcript] = field(default_factory=dict)
    scores: dict[str, Samples] = field(default_factory=dict)


class Verifier:
    def __init__(self, language: Language, folder: Path, threads: int | None = None) -> None:
        self._model = load_whisper(folder, threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        task = (language.code, "transcribe") if self._model.is_multilingual else ()
        self._start = tuple(map(self._special, ("startoftranscript", *task)))
        self._end, self._untimed, self._previous = map(self._special, ("endoftext", "notimestamps", "startofprev"))
        self.lone_words = language.hearing.prompt
        self._tokens_a_second = language.hearing.tokens_a_second
        self._cuts: OrderedDict[tuple[bytes, float], _Cut] = OrderedDict()
        self._noise = {close: self._cut(_pink_noise(), close) for close in (False, True)}
        self._chance = lru_cache(maxsize=2048)(lambda text, close: self._align(self._noise[close], text))

    def prepare(self, text: str) -> None:
        for close in self._noise:
            self._chance(text, close)

    def measures(self, samples: Samples, text: str, close: bool = False) -> dict[str, float]:
        """Long and rare words are unlikely whatever is said, so what counts is the gain over mere noise."""
        own, chance = self._align(self._cut(samples, close), text), self._chance(text, close)
        found = {"said": own[:-1].sum(), "gain": (own - chance)[:-1].sum(), "stops": max(own[-1], -8)}
        return {"close_" * close + name: float(value) for name, value in found.items()}

    def transcript(self, samples: Samples, so_far: str = "", close: bool = False) -> Transcript:
        """Whisper goes on in the manner of the text so far, and spells names as they stand there."""
        cut, prompt = self._cut(samples, close), self._prompt(so_far)
        if prompt not in cut.transcripts:
            cut.transcripts[prompt] = self._transcribed(cut, prompt)
        return cut.transcripts[prompt]

    def likelihood(self, samples: Samples, so_far: str, text: str) -> float:
        """The log-probability of the text as the transcript. As in `sureness`, its punctuation does not count."""
        tokens = self._encode(" " + _capitalised(text))
        odds = self._forced(self._cut(samples), self._prompt(so_far), tokens)
        return float(sum(own for token, own in zip(tokens, odds, strict=True) if self._text((token,)).strip(_MARKS)))

    def _cut(self, samples: Samples, close: bool = False) -> _Cut:
        seconds = len(samples) / RATE
        window = max(_LONG_WINDOW if close else _SHORTEST_WINDOW, seconds + _PADDING)
        key = hashlib.blake2b(samples.tobytes()).digest(), window
        if key not in self._cuts:
            self._cuts[key] = _Cut(encode(self._model, samples, window), seconds)
            if len(self._cuts) > _REMEMBERED:
                self._cuts.popitem(last=False)
        return self._cuts[key]

    def _transcribed(self, cut: _Cut, prompt: _Tokens) -> Transcript:
        longest = 1 + round(self._tokens_a_second * cut.seconds)
        (result,) = self._model.generate(
            cut.encoded,
            [[*prompt, self._untimed]],
            beam_size=1,
            # CTranslate2 stops at half of this, or where prompt and answer reach it.
            max_length=max(2 * longest, len(prompt) + longest),
            return_logits_vocab=True,
        )
        tokens = tuple(result.sequences_ids[0])
        tokens = tokens[: next((at for at, token in enumerate(tokens) if token >= self._end), None)]
        # `align` leaves the special tokens out of its softmax, so the same is done here.
        steps = [np.asarray(step)[: self._end] for step in result.logits[0]]
        odds = [
            float(step[token] - step.max() - np.log(np.exp(step - step.max()).sum()))
            for step, token in zip(steps, tokens, strict=False)
        ]
        pieces = [self._text((token,)) for token in tokens]
        starts = [*(at for at, piece in enumerate(pieces) if at == 0 or piece.startswith(" ")), len(tokens)]
        if len(steps) == len(tokens) and len(starts) > 2 and not pieces[-1].endswith(_STOPS):
            starts.pop()  # the limit may have cut the last word short
        spans = [range(start, stop) for start, stop in pairwise(starts)]
        return Transcript(
            tuple(self._text(tokens[span.start : span.stop]).strip() for span in spans),
            tuple(sum(odds[at] for at in span if at == span.start or pieces[at].strip(_MARKS)) for span in spans),
        )

    def _align(self, cut: _Cut, text: str) -> Samples:
        """Each token's log-probability, and last a full stop's."""
        if text not in cut.scores:
            prompt, tokens = self._prompt(self.lone_words), self._encode(" " + _capitalised(text)) + self._encode(".")
            cut.scores[text] = self._forced(cut, prompt, tokens)
        return cut.scores[text]

    def _forced(self, cut: _Cut, prompt: _Tokens, tokens: _Tokens) -> Samples:
        # Only the probabilities are wanted, so the timing is worked out over next to no frames.
        (aligned,) = self._model.align(cut.encoded, list(prompt), [list(tokens)], 4, median_filter_width=1)
        return np.log(np.maximum(np.asarray(aligned.text_token_probs, dtype=np.float32), 1e-17))

    def _prompt(self, so_far: str) -> _Tokens:
        return (self._previous, *self._encode(" " + so_far), *self._start) if so_far else self._start

    def _encode(self, text: str) -> _Tokens:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return tuple(token for token in ids if token < self._end)[:96]

    def _text(self, tokens: _Tokens) -> str:
        return str(self._tokenizer.decode(list(tokens)))

    def _special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise ValueError(f"it does not know {name!r}")
        return int(token)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _pink_noise() -> Samples:
    spectrum = np.fft.rfft(np.random.default_rng(0).normal(size=20_000))
    return np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 100)).astype(np.float32)
