"""Runs the host in a real room. Everything that happens goes on one queue, and this thread takes it in order."""

import queue
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from voice_host.game.pieces import Outcome, State
from voice_host.host.host import Host
from voice_host.host.scenes import expectation_of, scene_of, state_line
from voice_host.live.room import Room
from voice_host.messages import effects, events
from voice_host.messages.events import Condition, Event, Health, Part
from voice_host.messages.scene import Scene
from voice_host.models.fetching import News
from voice_host.sound.output import Chime
from voice_host.words.expectation import Expectation

_TICK = 0.25
_FIRST_WORD = 1.0  # seconds for which the recogniser waits for it
_STALL = 1.5  # a longer gap between two ticks means that the machine slept, or this process was stopped
_CHIMES = {None: Chime.GO, Outcome.GUESSED: Chime.GUESSED, Outcome.FOUL: Chime.FOUL, Outcome.NO_POINTS: Chime.TIME_OUT}


class Live:
    def __init__(
        self,
        host: Host,
        room: Room,
        *,
        state_lines: bool = False,
        card_window: bool = False,
        on_volume: Callable[[int], None] = lambda percent: None,
        on_scene: Callable[[Scene, bool], None] = lambda scene, quiet: None,
    ) -> None:
        self._host, self._room = host, room
        self._state_lines, self._on_volume, self._on_scene = state_lines, on_volume, on_scene
        self._card_window = card_window  # is opened once the host's cards are played with
        self._said: list[str] = []
        self._printed: object = None
        self._expectation: Expectation | None = None
        self._sand_ends: float | None = None

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        """Until the table quits, if nothing else is given."""
        with closing(self._host):
            self._run(until)

    def _run(self, until: Callable[[], bool]) -> None:
        host = self._host
        last, last_wall = time.monotonic(), time.time()
        self._publish()
        first_word_due = last + _FIRST_WORD
        while not (until() or (host.evening.leaving and host.evening.speech.quiet)):
            due, said = host.evening.timers.next(), host.evening.speech.sent
            event = self._next_event(
                min(_TICK, due[0] - time.monotonic()) if due and not host.evening.leaving else _TICK
            )
            now, wall = time.monotonic(), time.time()
            # On Linux and macOS only the wall clock shows a sleep; a stopped process shows on both.
            gap = max(now - last, wall - last_wall)
            if gap > _STALL:
                host.overslept(last, now, gap)
            last, last_wall = now, wall
            if first_word_due and (isinstance(event, events.SpeechStarted) or now > first_word_due):
                first_word_due = 0.0
                self._room.begin_listening()
                self._publish()
            if isinstance(event, News):
                self._room.take(event)
                host.advance(now)
            elif event:
                self._pass_on(event)
                host.handle(event, now)
            else:
                host.advance(now)
            if event or gap > _STALL or (host.evening.timers.next(), host.evening.speech.sent) != (due, said):
                self._publish()

    def _next_event(self, timeout: float) -> Event | News | None:
        try:
            return self._room.events.get(timeout=max(0.0, timeout))
        except queue.Empty:
            return None

    def _pass_on(self, event: Event) -> None:
        if isinstance(event, events.SpeechStarted) and self._room.ears:
            self._room.ears.host_speaks(event.text, event.at, event.until)
        elif isinstance(event, Health) and event.detail and event.condition is not Condition.WORKING:
            self._room.terminal.warn(event.detail)
            if event.part is Part.BROWSER:
                self._room.terminal.offer_cards_here()

    def _publish(self) -> None:
        """The screens come before the voice: the card must be hidden before everyone is called back."""
        host, room = self._host, self._room
        scene = replace(scene_of(host.evening), progress=room.progress)
        if self._card_window and not scene.agreement.box and "card" not in room.windows:
            room.open_window("card")
        room.screens.show(scene)
        room.terminal.show(scene)
        room.headphones.show(scene)
        room.take_up_models(in_round=scene.state is State.PERFORMING)
        if room.ears and (expectation := expectation_of(host.evening)) != self._expectation:
            self._expectation = expectation
            room.ears.expect(expectation, scene.at)
        self._turn_sand(scene)
        for effect in host.take_effects():
            self._do(effect)
        if self._state_lines and (moment := (scene.state, scene.turn and scene.turn.demonstrator)) != self._printed:
            print(state_line(scene, self._said, room.screens.urls), flush=True)
            self._printed, self._said = moment, []
        self._on_scene(scene, host.evening.speech.quiet)

    def _turn_sand(self, scene: Scene) -> None:
        sand = scene.sand if scene.sand and scene.sand.running else None
        ends = round(scene.at + sand.seconds_left, 3) if sand else None
        if sand and ends != self._sand_ends:
            self._room.sound.run_sand(sand.seconds_left, scene.agreement.hourglass)
        elif not sand and self._sand_ends:
            self._room.sound.stop_sand()
        self._sand_ends = ends

    def _do(self, effect: effects.Effect) -> None:
        room = self._room
        match effect:
            case effects.Say(line, text):
                room.sound.say(line, text)
                room.terminal.tell(text)
                if self._state_lines:
                    self._said.append(text)
            case effects.Foresee(lines):
                room.sound.foresee(lines)
            case effects.Hush():
                room.sound.hush()
            case effects.Ring(outcome):
                room.sound.chime(_CHIMES[outcome])
            case effects.SetVolume(percent):
                room.sound.volume = percent / 100
                self._on_volume(percent)
            case effects.CatchUp(until) if room.ears:
                room.ears.catch_up(until)
            case effects.CatchUp(until):
                room.events.put(events.CaughtUp(until))
