"""Brings a phone to the laptop's level."""

from collections import deque

import numpy as np

from voice_host.hearing.audio import Samples
from voice_host.hearing.sources.bearings import SIZE, Spectra, spectra_of

_EDGES = np.array([12, 28, 44, 64, 88, 120, 160, 208, 272, 352])  # bins: 190 to 5,500 Hz
_MIDDLES = (_EDGES[:-1] + _EDGES[1:]) / 2
_CELL, _CELLS = 4, 240  # frames in a cell, and cells remembered
_AT_FIRST, _LATER = 4, 12  # cells from one levelling to the next
_OVER_FLOOR, _FALL = 6.0, 2.0  # dB
_ENOUGH = 10  # cells of dying sound


class Gain:
    """Bin by bin. It goes by the sound that dies away after a word, which is equally loud all over a room.

    Noise would not do: a phone may suppress it. Nor would speech, which is loudest at its owner's phone.
    """

    def __init__(self) -> None:
        self._frames: list[Samples] = []
        self._cells: deque[Samples] = deque(maxlen=_CELLS)  # dB in each band, of the laptop and of the phone
        self._count = 0
        self.of_bins: Samples | None = None

    @classmethod
    def of(cls, laptop: Samples, own: Samples) -> "Gain":
        """From some seconds of both, so that a phone is of use as soon as it has been placed."""
        gain, both = cls(), np.array([bands(spectra_of(each)) for each in (laptop, own)])
        for frame in np.swapaxes(both, 0, 1):
            if frame[1].any():
                gain.note(frame)
        return gain

    def note(self, bands: Samples) -> None:
        """The laptop's, and the phone's."""
        self._frames.append(bands)
        if len(self._frames) == _CELL:
            self._cells.append(10 * np.log10(np.sum(self._frames, axis=0) + 1e-12))
            self._frames, self._count = [], self._count + 1
            if not self._count % (_AT_FIRST if self.of_bins is None else _LATER):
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
        self.of_bins = (10 ** (np.interp(np.arange(SIZE // 2 + 1), _MIDDLES, decibels) / 20)).astype(np.float32)


def bands(spectra: Spectra) -> Samples:
    return np.add.reduceat(np.square(np.abs(spectra[..., : _EDGES[-1]])), _EDGES[:-1], axis=-1)
