"""Synthetic players. They take the microphone's place, so the host hears them through the real recogniser."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Callable

import numpy as np

from voice_host.game.pieces import DECKS, Agreement, Board, Colour, Mode, Phrase, State
from voice_host.game.teams import teams_named
from voice_host.host.evening import Plan
from voice_host.live.room import Room
from voice_host.messages.events import Condition, Health, Part, Typed
from voice_host.messages.intents import Command
from voice_host.messages.scene import Scene
from voice_host.sound.messages import RATE
from voice_host.sound.tones import Samples
from voice_host.sound.voice import render
from voice_host.storage.records import CardChoice
from voice_host.system.errors import Unavailable
from voice_host.words.commands import option
from voice_host.words.language import Language

_BLOCK = RATE * 30 // 1000
_ROOM_NOISE = 0.001
_TRIES, _ANSWER_WITHIN = 3, 4.0
_LONGEST_START = 90.0
_WORDS_A_MINUTE = 145
_FIELDS = (Colour.YELLOW, Colour.BLUE, Colour.ORANGE, Colour.GREEN, Colour.PURPLE)
_ROUNDS_BEFORE_THE_FOUL = 2


def demo_plan(language: Language) -> Plan:
    """Five fields and one deck make a game of four rounds, with a bump, a remark and a foul."""
    script = language.demo
    names = zip(language.names, script.players, strict=False)
    return Plan(
        language,
        Board(_FIELDS),
        teams=teams_named(names),
        agreement=Agreement(hourglass=40),
        cards=CardChoice(instead=tuple(Phrase(text, Mode(mode)) for mode, text in script.phrases), seed=1),
    )


class DemoPlayers:
    def __init__(self, language: Language, room: Room) -> None:
        self.done = False
        self.failure: str | None = None
        self._language, self._room = language, room
        self._scene: Scene | None = None
        self._host_is_quiet = False
        self._blocks: deque[Samples] = deque()
        self._closed = threading.Event()
        self._voices = itertools.cycle(language.demo.voices)
        self._threads = [threading.Thread(target=job, daemon=True) for job in (self._feed, self._act)]
        room.events.put(Health(Part.MICROPHONE, Condition.WORKING))
        for thread in self._threads:
            thread.start()

    def watch(self, scene: Scene, host_is_quiet: bool) -> None:
        self._scene, self._host_is_quiet = scene, host_is_quiet

    def close(self) -> None:
        self._closed.set()
        self._threads[0].join()

    def _feed(self) -> None:
        noise, at = np.random.default_rng(0), time.monotonic()
        while self._room.ears and not self._closed.wait(at + _BLOCK / RATE - time.monotonic()):
            block = noise.normal(0, _ROOM_NOISE, _BLOCK).astype(np.float32)
            if self._blocks:
                block += self._blocks.popleft()
            self._room.ears.feed(block, np.zeros_like(block), at)
            at += _BLOCK / RATE

    def _act(self) -> None:
        began, step = time.monotonic(), None
        try:
            while not self._closed.wait(0.1):
                scene = self._scene
                if not (scene and scene.listening):
                    if time.monotonic() > began + _LONGEST_START:
                        raise Unavailable(self._language.demo.deaf)
                elif self._host_is_quiet and scene.step != step:
                    step = scene.step
                    if scene.state is State.FINISHED:
                        break
                    self._take_turn(scene)
                    began = time.monotonic()
        except Unavailable as error:
            self.failure = self._language.demo.failed.format(cause=error)
        finally:
            self.done = True

    def _take_turn(self, scene: Scene) -> None:
        if scene.state in (State.CHOOSING_DECK, State.CHOOSING_PHRASE):
            self._choose(scene)
        elif scene.state in (State.MEMORISING, State.SHOWING):
            self._insist(self._words_for(Command.READY), scene)
        elif scene.state is State.PERFORMING and scene.secret:
            for wrong in self._language.demo.wrong_guesses[len(scene.played) % 2 :: 2]:
                self._say(wrong)
                self._closed.wait(1)
            fouls = len(scene.played) == _ROUNDS_BEFORE_THE_FOUL
            self._insist(self._words_for(Command.FOUL) if fouls else scene.secret.phrases[0].text, scene)

    def _choose(self, scene: Scene) -> None:
        if scene.state is State.CHOOSING_PHRASE:
            choice = option(self._language, Command.PHRASE, 2 * len(scene.played) % 6 + 1)
        else:
            choice = option(self._language, Command.DECK, DECKS[0])
            if len(scene.played) == _ROUNDS_BEFORE_THE_FOUL:
                self._ask(Command.LEADER)
                self._ask(Command.TALK_LESS)
        self._insist(choice.ways[1], scene)  # "deck three" is easier to hear from a robot than "three"

    def _ask(self, command: Command) -> None:
        """Says it once, and hears the host out."""
        self._say(f"{self._language.host_word}, {self._words_for(command)}")
        self._wait(_ANSWER_WITHIN, lambda: not self._host_is_quiet)
        self._wait(_LONGEST_START, lambda: self._host_is_quiet)

    def _wait(self, seconds: float, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + seconds
        while not done() and time.monotonic() < deadline and not self._closed.wait(0.05):
            pass

    def _words_for(self, command: Command) -> str:
        return option(self._language, command).ways[0]

    def _insist(self, text: str, scene: Scene) -> None:
        """Like people, they say it again, and in the end reach for the keyboard."""
        for attempt in range(_TRIES + 1):
            if self._closed.is_set() or not self._scene or self._scene.step != scene.step:
                return
            if attempt == _TRIES:
                self._room.terminal.warn(self._language.demo.typed)
                self._room.events.put(Typed(text))
                return
            self._say(text)
            self._wait(_ANSWER_WITHIN, lambda: self._scene is None or self._scene.step != scene.step)

    def _say(self, text: str) -> None:
        try:
            samples = render(text, self._language.voice, next(self._voices), _WORDS_A_MINUTE)
        except Unavailable:  # those voices are espeak-ng's
            samples = render(text, self._language.voice, None, _WORDS_A_MINUTE)
        self._room.terminal.tell(f"    “{text}”")
        self._room.sound.play(samples)
        self._blocks.extend(np.pad(samples, (0, -len(samples) % _BLOCK)).reshape(-1, _BLOCK))
        self._closed.wait(len(samples) / RATE)
