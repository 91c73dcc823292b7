"""Turns every 20 ms of sound into the odds of each phoneme: a small trained head on a middle layer of Whisper small."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from safetensors import safe_open

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.network import FirstLayers, noise, normalised
from voice_host.hearing.engines.symbols import ALPHABET, BLANK, spelling
from voice_host.system import shipped
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language
from voice_host.words.texts import localised

FILE = shipped.MODELS / "spotter.safetensors"
WINDOW = 3.0  # seconds
FRAME = 0.02

_SAMPLES = round(FRAME * RATE)
_RUN_UP, _MOST_SKIPPED = 4, 100  # frames of silence
_SAME_ENCODER = 0.97  # cosine. Other processors and other conversions of the same weights come above it


class Weights:
    """What `python -m training` made."""

    def __init__(self, arrays: Mapping[str, Samples], measures: Mapping[str, list[str]]) -> None:
        self.arrays, self.measures = arrays, measures

    def odds(self, features: Samples) -> Samples:
        """Frames × symbols."""
        state = self._linear("first", features.reshape(len(features) // 2, -1))
        for block in range(sum(name.startswith("up.") for name in self.arrays) // 2):
            kernel, padded = self.arrays[f"mix.{block}.weight"], np.pad(state, ((3, 3), (0, 0)))
            mixed = sum(padded[at : at + len(state)] * kernel[:, 0, at] for at in range(7))
            hidden = self._linear(f"up.{block}", normalised(mixed + self.arrays[f"mix.{block}.bias"]))
            state = state + self._linear(f"down.{block}", np.maximum(hidden, 0))
        logits = self._linear("last", normalised(state)).reshape(-1, len(ALPHABET))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

    def log_odds(self, question: str, measures: Mapping[str, float]) -> float:
        """By the logistic regression of that name."""
        return float(self._linear(question, np.array([measures[name] for name in self.measures[question]]))[0])

    def _linear(self, name: str, values: Samples) -> Samples:
        return np.asarray(values @ self.arrays[f"{name}.weight"].T + self.arrays[f"{name}.bias"], np.float32)


@cache
def weights() -> Weights:
    with safe_open(FILE, framework="numpy") as file:
        arrays = {name: file.get_tensor(name).astype(np.float32) for name in file.keys()}  # noqa: SIM118
        return Weights(arrays, json.loads(file.metadata()["measures"]))


def signature(encoder: FirstLayers) -> Samples:
    """What an encoder makes of one fixed sound. The head is of use only on the encoder that it was trained on."""
    times = np.arange(RATE) / RATE
    hum = np.sign(np.sin(2 * np.pi * (90 * times + 60 * times**2))) * np.sin(2 * np.pi * 2 * times) ** 2
    features = encoder.features(hum.astype(np.float32), 1.0)[::5]
    return np.asarray((features - features.mean(axis=0)).ravel(), np.float32)


class Spotter:
    def __init__(self, encoder: FirstLayers, head: Weights) -> None:
        self._encoder, self._head = encoder, head
        word = np.pad(noise(), (_MOST_SKIPPED * _SAMPLES + RATE // 5, 0))
        self._silence = [each[:, :_MOST_SKIPPED].copy() for each in encoder.states(word, WINDOW)[1:]]
        self._odds = lru_cache(maxsize=32)(self._worked_out)  # `judge` may ask one recording about many phrases

    def odds(self, window: Samples) -> Samples:
        """Zeros at the window's beginning cost nothing."""
        return self._odds(window.tobytes())

    def _worked_out(self, window: bytes) -> Samples:
        samples = np.frombuffer(window, np.float32)
        skipped = int(np.clip(np.argmax(samples != 0) // _SAMPLES - _RUN_UP, 0, _MOST_SKIPPED)) // 2 * 2
        silence, rest = [each[:, :skipped] for each in self._silence], WINDOW - skipped * FRAME
        (state,) = self._encoder.states(samples[skipped * _SAMPLES :], rest, silence, first=skipped, remembers=False)
        odds = np.pad(self._head.odds(normalised(state)), ((skipped, 0), (0, 0)))
        odds[:skipped, BLANK] = 1
        return odds


def load_spotter(language: Language, folder: Path, encoder: FirstLayers, head: Weights) -> Spotter:
    """Or `Unavailable`, which says why there is none, and what the table loses by it."""
    if not spelling(language, language.host_word):
        raise Unavailable(localised("spotter.no_espeak"))
    own, pinned = signature(encoder), head.arrays["signature"]
    same = own.shape == pinned.shape and own @ pinned > _SAME_ENCODER * np.linalg.norm(own) * np.linalg.norm(pinned)
    if not same:
        raise Unavailable(localised("spotter.other_encoder", folder=folder))
    return Spotter(encoder, head)
