"""Some seconds of the laptop's sound, to be looked for in a phone's."""

import numpy as np

from voice_host.hearing.audio import RATE, Samples
from voice_host.hearing.sources.bearings import BAND, SIZE, WINDOW, Spectra, floor_of, onsets, phases_of, spectra_of

REACH = 0.5  # seconds by which a packet's arrival may be wrong about its place

_HOP = SIZE // 2


class Reference:
    """It goes by the phases of what has just begun, so that neither an echo nor a loud hum wins."""

    def __init__(self, sound: Samples, at: float) -> None:
        self.at, self.length = at, len(sound) + 2 * round(REACH * RATE)
        self._size, spectra = 1 << (self.length - 1).bit_length(), spectra_of(sound)[:, BAND]
        power = np.square(np.abs(spectra))
        weighted = phases_of(spectra) * onsets(power, np.roll(power, 1, axis=0), floor_of(power))
        self._spectrum = np.fft.rfft(_sound(weighted), self._size).conj()

    def fit(self, own: Samples) -> Samples:
        """At each delay. `own` begins `REACH` earlier."""
        shared = np.fft.rfft(_sound(phases_of(spectra_of(own)[:, BAND])), self._size) * self._spectrum
        return np.asarray(np.fft.irfft(shared)[: 2 * round(REACH * RATE)], np.float32)


def _sound(spectra: Spectra) -> Samples:
    windows = np.fft.irfft(np.pad(spectra, ((0, 1), (BAND.start, 0))), SIZE) * WINDOW
    return np.asarray((windows[:, :_HOP] + np.roll(windows[:, _HOP:], 1, axis=0)).ravel(), np.float32)
