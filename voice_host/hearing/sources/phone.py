"""One phone's sound, placed on the laptop's clock.

When its packets arrive tells the place roughly. The room's own sound, which both hear, tells it to a few milliseconds,
follows a drifting clock, and shows whether the phone is in the room at all.
"""

import math
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from voice_host.game.pieces import PlayerId
from voice_host.hearing.audio import RATE, Samples

LONGEST = RATE  # samples in a packet
REACH = 0.5  # seconds by which arrival may be wrong about the place

_KEPT = 10 * RATE
_ARRIVALS = 3.0  # seconds, of whose packets the quickest gives the rough place
_SLIP = 0.004  # seconds by which reading may be off, so that it seldom jumps
_VOICE_BAND = (200, 3000)  # Hz
_PEAK, _KNOWN_PEAK = 7.5, 5.0  # standard deviations, at a new place and at the old. Unrelated sounds reach about 6
_SAME_PLACE = 0.015  # seconds
_MISSES = 5  # in a row, after which it has left the room


@dataclass(frozen=True)
class Packet:
    """`number` counts the samples that the phone had captured before it, and `at` is when it arrived."""

    player: PlayerId
    number: int
    pcm: bytes = field(repr=False)
    at: float

    def __post_init__(self) -> None:
        if len(self.pcm) % 2 or len(self.pcm) > 2 * LONGEST or not 0 <= self.number < 2**40:
            raise ValueError(f"a packet holds up to {LONGEST} samples of 16 bits, and has a number from 0")


class Phone:
    def __init__(self) -> None:
        self._ring: Samples = np.zeros(_KEPT, np.float32)
        self._end = self._cursor = 0  # the numbers after the newest sample, and after the last that was read
        self._arrivals: deque[tuple[float, float]] = deque(maxlen=256)
        self._origin = self._rough = math.inf  # the time of sample 0, and the same by arrival alone
        self._misses = _MISSES

    @property
    def until(self) -> float:
        return self._origin + self._end / RATE

    @property
    def in_room(self) -> bool:
        return self._misses < _MISSES

    def take(self, packet: Packet) -> None:
        samples = np.frombuffer(packet.pcm, "<i2") / np.float32(32768)
        end = packet.number + len(samples)
        self._arrivals.append((packet.at, packet.at - end / RATE))
        while self._arrivals[0][0] < packet.at - _ARRIVALS:
            self._arrivals.popleft()
        rough = min(origin for _, origin in self._arrivals)
        if abs(rough - self._rough) > REACH:  # it has started afresh
            self._ring[:], self._end, self._origin, self._misses = 0, packet.number, rough, _MISSES
        self._rough = rough
        if packet.number > self._end - _KEPT:
            self._ring[np.arange(max(self._end, end - _KEPT), end) % _KEPT] = 0  # what is lost stays silent
            self._ring[np.arange(packet.number, end) % _KEPT] = samples
            self._end = max(self._end, end)

    def read(self, at: float, count: int) -> Samples:
        """With silence where nothing has come."""
        first = round((at - self._origin) * RATE)
        first = self._cursor if abs(first - self._cursor) < _SLIP * RATE else first
        self._cursor = first + count
        return self._samples(first, count)

    def place(self, laptop: Samples, at: float) -> None:
        """By some seconds of the laptop's sound from `at`, in which somebody speaks."""
        reach, first = round(REACH * RATE), round((at - self._rough) * RATE)
        own = self._samples(first - reach, len(laptop) + 2 * reach)
        size = 1 << (len(own) - 1).bit_length()
        shared = np.fft.rfft(own, size) * np.fft.rfft(laptop, size).conj()
        low, high = (hertz * size // RATE for hertz in _VOICE_BAND)
        shared[:low] = shared[high:] = 0
        fit = np.abs(np.fft.irfft(shared / (np.abs(shared) + 1e-20))[: 2 * reach])  # by phase alone, so no echo wins
        origin = at - (first - reach + int(fit.argmax())) / RATE
        least = _KNOWN_PEAK if self.in_room and abs(origin - self._origin) < _SAME_PLACE else _PEAK
        if fit.max() > least * np.sqrt(np.square(fit).mean()):
            self._origin, self._misses = origin, 0
        else:
            self._misses += 1

    def _samples(self, first: int, count: int) -> Samples:
        numbers = np.arange(first, first + count)
        return np.asarray(self._ring[numbers % _KEPT] * ((self._end - _KEPT <= numbers) & (numbers < self._end)))
