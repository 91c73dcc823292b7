"""Brings the phones to the laptop's level, and leaves on each only what it hears best."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from voice_host.hearing.activity import CHUNK
from voice_host.hearing.audio import Samples

Spectra = NDArray[np.complex64]

_HOP = CHUNK // 2
_WINDOW = np.hanning(CHUNK + 1)[:-1].astype(np.float32)
_EDGES = np.array([6, 14, 22, 32, 44, 60, 80, 104, 136, 176])  # bins: 190 to 5,500 Hz
_MIDDLES = (_EDGES[:-1] + _EDGES[1:]) / 2
_NEIGHBOURS = 5  # bins over which power is smoothed, since a room makes each bin's a matter of chance
_FAINTEST = 0.05  # that is left of another's voice

_CELL, _CELLS, _EVERY = 4, 240, 4  # frames in a cell, cells remembered, and cells from one levelling to the next
_OVER_FLOOR, _FALL = 6.0, 2.0  # dB
_ENOUGH = 10  # cells of dying sound


class Channel:
    """One microphone's spectra, two to a frame, and the way back to sound. That comes out one frame late."""

    def __init__(self) -> None:
        self._before: Samples = np.zeros(_HOP, np.float32)
        self._spectra: Spectra = np.zeros((4, _HOP + 1), np.complex64)
        self._overlap: Samples = np.zeros(_HOP, np.float32)

    def analyse(self, chunk: Samples) -> Spectra:
        """The two spectra that are due, between the one before and the one after."""
        windows = np.stack([np.concatenate([self._before, chunk[:_HOP]]), chunk]) * _WINDOW
        self._before, self._spectra = chunk[_HOP:], np.concatenate([self._spectra[2:], np.fft.rfft(windows)])
        return self._spectra

    def sound(self, spectra: Spectra) -> Samples:
        first, second = np.fft.irfft(spectra).astype(np.float32)
        sound = np.concatenate([self._overlap + first[:_HOP], first[_HOP:] + second[:_HOP]])
        self._overlap = second[_HOP:]
        return sound


class Gain:
    """What brings one phone to the laptop's level, bin by bin.

    It goes by the sound that dies away after a word, which is equally loud all over a room. Noise would not do: a phone
    may suppress it. Nor would speech, which is loudest at its owner's phone.
    """

    def __init__(self) -> None:
        self._frames: list[Samples] = []
        self._cells: deque[Samples] = deque(maxlen=_CELLS)  # dB in each band, of the laptop and of the phone
        self._count = 0
        self.of_bins: Samples | None = None

    def note(self, laptop: Spectra, own: Spectra) -> None:
        self._frames.append(_bands(np.square(np.abs([laptop[2:], own[2:]])).sum(axis=1)))
        if len(self._frames) == _CELL:
            self._cells.append(10 * np.log10(np.sum(self._frames, axis=0) + 1e-12))
            self._frames, self._count = [], self._count + 1
            if not self._count % _EVERY:
                self._level(*np.swapaxes(self._cells, 0, 1))

    def _level(self, laptop: Samples, own: Samples) -> None:
        floor = np.sort(laptop, axis=0)[len(laptop) // 7]
        dying = (laptop[1:] > floor + _OVER_FLOOR) & (laptop[1:] < laptop[:-1] - _FALL)
        if dying.sum() < _ENOUGH:
            return
        under, decibels = (laptop - own)[1:], []
        for band in range(len(_MIDDLES)):
            near = slice(max(0, band - 1), band + 2)
            cells = under[:, near][dying[:, near]]
            decibels.append(np.median(cells if len(cells) >= 2 * _ENOUGH else under[dying]))
        self.of_bins = (10 ** (np.interp(np.arange(_HOP + 1), _MIDDLES, decibels) / 20)).astype(np.float32)


def separated(levelled: Spectra, handicap: float) -> tuple[Spectra, Samples]:
    """Each microphone's own part of the two spectra that are due, and by how many dB it leads the others on average.

    The first microphone is the laptop. A phone must be `handicap` dB over it to lead.
    """
    power = np.square(np.abs(levelled)) + 1e-12
    power[0] *= 10 ** (handicap / 10)
    power = power[:, :-2] + power[:, 1:-1] + power[:, 2:]
    padded = np.pad(power, ((0, 0), (0, 0), (_NEIGHBOURS // 2,) * 2), "edge")
    smooth = np.sum([padded[..., at : at + _HOP + 1] for at in range(_NEIGHBOURS)], axis=0)
    kept = np.maximum(np.square(smooth / smooth.max(axis=0)), _FAINTEST)
    voice = smooth.sum(axis=1)[:, _EDGES[0] : _EDGES[-1]]
    lead = 10 * np.log10(np.maximum(voice / np.sort(voice, axis=0)[-2], 1)).mean(axis=1)
    return levelled[:, 1:-1] * kept, lead


def _bands(power: Samples) -> Samples:
    return np.add.reduceat(power[..., : _EDGES[-1]], _EDGES[:-1], axis=-1)
