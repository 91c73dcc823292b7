"""Opens the screens, the speaker and the ears, and closes them again. What is missing is reported, and left out."""

import queue
from contextlib import ExitStack, closing
from pathlib import Path

from voice_host.errors import Unavailable, warn
from voice_host.events import Condition, Event, Health, Part, Post
from voice_host.hearing.ears import Ears
from voice_host.hearing.microphone import Microphone
from voice_host.hearing.models import choose_model
from voice_host.host.terminal import Terminal
from voice_host.screens.server import Screens
from voice_host.screens.window import open_window
from voice_host.sound.output import Sound
from voice_host.storage.settings import Settings
from voice_host.words.language import Language

_NO_NETWORK = "This machine is on no network, so phones cannot reach it. Join a Wi-Fi or start a hotspot, and restart."


def open_sound(language: Language, settings: Settings, post: Post) -> Sound:
    volume = settings.loudness / 100
    return Sound(language.voice, post, device=settings.speaker, voice=settings.voice, rate=settings.rate, volume=volume)


class Room:
    """Whatever is opened is closed with `stack`. BadInput comes before anything is heard or downloaded."""

    def __init__(
        self,
        stack: ExitStack,
        language: Language,
        settings: Settings,
        *,
        model_folder: Path | None = None,
        phones: bool = False,
        port: int | None = None,
        state_lines: bool = False,
        model_needed: bool = False,
    ) -> None:
        self._stack, self._settings = stack, settings
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self.ears: Ears | None = None
        post = self.events.put
        screens = Screens(language.code, language.data["screens"], post, self._level, phones=phones, port=port)
        self.screens = stack.enter_context(closing(screens))
        try:
            model = choose_model(language, settings.engine, model_folder, warn)
        except Unavailable as error:
            if model_needed:
                raise
            model = None
            post(Health(Part.RECOGNISER, Condition.MISSING, f"There is no speech model: {error}"))
        self.sound = stack.enter_context(closing(open_sound(language, settings, post)))
        if model:
            self.ears = stack.enter_context(closing(Ears(language, model, post)))
        self.terminal = stack.enter_context(closing(Terminal(language, post, self._level, aside=state_lines)))
        self.terminal.show_addresses(self.screens.urls)
        if phones and screens.network_address is None:
            self.terminal.warn(_NO_NETWORK)

    def open_microphone(self) -> None:
        if self.ears:
            microphone = Microphone(self.events.put, self.ears.feed, self.sound, device=self._settings.microphone)
            self._stack.callback(microphone.close)

    def open_window(self, screen: str) -> None:
        def failed(detail: str) -> None:
            self.events.put(Health(Part.BROWSER, Condition.MISSING, detail))

        try:
            self._stack.callback(open_window(self.screens.urls[screen], failed).close)
        except Unavailable as error:
            failed(str(error))

    def _level(self) -> float:
        return self.ears.level if self.ears else 0.0
