"""Takes the host's own sound out of the microphone's.

WebRTC's canceller leaves little echo, but it turns a player who talks over the host down by up to 25 dB. So the echo
is first subtracted by a linear filter, which leaves players as they are. That is what the engine hears. WebRTC's then
removes the rest, so that it does not pass for speech.
Until that filter has learnt the room, and whenever the room has changed, WebRTC's works alone.
"""

import math

import numpy as np
from pywebrtc_audio import AudioProcessor, EchoCanceller

from voice_host.hearing.audio import RATE, Samples

_BLOCK, _DELAY = 320, 128  # samples: at a time, and by which WebRTC's canceller is late
_PARTS = 32  # blocks: 0.3 s for the sound card's delay, and as much for the room
_STAYS = 0.997**2  # the share of the echo's path that is taken to hold from block to block
_AUDIBLE = 1e-5 * _BLOCK  # energy of a block
_LEARNS_IN = 180  # audible blocks
_MEMORY = 100.0  # energy of about half a second of the host's voice


class _LinearFilter:
    """A partitioned Kalman filter in the frequency domain. It stops adapting by itself while a player speaks."""

    def __init__(self) -> None:
        self._played = np.zeros((_PARTS, _BLOCK + 1), np.complex64)
        self._last: Samples = np.zeros(_BLOCK, np.float32)
        self._forget()

    @property
    def trusted(self) -> bool:
        return self._learnt >= _LEARNS_IN

    def _forget(self) -> None:
        self._path = np.zeros_like(self._played)
        fading = 0.5 * 0.88 ** np.maximum(np.arange(_PARTS) - 14, 0)
        self._doubt = np.repeat(fading[:, None], _BLOCK + 1, axis=1).astype(np.float32)
        self._noise = np.zeros(_BLOCK + 1, np.float32)
        self._learnt, self._removed, self._predicted = 0, 0.0, 0.0

    def subtract(self, near: Samples, far: Samples) -> Samples:
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._last, far]))
        self._last = far
        echo = np.fft.irfft((self._played * self._path).sum(axis=0))[_BLOCK:]
        rest: Samples = (near - echo).astype(np.float32)
        self._adapt(rest)
        self._check(float(far @ far), float(near @ near - rest @ rest), float(echo @ echo))
        return rest

    def _adapt(self, rest: Samples) -> None:
        error = np.fft.rfft(np.concatenate([np.zeros_like(rest), rest]))
        power = np.abs(self._played) ** 2
        self._noise = (self._noise + np.abs(error) ** 2) / 2
        gain = self._doubt / ((self._doubt * power).sum(axis=0) + 2 * self._noise + 1e-8)
        step = np.fft.irfft(gain * self._played.conj() * error)[:, :_BLOCK]
        self._path += np.fft.rfft(step, 2 * _BLOCK)
        self._doubt = _STAYS * (1 - gain * power / 2) * self._doubt + (1 - _STAYS) * np.abs(self._path) ** 2

    def _check(self, played: float, removed: float, predicted: float) -> None:
        """A true echo takes its own energy out of the sound, whoever is talking. A stale one adds to it."""
        keep = math.exp(-played / _MEMORY)
        self._removed, self._predicted = keep * self._removed + removed, keep * self._predicted + predicted
        self._learnt += played > _AUDIBLE
        if self._learnt >= _LEARNS_IN and self._removed <= 0.6 * self._predicted:
            self._forget()  # starting afresh is quicker than unlearning


class _HighPass:
    """What WebRTC's canceller does to a sound with no echo in it, for a seventh of the work."""

    def __init__(self) -> None:
        self._filter = AudioProcessor(RATE, high_pass_filter=True)
        self._held: Samples = np.zeros(_DELAY, np.float32)

    def process(self, block: Samples) -> Samples:
        samples = np.concatenate([self._held, self._filter.process(block)])
        self._held = samples[_BLOCK:]
        return samples[:_BLOCK]


class EchoFilter:
    def __init__(self) -> None:
        self._linear = _LinearFilter()
        self._alone, self._after_linear = EchoCanceller(RATE), EchoCanceller(RATE)
        self._high_pass = _HighPass()
        self._waiting = np.zeros((2, 0), np.float32)
        self._silent = math.inf  # blocks since the speaker last played

    @property
    def held_back(self) -> int:
        return int(self._waiting.shape[1])

    def separate(self, near: Samples, far: Samples) -> Samples:
        """The whole blocks so far, in three rows: without the echo, as they came, and as the engines hear them."""
        both = np.concatenate([self._waiting, [near, far]], axis=1)
        whole = both.shape[1] // _BLOCK * _BLOCK
        self._waiting = both[:, whole:]
        blocks = [self._block(*both[:, start : start + _BLOCK]) for start in range(0, whole, _BLOCK)]
        return np.concatenate([np.zeros((3, 0), np.float32), *blocks], axis=1)

    def _block(self, near: Samples, far: Samples) -> tuple[Samples, Samples, Samples]:
        self._silent = 0 if far.any() else self._silent + 1
        if self._silent > 2 * _PARTS:
            return (filtered := self._high_pass.process(near)), near, filtered
        alone = self._alone.process(near, far)
        rest = near if self._silent > _PARTS + 1 else self._linear.subtract(near, far)
        clean, gentle = self._after_linear.process(rest, far), self._high_pass.process(rest)
        return (clean, near, gentle) if self._linear.trusted else (alone, near, alone)
