"""Slices of a party: calls and talk on top of each other, in a room, with noise."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np
from scipy import signal

from training.alignment import FRAME, Aligned, TimedWord
from training.manifest import Recording
from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.engines.symbols import BEGIN, BETWEEN, END

# How often each language and kind of recording gives a call, and a stretch of talk.
Sources = Mapping[str, Mapping[tuple[str, str], tuple[int, int]]]
_SOURCES: Sources = {
    "en": {("en", "list"): (45, 0), ("en", "word"): (10, 0), ("en", "sentence"): (45, 100)},
    "pl": {
        ("pl", "list"): (50, 8),
        ("pl", "word"): (2, 0),
        ("pl", "sentence"): (16, 24),
        ("cs", "sentence"): (32, 68),
    },
}
_LEAD = 0.6  # seconds before the slice, whose echoes reach into it


@dataclass(frozen=True)
class Piece:
    """One talker's words. Times are in seconds."""

    samples: Samples
    words: tuple[tuple[str, float, float], ...]
    symbols: tuple[tuple[int, float], ...]
    is_call: bool
    at: float = 0.0
    decibels: float = 0.0

    @property
    def until(self) -> float:
        return self.at + len(self.samples) / RATE


@dataclass(frozen=True)
class Mixture:
    samples: Samples
    pieces: list[Piece]
    lang: str


class Mixer:
    def __init__(
        self, speech: Sequence[Aligned], others: Sequence[Recording], seed: int, sources: Sources = _SOURCES
    ) -> None:
        self._sources = sources
        self._rng, self._random = random.Random(seed), np.random.default_rng(seed)
        self._rooms = [each.read() for each in others if each.kind == "rir"]
        self._noises = [each.read() for each in others if each.kind == "noise"]
        self._murmur = [each.read() for each in others if each.kind == "sentence" and not each.text]
        takes = Counter((each.recording.speaker, each.recording.lang) for each in speech)
        self._speech: dict[tuple[str, str], tuple[list[Aligned], list[float]]] = {}
        for source in {(each.recording.lang, each.recording.kind) for each in speech}:
            own = [each for each in speech if (each.recording.lang, each.recording.kind) == source]
            weights = (takes[each.recording.speaker, source[0]] ** -0.4 for each in own)  # many voices beat many takes
            self._speech[source] = own, list(accumulate(weights))

    def mix(self, seconds: float, lang: str) -> Mixture:
        rng = self._rng
        crowd = rng.choices(("one", "calls", "talk and calls"), (30, 25, 45))[0]
        pieces = self._talker(seconds, lang, calls=crowd != "one" or rng.random() < 0.6, decibels=0, gap=0.9)
        if crowd == "calls":
            pieces += self._talker(seconds, lang, calls=True, decibels=0, gap=2.5)
        elif crowd == "talk and calls":
            pieces += self._talker(seconds, lang, calls=False, decibels=rng.uniform(-10, 0), gap=0.4)
            pieces += self._talker(seconds, lang, calls=True, decibels=0, gap=4) if rng.random() < 0.4 else []
        dry = np.zeros(round((_LEAD + seconds) * RATE), np.float32)
        for piece in pieces:
            _add(dry, piece.samples * 10 ** (piece.decibels / 20), _LEAD + piece.at)
        clear = rng.random() < (0.35 if crowd == "one" else 0.06)
        if self._noises and not clear and rng.random() < 0.25:
            burst = np.resize(self._somewhere(rng.choice(self._noises)), round(rng.uniform(0.3, 2.5) * RATE))
            _add(dry, _levelled(burst) * 10 ** (rng.uniform(-10, 0) / 20), rng.uniform(0, seconds))
        wet = dry if clear else signal.fftconvolve(dry, self._room())[: len(dry)]
        wet = wet * np.sqrt(np.square(dry).sum() / (np.square(wet).sum() + 1e-9))
        wet += self._noise(len(wet)) * 10 ** (-(rng.uniform(25, 70) if clear else rng.uniform(6, 24)) / 20)
        return Mixture(self._through_microphone(wet)[round(_LEAD * RATE) :], pieces, lang)

    def _talker(self, seconds: float, lang: str, *, calls: bool, decibels: float, gap: float) -> list[Piece]:
        pieces, at = [], self._rng.uniform(-_LEAD, gap - _LEAD / 2) - (0 if calls else self._rng.random())
        while at < seconds:
            piece = self._piece(lang, calls)
            pieces.append(replace(piece, at=at, decibels=decibels + self._rng.uniform(-3, 3)))
            at = pieces[-1].until + self._rng.uniform(0.15, gap)
        return pieces

    def _piece(self, lang: str, is_call: bool) -> Piece:
        rng, shares = self._rng, self._sources[lang]
        sources = [source for source in shares if source in self._speech]
        own, weights = self._speech[rng.choices(sources, [shares[each][not is_call] for each in sources])[0]]
        spoken = rng.choices(own, cum_weights=weights)[0]
        words = self._call(spoken) if is_call else spoken.words[rng.randrange(max(1, len(spoken.words) - 6)) :][:16]
        start, stop = words[0].start, max(words[-1].stop, words[0].start + 3)
        samples = spoken.samples[start * FRAME : stop * FRAME]
        samples = samples * signal.windows.tukey(len(samples), min(1, 400 / len(samples)))
        # A word from the middle of a sentence is shorter than one that is called out.
        slower = rng.uniform(1, 1.6) if is_call and spoken.recording.kind == "sentence" else rng.uniform(0.9, 1.25)
        pitch = rng.choice((17, 18, 19, 20, 20, 20, 21, 22, 23, 25))  # twentieths; the highest are children
        samples = signal.resample_poly(samples, 20, pitch)
        if is_call:
            samples = _stretched(samples, slower * pitch / 20)
        pace = len(samples) / RATE / (stop - start)
        timed = tuple((word.text, (word.start - start) * pace, (word.stop - start) * pace) for word in words)
        symbols = tuple((symbol, (at - start) * pace) for symbol, at in _symbols(words))
        return Piece(_levelled(self._coloured(samples)), timed, symbols, is_call)

    def _call(self, spoken: Aligned) -> Sequence[TimedWord]:
        words, rng = spoken.words, self._rng
        if spoken.recording.kind == "sentence":
            weights = [min(len(word.symbols), 6) ** 2 * (1 + 2 * word.last) for word in words]
            stop = rng.choices(range(len(words)), weights)[0] + 1
            return words[max(0, stop - rng.choice((1, 1, 1, 2, 2, 3))) : stop]
        stops = [0, *(at for at, word in enumerate(words, 1) if word.last)]
        item = rng.randrange(1, len(stops))
        return words[stops[item - 1] : stops[item]]

    def _coloured(self, samples: Samples) -> Samples:
        """A raised voice is brighter, and one that faces away duller."""
        tilt = self._rng.uniform(-0.6, 0.85) * self._rng.random()
        return np.asarray(signal.lfilter([1, -max(tilt, 0)], [1, min(tilt, 0)], samples), np.float32)

    def _room(self) -> Samples:
        """A recorded room or a made-up one, heard from any distance."""
        rng = self._rng
        if self._rooms and rng.random() < 0.55:
            response = rng.choice(self._rooms)
            response = signal.resample_poly(
                response[max(0, int(np.abs(response).argmax()) - 16) :], 10, rng.randint(9, 13)
            )
        else:
            times, lasts = np.arange(RATE) / RATE, rng.uniform(0.25, 1.2)
            hiss = self._random.normal(size=RATE)
            low = signal.lfilter([0.4], [1, -0.6], hiss)
            fading = low * 10 ** (-3 * times / lasts) + (hiss - low) * 10 ** (-3 * times / lasts / rng.uniform(0.5, 1))
            response = fading * (times > 0.004) * np.where(self._random.random(RATE) < 0.05 + 20 * times, 1.5, 0.2)
            response[16] = 1
        direct, tail = response[:56], response[56:]
        ratio = np.sqrt(np.square(direct).sum() / (np.square(tail).sum() + 1e-12))
        return np.concatenate([direct, tail * ratio * 10 ** (rng.triangular(-8, 11, 6) / 20)]).astype(np.float32)

    def _noise(self, length: int) -> Samples:
        rng = self._rng
        spectrum = np.fft.rfft(self._random.normal(size=length))
        parts = [np.fft.irfft(spectrum / (np.arange(len(spectrum)) + 100) ** rng.uniform(0, 1), length)]
        if self._murmur and rng.random() < 0.55:
            voices = (np.resize(self._somewhere(rng.choice(self._murmur)), length) for _ in range(rng.randint(5, 12)))
            parts.append(signal.fftconvolve(sum(map(_levelled, voices)), self._room())[:length])
        if self._noises and rng.random() < 0.6:
            parts.append(np.resize(self._somewhere(rng.choice(self._noises)), length))
        noise = sum(part / (part.std() + 1e-9) * rng.uniform(0.1, 1 if at else 0.5) for at, part in enumerate(parts))
        return np.asarray(noise / np.std(noise), np.float32)

    def _somewhere(self, sound: Samples) -> Samples:
        return np.roll(sound, self._rng.randrange(len(sound)))

    def _through_microphone(self, sound: Samples) -> Samples:
        rng = self._rng
        band = (rng.uniform(50, 250), rng.uniform(3400, 7000) if rng.random() < 0.15 else 7900)
        sound = signal.sosfilt(signal.butter(2, band, "bandpass", fs=RATE, output="sos"), sound)
        sound = sound / np.abs(sound).max()
        return np.asarray(
            0.5 * (np.clip(sound * rng.uniform(1, 3), -1, 1) if rng.random() < 0.1 else sound), np.float32
        )


