"""The checks that use the speaker, the microphone and the recogniser, the way a game does."""

import contextlib
import queue
import time
from collections.abc import Callable

import numpy as np

from voice_host.doctor.report import Report
from voice_host.events import Condition, Event, Health, Heard, Part, SpeechEnded, SpeechStarted
from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.audio import decibels
from voice_host.hearing.ears import Ears
from voice_host.hearing.echo import EchoFilter
from voice_host.hearing.microphone import Microphone
from voice_host.hearing.models import Model
from voice_host.host.room import open_sound
from voice_host.sound.tones import Samples
from voice_host.storage.settings import Settings
from voice_host.words.commands import command
from voice_host.words.language import Language
from voice_host.words.matching import Guesses
from voice_host.words.understanding import expectation, in_round

_QUIET_FOR, _ANSWER_WITHIN, _DEVICE_WITHIN, _MODEL_WITHIN = 2.0, 8.0, 8.0, 60.0
_FAINT, _CLIPPED = -45.0, -6.0  # dBFS of the loudest stretch of a word
_CLEAR_ABOVE_NOISE = 12.0
_LOUD_ECHO = -40.0  # what is left after cancelling


def _decibels(blocks: list[Samples], percentile: float) -> float:
    return float(np.percentile([decibels(block) for block in blocks or [np.zeros(1, np.float32)]], percentile))


class _Bench:
    """Holds what the microphone gave since the last check began. Nothing of it is written anywhere."""

    def __init__(self) -> None:
        self.events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self.health: dict[Part, Health] = {}
        self.blocks: list[tuple[Samples, Samples]] = []
        self.ears: Ears | None = None

    def feed(self, near: Samples, far: Samples, at: float) -> None:
        self.blocks.append((near, far))
        if self.ears:
            self.ears.feed(near, far, at)

    def wait(self, seconds: float, done: Callable[[Event], bool] = lambda event: False) -> None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                event = self.events.get(timeout=left)
                if isinstance(event, Health):
                    self.health[event.part] = event
                elif isinstance(event, SpeechStarted) and self.ears:
                    self.ears.host_speaks(event.text, event.at, event.until)
                if done(event):
                    return

    def works(self, report: Report, part: Part, within: float) -> bool:
        if part not in self.health:
            self.wait(within, lambda event: part in self.health)
        health = self.health.get(part, Health(part, Condition.LOST, "It does not answer. Restart the computer."))
        if health.condition is Condition.SLOW:
            report.note(part.title(), health.detail)
        elif health.condition is not Condition.WORKING:
            report.fail(part.title(), health.detail)
        return health.condition in (Condition.WORKING, Condition.SLOW)

    def level(self, percentile: float) -> float:
        return _decibels([near for near, _ in self.blocks[:]], percentile)


def check(report: Report, language: Language, settings: Settings, model: Model | None, *, ask: bool) -> None:
    bench = _Bench()
    with contextlib.ExitStack() as stack:
        sound = stack.enter_context(contextlib.closing(open_sound(language, settings, bench.events.put)))
        if model:
            bench.ears = stack.enter_context(contextlib.closing(Ears(language, model, bench.events.put)))
        stack.callback(Microphone(bench.events.put, bench.feed, sound, device=settings.microphone).close)
        understands = model is not None and bench.works(report, Part.RECOGNISER, _MODEL_WITHIN)
        if understands:
            report.ok("Recogniser", "it has loaded the model")
        bench.wait(_QUIET_FOR)
        hears = bench.works(report, Part.MICROPHONE, _DEVICE_WITHIN)
        noise = bench.level(50)
        if hears:
            report.ok("Microphone", f"the room's level is {noise:.0f} dBFS")
        if bench.works(report, Part.SPEAKER, _DEVICE_WITHIN):
            bench.blocks.clear()
            sound.say(1, language.data["doctor"]["sentence"])
            bench.wait(30, lambda event: isinstance(event, SpeechEnded))
            report.ok(
                "Speaker", f"it is open, at volume {settings.loudness}. If you heard nothing, turn the system's up."
            )
            if hears and any(far.any() for _, far in bench.blocks):
                _check_echo(report, bench, noise)
        if ask and hears and understands:
            _check_words(report, bench, language, noise)


def _check_echo(report: Report, bench: _Bench, noise: float) -> None:
    canceller, blocks = EchoFilter(), bench.blocks[:]
    cleaned = [block for near, far in blocks if len(block := canceller.clean(near, far)[0])]
    echo = bench.level(90)
    left = _decibels(cleaned[len(cleaned) // 2 :], 90)  # it learns from the first half
    if echo < noise + 3:
        report.ok("Echo", "the microphone does not hear the speaker")
    elif left > max(_LOUD_ECHO, noise + _CLEAR_ABOVE_NOISE):
        advice = "Turn the volume down, or move the speaker away from the microphone."
        report.fail("Echo", f"{echo:.0f} dBFS, and still {left:.0f} dBFS after cancelling. {advice}")
    else:
        report.ok("Echo", f"{echo:.0f} dBFS, and {left:.0f} dBFS after cancelling")


def _check_words(report: Report, bench: _Bench, language: Language, noise: float) -> None:
    assert bench.ears
    phrase = Phrase(language.data["doctor"]["phrase"])
    wanted = {"guess": phrase.text} | {name: command(language, name).ways[0] for name in ("accept", "foul")}
    guesses = Guesses(language, phrase, Strictness.NORMAL)
    for serial, (verdict, text) in enumerate(wanted.items(), 1):
        heard: list[Heard] = []

        def understood(event: Event, verdict: str = verdict, heard: list[Heard] = heard) -> bool:
            if isinstance(event, Heard):
                heard.append(event)
            return isinstance(event, Heard) and in_round(language, guesses, event.text, event.guess) == verdict

        bench.ears.expect(expectation(language, State.PERFORMING, phrase, serial=serial), time.monotonic())
        bench.blocks.clear()
        print(f'\nFrom your seat, say "{text}".', flush=True)
        bench.wait(_ANSWER_WITHIN, understood)
        level = bench.level(98)
        found = f"level {level:.0f} dBFS, heard " + (", ".join(f'"{each.text}"' for each in heard) or "nothing")
        if heard and in_round(language, guesses, heard[-1].text, heard[-1].guess) == verdict:
            report.ok("Hearing", f'{found}, and took it for "{text}"')
        else:
            report.fail("Hearing", f"{found}. {_advice(level, noise)}")


def _advice(level: float, noise: float) -> str:
    if level < _FAINT:
        return "Turn the microphone up in the system's settings, or choose another with --microphone."
    if level > _CLIPPED:
        return "Turn the microphone down in the system's settings."
    if level < noise + _CLEAR_ABOVE_NOISE:
        return "The room is nearly as loud as you. Move the microphone closer, and music further away."
    return "Check --lang, or try the other --engine."
