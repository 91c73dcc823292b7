"""Text to samples, by pyttsx3 in a child process."""

import contextlib
import io
import queue
import secrets
import tempfile
import threading
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from voice_host.errors import Unavailable
from voice_host.sound.messages import RATE, Failed, Voice
from voice_host.sound.tones import Samples
from voice_host.worker import Worker

WORDS_A_MINUTE = 170
LOUDNESS = 0.14  # RMS of the voiced stretches
PEAK = 0.9
TICK = 0.05
# Seconds for each try. The first is short, as a fresh process is the likelier cure; the second is for a slow machine.
TRIES = (2.5, 10.0)


class Stopped(Unavailable):
    """The voice hung or crashed."""


def plain(text: str) -> str:
    """Without what an engine would obey: [[…]] on macOS, <…> on Windows, control characters in eSpeak."""
    kept = (" " if sign in "[]<>" or unicodedata.category(sign) in ("Cc", "Cs") else sign for sign in text)
    return " ".join("".join(kept).split())


def polish(samples: Samples) -> Samples:
    """Trims the silence at both ends, and brings every voice to the same level."""
    if not samples.any():
        return samples[:0]
    size = np.abs(samples)
    loud = np.flatnonzero(size > 0.01 * size.max())
    samples = samples[max(0, loud[0] - RATE // 100) : loud[-1] + RATE // 50]
    gain = min(LOUDNESS / np.sqrt(np.mean(size[loud] ** 2)), PEAK / size.max())
    return np.asarray(samples * gain, np.float32)


class _Child:
    def __init__(self, settings: tuple[str, str | None, int] | None, closed: threading.Event) -> None:
        self._closed = closed
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # Where the child cannot keep its file in memory. It is removed here, since the child may hang or crash.
        self._scratch = Path(_temporary_folder(), f"voice-host-{secrets.token_hex(8)}.wav")
        # eSpeak connects to the sound server even to write a file, and would hang on a frozen one: give it none.
        env = {"PULSE_SERVER": f"unix:{self._scratch}"}
        try:
            self.worker = Worker("voice_host.sound.voice_process", self._answers.put, env)
        except OSError as error:
            raise Stopped(f"The voice could not be started ({error}). Close other programs.") from None
        self.worker.send(settings and (*settings, str(self._scratch)))

    def answer(self, seconds: float) -> Any:
        # Counted in ticks, so that time in which this process was suspended is not held against the voice.
        for _ in range(round(seconds / TICK)):
            try:
                answer = self._answers.get(timeout=TICK)
            except queue.Empty:
                if self._closed.is_set() or not self.worker.alive:
                    break
                continue
            if isinstance(answer, Failed):
                raise Unavailable(answer.detail)
            return answer
        raise Stopped("The voice has stopped. It is started again for the next line.")

    def close(self) -> None:
        self.worker.kill()
        with contextlib.suppress(OSError):
            self._scratch.unlink()


def _temporary_folder() -> str:
    try:
        return tempfile.gettempdir()
    except OSError:  # no disk can be written
        return "."


class Renderer:
    """Renders lines one after another, for one thread. Each takes a fresh process, which `warm_up` starts early."""

    def __init__(self, language: str, voice: str | None, rate: int | None) -> None:
        self._settings = (language, voice, rate or WORDS_A_MINUTE)
        self._child: _Child | None = None
        self.cancelled = threading.Event()  # any thread may set it, to end the wait

    def warm_up(self, seconds: float = TRIES[-1]) -> _Child:
        if self._child is None:
            self._child = _Child(self._settings, self.cancelled)
            try:
                self._child.answer(seconds)
            except BaseException:
                self.close()
                raise
        return self._child

    def render(self, text: str) -> Samples:
        if not (text := plain(text)):  # pyttsx3 asserts on empty text
            return np.zeros(0, np.float32)
        try:
            return self._try(text, TRIES[0])
        except Stopped:
            if self.cancelled.is_set():
                raise
            return self._try(text, TRIES[1])

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None

    def _try(self, text: str, seconds: float) -> Samples:
        child = self.warm_up(seconds)
        try:
            child.worker.send(text)
            # The format is read from the content: macOS writes AIFF whatever the file is called.
            frames, rate = soundfile.read(
                io.BytesIO(child.answer(seconds + len(text) / 200)), dtype="float32", always_2d=True
            )
        except soundfile.SoundFileError:
            raise Stopped("The voice wrote no sound. Choose another voice.") from None
        finally:
            self.close()
        if not len(frames) and any(map(str.isalnum, text)):
            raise Stopped("The voice wrote no sound. Choose another voice.")
        return polish(soxr.resample(frames.mean(axis=1), rate, RATE))


def render(text: str, language: str, voice: str | None = None, rate: int | None = None) -> Samples:
    """The line at 16 kHz, or `Unavailable`. `voice` is an id, a dialect or part of a name; eSpeak adds "+variant"."""
    return Renderer(language, voice, rate).render(text)


def list_voices(language: str | None = None) -> list[Voice]:
    """The installed voices, or those of one language. Raises `Unavailable` without a speech engine."""
    with contextlib.closing(_Child(None, threading.Event())) as child:
        voices: list[Voice] = child.answer(TRIES[-1])
    return [voice for voice in voices if language in (None, voice.language, voice.language.partition("-")[0])]