def _symbols(words: Sequence[TimedWord]) -> list[tuple[int, int]]:
    found = [(BEGIN, words[0].start)]
    for word, following in zip(words, [*words[1:], None], strict=True):
        found += zip(word.symbols, word.times, strict=True)
        if following and not word.last:
            found.append((BETWEEN, word.stop))
        else:
            found += [(END, word.stop), *([(BEGIN, following.start)] if following else [])]
    return found


def _levelled(sound: Samples) -> Samples:
    """With a power of 1 where it is loud."""
    power = np.square(np.resize(sound, (max(1, len(sound) // FRAME), FRAME))).mean(axis=1) + 1e-12
    return np.asarray(sound / np.sqrt(power[power > power.max() / 100].mean()), np.float32)


def _add(track: Samples, sound: Samples, at: float) -> None:
    start = round(at * RATE)
    sound = sound[max(0, -start) :]
    part = track[max(0, start) :][: len(sound)]
    part += sound[: len(part)]


def _stretched(samples: Samples, factor: float) -> Samples:
    """Longer at the same pitch: each grain is taken from where it best goes on from the last."""
    hop, reach = 256, 128
    window, padded = np.hanning(2 * hop), np.pad(samples, (hop + reach, 6 * hop))
    out, last = np.zeros(round(len(samples) * factor) + 3 * hop), reach - hop
    for at in range(0, len(out) - 2 * hop, hop):
        near, natural = round(at / factor), padded[max(0, last + hop) :][: 2 * hop]
        last = near + int(np.correlate(padded[near : near + 2 * (hop + reach)], natural).argmax())
        out[at : at + 2 * hop] += window * padded[last : last + 2 * hop]
    return np.asarray(out[hop : -2 * hop], np.float32)
