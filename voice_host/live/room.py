"""Opens the screens, the speaker and the ears, and closes them again. What is missing is reported, and left out."""

import queue
import threading
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from voice_host.game.pieces import PlayerId
from voice_host.hearing.ears import Ears
from voice_host.live import streams
from voice_host.live.first_start import FirstStart
from voice_host.live.headphones import Headphones
from voice_host.messages.events import Condition, Event, Health, Part, Post, WindowChanged
from voice_host.messages.scene import Progress
from voice_host.models import fetching
from voice_host.models.fetching import Downloads, Fetched, News
from voice_host.models.finding import Model, cache_folder, find_models
from voice_host.models.folders import remove_scratch
from voice_host.screens.window import open_window
from voice_host.sound.microphone import Microphone
from voice_host.sound.natural import natural_voice
from voice_host.sound.output import Sound
from voice_host.storage.settings import Settings
from voice_host.system.errors import Unavailable, fault, warn
from voice_host.words.language import Language
from voice_host.words.texts import localised
from voice_host.words.understanding import prepare

_GREETING = 2.0  # seconds in which the first word needs the processor more than the first answer does
# A thread is named after its part, or is listed here.
_THREADS = {**{part.value: part for part in Part}, "lines": Part.VOICE, "screens": Part.BROWSER}


def open_sound(language: Language, settings: Settings, post: Post) -> Sound:
    volume = settings.loudness / 100
    return Sound(language.voice, post, device=settings.speaker, voice=settings.voice, rate=settings.rate, volume=volume)


class Room:
    """Whatever is opened is closed with `stack`. BadInput comes before anything is heard or downloaded.

    Models that are missing are fetched in the background, or with `model_needed` waited for.
    """

    def __init__(
        self,
        stack: ExitStack,
        language: Language,
        settings: Settings,
        *,
        model_folder: Path | None = None,
        phones: bool = False,
        port: int | None = None,
        access: str | None = None,
        headphones: str | None = None,
        certificates: Path | None = None,
        state_lines: bool = False,
        model_needed: bool = False,
    ) -> None:
        self._stack, self._language, self._settings = stack, language, settings
        self.events: queue.SimpleQueue[Event | News] = queue.SimpleQueue()
        self.ears: Ears | None = None
        self.windows: set[str] = set()  # that were asked for
        self._microphone_wanted = False
        post = self.events.put
        streams.outlast_output()
        stack.callback(setattr, threading, "excepthook", threading.excepthook)
        threading.excepthook = self._thread_died
        voice = natural_voice(language.code, settings.voice)
        find = partial(fetching.need_models, voice=voice) if model_needed else find_models
        models = find(language, settings.engine, model_folder, warn)
        self.sound = stack.enter_context(closing(open_sound(language, settings, post)))

        # The slow imports come only now, while the voice loads in its own process.
        from voice_host.live.terminal import Terminal
        from voice_host.screens.server import Screens

        screens = Screens(
            language.code,
            language.screens,
            post,
            self._level,
            phones=phones,
            port=port,
            access=access,
            feed=self._feed_phone,
            certificates=certificates,
        )
        self.screens = stack.enter_context(closing(screens))
        self._unused = () if model_needed else models  # until the host has begun to speak
        if model_needed:
            self._listen_with(models)
        self.terminal = stack.enter_context(closing(Terminal(language, post, self._level, aside=state_lines)))
        self.headphones = stack.enter_context(
            closing(Headphones(language, settings, headphones, post, self.terminal.warn))
        )
        self.terminal.show_addresses(self.screens.urls)
        if phones and screens.network_address is None:
            self.terminal.warn(localised("devices.no_network"))

        preparing = threading.Timer(_GREETING, prepare, [language])
        preparing.start()
        stack.callback(preparing.cancel)
        remove_scratch(cache_folder())
        engine = models[0].engine if model_folder else settings.engine
        missing = [] if model_needed else fetching.missing(fetching.wanted(language, engine, voice), models)
        no_model = None if models else fetching.no_model(language, engine)
        self._first_start = FirstStart(missing, no_model, post, self.terminal.warn)
        stack.enter_context(closing(Downloads(missing, post)))

    @property
    def progress(self) -> tuple[Progress, ...]:
        return self._first_start.progress

    def take(self, news: News) -> None:
        self._first_start.take(news)
        if isinstance(news, Fetched):
            self.sound.look_for_voice()

    def begin_listening(self) -> None:
        """The recogniser loads during the greeting. Before it, it would take the processor from the first word."""
        models, self._unused = self._unused, ()
        if models:
            self._listen_with(models)

    def take_up_models(self, *, in_round: bool) -> None:
        """Loading a model leaves the host deaf for a while, so one that hears already waits for the round's end."""
        if self._first_start.unused_model and not (in_round and self.ears):
            self._first_start.unused_model, self._unused = False, ()
            self._listen_with(find_models(self._language, self._settings.engine, None, self.terminal.warn))

    def open_microphone(self) -> None:
        """Now, or as soon as there is a model to listen with."""
        self._microphone_wanted = True
        if self.ears:
            microphone = Microphone(self.events.put, self.ears.feed, self.sound, device=self._settings.microphone)
            self._stack.callback(microphone.close)

    def open_window(self, screen: str) -> None:
        def failed(detail: str) -> None:
            self.events.put(Health(Part.BROWSER, Condition.MISSING, detail))
            if screen == "card":
                self.events.put(WindowChanged(open=None))  # none is coming after all

        self.windows.add(screen)
        if screen == "card":
            self.events.put(WindowChanged(open=False))  # one is coming, and the card is to wait for it
        try:
            self._stack.callback(open_window(self.screens.urls[screen], failed).close)
        except Unavailable as error:
            failed(str(error))

    def _listen_with(self, models: tuple[Model, ...]) -> None:
        if self.ears:
            self.ears.use(models)
            return
        self.ears = self._stack.enter_context(closing(Ears(self._language, models, self.events.put)))
        if self._microphone_wanted:
            self.open_microphone()

    def _thread_died(self, death: threading.ExceptHookArgs) -> None:
        name = death.thread.name if death.thread else "thread"
        if part := _THREADS.get(name):
            self.events.put(Health(part, Condition.MISSING, fault(name, death.exc_value)))
        else:
            warn(fault(name, death.exc_value))

    def _feed_phone(self, player: PlayerId, number: int, pcm: bytes, at: float) -> None:
        if self.ears:
            self.ears.feed_phone(player, number, pcm, at)

    def _level(self) -> float:
        return self.ears.level if self.ears else 0.0
