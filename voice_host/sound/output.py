"""All that the host makes heard. No call here waits for a device or a voice, or fails because of one."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable

import numpy as np

from voice_host.events import Post, SpeechEnded, SpeechStarted
from voice_host.sound.messages import RATE, Chime, Clip, Hush, Sand, Volume
from voice_host.sound.speaker import Speaker
from voice_host.sound.studio import Studio, Take
from voice_host.sound.tones import CHIMES, Samples
from voice_host.sound.voice import Renderer

__all__ = ["Chime", "Sound"]

LONGEST_WAIT = 4.0  # for a line's voice, and for the speaker to open
OVERDUE = 1.5
BREATH = 0.1  # between two lines, whose own silence is trimmed


def reading_time(text: str) -> float:
    """How long a line that cannot be heard stays the latest on the screens."""
    return min(0.5 + 0.04 * len(text), 5.0)


class _Hushed(Exception):
    """The line in hand is no longer wanted."""


class Sound:
    def __init__(
        self,
        voice_language: str,
        post: Post,
        *,
        device: str | None = None,
        voice: str | None = None,
        rate: int | None = None,
        volume: float = 1.0,
    ) -> None:
        self._post = post
        self._changed = threading.Condition()
        self._lines: deque[tuple[int, Take]] = deque()  # the first is the one in hand
        self._tickets = itertools.count()
        self._quiet_until = 0.0
        self._closed = False
        self._speaker = Speaker(device, post, self._wake)
        self._studio = Studio(Renderer(voice_language, voice, rate), post, self._wake)
        self.played = self._speaker.played
        self.volume = volume
        self._thread = threading.Thread(target=self._run, name="lines", daemon=True)
        self._thread.start()

    @property
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, level: float) -> None:
        self._volume = min(1.0, max(0.0, level))
        self._speaker.send(Volume(self._volume))

    def say(self, line: int, text: str) -> None:
        """Queues a line. Unless it is hushed, `SpeechEnded` follows: after a reading time, if it cannot be heard."""
        with self._changed:
            self._lines.append((line, self._studio.order(text)))
            self._changed.notify()

    def hush(self) -> None:
        """Drops the line being said and those that wait. A chime rings out, and the hourglass runs on."""
        with self._changed:
            self._lines.clear()
            self._studio.cancel()
            self._speaker.send(Hush())
            self._changed.notify()

    def chime(self, chime: Chime) -> None:
        """Sounds at once. The next line waits for its end."""
        self._speaker.send(chime)
        if self._speaker.stream:
            with self._changed:
                self._quiet_until = max(self._quiet_until, time.monotonic() + CHIMES[chime].seconds)

    def run_sand(self, seconds_left: float, total: float) -> None:
        self._speaker.send(Sand(time.monotonic() + seconds_left, total))

    def stop_sand(self) -> None:
        self._speaker.send(Sand())

    def play(self, samples: Samples) -> None:
        """Plays 16 kHz mono samples at once, over whatever else sounds."""
        self._speaker.send(Clip(np.asarray(samples, np.float32).tobytes()))

    def close(self) -> None:
        self._closed = True
        self.hush()
        self._speaker.close()
        self._studio.close()
        self._thread.join(1)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def _run(self) -> None:
        # The lock is held except while waiting, so nothing is played or posted for a line once `hush` has returned.
        with self._changed:
            while self._changed.wait_for(lambda: self._lines or self._closed) and not self._closed:
                line, take = self._lines[0]
                try:
                    self._deliver(take)
                except _Hushed:
                    continue
                self._lines.popleft()
                self._post(SpeechEnded(line))

    def _deliver(self, take: Take) -> None:
        speaker, began = self._speaker, time.monotonic()
        self._wait(take, began + LONGEST_WAIT, lambda: not speaker.opening and (take.done or not speaker.stream))
        while time.monotonic() < self._quiet_until:
            self._wait(take, self._quiet_until)
        if take.samples is None or not self._speak(take, take.samples):
            self._wait(take, began + reading_time(take.text))

    def _speak(self, take: Take, samples: Samples) -> bool:
        """Whether the line was heard to its end."""
        speaker, stream, ticket = self._speaker, self._speaker.stream, next(self._tickets)
        if not len(samples):
            return True
        if not stream:
            return False
        speaker.send(Clip(samples.tobytes(), ticket))
        at = time.monotonic() + speaker.latency
        until = at + len(samples) / RATE
        self._post(SpeechStarted(take.text, at, until))
        self._wait(take, until + OVERDUE, lambda: speaker.finished[0] == ticket or speaker.stream is not stream)
        finished, ends = speaker.finished
        if finished != ticket:
            speaker.send(Hush())  # a stream that only stuttered must not talk over the next line
            return False
        self._wait(take, ends)
        self._quiet_until = max(self._quiet_until, ends + BREATH)
        return True

    def _wait(self, take: Take, until: float, ready: Callable[[], bool] = lambda: False) -> None:
        def hushed() -> bool:
            return not self._lines or self._lines[0][1] is not take

        self._changed.wait_for(lambda: hushed() or ready(), until - time.monotonic())
        if hushed():
            raise _Hushed
