"""Whisper on CTranslate2, with short windows. It transcribes, and it scores a given text against the sound."""

import hashlib
import os
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engine import Support, Transcript
from voice_host.hearing.mel import HOP, log_mel
from voice_host.hearing.segments import Stretch
from voice_host.words.language import Language

# The cost grows with the window. Under 3 s, or with no silence after the words, Whisper stutters.
_SHORTEST_WINDOW, _PADDING = 3.0, 0.5
_CLOSE_PADDING = 7.0  # nearer to the 30 s that it was trained on, Whisper tells like words apart better
_PEAK = 0.2
_STOPS = (".", "!", "?")
_REMEMBERED = 6  # a pause brings the same samples twice, and `judge` may ask one recording about many phrases
_HOPELESS = -1.0  # nats of gain under which a second opinion changes nothing

_Tokens = tuple[int, ...]


@dataclass
class _Pass:
    """One stretch, encoded and freely decoded."""

    encoded: Any
    frames: int
    tokens: _Tokens
    starts: tuple[int, ...]  # each word's first token, and the end
    odds: Samples  # tokens × vocabulary: the log-probabilities from which each token was picked
    scored: dict[tuple[_Tokens, _Tokens], Samples] = field(default_factory=dict)

    def sureness(self, start: int, stop: int) -> float:
        return float(sum(self.odds[at, self.tokens[at]] for at in range(start, stop)))


