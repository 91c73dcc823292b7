"""All that the host makes heard. No call here waits for a device or a voice, or fails because of one."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from voice_host.messages.events import Post, SpeechEnded, SpeechStarted
from voice_host.sound.messages import RATE, Chime, Clip, FadeOut, Private, RunSand, Volume
from voice_host.sound.rendering import Rendering, RenderQueue
from voice_host.sound.sentences import sentences
from voice_host.sound.speaker import Speaker
from voice_host.sound.tones import CHIMES, Samples

__all__ = ["Chime", "Sound"]

SPEAKER_WAIT = 4.0  # for it to open
VOICE_WAIT = 12.0  # for a sentence: time for Piper to load and be late, and for the system's voice to stand in
OVERDUE = 1.5
BREATH = 0.15  # between two sentences, whose own silence is trimmed


def reading_time(text: str) -> float:
    """How long a line that cannot be heard stays the latest on the screens."""
    return min(0.5 + 0.04 * len(text), 5.0)


@dataclass(eq=False)
class _QueuedLine:
    number: int
    reading_time: float
    pieces: list[Rendering]


class _Hushed(Exception):
    """The line in hand is no longer wanted."""


class Sound:
    def __init__(
        self,
        voice_language: str,
        post: Post,
        *,
        device: str | Private | None = None,
        voice: str | None = None,
        rate: int | None = None,
        volume: float = 1.0,
    ) -> None:
        self._post = post
        self._changed = threading.Condition()
        self._lines: deque[_QueuedLine] = deque()  # the first is the one in hand
        self._tickets = itertools.count()
        self._quiet_until = 0.0
        self._closed = False
        self._speaker = Speaker(device, post, self._wake)
        self._renderer = RenderQueue(voice_language, voice, rate, post, self._wake)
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
        """Queues a line. Unless it is hushed, `SpeechEnded` follows: after a reading time, if it cannot be heard.

        Each sentence of it has a `SpeechStarted` of its own.
        """
        with self._changed:
            pieces = [self._renderer.order(sentence) for sentence in sentences(text)]
            self._lines.append(_QueuedLine(line, reading_time(text), pieces))
            self._changed.notify()

    def foresee(self, lines: Iterable[str]) -> None:
        """Has these rendered, the first one first, whenever no line is awaited and no sand runs, if a speaker works."""
        if self._speaker.stream or self._speaker.opening:
            self._renderer.foresee(dict.fromkeys(sentence for line in lines for sentence in sentences(line)))

    def look_for_voice(self) -> None:
        """A model has been downloaded. If it is the voice that should speak, it takes over once it is loaded."""
        self._renderer.look_for_voice()

    def hush(self) -> None:
        """Drops the line being said and those that wait. A chime rings out, and the hourglass runs on."""
        with self._changed:
            self._lines.clear()
            self._renderer.cancel()
            self._speaker.send(FadeOut())
            self._changed.notify()

    def chime(self, chime: Chime) -> None:
        """Sounds at once. The next line waits for its end."""
        self._speaker.send(chime)
        if self._speaker.stream:
            with self._changed:
                self._quiet_until = max(self._quiet_until, time.monotonic() + CHIMES[chime].seconds)

    def run_sand(self, seconds_left: float, total: float) -> None:
        self._renderer.hold(True)  # the CPU is the recogniser's now
        self._speaker.send(RunSand(time.monotonic() + seconds_left, total))

    def stop_sand(self) -> None:
        self._renderer.hold(False)
        self._speaker.send(RunSand())

    def play(self, samples: Samples) -> None:
        """Plays 16 kHz mono samples at once, over whatever else sounds."""
        self._speaker.send(Clip(np.asarray(samples, np.float32).tobytes()))

    def close(self) -> None:
        self._closed = True
        self.hush()
        self._speaker.close()
        self._renderer.close()
        self._thread.join(1)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify()

    def _run(self) -> None:
        # The lock is held except while waiting, so nothing is played or posted for a line once `hush` has returned.
        with self._changed:
            while self._changed.wait_for(lambda: self._lines or self._closed) and not self._closed:
                line = self._lines[0]
                try:
                    self._deliver(line)
                except _Hushed:
                    continue
                self._lines.popleft()
                self._post(SpeechEnded(line.number))

    def _deliver(self, line: _QueuedLine) -> None:
        began = time.monotonic()
        self._wait(line, began + SPEAKER_WAIT, lambda: not self._speaker.opening)
        if not all(self._speak(line, piece) for piece in line.pieces):
            self._wait(line, began + line.reading_time)

    def _speak(self, line: _QueuedLine, piece: Rendering) -> bool:
        """Whether the sentence was heard to its end."""
        speaker = self._speaker
        self._wait(line, time.monotonic() + VOICE_WAIT, lambda: piece.done or not speaker.stream)
        while time.monotonic() < self._quiet_until:
            self._wait(line, self._quiet_until)
        samples, stream, ticket = piece.samples, speaker.stream, next(self._tickets)
        if samples is None or not stream:
            return False
        if not len(samples):
            return True
        speaker.send(Clip(samples.tobytes(), ticket))
        at = time.monotonic() + speaker.latency
        until = at + len(samples) / RATE
        self._post(SpeechStarted(piece.text, at, until))
        self._wait(line, until + OVERDUE, lambda: speaker.finished[0] == ticket or speaker.stream is not stream)
        finished, ends = speaker.finished
        if finished != ticket:
            speaker.send(FadeOut())  # a stream that only stuttered must not talk over the next line
            return False
        self._wait(line, ends)
        self._quiet_until = max(self._quiet_until, ends + BREATH)
        return True

    def _wait(self, line: _QueuedLine, until: float, ready: Callable[[], bool] = lambda: False) -> None:
        def hushed() -> bool:
            return not self._lines or self._lines[0] is not line

        self._changed.wait_for(lambda: hushed() or ready(), until - time.monotonic())
        if hushed():
            raise _Hushed
