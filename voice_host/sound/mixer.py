"""Adds speech, chimes and the hourglass into the blocks of one output stream."""

import math
import threading
from dataclasses import dataclass

import numpy as np
import soxr

from voice_host.sound import tones
from voice_host.sound.messages import RATE, Chime, Clip, FadeOut, Order, RunSand, Volume
from voice_host.sound.tones import Samples

FADE_SECONDS = 0.03


@dataclass
class _Playing:
    rest: Samples
    ticket: int | None = None


class Mixer:
    """`obey` does the slow work on its caller's thread, so that `mix` is quick enough for an audio callback."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._tunes = {tune: tune.samples(rate) for tune in [*tones.CHIMES.values(), *tones.GRAINS]}
        self._lock = threading.Lock()
        self._playing: list[_Playing] = []
        self._sand = RunSand()
        self._last_second: int | None = None
        self._volume = self._gain = 0.0  # until it is told: a host that was turned down must not blurt

    def obey(self, order: Order) -> None:
        match order:
            case Clip(data, ticket):
                self._start(_Playing(soxr.resample(np.frombuffer(data, np.float32), RATE, self.rate), ticket))
            case Chime():
                self._start(_Playing(self._tunes[tones.CHIMES[order]]))
            case FadeOut():
                self._fade_speech()
            case RunSand():
                with self._lock:
                    self._sand, self._last_second = order, None
            case Volume(level):
                self._volume = level

    def mix(self, frames: int, at: float) -> tuple[Samples | None, tuple[int, ...]]:
        """The block that will sound at `at`, or None for silence, and the tickets of the clips that end in it."""
        before, self._gain = self._gain, self._volume
        with self._lock:
            self._drop_grain(frames, at)
            if not self._playing:
                return None, ()
            block = np.zeros(frames, np.float32)
            for clip in self._playing:
                now, clip.rest = clip.rest[:frames], clip.rest[frames:]
                block[: len(now)] += now
            finished = tuple(clip.ticket for clip in self._playing if clip.ticket is not None and not len(clip.rest))
            self._playing = [clip for clip in self._playing if len(clip.rest)]
        block *= self._gain if before == self._gain else np.linspace(before, self._gain, frames)
        return block.clip(-1, 1), finished

    def _start(self, clip: _Playing) -> None:
        with self._lock:
            self._playing.append(clip)

    def _fade_speech(self) -> None:
        with self._lock:
            for clip in self._playing:
                if clip.ticket is not None:
                    tail = clip.rest[: round(FADE_SECONDS * self.rate)]
                    clip.rest, clip.ticket = tail * np.linspace(1, 0, len(tail), dtype=np.float32), None

    def _drop_grain(self, frames: int, at: float) -> None:
        # Grains follow the clock, not the count of samples, so a stutter does not put the hourglass behind.
        left = self._sand.ends - at
        second = math.ceil(left - frames / self.rate)
        due = left - second > 0 if self._last_second is None else second < self._last_second
        if due and (tune := tones.grain(second, self._sand.total)):
            wait = np.zeros(max(0, round((left - second) * self.rate)), np.float32)
            self._playing.append(_Playing(np.concatenate([wait, self._tunes[tune]])))
        if due or self._last_second is None:
            self._last_second = second