class WhisperEngine:
    def __init__(self, language: Language, folder: Path, threads: int | None = None) -> None:
        # Threads that spin while they wait are slower than one alone as soon as something else needs a core.
        # A moment's spinning, though, saves a tenth of the time.
        os.environ.setdefault("OMP_WAIT_POLICY", "passive")
        os.environ.setdefault("GOMP_SPINCOUNT", "30000")
        import ctranslate2

        self._view = ctranslate2.StorageView.from_array
        threads = threads or int(os.environ.get("OMP_NUM_THREADS") or min(4, os.cpu_count() or 1))
        # Granted fewer threads than it has planned for, oneDNN silently computes nonsense.
        threads = min(threads, int(os.environ.get("OMP_THREAD_LIMIT") or threads))
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        hearing = language.data.get("hearing", {})
        task = (language.code, "transcribe") if self._model.is_multilingual else ()
        self._start = tuple(map(self._special, ("startoftranscript", *task)))
        self._end, self._untimed, self._previous = map(self._special, ("endoftext", "notimestamps", "startofprev"))
        # A list of lone words as the text so far. Without it Whisper bends a shouted word into a sentence.
        self._prompt = self._prompted(hearing.get("prompt", ""))
        self._tokens_a_second = hearing.get("tokens_a_second", 9)
        self._passes: OrderedDict[tuple[bytes, bool], _Pass] = OrderedDict()
        self._noise = self._pass = self._decode(_pink_noise(), 1, _PADDING)
        self._by_chance = lru_cache(maxsize=2048)(lambda tokens: self._align(self._noise, self._prompt, tokens))

    def prepare(self, wanted: Sequence[str], soon: Sequence[str]) -> None:
        for text in soon[:1]:
            self._by_chance(self._spellings(text)[0])

    def transcribe(self, stretch: Stretch, closely: bool = False) -> Transcript:
        key = hashlib.blake2b(stretch.samples.tobytes()).digest(), closely
        longest = 3 + round(self._tokens_a_second * (stretch.ended - stretch.started))
        padding = _CLOSE_PADDING if closely else _PADDING
        self._pass = self._passes.pop(key) if key in self._passes else self._decode(stretch.samples, longest, padding)
        self._passes[key] = self._pass
        while len(self._passes) > _REMEMBERED:
            self._passes.popitem(last=False)
        spans = list(pairwise(self._pass.starts))
        return Transcript(
            tuple(self._text(self._pass.tokens[start:stop]).strip() for start, stop in spans),
            tuple(self._pass.sureness(start, self._unpunctuated(start, stop)) for start, stop in spans),
        )

    def glance(self, texts: Sequence[str]) -> list[list[float]]:
        """The free pass has already given the odds of every first token, at every word."""
        found = []
        for text in texts:
            firsts = [tokens[0] for tokens in self._spellings(text)]
            odds = self._pass.odds[list(self._pass.starts[:-1]) or [0]][:, firsts].max(axis=1)
            found.append((odds - self._noise.odds[0, firsts].max()).tolist())
        return found

    def weigh(self, text: str, places: Sequence[range]) -> Support:
        # Long and rare words are unlikely whatever is said, so what counts is the gain over mere noise.
        chance = float(self._by_chance(self._spellings(text)[0]).sum())
        trials = [(place, *self._in_place(text, place)) for place in places]
        scores = [self._score(self._prompt, before + own + after)[len(before) :] for _, before, own, after in trials]
        best = max(range(len(trials)), key=lambda index: scores[index].sum())
        (place, before, own, after), score = trials[best], scores[best]
        said, free = float(score[:-1].sum()), self._replaced(place)
        measures = {
            "gain": said - chance,
            "margin": said - free,
            "free": free,
        }
        if measures["gain"] > _HOPELESS:
            # Told what to expect, Whisper agrees with almost anything, so a refusal says much.
            prompted = self._score(self._prompted(_capitalised(text) + "."), before + own + after)[len(before) :]
            measures["prompted"] = float(prompted.sum())
        return Support(place, measures)

    def onsets(self) -> tuple[float, ...]:
        heard = self._pass
        if not heard.tokens:
            return ()
        (aligned,) = self._model.align(heard.encoded, list(self._start), [list(heard.tokens)], heard.frames)
        first = dict(reversed(aligned.alignments))
        return tuple(first.get(start, 0) * 2 * HOP / RATE for start in heard.starts[:-1])

    def _decode(self, samples: Samples, longest: int, padding: float) -> _Pass:
        window = round(max(_SHORTEST_WINDOW, len(samples) / RATE + padding) * RATE / HOP / 2) * 2
        scaled = samples * np.float32(_PEAK / max(float(np.abs(samples).max()), 1e-6))
        encoded = self._model.encode(self._view(log_mel(scaled, window, self._model.n_mels)[None]))
        prompt = [*self._prompt, self._untimed]
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=1,
            # CTranslate2 stops at half of this, or where prompt and answer reach it.
            max_length=max(2 * longest, len(prompt) - 1 + longest),
            return_logits_vocab=True,
        )
        tokens = tuple(result.sequences_ids[0])
        # `align` leaves the special tokens out of its softmax, so the same is done here.
        logits = np.stack([np.asarray(step)[: self._end] for step in result.logits[0]])
        logits -= logits.max(axis=1, keepdims=True)
        odds = np.maximum(logits - np.log(np.exp(logits).sum(axis=1, keepdims=True)), -40)
        tokens = tokens[: next((at for at, token in enumerate(tokens) if token >= self._end), None)]
        starts = [at for at, token in enumerate(tokens) if at == 0 or self._text((token,)).startswith(" ")]
        if len(odds) == len(tokens) and len(starts) > 1 and not self._text(tokens).endswith(_STOPS):
            tokens = tokens[: starts.pop()]  # the limit may have cut the last word short
        return _Pass(encoded, len(samples) // HOP, tokens, (*starts, len(tokens)), odds)

    def _in_place(self, text: str, place: range) -> tuple[_Tokens, _Tokens, _Tokens]:
        """The transcript up to the place, the text, and one token more to show that its last word ends there."""
        heard = self._pass
        start, stop = heard.starts[place.start], heard.starts[place.stop]
        capitalised, printed = self._encode(" " + _capitalised(text)), self._encode(" " + text)
        in_capitals = self._text(heard.tokens[start : start + 1]).strip()[:1].isupper()
        own = capitalised if start == 0 or in_capitals else printed
        following = heard.tokens[self._unpunctuated(start, stop) :]
        return heard.tokens[:start], own, following[:1] or self._encode(".")

    def _replaced(self, place: range) -> float:
        start, stop = self._pass.starts[place.start], self._pass.starts[place.stop]
        return self._pass.sureness(start, self._unpunctuated(start, stop))

    def _unpunctuated(self, start: int, stop: int) -> int:
        while stop > start + 1 and not self._text(self._pass.tokens[stop - 1 : stop]).strip(".,!?…-"):
            stop -= 1
        return stop

    def _score(self, prompt: _Tokens, tokens: _Tokens) -> Samples:
        if (prompt, tokens) not in self._pass.scored:
            self._pass.scored[prompt, tokens] = self._align(self._pass, prompt, tokens)
        return self._pass.scored[prompt, tokens]

    def _align(self, heard: _Pass, prompt: _Tokens, tokens: _Tokens) -> Samples:
        # Only the probabilities are wanted, so the timing is worked out over next to no frames.
        (aligned,) = self._model.align(heard.encoded, list(prompt), [list(tokens)], 4, median_filter_width=1)
        return np.log(np.maximum(np.asarray(aligned.text_token_probs, dtype=np.float32), 1e-17))

    def _spellings(self, text: str) -> list[_Tokens]:
        return [self._encode(" " + each) for each in dict.fromkeys((_capitalised(text), text, text.lower()))]

    def _prompted(self, text: str) -> _Tokens:
        return (self._previous, *self._encode(" " + text), *self._start) if text else self._start

    def _encode(self, text: str) -> _Tokens:
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids
        return tuple(token for token in ids if token < self._end)[:64]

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
