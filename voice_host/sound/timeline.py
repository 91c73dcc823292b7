"""Puts the microphone's and the speaker's samples on one clock, as the echo canceller needs them.

WebRTC's canceller learns the delay from `far`, what was played, to its echo. It needs `far` to come first, and each
change of that delay costs it a second or so. The two devices have their own crystals, and their blocks come in bursts.
"""

import threading
import time
from collections import deque

import numpy as np
import soxr

from voice_host.sound.messages import RATE, Block
from voice_host.sound.tones import Samples

LEAD = 0.05  # of `far` before its echo, on top of any delay that the drivers do not report
JUMP = round(0.012 * RATE)
SLIP = round(0.003 * RATE)
SLIP_EVERY = RATE // 10  # one sample in this many makes up for a drift of 600 ppm
KEPT = 4 * RATE
SAMPLE_BYTES = 4
LONGEST_WAIT = 0.1


class Timeline:
    """Resamples one device's blocks to `RATE`, and knows when each sample was in the air."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._resampler = soxr.ResampleStream(rate, RATE, 1)
        self._frames = 0
        self._origins: deque[float] = deque(maxlen=15)
        self.origin = 0.0  # the time of sample 0, as the latest blocks tell it

    def add(self, block: Block, mono: Samples) -> Samples:
        if block.after_gap:
            self._origins.clear()
        self._origins.append(block.at - self._frames / self._rate)
        self._frames += len(mono)
        # A busy machine makes stamps late, not early, so the truth is among the low ones.
        self.origin = sorted(self._origins)[len(self._origins) // 4]
        resampled: Samples = self._resampler.resample_chunk(mono)
        return resampled


class Played:
    """The last seconds of what the speaker played. The speaker's thread adds, and the microphone's reads."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._timeline: Timeline | None = None
        self._latest = bytearray()
        self._written = 0
        self._added_at = 0.0
        self._cursor: int | None = None
        self._since_slip = 0

    def add(self, block: Block) -> None:
        with self._changed:
            if self._timeline is None:
                self._timeline, self._written, self._cursor = Timeline(block.rate), 0, None
                self._latest.clear()
            samples = self._timeline.add(block, np.frombuffer(block.data, np.float32))
            self._latest += samples.tobytes()
            del self._latest[: -KEPT * SAMPLE_BYTES]
            self._written += len(samples)
            self._added_at = time.monotonic()
            self._changed.notify_all()

    def end(self) -> None:
        """The speaker is gone. The next block begins another stream."""
        with self._changed:
            self._timeline = None

    def far(self, at: float, count: int) -> Samples:
        """What goes with the microphone's next `count` samples, which begin at `at`."""
        with self._changed:
            if self._timeline is None:
                return np.zeros(count, np.float32)
            start = self._advance(round((at + LEAD - self._timeline.origin) * RATE), count)
            # The speaker's block may still be in its pipe. A speaker that has stalled must not hold the microphone up.
            patience = self._added_at + LONGEST_WAIT - time.monotonic()
            self._changed.wait_for(lambda: self._written >= start + count, max(0, patience))
            first, size = len(self._latest) - (self._written - start) * SAMPLE_BYTES, count * SAMPLE_BYTES
            too_old = bytearray(min(size, max(0, -first)))
            known = self._latest[max(0, first) : max(0, first + size)]
            return np.frombuffer((too_old + known).ljust(size, b"\0"), np.float32)

    def _advance(self, by_the_clock: int, count: int) -> int:
        """Reads on where the last block ended, through jitter. Follows drift by single samples, and a gap at once."""
        start = by_the_clock if self._cursor is None else self._cursor
        error = by_the_clock - start
        self._since_slip += count
        if abs(error) > JUMP:
            start = by_the_clock
        elif abs(error) > SLIP and self._since_slip >= SLIP_EVERY:
            start += 1 if error > 0 else -1
            self._since_slip = 0
        self._cursor = start + count
        return start
