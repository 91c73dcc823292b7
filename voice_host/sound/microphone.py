"""The microphone as a steady stream of 16 kHz blocks, each with what the speaker played meanwhile."""

import sys
from collections.abc import Callable

import numpy as np

from voice_host.messages.events import Condition, Part, Post
from voice_host.sound.link import DeviceLink, Reporter
from voice_host.sound.messages import RATE, Block
from voice_host.sound.output import Sound
from voice_host.sound.timeline import Playback, Timeline
from voice_host.sound.tones import Samples
from voice_host.words.texts import localised

FRAME = RATE // 100
SILENT_AFTER = 1.5
# macOS answers a program that may not use the microphone with zeros, and no error.
SILENT_FIX = "devices.silent_on_mac" if sys.platform == "darwin" else "devices.silent"


class LoudestChannel:
    """Follows the channel that the microphone is on. A mean would weaken it, or cancel a pair wired out of phase."""

    def __init__(self, channels: int) -> None:
        self._power = [0.0] * channels
        self._channel = 0

    def pick(self, frames: Samples) -> Samples:
        channels = list(frames.T.copy())
        # The power is that of the slope, so that a dead channel's offset or hum does not count as sound.
        slopes = [channel[1:] - channel[:-1] for channel in channels]
        self._power = [0.97 * old + float(slope @ slope) for old, slope in zip(self._power, slopes, strict=True)]
        # Only a clear winner takes over: each change gives the echo canceller another path to learn.
        if max(self._power) > 4 * self._power[self._channel]:
            self._channel = self._power.index(max(self._power))
        picked: Samples = channels[self._channel]
        return picked


class Microphone:
    """Calls `on_audio(near, far, at)` on a thread of its own, with 10 to 30 ms at a time, until it is closed.

    `far` is what `sound` played, a little ahead of its echo in `near`. `at` is the time of `near`'s first sample.
    """

    def __init__(
        self,
        post: Post,
        on_audio: Callable[[Samples, Samples, float], None],
        sound: Sound | None = None,
        *,
        device: str | None = None,
    ) -> None:
        self._on_audio = on_audio
        self._played = sound.played if sound else Playback()
        self._health = Reporter(Part.MICROPHONE, post)
        self._timeline: Timeline | None = None
        self._link = DeviceLink(Part.MICROPHONE, device, self._take, self._fail)
        self._link.start()

    def close(self) -> None:
        self._link.close()
        self._timeline = None  # soxr complains on standard error about a resampler that is alive at exit

    def _begin(self, block: Block) -> Timeline:
        self._channel = LoudestChannel(block.channels)
        self._waiting = np.zeros(0, np.float32)
        self._delivered = 0
        self._zeros = 0.0
        self._health.report(Condition.WORKING)
        return Timeline(block.rate)

    def _take(self, block: Block) -> None:
        timeline = self._timeline = self._timeline or self._begin(block)
        frames = np.frombuffer(block.data, np.float32).reshape(-1, block.channels)
        self._watch_for_zeros(block, len(frames) / block.rate)
        self._waiting = np.concatenate([self._waiting, timeline.add(block, self._channel.pick(frames))])
        while count := min(len(self._waiting) // FRAME, 3) * FRAME:
            near, self._waiting = self._waiting[:count], self._waiting[count:]
            at = timeline.origin + self._delivered / RATE
            self._delivered += count
            self._on_audio(near, self._played.far(at, count), at)

    def _watch_for_zeros(self, block: Block, seconds: float) -> None:
        if block.data != bytes(len(block.data)):
            self._zeros = 0.0
            self._health.report(Condition.WORKING)
            return
        if self._zeros >= SILENT_AFTER:
            self._health.report(Condition.SILENT, localised(SILENT_FIX), since=block.at - self._zeros)
        self._zeros += seconds

    def _fail(self, detail: str, since: float | None) -> None:
        self._timeline = None
        self._health.failed(detail, since)
