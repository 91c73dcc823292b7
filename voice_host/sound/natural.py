"""Piper's neural voices: text to samples, in a child process that keeps the voice loaded."""

import threading
import time
from typing import Any

import numpy as np

from voice_host.models.catalogue import Listing, catalogue, listings
from voice_host.models.finding import Model, location
from voice_host.sound.sentences import WORDS_A_MINUTE, levelled, plain
from voice_host.sound.tones import Samples
from voice_host.system.worker import Child, Hung

ENGINE = "piper"
_OWN_PACE = 190  # words a minute, as Piper's voices were recorded
_A_GLANCE = 0.1
HUNG_AFTER = 60.0


def _is_called(entry: Listing, name: str) -> bool:
    """en_US-john-medium is also "john"."""
    return entry.engine == ENGINE and name.strip().casefold() in (entry.name.casefold(), *entry.name.split("-")[1:2])


def system_name(name: str | None) -> str | None:
    """The `--voice` flag, unless it names one of Piper's."""
    return None if not name or any(_is_called(entry, name) for entry in catalogue()) else name


def natural_voice(code: str, name: str | None) -> Listing | None:
    """The voice of Piper's to fetch. None where a system voice was asked for.

    The flag is remembered when the language changes, so a voice of another language stands for the default.
    """
    offered = [] if system_name(name) else listings(ENGINE, code)
    return max(offered, key=lambda entry: _is_called(entry, name or ""), default=None)


def natural_model(language: str, name: str | None) -> Model | None:
    """That voice if it is on the disk, or else another of the language that is."""
    code = language.partition("-")[0]
    if wanted := natural_voice(code, name):
        for entry in (wanted, *listings(ENGINE, code)):
            if folder := location(entry):
                return Model(ENGINE, entry.name, folder)
    return None


class NaturalVoice:
    """Renders for one thread. Loading takes seconds, so a process that is late is left to finish, and not replaced.

    Both methods raise `Stopped` if the process crashed or hangs for good, and `Unavailable` if the voice cannot load.
    """

    def __init__(self, model: Model, rate: int | None, cancelled: threading.Event | None = None) -> None:
        self.name = model.name
        self._settings = (model.path / f"{model.name}.onnx", _OWN_PACE / (rate or WORDS_A_MINUTE))
        self._cancelled = cancelled
        self._child: Child | None = None
        self._asked_at: float | None = None  # while an answer is owed

    def is_ready(self, patience: float = _A_GLANCE) -> bool:
        """Whether it is loaded and free. If it is not running, it is started."""
        if self._child is None:
            self._child = Child("voice_host.sound.natural_process:speak", "voice", cancelled=self._cancelled)
            self._ask(self._settings)
        return self._asked_at is None or self._answer(patience) is not None

    def render(self, text: str, patience: float) -> Samples | None:
        """None if it is not ready, or takes longer than `patience`."""
        if not self.is_ready():
            return None
        self._ask(plain(text))
        if (answer := self._answer(patience)) is None:
            return None
        data, rate = answer
        return levelled(np.frombuffer(data, np.float32), rate)

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = self._asked_at = None

    def _ask(self, message: object) -> None:
        assert self._child
        self._child.send(message)
        self._asked_at = time.monotonic()

    def _answer(self, patience: float) -> Any:
        assert self._child and self._asked_at
        try:
            answer = self._child.receive(patience)
        except Hung:
            if time.monotonic() > self._asked_at + HUNG_AFTER:
                raise
            return None
        self._asked_at = None
        return answer
