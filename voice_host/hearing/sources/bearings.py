"""Finds the voices in half a second of sound, by when each one's direct sound reaches each microphone.

The room's reverberation is another at every microphone, so only the direct sound is alike at all of them. Where the
microphones lie need not be known. Spectra are microphones × frames × bins.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from voice_host.hearing.audio import Samples

Spectra = NDArray[np.complex64]

SIZE = 1024  # samples in a window
WINDOW = np.hanning(SIZE + 1)[:-1].astype(np.float32)
BAND = slice(16, 320)  # bins: 250 to 5,000 Hz

_FINE = 2  # steps of delay to a sample
_REACH = 128 * _FINE  # by which a microphone may be early or late against the first
_MOST = 3  # voices at one time
_OVER_CHANCE = 1.45  # times the best that delays can make of unrelated sounds
_NOTCH = 2 * _FINE
_PHASES = 2 * np.pi * np.arange(SIZE // 2 + 1, dtype=np.float32) / SIZE


def bearings(spectra: Spectra, weights: Samples, known: Sequence[Samples] = ()) -> Iterator[Samples]:
    """Each voice's delays after the first microphone, in samples. The strongest voice comes first.

    `weights` are of each frame and bin of the band. The `known` delays are tried too.
    """
    count, phases = len(spectra), phases_of(spectra[..., BAND])
    chance = math.sqrt(2 * (count - 1) * math.log(2 * _REACH / _FINE))
    by_bin, found = np.ascontiguousarray(phases.transpose(2, 0, 1)), list[NDArray[np.intp]]()
    for _ in range(_MOST):
        alike = _correlations(by_bin, weights)
        for steps in found:
            at = (steps[:, None] - steps)[..., None] + np.arange(-_NOTCH, _NOTCH + 1)
            np.put_along_axis(alike, at % alike.shape[2], 0, axis=2)
        steps, total = _best(alike, [np.rint(each * _FINE).astype(np.intp) for each in known])
        if total / math.sqrt(count * (count - 1) / 2) < _OVER_CHANCE * chance:
            return
        found.append(steps)
        yield (delays := (steps / _FINE).astype(np.float32))
        weights = weights * np.square(1 - fit(spectra, delays))


def spectra_of(sound: Samples) -> Spectra:
    """Of one microphone, in windows that overlap by half."""
    windows = np.lib.stride_tricks.sliding_window_view(sound, SIZE)[:: SIZE // 2]
    return np.asarray(np.fft.rfft(windows * WINDOW), np.complex64)


def onsets(power: Samples, before: Samples, floor: Samples) -> Samples:
    """Weights for bins. One that has just risen over the echo of the frame before holds the most direct sound."""
    return np.asarray(np.square(np.maximum(1 - (floor + before / 2) / (power + 1e-20), 0)), np.float32)


def floor_of(power: Samples) -> Samples:
    """The room's noise in each bin of some frames."""
    return np.asarray(np.sort(power, axis=0)[len(power) // 7], np.float32)


def aligned(spectra: Spectra, delays: Samples, bins: slice = slice(None)) -> Spectra:
    return spectra[..., bins] * _turns(delays.tobytes())[:, None, bins]


def fit(spectra: Spectra, delays: Samples) -> Samples:
    """How well each frame and bin of the band agrees with the delays: up to 1, and by chance 1 / microphones."""
    live = np.maximum(spectra.any(axis=2).sum(axis=0), 1)[:, None]
    return np.asarray(np.square(np.abs(phases_of(aligned(spectra, delays, BAND)).sum(axis=0)) / live), np.float32)


@lru_cache(maxsize=16)
def _turns(delays: bytes) -> Spectra:
    return np.asarray(np.exp(1j * np.frombuffer(delays, np.float32)[:, None] * _PHASES), np.complex64)


def phases_of(spectra: Spectra) -> Spectra:
    return np.asarray(spectra * (1 / (np.abs(spectra) + np.float32(1e-12))), np.complex64)


def _correlations(by_bin: Spectra, weights: Samples) -> Samples:
    """Of each pair of microphones at each delay, in standard deviations."""
    count = by_bin.shape[1]
    shared, pairs = (by_bin * weights.T[:, None]) @ by_bin.conj().mT, np.triu_indices(count, 1)
    padded = np.zeros((len(pairs[0]), BAND.stop), np.complex64)
    padded[:, BAND] = shared[:, *pairs].T
    own = np.fft.irfft(padded, SIZE * _FINE)
    own /= own[:, np.arange(-_REACH, _REACH)].std(axis=1, keepdims=True) + 1e-12
    alike = np.zeros((count, count, SIZE * _FINE), np.float32)
    alike[pairs], alike[pairs[::-1]] = own, np.roll(own[:, ::-1], 1, axis=1)
    return alike


def _best(alike: Samples, known: Sequence[NDArray[np.intp]]) -> tuple[NDArray[np.intp], float]:
    """The delays that all pairs bear out best. It starts from each microphone's own view, and mends one at a time."""
    count, size = len(alike), alike.shape[2]
    each, lags = np.arange(count), np.arange(-_REACH, _REACH + 1)
    starts = np.array([*lags[alike[..., lags].argmax(axis=2)].T, *known])

    def totals(starts: NDArray[np.intp]) -> Samples:
        return np.asarray(alike[each[:, None], each, (starts[..., None] - starts[:, None]) % size].sum(axis=(1, 2)) / 2)

    starts = starts[np.argsort(-totals(starts))[:3]]
    near = np.lib.stride_tricks.sliding_window_view(alike[..., np.arange(-_REACH, size + _REACH) % size], len(lags), 2)
    for one in (*each, *each):
        middle = np.sort(starts, axis=1)[:, count // 2, None]
        starts -= middle
        starts[:, one] = lags[near[one, each, -starts % size].sum(axis=1).argmax(axis=1)]
    best = int((sums := totals(starts)).argmax())
    return starts[best] - starts[best, 0], float(sums[best])
