"""Decides which voice speaks: one of Piper's, or the system's. Each stands in for the other."""

import sys
import threading
from collections.abc import Callable

from voice_host.sound.natural import NaturalVoice, natural_model, system_name
from voice_host.sound.tones import Samples
from voice_host.sound.voice import SystemVoice
from voice_host.system.errors import Unavailable
from voice_host.system.worker import Stopped
from voice_host.words.texts import localised

SYSTEM = "system"
GOOD_SYSTEM_VOICE = sys.platform in ("darwin", "win32")
LOADING = 5.0  # seconds that the first line waits for Piper, so that the voice does not change after the greeting
PATIENCE, PATIENCE_A_LETTER = 2.0, 0.02
_MOST_MISHAPS, _FORGIVEN = 3, 0.1  # ten good sentences make up for one crash or delay


class Voices:
    """For one thread, but for `look_again`, `first` and `cancelled`. `on_trouble` is told when Piper is given up."""

    def __init__(self, language: str, name: str | None, rate: int | None, on_trouble: Callable[[str], None]) -> None:
        self.cancelled = threading.Event()
        self._language, self._name, self._rate, self._on_trouble = language, name, rate, on_trouble
        self._system = SystemVoice(language, system_name(name), rate, self.cancelled)
        self._system_first = GOOD_SYSTEM_VOICE and not name
        self._natural: NaturalVoice | None = None
        self._looked = self._greeted = False
        self._mishaps = 0.0
        self._given_up: list[str] = []

    @property
    def first(self) -> str:
        """The name of the voice that is asked first."""
        natural = self._natural
        return natural.name if natural else SYSTEM

    def look_again(self) -> None:
        """A voice may have been downloaded."""
        self._looked = False

    def warm_up(self) -> None:
        """Gets ready for the next sentence. Raises `Unavailable` if there is no voice at all."""
        patience, self._greeted = 0.1 if self._greeted else LOADING, True
        if self._system_first:
            try:
                self._system.warm_up()
            except Stopped:
                raise
            except Unavailable:  # Windows seldom has a Polish voice
                self._system_first = False
        if natural := self._look():
            try:
                natural.is_ready(patience)
            except Unavailable as error:
                self._note_failure(error)
        if not self._natural:
            self._system.warm_up()

    def render(self, text: str, *, stand_in: bool = True) -> tuple[str, Samples] | None:
        """The name of the voice that spoke, and the sound. None if Piper was late and nobody may stand in."""
        if natural := self._look():
            try:
                if (samples := self._render_naturally(natural, text, awaited=stand_in)) is not None:
                    return natural.name, samples
            except Unavailable as error:
                self._note_failure(error)
            if not stand_in:
                return None
        try:
            return SYSTEM, self._system.render(text)
        except Stopped:
            raise
        except Unavailable:
            # With no system voice to stand in, a late line is better than none.
            late = self._natural
            if late and late.is_ready(LOADING) and (samples := late.render(text, LOADING)) is not None:
                return late.name, samples
            raise

    def close(self) -> None:
        self._system.close()
        if self._natural:
            self._natural.close()

    def _look(self) -> NaturalVoice | None:
        if not (self._looked or self._system_first):
            self._looked = True
            model = natural_model(self._language, self._name)
            if model and model.name not in (self.first, *self._given_up):
                self.close()
                self._natural, self._mishaps = NaturalVoice(model, self._rate, self.cancelled), 0.0
        return self._natural

    def _render_naturally(self, natural: NaturalVoice, text: str, *, awaited: bool) -> Samples | None:
        if not natural.is_ready():
            return None
        samples = natural.render(text, PATIENCE + PATIENCE_A_LETTER * len(text))
        if samples is not None:
            self._mishaps = max(0.0, self._mishaps - _FORGIVEN)
        elif awaited:
            self._count_mishap(localised("voice.too_slow"))
        return samples

    def _note_failure(self, error: Unavailable) -> None:
        assert self._natural
        self._natural.close()
        if isinstance(error, Stopped):
            self._count_mishap(str(error))
        else:
            self._give_up(str(error))

    def _count_mishap(self, cause: str) -> None:
        self._mishaps += 1
        if self._mishaps > _MOST_MISHAPS - 1:
            self._give_up(cause)

    def _give_up(self, cause: str) -> None:
        assert self._natural
        self._natural.close()
        self._given_up.append(self._natural.name)
        self._natural = None
        if not self.cancelled.is_set():
            self._on_trouble(localised("voice.given_up", cause=cause))
