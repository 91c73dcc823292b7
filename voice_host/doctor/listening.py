"""The checks that use the speaker, the microphone and the recogniser, the way a game does."""

import contextlib
import queue
import time
from collections.abc import Callable

import numpy as np

from voice_host.doctor.report import Checklist
from voice_host.game.pieces import Phrase, State, Strictness
from voice_host.hearing.audio import decibels
from voice_host.hearing.ears import Ears
from voice_host.hearing.echo import EchoFilter
from voice_host.host.states import context_in
from voice_host.live.room import open_sound
from voice_host.messages.events import Condition, Event, Health, Heard, Part, SpeechEnded, SpeechStarted
from voice_host.models.finding import Model
from voice_host.sound.microphone import Microphone
from voice_host.sound.tones import Samples
from voice_host.storage.settings import Settings
from voice_host.words.expectation import Expectation
from voice_host.words.language import Language
from voice_host.words.round_words import RoundWords
from voice_host.words.texts import localised
from voice_host.words.vocabulary import key_words

_QUIET_FOR, _ANSWER_WITHIN, _DEVICE_WITHIN, _MODEL_WITHIN = 2.0, 8.0, 8.0, 60.0
_FAINT, _CLIPPED = -45.0, -6.0  # dBFS of the loudest stretch of a word
_HEARS_LESS = (Condition.SLOW, Condition.UNCHECKED)
_CLEAR_ABOVE_NOISE = 12.0
_LOUD_ECHO = -40.0  # what is left after cancelling


def _decibels(blocks: list[Samples], percentile: float) -> float:
    return float(np.percentile([decibels(block) for block in blocks or [np.zeros(1, np.float32)]], percentile))


class _Session:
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

    def wait(self, seconds: float, done: Callable[[Event], bool] = lambda event: False) -> bool:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                event = self.events.get(timeout=left)
                if isinstance(event, Health):
                    self.health[event.part] = event
                elif isinstance(event, SpeechStarted) and self.ears:
                    self.ears.host_speaks(event.text, event.at, event.until)
                if done(event):
                    return True
        return False

    def works(self, report: Checklist, part: Part, within: float) -> bool:
        if part not in self.health:
            self.wait(within, lambda event: part in self.health)
        health = self.health.get(part, Health(part, Condition.LOST, localised("listening.no_answer")))
        if health.condition in _HEARS_LESS:
            report.note(localised(f"listening.{part}"), health.detail)
        elif health.condition is not Condition.WORKING:
            report.fail(localised(f"listening.{part}"), health.detail)
        return health.condition in (Condition.WORKING, *_HEARS_LESS)

    def level(self, percentile: float) -> float:
        return _decibels([near for near, _ in self.blocks[:]], percentile)


def check(report: Checklist, language: Language, settings: Settings, models: tuple[Model, ...], *, ask: bool) -> None:
    session = _Session()
    with contextlib.ExitStack() as stack:
        sound = stack.enter_context(contextlib.closing(open_sound(language, settings, session.events.put)))
        if models:
            session.ears = stack.enter_context(contextlib.closing(Ears(language, models, session.events.put)))
        stack.callback(Microphone(session.events.put, session.feed, sound, device=settings.microphone).close)
        understands = bool(models) and session.works(report, Part.RECOGNISER, _MODEL_WITHIN)
        if understands:
            report.ok(localised("listening.recogniser"), localised("listening.loaded"))
        session.wait(_QUIET_FOR)
        hears = session.works(report, Part.MICROPHONE, _DEVICE_WITHIN)
        noise = session.level(50)
        if hears:
            report.ok(localised("listening.microphone"), localised("listening.level", level=noise))
        if session.works(report, Part.SPEAKER, _DEVICE_WITHIN):
            session.blocks.clear()
            sound.say(1, language.doctor.sentence)
            session.wait(30, lambda event: isinstance(event, SpeechEnded))
            report.ok(localised("listening.speaker"), localised("listening.open", volume=settings.loudness))
            if hears and any(far.any() for _, far in session.blocks):
                _check_echo(report, session, noise)
        if ask and hears and understands:
            _check_words(report, session, language, noise)


def _check_echo(report: Checklist, session: _Session, noise: float) -> None:
    canceller, blocks = EchoFilter(), session.blocks[:]
    cleaned = [block for near, far in blocks if len(block := canceller.separate(near, far)[0])]
    echo = session.level(90)
    left = _decibels(cleaned[len(cleaned) // 2 :], 90)  # it learns from the first half
    part, levels = localised("listening.echo"), localised("listening.echo_levels", before=echo, after=left)
    if echo < noise + 3:
        report.ok(part, localised("listening.no_echo"))
    elif left > max(_LOUD_ECHO, noise + _CLEAR_ABOVE_NOISE):
        report.fail(part, f"{levels}. {localised('listening.loud_echo')}")
    else:
        report.ok(part, levels)


def _check_words(report: Checklist, session: _Session, language: Language, noise: float) -> None:
    assert session.ears
    phrase, rulings = Phrase(language.doctor.phrase), key_words(language)
    wanted = {"guess": phrase.text, "accept": rulings.accept[0], "foul": rulings.foul[0]}
    round_words, part = RoundWords(language, phrase, Strictness.NORMAL), localised("listening.hearing")
    for serial, (verdict, text) in enumerate(wanted.items(), 1):
        texts: list[str] = []

        def understood(event: Event, verdict: str = verdict, texts: list[str] = texts) -> bool:
            if not isinstance(event, Heard):
                return False
            texts += [f'"{event.text}"'] * bool(event.text)
            return round_words.after(event)[1] == verdict

        session.ears.expect(
            Expectation(context_in(language, State.PERFORMING), phrase, serial=serial), time.monotonic()
        )
        session.blocks.clear()
        print("\n" + localised("listening.say", text=text), flush=True)
        is_heard, level = session.wait(_ANSWER_WITHIN, understood), session.level(98)
        found = localised("listening.heard", level=level, texts=", ".join(texts) or localised("listening.nothing"))
        if is_heard:
            report.ok(part, found + localised("listening.taken_for", text=text))
        else:
            report.fail(part, f"{found}. {_advice(level, noise)}")


def _advice(level: float, noise: float) -> str:
    if level < _FAINT:
        return localised("listening.faint")
    if level > _CLIPPED:
        return localised("listening.clipped")
    return localised("listening.noisy" if level < noise + _CLEAR_ABOVE_NOISE else "listening.try_another")
