"""Trains the head on mixtures, as the frozen encoder hears them."""

from pathlib import Path

import numpy as np
from tqdm import trange

from training.mixtures import Mixer, Mixture
from training.network import Example, Head, Label
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.network import FirstLayers
from voice_host.hearing.engines.spotter import FRAME, WINDOW

_FRAMES = round(WINDOW / FRAME)
_MARGIN = 4  # frames round a talker's words


def examples(mixer: Mixer, small: Path, count: int) -> list[Example]:
    encoder, made = FirstLayers(small, threads=1), []
    for number in trange(count, desc="mixtures", mininterval=30):
        mixture = mixer.mix(WINDOW, "pl" if number % 5 < 2 else "en")
        silent = (number * 37 % 100) * (number % 11 == 0)  # frames before the microphone began
        mixture.samples[: round(silent * FRAME * RATE)] = 0
        made.append(Example(encoder.features(mixture.samples, WINDOW).astype(np.float16), _labels(mixture, silent)))
    return made


def arrays(head: Head) -> dict[str, Samples]:
    """As the product takes them, with the scaling of the features folded into the first layer."""
    found = {name: value.numpy() for name, value in head.state_dict().items()}
    mean, spread = (np.tile(found.pop(name), 2) for name in ("mean", "spread"))
    found["first.weight"] = (found["first.weight"] / spread).astype(np.float16)
    found["first.bias"] = found["first.bias"] - found["first.weight"].astype(np.float32) @ mean
    return {name: value.astype(np.float16) if value.ndim > 1 else value for name, value in found.items()}


def _labels(mixture: Mixture, silent: int) -> list[Label]:
    labels = []
    for piece in mixture.pieces:
        start = max(silent, round(piece.at / FRAME) - _MARGIN)
        stop = min(_FRAMES, round(piece.until / FRAME) + _MARGIN)
        symbols = tuple(symbol for symbol, at in piece.symbols if silent <= (piece.at + at) / FRAME < _FRAMES - 1)
        if stop > start:
            # What is drowned by a louder voice cannot be learnt, and matters less.
            over = [other.decibels for other in mixture.pieces if other.at < piece.until and other.until > piece.at]
            weight = 1.0 if piece.is_call or piece.decibels > max(over) - 4 else 0.35
            labels.append(Label(start, stop, symbols, weight))
    return labels
