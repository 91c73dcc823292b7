"""Puts the microphone's and the speaker's samples on one clock, as the echo canceller needs them.

WebRTC's canceller learns the delay from `far`, what was played, to its echo. It needs `far` to come first, and each
change of that delay costs it a second or so. The two devices have their own crystals, and their blocks come in bursts.
"""

import threading
import time
from collections import deque
from math import copysign, modf

import numpy as np
import soxr

from voice_host.sound.messages import RATE, Block
from voice_host.sound.tones import Samples

LEAD = 0.05  # of `far` before its echo, on top of any delay that the drivers do not report
JITTER = 0.004 * RATE  # an error this small is the clock's own
GAP = 0.025 * RATE  # an error this large is lost audio
SETTLING = RATE  # the stamps of a stream's first blocks are poor
# Errors in between are drift, and take this long to mend. Quicker slips cost the canceller some 15 dB.
CATCH_UP = 50 * RATE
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


class Playback:
    """The last seconds of what the speaker played. The speaker's thread adds, and the microphone's reads."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._timeline: Timeline | None = None
        self._latest = bytearray()
        self._written = 0
        self._added_at = 0.0
        self._cursor: int | None = None
        self._since_gap = 0
        self._slip = 0.0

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
        if self._cursor is None or abs(by_the_clock - self._cursor) > GAP:
            self._cursor, self._since_gap = by_the_clock, 0
        error = by_the_clock - self._cursor
        if abs(error) > JITTER:
            self._slip += error if self._since_gap < SETTLING else (error - copysign(JITTER, error)) * count / CATCH_UP
        self._slip, whole = modf(self._slip)
        start = self._cursor + int(whole)
        self._cursor = start + count
        self._since_gap += count
        return start
