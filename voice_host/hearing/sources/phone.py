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
from voice_host.hearing.sources.reference import REACH, Reference

LONGEST = RATE  # samples in a packet

_KEPT = 10 * RATE
_ARRIVALS = 3.0  # seconds, of whose packets the quickest gives the rough place
_SLIP = 0.005  # seconds by which reading may be off, so that it seldom jumps
_DIRECT, _BESIDE = 4.7, RATE // 25  # standard deviations of so many samples on each side. Chance reaches about 4.2
_SAME_ROOM = 5.0  # the same of all delays, which echoes reach too
_SAME_PLACE, _ECHOES = 0.015, 0.1  # seconds
_FOLLOWS = 0.3  # the share of a small difference that is taken over, since each talker gives a slightly other place
_MISSES = 8  # in a row, after which it has left the room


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
        self.placed = -math.inf  # the time of the last reference that it fitted
        self._polarity = 0.3  # under 0 where its microphone is wired the other way round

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
        """With silence where nothing has come, and where it is not in the room."""
        if not self.in_room:
            return np.zeros(count, np.float32)
        first = round((at - self._origin) * RATE)
        first = self._cursor if abs(first - self._cursor) < _SLIP * RATE else first
        self._cursor = first + count
        return self._upright(first, count)

    def between(self, at: float, count: int) -> Samples:
        """Of a phone that is in the room, wherever reading has got to."""
        return self._upright(round((at - self._origin) * RATE), count)

    def place(self, reference: Reference) -> float:
        """How well it fits there, or 0."""
        first = round((reference.at - self._rough - REACH) * RATE)
        fit = reference.fit(self._samples(first, reference.length))
        peak = int(np.abs(fit).argmax())
        origin, near = reference.at - (first + peak) / RATE, fit[max(0, peak - _BESIDE) : peak + _BESIDE]
        if abs(fit[peak]) > _DIRECT * near.std():
            follows = _FOLLOWS if self.in_room and abs(origin - self._origin) < _SAME_PLACE else 1.0
            self._polarity += _FOLLOWS * (float((near.max() + near.min()) / abs(fit[peak])) - self._polarity)
            self._origin, self._misses, self.placed = self._origin + follows * (origin - self._origin), 0, reference.at
            return float(abs(fit[peak]) / near.std())
        if not (self.in_room and abs(fit[peak]) > _SAME_ROOM * fit.std() and abs(origin - self._origin) < _ECHOES):
            self._misses += 1
        return 0.0

    def _upright(self, first: int, count: int) -> Samples:
        return self._samples(first, count) * np.float32(math.copysign(1, self._polarity))

    def _samples(self, first: int, count: int) -> Samples:
        samples, start, stop = np.zeros(count, np.float32), max(first, self._end - _KEPT), min(first + count, self._end)
        if start < stop:
            before = self._ring[start % _KEPT :][: stop - start]
            samples[start - first : stop - first] = np.concatenate([before, self._ring[: stop - start - len(before)]])
        return samples
