"""Whisper's decoder on short cuts of sound. It transcribes, and it scores a given text."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.network import Network, noise
from voice_host.words.language import Language

_STOPS, _MARKS = (".", "!", "?"), ".,!?…-"
_MULTILINGUAL = 51865  # tokens
_PLACES = 3  # in a transcript, at which a text is tried
_LEAST = -39.0  # log-probability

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


class Verifier:
    def __init__(self, language: Language, folder: Path, threads: int | None = None) -> None:
        self.network = network = Network(folder, threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        task = (language.code, "transcribe") if network.tokens >= _MULTILINGUAL else ()
        self._start = tuple(map(self._special, ("startoftranscript", *task, "notimestamps")))
        self._end, self._previous = map(self._special, ("endoftext", "startofprev"))
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._never, self._not_first = (config.get(key) or [] for key in ("suppress_ids", "suppress_ids_begin"))
        self.lone_words = language.hearing.prompt
        self._tokens_a_second = language.hearing.tokens_a_second
        # Several targets may share a cut, and `judge` may ask one recording about many phrases.
        self._encoded = lru_cache(maxsize=2)(lambda sound: network.encode(np.frombuffer(sound, np.float32)))
        self._transcript, self._scores = lru_cache(32)(self._transcribed), lru_cache(32)(self._scored)
        self._noise = network.encode(noise())
        self._chance = lru_cache(maxsize=2048)(lambda text: self._scored(None, text))

    def prepare(self, text: str) -> None:
        self._chance(text)

    def measures(self, samples: Samples, text: str) -> dict[str, float]:
        """Long and rare words are unlikely whatever is said, so what counts is the gain over mere noise."""
        own, chance = self._scores(samples.tobytes(), text), self._chance(text)
        found = {"said": own[:-1].sum(), "gain": (own - chance)[:-1].sum(), "stops": max(own[-1], -8)}
        return {name: float(value) for name, value in found.items()}

    def transcript(self, samples: Samples, so_far: str = "") -> Transcript:
        """Whisper goes on in the manner of the text so far, and spells names as they stand there."""
        return self._transcript(samples.tobytes(), self._prompt(so_far))

    def likelihood(self, samples: Samples, so_far: str, text: str) -> float:
        """The log-probability of the text as the transcript. As in `sureness`, its punctuation does not count."""
        tokens = self._encode(" " + _capitalised(text))
        odds = self._forced(samples.tobytes(), self._prompt(so_far), tokens)
        return float(sum(own for token, own in zip(tokens, odds, strict=True) if self._text((token,)).strip(_MARKS)))

    def gain_in_talk(self, samples: Samples, so_far: str, text: str) -> float:
        """Over noise, for the text at its likeliest place in the transcript. Cut out, a word loses its edges."""
        sound, prompt = samples.tobytes(), self._prompt(so_far)
        said = self._transcript(sound, prompt).words
        befores = [self._encode(" ".join(["", *said[:at]])) for at in range(len(said) + 1)]
        owns = [self._encode(" " + (text if before else _capitalised(text))) for before in befores]
        odds = self._odds(self.network.logits(self._encoded(sound), prompt + befores[-1], len(befores[-1]) + 1)[0])
        places = sorted(zip(befores, owns, strict=True), key=lambda place: -odds[len(place[0]), place[1][0]])
        best, before, own = max((self._forced(sound, prompt + a, b).sum(), a, b) for a, b in places[:_PLACES])
        return float(best - self._forced(None, prompt + before, own).sum())

    def _transcribed(self, sound: bytes, prompt: _Tokens) -> Transcript:
        longest = 1 + round(self._tokens_a_second * len(sound) / 4 / RATE)
        tokens, odds = self._written(sound, prompt, min(longest, self.network.longest - len(prompt)))
        pieces = [self._text((token,)) for token in tokens]
        starts = [*(at for at, piece in enumerate(pieces) if at == 0 or piece.startswith(" ")), len(tokens)]
        if len(tokens) == longest and len(starts) > 2 and not pieces[-1].endswith(_STOPS):
            starts.pop()  # the limit may have cut the last word short
        spans = [range(start, stop) for start, stop in pairwise(starts)]
        return Transcript(
            tuple(self._text(tokens[span.start : span.stop]).strip() for span in spans),
            tuple(sum(odds[at] for at in span if at == span.start or pieces[at].strip(_MARKS)) for span in spans),
        )

    def _written(self, sound: bytes, prompt: _Tokens, longest: int) -> tuple[_Tokens, list[float]]:
        """The likeliest token at each step, and its log-probability."""
        tokens, odds, encoded = list[int](), list[float](), self._encoded(sound)
        (logits,), read = self.network.logits(encoded, prompt)
        logits[self._not_first] = -np.inf
        while True:
            logits[self._never] = -np.inf
            if (token := int(logits.argmax())) >= self._end:
                break
            tokens.append(token)
            odds.append(float(self._odds(logits)[token]))
            if len(tokens) >= longest:
                break
            (logits,), read = self.network.logits(encoded, [token], read=read)
        return tuple(tokens), odds

    def _scored(self, sound: bytes | None, text: str) -> Samples:
        """Each token's log-probability, and last a full stop's."""
        tokens = self._encode(" " + _capitalised(text)) + self._encode(".")
        return self._forced(sound, self._prompt(self.lone_words), tokens)

    def _forced(self, sound: bytes | None, prompt: _Tokens, tokens: _Tokens) -> Samples:
        encoded = self._noise if sound is None else self._encoded(sound)
        logits, _ = self.network.logits(encoded, prompt + tokens[:-1], len(tokens))
        return np.maximum(self._odds(logits)[np.arange(len(tokens)), list(tokens)], _LEAST)

    def _odds(self, logits: Samples) -> Samples:
        """Among the tokens of text."""
        text = logits[..., : self._end] - logits[..., : self._end].max(axis=-1, keepdims=True)
        return np.asarray(text - np.log(np.exp(text).sum(axis=-1, keepdims=True)), np.float32)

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
