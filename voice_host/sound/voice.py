"""The system's voices: text to samples, by pyttsx3 in a child process."""

import contextlib
import secrets
import tempfile
import threading
from pathlib import Path

import numpy as np

from voice_host.sound.messages import Voice
from voice_host.sound.sentences import WORDS_A_MINUTE, levelled, plain
from voice_host.sound.tones import Samples
from voice_host.system.worker import Child, Stopped
from voice_host.words.texts import localised

# Seconds for each try. The first is short, as a fresh process is the likelier cure; the second is for a slow machine.
TRIES = (2.5, 10.0)


def _scratch_file() -> Path:
    try:
        folder = tempfile.gettempdir()
    except OSError:  # no disk can be written
        folder = "."
    return Path(folder, f"voice-host-{secrets.token_hex(8)}.wav")


def _start(job: str, cancelled: threading.Event | None = None) -> Child:
    # eSpeak connects to the sound server even to write a file, and would hang on a frozen one: give it none.
    env = {"PULSE_SERVER": f"unix:{_scratch_file()}"}
    return Child(f"voice_host.sound.voice_process:{job}", "voice", env=env, cancelled=cancelled)


class SystemVoice:
    """Renders for one thread. Each text takes a fresh process, which `warm_up` starts early."""

    def __init__(
        self, language: str, name: str | None, rate: int | None, cancelled: threading.Event | None = None
    ) -> None:
        self._settings = (language, name, rate or WORDS_A_MINUTE)
        self._cancelled = cancelled or threading.Event()
        self._child: Child | None = None
        # Where the child cannot keep its file in memory. It is removed here, since the child may hang or crash.
        self._scratch = _scratch_file()

    def warm_up(self, seconds: float = TRIES[-1]) -> Child:
        if self._child is None:
            self._child = _start("speak", self._cancelled)
            try:
                self._child.send((*self._settings, str(self._scratch)))
                self._child.receive(seconds)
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
            if self._cancelled.is_set():
                raise
            return self._try(text, TRIES[1])

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
        with contextlib.suppress(OSError):
            self._scratch.unlink()

    def _try(self, text: str, seconds: float) -> Samples:
        child = self.warm_up(seconds)
        try:
            child.send(text)
            samples, rate = child.receive(seconds + len(text) / 200)
        finally:
            self.close()
        if not samples and any(map(str.isalnum, text)):
            raise Stopped(localised("voice.no_sound"))
        return levelled(np.frombuffer(samples, np.float32), rate)


def render(text: str, language: str, voice: str | None = None, rate: int | None = None) -> Samples:
    """The line at 16 kHz, or `Unavailable`. `voice` is an id, a dialect or part of a name; eSpeak adds "+variant"."""
    return SystemVoice(language, voice, rate).render(text)


def list_voices(language: str | None = None) -> list[Voice]:
    """The installed voices, or those of one language. Raises `Unavailable` without a speech engine."""
    with contextlib.closing(_start("tell_voices")) as child:
        voices: list[Voice] = child.receive(TRIES[-1])
    return [voice for voice in voices if language in (None, voice.language, voice.language.partition("-")[0])]
