"""Speaks the card to a Demonstrator who cannot read it, on a sound device of its own."""

import threading
from collections.abc import Callable
from contextlib import suppress

from voice_host.game.pieces import State
from voice_host.game.teams import players_of
from voice_host.messages.events import CardShown, Condition, Event, HeadphonesChanged, Health, Part, Post, SpeechEnded
from voice_host.messages.scene import Scene
from voice_host.sound.devices import choose_private, list_devices
from voice_host.sound.messages import Private
from voice_host.sound.output import Sound
from voice_host.storage.settings import Settings
from voice_host.system.errors import Unavailable
from voice_host.words.language import Language
from voice_host.words.lines import Lines
from voice_host.words.texts import localised

_REPEATS = 2  # the first time may come while they are being put on
_VOLUME = 0.5  # close to the ear, and not for the neighbour's


class Headphones:
    """Without a `name` they are looked for before each turn, while somebody needs them."""

    def __init__(
        self, language: Language, settings: Settings, name: str | None, post: Post, warn: Callable[[str], None]
    ) -> None:
        self._language, self._settings, self._post, self._warn = language, settings, post, warn
        self._wanted = Private(name, settings.speaker)
        self._sound: Sound | None = None
        self._lock = threading.Lock()  # is held while they are looked for
        self._closed = False
        self._looked_at: int | None = None  # the scene's step
        self._health = {Part.SPEAKER: False, Part.VOICE: True}
        self._viewing = 0

    def show(self, scene: Scene) -> None:
        if not self._sound:
            needed = any(scene.agreement.listens(player.id) for player in players_of(scene.party))
            is_due = needed and not scene.agreement.box and scene.state in (State.SETUP, State.CHOOSING_DECK)
            if (is_due or self._wanted.name) and scene.step != self._looked_at and self._lock.acquire(blocking=False):
                self._looked_at = scene.step
                threading.Thread(target=self._open, name="headphones", daemon=True).start()
            return
        secret = scene.secret if scene.secret and scene.secret.on_headphones else None
        if (viewing := secret.viewing if secret else 0) == self._viewing:
            return
        self._viewing = viewing
        self._sound.hush()
        if secret:
            lines, card = Lines(self._language), " ".join(secret.aloud)
            self._sound.say(viewing, f"{lines.line('aloud_first')} {card}")
            for _ in range(_REPEATS * (scene.state is not State.PERFORMING)):
                self._sound.say(0, f"{lines.line('aloud_again')} {card}")

    def close(self) -> None:
        self._closed = True
        if self._sound:
            self._sound.close()

    def _open(self) -> None:
        """The voice takes memory, so it is loaded only for headphones that are there, or were asked for by name."""
        settings = self._settings
        with suppress(Unavailable):
            if not self._wanted.name:
                choose_private(list_devices().outputs, self._wanted)
            if not self._closed:
                voice, wanted = self._language.voice, self._wanted
                self._sound = Sound(
                    voice, self._take, device=wanted, voice=settings.voice, rate=settings.rate, volume=_VOLUME
                )
        self._lock.release()

    def _take(self, event: Event) -> None:
        """Nothing of it is passed on as it is: the start of a sentence holds its text."""
        if isinstance(event, SpeechEnded) and event.line and all(self._health.values()):
            self._post(CardShown(event.line, None))
        elif isinstance(event, Health) and event.condition is not Condition.SLOW:
            self._health[event.part] = event.condition is Condition.WORKING
            self._post(HeadphonesChanged(all(self._health.values())))
            if event.part is Part.SPEAKER and event.condition is not Condition.WORKING:
                self._warn(localised("headphones.trouble", cause=event.detail))
